"""Random expressions and encounters for property tests.

Building a strategy costs more than drawing from it, so the large ones are cached.
"""

from functools import cache

from hypothesis import strategies as st

small = st.integers
_MODIFIERS = ["kh2", "kl1", "dl1", "dh1", "ro1", "ro<3", "min2", "max3", "cs>=2", "cs=1"]
_MODIFIERS += ["cs>=3f1", "cs<>2", "ro<>2", "s", "!o", "!!o", "!o<3"]
_OPEN_MODIFIERS = ["!", "!!", "r1", "!<2", "!p", "!!p"]


def expressions(*, closed=False):
    modifiers = st.sampled_from(_MODIFIERS if closed else _MODIFIERS + _OPEN_MODIFIERS)
    pool = st.builds(
        lambda dice, sides, more: f"{dice}d{sides}{''.join(more)}",
        st.sampled_from([0, 1, 2, 3, "(1d3-1)"]),
        st.sampled_from([3, 4, 6, "F", "{1,1,3,8}", "{2,-3,1}", "(1d3+1)"]),
        st.lists(modifiers, max_size=3, unique_by=lambda name: "!" in name or name[:2]),
    )
    leaf = pool | small(0, 9).map(str)
    forms = ["{}+{}", "{}-{}", "{}*{}", "({})/2+{}", "min({},{})", "max({},-{})", "ceil(({})/3)-{}"]
    forms += ["({})*1.5-{}", "{{{},{}}}kh1", "({},{},d3)dh1", "{{{},2,{}}}dl1dh1"]
    return st.recursive(
        leaf if closed else leaf | st.just("2d4daro"),
        lambda inner: st.builds(str.format, st.sampled_from(forms), inner, inner),
        max_leaves=3,
    )


def _orders(*kinds):
    return st.tuples(*map(st.sampled_from, kinds)).map(lambda each: ", ".join(filter(None, each)))


_WEAPONS = st.sampled_from(["1d", "2d+1", "3d-2", "4d+4"])
_COMMON = {"count": small(1, 3), "wounds": small(0, 12), "flee_at": small(0, 4)}


@cache
def _tnt(ally, enemy):
    aimed = ["called-shot", "killing-blow", "mess-with-mage", "cast", "shoot"]
    actions = ["fight", "parry", "all-out", "first-aid", *aimed, *(f"{a}:{enemy}" for a in aimed)]
    orders = _orders(actions, ["", f"soak:{ally}"], ["", "roll-with-punch"], ["", "", "subdue"])
    common = {key: small(5, 25) for key in ("st", "dex", "lk", "iq", "spd")}
    common |= {"orders": orders | st.just("pass"), "missile": _WEAPONS, "armor": small(0, 5)}
    character = {"con": small(3, 25), "weapon": _WEAPONS}
    character["class"] = st.sampled_from(["warrior", "wizard", "rogue"])
    return st.one_of(
        st.fixed_dictionaries(common | own, optional=_COMMON)
        for own in (character, {"mr": small(1, 70)})
    )


@cache
def _tft(ally, enemy):
    orders = ["attack", f"attack:{enemy}, parry", "attack, block", "attack, attack", "block, parry"]
    sheet = {"st": small(4, 32), "dx": small(6, 15), "weapon": _WEAPONS, "off_weapon": _WEAPONS}
    sheet |= {"shield": small(1, 2), "orders": st.sampled_from([*orders, "defend", "pass"])}
    return st.fixed_dictionaries(
        sheet, optional=_COMMON | {"spare": _WEAPONS, "armor": small(0, 3)}
    )


@cache
def _palladium(ally, enemy):
    attacks = [
        "strike",
        f"called-field:{enemy}",
        "called-small",
        "breath",
        f"breath:{enemy}",
        "pass",
    ]
    sheet = {"hp": small(1, 25), "damage": st.lists(_WEAPONS, min_size=1, max_size=3)}
    sheet |= {"breath": _WEAPONS, "ar": small(0, 16), "asdc": small(0, 20), "attacks": small(1, 6)}
    sheet["orders"] = _orders(attacks, ["parry", "dodge", "entangle", "no-defense"])
    optional = {key: small(0, 8) for key in ("sdc", "pe", "strike", "parry", "natural_ar")}
    return st.fixed_dictionaries(sheet, optional=_COMMON | optional)


_SHEETS = {"tnt": _tnt, "tft": _tft, "palladium": _palladium}
_SWITCHES = {
    "tnt": {
        "edition": ["5", "5.5", "7", "deluxe"],
        "deaths_door": [True, False],
        "parry_holds": ["weapon", "adds", "all"],
        "subdual_rounds": ["real", "half"],
    },
    "tft": {"edition": ["classic", "legacy"], "critical_parry": ["multiply", "disarm", "both"]},
    "palladium": {"timing": ["chart", "alternate"], "ambush": ["party", "foes"]},
}


@st.composite
def encounter_trees(draw, system):
    def side(names, enemy):
        pairs = zip(names, reversed(names), strict=True)
        return [{"name": name, **draw(_SHEETS[system](ally, enemy))} for name, ally in pairs]

    switches = {key: st.sampled_from(values) for key, values in _SWITCHES[system].items()}
    return {
        "system": system,
        "rules": draw(st.fixed_dictionaries({"max_rounds": st.just(12)}, optional=switches)),
        "party": side(["Ann", "Bo"], "Yeti"),
        "foes": side(["Orc", "Yeti"], "Bo"),
    }


# Actions, effects, plans, arrivals and natures.

_AMOUNTS = st.sampled_from([0, 1, 3, 9, "1d6", "2d4-3", "1d6+@iq", "@iq"])
_CHANGED = {
    "tnt": ["st", "dex", "lk", "iq", "spd", "adds", "armor", "range_level", "casts"],
    "tft": ["dx", "armor", "shield", "iq", "to_be_hit"],
    "palladium": ["attacks", "strike", "parry", "dodge", "ar", "crit", "pe", "to_be_hit"],
}
_SAVES = {
    "tnt": ["L1 con", "L2 lk", "L2SR on DEX"],
    "tft": ["3/DX", "4/ST", "2/IQ"],
    "palladium": ["magic 12", "poison 16"],
}
_POOLS = {"tnt": ["st", "wiz"], "tft": ["st"], "palladium": ["ppe", "isp"]}
_OWN_KEYS = {"tnt": {}, "tft": {"first": st.booleans()}, "palladium": {"takes": small(1, 3)}}
_LATER_SWITCHES = {
    "tnt": {"missiles": ["hits", "never", "always"], "share": ["even", "strongest"]},
    "tft": {"prone_bonus": [0, 4]},
    "palladium": {"ranged_hits_on": [5, 8], "initiative": ["roll", "party"]},
}


@cache
def _effects(system, *, lasting=False):
    keys = {key: st.sampled_from([-30, -2, 1, 3, 30]) for key in _CHANGED[system]}
    keys |= dict.fromkeys(["hurt", "heal"], st.sampled_from([1, 4, "1d6", "1d4-2"]))
    keys["weapon_times"] = small(2, 3)
    if not lasting:
        keys |= dict.fromkeys(["unconscious", "flees"], st.just(True))
    pairs = st.one_of(st.tuples(st.just(key), values) for key, values in keys.items())
    return st.lists(pairs, min_size=1, max_size=3).map(dict)


@cache
def _costs(system):
    return st.builds("{} {}".format, small(1, 4), st.sampled_from(["charge", *_POOLS[system]]))


@st.composite
def _actions(draw, system, kind, *, triggered=False):
    costs = _costs(system)
    action, optional = {"kind": kind}, {"cost": costs, "notes": st.just("Sparks fly")}
    weapon = kind in ("melee", "ranged")
    if not weapon:
        action["on"] = draw(st.sampled_from(["enemy", "enemies", "ally", "allies", "self"]))
    does = st.sampled_from(["damage", "effect"] if weapon else ["damage", "effect", "heal"])
    needed = ["damage"] if kind == "ranged" else []
    for key in needed + draw(st.lists(does, min_size=1, max_size=3)):
        action[key] = draw(_effects(system) if key == "effect" else _AMOUNTS)
    if "effect" in action:
        optional |= {"rounds": small(1 if triggered else 0, 2), "upkeep": costs}
    if "effect" in action or not weapon:
        optional["save"] = st.sampled_from(_SAVES[system])
    if triggered:
        times = ["start", "round", "1 sixes"] if system == "tnt" else ["start", "round"]
        action["when"] = draw(st.sampled_from(times))
    else:
        action["max_strength"] = 3
        optional |= {"reload": small(1, 2), **_OWN_KEYS[system]}
        if weapon or (kind == "spell" and system == "tft"):
            optional["bonus"] = small(-3, 3)
        if system == "tnt" and kind in ("ranged", "spell"):
            optional["level"] = small(1, 2)
    return action | draw(st.fixed_dictionaries({}, optional=optional))


def _later_orders(system, actions, ally, enemy):
    """Orders for a sheet's actions, and the orders and qualifiers that came with actions."""
    aims = {"enemy": enemy, "ally": ally}
    uses = []
    for name, action in actions.items():
        if "when" not in action:
            aim = aims.get(action.get("on", "enemy"))
            uses += [name, f"{name}, x2", f"{name}:{aim}" if aim else f"{name}, x3"]
    uses += ["strike, +2" if system == "palladium" else "+2", "bite, -1", "bow, +3"]
    if system == "tnt":
        others = ["berserk", "called-shot, with:bite", "parry, with:bite", "shoot, +2", "cast"]
        return _orders(uses + others, ["", "", "roll-with-punch", "subdue", f"soak:{ally}"])
    if system == "tft":
        others = ["dodge", "bow, bow", "bite, rear, parry", "attack, side, block", "bite, attack"]
        return st.sampled_from(uses + others)
    offences = [*uses, "", "rearm", "pass", "called-field, with:bow", "called-broad, with:bite"]
    return _orders(uses, offences, offences, ["parry, +2", "dodge", "entangle", "no-defense"])


@st.composite
def _with_actions(draw, system, sheet, ally, enemy):
    kinds = {"bite": "melee", "bow": "ranged", "hex": "spell", "vial": "item"}
    actions = {name: draw(_actions(system, kind)) for name, kind in kinds.items()}
    if draw(st.booleans()):
        actions["aura"] = draw(_actions(system, "item", triggered=True))
    optional = {
        "arrives": small(1, 4),
        "natural_weapons": st.booleans(),
        "immune": st.lists(st.sampled_from(list(kinds.values())), max_size=2, unique=True),
        "effects": st.fixed_dictionaries({"nature": _effects(system, lasting=True)}),
    }
    pools = {pool: small(0, 12) for pool in _POOLS[system] if pool != "st"}
    sheet = {"iq": 7, **sheet, **draw(st.fixed_dictionaries(pools, optional=optional))}
    sheet |= {"actions": actions, "pools": {"charge": draw(small(0, 8))}}
    later = _later_orders(system, actions, ally, enemy)
    entries = st.one_of(later, later, later, st.sampled_from([sheet.pop("orders"), "pass", "flee"]))
    if system == "palladium" and draw(small(0, 7)) == 7:
        sheet |= {"mdc": draw(small(1, 20)), "damage": "1d4 M.D."}
        if draw(st.booleans()):
            sheet = {key: sheet[key] for key in sheet if key not in ("hp", "sdc", "ar", "asdc")}
    sheet["plan"] = draw(st.lists(entries, min_size=1, max_size=3))
    if system == "tft" and any("parry" in entry or "defend" in entry for entry in sheet["plan"]):
        sheet.pop("natural_weapons", None)
    return sheet


@st.composite
def trees_with_actions(draw, system):
    tree = draw(encounter_trees(system))
    switches = {key: st.sampled_from(values) for key, values in _LATER_SWITCHES[system].items()}
    tree["rules"] |= draw(st.fixed_dictionaries({}, optional=switches))
    for side, enemy in (("party", "Yeti"), ("foes", "Bo")):
        pairs = zip(tree[side], reversed(tree[side]), strict=True)
        tree[side] = [draw(_with_actions(system, it, ally["name"], enemy)) for it, ally in pairs]
    return tree


# Sums, factors, wards, summons and the other traits of printed monsters.

_SUMS = st.sampled_from(["@x", "@iq-5", "@charge/2", "max(1, @iq/3)+@x"])
_ROLLED = _SUMS | st.sampled_from(["1d4", "1d3-@x"])
_SUMMED_SAVES = {"tnt": "L@x con", "tft": "(@x+2)/DX", "palladium": "magic 5+@iq"}
_FACTORS = st.dictionaries(
    st.sampled_from(["melee", "ranged", "spell", "item", "fire", "bite", "hex"]),
    st.sampled_from([0, 0.5, 1, 2]),
    max_size=4,
)


@st.composite
def _with_traits(draw, system, action):
    optional = {"once": st.booleans(), "cost": _SUMS.map("{} charge".format)}
    if "damage" in action:
        optional["damage"] = st.sampled_from(["1d6 fire", "@charge", "1d4+@x"])
    if action["kind"] in ("spell", "item"):
        optional["up_to"] = small(5, 30) | st.just("@iq*2")
        optional["save"] = st.sampled_from([_SUMMED_SAVES[system], f"{_SAVES[system][0]} half"])
    if "effect" in action:
        keys = {"absorbs": small(1, 9) | _ROLLED, _CHANGED[system][0]: _ROLLED}
        keys |= {"hurt": st.sampled_from(["@iq-4 fire", "1d4-@charge", "@x+1"])}
        keys |= {"falls": st.just(True)} if system == "tft" else {}
        effect = action["effect"] | draw(st.fixed_dictionaries({}, optional=keys))
        action = action | {"effect": effect}
        optional |= {"rounds": _ROLLED | st.just("lasting"), "upkeep": st.just("@x charge")}
    return action | draw(st.fixed_dictionaries({}, optional=optional))


@st.composite
def trees_with_traits(draw, system):
    tree = draw(trees_with_actions(system))
    optional = {"damage_from": _FACTORS}
    optional["effects"] = st.just({"skin": {"absorbs": "@iq", "heal": 1}})
    if system != "tnt":
        optional["behind"] = st.booleans()
    if system == "palladium":
        optional |= {"damage_bonus": small(-2, 5), "horror_factor": small(8, 16)}
    lasts = {"rounds": small(1, 2) | _ROLLED, "upkeep": _costs(system), "when": st.just("round")}
    for side, summons in (("party", "Hound"), ("foes", "Imp")):
        for sheet in tree[side]:
            sheet |= draw(st.fixed_dictionaries({}, optional=optional))
            actions = {
                it: draw(_with_traits(system, keys)) for it, keys in sheet["actions"].items()
            }
            call = draw(st.fixed_dictionaries({"kind": st.just("spell")}, optional=lasts))
            sheet["actions"] = actions | {"call": call | {"summon": summons}}
            if "when" not in call and draw(st.booleans()):
                sheet["plan"] = ["call", *sheet["plan"]]
        # A copy of a summoner, so that a group of them can summon one another.
        tree[side].append(tree[side][0] | {"name": summons, "away": True, "wounds": 0})
    return tree

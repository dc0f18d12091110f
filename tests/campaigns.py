"""A small campaign in each game, and random commands for it."""

import tomllib
from pathlib import Path

from support import answer, refusal, run, write

GAMES = ("tnt", "tft", "palladium")
SAVED = Path("h.state.toml")
HEALTH = {"tnt": "con", "tft": "st", "palladium": "hp"}
WEAPON = {"tnt": "weapon", "tft": "weapon", "palladium": "damage"}
_KEYS = {
    "tnt": {"st": 14, "lk": 12, "dex": 12, "adds": 2, "weapon": "2d"},
    "tft": {"dx": "13(12)", "weapon": "1d+1"},
    "palladium": {"pe": 10, "damage": "1d6"},
}
_DRINK = {"kind": "item", "cost": "1 potion", "on": "self", "heal": "1d6"}
_VENOM = {"effect": {"hurt": 1}, "rounds": 3}


def sheet(game, name, health, **more):
    return {"name": name, HEALTH[game]: health, **_KEYS[game], **more}


def typed_sheet(game, health):
    """The keys of a sheet, as `add` takes them."""
    return " ".join(f"{key}={it}" for key, it in sheet(game, "", health).items() if key != "name")


def files(game):
    """`h` is the roster, `beasts` its bestiary, and the rest are rooms."""
    ann = sheet(game, "Ann", 20, gold=5, pools={"arrow": 6, "potion": 1}, actions={"drink": _DRINK})
    ambush = {"rules": {"ambush": "foes"}} if game == "palladium" else {}
    trees = {
        "h": {
            "title": "Heroes",
            "bestiary": "beasts.toml",
            "party": [ann, sheet(game, "Bo", 12)],
            "tables": {"wanderers": ["2 Wolf", "1d2 Imp", f"Slug {typed_sheet(game, 7)}"]},
        },
        "beasts": {
            "foes": [
                sheet(game, "Wolf", 9, flee_at=3),
                sheet(game, "Imp", "2d4+4", count=4, wounds=1, arrives=3),
                sheet(game, "Asp", 6, actions={"bite": _VENOM}, orders="bite"),
            ]
        },
        "cave": {"title": "The cave", "foes": [sheet(game, "Rat", 6, count=2)], **ambush},
        "lair": {
            "title": "The lair",
            "rules": {"max_rounds": 30},
            "party": ["h.toml", sheet(game, "Cy", 10, arrives=2)],
            "foes": [sheet(game, "Troll", 40), sheet(game, "Bo", 8, arrives=2)],
        },
        "pit": {"foes": [sheet(game, "Orc", "1d6+5", count="1d3+1")]},
    }
    return {f"{name}.toml": {"system": game, **tree} for name, tree in trees.items()}


def start(game="tnt", *lines):
    """Write a campaign's files, and run some commands."""
    for name, tree in files(game).items():
        write(name, tree)
    return do(*lines)


def in_the_shell(line):
    """Turn a line for `play`'s prompt into the arguments of a command on `h.toml`."""
    name, *rest = line.split()
    return [name, "h.toml", *rest]


def do(*lines):
    """Run commands on `h.toml`. Return the last one's JSON."""
    return [None, *(answer(in_the_shell(line)) for line in lines)][-1]


def random_line(random, game):
    """Draw a line for `play`'s prompt, which may be a slip. An empty one plays a round."""
    pick, health = random.choice, HEALTH[game]
    who = pick(("ann", "bo", "cy", "party", "party", "foes", "foes", "wolf", "rat", "orc2", "imp"))
    name = pick(("wolf", "imp", "asp", "rat", "wanderers", "bo", "cy", "foes", "party"))
    change = pick(
        (
            *(f"{health}{it}" for it in ("=15", "+=3", "-=8", "=", "=3d6")),
            *(f"{WEAPON[game]}=long axe 2d6", "pools.arrow=2", "pools.potion=", "gold=40"),
            *("xp+=10", "count=3", "count=1d3", "count=", "away=true", "orders=flee", "armr=1"),
        )
    )
    kinds = {
        "": 8,
        f"enter {pick(('cave', 'lair', 'pit', 'h', 'attic'))} {pick(('', '', '--again'))}": 4,
        "leave": 1,
        f"add {pick(('', '', 'party'))} {pick(('', '', '1', '2', '1d2'))} {name}": 5,
        f"add {pick(('', 'party'))} {pick(('Cook', 'Wolf'))} {typed_sheet(game, 8)}": 1,
        f"remove {who}": 3,
        f"set {who} {change}": 4,
        f"set rules {pick(('max_rounds=9', 'max_rounds=', 'rest.arrow=1/1h', 'ambush=party'))}": 1,
        f"give {who} {pick(('3', '-4', '2d6'))} {pick(('gold', 'xp', 'arrows', 'rope', 'st'))}": 3,
        f"rest {pick(('', '1m', '8h', '3d'))}": 2,
        "note The cook knew the way down.": 1,
        f"hurt {who} {pick(('3', '2d6', '14'))}": 3,
        f"heal {who} all": 1,
        f"affect {who} hurt=1 --name poison --rounds 4": 1,
        f"order {who} {pick(('flee', 'pass', 'sheet', 'drink'))}": 1,
        f"undo {pick(('', '2'))}": 2,
        "reset": 1,
    }
    return " ".join(random.choices(list(kinds), list(kinds.values()))[0].split())


def refused(line):
    """The message of a command on `h.toml` that must be refused, and must save nothing."""
    saved = SAVED.read_bytes() if SAVED.exists() else None
    message = refusal(in_the_shell(line))
    assert (SAVED.read_bytes() if SAVED.exists() else None) == saved
    return message


def said(line):
    """All that a command on `h.toml` prints, with its hints first."""
    ran = run(in_the_shell(line))
    assert ran.code == 0, ran
    return ran.err + ran.out


def each(key, result):
    """One of the JSON keys of every combatant who has it."""
    return {name: it[key] for name, it in result["combatants"].items() if key in it}


def sheets(result, side="party"):
    return {it["name"]: it for it in result["encounter"].get(side, ())}


def edit(name, change):
    """Edit one of the GM's files. `change` alters its table."""
    tree = tomllib.loads(Path(name).read_text(encoding="utf-8"))
    change(tree)
    write(name, tree)

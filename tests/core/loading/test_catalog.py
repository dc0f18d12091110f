"""Names on sheets, and the catalogs that give them their numbers."""

import json
import subprocess
import sys
import tomllib

import pytest

from fracas.cli.files.bundled import open_bundled
from fracas.core.loading.document import Document
from fracas.core.loading.loader import load

from support import answer, refusal, run, subset, weapon_shown, write

ANN = {"name": "Ann", "st": 12, "dx": 12, "iq": 12, "weapon": "1d"}
ORC = {"name": "Orc", "st": 12, "dx": 9, "weapon": "1d", "orders": "pass"}


def tft(name="f.toml", *, top=None, **keys):
    write(name, {"system": "tft", **(top or {}), "party": [ANN | keys], "foes": [ORC]})


def derived(name="Ann", file="f.toml"):
    numbers = answer(f"show {file}")["combatants"][name]["derived"]
    return numbers | {"weapon": weapon_shown(file, name)}


def findings(file="f.toml"):
    return answer(f"check {file}")["findings"]


def orders_of(file="f.toml"):
    """The actions of Ann, from the list that a wrong order gives."""
    listed = refusal(f"round {file} --do ann=zzzz").partition("flee")[2]
    return [name.strip(" .\n") for name in listed.split(",")[1:]]


@pytest.mark.parametrize("name", ["two-handed sword", "Two Handed Sword", "2-handed sword"])
def test_a_name_ignores_case_spaces_and_punctuation(name):
    tft(weapon=name, st=14)
    assert derived()["weapon"] == "3d-1"


def test_a_value_with_a_number_is_not_looked_up():
    tft(weapon="broadsword 1d+1", armor="plate 1")
    assert subset(derived(), {"weapon": 0, "armor": 0, "adj_dx": 0}) == {
        "weapon": "1d+1",
        "armor": 1,
        "adj_dx": 12,
    }


def test_a_plus_joins_names_and_numbers():
    hero = {"name": "Ann", "con": 9, "weapon": "short sword + dirk", "armor": "leather + amulet 2"}
    write("f.toml", {"system": "tnt", "party": [hero], "foes": [{"name": "Orc", "mr": 1}]})
    assert answer("show f.toml")["combatants"]["Ann"]["derived"]["armor"] == 8
    assert answer("round f.toml --dice 1,1,1,1,1,1")["events"][0]["amount"] == 6


def test_a_name_is_looked_for_in_the_room_the_file_the_bestiaries_and_the_bundled_catalog():
    def catalog(dice, *names):
        return {"catalog": {name: {"damage": dice} for name in names}}

    names = ("rapier", "club", "saber", "mace")
    party = [ANN | {"name": name, "weapon": name} for name in names]
    write("beasts.toml", {"system": "tft", **catalog("7d", *names[:3])})
    top = {"system": "tft", "bestiary": "beasts.toml", **catalog("8d", *names[:2])}
    write("f.toml", {**top, "party": party})
    write("room.toml", {"system": "tft", **catalog("9d", "rapier"), "foes": [ORC]})
    answer("enter f.toml room.toml")
    assert [derived(name)["weapon"] for name in names] == ["9d", "8d", "7d", "2d-1"]
    answer("leave f.toml")
    assert derived("rapier")["weapon"] == "8d"


def test_an_entry_of_the_gms_replaces_the_bundled_one_under_its_other_names_too():
    tft(armor="mail", top={"catalog": {"chainmail": {"armor": 4, "dx": -1}}})
    assert (derived()["armor"], derived()["adj_dx"]) == (4, 11)


def test_spells_and_things_of_one_name_are_kept_apart():
    tft(weapon="staff", spells=["Staff", "Rope"], equipment=["rope", "Sleep"])
    assert orders_of() == ["Staff spell", "Rope"]
    assert derived()["weapon"] == "1d"


def test_a_shared_name_gives_every_form():
    tft(weapon="spear", spells="Aid, Blur (1 ST)")
    assert orders_of() == ["spear charge", "spear throw", "Aid ST", "Aid DX", "Aid IQ", "Blur"]


def test_the_sheets_own_action_and_pool_win():
    sleep = {"kind": "spell", "cost": "1 st", "damage": 1}
    tft(spells=["Sleep"], actions={"sleep": sleep}, equipment=["9 arrows"], pools={"arrow": 2})
    after = answer("round f.toml --do ann=sleep --dice 1,2,2")["combatants"]
    assert (after["Ann"]["st"], after["Orc"]["st"]) == (11, 11)
    assert subset(after["Ann"]["pools"], {"arrow": 0, "arrows": 0}) == {"arrow": 2}


def test_an_item_is_used_up():
    potion = {"kind": "item", "cost": "1 potion", "on": "self", "heal": 2}
    tft(equipment=["2 potions"], wounds=5, top={"catalog": {"potion": potion}})
    after = answer("use f.toml ann potion")["combatants"]["Ann"]
    assert (after["st"], after["pools"]["potions"]) == (9, 1)


def test_palladiums_armour_and_damage_take_names():
    catalog = {"axe": {"damage": "2d6+1"}, "scale": {"ar": 15, "asdc": 75}}
    hero = {"name": "Ann", "hp": 9, "damage": "axe", "armor": "scale"}
    foe = {"name": "Orc", "hp": 20, "damage": "4", "attacks": 1, "orders": "no-defense"}
    hero |= {"attacks": 1, "orders": "no-defense", "cornered": True}
    top = {"system": "palladium", "rules": {"initiative": "party"}, "catalog": catalog}
    write("f.toml", {**top, "party": [hero], "foes": [foe | {"cornered": True}]})
    after = answer("round f.toml --dice 10,3,3,15")["combatants"]
    assert (after["Orc"]["hp"], after["Ann"]["hp"], after["Ann"]["asdc"]) == (13, 9, 71)


def test_an_unknown_name_gets_its_line_and_the_nearest_few():
    write("f.toml", 'system = "tft"\n[[party]]\nname = "A"\nst = 9\ndx = 9\nweapon = "brodsword"\n')
    (finding,) = findings()
    assert (finding["line"], finding["code"]) == (6, "bad-value")
    assert 'Did you mean "broadsword", "shortsword" or' in finding["message"]


def test_a_slip_in_a_spell_warns_and_another_books_spell_does_not():
    tft(weapon="1d", spells=["Fierball", "Long-Distance Teleport"], equipment=["brodsword"])
    (finding,) = findings()
    assert (finding["severity"], finding["code"]) == ("warning", "unknown-spell")
    assert '"Fireball"' in finding["message"]


@pytest.mark.parametrize(
    ("catalog", "message"),
    [
        ({"a": {"damage": "1d", "also": "b"}, "b": {"damage": "2d", "also": "a"}}, "in a circle"),
        ({"a b": {"damage": "1d"}, "A-B": {"damage": "2d"}}, "is the same name as"),
        ({"axe": "2d"}, "must be a table"),
        ({"axe": {"damge": "2d"}}, 'Did you mean "damage"?'),
        ({"axe": {"damage": "2d", "needs": {"luck": 3}}}, '"luck"'),
        ({"axe": {"damage": "2d", "also": [f"n{n}" for n in range(21)]}}, "limit is 20"),
        ({f"n{n}": {} for n in range(1001)}, "limit of 1,000"),
        ({"!": {}}, "a letter or a digit"),
        ({"elf": {"times": {"st": "1/0"}}}, "a fraction"),
        ({"imp": {"kind": "creature", "st": 3}}, "dx is missing"),
        ({"bow": {"kind": "ranged"}}, "needs its damage"),
    ],
)
def test_a_faulty_entry_is_refused_even_if_nobody_names_it(catalog, message):
    tft(weapon="1d", top={"catalog": catalog})
    assert message in refusal("show f.toml")


def caller(name, calls):
    action = {"kind": "spell", "cost": "1 st", "summon": calls}
    return {"name": name, "st": 5, "dx": 9, "weapon": "1d", "actions": {"call": action}}


def test_a_summons_comes_from_a_bestiary_and_is_hidden_until_it_is_called():
    write(
        "beasts.toml",
        {"system": "tft", "foes": [ANN | {"name": "Imp", "weapon": "club", "dx": 11}]},
    )
    tft(actions=caller("", "Imp")["actions"], top={"bestiary": "beasts.toml"})
    assert list(answer("show f.toml")["combatants"]) == ["Ann", "Orc"]
    called = run("round f.toml --do ann=call --dice 1,2,2 --json").out
    after = answer("round - --do ann=pass --do imp=attack --dice 1,2,2,4", called)["combatants"]
    assert (after["Imp"]["side"], after["Orc"]["st"]) == ("party", 8)


def test_a_summons_leaves_a_foe_its_name():
    wolf = ORC | {"name": "Wolf"}
    write("f.toml", {"system": "tft", "party": [ANN | {"spells": "Summon Wolf"}], "foes": [wolf]})
    after = answer("round f.toml --do ann=summon --dice 1,2,2")["combatants"]
    sides = {name: combatant["side"] for name, combatant in after.items()}
    assert sides == {"Ann": "party", "Summoned Wolf": "party", "Wolf": "foes"}


def test_summons_that_call_each_other_are_refused():
    write("beasts.toml", {"system": "tft", "foes": [caller("Imp", "Elf"), caller("Elf", "Imp")]})
    tft(actions=caller("", "Imp")["actions"], top={"bestiary": "beasts.toml"})
    assert "go round in a circle" in refusal("show f.toml")


@pytest.mark.parametrize(
    ("dx", "adjusted"), [({"dx": 12}, 7), ({"dx": "12(9)"}, 9), ({"dx": None, "adj_dx": 9}, 9)]
)
def test_json_and_written_files_stand_alone_and_keep_the_names(dx, adjusted):
    entries = {"flail": {"damage": "2d+2"}, "scale": {"armor": 4, "dx": -4}, "unused": {}}
    write("gear.toml", {"system": "tft", "catalog": entries})
    sheet = ANN | {"weapon": "flail", "armor": "scale", "shield": "large", "spells": ["Blur"]} | dx
    party = [{key: value for key, value in sheet.items() if value}]
    write("f.toml", {"system": "tft", "bestiary": "gear.toml", "party": party, "foes": [ORC]})
    piped = run("round f.toml --do ann=pass --json").out
    write("far/piped.json", piped)
    answer("round f.toml --do ann=pass -o far/out.json")
    write("far/roster.toml", run("roster f.toml").out)
    write("gear.toml", "")
    for file in ("far/out.json", "far/piped.json", "far/roster.toml"):
        assert subset(derived(file=file), {"weapon": 0, "adj_dx": 0}) == {
            "weapon": "2d+2",
            "adj_dx": adjusted,
        }
    assert list(json.loads(piped)["encounter"]["catalog"]) == ["flail", "scale"]
    with open("far/roster.toml", "rb") as roster:
        (kept,) = tomllib.load(roster)["party"]
    assert [kept[key] for key in ("weapon", "armor", "spells")] == ["flail", "scale", ["Blur"]]


def test_armour_lowers_a_dx_that_is_rolled():
    tft(dx="1d1+11", armor="plate")
    assert derived()["adj_dx"] == 7


def test_a_sheet_keeps_what_it_named():
    tree = {"system": "tft", "party": [ANN | {"weapon": "Broad Sword", "armor": "mail"}]}
    gear = load(Document("f", tree), open_bundled).encounter.combatants[0].gear
    assert [(piece.key, piece.written, piece.entry.name) for piece in gear] == [
        ("weapon", "Broad Sword", "broadsword"),
        ("armor", "mail", "chainmail"),
    ]
    assert (gear[0].entry.needs, gear[1].entry.worn) == ({"st": 12}, {"armor": 3, "dx": -3})


@pytest.mark.parametrize(("weapon", "loaded"), [("sword 2d", False), ("broadsword", True)])
def test_only_a_file_with_names_loads_the_catalog(weapon, loaded):
    tft(weapon=weapon, armor=2)
    script = (
        "import sys; from fracas.cli.main import main; main(['round', 'f.toml', '-q']);"
        "print(any('catalog' in name for name in sys.modules))"
    )
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert ran.stdout.split()[-1] == str(loaded)


@pytest.mark.parametrize("line", ["fight --seed 4", "simulate -n 50 --seed 4", "advise --seed 4"])
def test_listed_spells_change_nothing_until_they_are_ordered(line):
    command, _, flags = line.partition(" ")
    results = []
    for lists in ({}, {"spells": ["Sleep", "Summon Wolf", "Lightning"], "equipment": ["longbow"]}):
        tft(weapon="staff 1d", **lists)
        results.append(run(f"{command} f.toml {flags}").out)
    assert results[0] == results[1]


def test_a_listed_spell_that_cannot_be_cast_stops_a_fight_only_if_it_is_ordered():
    hero = {"name": "Ann", "con": 9, "weapon": "3d", "spells": ["Take That, You Fiend"]}
    write("f.toml", {"system": "tnt", "party": [hero], "foes": [{"name": "Orc", "mr": 9}]})
    assert {finding["severity"] for finding in findings()} == {"warning"}
    assert run("round f.toml --seed 1").code == 0
    assert "st" in refusal("round f.toml --do ann=ttyf")


@pytest.mark.parametrize(
    ("typed", "used"),
    [
        ("staff", []),
        ("bow", ["small bow"]),
        ("sl orc", ["Sleep"]),
        ("3-hex fire", ["Fire"]),
        ("wall", ["Wall"]),
    ],
)
def test_a_typed_order_finds_a_catalogs_action_after_all_else(typed, used):
    spells = ["Staff", "Sleep", "3-Hex Fire", "Wall"]
    tft(weapon="staff", spells=spells, equipment=["small bow"])
    log = run(["round", "f.toml", "--do", f"ann={typed}", "--seed", "1"]).out
    assert [
        name for name in ("Staff spell", "small bow", "Sleep", "Fire", "Wall") if name in log
    ] == used


@pytest.mark.parametrize(
    ("keys", "codes"),
    [
        ({}, []),
        ({"orders": "Hellbomb Bursts"}, ["unaffordable"]),
        ({"orders": "Hellbomb Bursts", "weapon": "magic staff"}, []),
        ({"orders": "Panic"}, []),
    ],
)
def test_check_weighs_the_cost_of_a_spell_that_is_ordered_after_its_discounts(keys, codes):
    numbers = dict.fromkeys(("st", "iq", "dex", "lk", "chr", "con"), 30)
    spells = ["Hellbomb Bursts", "Panic"]
    hero = {"name": "Ann", "class": "wizard", "level": 10, "weapon": "2d", "spells": spells}
    foes = [{"name": "Orc", "mr": 90}]
    write("f.toml", {"system": "tnt", "party": [hero | numbers | keys], "foes": foes})
    assert [finding["code"] for finding in findings()] == codes


def test_check_finds_the_names_of_a_tables_row_in_a_bestiary():
    imp = ORC | {"name": "Imp", "weapon": "fork"}
    write("beasts.toml", {"system": "tft", "foes": [imp], "catalog": {"fork": {"damage": "1d"}}})
    tft(top={"bestiary": "beasts.toml", "tables": {"wanderers": ["2 Imp", "Wolf"]}})
    assert findings() == []


def test_a_room_takes_a_creature_from_the_catalog():
    foes = [
        {"name": "Wolf", "count": 2, "from": "@catalog"},
        {"name": "Fang", "from": "@catalog#wolf", "st": 14},
        {"name": "Imp", "from": "@catalog"},
    ]
    catalog = {"Imp": {"kind": "creature", "st": 6, "dx": 9, "weapon": "dagger"}}
    write("e.toml", {"system": "tft", "foes": foes, "catalog": catalog})
    shown = answer("show e.toml")["combatants"]
    assert {name: shown[name]["st"] for name in shown} == {
        "Wolf 1": 10,
        "Wolf 2": 10,
        "Fang": 14,
        "Imp": 6,
    }
    write("e.toml", {"system": "tft", "foes": [{"name": "Wlof", "from": "@catalog"}]})
    assert 'Did you mean "Wolf"?' in refusal("show e.toml")

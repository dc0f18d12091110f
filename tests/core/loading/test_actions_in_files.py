"""Actions, pools and plans as files hold them: faults, bestiaries, copies and the next room."""

import json
import tomllib
from pathlib import Path

import jsonschema
import pytest

from support import answer, refusal, run, write

CELLAR = """\
system = "tnt"

[[party]]
name = "Isolde"
con = 20
st = 14
iq = 6
adds = 0
weapon = "0d"
pools.flask = 2
actions.sip = { kind = "item", cost = "1 flask", on = "self", heal = 3 }
actions.ward = { kind = "spell", on = "self", effect = { armor = 2 }, rounds = 3 }
plan = [
  "ward",
  "spark:Mole",
]

[party.actions.spark]
kind = "spell"
cost = "2 st"
damage = "@iq"
reload = 1

[[foes]]
name = "Mole"
mr = 90
weapon = "0d+9"
effects.regrowth = { heal = 1 }
"""
ISOLDE, MOLE = (tomllib.loads(CELLAR)[side][0] for side in ("party", "foes"))


def tnt(name, **keys):
    write(name, {"system": "tnt", **keys})


def findings(name):
    return answer(f"check {name}")["findings"]


@pytest.mark.parametrize(
    ("clean", "typed", "points_at", "says"),
    [
        ("1 flask", "1 flsk", "1 flsk", "flask"),
        ('"item"', '"drink"', "drink", "item"),
        ("heal = 3", "hael = 3", "hael", "heal"),
        ("armor = 2", "armr = 2", "armr", "armor"),
        ("armor = 2", "con = 2", "2 }", "con"),
        ("rounds = 3", "rounds = -3", "-3", "-3"),
        ('"2 st"', '"2 wiz"', "2 wiz", "wiz"),
        ("@iq", "@lk", "@lk", "lk"),
        ("reload = 1", 'save = "L1"', "L1", "L2 con"),
        ("heal = 1", 'heal = "1d+"', "1d+", "2d6+3"),
        ("heal = 1", 'heal = "1d6 per level"', "1d6", 'has "level" with no @'),
        ("flask = 2", 'flask = "two"', "two", "two"),
        ("spark:Mole", "sprak:Mole", "sprak", "spark"),
        ("spark:Mole", "spark:Vole", "spark", "Mole"),
        ("spark:Mole", "spark x2", "spark", 'write "spark, x2"'),
        ("spark:Mole", "spark:Mole -2", "spark", 'write "spark:Mole, -2"'),
        ("@iq", "IQ", "IQ", "+@iq"),
        ("@iq", "1d6+I.Q.", "1d6", "+@iq"),
        ("@iq", "IQ x 2", "IQ", "+@iq"),
        ("@iq", "IQ - 2", "IQ", "+@iq"),
        ("@iq", "level d6", "level", "(@level)d6"),
        ("@iq", "1d6 per level", "1d6", "(@level)d6"),
        ("@iq", "1d6+1 per caster level", "1d6", "(@level)d6"),
    ],
)
def test_a_fault_is_an_error_at_its_own_line_and_column(clean, typed, points_at, says):
    text = CELLAR.replace(clean, typed)
    write("e.toml", text)
    [found] = findings("e.toml")
    line = text.splitlines()[found["line"] - 1]
    assert typed in line
    assert line[found["column"] - 1 :].lstrip('"').startswith(points_at)
    assert says in found["message"]
    assert f"e.toml:{found['line']}:{found['column']}: error" in refusal("round e.toml")


@pytest.mark.parametrize(
    ("key", "most", "make"),
    [
        ("actions", 100, lambda n: {f"a{i}": {"damage": "1d"} for i in range(n)}),
        ("pools", 100, lambda n: {f"p{i}": 1 for i in range(n)}),
        ("effects", 100, lambda n: {f"e{i}": {"adds": 1} for i in range(n)}),
        ("plan", 1000, lambda n: ["fight"] * n),
    ],
)
def test_limits(key, most, make):
    tnt("full.toml", party=[ISOLDE], foes=[MOLE | {key: make(most)}])
    tnt("over.toml", party=[ISOLDE], foes=[MOLE | {key: make(most + 1)}])
    assert findings("full.toml") == []
    assert f"{most:,}" in refusal("round over.toml")


def test_a_sheet_takes_actions_pools_and_a_plan_from_another():
    write("book.toml", CELLAR)
    tnt("e.toml", party=[{"name": "Twin", "from": "book.toml#Isolde"}], foes=[MOLE])
    twin = answer("round e.toml")["combatants"]["Twin"]
    assert twin["pools"] == {"flask": 2, "st": 14}
    assert twin["effects"] == [{"name": "ward", "rounds": 3}]


@pytest.mark.parametrize("theirs", [{"plan": ["ward"]}, {"orders": "ward"}])
@pytest.mark.parametrize("own", [{"plan": ["spark"]}, {"orders": "spark"}])
def test_its_own_plan_or_orders_replace_either_one(theirs, own):
    tnt("book.toml", party=[{key: ISOLDE[key] for key in ISOLDE if key != "plan"} | theirs])
    tnt("e.toml", party=[{"name": "Isolde", "from": "book.toml", **own}], foes=[MOLE])
    used = [it["action"] for it in answer("round e.toml")["events"] if it["type"] == "used"]
    assert used == ["spark"]


@pytest.mark.parametrize(
    ("party", "flags"),
    [
        ({"party": "roster.toml"}, ""),
        ({"party": [{"name": "Isolde", "from": "roster.toml"}]}, ""),
        ({}, "--party roster.toml"),
    ],
)
def test_a_rosters_plan_may_name_an_enemy_who_is_not_there(party, flags):
    tnt("roster.toml", party=[ISOLDE | {"plan": ["spark:Dragon"]}])
    tnt("e.toml", foes=[MOLE], **party)
    assert findings("roster.toml") == []
    assert answer(f"round e.toml {flags} -o copy.toml")["combatants"]["Mole"]["health"] == 85
    assert findings("copy.toml") == []


def test_copies_play_on_as_one_fight_does():
    write("0.toml", CELLAR)
    write("whole.toml", CELLAR.replace('"tnt"', '"tnt"\nrules.max_rounds = 4'))
    for number in range(4):
        last = answer(f"round {number}.toml -o {number + 1}.toml")["combatants"]
    assert last == answer("fight whole.toml")["combatants"]
    assert (last["Isolde"]["pools"]["st"], last["Isolde"]["conditions"]) == (10, ["reloading"])
    first, copy = (tomllib.loads(Path(name).read_text("utf-8")) for name in ("1.toml", "4.toml"))
    assert (copy["party"], copy["foes"]) == (first["party"], first["foes"])
    jsonschema.validate(copy, json.loads(run("schema").out))


def test_the_next_room_has_what_was_spent_and_any_effect_with_rounds_left_and_a_fresh_plan():
    write("e.toml", CELLAR)
    tnt("next.toml", foes=[MOLE])
    for orders in ("", "--do iso=spark", "--do iso=sip"):
        left = answer(f"round e.toml -w {orders}")["combatants"]["Isolde"]
    assert left["effects"] == [{"name": "ward", "rounds": 1}]
    come = answer("show next.toml --party e.toml")["combatants"]["Isolde"]
    assert (come["pools"], come["effects"]) == ({"flask": 1, "st": 12}, left["effects"])
    assert (come["health"], come["ap"]) == (left["health"], 2)
    answer("affect e.toml iso --end ward")
    after = answer("round next.toml --party e.toml")["combatants"]["Isolde"]
    assert after["effects"] == [{"name": "ward", "rounds": 3}]


def test_fatigue_is_still_no_wound_in_the_next_room():
    actions = {
        "flare": {"kind": "item", "cost": "4 st", "damage": 1},
        "salve": {"kind": "item", "on": "self", "heal": 9},
    }
    wat = {"name": "Wat", "st": 12, "dx": 12, "weapon": "1d", "wounds": 2, "actions": actions}
    bat = {"name": "Bat", "st": 9, "dx": 9, "weapon": "1d", "orders": "pass"}
    write("e.toml", {"system": "tft", "party": [wat], "foes": [bat]})
    write("next.toml", {"system": "tft", "foes": [bat]})
    run("round e.toml --do wat=flare -w")
    healed = answer("round next.toml --party e.toml --do wat=salve")
    assert healed["combatants"]["Wat"]["health"] == 8


def test_the_table_shows_pools_effects_and_conditions():
    write("e.toml", CELLAR)
    run("round e.toml -w")
    *_, row = (line for line in run("round e.toml").out.splitlines() if "Isolde" in line)
    assert [word for word in ("flask 2", "ST 12", "ward", "reloading") if word not in row] == []


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("Isolde=sp", ["Isolde=spark"]),
        ("iso=spark:", ["iso=spark:Mole"]),
        ("Mole=sp", []),
    ],
)
def test_a_sheets_own_actions_are_completed(typed, found):
    write("e.toml", CELLAR)
    assert run(["_complete", f"fracas round e.toml --do {typed}"]).out.splitlines()[1:] == found


@pytest.mark.parametrize(
    "damage",
    ["armor-piercing 2d", "anti-armor 2d", "pure luck - 2d", "2d CON", "2d per round", "2 x @iq"],
)
def test_a_name_or_a_unit_may_be_a_word_of_the_sheet(damage):
    write("e.toml", CELLAR.replace("@iq", damage))
    assert findings("e.toml") == []


def test_healing_that_goes_to_an_enemy_by_default_is_warned_of():
    write("e.toml", CELLAR.replace('on = "self", heal', "heal"))
    [found] = findings("e.toml")
    assert (found["severity"], found["code"], found["line"]) == ("warning", "heals-enemy", 11)
    write("e.toml", CELLAR.replace('on = "self", heal', 'on = "enemy", heal'))
    assert findings("e.toml") == []


def test_actions_in_a_list_are_one_fault_however_many_orders_name_them():
    tnt("e.toml", party=[ISOLDE | {"actions": [{"name": "ward"}]}], foes=[MOLE])
    [found] = findings("e.toml")
    assert "actions.bite = {" in found["message"]

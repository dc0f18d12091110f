"""Rosters, bestiaries and house rules, and what a file carries along."""

import json
import math
import tomllib

import jsonschema
import pytest

from fracas.core.errors import nearest

from support import answer, refusal, run, write

ANN = {"name": "Ann", "con": 20, "adds": 0, "weapon": "2d"}
ORC = {"name": "Orc", "mr": 20}


def tnt(name, **keys):
    write(name, {"system": "tnt", **keys})


def sheets(line, side="party"):
    return answer(f"show {line}")["encounter"][side]


def findings(line):
    return [(it["path"], it["line"], it["message"]) for it in answer(f"check {line}")["findings"]]


@pytest.mark.parametrize(
    ("there", "here"),
    [
        ("Cave Troll", "Cave\u00a0Troll"),
        ("Cave\u3000Troll", "cave troll"),
        ("Troll \U0001f9df\u200d\u2642", "Troll \U0001f9df\u200d\u2642"),
    ],
)
def test_an_odd_space_or_joiner_still_finds_its_sheet(there, here):
    tnt("b.toml", foes=[{"name": there, "mr": 77}])
    tnt("e.toml", foes=[{"name": here, "from": "b.toml"}])
    assert sheets("e.toml", "foes")[0]["mr"] == 77


@pytest.mark.parametrize("name", [{}, {"name": ""}, {"name": 7}, {"name": "a\tb"}])
def test_from_with_no_usable_name_is_one_fault(name):
    tnt("b.toml", foes=[ORC])
    tnt("e.toml", foes=[{"from": "b.toml", **name}])
    [(_, _, message)] = findings("e.toml")
    assert message.startswith("name ")


@pytest.mark.parametrize(
    ("source", "mr"),
    [
        ("b.toml#orc", 20),
        ("b.toml#Orc #2", 30),
        ("b#2.toml", 40),
        ("b#2.toml#Orc", 50),
        ("#Rat", 3),
    ],
)
def test_from_a_sheet_of_another_name(source, mr):
    tnt("b.toml", foes=[ORC, {"name": "Orc #2", "mr": 30}])
    tnt("b#2.toml", foes=[{"name": "Chief", "mr": 40}, {"name": "Orc", "mr": 50}])
    tnt("e.toml", foes=[{"name": "Chief", "from": source}, {"name": "Rat", "mr": 3}])
    assert sheets("e.toml", "foes")[0] == {"name": "Chief", "mr": mr}


def test_a_named_sheet_lends_its_name_and_must_exist():
    tnt("b.toml", foes=[ORC])
    tnt("e.toml", foes=[{"from": "b.toml#Orc"}])
    assert sheets("e.toml", "foes") == [ORC]
    tnt("e.toml", foes=[{"from": "b.toml#Orcs"}])
    assert '"b.toml" has nobody called "Orcs". Did you mean "Orc"?' in refusal("show e.toml")
    tnt("e.toml", foes=[{"from": "gone.toml#Orc"}])
    assert 'cannot read "gone.toml"' in refusal("show e.toml")


def test_house_rules_are_a_start_and_pass_check():
    tnt("base.toml", rules={"max_rounds": 7, "edition": "7"})
    write("rules/house.toml", {"rules": {"from": "../base.toml", "edition": "5.5"}})
    tnt("e.toml", rules={"from": "rules/house.toml", "max_rounds": 9}, party=[ANN], foes=[ORC])
    assert sheets("e.toml", "rules") == {"edition": "5.5", "max_rounds": 9}
    assert findings(".") == []


@pytest.mark.parametrize(
    ("house", "says"),
    [
        ({"title": "x"}, "has no [rules]"),
        ({"rules": {"from": "e.toml"}}, "cannot loop"),
        ({"system": "tft", "rules": {}}, "is for tft"),
        ({"rules": {"editon": 5}}, "house.toml:2:1: error: unknown key"),
    ],
)
def test_faulty_house_rules(house, says):
    write("house.toml", house)
    tnt("e.toml", rules={"from": "house.toml"}, party=[ANN], foes=[ORC])
    assert says in refusal("show e.toml")


@pytest.mark.parametrize(
    ("theirs", "hinted"),
    [({"rules": {"edition": "7"}}, True), ({"rules": {"edition": "5.5"}}, False), ({}, False)],
)
def test_a_party_of_another_edition_gets_a_hint_and_no_finding(theirs, hinted):
    tnt("heroes.toml", party=[ANN], **theirs)
    tnt("e.toml", rules={"edition": "5.5"}, party="heroes.toml", foes=[ORC])
    assert run("show e.toml").err.count("hint: the party comes from heroes.toml") == hinted
    assert findings("e.toml") == []


def test_a_rooms_own_sheets_join_another_party_unless_it_has_their_names():
    tnt("heroes.toml", party=[ANN])
    tnt("others.toml", party=[{**ANN, "name": "Bo"}, {**ANN, "name": "Guide", "con": 1}])
    tnt("e.toml", party=[{**ANN, "name": "Dog"}, "heroes.toml", {**ANN, "name": "Guide"}])
    assert [it["name"] for it in sheets("e.toml")] == ["Dog", "Ann", "Guide"]
    brought = sheets("e.toml --party others.toml")
    assert [(it["name"], it["con"]) for it in brought] == [("Bo", 20), ("Guide", 1), ("Dog", 20)]


def test_rosters_that_multiply_are_refused():
    tnt("0.toml", party=[ANN])
    for level in range(1, 40):
        tnt(f"{level}.toml", party=[f"{level - 1}.toml"] * 10)
    assert "limit of 10,000" in run("check 39.toml").out


def test_a_rosters_order_names_the_encounter_where_it_fails():
    tnt("heroes.toml", party=[{**ANN, "dex": 12, "orders": "called-shot:Orc"}])
    tnt("hall.toml", party="heroes.toml", foes=[ORC])
    tnt("cave.toml", party="heroes.toml", foes=[{"name": "Bat", "mr": 4}])
    [(path, _, message)] = findings("hall.toml cave.toml")
    assert path == "heroes.toml"
    assert message.endswith("(Used in cave.toml.)")


def test_toml_1_1_is_read_and_its_faults_are_placed():
    text = 'system = "tnt"\ntitle = "\\x41\\e"\n'
    text += 'foes = [{\n  name = "Orc", # big\n  "\\x6dr" = %s,\n}]\n'
    write("e.toml", text % "-1")
    assert refusal("show e.toml").startswith("e.toml:5:13: error: mr for Orc")
    write("e.toml", text % "9" + "[extra]\nat = 19:30\n")
    copy = tomllib.loads(run("hurt e.toml orc 1 -o -").out)
    assert (copy["title"], str(copy["extra"]["at"])) == ("A\x1b", "19:30:00")


def test_extra_keeps_its_types_in_toml_and_is_text_in_json():
    extra = "[extra]\nday = 2024-05-01\nmore = [{ at = 2024-05-01T19:30:00Z }, -inf]\nn = nan\n"
    write("e.toml", f'system = "tnt"\nfoes = [{{ name = "Orc", mr = 9 }}]\n{extra}')
    copy = tomllib.loads(run("hurt e.toml orc 1 -o -").out)["extra"]
    assert math.isnan(copy.pop("n"))
    assert copy.items() <= tomllib.loads(extra)["extra"].items()
    more = [{"at": "2024-05-01T19:30:00+00:00"}, "-inf"]
    assert sheets("e.toml", "extra") == {"day": "2024-05-01", "more": more, "n": "nan"}


def test_a_bare_thousand_is_ambiguous_but_a_rate_is_not():
    text = 'system = "tnt"\nfoes = [{ name = "Orc", mr = %s }]\nexpect.win_rate = [0.500, 1.000]'
    write("e.toml", text % "1.000")
    assert "write 1000 or 1" in refusal("show e.toml")
    write("e.toml", text % "1000")
    assert sheets("e.toml", "expect") == {"win_rate": [0.5, 1.0]}


def test_descriptive_keys_are_kept_and_rifts_is_palladium():
    sheet = {"name": "Jo", "race": "elf", "occ": "Juicer", "gold": 2.5, "equipment": ["rope", 2]}
    write("e.toml", {"system": "Rifts", "party": [{**sheet, "hp": 9, "damage": "1d6"}]})
    assert answer("show e.toml")["system"] == "palladium"
    assert sheet.items() <= sheets("e.toml")[0].items()


def test_armor_on_a_palladium_sheet_points_to_its_own_keys():
    sheet = {"name": "Jo", "hp": 9, "damage": "1d6", "armor": 3}
    write("e.toml", {"system": "palladium", "party": [sheet]})
    assert 'this game uses "ar" and "asdc".' in refusal("show e.toml")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("armor", None), ("stroke", "strike"), ("cno", "con"), ("cin", "con"), ("pary", "parry")],
)
def test_only_a_near_word_is_offered(typed, meant):
    assert nearest(typed, ["parry", "strike", "con"]) == meant


def test_a_partys_state_is_found_however_its_key_is_spelt():
    state = {"round": 1, "combatants": [{"name": "Ann", "damage": 5}]}
    tnt("hall.toml", party=[ANN], State=state)
    tnt("cave.toml", foes=[ORC])
    assert "CON 15/20" in run("show cave.toml --party hall.toml").out
    tnt("hall.toml", party=[ANN], state=[state])
    assert "state must be a table" in refusal("show cave.toml --party hall.toml")


def test_the_schema_allows_a_campaigns_files():
    is_valid = jsonschema.Draft7Validator(json.loads(run("schema").out)).is_valid
    party = ["heroes.toml", {**ANN, "gold": 3}, {"from": "b.toml#Guide"}]
    assert is_valid({"system": "tnt", "rules": {"from": "house.toml"}, "party": party})
    for faulty in (7, {"con": 5}, {**ANN, "glod": 3}):
        assert not is_valid({"system": "tnt", "party": ["heroes.toml", faulty]})

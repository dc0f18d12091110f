"""The schema takes what `check` takes, in a form that editors can use."""

import json

import jsonschema
import pytest

from support import DUEL, run

BO = DUEL["party"][0]
FIGURE = {"name": "Ash", "st": 11, "dx": 12, "weapon": "2d"}
FIGHTER = {"name": "Kit", "hp": 9, "damage": "1d6"}


@pytest.fixture(scope="module")
def schema():
    return run("schema").json


def with_bo(**keys):
    return DUEL | {"party": [BO | keys]}


@pytest.mark.parametrize(
    ("tree", "valid"),
    [
        (DUEL | {"rules": {"edition": "Deluxe"}}, True),
        (DUEL | {"rules": {"edition": 5.5, "Deaths-Door": True}}, True),
        (DUEL | {"rules": {"edition": "5 TH", "deaths_door": " Yes"}}, True),
        (DUEL | {"rules": {"edition": "ｄｅｌｕｘｅ"}}, True),
        (DUEL | {"rules": {"edition": "Delux"}}, False),
        (DUEL | {"rules": {"deaths_door": "maybe"}}, False),
        (DUEL | {"expect": {"win_rate": ["60%", "100 %"], "duration": ["1.5", 9]}}, True),
        (DUEL | {"expect": {"win_rate": ["most", "all"]}}, False),
        (DUEL | {"system": "tunnels AND trolls"}, True),
        (with_bo(hp=3) | {"system": "tunnels AND trolls"}, False),
        ({"System": "tnt", "Foes": [{"NAME": "Rat", "MR": 5}]}, True),
        ({"foes": [{"name": "Rat", "mr": 5}]}, False),
        (with_bo(con=13.0, adds="−2", armor="leather 6 + shield 4", Luck=12), True),
        (with_bo(damage_from={"melee": 0, "cold": 0.5}), True),
        (with_bo(damage_from={"fire": -1}), False),
        (with_bo(actions={"zap": {"effect": {"adds": 1}, "rounds": "1d4", "reload": "@x"}}), True),
        (with_bo(actions={"zap": {"reload": "1d4"}}), False),
        (with_bo(con=13.5), False),
        (with_bo(con="lots"), False),
        (with_bo(Armr=1), False),
        (with_bo(actions={"zap": {"Kind": "Spell", "damage": 3}}), True),
        (with_bo(actions={"zap": {"kind": "spell", "damage": 3, "dmage": 3}}), False),
        ({"tables": {"gem": ["opal"], "sky": {"dice": "1d6", "1+": "rain"}}}, True),
        (DUEL | {"bestiary": [], "tables": {"gem": ["opal"]}}, True),
        ({"tables": {"gem": ["opal"]}, "foes": DUEL["foes"]}, False),
        ({"tables": {"gem": []}}, False),
        ({"tables": {"gem": [3], "sky": {"1-6": "rain", "bonus": True}}}, True),
        ({"tables": {"gem": [True]}}, False),
        ({"tables": {"sky": {"dice": "1d6"}}}, False),
        (DUEL | {"bestiary": 3}, False),
        ({"system": "Melee", "party": [FIGURE | {"dx": "12 (10)"}]}, True),
        ({"system": "rifts", "party": [FIGHTER | {"S.D.C.": 4}]}, True),
    ],
)
def test_the_schema_and_check_agree(schema, tree, valid):
    assert (run("check - --no-expect", json.dumps(tree)).code == 0) == valid
    assert jsonschema.Draft7Validator(schema).is_valid(tree) == valid


def parts(value):
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for each in value if isinstance(value, list) else ():
        yield from parts(each)


def test_it_gives_tombi_nothing_to_warn_of(schema):
    tables = [it for it in parts(schema) if "properties" in it or it.get("type") == "object"]
    assert tables
    assert all("additionalProperties" in table for table in tables)
    patterns = {it["pattern"] for it in parts(schema) if "pattern" in it}
    assert [pattern for pattern in patterns if "(?" in pattern.replace("(?:", "")] == []

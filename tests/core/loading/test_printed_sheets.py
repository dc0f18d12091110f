"""A sheet that is copied as its book prints it."""

import json

import jsonschema
import pytest

from support import answer, refusal, run, write

PLAIN = {
    "tnt": {"con": 9, "weapon": "2d"},
    "tft": {"st": 9, "dx": 9, "weapon": "2d"},
    "palladium": {"hp": 9, "damage": "2d6"},
}


def encounter(system, keys):
    tree = {"system": system, "party": [{"name": "Ann", **PLAIN[system], **keys}]}
    write("e.toml", tree)
    return tree


@pytest.mark.parametrize(
    ("system", "keys", "derived"),
    [
        ("tft", {"armor": "Plate (5)"}, {"armor": 5}),
        ("tft", {"armor": "cloth stops 1"}, {"armor": 1}),
        ("tft", {"shield": "Tower shield (3)"}, {"shield": 3}),
        ("tft", {"weapon": "Club (2)"}, {"attack": "2d"}),
        ("tft", {"ma": "6/10"}, {}),
        ("tnt", {"armor": "mail 11 + buckler 3"}, {"armor": 14}),
        ("tnt", {"armor": "Quilted (3)", "class": "warrior"}, {"armor": 6}),
        ("tnt", {"armor": 3, "class": "paragon"}, {"armor": 3}),
        ("palladium", {"crit": "17-20"}, {"crit": 17}),
        ("palladium", {"init": "+3", "roll": 2}, {"initiative": 3, "roll_with_impact": 2}),
        ("palladium", {"roll_with_punch": 4}, {"roll_with_impact": 4}),
    ],
)
def test_printed_values(system, keys, derived):
    jsonschema.Draft7Validator(json.loads(run("schema").out)).validate(encounter(system, keys))
    assert derived.items() <= answer("show e.toml")["combatants"]["Ann"]["derived"].items()


@pytest.mark.parametrize(
    ("weapon", "dice", "adds"), [("gladius 3+2 + dirk 2+1", 5, 3), ("3d + 2+5", 3, 7)]
)
def test_two_weapons_are_added_only_if_both_are_named(weapon, dice, adds):
    faces = ",".join("1" * dice)
    assert answer(f"tnt attack --weapon '{weapon}' --dice {faces}")["result"] == dice + adds


@pytest.mark.parametrize(
    ("system", "keys"),
    [
        ("tft", {"armor": "Plate"}),
        ("tft", {"armor": "Plate 5 6"}),
        ("tnt", {"armor": "mail 11 + buckler"}),
        ("palladium", {"crit": "17-19"}),
    ],
)
def test_what_is_in_doubt_is_refused(system, keys):
    encounter(system, keys)
    assert next(iter(keys)) in refusal("show e.toml")


@pytest.mark.parametrize("kind", ["paragon", "Warrior-Wizard", "rogue"])
def test_a_class_with_an_armour_rule_that_is_not_played_gets_a_hint(kind):
    encounter("tnt", {"class": kind, "armor": 3})
    assert ("armour" in run("show e.toml").err) == (kind != "rogue")

"""A sheet that is copied as its book prints it."""

import json
import re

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
        ("tft", {"armor": "None", "shield": "none"}, {"armor": 0, "shield": 0}),
        ("tft", {"armor": "cloth armor (2h.s.)"}, {"armor": 2}),
        ("tft", {"armor": "3 hits as per chainmail"}, {"armor": 3}),
        ("tft", {"protection": "2 h.s. + buckler 1 hit"}, {"armor": 3}),
        ("tft", {"dx": "13/11"}, {"adj_dx": 11}),
        ("tft", {"dx": 13, "adj_dx": 11}, {"adj_dx": 11}),
        ("tft", {"AdjDX": 11, "dex": 9}, {"adj_dx": 11}),
        ("tft", {"class": "Hero"}, {}),
        ("tft", {"actions": {"hex": {"effect": {"dx": "-1d4"}, "rounds": "lasting"}}}, {}),
        ("tnt", {"protection": "none"}, {"armor": 0}),
        ("palladium", {"attacks": "One", "class": "Knight", "HF": 9}, {"seconds": [8]}),
        ("palladium", {"attacks": "two"}, {"seconds": [4, 12]}),
        ("palladium", {"bonuses": "+2 to strike and dodge"}, {"strike": 2, "dodge": 2}),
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
        ("tft", {"armor": "Scale"}),
        ("tft", {"armor": "Plate 5 6"}),
        ("tft", {"armor": "3 hits, or 1 from behind"}),
        ("tft", {"armor": "none + shield"}),
        ("tft", {"dx": "13/11/9"}),
        ("tft", {"dex": 11}),
        ("tft", {"adj_dx": 11, "adjdx": 10}),
        ("palladium", {"attacks": "sixteen"}),
        ("palladium", {"bonuses": "+1 to strike, " * 200}),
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


@pytest.mark.parametrize(
    ("text", "keys", "left_out"),
    [
        (
            "+4 on initiative, +2 to strike and dodge, +8 to save vs horror factor",
            {"initiative": 4, "strike": 2, "dodge": 2, "saves": {"horror factor": 8}},
            [],
        ),
        ("+3 to Strike, Parry, and Dodge.", {"strike": 3, "parry": 3, "dodge": 3}, []),
        ("+1 strike/parry; -2 init", {"strike": 1, "parry": 1, "initiative": -2}, []),
        ("+1 to strike and +2 to strike", {"strike": 3}, []),
        ("+6 to damage. +1 to entangle", {"damage_bonus": 6, "entangle": 1}, []),
        ("+2 to roll with punch, fall or impact", {"roll_with_impact": 2}, []),
        (
            "+2 to save vs. magic, poison and disease, and +1 save against psionics",
            {"saves": {"magic": 2, "poison": 2, "disease": 2, "psionics": 1}},
            [],
        ),
        ("+2 to save vs magic and to dodge", {"saves": {"magic": 2}, "dodge": 2}, []),
        ("+2 to save vs magic, nightvision", {"saves": {"magic": 2}}, ["nightvision"]),
        (
            "+2 to save vs magic and impervious to fire",
            {"saves": {"magic": 2}},
            ["impervious to fire"],
        ),
        ("+2 to pull punch, +1 to parry", {"parry": 1}, ["+2 to pull punch"]),
        ("+2 to strike and disarm", {"strike": 2}, ["disarm"]),
        ("+2 to strike with a sword", {}, ["+2 to strike with a sword"]),
        ("+1 to parry, +10% to save vs coma", {"parry": 1}, ["+10% to save vs coma"]),
        ("+1 to save vs all magic", {}, ["+1 to save vs all magic"]),
        ("Keen nose, +1 to parry", {"parry": 1}, ["Keen nose"]),
        ("+1 to save vs magic & poison", {"saves": {"magic": 1, "poison": 1}}, []),
        ("None", {}, []),
    ],
)
def test_bonuses_become_keys_and_each_part_left_out_is_quoted(text, keys, left_out):
    encounter("palladium", {"bonuses": text})
    sheet = answer("show e.toml")["encounter"]["party"][0]
    assert sheet == {"name": "Ann", "hp": 9, "damage": ["2d6"], **keys}
    findings = answer("check e.toml")["findings"]
    assert [it["message"].split('"')[1] for it in findings] == left_out
    assert all((it["code"], it["severity"]) == ("dropped-bonus", "warning") for it in findings)


def test_a_key_beats_its_part_of_bonuses_with_a_warning():
    bonuses = "+2 to strike and parry, +3 to save vs magic and poison"
    encounter("palladium", {"strike": 5, "bonuses": bonuses, "saves": {"Magic": 1}})
    sheet = answer("show e.toml")["encounter"]["party"][0]
    assert (sheet["strike"], sheet["parry"], sheet["saves"]) == (5, 2, {"poison": 3, "Magic": 1})
    assert run("check e.toml").out.count("is given too") == 2
    assert (
        answer("show e.toml --set 'ann.bonuses=+1 to parry'")["encounter"]["party"][0]["parry"] == 1
    )


@pytest.mark.parametrize("system", PLAIN)
def test_an_unknown_key_is_answered_with_a_few_others(system):
    encounter(system, {"weight": 3})
    assert re.search(r"The nearest keys are (\w+, ){3}\w+ and \w+\.", refusal("show e.toml"))


@pytest.mark.parametrize(
    ("system", "typo", "refused"),
    [
        ("tnt", "hp", "mr"),
        ("tnt", "conn", "con"),
        ("tft", "con", "st"),
        ("palladium", "sdcc", "sdc"),
    ],
)
def test_an_effect_is_offered_no_key_that_it_refuses(system, typo, refused):
    encounter(system, {"effects": {"it": {typo: 1}}})
    hint = refusal("show e.toml").partition("for Ann.")[2]
    assert hint
    assert refused not in re.findall(r"\w+", hint)

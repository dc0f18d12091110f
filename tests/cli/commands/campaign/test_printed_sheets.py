"""Sheets that are copied from a book go through a campaign's commands unchanged."""

import re

import pytest

from campaigns import do, edit, said, sheets, start
from support import answer, run

PRINTED = {
    "tnt": {"armor": "leather 6 + target shield 4", "st": "+14", "gold": "138 gp"},
    "tft": {"dx": "13/11", "armor": "Chainmail (3)", "ma": "8/10"},
    "palladium": {
        "attacks": "three",
        "crit": "18-20",
        "bonuses": "+2 to strike and dodge, +4 to save vs horror factor",
    },
}


def start_printed(game):
    start(game)
    edit("h.toml", lambda it: it["party"][0].update(PRINTED[game]))
    edit("beasts.toml", lambda it: it["foes"][0].update(PRINTED[game]))


@pytest.mark.parametrize("game", PRINTED)
def test_add_and_roster_copy_the_numbers_of_the_file(game):
    start_printed(game)
    ann, wolf = sheets(do("show"))["Ann"], sheets(answer("show beasts.toml"), "foes")["Wolf"]
    assert sheets(do("add 1 wolf"), "foes")["Wolf"] == wolf
    do("roster -o new.toml")
    copied = sheets(answer("show new.toml"))["Ann"]
    assert copied | {"gold": ann["gold"]} == ann


def test_a_printed_bonus_can_be_raised():
    start_printed("palladium")
    assert "Ann: strike 2 -> 3." in said("set ann strike+=1")


@pytest.mark.parametrize("save", ["horror", "hf", "HF", "horror factor"])
def test_the_save_against_horror_has_its_bonus_under_each_name(save):
    start_printed("palladium")
    assert "+4, needs 8 or more" in run(["test", "h.toml", "ann", f"{save} 12"]).out


def test_a_misspelt_save_gets_a_hint():
    start_printed("palladium")
    assert 'a bonus against "horror factor"' in run("test h.toml ann 'horor 12'").err


def test_add_lays_typed_bonuses_over_the_copy_and_warns_of_those_that_it_drops():
    start("palladium")
    edit(
        "beasts.toml", lambda it: it["foes"][0].update(bonuses="+1 to strike and parry, +5 to fly")
    )
    assert '"+5 to fly" is not understood' in said("add wolf bonuses=+6 to strike")
    wolf = sheets(do("show"), "foes")["Wolf"]
    assert (wolf["strike"], wolf["parry"]) == (6, 1)


def test_show_tells_apart_members_whose_horror_factors_differ():
    start("palladium", "add wolf hf=12", "add wolf hf=5")
    assert re.findall(r"save horror (\d+)", said("show")) == ["12", "5"]

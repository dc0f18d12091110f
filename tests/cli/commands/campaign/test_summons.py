"""Summons and upkeep under a campaign's commands."""

import pytest

from campaigns import do, each, edit, refused, sheet, start
from support import run

SPELLS = {
    "call": {"kind": "spell", "summon": "Hound"},
    "bark": {"kind": "spell", "on": "self", "upkeep": "1 st", "effect": {"armor": 3}},
}


def start_with_a_witch(side):
    """The witch has cast both spells, and the hound has come."""
    start("tnt")
    both = [sheet("tnt", "Witch", 900, actions=SPELLS), sheet("tnt", "Hound", 900, away=True)]
    edit("h.toml", lambda it: it.update(foes=[sheet("tnt", "Ogre", 900)]))
    edit("h.toml", lambda it: it[side].extend(both))
    return do("set ann,bo con=900", "use witch call", "use witch bark", "round -w")


@pytest.mark.parametrize("line", ["add 1 witch", "set witch count=2"])
def test_a_caster_who_is_renumbered_keeps_up_its_spells(line):
    start_with_a_witch("foes")
    played = do(line, "round -w")
    assert each("status", played)["Hound"] == "standing"
    assert [it["name"] for it in each("effects", played)["Witch 1"]] == ["bark"]


def test_a_summons_gets_no_share():
    start_with_a_witch("party")
    assert each("gold", do("give party 90 gold --share")) == {"Ann": 35, "Bo": 30, "Witch": 30}
    assert "a summons keeps nothing" in refused("give hound 5 gold")


def test_the_roster_keeps_the_sheet_of_a_summons_that_died():
    start_with_a_witch("party")
    do("leave", "add hound", "hurt hound 9000", "roster -o new.toml")
    assert run("check --strict new.toml").code == 0

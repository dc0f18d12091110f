"""`set WHO side=party`, and back."""

import pytest

from campaigns import GAMES, do, each, edit, refused, said, start


@pytest.mark.parametrize("game", GAMES)
def test_a_foe_joins_with_its_wounds_and_effects_and_goes_on_with_the_party(game):
    start(game, "enter cave", "hurt rat2 2", "affect rat2 --name charmed", "set rat2 side=party")
    rat = do("enter pit")["combatants"]["Rat 2"]
    assert (rat["side"], rat["health"], rat["effects"][0]["name"]) == ("party", 4, "charmed")
    back = each("side", do("enter cave"))
    assert back == {"Ann": "party", "Bo": "party", "Rat 2": "party", "Rat 1": "foes"}
    assert each("side", do("undo 3"))["Rat 2"] == "foes"


def test_the_last_foe_to_come_over_ends_the_fight():
    assert start("tnt", "enter cave", "hurt rat1 99", "set rat2 side=party")["winner"] == "party"


def test_a_traitor_stays_in_its_room_and_may_come_back_with_all_it_has():
    start("tnt", "enter cave", "give bo 7 gold", "hurt bo 1", "set bo side=foes", "set bo lk=9")
    assert list(do("leave")["combatants"]) == ["Ann"]
    shown = do("enter cave", "set bo side=party", "leave")
    assert [shown["combatants"]["Bo"][key] for key in ("side", "gold", "health")] == [
        "party",
        7,
        11,
    ]


def test_a_name_that_is_taken_gets_a_letter():
    start("tnt", "enter lair", "round -w --do party,foes=pass", "round -w --do party,foes=pass")
    assert each("side", do("set bo (foe) side=party"))["Bo B"] == "party"


@pytest.mark.parametrize(("side", "message"), [("party", "already"), ("neither", "party or foes")])
def test_slips(side, message):
    start()
    assert message in refused(f"set ann side={side}")


@pytest.mark.parametrize("in_the_file", [False, True])
def test_an_order_that_was_aimed_at_it_only_loses_its_target(in_the_file):
    start("palladium", "enter cave", "hurt ann 9")
    if in_the_file:
        edit("h.toml", lambda tree: tree["party"][0].update(orders="drink, strike:Rat 2, dodge"))
    else:
        do("order ann drink,strike:rat2,dodge")
    do("set rat2 side=party", "set rat1 hp=99")
    assert "replace" not in said("show")
    assert each("pools", do("round -w --seed 1"))["Ann"]["potion"] == 0


def test_a_summons_is_dismissed_when_its_summoner_changes_sides():
    start("tft", "enter cave", "set ann iq=14 spells+=Summon Wolf")
    do("use ann summon wolf --dice 3,3,3", "round -w --do party,foes=pass")
    assert any("Wolf" in name for name in do("show")["combatants"])
    assert not any("Wolf" in name for name in do("set ann side=foes")["combatants"])
    assert "warning" not in said("show")

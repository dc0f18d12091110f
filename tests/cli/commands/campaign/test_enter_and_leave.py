import os
import shutil
from pathlib import Path

import pytest

from campaigns import GAMES, SAVED, do, each, edit, refused, said, sheet, sheets, start
from support import answer, refusal, run, write

every_game = pytest.mark.parametrize("game", GAMES)


def rules(result):
    return result["encounter"].get("rules", {})


@every_game
def test_the_party_keeps_its_wounds_and_poison_but_not_its_orders(game):
    start(game, "enter lair", "order bo flee", "round -w --seed 1", "heal ann all")
    do("hurt ann 3", "hurt ann 2 --pool arrow", "affect ann hurt=1 --name venom --rounds 5")
    cave = do("enter cave")
    assert (cave["round"], cave["title"], cave["room"]) == (0, "The cave", "cave.toml")
    assert each("status", cave) == dict.fromkeys(("Ann", "Bo", "Cy", "Rat 1", "Rat 2"), "standing")
    ann = cave["combatants"]["Ann"]
    assert (ann["health"], ann["pools"]["arrow"]) == (17, 4)
    assert ann["effects"] == [{"name": "venom", "rounds": 5}]
    assert "ordered" not in str(cave["encounter"]["state"])


@every_game
def test_a_room_is_found_as_it_was_left_unless_it_is_filled_again(game):
    start(game, "enter cave", "hurt rat1 30", "hurt rat2 2", "add asp")
    do("affect rat2 hurt=1 --name venom --rounds 5", "leave")
    back = do("enter cave")
    assert "again, and finds it as it was left" in back["events"][0]["text"]
    assert [each("status", back)["Rat 1"], each("health", back)["Rat 2"]] == ["dead", 4]
    assert (each("effects", back)["Rat 2"], each("side", back)["Asp"]) == ([], "foes")
    assert "ambush" not in rules(back)
    again = do("enter cave --again")
    assert each("health", again) == {"Ann": 20, "Bo": 12, "Rat 1": 6, "Rat 2": 6}
    assert ("ambush" in rules(again)) == (game == "palladium")


def test_whoever_arrived_is_there_on_a_return_and_points_are_earned_once():
    start("tnt", "enter lair", "set party con=999", "round -w", "round -w", "leave")
    assert each("status", do("enter lair"))["Bo (foe)"] == "standing"
    points = each("ap", do("hurt foes 99"))
    assert points["Ann"] == (14 + 40 + 14 + 8) // 3
    assert each("ap", do("leave", "enter lair", "note again")) == points


def test_the_files_own_foes_are_a_room():
    start()
    edit("h.toml", lambda it: it.update(foes=[sheet("tnt", "Toad", 9)]))
    assert "Toad" not in do("hurt toad 2", "enter cave")["combatants"]
    assert each("health", do("enter h"))["Toad"] == 7


def test_the_dead_stay_dead_under_other_rules_and_leave_the_table():
    start()
    edit("cave.toml", lambda it: it.update(rules={"deaths_door": False}))
    assert "This room has deaths_door = false" in said("enter cave")
    do("hurt bo 12")
    assert "Bo" not in said("roster")
    assert "Bo" not in said("leave")
    assert each("status", do("rest 9d"))["Bo"] == "dead"


def test_palladiums_room_rules_do_not_travel():
    start("palladium")
    own = {"timing": "alternate", "ambush": "party", "cornered": True, "initiative": "party"}
    edit("h.toml", lambda it: it.update(rules=own))
    assert rules(do("enter cave")) == {"timing": "alternate", "ambush": "foes"}
    do("set rules cornered=true entangle_costs=time")
    assert rules(do("leave")) == {"timing": "alternate", "entangle_costs": "time"}
    assert rules(do("enter cave"))["cornered"] is True


def test_a_broken_weapon_and_a_lost_shield_stay_so_until_they_are_set():
    marks = {"name": "Od", "broken": ["weapon"], "shield_lost": True}
    party, state = [sheet("tft", "Od", 9, shield=2)], {"round": 1, "combatants": [marks]}
    write("h.toml", {"system": "tft", "party": party, "state": state})
    assert do("leave", "rest 9d")["encounter"]["state"]["combatants"] == [marks | {"place": 1}]
    assert "its weapon is broken; its shield is lost" in said("show")
    mended = do("set od weapon=2d shield=1")
    assert mended["encounter"]["state"]["combatants"] == [{"name": "Od", "place": 1}]


def test_later_fights_have_seeds_of_their_own():
    start("tnt", "enter cave", "enter lair")
    played = do("round -w --seed S")
    assert (
        played["rolls"][0]["faces"]
        == answer("roll 2d6 --seed S/fight/3/round/1")["rolls"][0]["faces"]
    )
    assert do("give ann 1d6 gold")["seed"] == "S/fight/3/4"
    do("round -o copy.toml")
    do("round -w")
    assert answer("round copy.toml")["rolls"] == do("round")["rolls"]


def test_it_says_what_is_unusual():
    start("tnt", "enter lair", "round -w")
    answer("hurt cave.toml rat 1")
    told = said("enter cave --again")
    assert "enters The cave for the first time. The last fight was not over." in told
    assert "cave.state.toml is another game" in told
    assert each("health", do("show"))["Rat 1"] == 6
    assert "fracas enter h.toml cave.toml" in run("show cave.toml").err


def test_with_no_room_it_lists_them():
    start("tnt", "enter cave", "enter pit")
    assert run("enter h.toml").out.splitlines() == [
        "  cave  The cave  visited",
        "  lair  The lair",
        "  pit             here",
    ]
    pit = {"name": "pit", "file": "pit.toml", "title": None, "visited": True, "here": True}
    assert do("enter")["rooms"][-1] == pit


def test_a_room_is_known_by_its_path_from_the_file(monkeypatch):
    start("tnt", "enter cave", "hurt rat1 2", "leave")
    shutil.copytree(".", "moved")
    monkeypatch.chdir("moved")
    os.mkdir("below")
    monkeypatch.chdir("below")
    assert each("health", answer("enter ../h.toml cave"))["Rat 1"] == 4


@pytest.mark.parametrize("line", ["enter cave", "leave", "undo"])
@pytest.mark.parametrize("text", [None, "", "[[["])
def test_a_room_that_is_gone_or_broken_can_be_left(line, text):
    start("tnt", "enter lair", "note so far")
    edit("h.toml", lambda it: it["party"][1].update(con="2d6"))
    Path("lair.toml").unlink() if text is None else write("lair.toml", text)
    assert "lair.toml" in refused("round -w")
    assert "Cy" in do(line)["combatants"]


def test_an_order_aimed_at_a_foe_with_an_allys_name_travels():
    start("tft")
    edit("lair.toml", lambda it: it["party"][1].update(orders="attack:Bo"))
    assert sheets(do("enter lair"))["Cy"]["orders"] == ["attack:Bo (foe)"]
    assert sheets(do("leave"))["Cy"]["orders"] == ["attack"]


def test_a_sheet_that_leaves_the_file_is_warned_of():
    start("tnt", "give bo 9 gold")
    edit("h.toml", lambda it: it["party"].pop())
    assert "Bo left the file, but the state is kept." in said("show")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("enter caev", 'there is no room "caev". Did you mean "cave"?'),
        ("enter cave", "in that room already: add --again"),
        ("enter h.state.toml", "is a saved fight"),
        ("enter -", "cannot come from stdin"),
        ("enter other", "other.toml:1:10: error: this file is for tft"),
        ("enter typo", 'typo.toml:2:23: error: unknown key "mrr" for X'),
        ("enter empty", "the room empty.toml is empty"),
    ],
)
def test_slips(line, message):
    start("tnt", "enter cave")
    write("other.toml", 'system = "tft"')
    write("typo.toml", 'system = "tnt"\nfoes = [{ name = "X", mrr = 3 }]')
    write("empty.toml", "")
    assert message in refused(line)


def test_ten_thousand_rooms_is_the_limit():
    start("tnt", "enter cave")
    head, opening, rest = SAVED.read_text().partition("rooms = '''\n")
    line = rest.partition("\n")[0] + "\n"
    SAVED.write_text(head + opening + line * 9_998 + rest)
    do("enter lair")
    assert "at most 10,000" in refused("leave")


@every_game
def test_party_gives_a_room_what_enter_would(game):
    start(game, "enter lair", "hurt troll 5", "enter cave", "hurt ann 3", "give ann 2 ropes")
    do("set rules rest.arrow=1/1h", "affect bo hurt=1 --name venom --rounds 5", "add party wolf")
    visit = answer("show lair.toml --party h.toml")
    entered = do("enter lair")
    assert (visit["combatants"], rules(visit)) == (entered["combatants"], rules(entered))


def test_party_refuses_a_campaign_of_another_game():
    start("tnt", "leave")
    write("other.toml", 'system = "tft"')
    assert "this file is for tft, but is used in a tnt one" in refusal(
        "show other.toml --party h.toml"
    )


def test_no_simulation_starts_with_the_party_away():
    start("tnt", "remove party")
    assert "the party is away" in refused("simulate cave.toml -n 2")

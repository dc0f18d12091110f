"""`--party` is an `enter` that is not saved."""

import os
from pathlib import Path

import pytest

from campaigns import GAMES, SAVED, do, each, edit, start
from support import answer, refusal, run, write


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("room", ["cave", "lair"])
def test_it_shows_what_enter_would(game, room):
    start(game, "enter cave", "hurt rat1 2", "hurt ann 3", "give bo 4 gold", "leave")
    saved = SAVED.read_bytes()
    tried = answer(f"show {room}.toml --party h.toml")
    assert SAVED.read_bytes() == saved
    assert tried["combatants"] == do(f"enter {room}")["combatants"]


def test_the_rosters_rules_count_in_a_simulation_and_in_check():
    start()
    edit("h.toml", lambda tree: tree.update(rules={"max_rounds": 1}))
    edit("cave.toml", lambda tree: tree["foes"][0].update(con=900))
    edit("cave.toml", lambda tree: tree.update(expect={"duration": [1, 1], "fights": 9}))
    assert answer("simulate cave.toml --party h.toml -n 9")["duration"]["mean"] == 1
    assert answer("check cave.toml --party h.toml")["balance"]["cave.toml"]["duration"] == 1


@pytest.mark.parametrize(
    "line",
    ["round cave.toml -w", "hurt cave.toml ann 1", "play cave.toml", "undo cave.toml"],
)
def test_a_command_that_saves_refuses_it_and_gives_the_line_to_type(line):
    start()
    assert "fracas enter h.toml cave.toml" in refusal(f"{line} --party h.toml")
    assert not list(Path().glob("*.state.toml"))


def test_a_room_with_a_saved_fight_of_its_own_is_played_without_it():
    start()
    assert run("hurt cave.toml rat 1").code == 0
    assert "with cave.state.toml, leave out" in refusal("round cave.toml -w --party h.toml")


def test_a_copy_has_the_party_with_its_wounds_even_from_stdin():
    start()
    copy = run("hurt h.toml ann 3 -o -").out
    assert run("hurt cave.toml ann 1 --party - -o both.toml", copy).code == 0
    assert each("health", answer("show both.toml"))["Ann"] == 16


def test_a_copy_never_replaces_the_gms_file_under_another_name():
    start()
    os.link("h.toml", "H-too.toml")
    assert "never written" in refusal("hurt h.toml ann 1 -o H-too.toml --force")


def test_the_dead_stay_dead_under_a_rooms_other_rules():
    start()
    edit("h.toml", lambda tree: tree.update(rules={"deaths_door": False}))
    edit("cave.toml", lambda tree: tree.update(rules={"deaths_door": True}))
    do("hurt ann 22")
    assert each("status", answer("show cave.toml --party h.toml"))["Ann"] == "dead"
    assert each("status", do("enter cave"))["Ann"] == "dead"


def test_a_simulation_counts_only_those_who_were_alive_at_its_start():
    start("tnt", "hurt ann 99", "set bo adds=500")
    write("den.toml", Path("cave.toml").read_text())
    assert answer("simulate cave.toml den.toml --party h.toml -n 5")["death_rate"] == 0


@pytest.mark.posix("a file name that is not UTF-8")
def test_a_room_whose_file_name_cannot_be_saved_is_refused():
    start()
    name = os.fsdecode(b"cav\xe9.toml")
    os.rename("cave.toml", name)
    assert "not UTF-8" in refusal(["enter", "h.toml", name])

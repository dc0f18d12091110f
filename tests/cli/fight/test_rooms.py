"""A party that goes from room to room, and back."""

import os
import shutil
import tomllib
from itertools import pairwise
from pathlib import Path

import pytest

from support import ROOT, answer, refusal, run, write


def hero(name):
    return {"name": name, "con": 20, "adds": 0, "weapon": "1d", "armor": 50}


def room(name, **keys):
    write(
        f"{name}.toml", {"system": "tnt", "foes": [{"name": "Imp", "mr": 9, "armor": 50}], **keys}
    )


@pytest.fixture(autouse=True)
def _rooms():
    room("hall", party=[hero("Ann"), hero("Bo")])
    room("cave")
    room("crypt")
    room("inn", party=[hero("Cy")])


def party(*lines):
    """The party's health after the last of some commands."""
    *_, last = map(answer, lines)
    return {name: it["health"] for name, it in last["combatants"].items() if it["side"] == "party"}


def test_going_back_does_not_raise_the_dead_whatever_the_files_dates():
    party("hurt hall.toml ann 1", "hurt cave.toml ann 20 --party hall.toml")
    os.utime("cave.state.toml", (1, 1))
    assert party("show hall.toml --party cave.toml") == {"Ann": -1, "Bo": 20}


def test_healing_comes_back_too_through_any_chain_of_rooms():
    party("hurt hall.toml ann 5", "hurt cave.toml bo 1 --party hall.toml")
    party("heal crypt.toml ann 5 --party cave.toml")
    assert party("hurt hall.toml bo 2 --party crypt.toml") == {"Ann": 20, "Bo": 17}
    assert party("hurt cave.toml bo 3 --party hall.toml") == {"Ann": 20, "Bo": 14}
    assert party("show crypt.toml --party cave.toml") == {"Ann": 20, "Bo": 14}
    assert party("show cave.toml --party crypt.toml") == {"Ann": 20, "Bo": 14}


def test_repeating_the_party_changes_nothing_after_going_back():
    party("hurt hall.toml ann 1", "hurt cave.toml ann 5 --party hall.toml")
    back = "hall.toml --party cave.toml"
    assert party(f"heal {back} ann 9", f"round {back} -w", f"hurt {back} bo 2")["Ann"] == 20
    assert answer(f"show {back}") == answer("show hall.toml")
    assert party("show hall.toml") == {"Ann": 20, "Bo": 18}


def test_between_copies_the_newer_file_wins():
    party("hurt hall.toml ann 1 -o a.toml", "hurt cave.toml ann 9 --party a.toml -o b.toml")
    os.utime("a.toml", (1, 1))
    assert party("show a.toml --party b.toml")["Ann"] == 10
    assert party("show b.toml --party a.toml")["Ann"] == 10


def test_editing_a_copy_that_the_party_came_from_rewinds_nothing():
    party("hurt hall.toml ann 1 -o a.toml", "hurt cave.toml ann 9 --party a.toml")
    os.utime("cave.state.toml", (1, 1))
    assert party("show cave.toml --party a.toml")["Ann"] == 10


def test_a_party_brought_late_keeps_what_this_fight_did():
    room("cave", party="hall.toml")
    party("hurt hall.toml ann 1", "hurt hall.toml bo 2", "hurt cave.toml ann 5")
    os.utime("hall.state.toml", (1, 1))
    assert party("show cave.toml --party hall.toml") == {"Ann": 15, "Bo": 18}


def test_a_rooms_own_sheet_joins_the_party_and_goes_on_with_it():
    room("cave", party=["inn.toml", hero("Guide")])
    party("hurt hall.toml ann 1", "hurt cave.toml guide 2 --party hall.toml")
    assert party("hurt crypt.toml guide 3 --party cave.toml") == {"Ann": 19, "Bo": 20, "Guide": 15}
    for last, here in pairwise(["crypt", "hall", "cave", "hall", "cave", "crypt"]):
        left = party(f"hurt {here}.toml guide 1 --party {last}.toml")
    assert left == {"Ann": 19, "Bo": 20, "Guide": 10}


@pytest.mark.parametrize("slip", ["reset cave.toml --fresh", "round cave.toml -w --party inn.toml"])
def test_undo_restores_where_the_party_came_from_and_the_start(slip):
    party("hurt hall.toml ann 1", "hurt cave.toml ann 5 --party hall.toml", slip)
    assert party("undo cave.toml") == party("show cave.toml") == {"Ann": 14, "Bo": 20}
    assert party("reset cave.toml") == {"Ann": 19, "Bo": 20}


def test_undoing_a_first_write_goes_back_to_the_files_own_party_if_it_has_one():
    assert party("round hall.toml -w --party inn.toml", "undo hall.toml") == {"Ann": 20, "Bo": 20}
    assert party("round cave.toml -w --party inn.toml", "undo cave.toml") == {"Cy": 20}


def test_undo_follows_a_party_file_that_moved():
    party("hurt cave.toml cy 1 --party inn.toml")
    os.rename("inn.toml", "moved.toml")
    assert party("hurt cave.toml cy 2 --party moved.toml", "undo cave.toml") == {"Cy": 19}


def test_a_party_from_stdin_has_its_wounds():
    copy = run("hurt hall.toml ann 3 -o -").out
    assert answer("show cave.toml --party -", copy)["combatants"]["Ann"]["health"] == 17


@pytest.mark.parametrize("game", ["tnt", "tft", "palladium"])
def test_format_1_is_rewritten_only_by_a_write_and_keeps_its_history(game):
    shutil.copytree(ROOT / "tests/fixtures/format-1", "old")
    saved = Path(f"old/{game}.state.toml")
    before = saved.read_text()
    answer(f"round old/{game}.toml")
    assert saved.read_text() == before
    answer(f"reset old/{game}.toml")
    assert tomllib.loads(saved.read_text())["format"] == 3
    assert [entry["command"] for entry in answer(f"log old/{game}.toml")["log"]] == ["reset"]
    old = tomllib.loads(before)
    for state in [old["state"], *reversed(old["history"])]:
        undone = answer(f"undo old/{game}.toml")["encounter"]["state"]
        # Beside its name and its place, one who is unmarked has nothing to restore.
        marked = [[it for it in each["combatants"] if len(it) > 2] for each in (undone, state)]
        assert (undone["round"], marked[0]) == (state["round"], marked[1])
    assert "nothing to undo" in refusal(f"undo old/{game}.toml")


def test_a_copy_never_replaces_the_gms_file_under_another_name():
    os.link("hall.toml", "HALL-too.toml")
    assert "never written" in refusal("round hall.toml -o HALL-too.toml --force")


def test_a_change_in_a_room_that_the_party_has_left_is_pointed_out():
    party("hurt hall.toml ann 1", "hurt cave.toml ann 5 --party hall.toml", "heal hall.toml ann 1")
    os.utime("cave.state.toml", (1, 1))
    assert "has moved on from hall.state.toml" in run("show cave.toml --party hall.toml").err

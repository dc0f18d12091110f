"""No restart, undo or return to a room loses the party's wounds in silence."""

import os
from pathlib import Path

import pytest

from support import answer, refusal, run, write

ANN = {"name": "Ann", "con": 40, "adds": 0, "weapon": "0d"}


@pytest.fixture(autouse=True)
def _rooms():
    write("heroes.toml", {"system": "tnt", "party": [ANN]})
    for name in ("hall", "cave", "deep/crypt"):
        write(f"{name}.toml", {"system": "tnt", "foes": [{"name": "Imp", "mr": 9, "weapon": "0d"}]})


def play(line, *typed):
    ran = run(f"play {line}", "".join(f"{each}\n" for each in typed))
    assert ran.code == 0, ran.err
    return ran.err


def ann(line):
    return answer(f"show {line}")["combatants"]["Ann"]["health"]


def test_a_quiet_room_keeps_a_party_that_came_to_it_later():
    play("hall.toml --party heroes.toml", "next cave", "hurt ann 9", "next hall")
    play("hall.toml --party heroes.toml")
    assert ann("hall.toml") == 31


def test_it_keeps_one_who_joined_on_the_way_too():
    write("cave.toml", {"system": "tnt", "party": ["heroes.toml", ANN | {"name": "Guide"}]})
    play("hall.toml --party heroes.toml", "next cave", "hurt party 9", "next hall")
    play("hall.toml --party heroes.toml")
    assert answer("show hall.toml")["combatants"]["Guide"]["health"] == 31


def test_undo_never_takes_back_the_partys_return():
    typed = (
        "hurt imp 1",
        "next cave",
        "hurt ann 9",
        "next hall",
        "undo",
        "hurt ann 1",
        "next cave",
    )
    assert "another room" in play("hall.toml --party heroes.toml", *typed)
    assert ann("cave.toml") == 30


def test_undoing_the_write_that_brought_the_party_back_leaves_it_here():
    play("hall.toml --party heroes.toml", "hurt imp 1", "next cave", "hurt ann 9")
    run("hurt hall.toml ann 1 --party cave.toml")
    assert answer("undo hall.toml")["combatants"]["Ann"]["health"] == 31


@pytest.mark.parametrize("left", ["heroes.toml", "hall.toml", "cave.toml"])
def test_play_says_where_the_party_went_and_its_advice_leads_there(left):
    play("heroes.toml", "next hall", "next cave", "hurt ann 9", "next deep/crypt")
    advice = play(left).partition("type: ")[2].splitlines()[0]
    assert Path(advice.removeprefix("next ")) == Path("deep/crypt.toml")
    play(left, advice, "hurt ann 1")
    assert ann("deep/crypt.toml") == 30
    assert "gone on" not in play("deep/crypt.toml")


def test_three_rooms_survive_a_restart_at_every_step():
    here, line = "heroes.toml", "heroes.toml"
    for wounds, room in enumerate(("hall", "cave", "deep/crypt", "hall", "cave"), 1):
        play(line, f"next {room}")
        here, line = f"{room}.toml", f"{room}.toml --party heroes.toml"
        play(line, "hurt ann 1")
        play(line, "")
        assert ann(here) == ann(line) == 40 - wounds


def test_the_dead_stay_dead_under_other_rules():
    write("heroes.toml", {"system": "tnt", "rules": {"deaths_door": False}, "party": [ANN]})
    play("heroes.toml", "hurt ann 42", "next hall", "next cave")
    assert answer("show cave.toml")["combatants"]["Ann"]["status"] == "dead"


def test_a_simulation_counts_only_those_who_were_alive_at_its_start():
    write("heroes.toml", {"system": "tnt", "party": [ANN, ANN | {"name": "Bo", "adds": 9}]})
    run("hurt heroes.toml ann 99")
    assert answer("simulate hall.toml cave.toml --party heroes.toml -n 5")["death_rate"] == 0


@pytest.mark.posix("a file name that is not UTF-8")
def test_a_party_whose_file_name_cannot_be_saved_is_refused():
    name = os.fsdecode(b"h\xe9ros.toml")
    os.rename("heroes.toml", name)
    assert "not UTF-8" in refusal(["hurt", "hall.toml", "ann", "1", "--party", name])

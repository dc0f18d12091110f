"""What holds for any sequence of a campaign's commands and rounds."""

import shutil
from contextlib import chdir
from pathlib import Path
from random import Random

import pytest

from campaigns import GAMES, SAVED, do, in_the_shell, random_line, start
from support import run

BEGIN = ("enter pit --seed S", "round -w --seed S")


def sequence(game, number, length=25):
    random = Random(f"{game} {number}")
    return [random_line(random, game) for _ in range(length)]


def as_it_stands():
    """Return the sheets, the state and the log. A step that is undone may leave its seed behind."""
    shown = do("log")
    shown["encounter"]["state"].pop("seed", None)
    marked = [it for it in shown["encounter"]["state"].pop("combatants") if len(it) > 2]
    return shown, sorted(marked, key=lambda it: (it["name"], it["place"]))


def check_steps(lines):
    before = as_it_stands()
    for line in lines:
        saved = SAVED.read_bytes()
        ran = run(in_the_shell(line or "round -w"))
        if ran.code:
            assert SAVED.read_bytes() == saved, line
            assert ran.code == 1 or (ran.out, ran.err.count("error: ")) == ("", 1), line
            continue
        if not line.startswith("undo"):
            saved = SAVED.read_bytes()
            do("undo")
            assert as_it_stands() == before, line
            SAVED.write_bytes(saved)
        before = as_it_stands()


def check_restarts(lines):
    """One sitting, a sitting for each line, and the shell's commands all come to the same."""
    # Only `play` keeps its seed over a reset, and its orders for one round.
    lines = [line for line in lines if line != "reset" and "drink" not in line]
    for folder in ("sittings", "shell"):
        shutil.copytree(".", folder, ignore=shutil.ignore_patterns("sittings"))
    assert run("play h.toml --seed S", "\n".join([*lines, "quit"])).code == 0
    in_one = as_it_stands()
    with chdir("sittings"):
        for line in lines:
            assert run("play h.toml --seed S", f"{line}\n").code == 0
        assert as_it_stands() == in_one
    with chdir("shell"):
        for line in lines:
            run(in_the_shell(line or "round -w --seed S"))
        assert as_it_stands() == in_one


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("number", range(2))
def test_undo_restores_each_step_and_a_refusal_changes_nothing(game, number):
    start(game, *BEGIN)
    own = {file: file.read_bytes() for file in Path().glob("*.toml") if file != SAVED}
    check_steps(sequence(game, number))
    assert {file: file.read_bytes() for file in own} == own


@pytest.mark.parametrize("game", GAMES)
def test_restarting_between_any_two_commands_changes_nothing(game):
    start(game, *BEGIN)
    check_restarts(sequence(game, "restarts"))

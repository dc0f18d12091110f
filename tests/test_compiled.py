"""The compiled build answers as the source does. `.ci/run` installs one, and runs these on it."""

import json
import os
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import pytest
import tomli

from fracas.core.games import GAMES
from fracas.core.model.fight import battle

from support import ROOT, run, write

pytestmark = pytest.mark.skipif(
    not battle.__file__.endswith(tuple(EXTENSION_SUFFIXES)), reason="needs the compiled build"
)

EXAMPLES = sorted(path.stem for path in ROOT.glob("encounters/*.toml"))
# On either side of the widths at which compiled code changes how it holds a number.
HUGE = [2**31, 2**62 - 1, 2**62, 2**63, 10**30, -(2**63) - 1]


def agreed_answers(lines):
    """Fails unless the checkout's source answers in the very same text: 1 is not 1.0."""
    stdin = "\n".join(lines)
    source = subprocess.run(
        [sys.executable, "-m", "fracas", "batch"],
        input=stdin,
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONPATH": str(ROOT / ".types")},
    )
    compiled = run("batch", stdin).out.splitlines()
    assert compiled == source.stdout.splitlines()
    assert len(compiled) >= len(lines)
    return list(map(json.loads, compiled))


@pytest.mark.parametrize("example", EXAMPLES)
def test_a_seed_gives_the_same_results(example):
    lines = [
        *(f"fight @{example} --seed {seed}" for seed in range(5)),
        f"simulate @{example} -n 200 --seed 1 --jobs 1",
    ]
    assert not any("error" in answer for answer in agreed_answers(lines))


def test_a_seed_gives_the_same_advice():
    (advice,) = agreed_answers(["advise @ford -n 20 --seed 1 --jobs 1"])
    assert advice["orders"]


@pytest.mark.parametrize("game", GAMES)
def test_huge_numbers_in_a_saved_fight_are_played_or_refused_alike(game):
    lines = []
    for number in HUGE:
        run(["new", game, f"at{number}.toml"])
        run(f"round at{number}.toml --seed 1 -w")
        state = tomli.loads(Path(f"at{number}.state.toml").read_text())
        state["now"]["foes"][-1]["damage"] = number
        write(f"at{number}.state.toml", state)
        lines += [f"fight at{number}.toml --seed 1", f"simulate at{number}.toml -n 5 --seed 1"]
    assert {"error" in answer for answer in agreed_answers(lines)} == {True, False}


def test_huge_numbers_in_flags_are_played_or_refused_alike():
    commands = [
        "sr --level 1 --stat {}",
        "tnt attack --weapon 2d+{}",
        "tnt roll-with-punch --stat 12 --hits {}",
        "tnt round @ford --set ogre.mr={}",
        "round @duel --do isaura=attack,+{}",
    ]
    agreed_answers([f"{line.format(number)} --seed 1" for line in commands for number in HUGE])

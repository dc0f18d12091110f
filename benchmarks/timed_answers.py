"""Play a Palladium round of ten fighters, and print the CPU seconds that each answer takes.

Everybody is asked for choices and dice. At each turn the GM makes a ruling, takes it back, and
makes another at the first roll. The last two replay the round. The last answer also saves it.
"""

import io
import sys
import time
from collections.abc import Iterator
from contextlib import chdir, redirect_stderr, redirect_stdout
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from fracas.cli.main import main

_SHEET = 'count = 5, hp = 90, sdc = 20, attacks = 3, strike = 2, parry = 2, damage = "2d6"'
_ENCOUNTER = f"""system = "palladium"
rules.initiative = "party"
party = [{{ name = "Guard", {_SHEET} }}]
foes = [{{ name = "Orc", {_SHEET} }}]
"""


def answers(questions: io.StringIO) -> Iterator[str | None]:
    at_a_turn = cycle(["hurt orc1 1", "back", "-1"])
    yield ""
    while (question := questions.getvalue().rpartition("\n")[2]).endswith("? "):
        if "next attack" not in question:
            yield ""
        elif (line := next(at_a_turn)) == "-1":
            yield line
            yield "hurt guard1 1"
        else:
            yield line
    yield None


def timed_round() -> list[float]:
    screen = io.StringIO()
    lines = answers(screen)
    asked_at: list[float] = []
    answered_at: list[float] = []

    def read_line() -> str | None:
        asked_at.append(time.process_time())
        line = next(lines)
        answered_at.append(time.process_time())
        return line

    with TemporaryDirectory() as folder, chdir(folder):
        Path("ten.toml").write_text(_ENCOUNTER)
        typing = patch("fracas.cli.prompts.asker.read_line", read_line)
        with typing, redirect_stdout(screen), redirect_stderr(screen):
            main(["play", "ten.toml", "--ask-all", "--choose-all", "--seed", "1"])
    if not screen.getvalue().endswith("Round 2> \n"):
        sys.exit(screen.getvalue())
    return [asked - answered for answered, asked in zip(answered_at, asked_at[1:], strict=False)]


if __name__ == "__main__":
    print(*timed_round())

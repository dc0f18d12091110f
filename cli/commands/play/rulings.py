"""Reading a ruling in mid-round, with the same command definition as between rounds."""

from typing import Any, cast

import typer

from fracas.cli.app import invoke, root
from fracas.cli.caller import Caller
from fracas.cli.command_rows import COMMANDS
from fracas.cli.commands.play.arguments import grouped, typed_words, with_file
from fracas.cli.fight.gm_step import GmStep, plain_text
from fracas.cli.fight.live.rulings import Ruling
from fracas.core.errors import FracasError
from fracas.core.model.fight.encounter import Encounter

RULINGS = ("hurt", "heal", "affect", "test", "remove", "note")
"""The commands that need only a `Situation`, and so work at a fighter's turn."""


class RulingReader:
    def __init__(self, file: str) -> None:
        self._file = file
        self._root = root()

    def read(self, encounter: Encounter, line: str) -> Ruling | None:
        name = line.partition(" ")[0].casefold()
        if name not in RULINGS:
            return None
        plain_text([line])
        row = COMMANDS[name]
        arguments = with_file([name, *typed_words(line)[1:]], self._file)
        arguments[2:] = grouped(encounter, row.takes, arguments[2:])
        read: list[Ruling] = []

        def keep(step: GmStep, ctx: typer.Context, **flags: Any) -> int:
            read.append(_ruling(step, ctx, flags, players_roll=row.dice == "players'"))
            return 0

        invoke(arguments, self._root, Caller("play", run=keep))
        if not read:
            raise FracasError  # It has printed its help.
        return read[0]


def _ruling(
    step: GmStep, ctx: typer.Context, flags: dict[str, Any], *, players_roll: bool
) -> Ruling:
    seed = flags.pop("seed")
    faces = flags.pop("faces")
    ask = flags.pop("ask")
    for parameter in ctx.command.params:
        if flags.get(str(parameter.name)):
            raise FracasError(f"a ruling is part of its round, so drop {parameter.opts[-1]}")
    return Ruling(
        lambda situation: step.take(cast(Any, situation)).text, players_roll, seed, faces, ask
    )

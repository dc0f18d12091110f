"""`undo` and `reset`, which take a saved fight back."""

from collections.abc import Callable, Sequence
from typing import Annotated, NamedTuple

import typer

from fracas.cli.fight.narration.showing import Shown, print_fight
from fracas.cli.fight.saving.fight_file import FightFile, open_fight
from fracas.cli.fight.saving.log_entries import LogEntry, read_log, steps_words
from fracas.cli.options import (
    File,
    Json,
    Party,
    Quiet,
    in_play,
    reader,
    with_options_of,
)
from fracas.core.campaign.opening import restarted
from fracas.core.errors import FracasError, listed
from fracas.core.model.keys.fields import Number
from fracas.core.saving.saved_fight import MAX_UNDO


class UndoStep(NamedTuple):
    file: str
    go: Callable[[FightFile], tuple[FightFile, str]]
    """Changes and saves the fight. Returns the resulting fight, and a message."""
    tolerant: bool = False


def _go_back(
    back: UndoStep,
    ctx: typer.Context,
    *,
    party: Party = None,
    as_json: Json = False,
    quiet: Quiet = False,
) -> int:
    with open_fight(ctx, back.file, "write", party=party, tolerant=back.tolerant) as opened:
        fight, said = back.go(opened)
        shown = Shown(fight, fight.state, [said], with_table=not in_play(ctx))
        print_fight(ctx, shown, as_json=as_json, quiet=quiet)
    return 0


@with_options_of(_go_back)
def undo(
    file: File,
    steps: Annotated[
        int,
        typer.Argument(
            metavar="[STEPS]", help="How many.", parser=reader(Number("", 1, MAX_UNDO).read)
        ),
    ] = 1,
) -> UndoStep:
    """Take back the last saved round or command, or several.

    fracas new tft road.toml
    fracas round road.toml -w
    fracas undo road.toml
    """

    def go(fight: FightFile) -> tuple[FightFile, str]:
        log = fight.log
        earlier = fight.undo(steps)
        return earlier, f"Undone: {_steps_words(log[len(earlier.log) :], fight.words.round)}."

    return UndoStep(file, go, tolerant=True)


def _steps_words(lines: Sequence[str], unit: str) -> str:
    """Name the rounds and commands in some log lines. A change of orders has no line."""
    try:
        return listed(steps_words(read_log(lines, ""), unit), "and") or "the change of orders"
    except FracasError:
        return "the last step"


@with_options_of(_go_back)
def reset(file: File) -> UndoStep:
    """Go back to the start of a fight. This can be undone.

    fracas new tft arena.toml
    fracas fight arena.toml -w
    fracas reset arena.toml
    """

    def go(fight: FightFile) -> tuple[FightFile, str]:
        fight.say_what_a_restart_takes_back()
        fight.adopt(restarted(fight.campaign, fight.files, tolerant=False))
        fight.commit(fight.state, LogEntry("reset", fight.state.round))
        return fight, "Back at the start."

    return UndoStep(file, go)

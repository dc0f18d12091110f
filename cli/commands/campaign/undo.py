"""`undo` and `reset`, which take a saved fight back."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Annotated, NamedTuple

import typer

from fracas.cli.fight.narration.showing import Shown, print_fight
from fracas.cli.fight.saving.fight_file import FightFile, open_fight
from fracas.cli.fight.saving.log_entries import LogEntry, read_log
from fracas.cli.options import (
    File,
    Fresh,
    Json,
    Party,
    Quiet,
    in_play,
    reader,
    with_options_of,
)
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
    fresh: Fresh = False,
    as_json: Json = False,
    quiet: Quiet = False,
) -> int:
    with open_fight(
        ctx, back.file, "write", party=party, fresh=fresh, tolerant=back.tolerant
    ) as opened:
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
        log, earlier = fight.log, fight.undo(steps)
        what = _steps_words(log[len(earlier.log) :], fight.words.round)
        return earlier, f"Undone: {what}." if what else "Undone."

    return UndoStep(file, go, tolerant=True)


def _steps_words(lines: Sequence[str], unit: str) -> str:
    """Name the rounds and commands in some log lines. Return "" if they are damaged."""
    try:
        entries = [entry for entry in read_log(lines, "") if entry.command != "sheets"]
    except FracasError:
        return ""
    names: list[str] = []
    for (played, _), run in groupby(entries, lambda entry: (entry.played, entry.fight)):
        first, *rest = run
        if not played:
            names += (entry.command for entry in (first, *rest))
        else:
            names.append(
                f"{unit}s {first.round} to {rest[-1].round}" if rest else f"{unit} {first.round}"
            )
    return listed(names, "and")


@with_options_of(_go_back)
def reset(file: File) -> UndoStep:
    """Go back to the start of a fight. This can be undone.

    fracas new tft arena.toml
    fracas fight arena.toml -w
    fracas reset arena.toml
    """

    def go(fight: FightFile) -> tuple[FightFile, str]:
        start = fight.now.restarted()
        fight.say_what_a_restart_loses()
        fight.adopt(fight.sheets.under(start.overlay), start)
        fight.commit(start.state, LogEntry("reset", start.state.round))
        return fight, "Back at the start."

    return UndoStep(file, go)

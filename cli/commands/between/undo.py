"""`undo` and `reset`, which take a saved fight back."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import typer

from fracas.cli.fight.fight_file import FightFile, open_fight
from fracas.cli.fight.log_entries import LogEntry, read_log
from fracas.cli.fight.showing import Shown, print_fight
from fracas.cli.options import (
    File,
    Fresh,
    Json,
    Party,
    Quiet,
    in_play,
    with_options_of,
)
from fracas.core.errors import FracasError


class UndoStep(NamedTuple):
    file: str
    go: Callable[[FightFile], tuple[FightFile, str]]
    """Changes and saves the fight. Returns the resulting fight, and a message."""


def _go_back(
    back: UndoStep,
    ctx: typer.Context,
    *,
    party: Party = None,
    fresh: Fresh = False,
    as_json: Json = False,
    quiet: Quiet = False,
) -> int:
    with open_fight(ctx, back.file, "write", party=party, fresh=fresh) as opened:
        fight, said = back.go(opened)
        shown = Shown(fight, fight.state, [said], with_table=not in_play(ctx))
        print_fight(ctx, shown, as_json=as_json, quiet=quiet)
    return 0


@with_options_of(_go_back)
def undo(file: File) -> UndoStep:
    """Take back the last write to a saved fight.

    fracas new tft road.toml
    fracas round road.toml -w
    fracas undo road.toml
    """

    def go(fight: FightFile) -> tuple[FightFile, str]:
        log, earlier = fight.log, fight.undo()
        what = _steps_words(log[len(earlier.log) :], fight.words.round)
        return earlier, f"Undone: {what}." if what else "Undone."

    return UndoStep(file, go)


def _steps_words(lines: Sequence[str], unit: str) -> str:
    """Name the rounds or command in some log lines. Return "" if they are missing or damaged."""
    try:
        entries = read_log([*lines[:1], *lines[-1:]], "")
    except FracasError:
        return ""
    if not entries:
        return ""
    first, last = entries
    if not last.played:
        return last.command
    if first.round == last.round:
        return f"{unit} {last.round}"
    return f"{unit}s {first.round} to {last.round}"


@with_options_of(_go_back)
def reset(file: File) -> UndoStep:
    """Go back to the start of a fight. This can be undone.

    fracas new tft arena.toml
    fracas fight arena.toml -w
    fracas reset arena.toml
    """

    def go(fight: FightFile) -> tuple[FightFile, str]:
        fight.commit(fight.start, LogEntry("reset", fight.start.round))
        return fight, "Back at the start."

    return UndoStep(file, go)

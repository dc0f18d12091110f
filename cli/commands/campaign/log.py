"""`log`."""

import sys
from collections.abc import Iterator, Sequence
from typing import Annotated

import typer

from fracas.cli.fight.narration.lines import AnyWords, Line, log_table
from fracas.cli.fight.narration.round_log import round_table
from fracas.cli.fight.narration.showing import Shown, print_fight
from fracas.cli.fight.saving.fight_file import open_fight
from fracas.cli.fight.saving.log_entries import LogEntry, read_log
from fracas.cli.options import (
    File,
    Json,
    Party,
    in_play,
    number,
    reader,
    refuse_in_batch,
    switch,
)
from fracas.cli.output import style
from fracas.cli.output.markdown import as_text
from fracas.cli.output.tables import Table
from fracas.core.errors import FracasError
from fracas.core.model.keys.fields import Choice

_JSON_KEYS = ("command", "round", "events", "rolls", "seed", "fresh", "fight", "room")


def log(
    ctx: typer.Context,
    file: File,
    extent: Annotated[
        str | None,
        typer.Argument(
            metavar="[all]",
            help="At play's prompt, the whole campaign and not only this fight.",
            parser=reader(Choice("", ("all",)).read),
        ),
    ] = None,
    *,
    markdown: Annotated[
        bool, switch("Print Markdown, for a forum or a diary.", "--markdown")
    ] = False,
    last: Annotated[int | None, number("Print only this many entries, from the end.", 1)] = None,
    party: Party = None,
    as_json: Json = False,
) -> int:
    """Print the log of the game so far, with every roll.

    fracas new tnt diary.toml
    fracas fight diary.toml -w
    fracas log diary.toml
    fracas log diary.toml --last 2 --markdown
    """
    refuse_in_batch(ctx, {"--markdown": markdown})
    if markdown and as_json:
        raise FracasError("--markdown and --json are two formats: choose one")
    fight = open_fight(ctx, file, party=party, tolerant=True)
    entries = read_log(fight.log, str(fight.saved_as))
    unit = fight.words.round
    title = fight.files.own_title
    if in_play(ctx) and not extent:
        entries = [entry for entry in entries if entry.fight == fight.state.fight]
    if last:
        entries = entries[-last:]
    if markdown:
        print("\n\n".join(_markdown(title, entries, unit)))
        return 0
    keys = {"log": [{key: getattr(entry, key) for key in _JSON_KEYS} for entry in entries]}
    text = list(_text(title, entries, fight.words))
    shown = Shown(fight, fight.state, text, keys, with_table=False)
    print_fight(ctx, shown, as_json=as_json, quiet=False)
    return 0


def _with_rooms(title: str, entries: Sequence[LogEntry]) -> Iterator[tuple[LogEntry, str]]:
    """Pair each entry with its room's title if the party has just come there, and else with ""."""
    last = title
    for entry in entries:
        yield entry, entry.room if entry.room != last or entry.command == "enter" else ""
        last = entry.room or last


def _heading(entry: LogEntry, unit: str) -> str:
    if entry.command == "reset":
        return "Back at the start"
    if entry.fight > 1 and not entry.round:
        heading = entry.command.capitalize()
    elif entry.played:
        heading = f"{unit} {entry.round}".capitalize()
    else:
        heading = f"After {unit} {entry.round}" if entry.round else "Before the fight"
        heading += f": {entry.command}"
    return f"{heading}, starting afresh" if entry.fresh else heading


def _text(title: str, entries: Sequence[LogEntry], words: AnyWords) -> Iterator[str | Table]:
    yield title
    if not entries:
        yield "The log is empty: only what is saved goes into it."
    for entry, room in _with_rooms(title, entries):
        yield from ["", style.total(f"== {room} ==")] if room else []
        yield ""
        yield _heading(entry, words.round)
        lines = [Line(*line) for line in entry.lines]
        yield round_table(words, lines, sys.stdout) if entry.played else log_table(lines)
        if entry.verdict:
            yield entry.verdict


def _markdown(title: str, entries: Sequence[LogEntry], unit: str) -> Iterator[str]:
    yield f"# {as_text(title)}"
    level = "###" if any(room for _, room in _with_rooms(title, entries)) else "##"
    for entry, room in _with_rooms(title, entries):
        yield from [f"## {as_text(room)}"] if room else []
        yield f"{level} {as_text(_heading(entry, unit))}"
        if entry.lines:
            yield "\n".join(_item(Line(*line)) for line in entry.lines)
        if entry.verdict:
            yield as_text(entry.verdict)


def _item(line: Line) -> str:
    when = f"{line.when} " if line.when else ""
    return f"- {when}**{as_text(line.who)}**: {as_text(line.text)}"

"""`log`."""

from collections.abc import Iterator, Sequence
from typing import Annotated

import typer

from fracas.cli.fight.fight_file import open_fight
from fracas.cli.fight.log_entries import LogEntry, read_log
from fracas.cli.fight.narration import Line, log_table
from fracas.cli.fight.showing import Shown, print_fight
from fracas.cli.options import (
    File,
    Json,
    Party,
    refuse_in_batch,
    switch,
    wants_text,
)
from fracas.cli.output import style
from fracas.cli.output.markdown import as_text
from fracas.cli.output.tables import Table
from fracas.core.errors import FracasError

_JSON_KEYS = ("command", "round", "events", "rolls", "seed", "fresh")


def log(
    ctx: typer.Context,
    file: File,
    *,
    markdown: Annotated[
        bool, switch("Print Markdown, for a forum or a diary.", "--markdown")
    ] = False,
    party: Party = None,
    as_json: Json = False,
    # Accepted and ignored, so that a script can give these to every command between fights.
    seed: Annotated[str | None, typer.Option("--seed", hidden=True)] = None,
    faces: Annotated[str | None, typer.Option("--dice", hidden=True)] = None,
) -> int:
    """Tell all that was saved and not undone, with its dice.

    fracas new tnt diary.toml
    fracas fight diary.toml -w
    fracas log diary.toml
    fracas log diary.toml --markdown
    """
    refuse_in_batch(ctx, {"--markdown": markdown})
    if markdown and as_json:
        raise FracasError("--markdown and --json are two formats: choose one")
    fight = open_fight(ctx, file, party=party)
    entries, unit = read_log(fight.log, str(fight.saved_as)), fight.words.round
    if markdown:
        print("\n\n".join(_markdown(fight.title, entries, unit)))
        return 0
    keys = {"log": [{key: getattr(entry, key) for key in _JSON_KEYS} for entry in entries]}
    text = list(_text(fight.title, entries, unit)) if wants_text(ctx, as_json) else []
    shown = Shown(fight, fight.state, text, keys, with_table=False)
    print_fight(ctx, shown, as_json=as_json, quiet=False)
    return 0


def _heading(entry: LogEntry, unit: str) -> str:
    if entry.command == "reset":
        return "Back at the start"
    if entry.played:
        heading = f"{unit} {entry.round}".capitalize()
    else:
        heading = f"After {unit} {entry.round}" if entry.round else "Before the fight"
        heading += f": {entry.command}"
    return f"{heading}, starting afresh" if entry.fresh else heading


def _text(title: str, entries: Sequence[LogEntry], unit: str) -> Iterator[str | Table]:
    yield title
    if not entries:
        yield "The log is empty: only what is saved goes into it."
    for entry in entries:
        yield ""
        yield _heading(entry, unit) + ("" if entry.seed is None else style.seed(entry.seed))
        yield log_table([Line(*line) for line in entry.lines])
        if entry.verdict:
            yield entry.verdict


def _markdown(title: str, entries: Sequence[LogEntry], unit: str) -> Iterator[str]:
    yield f"# {as_text(title)}"
    for entry in entries:
        yield f"## {as_text(_heading(entry, unit))}"
        if entry.lines:
            yield "\n".join(_item(Line(*line)) for line in entry.lines)
        if entry.verdict:
            yield as_text(entry.verdict)


def _item(line: Line) -> str:
    when = f"{line.when} " if line.when else ""
    return f"- {when}**{as_text(line.who)}**: {as_text(line.text)}"

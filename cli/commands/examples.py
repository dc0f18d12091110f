"""Where to start: `new`, `examples` and `schema`."""

import json
import os
from importlib.resources import files
from typing import Annotated

import typer

from fracas.cli.files.reading import DocumentCache, example_names
from fracas.cli.files.saved_file import check_new_name
from fracas.cli.files.writing import write_atomically
from fracas.cli.options import Json, Quiet, reader, refuse_in_batch, wants_json, wants_text
from fracas.cli.output.results import envelope, json_line
from fracas.cli.output.streams import note
from fracas.cli.output.tables import Table, show
from fracas.core.errors import FracasError
from fracas.core.loading.keys import SYSTEM
from fracas.core.loading.schema import encounter_schema


def new(
    ctx: typer.Context,
    game: Annotated[
        str,
        typer.Argument(
            metavar="|".join(SYSTEM.options), help=SYSTEM.help, parser=reader(SYSTEM.read)
        ),
    ],
    file: Annotated[str, typer.Argument(metavar="[FILE]", help="Where to write it.")] = "-",
) -> None:
    """Start an encounter file, with comments. It never replaces a file.

    fracas new tnt lair.toml
    """
    refuse_in_batch(ctx, {"new": True})
    starter = files(f"fracas.cli.games.{game}").joinpath("starter.toml").read_text(encoding="utf-8")
    if file == "-":
        print(starter, end="")
        return
    if os.path.lexists(file):
        raise FracasError(f"{file} exists, and is left as it is: choose another name")
    check_new_name(file)
    write_atomically(file, starter.encode(), replace=False)
    note(f"Wrote {file}. Try: fracas fight {file}")


def examples(
    ctx: typer.Context,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="Print this one.")] = None,
    as_json: Json = False,
    quiet: Quiet = False,
) -> None:
    """List the bundled encounters, or print one to copy.

    fracas examples
    fracas examples ford
    """
    refuse_in_batch(ctx, {"printing an example": name})
    opened = DocumentCache()
    if name is not None:
        print(opened.argument(f"@{name.removeprefix('@')}").text, end="")
        return
    trees = {f"@{name}": opened.argument(f"@{name}").tree for name in example_names()}
    rows = [(name, tree["system"], tree["title"]) for name, tree in trees.items()]
    if wants_text(ctx, as_json or quiet):
        show([Table(sorted(rows, key=lambda row: row[1], reverse=True), ("Name", "Game", "Title"))])
    if wants_json(ctx, as_json):
        listed = [dict(zip(("name", "system", "title"), row, strict=True)) for row in rows]
        print(json_line(envelope("examples", {"examples": listed})))
    elif quiet:
        print("\n".join(trees))


def schema(ctx: typer.Context) -> None:
    """Print the JSON Schema of an encounter file, for editors.

    fracas schema
    """
    refuse_in_batch(ctx, {"schema": True})
    print(json.dumps(encounter_schema(), indent=1))

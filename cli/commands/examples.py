"""Where to start: `new`, `examples` and `schema`."""

import json
import os
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from fracas.cli.answers import print_answer
from fracas.cli.fight.saving.saved_file import check_new_name
from fracas.cli.files.reading import EXAMPLES, DocumentCache, adventure_names, example_names
from fracas.cli.files.writing import write_atomically
from fracas.cli.options import Json, Quiet, reader, refuse_in_batch
from fracas.cli.output.streams import note
from fracas.cli.output.tables import Table, show
from fracas.core.errors import FracasError
from fracas.core.loading.keys import SYSTEM
from fracas.core.loading.schema import encounter_schema

_ROSTER = "heroes.toml"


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
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="[NAME]", help="An encounter to print, or an adventure to copy to a new folder."
        ),
    ] = None,
    as_json: Json = False,
    quiet: Quiet = False,
) -> None:
    """List the bundled encounters and adventures, or copy one.

    fracas examples
    fracas examples ford
    fracas examples barrow
    """
    refuse_in_batch(ctx, {"printing an example": name})
    opened = DocumentCache()
    if name is None:
        _list(ctx, opened, as_json=as_json, quiet=quiet)
    elif (bare := name.removeprefix("@").lower()) in adventure_names():
        _copy_adventure(bare)
    else:
        print(opened.argument(f"@{name.removeprefix('@')}").text, end="")


def _list(ctx: typer.Context, opened: DocumentCache, *, as_json: bool, quiet: bool) -> None:
    def described(name: str, file: str) -> dict[str, str]:
        tree = opened.argument(file).tree
        return {"name": name, "system": tree["system"], "title": tree["title"]}

    encounters = [described(f"@{name}", f"@{name}") for name in example_names()]
    adventures = [
        described(name, os.path.join(EXAMPLES, name, _ROSTER)) for name in adventure_names()
    ]
    rows = [tuple(encounter.values()) for encounter in encounters]
    rows.sort(key=lambda row: row[1], reverse=True)
    more = [
        f"{one['title']} is a whole adventure. To copy it: fracas examples {one['name']}"
        for one in adventures
    ]
    print_answer(
        ctx,
        as_json=as_json,
        quiet=quiet,
        print_text=lambda: show([Table(rows, ("Name", "Game", "Title")), *more]),
        keys={"examples": encounters, "adventures": adventures},
        quiet_lines=(encounter["name"] for encounter in encounters),
    )


def _copy_adventure(name: str) -> None:
    if os.path.lexists(name):
        raise FracasError(f"{name} exists, and is left as it is: copy the adventure elsewhere")
    # Only the text is copied, since an installed file may be read-only.
    os.mkdir(name)
    for file in Path(EXAMPLES, name).glob("*.toml"):
        write_atomically(os.path.join(name, file.name), file.read_bytes(), replace=False)
    note(f"Wrote the folder {name}. Try: fracas play {os.path.join(name, _ROSTER)}")


def schema(ctx: typer.Context) -> None:
    """Print the JSON Schema of an encounter file, for editors.

    fracas schema
    """
    refuse_in_batch(ctx, {"schema": True})
    print(json.dumps(encounter_schema(), indent=1))

"""Printing a command's answer in the format that is asked for: text, JSON or `-q`."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import redirect_stdout
from io import StringIO
from typing import Any

import typer

from fracas.cli.options import command_name, wants_json
from fracas.cli.output.results import bare, envelope, json_line, without_colour
from fracas.core.dice.sources import Record


def print_answer(
    ctx: typer.Context,
    *,
    as_json: bool,
    quiet: bool = False,
    print_text: Callable[[], None],
    keys: Mapping[str, Any],
    quiet_lines: Iterable[object] | None = None,
    seed: str | None = None,
    records: Iterable[Record] = (),
) -> None:
    """Print one format. JSON has the text too, and `-q` prints the first key by default."""
    if wants_json(ctx, as_json):
        with redirect_stdout(StringIO()) as text:
            print_text()
        keys = {**keys, "text": without_colour(text.getvalue())}
        print(json_line(envelope(command_name(ctx), keys, seed, records)))
    elif quiet:
        for line in [next(iter(keys.values()))] if quiet_lines is None else quiet_lines:
            print(bare(line))
    else:
        print_text()

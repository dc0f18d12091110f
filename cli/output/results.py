"""Results for scripts: one JSON object a line, or the bare `result`."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from fracas.cli.output.streams import printable, without_ci_commands
from fracas.core.dice.evaluation import Roll
from fracas.core.dice.sources import Record

SCHEMA = 1


def json_line(value: object) -> str:
    """Format JSON on one line, in ASCII so that it is the same bytes in every locale."""
    import json

    return without_ci_commands(json.dumps(value))


def envelope(
    command: str, keys: Mapping[str, Any], seed: str | None = None, records: Iterable[Record] = ()
) -> dict[str, Any]:
    """Add the keys that every JSON result has. The first of `keys` is repeated as `result`."""
    head = {"schema": SCHEMA, "command": command, "result": next(iter(keys.values()))}
    rolls = [
        {"label": label, "sides": thrown.pool.sides, "faces": thrown.faces}
        | ({"total": thrown.total} if thrown.faces is None else {})
        for label, thrown in records
        if thrown.faces != []
    ]
    return {**head, **keys, "seed": seed, "rolls": rolls}


def json_value(value: Any) -> Any:
    """Convert a value for JSON: a roll to its total, and a record to its `reported` keys."""
    if isinstance(value, Roll):
        return value.total
    if keys := getattr(value, "reported", None):
        return {key: getattr(value, key) for key in keys}
    return value


def bare(value: object) -> str:
    if type(value) is int:
        return str(value)
    if value is None:
        return ""
    return printable(value) if isinstance(value, str) else json_line(value)


def without_colour(printed: str) -> str:
    """Make what was printed into the `text` of a JSON result."""
    if "\x1b" in printed:
        printed = re.sub(r"\x1b\[\d+m", "", printed)
    return printed.rstrip()

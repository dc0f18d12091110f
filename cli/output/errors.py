"""Errors as messages, as JSON, and as exit codes."""

from collections.abc import Iterator

from fracas.cli.output.streams import note, printable
from fracas.core.errors import DiceError, FracasError

BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


def report(error: FracasError, *, as_json: bool = False) -> None:
    for line in [error_json(error)] if as_json else _lines(error):
        note(line)


def error_json(error: FracasError, line: int | None = None) -> str:
    """Format an error as one line of JSON. `line` is its line of `batch`'s input."""
    from fracas.cli.output.results import SCHEMA, json_line

    keys: dict[str, object] = {} if line is None else {"line": line}
    keys |= {"code": error.code, "message": _message(error)}
    if error.unknown:
        keys |= {"unknown": error.unknown, "choices": error.choices}
    text = "\n".join(map(printable, _lines(error))).rstrip()
    return json_line({"schema": SCHEMA, "error": keys, "text": text})


def _message(error: FracasError) -> str:
    if isinstance(error, DiceError) and error.column:
        return f"{error} (column {error.column})"
    return str(error)


def _lines(error: FracasError) -> Iterator[str]:
    yield f"{'' if error.located else 'fracas: error: '}{_message(error)}"
    if isinstance(error, DiceError) and error.column and error.text.strip():
        from fracas.cli.output.tables import width

        start = max(0, error.column - 40)
        yield f"  {error.text[start : start + 70]}"
        yield f"  {' ' * width(printable(error.text[start : error.column - 1]))}^"

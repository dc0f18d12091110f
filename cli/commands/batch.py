"""`batch`: many commands in one process."""

import json
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from typing import Annotated

import typer

from fracas.cli.app import LazyGroup, invoke, root
from fracas.cli.caller import Caller
from fracas.cli.files.stdin import numbered_lines
from fracas.cli.options import number, refuse_in_batch
from fracas.cli.output.errors import BAD_INPUT, error_json
from fracas.cli.output.results import json_line
from fracas.cli.prompts.arguments import split_arguments, without_program
from fracas.core.errors import FracasError

_LONGEST = 100_000


class BadLine(FracasError):
    """A line that cannot be split into arguments."""

    code = "bad-line"


def batch(
    ctx: typer.Context,
    max_dice: Annotated[
        int | None,
        number(
            "Refuse a line that would throw more dice, larger odds, and simulations.", 1, 10**15
        ),
    ] = None,
) -> int:
    """Answer each line of stdin with one line of JSON.

    A line is a command as it would be typed, or a JSON array of its arguments. Each answer is
    flushed at once, with its `text`, and its hints and warnings as `notes`. A bad line gives an
    error object, the rest go on, and the exit code is 2.

    echo 'sr --level 3 --stat 13' | fracas batch
    """
    refuse_in_batch(ctx, {"batch": True})
    commands = root()
    failed = False
    for line_number, line in numbered_lines():
        answer, status = _answer(commands, Caller("batch", max_dice), line_number, line)
        print(answer, flush=True)
        failed = failed or status == BAD_INPUT
    return BAD_INPUT if failed else 0


def _answer(commands: LazyGroup, caller: Caller, line_number: int, line: str) -> tuple[str, int]:
    """Run one line. Return its JSON, with its stderr added, and its exit code."""
    with redirect_stdout(StringIO()) as out, redirect_stderr(StringIO()) as said:
        try:
            status = invoke(_arguments(line), commands, caller)
            answer = out.getvalue().rstrip()
        except FracasError as error:
            answer = error_json(error, line_number)
            status = BAD_INPUT
    more: dict[str, object] = {}
    if notes := said.getvalue().splitlines():
        more["notes"] = notes
    if status not in (0, BAD_INPUT):
        more["exit_code"] = status
    return (f"{answer[:-1]}, {json_line(more)[1:]}" if more else answer), status


def _arguments(line: str) -> list[str]:
    if len(line) > _LONGEST:
        raise BadLine(f"the line is past the limit of {_LONGEST:,} characters")
    if line.startswith("{"):
        raise BadLine('a line of JSON is an array of arguments, as in ["roll", "2d6"]')
    try:
        words = _from_json(line) if line.startswith("[") else split_arguments(line)
    except (FracasError, ValueError, RecursionError) as error:
        raise BadLine(f"cannot read the line: {error}") from None
    if any("\0" in word for word in words):
        raise BadLine("an argument cannot hold a null character")
    return words


def _from_json(line: str) -> list[str]:
    given = json.loads(line)
    if not all(type(item) in (str, int, float) for item in given):
        raise FracasError("a JSON array of arguments holds only strings and numbers")
    return without_program(list(map(str, given)))

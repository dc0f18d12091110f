"""`roll` and `odds`."""

from collections.abc import Iterator
from typing import Annotated, Any

import typer

from fracas.cli.files.stdin import numbered_lines
from fracas.cli.options import Json, Quiet, number, with_options_of
from fracas.cli.single.flags import Exact, Of, Operations, operation, run
from fracas.cli.single.free_roll import FlagTest, roll_operations
from fracas.cli.single.operation import Operation
from fracas.core.dice.tree import MAX_VALUE
from fracas.core.errors import DiceError, FracasError

Rolls = list[Operation[Any]] | Iterator[Operations]
Words = Annotated[
    list[str], typer.Argument(metavar="EXPR...", help="Dice notation, or - to read lines of it.")
]
AtLeast = Annotated[int | None, number("Succeed on this total or more.", -MAX_VALUE, MAX_VALUE)]
AtMost = Annotated[int | None, number("Succeed on this total or less.", -MAX_VALUE, MAX_VALUE)]


@operation
def roll(words: Words, at_least: AtLeast = None, at_most: AtMost = None) -> Rolls:
    """Roll dice. A comma, a semicolon, or a space with no operator, starts another roll.

    fracas roll 2d6+3
    fracas roll 4d6kh3 -n 6
    fracas roll 1d20+5 --at-least 15 --odds
    """
    return _rolls(words, at_least, at_most)


def _give_odds(
    what: Rolls,
    ctx: typer.Context,
    *,
    as_json: Json = False,
    quiet: Quiet = False,
    of: Of = None,
    exact: Exact = False,
) -> int:
    return run(what, ctx, as_json=as_json, quiet=quiet, odds=True, of=of, exact=exact)


@with_options_of(_give_odds)
def odds(words: Words, at_least: AtLeast = None, at_most: AtMost = None) -> Rolls:
    """Give the exact odds of a roll.

    fracas odds 4d6kh3
    fracas odds 2d6 --at-least 7 --exact
    """
    return _rolls(words, at_least, at_most)


def _rolls(words: list[str], at_least: int | None, at_most: int | None) -> Rolls:
    if at_least is not None and at_most is not None:
        raise FracasError("give --at-least or --at-most, not both")
    test: FlagTest | None = None
    if at_least is not None:
        test = ">=", at_least
    elif at_most is not None:
        test = "<=", at_most
    return _from_stdin(test) if words == ["-"] else roll_operations(words, test)


def _from_stdin(test: FlagTest | None) -> Iterator[Operations]:
    for line_number, line in numbered_lines():
        try:
            yield roll_operations([line], test)
        except DiceError as error:
            raise DiceError(f"line {line_number}: {error}", error.text, error.column) from None

"""Random tables, and picking a row from one."""

import re
from bisect import bisect_right
from collections.abc import Container, Iterable, Iterator, Mapping
from itertools import pairwise
from math import floor, prod
from operator import attrgetter
from typing import NamedTuple

from fracas.core.dice.evaluation import Roll
from fracas.core.dice.sources import Dice
from fracas.core.dice.totals import Totals
from fracas.core.dice.tree import MAX_VALUE, Expression
from fracas.core.errors import FracasError, listed, quoted, suggestion
from fracas.core.model.keys.fields import fold_key
from fracas.core.prefixes import could_be, starting_with

MAX_PICKED_ROWS = 1000
MAX_RESULT = 100_000
"""The most characters in a pick's text, and in the dice in its rows, together."""
_MOST_REROLLS = 100_000


class TableName(NamedTuple):
    """A `{name}` in a row. `key` is the table's key in `Tables`."""

    key: str


class Product(NamedTuple):
    """A `{gem*size}` in a row: tables whose rows are numbers, dice and numbers, multiplied."""

    factors: tuple[str | Expression | TableName, ...]


Piece = str | Expression | TableName | Product


class Row(NamedTuple):
    """The text for the totals from `low` to `high`. `written` is its key or index in the file."""

    low: int
    high: int
    pieces: tuple[Piece, ...]
    written: str | int


class RandomTable(NamedTuple):
    name: str
    dice: Expression
    rows: tuple[Row, ...]
    """In rising order."""
    takes_a_bonus: bool = False

    def row_for(self, total: int) -> Row:
        """Return the row for a total. A total past either end takes the nearest row."""
        return self.rows[max(0, bisect_right(self.rows, total, key=attrgetter("low")) - 1)]


Tables = Mapping[str, RandomTable]
"""Tables, each under `fold_key` of its name."""


class Step(NamedTuple):
    """One roll of a pick. `label` is a table's name, or the dice in a row."""

    label: str
    roll: Roll
    bonus: int = 0

    @property
    def total(self) -> int:
        return self.roll.total + self.bonus


class Picked(NamedTuple):
    text: str
    steps: tuple[Step, ...]
    """Every roll in order, starting with the roll on the table itself."""
    row: Row


def find_table(tables: Tables, name: str) -> RandomTable:
    """Find a table by its name in any case, or by its first letters."""
    matches = starting_with(fold_key(name), tables)
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise could_be(name, [table.name for table in matches], "table")
    names = [table.name for table in tables.values()]
    known = f" The tables are {listed(names, 'and')}." if names else ""
    message = f"no table is called {quoted(name)}.{suggestion(name, names) or known}"
    raise FracasError(message, unknown="table", choices=names)


def named_tables(pieces: Iterable[Piece]) -> Iterator[str]:
    """Yield the key of each table that a row names."""
    for piece in pieces:
        if isinstance(piece, TableName):
            yield piece.key
        elif isinstance(piece, Product):
            yield from named_tables(piece.factors)


def is_a_number(text: str) -> bool:
    return re.fullmatch(r"-?[0-9]{1,15}(?:\.[0-9]{1,6})?", text.strip()) is not None


class _Multiply(NamedTuple):
    """Marks the end of a product, whose factors are in the text from `start` on."""

    start: int


def means_nothing(row: str) -> bool:
    """Whether a row says that there is nothing, in a word or with a dash."""
    return fold_key(row) in ("", "nothing", "none", "no_encounter")


def pick_from(
    dice: Dice, tables: Tables, name: str, *, bonus: int = 0, but: Container[object] = ()
) -> Picked:
    """Roll on a table, adding `bonus`. Then fill in the row's braces, from the left.

    A row whose pieces are in `but` is rolled again.
    """
    first = find_table(tables, name)
    steps = [_roll_for_a_new_row(dice, first, bonus, but)]
    row = first.row_for(steps[0].total)
    waiting: list[Piece | _Multiply] = [*reversed(row.pieces)]
    text = ""
    rows = 1
    dice_length = 0
    while waiting:
        piece = waiting.pop()
        if isinstance(piece, str):
            text += piece
        elif isinstance(piece, Expression):
            steps.append(Step(piece.text, dice.roll(piece, piece.text)))
            text += str(steps[-1].total)
            dice_length += len(piece.text)
        elif isinstance(piece, Product):
            waiting.append(_Multiply(len(text)))
            for factor in reversed(piece.factors):
                waiting += [factor, "*"]
        elif isinstance(piece, _Multiply):
            text = text[: piece.start] + _product(text[piece.start + 1 :], first.name)
        elif (rows := rows + 1) > MAX_PICKED_ROWS:
            raise FracasError(
                f"a pick from {first.name} needs more than the limit of {MAX_PICKED_ROWS:,} rows: "
                "give its tables more rows that name no table."
            )
        else:
            table = tables[piece.key]
            steps.append(Step(table.name, dice.roll(table.dice, table.name)))
            waiting += reversed(table.row_for(steps[-1].total).pieces)
        if len(text) + dice_length > MAX_RESULT:
            raise FracasError(
                f"a pick from {first.name} is past the limit of {MAX_RESULT:,} characters: "
                "shorten its rows, or name fewer tables in them."
            )
    return Picked(text, tuple(steps), row)


def _roll_for_a_new_row(dice: Dice, table: RandomTable, bonus: int, but: Container[object]) -> Step:
    for _ in range(_MOST_REROLLS):
        step = Step(table.name, dice.roll(table.dice, table.name), bonus)
        if not but or table.row_for(step.total).pieces not in but:
            return step
    raise FracasError(
        f"{table.name} gave no new row in the limit of {_MOST_REROLLS:,} rolls: ask for fewer."
    )


def _product(factors: str, table: str) -> str:
    """Multiply numbers that are joined by `*`, and round down."""
    from fractions import Fraction

    numbers = factors.split("*")
    if not all(map(is_a_number, numbers)):
        raise FracasError(f"a pick from {table} cannot multiply {quoted(factors)}: use numbers.")
    product = floor(prod(map(Fraction, numbers)))
    if abs(product) > MAX_VALUE:
        raise FracasError(
            f"a pick from {table} multiplies {quoted(factors)} past the limit of 2^53."
        )
    return str(product)


def different_rows(table: RandomTable, bonus: int) -> int:
    """Count the different rows that a table's dice can give, with a bonus added."""
    totals = Totals(table.dice)
    ends = [-MAX_VALUE, *(row.low - bonus for row in table.rows[1:]), MAX_VALUE]
    reached = {
        row.pieces
        for row, (low, next_low) in zip(table.rows, pairwise(ends), strict=True)
        if totals.first_between(low, next_low - 1) is not None
    }
    return len(reached)

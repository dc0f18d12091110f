"""Random tables, and picking a row from one."""

from bisect import bisect_right
from collections.abc import Mapping
from operator import attrgetter
from typing import NamedTuple

from fracas.core.dice.evaluation import Roll
from fracas.core.dice.sources import Dice
from fracas.core.dice.tree import Expression
from fracas.core.errors import FracasError, listed, quoted, suggestion
from fracas.core.model.keys.fields import fold_key
from fracas.core.prefixes import could_be, starting_with

MAX_PICKED_ROWS = 1000
MAX_RESULT = 100_000
"""The most characters in a pick's text, and in the dice in its rows, together."""


class TableName(NamedTuple):
    """A `{name}` in a row. `key` is the table's key in `Tables`."""

    key: str


Piece = str | Expression | TableName


class Row(NamedTuple):
    low: int
    """The lowest total that gives this row. The row runs up to the next row's `low`."""
    pieces: tuple[Piece, ...]


class RandomTable(NamedTuple):
    name: str
    dice: Expression
    rows: tuple[Row, ...]
    """In rising order."""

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


def find_table(tables: Tables, name: str) -> RandomTable:
    """Find a table by its name in any case, or by its first letters."""
    matches = starting_with(fold_key(name), tables)
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise could_be(name, [table.name for table in matches])
    names = [table.name for table in tables.values()]
    known = f" The tables are {listed(names, 'and')}." if names else ""
    raise FracasError(f"no table is called {quoted(name)}.{suggestion(name, names) or known}")


def pick_from(dice: Dice, tables: Tables, name: str, *, bonus: int = 0) -> Picked:
    """Roll on a table, adding `bonus`. Then fill in the row's braces, from the left."""
    first = find_table(tables, name)
    waiting: list[Piece] = [TableName(fold_key(first.name))]
    steps: list[Step] = []
    text, rows, dice_length = "", 0, 0
    while waiting:
        piece = waiting.pop()
        if isinstance(piece, str):
            text += piece
        elif isinstance(piece, Expression):
            steps.append(Step(piece.text, dice.roll(piece, piece.text)))
            text += str(steps[-1].total)
            dice_length += len(piece.text)
        elif (rows := rows + 1) > MAX_PICKED_ROWS:
            raise FracasError(
                f"a pick from {first.name} needs more than the limit of {MAX_PICKED_ROWS:,} rows: "
                "give its tables more rows that name no table."
            )
        else:
            table = tables[piece.key]
            steps.append(Step(table.name, dice.roll(table.dice, table.name), 0 if steps else bonus))
            waiting += reversed(table.row_for(steps[-1].total).pieces)
        if len(text) + dice_length > MAX_RESULT:
            raise FracasError(
                f"a pick from {first.name} is past the limit of {MAX_RESULT:,} characters: "
                "shorten its rows, or name fewer tables in them."
            )
    return Picked(text, tuple(steps))

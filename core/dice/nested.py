"""Rolling an expression whose terms hold other rolls: groups, and rolled counts or sides."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from fracas.core.dice.evaluation import Roll, Thrown
from fracas.core.dice.extremes import resized
from fracas.core.dice.tree import (
    MAX_DICE,
    MAX_SIDES,
    Expression,
    Nested,
    Pool,
    Term,
    fold,
    kept_places,
    operate,
)
from fracas.core.errors import DiceError

ThrowPool = Callable[[Pool], Thrown]


class Worked(NamedTuple):
    """A rolled expression or nested term, with its rolled parts and the text between them."""

    total: int
    inner: list["Worked | Thrown"]
    between: tuple[str, ...]
    dropped: bool = False

    def pools(self, dropped: bool = False) -> Iterator[tuple[Thrown, bool]]:
        """Yield each pool in the order thrown, and whether a group dropped it."""
        dropped = dropped or self.dropped
        for roll in self.inner:
            if isinstance(roll, Thrown):
                yield roll, dropped
            else:
                yield from roll.pools(dropped)


def roll_nested(expression: Expression, throw_pool: ThrowPool) -> Roll:
    worked = _expression(throw_pool, expression)
    return Roll(worked.total, expression, [thrown for thrown, _ in worked.pools()])


def retrace(expression: Expression, roll: Roll) -> Worked:
    """Rebuild the tree of subtotals for a finished roll."""
    thrown = iter(roll.thrown)
    return _expression(lambda _: next(thrown), expression)


def sized(pool: Pool, dice: int, sides: int) -> Pool:
    if not 0 <= dice <= MAX_DICE:
        raise DiceError(f"{pool.text} can come to {dice:,} dice: the limits are 0 and {MAX_DICE:,}")
    if not 1 <= sides <= MAX_SIDES:
        raise DiceError(
            f"{pool.text} can come to {sides:,} sides: the limits are 1 and {MAX_SIDES:,}"
        )
    return resized(pool, dice, sides)


def _expression(throw_pool: ThrowPool, expression: Expression) -> Worked:
    inner: list[Worked | Thrown] = []

    def total_of(term: Term) -> int:
        inner.append(throw_pool(term) if isinstance(term, Pool) else _nested(throw_pool, term))
        return inner[-1].total

    return Worked(fold(expression.root, int, total_of, operate), inner, expression.between)


def _nested(throw_pool: ThrowPool, term: Nested) -> Worked:
    parts = [_expression(throw_pool, part) for part in term.parts]
    totals = [part.total for part in parts]
    if term.pool:
        thrown = throw_pool(sized(term.pool, *totals))
        *before, modifiers = term.between
        return Worked(thrown.total, [*parts, thrown], (*before, f"{modifiers}:", ""))
    places = kept_places(term.keeps, totals)
    members = (part._replace(dropped=place not in places) for place, part in enumerate(parts))
    return Worked(sum(totals[place] for place in places), list(members), term.between)

"""What can be known of a roll before any die is thrown."""

from collections.abc import Iterable
from typing import NamedTuple

from fracas.core.dice.tree import MAX_VALUE, TOO_LARGE, Expression, Pool, fold, operate
from fracas.core.errors import DiceError

ENDLESS = float("inf")


class Bounds(NamedTuple):
    """The lowest and highest totals: whole numbers, or infinite for an open end."""

    low: float
    high: float
    may_divide_by_zero: bool = False


def bounds(expression: Expression) -> Bounds:
    """Exact for a closed roll; wide enough for an open-ended one."""
    return fold(expression.root, lambda value: Bounds(value, value), _pool_bounds, _combine)


def overlap(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))


def outside(values: range, conditions: Iterable[range]) -> list[range]:
    """The runs of values that meet none of the conditions, in order."""
    runs = []
    start = values.start
    for met in sorted(conditions, key=lambda met: met.start):
        runs.append(range(start, min(met.start, values.stop)))
        start = max(start, met.stop)
    runs.append(range(start, values.stop))
    return [run for run in runs if run]


def expected_dice(pool: Pool) -> float:
    """How many dice the pool throws on average, at most; infinite if it can never end."""
    if pool.bare:
        return pool.dice
    settling = sum(map(len, outside(pool.values, pool.reroll)))
    stopping = pool.sides - len(overlap(pool.values, pool.explode or range(0)))
    if not settling or not stopping or (pool.matching and min(pool.dice, pool.sides) < 2):
        return ENDLESS
    once = sum(map(len, outside(pool.values, pool.reroll_once)))
    return pool.dice * (pool.sides / settling + pool.sides / stopping - once / pool.sides)


def _pool_bounds(pool: Pool) -> Bounds:
    start, stop = pool.kept(pool.dice)
    if (pool.explode or pool.matching) and pool.dice:
        if pool.shift or pool.counts:
            return Bounds(-ENDLESS if pool.shift else 0, ENDLESS)
        return Bounds((stop - start) * pool.clamp(1), ENDLESS)
    runs = outside(pool.values, pool.reroll)
    turning_points = [value for run in runs for value in (run[0], run[-1])]
    if pool.counts:
        turning_points += [met[0] for run in runs if (met := overlap(run, pool.counts))]
    scores = [pool.score(value) * (stop - start) for value in turning_points]
    return _within_limit(Bounds(min(scores), max(scores)))


def _combine(operator: str, left: Bounds, right: Bounds) -> Bounds:
    risky = left.may_divide_by_zero or right.may_divide_by_zero
    operands = [right.low, right.high]
    if operator in ("/", "floor", "ceil", "round") and right.low <= 0 <= right.high:
        if right.low == right.high:
            raise DiceError("cannot divide by zero")
        risky = True
        operands = [n for n in (*operands, -1, 1) if n and right.low <= n <= right.high]
    corners = [_corner(operator, a, b) for a in (left.low, left.high) for b in operands]
    return Bounds(min(corners), max(corners), risky)


def _corner(operator: str, left: float, right: float) -> float:
    if isinstance(left, int) and isinstance(right, int):
        return operate(operator, left, right)
    if operator in ("min", "max"):
        return min(left, right) if operator == "min" else max(left, right)
    if operator in ("+", "-"):
        value = left + right if operator == "+" else left - right
        # Opposite infinities cancel to NaN; the other corners then hold both open ends.
        return value if value == value else 0
    if not left or not right:
        return 0
    if operator == "*" or not isinstance(left, int):
        return left * right
    return operate(operator, left, 4 * MAX_VALUE if right > 0 else -4 * MAX_VALUE)


def _within_limit(found: Bounds) -> Bounds:
    if max(-found.low, found.high) > MAX_VALUE:
        raise DiceError(TOO_LARGE)
    return found

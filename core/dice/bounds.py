"""A roll's lowest and highest totals and its expected number of dice, found without rolling."""

from typing import NamedTuple

from fracas.core.dice.tree import (
    MAX_DICE,
    MAX_SIDES,
    MAX_VALUE,
    TOO_LARGE,
    Expression,
    Keeps,
    Nested,
    Operator,
    Pool,
    Term,
    fold,
    kept,
    operate,
)
from fracas.core.errors import DiceError

ENDLESS = float("inf")


class Bounds(NamedTuple):
    """The lowest and highest totals: whole numbers, or infinite for an open end."""

    low: float
    high: float
    risk: str = ""
    """How the roll might fail when rolled, worded to follow "might"."""


def bounds(expression: Expression) -> Bounds:
    """Bound a roll's total: exactly, or too widely if exploding dice are kept or counted."""
    return fold(expression.root, lambda value: Bounds(value, value), _term_bounds, _combine)


def expected_dice(pool: Pool) -> float:
    """Return an upper bound on the average number of dice thrown; infinite if it never ends."""
    if pool.bare:
        return pool.dice
    from fracas.core.dice.extremes import throws_a_die

    throws = throws_a_die(pool)
    return throws if throws == ENDLESS else pool.dice * throws


def _term_bounds(term: Term) -> Bounds:
    if isinstance(term, Nested):
        parts = list(map(bounds, term.parts))
        found = _sized(term.pool, *parts) if term.pool else _group(term.keeps, parts)
    elif term.bare:
        found = Bounds(term.dice, term.dice * term.sides)
    else:
        from fracas.core.dice.extremes import extremes

        found = Bounds(*extremes(term))
    if MAX_VALUE < max(-found.low, found.high) < ENDLESS:
        raise DiceError(TOO_LARGE)
    return found


def _group(keeps: Keeps, members: list[Bounds]) -> Bounds:
    start, stop = kept(keeps, len(members))
    lows, highs, risks = zip(*members, strict=True)
    return Bounds(sum(sorted(lows)[start:stop]), sum(sorted(highs)[start:stop]), max(risks))


def _sized(pool: Pool, count: Bounds, sides: Bounds) -> Bounds:
    from fracas.core.dice.extremes import extremes_of_sizes

    low, high = extremes_of_sizes(
        pool,
        range(int(max(count.low, 0)), int(min(count.high, MAX_DICE)) + 1),
        range(int(max(sides.low, 1)), int(min(sides.high, MAX_SIDES)) + 1),
    )
    if ENDLESS in (count.high, sides.high):
        return Bounds(
            low if low >= 0 else -ENDLESS,
            ENDLESS,
            "pass the limit on dice: a count or sides cannot explode",
        )
    if count.low < 0 or sides.low < 1:
        return Bounds(low, high, "come to a count below 0 or sides below 1: use max()")
    return Bounds(low, high, count.risk or sides.risk)


def _combine(operator: Operator, left: Bounds, right: Bounds) -> Bounds:
    risk = left.risk or right.risk
    operands = [right.low, right.high]
    if operator in ("/", "floor", "ceil", "round") and right.low <= 0 <= right.high:
        if right.low == right.high:
            raise DiceError("cannot divide by zero")
        risk = "divide by zero"
        operands = [n for n in (*operands, -1, 1) if n and right.low <= n <= right.high]
    corners = [_corner(operator, a, b) for a in (left.low, left.high) for b in operands]
    return Bounds(min(corners), max(corners), risk)


def _corner(operator: Operator, left: float, right: float) -> float:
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
    if operator in ("*", "scale") or not isinstance(left, int):
        return left * right
    # Stand in for an infinite divisor with one large enough to round the same way.
    return operate(operator, left, 4 * abs(left) if right > 0 else -4 * abs(left))

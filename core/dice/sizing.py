"""Parsing a pool whose count or sides are expressions, as in `(1d4)d6` and `4d(1d6)`."""

from fracas.core.dice.bounds import ENDLESS, bounds, expected_dice
from fracas.core.dice.extremes import resized
from fracas.core.dice.modifiers import read_modifiers
from fracas.core.dice.scanner import Scanner
from fracas.core.dice.tree import MAX_DICE, MAX_SIDES, TOO_MANY_DICE, Expression, Nested, Pool, Term
from fracas.core.errors import DiceError


def read_sized(
    scanner: Scanner,
    die: Pool,
    parts: tuple[Expression, ...],
    between: tuple[str, ...],
    start: int,
) -> Term:
    """Parse the modifiers of such a pool, from just after its sides. `parts` is (count, sides)."""
    try:
        count, sides = map(bounds, parts)
    except DiceError as error:
        scanner.fail(str(error), start)
    if count.high < 0:
        scanner.fail("a count of dice cannot be less than 0", start)
    if sides.high < 1:
        scanner.fail("a die needs at least one side", start)
    # Ignore an infinite bound here: the limits are checked again when the pool is rolled.
    counts = [int(n) for n in (max(count.low, 0), count.high) if n != ENDLESS]
    sizes = [int(n) for n in (max(sides.low, 1), sides.high) if n != ENDLESS]
    if counts[-1] > MAX_DICE:
        scanner.fail(TOO_MANY_DICE, start)
    if sizes[-1] > MAX_SIDES:
        scanner.fail(f"more than the limit of {MAX_SIDES:,} sides", start)

    at = scanner.at
    largest = die._replace(
        dice=int(min(count.high, MAX_DICE)), sides=int(min(sides.high, MAX_SIDES))
    )
    pool = read_modifiers(scanner, largest, start)._replace(text=scanner.plain[start : scanner.at])
    if not any(part.pools for part in parts):
        return pool
    pools = [resized(pool, dice, size) for dice in counts for size in sizes]
    heaviest = max(reversed(pools), key=expected_dice)
    if expected_dice(heaviest) == ENDLESS:
        size = f"{heaviest.dice}d{heaviest.sides}"
        scanner.fail(f"{pool.text} can never end if it comes to {size}", start)
    # `resized` drops an explosion that only larger dice can have.
    pool = heaviest._replace(explode=heaviest.explode or pool.explode, rolled_size=True)
    return Nested(parts, (*between[:-1], scanner.plain[at : scanner.at]), pool)

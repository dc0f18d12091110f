"""The syntax tree of a dice expression, and what its operators mean."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias, TypeVar

from fracas.core.errors import DiceError

MAX_LENGTH = 10_000
MAX_DEPTH = 100
MAX_DICE = 1_000_000
MAX_SIDES = 1_000_000_000
MAX_VALUE = 2**53

TOO_MANY_DICE = f"more than the limit of {MAX_DICE:,} dice, rerolls included"
TOO_LARGE = f"a value is past the limit of 2^53 ({MAX_VALUE:,})"

T = TypeVar("T")


class Pool(NamedTuple):
    """Like dice with their modifiers, such as `4d6r1kh3`. A condition is a range of values."""

    text: str
    dice: int
    sides: int
    bare: bool = True
    """Whether the pool is only the sum of its faces."""
    shift: int = 0
    """What turns a face into its value: -2 for Fate dice."""
    reroll: tuple[range, ...] = ()
    reroll_once: tuple[range, ...] = ()
    explode: range | None = None
    compound: bool = False
    floor: int | None = None
    ceiling: int | None = None
    keeps: tuple[tuple[str, int], ...] = ()
    counts: range | None = None
    matching: bool = False
    """Whether the dice are added and rolled again while they all match."""
    label: str | None = None

    @property
    def values(self) -> range:
        """What one die can show."""
        return range(1 + self.shift, self.sides + 1 + self.shift)

    def clamp(self, value: int) -> int:
        if self.floor is not None and value < self.floor:
            return self.floor
        if self.ceiling is not None and value > self.ceiling:
            return self.ceiling
        return value

    def score(self, value: int) -> int:
        """What a kept die adds to the total."""
        value = self.clamp(value)
        return value if self.counts is None else int(value in self.counts)

    def kept(self, dice: int) -> tuple[int, int]:
        """The slice of that many dice, sorted from the lowest, that is kept."""
        start, stop = 0, dice
        for keep, number in self.keeps:
            if number > stop - start:
                number = stop - start
            if keep == "kh":
                start = stop - number
            elif keep == "kl":
                stop = start + number
            elif keep == "dl":
                start += number
            else:
                stop -= number
        return start, stop


class Chain(NamedTuple):
    """Operators applied from left to right."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]


Node: TypeAlias = int | Pool | Chain


class Expression(NamedTuple):
    """One roll, ready to be thrown."""

    text: str
    root: Node
    pools: tuple[Pool, ...]
    between: tuple[str, ...]
    """The text before, between and after the pools, for showing the working."""
    flat: int
    """The constants added or subtracted at the top level."""
    additive: bool
    """Whether the total is simply the pools plus `flat`."""
    test: tuple[str, int] | None = None
    comment: str | None = None


def plain(dice: int, sides: int, adds: int = 0) -> Expression:
    """The expression `NdS+K`."""
    pool = Pool(f"{dice}d{sides}", dice, sides)
    if not adds:
        return Expression(pool.text, pool, (pool,), ("", ""), 0, True)
    tail = f"{adds:+}"
    return Expression(
        pool.text + tail, Chain(pool, (("+", adds),)), (pool,), ("", tail), adds, True
    )


def condition(operator: str, number: int) -> range:
    """The values that meet a comparison."""
    least = {">": number + 1, ">=": number, "=": number}.get(operator, -2 * MAX_VALUE)
    most = {"<": number - 1, "<=": number, "=": number}.get(operator, 2 * MAX_VALUE)
    return range(least, most + 1)


def operate(operator: str, left: int, right: int) -> int:
    """Apply one operator of the notation."""
    if operator == "+":
        value = left + right
    elif operator == "-":
        value = left - right
    elif operator == "*":
        value = left * right
    elif operator == "min":
        value = min(left, right)
    elif operator == "max":
        value = max(left, right)
    elif right == 0:
        raise DiceError("cannot divide by zero")
    elif operator == "ceil":
        value = -(-left // right)
    elif operator == "round":
        value = (2 * left + right) // (2 * right)
    else:
        value = left // right
    if not -MAX_VALUE <= value <= MAX_VALUE:
        raise DiceError(TOO_LARGE)
    return value


def fold(
    node: Node,
    number: Callable[[int], T],
    pool: Callable[[Pool], T],
    apply: Callable[[str, T, T], T],
) -> T:
    """Reduce a tree, visiting its pools from left to right."""
    if isinstance(node, int):
        return number(node)
    if isinstance(node, Pool):
        return pool(node)
    value = fold(node.first, number, pool, apply)
    for operator, operand in node.rest:
        value = apply(operator, value, fold(operand, number, pool, apply))
    return value

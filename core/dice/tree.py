"""The syntax tree of a dice expression, and what its operators mean."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias, TypeVar

from fracas.core.errors import DiceError

MAX_LENGTH = 10_000
MAX_DEPTH = 100
MAX_DICE = 1_000_000
MAX_SIDES = 1_000_000_000
MAX_VALUE = 2**53
MAX_PLACES = 20

TOO_MANY_DICE = f"more than the limit of {MAX_DICE:,} dice, rerolls included"
TOO_LARGE = f"a value is past the limit of 2^53 ({MAX_VALUE:,})"

T = TypeVar("T")
Operator = Literal["+", "-", "*", "scale", "/", "floor", "ceil", "round", "min", "max"]
"""`scale` multiplies within a product that has decimals, ahead of the division that ends it."""
Comparison = Literal[">=", "<=", ">", "<", "=", "<>"]
Keeps: TypeAlias = tuple[tuple[Literal["kh", "kl", "dl", "dh"], int], ...]
Condition: TypeAlias = tuple[range, ...]
"""The ranges of values that meet a condition. Empty if no condition was given."""


class Pool(NamedTuple):
    """Identical dice with modifiers, as in `4d6r1kh3`. Faces count from 1; each has a value."""

    text: str
    dice: int
    sides: int
    bare: bool = True
    """Whether the total is just the sum of the faces, with no modifiers."""
    rolled_size: bool = False
    """Whether its count or its sides come from other dice."""
    own_values: tuple[int, ...] = ()
    """The value of each face for custom dice. Empty if each value is the face's number."""
    fate: bool = False
    reroll: Condition = ()
    reroll_once: Condition = ()
    explode: Condition = ()
    explode_on_top: bool = False
    """Whether `explode` defaulted to the top value, and so must follow rolled sides."""
    explode_once: bool = False
    penetration: int = 0
    """The amount subtracted from each die that an explosion adds."""
    compound: bool = False
    floor: int | None = None
    ceiling: int | None = None
    keeps: Keeps = ()
    successes: Condition = ()
    failures: Condition = ()
    matching: bool = False
    """Whether the dice are added and rolled again while they all match."""
    sort: Literal["rising", "falling"] | None = None
    label: str | None = None

    @property
    def values(self) -> Sequence[int]:
        return self.own_values or range(1, self.sides + 1)

    def value_of(self, face: int) -> int:
        return self.own_values[face - 1] if self.own_values else face

    def clamp(self, value: int) -> int:
        if self.floor is not None and value < self.floor:
            return self.floor
        if self.ceiling is not None and value > self.ceiling:
            return self.ceiling
        return value

    def score(self, value: int) -> int:
        """Return what a kept die adds to the total."""
        value = self.clamp(value)
        if not self.successes:
            return value
        return meets(value, self.successes) - meets(value, self.failures)


class Nested(NamedTuple):
    """A term that holds other rolls.

    With a `pool`, the two parts are its count and its sides, as in `(1d4)d6`, and the pool has the
    size that throws the most dice. Without one, it is a group, as in `{2d6,d8}kh1`.
    """

    parts: tuple["Expression", ...]
    between: tuple[str, ...]
    pool: Pool | None = None
    keeps: Keeps = ()


if TYPE_CHECKING:
    _Operand: TypeAlias = "Node"
else:
    # NamedTuple compiles a field type that is wholly in quotes, and a process's first compile adds
    # a tenth to the time of a plain roll.
    _Operand = object


class Chain(NamedTuple):
    """Operators applied from left to right."""

    first: _Operand
    rest: tuple[tuple[Operator, _Operand], ...]


Term: TypeAlias = Pool | Nested
Node: TypeAlias = int | Term | Chain
Test: TypeAlias = tuple[Comparison, "int | Expression"]


class Expression(NamedTuple):
    """One roll, ready to be thrown."""

    text: str
    root: Node
    pools: tuple[Pool, ...]
    """Every pool, however deep, in the order in which they are thrown."""
    between: tuple[str, ...]
    """The text before, between and after the terms, for showing the working."""
    flat: int
    """The constants added or subtracted at the top level."""
    additive: bool
    """Whether the total is simply the pools plus `flat`."""
    nested: bool = False
    """Whether any term holds other rolls."""
    test: Test | None = None
    comment: str | None = None


def plain(dice: int, sides: int, adds: int = 0) -> Expression:
    pool = Pool(f"{dice}d{sides}", dice, sides)
    if not adds:
        return Expression(pool.text, pool, (pool,), ("", ""), 0, True)
    tail = f"{adds:+}"
    return Expression(
        pool.text + tail, Chain(pool, (("+", adds),)), (pool,), ("", tail), adds, True
    )


def meets(value: int, condition: Condition) -> bool:
    for values in condition:  # noqa: SIM110 (`any` takes three times as long, for every die)
        if value in values:
            return True
    return False


def kept(keeps: Keeps, count: int) -> tuple[int, int]:
    """Return the (start, stop) slice that is kept of `count` values sorted lowest first."""
    start = 0
    stop = count
    for keep, number in keeps:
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


def kept_places(keeps: Keeps, values: Sequence[int]) -> set[int]:
    """Return the indexes of the kept values. Of equal values, the first counts as lowest."""
    start, stop = kept(keeps, len(values))
    return set(sorted(range(len(values)), key=values.__getitem__)[start:stop])


def operate(operator: Operator, left: int, right: int) -> int:
    if operator == "+":
        value = left + right
    elif operator == "-":
        value = left - right
    elif operator in ("*", "scale"):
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
    if abs(value) > (MAX_VALUE * 10**MAX_PLACES if operator == "scale" else MAX_VALUE):
        raise DiceError(TOO_LARGE)
    return value


def fold(
    node: Node,
    number: Callable[[int], T],
    term: Callable[[Term], T],
    apply: Callable[[Operator, T, T], T],
) -> T:
    """Reduce a tree, visiting its terms from left to right."""
    if isinstance(node, int):
        return number(node)
    if not isinstance(node, Chain):
        return term(node)
    value = fold(node.first, number, term, apply)
    for operator, operand in node.rest:
        value = apply(operator, value, fold(operand, number, term, apply))
    return value

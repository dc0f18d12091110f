"""A source of dice that finds exact odds by running a rule once for each distinct outcome."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from itertools import accumulate
from math import lcm
from typing import TypeVar

from fracas.core.dice.bounds import ENDLESS, bounds
from fracas.core.dice.distribution import distribution, sixes_distribution
from fracas.core.dice.evaluation import Roll
from fracas.core.dice.sources import Dice, Entrant, RollOff
from fracas.core.dice.tree import Expression
from fracas.core.dice.weights import Distribution, Work
from fracas.core.errors import OutOfReach

CUT = 10**13
"""At most one part in this many of an open-ended roll's probability is left unlisted."""
_STEPS_A_RUN = 120

H = TypeVar("H", bound=Hashable)


def enumerate_rule(rule: Callable[[Dice], H], work: Work) -> tuple[dict[tuple[H, bool], int], int]:
    """Run a rule every way. Return weights by (outcome, is in a cut tail), and their total."""
    dice = _EnumeratingDice(work)
    while True:
        try:
            return dice.weigh(rule)
        except _FollowFurther:
            continue


class _FollowFurther(Exception):
    """Restarts the enumeration when a rule asks beyond the exact part of an open-ended table."""


class _Table:
    """A sorted distribution. `listed` is the range of indexes outside the cut tails."""

    def __init__(
        self, found: Distribution, open_low: bool = False, open_high: bool = False
    ) -> None:
        self.values = sorted(found.weights)
        self.below = [0, *accumulate(found.weights[value] for value in self.values)]
        self.total = found.total
        tail = found.total // (CUT * max(1, open_low + open_high))
        start = bisect_right(self.below, tail) - 1 if open_low else 0
        stop = bisect_left(self.below, found.total - tail) if open_high else len(self.values)
        self.listed = range(start, stop)
        self.exact_to: float = ENDLESS


class _LazyRoll(Roll):
    """A roll held as a range of values, narrowed only as far as the rule inspects it."""

    def __init__(self, dice: "_EnumeratingDice", table: _Table, source: Expression | None) -> None:
        self.expression = source
        self.thrown = ()
        self.dice = dice
        self.table = table
        self.start = 0
        self.stop = len(table.values)

    def reaches(self, number: int) -> bool:
        if self.expression and number > self.table.exact_to:
            self.dice.set_orders(self.expression, number)
        place = bisect_left(self.table.values, number)
        if self.start < place < self.stop:
            if self.dice.branch(2, self):
                self.start = place
            else:
                self.stop = place
        return place <= self.start

    @cached_property
    def total(self) -> int:  # type: ignore[override]
        listed = self.table.listed
        first = min(max(self.start, listed.start), self.stop)
        last = max(min(self.stop, listed.stop), first)
        # Each cut tail is a single branch, next to the listed values.
        lowest = first - 1 if self.start < first else first
        highest = last if last < self.stop else last - 1
        place = lowest + self.dice.branch(highest - lowest + 1, self)
        if place < first:
            self.stop = first
        elif place >= last:
            self.start = last
        else:
            self.start = place
            self.stop = place + 1
        self.dice.cut |= place not in listed
        return self.table.values[place]

    @property
    def sixes(self) -> int:
        if self.expression is None or self in self.dice.touched:
            raise OutOfReach("a roll's sixes and its total have no exact odds together")
        expression = self.expression
        work = self.dice.work
        return self.dice.draw(
            ("sixes", expression.text), lambda: _Table(sixes_distribution(expression, work))
        ).total

    @property
    def faces(self) -> list[int]:
        raise OutOfReach("this rule looks at every die, so it has no exact odds")


class _LazyRollOff(RollOff):
    def __init__(self, winner: Roll) -> None:
        self._winner = winner

    @cached_property
    def order(self) -> Sequence[int]:  # type: ignore[override]
        raise OutOfReach("only the winner of a roll-off has exact odds")

    @property
    def first(self) -> int:
        return self._winner.total


class _EnumeratingDice(Dice):
    """Walks the tree of answers depth first, by running the rule again down each path."""

    def __init__(self, work: Work) -> None:
        self.work = work
        self.cut = False
        self.touched: set[_LazyRoll] = set()
        self._tables: dict[Hashable, _Table] = {}
        self._path: list[list[int]] = []
        self._depth = 0

    def weigh(self, rule: Callable[[Dice], H]) -> tuple[dict[tuple[H, bool], int], int]:
        by_scale: dict[int, dict[tuple[H, bool], int]] = defaultdict(lambda: defaultdict(int))
        path = self._path = []
        while True:
            self._depth = 0
            self.cut = False
            self.touched = set()
            outcome = rule(self)
            weight = scale = 1
            for roll in self.touched:
                weight *= roll.table.below[roll.stop] - roll.table.below[roll.start]
                scale *= roll.table.total
            by_scale[scale][outcome, self.cut] += weight
            while path and path[-1][0] + 1 == path[-1][1]:
                path.pop()
            if not path:
                break
            path[-1][0] += 1
        total = lcm(*by_scale)
        weights: dict[tuple[H, bool], int] = defaultdict(int)
        for scale, part in by_scale.items():
            factor = total // scale
            for key, weight in part.items():
                weights[key] += weight * factor
        return weights, total

    def branch(self, ways: int, roll: _LazyRoll) -> int:
        """Return which of `ways` branches the current run takes."""
        self.touched.add(roll)
        if self._depth == len(self._path):
            self.work.spend(_STEPS_A_RUN * (ways - 1), roll.table.total.bit_length(), 16)
            self._path.append([0, ways])
        self._depth += 1
        return self._path[self._depth - 1][0]

    def draw(
        self, key: Hashable, build: Callable[[], _Table], source: Expression | None = None
    ) -> _LazyRoll:
        if key not in self._tables:
            self._tables[key] = build()
        return _LazyRoll(self, self._tables[key], source)

    def roll(self, expression: Expression, what: str, who: str = "", by_face: bool = False) -> Roll:
        return self.draw(expression.text, lambda: self._table(expression), expression)

    def roll_off(self, entrants: Sequence[Entrant], sides: int, what: str) -> RollOff:
        from fracas.core.dice.rolloff import first_place

        bonuses = tuple(bonus for _, bonus in entrants)
        return _LazyRollOff(
            self.draw((bonuses, sides), lambda: _Table(first_place(bonuses, sides, self.work)))
        )

    def set_orders(self, expression: Expression, number: int) -> None:
        """Rebuild a table so that it is exact well past `number`, and start again."""
        self._tables[expression.text] = self._table(expression, number + abs(number) // 2)
        raise _FollowFurther

    def _table(self, expression: Expression, exact_to: int | None = None) -> _Table:
        low, high, _ = bounds(expression)
        reach = 0 if exact_to is None else exact_to - int(min(0, low))
        found = distribution(expression, self.work, reach)
        table = _Table(found, low == -ENDLESS, high == ENDLESS)
        if high == ENDLESS and low != -ENDLESS and table.listed.stop < len(table.values):
            table.exact_to = table.values[table.listed.stop] if exact_to is None else exact_to
        return table

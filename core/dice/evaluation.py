"""Rolling a dice term, and the result of a roll."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from fracas.core.dice.tree import Expression, Pool, fold, operate

Throw = Callable[[int, int], list[int]]
"""Given a number of dice and their sides, the faces that they show."""


class Die(NamedTuple):
    """One die as it fell. A compounded die is worth more than its own face."""

    face: int
    value: int
    dropped: bool
    rerolled: bool
    exploded: bool


class Thrown:
    """A pool after it was rolled. `faces` is None when only its sum is known."""

    __slots__ = ("_replaced", "_runs", "faces", "pool", "total")

    def __init__(
        self,
        pool: Pool,
        total: int,
        faces: list[int] | None,
        runs: list[list[int]] | None = None,
        replaced: dict[int, list[int]] | None = None,
    ) -> None:
        self.pool = pool
        self.total = total
        self.faces = faces
        # For each first die: the values that it and its explosions showed, and those rerolled.
        self._runs = runs
        self._replaced = replaced

    def dice(self) -> list[Die]:
        """Every die, each reroll and explosion beside the die that it came from."""
        pool, shift = self.pool, self.pool.shift
        runs = self._runs or [[face + shift] for face in self.faces or ()]
        values = _values(pool, runs)
        start, stop = pool.kept(len(values))
        kept = set(sorted(range(len(values)), key=values.__getitem__)[start:stop])
        dice = []
        place = 0
        for index, run in enumerate(runs):
            for value in (self._replaced or {}).get(index, ()):
                dice.append(Die(value - shift, value, False, True, False))
            for step, shown in enumerate(run, 1):
                # A compounded die carries its whole run; the later faces add nothing more.
                folded = pool.compound and step > 1
                place += not folded
                value = 0 if folded else pool.clamp(values[place - 1])
                dice.append(
                    Die(shown - shift, value, place - 1 not in kept, False, step < len(run))
                )
        return dice


class Roll:
    """The result of an expression. A rule that only needs a threshold asks `reaches`."""

    __slots__ = ("expression", "thrown", "total")

    def __init__(
        self, total: int, expression: Expression | None = None, thrown: Sequence[Thrown] = ()
    ) -> None:
        self.total = total
        self.expression = expression
        self.thrown = thrown

    def reaches(self, number: int) -> bool:
        return self.total >= number

    @property
    def faces(self) -> list[int]:
        return [face for thrown in self.thrown for face in thrown.faces or ()]

    @property
    def sixes(self) -> int:
        """Every six that a d6 showed, kept or not."""
        sixes = 0
        for thrown in self.thrown:
            if thrown.faces and thrown.pool.sides == 6:
                sixes += thrown.faces.count(6)
        return sixes


def total_of(expression: Expression, thrown: Sequence[Thrown]) -> int:
    """The expression's value, given how each of its pools fell."""
    if expression.additive:
        total = expression.flat
        for each in thrown:
            total += each.total
        return total
    totals: Iterator[int] = (each.total for each in thrown)
    return fold(expression.root, int, lambda _: next(totals), operate)


def roll_pool(pool: Pool, throw: Throw) -> Thrown:
    """Roll a term: reroll, explode, clamp, keep or drop, count."""
    faces = throw(pool.dice, pool.sides)
    if pool.bare:
        return Thrown(pool, sum(faces), faces)
    if pool.matching:
        last = faces
        while last.count(last[0]) == pool.dice:
            last = throw(pool.dice, pool.sides)
            faces.extend(last)
        return Thrown(pool, sum(faces), faces)

    values = [face + pool.shift for face in faces] if pool.shift else faces
    runs = replaced = None
    if pool.reroll or pool.reroll_once or pool.explode:
        runs, replaced = _roll_on(pool, values, faces, throw)
        values = _values(pool, runs)
    if pool.keeps:
        # Clamping keeps the dice in order, so it can wait until they are scored.
        start, stop = pool.kept(len(values))
        values = sorted(values)[start:stop]
    scored = pool.counts or pool.floor is not None or pool.ceiling is not None
    return Thrown(pool, sum(map(pool.score, values) if scored else values), faces, runs, replaced)


def _roll_on(
    pool: Pool, values: list[int], faces: list[int], throw: Throw
) -> tuple[list[list[int]], dict[int, list[int]]]:
    """Make the rerolls and then the explosions, adding each new face to `faces`."""

    def another() -> int:
        faces.extend(throw(1, pool.sides))
        return faces[-1] + pool.shift

    runs = [[value] for value in values]
    replaced: dict[int, list[int]] = {}
    if pool.reroll or pool.reroll_once:
        for index, run in enumerate(runs):
            once = pool.reroll_once
            while (again := _meets(run[0], pool.reroll)) or _meets(run[0], once):
                if not again:
                    once = ()
                replaced.setdefault(index, []).append(run[0])
                run[0] = another()
    if pool.explode:
        for run in runs:
            while run[-1] in pool.explode:
                run.append(another())
    return runs, replaced


def _meets(value: int, conditions: tuple[range, ...]) -> bool:
    return any(value in met for met in conditions)


def _values(pool: Pool, runs: list[list[int]]) -> list[int]:
    if pool.compound:
        return [sum(run) for run in runs]
    return [value for run in runs for value in run]

"""Rolling a pool, and the result of a roll."""

from collections.abc import Callable, Iterator, Sequence

from fracas.core.dice.tree import Expression, Pool, fold, kept, meets, operate

Throw = Callable[[int, int], list[int]]
"""Takes a number of dice and their sides, and returns the faces rolled."""


class Thrown:
    """A pool after it was rolled. `faces` is None when only its sum is known."""

    __slots__ = ("faces", "pool", "replaced", "runs", "total")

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
        # For each original die: its face and its explosions' faces, and the faces rerolled away.
        self.runs = runs
        self.replaced = replaced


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
        """The number of sixes on all d6, whether kept or dropped."""
        sixes = 0
        for thrown in self.thrown:
            pool = thrown.pool
            faces = thrown.faces
            if faces and pool.sides == 6:
                sixes += (list(map(pool.value_of, faces)) if pool.own_values else faces).count(6)
        return sixes


def total_of(expression: Expression, thrown: Sequence[Thrown]) -> int:
    """Total an expression from its rolled pools. No term may be nested."""
    if expression.additive:
        total = expression.flat
        for made in thrown:
            total += made.total
        return total
    totals: Iterator[int] = (made.total for made in thrown)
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

    runs = replaced = None
    if pool.reroll or pool.reroll_once or pool.explode:
        runs, replaced = _roll_on(pool, faces, throw)
        values = values_of(pool, runs)
    else:
        values = list(map(pool.value_of, faces)) if pool.own_values else faces
    if pool.keeps:
        # Clamping keeps the dice in order, so it can wait until they are scored.
        start, stop = kept(pool.keeps, len(values))
        values = sorted(values)[start:stop]
    scored = pool.successes or pool.floor is not None or pool.ceiling is not None
    return Thrown(pool, sum(map(pool.score, values) if scored else values), faces, runs, replaced)


def _roll_on(
    pool: Pool, faces: list[int], throw: Throw
) -> tuple[list[list[int]], dict[int, list[int]]]:
    """Make the rerolls and then the explosions, adding each new face to `faces`."""

    def another() -> int:
        faces.extend(throw(1, pool.sides))
        return faces[-1]

    value_of = pool.value_of
    runs = [[face] for face in faces]
    replaced: dict[int, list[int]] = {}
    if pool.reroll or pool.reroll_once:
        for index, run in enumerate(runs):
            once = pool.reroll_once
            while (again := meets(value_of(run[0]), pool.reroll)) or meets(value_of(run[0]), once):
                if not again:
                    once = ()
                replaced.setdefault(index, []).append(run[0])
                run[0] = another()
    if pool.explode:
        for run in runs:
            while meets(value_of(run[-1]), pool.explode):
                run.append(another())
                if pool.explode_once:
                    break
    return runs, replaced


def values_of(pool: Pool, runs: list[list[int]]) -> list[int]:
    """List the values that keep and drop choose from: one a run if compounded, else one a face."""
    if pool.own_values:
        runs = [list(map(pool.value_of, run)) for run in runs]
    if pool.penetration:
        runs = [[first, *(value - pool.penetration for value in later)] for first, *later in runs]
    if pool.compound:
        return [sum(run) for run in runs]
    return [value for run in runs for value in run]

"""The least and the most that a pool with modifiers can total, and how many dice it throws.

A die may have a billion sides, so its values are held as ranges ("runs").
"""

from math import inf

from fracas.core.dice.tree import MAX_VALUE, Condition, Pool, kept

Runs = list[range]


def runs_of(pool: Pool) -> Runs:
    """Return a die's values as ranges. A value that is on two faces appears twice."""
    return [range(value, value + 1) for value in pool.own_values] or [range(1, pool.sides + 1)]


def inside(runs: Runs, condition: Condition) -> Runs:
    return [
        range(max(run.start, met.start), min(run.stop, met.stop))
        for run in runs
        for met in condition
        if run.start < met.stop and met.start < run.stop
    ]


def outside(runs: Runs, condition: Condition) -> Runs:
    gaps = []
    start = -MAX_VALUE
    for met in sorted(condition, key=lambda met: met.start):
        gaps.append(range(start, met.start))
        start = max(start, met.stop)
    gaps.append(range(start, MAX_VALUE))
    return inside(runs, tuple(gap for gap in gaps if gap))


def throws_a_die(pool: Pool) -> float:
    """Bound the average number of throws for one die; infinite if they can never end."""
    settling, stopping, standing = (
        sum(map(len, outside(runs_of(pool), condition)))
        for condition in (pool.reroll, pool.explode, pool.reroll_once)
    )
    never_stops = not stopping and not pool.explode_once
    if not settling or never_stops or (pool.matching and min(pool.dice, pool.sides) < 2):
        return inf
    exploding = 2 - stopping / pool.sides if pool.explode_once else pool.sides / stopping
    return pool.sides / settling + exploding - standing / pool.sides


def resized(pool: Pool, dice: int, sides: int) -> Pool:
    pool = pool._replace(dice=dice, sides=sides)
    if pool.explode_on_top and not pool.own_values:
        return pool._replace(explode=(range(sides, sides + 1),))
    return pool if inside(runs_of(pool), pool.explode) else pool._replace(explode=())


def extremes_of_sizes(pool: Pool, counts: range, sizes: range) -> tuple[float, float]:
    """Return the lowest and highest totals over all the given counts and sizes."""
    pools = [
        resized(pool, dice, sides)
        for dice in {counts[0], counts[-1]}
        for sides in {sizes[0], sizes[-1]}
    ]
    if pool.explode_on_top and len(sizes) > 2:
        # Each size in between explodes on its own top value.
        pools += [pool._replace(explode=(sizes,)) for pool in pools if pool.sides == sizes[-1]]
    lows, highs = zip(*map(extremes, pools), strict=True)
    return min(lows), max(highs)


def extremes(pool: Pool) -> tuple[float, float]:
    """The lowest and highest totals, with infinity for an open end."""
    start, stop = kept(pool.keeps, pool.dice)
    if not pool.dice:
        return 0, 0
    if pool.matching or (pool.explode and not pool.explode_once):
        return _lowest_of_open(pool, stop - start), inf
    first = outside(runs_of(pool), pool.reroll)
    if not pool.explode or not inside(first, pool.explode):
        return _times(_scores(pool, first), stop - start)
    return _exploding_once(pool, first, stop - start)


def _lowest_of_open(pool: Pool, count: int) -> float:
    least = min(pool.own_values, default=1)
    least_later = least - pool.penetration
    if least_later < 0 or pool.failures:
        return -inf
    if pool.successes:
        return 0
    return count * pool.clamp(least_later if pool.keeps and not pool.compound else least)


def _exploding_once(pool: Pool, first: Runs, count: int) -> tuple[int, int]:
    stop = outside(first, pool.explode)
    go = inside(first, pool.explode)
    later = runs_of(pool)
    if pool.compound:
        least = min(run[0] for run in go) + min(run[0] for run in later)
        most = max(run[-1] for run in go) + max(run[-1] for run in later)
        return _times(_scores(pool, [*stop, range(least, most + 1)]), count)
    if pool.keeps:
        start, end = kept(pool.keeps, 2 * pool.dice)
        totals = [*_times(_scores(pool, later), count), *_times(_scores(pool, later), end - start)]
        return min(totals), max(totals)
    pairs = [end(_scores(pool, go)) + end(_scores(pool, later)) for end in (min, max)]
    return _times([*_scores(pool, stop), *pairs], count)


def _scores(pool: Pool, runs: Runs) -> list[int]:
    """List some scores that a die with these values can have, including the least and greatest."""
    for condition in (pool.successes, pool.failures):
        runs = inside(runs, condition) + outside(runs, condition)
    return [pool.score(value) for run in runs for value in (run[0], run[-1])]


def _times(scores: list[int], count: int) -> tuple[int, int]:
    return min(scores) * count, max(scores) * count

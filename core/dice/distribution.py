"""The exact distribution of an expression."""

from collections.abc import Callable
from functools import partial
from math import comb
from operator import add

from fracas.core.dice.keeping import kept_sum
from fracas.core.dice.tree import Expression, Pool, fold, operate
from fracas.core.dice.weights import (
    NEGLIGIBLE,
    Distribution,
    Work,
    certain,
    combined,
    fair_sum,
    gathered,
    mixed,
    open_ended,
    repeated,
)
from fracas.core.errors import OutOfReach


def distribution(expression: Expression, work: Work, reach: int = 0) -> Distribution:
    """Open-ended dice are followed at least to `reach`; the negligible rest sits at the far end."""
    return fold(
        expression.root,
        certain,
        lambda pool: _pool(pool, reach, work),
        lambda operator, left, right: combined(left, right, partial(operate, operator), work),
    )


def sixes_distribution(expression: Expression, work: Work) -> Distribution:
    pools = [pool for pool in expression.pools if pool.sides == 6]
    if any(pool.reroll or pool.reroll_once or pool.explode or pool.matching for pool in pools):
        raise OutOfReach("the sixes of dice that roll again have no exact odds")
    return repeated(Distribution({0: 5, 1: 1}, 6), sum(pool.dice for pool in pools), work)


def _pool(pool: Pool, reach: int, work: Work) -> Distribution:
    if not pool.dice:
        return certain(0)
    if pool.bare and pool.sides > 1:
        return fair_sum(pool.values, pool.dice, work)
    work.spend(pool.sides * (20 + len(pool.reroll) + len(pool.reroll_once)))
    if pool.matching:
        return _matching(pool, reach, work)
    die = _rerolled(pool)
    if pool.explode and not pool.compound:
        if pool.keeps:
            return _kept_from_growing_pool(pool, pool.explode, reach, work)
        die = _exploded(pool, die, pool.explode, pool.score, reach, work)
        return repeated(die, pool.dice, work, reach)
    if pool.explode:
        die = _exploded(pool, die, pool.explode, int, reach, work)
        if not pool.keeps and not pool.counts and pool.ceiling is None:
            return repeated(_scored(die, pool.score), pool.dice, work, reach)
    return kept_sum(die, pool.dice, *pool.kept(pool.dice), pool.score, work)


def _scored(die: Distribution, score: Callable[[int], int]) -> Distribution:
    return gathered((score(value), weight) for value, weight in die.weights.items())


def _fair(pool: Pool) -> Distribution:
    return Distribution(dict.fromkeys(pool.values, 1), pool.sides)


def _split(die: Distribution, explode: range) -> tuple[Distribution, Distribution]:
    """The faces that stop, and those that explode."""
    faces = die.weights.items()
    return (
        gathered(face for face in faces if face[0] not in explode),
        gathered(face for face in faces if face[0] in explode),
    )


def _rerolled(pool: Pool) -> Distribution:
    if not pool.reroll and not pool.reroll_once:
        return _fair(pool)
    settled = [value for value in pool.values if not any(value in met for met in pool.reroll)]
    once = {value for value in settled if any(value in met for met in pool.reroll_once)}
    if not once:
        return gathered((value, 1) for value in settled)
    return gathered((value, len(once) + len(settled) * (value not in once)) for value in settled)


def _exploded(
    pool: Pool,
    first: Distribution,
    explode: range,
    score: Callable[[int], int],
    reach: int,
    work: Work,
) -> Distribution:
    """One die with its explosions. Only the first throw is subject to rerolls."""
    stop, go = (_scored(part, score) for part in _split(_fair(pool), explode))
    later = open_ended(stop, go, reach, work)
    if not pool.reroll and not pool.reroll_once:
        return later
    stop, go = (_scored(part, score) for part in _split(first, explode))
    parts = [(stop.total, stop), (go.total, combined(go, later, add, work))]
    return mixed([part for part in parts if part[0]], work)


def _matching(pool: Pool, reach: int, work: Work) -> Distribution:
    throw = fair_sum(pool.values, pool.dice, work)
    go = gathered((face * pool.dice, 1) for face in pool.values)
    stop = gathered((v, weight - go.weights.get(v, 0)) for v, weight in throw.weights.items())
    return open_ended(stop, go, reach, work)


def _kept_from_growing_pool(pool: Pool, explode: range, reach: int, work: Work) -> Distribution:
    """`!` with keep or drop: the pool ends as its first count of stopped dice, plus extras."""
    stop, go = _split(_fair(pool), explode)
    on_top = explode[-1] == pool.values[-1]
    if pool.reroll or pool.reroll_once or not (on_top or explode[0] == pool.values[0]):
        raise OutOfReach("no exact odds for keeping from ! dice with rerolls or a middle face")
    dice = pool.dice
    work.spend(dice * dice // 10)
    parts: list[tuple[int, Distribution]] = []
    left = scale = pool.sides**dice
    while left:
        extra = len(parts)
        work.spend(40 * extra, scale.bit_length())
        lower, upper = ((stop, dice), (go, extra)) if on_top else ((go, extra), (stop, dice))
        start, end = pool.kept(dice + extra)
        below = kept_sum(*lower, min(start, lower[1]), min(end, lower[1]), pool.score, work)
        above = kept_sum(*upper, max(0, start - lower[1]), end - lower[1], pool.score, work)
        share = comb(dice + extra - 1, extra) * go.total**extra * stop.total**dice
        if left * NEGLIGIBLE <= scale and extra * pool.sides > reach:
            share = left
        parts.append((share, combined(below, above, add, work)))
        left, scale = (left - share) * pool.sides, scale * pool.sides
    last = len(parts) - 1
    return mixed([(w * pool.sides ** (last - n), part) for n, (w, part) in enumerate(parts)], work)

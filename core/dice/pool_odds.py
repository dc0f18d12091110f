"""The exact distribution of one pool."""

from collections.abc import Callable, Iterable
from math import comb, lcm
from operator import add

from fracas.core.dice.keeping import charge_keeping, kept_sum
from fracas.core.dice.mixed_keep_odds import kept_from_unlike
from fracas.core.dice.tree import Pool, kept, meets
from fracas.core.dice.weights import (
    NEGLIGIBLE,
    Distribution,
    Work,
    certain,
    charge_fair_sum,
    charge_mixing,
    combined,
    fair_sum,
    gathered,
    mixed,
    open_ended,
    repeated,
)
from fracas.core.errors import OutOfReach


def pool_distribution(pool: Pool, reach: int, work: Work) -> Distribution:
    if not pool.dice:
        return certain(0)
    if pool.bare and pool.sides > 1:
        return fair_sum(range(1, pool.sides + 1), pool.dice, work)
    _charge_faces(pool, work)
    if pool.matching:
        return _matching(pool, reach, work)
    die = _rerolled(pool)
    open_reach = None if pool.explode_once else reach
    if pool.explode and not pool.compound:
        if not pool.keeps:
            die = _exploded(pool, die, pool.score, reach, work)
            return repeated(die, pool.dice, work, open_reach)
        if pool.explode_once or pool.penetration:
            return _kept_from_unlike_throws(pool, die, reach, work)
        return _kept_from_growing_pool(pool, reach, work)
    if pool.explode:
        die = _exploded(pool, die, int, reach, work)
        if not pool.keeps and not pool.successes and pool.ceiling is None:
            return repeated(_scored(die, pool.score), pool.dice, work, open_reach)
    return kept_sum(die, pool.dice, *kept(pool.keeps, pool.dice), pool.score, work)


def charge_least(pools: Iterable[Pool], work: Work) -> None:
    """Charge a lower bound on the cost of computing and mixing these pools, to fail early."""
    values = 0
    common = 1
    for pool in (pool for pool in pools if pool.dice and pool.sides > 1):
        dice = pool.dice
        sides = pool.sides
        places = range(*kept(pool.keeps, pool.dice))
        if pool.bare:
            charge_fair_sum(sides, dice, work)
        else:
            _charge_faces(pool, work)
        rolls_again = pool.reroll or pool.reroll_once or pool.explode or pool.matching
        if rolls_again or pool.own_values or not places:
            continue
        spread = abs(pool.score(sides) - pool.score(1))
        if len(places) < dice:
            charge_keeping(sides, spread, dice, places, dice * sides.bit_length(), work)
        if spread == sides - 1 and not pool.successes:
            values = values + len(places) * spread + 1
            common = lcm(common, sides**dice)
            charge_mixing(values, common, work.forecast())
    charge_mixing(values, common, work)


def _charge_faces(pool: Pool, work: Work) -> None:
    work.spend(pool.sides * (20 + len(pool.reroll) + len(pool.reroll_once)))


def _scored(die: Distribution, score: Callable[[int], int]) -> Distribution:
    return gathered((score(value), weight) for value, weight in die.weights.items())


def _fair(pool: Pool) -> Distribution:
    return gathered((value, 1) for value in pool.values)


def _split(pool: Pool, die: Distribution) -> tuple[Distribution, Distribution]:
    """Split a die into the faces that stop and the faces that explode."""
    faces = die.weights.items()
    return (
        gathered(face for face in faces if not meets(face[0], pool.explode)),
        gathered(face for face in faces if meets(face[0], pool.explode)),
    )


def _later_throw(pool: Pool) -> tuple[Distribution, Distribution]:
    """Like `_split`, but for a die added by an explosion, which is never rerolled."""
    if pool.explode_once:
        return _fair(pool), gathered(())
    stop, go = (_scored(part, lambda n: n - pool.penetration) for part in _split(pool, _fair(pool)))
    return stop, go


def _rerolled(pool: Pool) -> Distribution:
    if not pool.reroll and not pool.reroll_once:
        return _fair(pool)
    settled = [value for value in pool.values if not meets(value, pool.reroll)]
    again = sum(meets(value, pool.reroll_once) for value in settled)
    if not again:
        return gathered((value, 1) for value in settled)
    # Any face can come from the reroll. A face that is not rerolled can also come first time.
    return gathered(
        (value, again if meets(value, pool.reroll_once) else again + len(settled))
        for value in settled
    )


def _exploded(
    pool: Pool, first: Distribution, score: Callable[[int], int], reach: int, work: Work
) -> Distribution:
    stop, go = (_scored(part, score) for part in _later_throw(pool))
    later = open_ended(stop, go, reach, work)
    if not (pool.reroll or pool.reroll_once or pool.explode_once or pool.penetration):
        return later
    stop, go = (_scored(part, score) for part in _split(pool, first))
    parts = [(stop.total, stop), (go.total, combined(go, later, add, work))]
    return mixed([part for part in parts if part[0]], work)


def _matching(pool: Pool, reach: int, work: Work) -> Distribution:
    throw = fair_sum(range(1, pool.sides + 1), pool.dice, work)
    go = gathered((face * pool.dice, 1) for face in pool.values)
    stop = gathered((v, weight - go.weights.get(v, 0)) for v, weight in throw.weights.items())
    return open_ended(stop, go, reach, work)


def _extra_dice(
    dice: int, stop: Distribution, go: Distribution, reach: int, work: Work
) -> Distribution:
    """Find the odds of each count of explosions before `dice` dice stop. The last has the tail."""
    if not dice or not go.total:
        return certain(0)
    sides = stop.total + go.total
    step = max(1, *stop.weights, *go.weights)
    work.spend(dice * dice // 10)
    shares: list[int] = []
    left = scale = sides**dice
    while left:
        extra = len(shares)
        work.spend(40 * extra, scale.bit_length())
        share = comb(dice + extra - 1, extra) * go.total**extra * stop.total**dice
        if left * NEGLIGIBLE <= scale and extra * step > reach:
            share = left
        shares.append(share)
        left = (left - share) * sides
        scale = scale * sides
    last = len(shares) - 1
    return gathered((extra, share * sides ** (last - extra)) for extra, share in enumerate(shares))


def _kept_from_growing_pool(pool: Pool, reach: int, work: Work) -> Distribution:
    """Handle `!` with keep or drop. The pool ends as `dice` stopped dice plus exploded ones."""
    stop, go = _split(pool, _fair(pool))
    on_top = max(stop.weights) < min(go.weights)
    if pool.reroll or pool.reroll_once or not (on_top or max(go.weights) < min(stop.weights)):
        raise OutOfReach("no exact odds for keeping from ! dice with rerolls or a middle face")
    dice = pool.dice
    parts = []
    for extra, share in _extra_dice(dice, stop, go, reach, work).weights.items():
        lower, upper = ((stop, dice), (go, extra)) if on_top else ((go, extra), (stop, dice))
        start, end = kept(pool.keeps, dice + extra)
        below = kept_sum(*lower, min(start, lower[1]), min(end, lower[1]), pool.score, work)
        above = kept_sum(*upper, max(0, start - lower[1]), end - lower[1], pool.score, work)
        parts.append((share, combined(below, above, add, work)))
    return mixed(parts, work)


def _kept_from_unlike_throws(
    pool: Pool, first: Distribution, reach: int, work: Work
) -> Distribution:
    """Handle `!o` or `!p` with keep or drop, by counting first and later throws that explode."""
    stop, go = _split(pool, first)
    later_stop, later_go = _later_throw(pool)
    bursts = repeated(gathered([(0, stop.total), (1, go.total)]), pool.dice, work)
    parts = []
    for burst, burst_share in bursts.weights.items():
        settled = [(stop, pool.dice - burst), (go, burst), (later_stop, burst)]
        pools = []
        for extra, share in _extra_dice(burst, later_stop, later_go, reach, work).weights.items():
            start, end = kept(pool.keeps, pool.dice + burst + extra)
            kinds = [*settled, (later_go, extra)]
            pools.append((share, kept_from_unlike(kinds, start, end, pool.score, work)))
        parts.append((burst_share, mixed(pools, work)))
    return mixed(parts, work)

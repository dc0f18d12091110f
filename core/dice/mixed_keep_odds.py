"""Exact odds for keeping the highest or lowest of several different rolls."""

from collections import defaultdict
from collections.abc import Callable
from math import comb, prod
from operator import add

from fracas.core.dice.weights import Distribution, Work, certain, combined, gathered, repeated

Kind = tuple[Distribution, int]
"""A roll's distribution, and the number of such rolls."""


def kept_from_unlike(
    kinds: list[Kind], start: int, stop: int, score: Callable[[int], int], work: Work
) -> Distribution:
    """Find the distribution of the total score of rolls `start` to `stop`, sorted lowest first."""
    kinds = [(roll, count) for roll, count in kinds if count]
    rolls = sum(count for _, count in kinds)
    if start >= stop:
        return certain(0)
    if stop - start == rolls:
        return _sum_of_all(kinds, score, work)
    # `_deal` stops at the last kept position, so start from the nearer end.
    from_top = rolls - start < stop
    if from_top:
        start, stop = rolls - stop, rolls - start
    values = [(value, kind) for kind, (roll, _) in enumerate(kinds) for value in roll.weights]
    return _deal(kinds, sorted(values, reverse=from_top), start, stop, score, work)


def _sum_of_all(kinds: list[Kind], score: Callable[[int], int], work: Work) -> Distribution:
    total = certain(0)
    for roll, count in kinds:
        scored = gathered((score(value), weight) for value, weight in roll.weights.items())
        total = combined(total, repeated(scored, count, work), add, work)
    return total


def _deal(
    kinds: list[Kind],
    values: list[tuple[int, int]],
    start: int,
    stop: int,
    score: Callable[[int], int],
    work: Work,
) -> Distribution:
    """Assign rolls to each (value, kind) in turn, tracking sums by the rolls still unassigned."""
    counts = tuple(count for _, count in kinds)
    bits = sum(roll.bits * count for roll, count in kinds)
    ahead = [roll.total for roll, _ in kinds]  # The weight of each kind's values yet to come.
    settled: dict[int, int] = defaultdict(int)
    waiting: dict[tuple[int, ...], dict[int, int]] = {counts: {0: 1}}
    for value, kind in values:
        weight = kinds[kind][0].weights[value]
        worth = score(value)
        ahead[kind] -= weight
        after: dict[tuple[int, ...], dict[int, int]] = defaultdict(lambda: defaultdict(int))
        for undealt, sums in waiting.items():
            before = sum(counts) - sum(undealt)
            left = undealt[kind]
            # At a kind's last value, all its remaining rolls must take that value.
            choices = range(0 if ahead[kind] else left, left + 1)
            work.spend(len(choices) * (2 * len(sums) + 2 * len(kinds) + 20), bits, bits // 8 + 64)
            for more in choices:
                rest = (*undealt[:kind], left - more, *undealt[kind + 1 :])
                gain = worth * max(0, min(stop, before + more) - max(start, before))
                ways = comb(left, more) * weight**more
                if before + more >= stop:
                    into = settled
                    ways = ways * prod(map(pow, ahead, rest))
                else:
                    into = after[rest]
                for total, found in sums.items():
                    into[total + gain] += found * ways
        waiting = after
    return gathered(settled.items())

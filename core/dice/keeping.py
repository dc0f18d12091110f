"""Exact odds of the dice that are kept from a sorted pool."""

from collections import defaultdict
from collections.abc import Callable
from itertools import accumulate, groupby
from math import comb
from operator import add, sub

from fracas.core.dice.mixed_keep_odds import kept_from_unlike
from fracas.core.dice.weights import Distribution, Work, certain, far_apart, gathered, repeated

Faces = list[tuple[int, int]]
"""The score and the weight of each value of a die, in order."""


def kept_sum(
    die: Distribution, dice: int, start: int, stop: int, score: Callable[[int], int], work: Work
) -> Distribution:
    """Find the distribution of the total score of dice `start` to `stop`, sorted lowest first."""
    if start >= stop:
        return certain(0)
    faces = [(score(value), weight) for value, weight in sorted(die.weights.items())]
    if stop - start == dice or len(faces) == 1:
        return repeated(gathered(faces), stop - start, work)
    scores = [score for score, _ in faces]
    if far_apart(scores):
        return kept_from_unlike([(die, dice)], start, stop, score, work)
    bits = dice * die.bits
    charge_keeping(len(faces), max(scores) - min(scores), dice, range(start, stop), bits, work)
    if stop == dice:
        return _best(faces[::-1], dice, stop - start, bits, work)
    if start == 0:
        return _best(faces, dice, stop, bits, work)
    return _middle(faces, dice, start, stop, bits, work)


def charge_keeping(faces: int, spread: int, dice: int, kept: range, bits: int, work: Work) -> None:
    """Charge `work` for the predictable part of the cost of `kept_sum`."""
    if kept.start and kept.stop < dice:
        work.spend(5 * faces * dice * dice, bits)
    else:
        keep = len(kept)
        work.spend(30 * faces * keep, bits, bits // 16 + 64)
        work.spend(faces * keep * (keep - 1) * (spread + 1) // 4, bits)


def _best(faces: Faces, dice: int, keep: int, bits: int, work: Work) -> Distribution:
    """Sum the best `keep` dice: take each face as the worst kept, and count the dice above it."""
    scores = [score for score, _ in faces]
    spread = max(scores) - min(scores)
    weights: dict[int, int] = defaultdict(int)
    better: dict[int, int] = defaultdict(int)
    worse = sum(weight for _, weight in faces)
    dropped = dice - keep
    for score, weight in faces:
        worse -= weight
        runs = _runs(better, score) if keep > 1 else []
        work.spend(max(0, len(runs) - 1) * keep * keep * (spread + 1), bits)
        # `ways` counts how `rest` dice show this face or worse, with at most `dropped` worse.
        ways = (weight + worse) ** dropped
        spill = worse ** (dropped + 1)
        lowest = 0
        sums = [0]
        for rest in range(dropped + 1, dice + 1):
            ways = (weight + worse) * ways - comb(rest - 1, dropped) * spill
            spill *= weight
            lowest, sums = _times(lowest, sums, runs) if rest > dropped + 1 else (0, [0])
            sums[-lowest] += comb(dice, rest) * ways
        for value, found in enumerate(sums, lowest + keep * score):
            weights[value] += found
        better[score] += weight
    return gathered(weights.items())


def _runs(better: dict[int, int], score: int) -> list[tuple[int, int, int]]:
    """Group the better faces, minus `score`, into (first, length, weight) runs of equal weight."""
    ordered = enumerate(sorted(better.items()))
    groups = groupby(ordered, key=lambda item: (item[1][0] - item[0], item[1][1]))
    runs = [(weight, [value for _, (value, _) in group]) for (_, weight), group in groups]
    return [(values[0] - score, len(values), weight) for weight, values in runs]


def _times(lowest: int, sums: list[int], runs: list[tuple[int, int, int]]) -> tuple[int, list[int]]:
    """Convolve the sums with one more better die. The result always has an entry for 0."""
    if not runs:
        return 0, [0]
    start = min(0, lowest + runs[0][0])
    stop = max(1, lowest + len(sums) + runs[-1][0] + runs[-1][1] - 1)
    product = [0] * (stop - start)
    for index, (first, length, weight) in enumerate(runs):
        running = list(accumulate(sums + [0] * (length - 1)))
        part = running[:length] + list(map(sub, running[length:], running))
        if weight != 1:
            part = [found * weight for found in part]
        place = slice(lowest + first - start, lowest + first - start + len(part))
        product[place] = map(add, product[place], part) if index else part
    return start, product


def _middle(faces: Faces, dice: int, start: int, stop: int, bits: int, work: Work) -> Distribution:
    """Sum a middle slice: assign dice to faces from the lowest up, tracking each possible sum."""
    placed: dict[int, dict[int, int]] = {0: {0: 1}}
    for score, weight in faces:
        work.spend(2 * sum(len(sums) * (dice - n + 1) for n, sums in placed.items()), bits)
        after: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        for before, sums in placed.items():
            for more in range(dice - before + 1):
                gain = score * max(0, min(stop, before + more) - max(start, before))
                ways = comb(dice - before, more) * weight**more
                into = after[before + more]
                for value, found in sums.items():
                    into[value + gain] += found * ways
        placed = after
    return gathered(placed[dice].items())

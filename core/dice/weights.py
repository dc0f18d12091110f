"""Whole-number distributions, their arithmetic, and the budget that bounds it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from math import ceil, lcm, log
from operator import add
from typing import NamedTuple

from fracas.core.errors import OutOfReach

NEGLIGIBLE = 10**18
"""Open-ended dice are expanded until one part in this many is left, far beyond `CUT`."""
_MOST_STEPS = 30_000_000
_STEPS_A_DIE = 300
"""About the work that gives as much JSON as one die of a roll."""
_FEWEST_DICE = 1000
"""Any limit on dice leaves the work of this many, which is enough for the games' own rolls."""


class Work:
    """A budget of steps, each about 0.1 microseconds. Callers charge it before doing the work."""

    def __init__(self, steps: int = _MOST_STEPS, limit: str = "a few seconds' work") -> None:
        self._left = steps
        self._limit = limit

    def spend(self, steps: int, bits: int = 0, other_bits: int = 64) -> None:
        """Charge for `steps` multiplications of numbers of these sizes. Raise if over budget."""
        self._left -= steps + steps * bits * other_bits // 90_000
        if self._left < 0:
            raise OutOfReach(f"exact odds for this are past the limit of {self._limit}")

    def forecast(self) -> "Work":
        """Copy the budget, to check ahead that certain future work will fit."""
        return Work(self._left, self._limit)


def work_for(max_dice: int | None) -> Work:
    """Make the budget for exact odds, in proportion to any limit on a command's dice."""
    if max_dice is None or _STEPS_A_DIE * max_dice >= _MOST_STEPS:
        return Work()
    return Work(_STEPS_A_DIE * max(max_dice, _FEWEST_DICE), f"--max-dice {max_dice}")


class Distribution(NamedTuple):
    """Each value's weight, out of `total`."""

    weights: dict[int, int]
    total: int

    @property
    def bits(self) -> int:
        return self.total.bit_length()


def certain(value: int) -> Distribution:
    return Distribution({value: 1}, 1)


def gathered(pairs: Iterable[tuple[int, int]]) -> Distribution:
    """Build a distribution from (value, weight) pairs, adding up repeated values."""
    weights: dict[int, int] = defaultdict(int)
    for value, weight in pairs:
        if weight:
            weights[value] += weight
    return Distribution(dict(weights), sum(weights.values()))


def combined(
    left: Distribution, right: Distribution, operation: Callable[[int, int], int], work: Work
) -> Distribution:
    work.spend(4 * len(left.weights) * len(right.weights), left.bits, right.bits // 4 + 16)
    return gathered(
        (operation(a, b), a_weight * b_weight)
        for a, a_weight in left.weights.items()
        for b, b_weight in right.weights.items()
    )


def charge_mixing(values: int, common_total: int, work: Work) -> None:
    work.spend(4 * values, common_total.bit_length(), 256)


def mixed(parts: Iterable[tuple[int, Distribution]], work: Work) -> Distribution:
    """Mix distributions by weight. Raise as soon as the parts so far would exceed the budget."""
    found = []
    common = 1
    values = 0
    for share, part in parts:
        found.append((share, part))
        common = lcm(common, part.total)
        values = values + len(part.weights)
        charge_mixing(values, common, work.forecast())
    charge_mixing(values, common, work)
    scaled = [(share * (common // part.total), part) for share, part in found]
    return gathered(
        (value, weight * scale) for scale, part in scaled for value, weight in part.weights.items()
    )


def far_apart(values: Collection[int]) -> bool:
    """Whether a table of every number from the least to the greatest would be nearly empty."""
    return max(values) - min(values) > 200 * len(values)


def repeated(die: Distribution, times: int, work: Work, reach: int | None = None) -> Distribution:
    """Sum `times` identical dice. With `reach`, lump together the negligible tail beyond it."""
    if times == 1:
        return die
    lowest = min(die.weights)
    span = max(die.weights) - lowest
    if not times or not span:
        return certain(lowest * times)
    if len(die.weights) == span + 1 and len(set(die.weights.values())) == 1:
        return fair_sum(range(lowest, lowest + span + 1), times, work)
    if reach is None and far_apart(die.weights):
        found = die
        for _ in range(times - 1):
            found = combined(found, die, add, work)
        return found
    weights, total = _loaded_sum(die, times, work, reach)
    return Distribution({v: w for v, w in enumerate(weights, lowest * times) if w}, total)


def charge_fair_sum(sides: int, times: int, work: Work) -> None:
    work.spend(30 * (sides - 1) * times, times * sides.bit_length())


def fair_sum(values: range, times: int, work: Work) -> Distribution:
    """Sum fair dice: expand ((1 - x^s) / (1 - x))^n, by the recurrence from its derivative."""
    sides = len(values)
    span = (sides - 1) * times
    charge_fair_sum(sides, times, work)
    p = [0] * sides + [1]
    for k in range(span // 2):
        step = (k + times) * p[-1] + (k + 1 - sides - times * sides) * p[-sides]
        p.append((step + (span - k + sides) * p[-sides - 1]) // (k + 1))
    half = p[sides:]
    weights = half + half[: span + 1 - len(half)][::-1]
    return Distribution(dict(enumerate(weights, values[0] * times)), sides**times)


def _loaded_sum(
    die: Distribution, times: int, work: Work, reach: int | None
) -> tuple[list[int], int]:
    """Sum weighted dice: raise a polynomial to a power, by J. C. P. Miller's recurrence."""
    (lowest, lead), *others = sorted(die.weights.items())
    terms = [(value - lowest, weight) for value, weight in others]
    span = terms[-1][0] * times
    bits = die.bits * times
    cost = 3 * len(terms) + 30
    work.spend(cost * (span if reach is None else times), bits, die.bits + 32)
    total = die.total**times
    p = [lead**times]
    left = total - p[0]
    negligible = total // NEGLIGIBLE
    for k in range(1, span + 1):
        if reach is not None:
            if k > reach and left <= negligible:
                return [*p, left], total
            work.spend(cost, bits, die.bits // 3 + 16)
        step = sum(((times + 1) * j - k) * weight * p[k - j] for j, weight in terms if j <= k)
        p.append(step // (k * lead))
        left -= p[-1]
    return p, total


def open_ended(stop: Distribution, go: Distribution, reach: int, work: Work) -> Distribution:
    """Sum throws until one is from `stop`, exactly up to `reach`. `go` shares `stop`'s scale."""
    steps = {value: weight for value, weight in go.weights.items() if value}
    if not steps:
        return stop
    if min(steps) < 0:
        raise OutOfReach("dice that explode on a minus have no exact odds")
    # A throw of 0 that rolls again changes no odds, so leave it out of the scale.
    scale = stop.total + sum(steps.values())
    throws = ceil(log(NEGLIGIBLE) / log(scale / sum(steps.values())))
    horizon = max(throws * max(steps), reach + 1)
    depth = horizon // min(steps) + 1
    bits = depth * scale.bit_length()
    visited = depth if len(steps) == 1 else horizon
    work.spend(horizon + 3 * visited * (len(stop.weights) + len(steps)), bits)
    going = {0: scale**depth}
    weights: dict[int, int] = defaultdict(int)
    least = min(stop.weights)
    for value in range(horizon):
        if share := going.pop(value, 0) // scale:
            for face, weight in stop.weights.items():
                weights[value + face] += share * weight
            for face, weight in steps.items():
                going[value + face] = going.get(value + face, 0) + share * weight
    for value, weight in going.items():
        weights[value + least] += weight
    return Distribution(dict(weights), scale**depth)

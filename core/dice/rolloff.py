"""The exact chance that each entrant comes first in a roll-off."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import comb, lcm, prod

from fracas.core.dice.weights import Distribution, Work, gathered

Field = tuple[int, ...]
"""How many entrants there are with each bonus."""


def first_place(bonuses: Sequence[int], sides: int, work: Work) -> Distribution:
    """Find the distribution of the winner's index. Entrants with equal bonuses share the work."""
    entered = Counter(bonuses)
    kinds = list(entered)
    work.spend(12 * prod(comb(count + 2, 2) for count in entered.values()) * (sides + len(kinds)))
    chances: dict[Field, list[Fraction]] = {}
    # A tie leads to a smaller field or the same one, so solve the smaller fields first.
    for field in product(*(range(count + 1) for count in entered.values())):
        if sum(field) == 1:
            chances[field] = [Fraction(count) for count in field]
        elif any(field):
            ties = _ties_at_the_top(kinds, field, sides)
            ties.pop(field, None)
            total = sum(ties.values())
            chances[field] = [
                _weighted_sum([(ways, chances[tie][kind]) for tie, ways in ties.items()]) / total
                for kind in range(len(kinds))
            ]
    by_kind = dict(zip(kinds, chances[tuple(entered.values())], strict=True))
    each = [by_kind[bonus] / entered[bonus] for bonus in bonuses]
    scale = lcm(*(chance.denominator for chance in each))
    return gathered((place, int(chance * scale)) for place, chance in enumerate(each))


def _weighted_sum(terms: list[tuple[int, Fraction]]) -> Fraction:
    scale = lcm(*(chance.denominator for _, chance in terms))
    return Fraction(sum(w * c.numerator * (scale // c.denominator) for w, c in terms), scale)


def _ties_at_the_top(bonuses: list[int], field: Field, sides: int) -> dict[Field, int]:
    """Count the ways in which each subset of the field can tie for the highest total."""
    ties: Counter[Field] = Counter()
    best = max(bonus for bonus, count in zip(bonuses, field, strict=True) if count)
    for top in range(best + 1, best + sides + 1):
        ways: dict[Field, int] = {(): 1}
        for bonus, count in zip(bonuses, field, strict=True):
            below = max(0, min(sides, top - bonus - 1))
            tying = range(count + 1 if top - bonus <= sides else 1)
            options = [(n, comb(count, n) * below ** (count - n)) for n in tying]
            ways = {(*tie, n): w * more for tie, w in ways.items() for n, more in options if more}
        ties.update(ways)
    return {tie: found for tie, found in ties.items() if any(tie)}

"""The totals that some dice can give."""

from bisect import bisect_left
from functools import cached_property

from fracas.core.dice.bounds import ENDLESS, bounds
from fracas.core.dice.tree import Expression
from fracas.core.errors import OutOfReach

_MOST_STEPS = 20_000


class Totals:
    """Dice that are too much work to list are taken to give every total between their ends."""

    def __init__(self, dice: Expression) -> None:
        self._dice = dice
        self._low, self._high, _ = bounds(dice)

    def first_between(self, low: int, high: int) -> int | None:
        """Return the lowest total from `low` to `high` that the dice can give, or None."""
        first = max(low, self._low)
        if first > min(high, self._high):
            return None
        if self._listed is None:
            return int(first)
        later = self._listed[bisect_left(self._listed, low) :][:1]
        return next((total for total in later if total <= high), None)

    @cached_property
    def _listed(self) -> list[int] | None:
        has_no_gaps = self._dice.additive and all(pool.bare for pool in self._dice.pools)
        if has_no_gaps or self._high - self._low == ENDLESS:
            return None
        from fracas.core.dice.distribution import distribution
        from fracas.core.dice.weights import Work

        try:
            return sorted(distribution(self._dice, Work(_MOST_STEPS)).weights)
        except OutOfReach:
            return None

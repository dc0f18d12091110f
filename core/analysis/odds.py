"""The exact odds of any rule, from running it against the enumerating source."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple, TypeAlias, TypeVar

from fracas.core.dice.enumeration import enumerate_rule
from fracas.core.dice.sources import Dice
from fracas.core.dice.weights import work_for

Value: TypeAlias = int | bool | str | None
R = TypeVar("R")


class Odds(NamedTuple):
    """Odds as whole-number weights. `outcomes` and `cut` (the unlisted tail) sum to `total`."""

    outcomes: list[tuple[Value, int]]
    success: int | None
    cut: int
    total: int

    @property
    def numeric(self) -> bool:
        return all(type(value) is int for value, _ in self.outcomes)

    @property
    def mean(self) -> float | None:
        if not self.numeric:
            return None
        return sum(int(value or 0) * weight for value, weight in self.outcomes) / (
            self.total - self.cut
        )


def odds(
    rule: Callable[[Dice], R],
    read: Callable[[R], Value],
    succeeds: Callable[[R], bool | None] | None = None,
    *,
    fractions: bool = False,
    max_dice: int | None = None,
) -> Odds:
    """Compute the exact odds of `read(rule(dice))`.

    `fractions` budgets for reducing them. `max_dice` lowers the limit on the work.
    """

    def outcome(dice: Dice) -> tuple[bool | None, Value]:
        result = rule(dice)
        # Success is read first: it splits an open-ended roll exactly, before any tail is cut.
        return succeeds(result) if succeeds else None, read(result)

    work = work_for(max_dice)
    weights, total = enumerate_rule(outcome, work)
    if fractions:
        work.spend(4 * len(weights), total.bit_length(), total.bit_length())
    by_value: dict[Value, int] = defaultdict(int)
    success = None
    cut = 0
    for ((succeeded, value), in_tail), weight in weights.items():
        if succeeded is not None:
            success = (success or 0) + (weight if succeeded else 0)
        if in_tail:
            cut += weight
        else:
            by_value[value] += weight
    return Odds(sorted(by_value.items(), key=_ascending), success, cut, total)


def _ascending(outcome: tuple[Value, int]) -> tuple[int, int, str]:
    """Sort key: None first, then numbers and booleans, then strings."""
    value = outcome[0]
    if isinstance(value, str):
        return 2, 0, value
    return (0, 0, "") if value is None else (1, value, "")

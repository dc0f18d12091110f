"""Sums: the numbers of actions and effects that are written with `@key` or with dice."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from fracas.core.dice.tree import MAX_LENGTH
from fracas.core.dice.weapons import Weapon
from fracas.core.errors import FracasError, quoted
from fracas.core.model.keys.amounts import OF_THE_TARGET, Amount, AmountField
from fracas.core.model.keys.fields import Key, Number, Schema

Lookup = Callable[[str], int]
"""Gives the value of one of an `Amount`'s keys."""

_TERM = r"(?:-?(?:min|max|ceil|floor|round)?\( ?)*+-?(?:@(?:target\.)?[^\W\d]++|[0-9.]++)(?: ?\))*+"
SUM = rf"(?=[0-9(@mcfr]){_TERM}(?: ?[-+*/x,] ?{_TERM})*+"
"""Matches a sum with no dice inside a phrase, such as the `7-@level` of `7-@level st`."""

_NOT_A_PLAIN_NUMBER = r"[0-9)] ?[dD]|[dD][0-9%]|@"


class Sum(NamedTuple):
    """A number that is worked out when it is needed, and then kept from `low` to `high`."""

    amount: Amount
    low: int
    high: int

    @property
    def reads_the_target(self) -> bool:
        return any(key.startswith(OF_THE_TARGET) for key in self.amount.keys)

    def dice(self, lookup: Lookup) -> Weapon:
        return self.amount.given([lookup(key) for key in self.amount.keys])

    def within_range(self, total: float) -> int:
        return int(max(self.low, min(self.high, total)))

    def value(self, lookup: Lookup) -> int:
        """Work out a sum that has no dice."""
        return self.within_range(self.dice(lookup).low)


Sums = tuple[tuple[str, Sum], ...]
"""Each sum, with the name of the number that it stands for."""


def looks_like_a_sum(text: str) -> bool:
    return bool(re.search(_NOT_A_PLAIN_NUMBER, text[:MAX_LENGTH]))


def sums_in(given: Mapping[str, object]) -> Sums:
    return tuple((key, value) for key, value in given.items() if isinstance(value, Sum))


class NumberOrSum(Number):
    """A whole number, or a sum that is kept in the same range but never below `least`."""

    def __init__(
        self, plain: Number, numbers: Mapping[str, Key], *, dice: bool, least: int | None = None
    ) -> None:
        vars(self).update(vars(plain))
        self._plain = plain
        self._dice = dice
        self._least = plain.low if least is None else least
        self._sums = AmountField("", printed=False, numbers=numbers, pools=True, bare=True)

    def read(self, raw: object) -> Any:
        if not isinstance(raw, str) or not looks_like_a_sum(raw):
            return self._plain.read(raw)
        amount = self._sums.read(raw)
        if amount.dice.dice.pools and not self._dice:
            raise FracasError(f"cannot be rolled: write a number or a sum, not {quoted(raw)}.")
        return Sum(amount, self._least, self.high)

    def written(self, value: Any) -> object:
        return value.amount.text if isinstance(value, Sum) else value

    def schema(self) -> Schema:
        plain = self._plain.schema()
        return plain | {
            "pattern": f"{plain['pattern']}|{_NOT_A_PLAIN_NUMBER if self._dice else '@'}"
        }

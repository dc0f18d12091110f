"""Reading the numbers that a sheet gives as dice, such as `count = "1d4+1"` or `hp = "6d6+@pe"`."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from fracas.core.dice.misreadings import range_as_dice
from fracas.core.dice.tree import MAX_LENGTH
from fracas.core.errors import Code, FracasError
from fracas.core.loading.reader import Keys
from fracas.core.model.actions.dialect import numbers_of
from fracas.core.model.game import AnyGame
from fracas.core.model.keys.amounts import Amount, AmountField
from fracas.core.model.keys.fields import Key, Number, Schema

_LOOKS_LIKE_DICE = r"(?i)[0-9)] ?d|d[0-9%]|@"


class NumberOrDice(Number):
    """A sheet's number, which may also be dice or a range, if the plain field does not take it."""

    def __init__(self, plain: Number, numbers: Mapping[str, Key]) -> None:
        vars(self).update(vars(plain))
        self._plain = plain
        self._dice = AmountField("", printed=False, numbers=numbers)

    def read(self, raw: object) -> Any:
        try:
            return self._plain.read(raw)
        except FracasError:
            if isinstance(raw, str) and (dice := range_as_dice(raw)) and not self._has_ranges:
                return self._dice.read(dice)._replace(text=raw)
            if not isinstance(raw, str) or not re.search(_LOOKS_LIKE_DICE, raw[:MAX_LENGTH]):
                raise
        return self._dice.read(raw)

    def final_text(self, spelling: str, raw: object) -> str | None:
        return self._plain.final_text(spelling, raw)

    @property
    def _has_ranges(self) -> bool:
        """Whether a range means something else for this key, as in `crit = "18-20"`."""
        return re.fullmatch(self.pattern, f"{self.low}-{self.high}") is not None

    def warnings(self, value: Any) -> Iterable[tuple[Code, str]]:
        return self._dice.warnings(value) if isinstance(value, Amount) else ()

    def written(self, value: Any) -> object:
        return value.text if isinstance(value, Amount) else self._plain.written(value)

    def schema(self) -> Schema:
        plain = self._plain.schema()
        return plain | {
            "pattern": f"{plain['pattern']}|[0-9)] ?[dD]|[dD][0-9%]|@|[0-9] *[-\u2013] *[0-9]"
        }


def allow_dice(keys: Keys, game: AnyGame) -> Keys:
    """Let `count` and every number on a game's sheet be dice."""
    numbers = numbers_of(game.dialect)
    for key in (keys.by_name["count"], *numbers.values()):
        assert isinstance(key.field, Number)
        keys.replace(
            key._replace(field=NumberOrDice(key.field, numbers if key.name != "count" else {}))
        )
    return keys

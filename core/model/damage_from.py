"""`damage_from` and `immune`: what the damage to a combatant is multiplied by."""

import re
from collections.abc import Collection, Mapping
from typing import Final, NamedTuple, get_args

from fracas.core.dice.scanner import plain_forms
from fracas.core.model.actions import Kind

_MILLION = 1_000_000


class Factor(NamedTuple):
    times: float
    by: str
    """The kind or the word that gives the factor, for the log."""

    def of(self, points: int) -> int:
        """Multiply, and round down. Millionths keep 100 x 0.29 from coming to 28."""
        return points * round(self.times * _MILLION) // _MILLION

    def unless_immune(self, points: int) -> int:
        """Multiply, unless by 0: the log then shows the whole damage, stopped by immunity."""
        return self.of(points) if self.times else points


WHOLE: Final = Factor(1.0, "")
HALF: Final = Factor(0.5, "the save")


def _words(text: str) -> str:
    """Return a text's words in lower case, with one space on each side of each."""
    words = re.findall(r"[^\W_]+", plain_forms(text).casefold())
    return f" {' '.join(words)} "


class DamageFrom:
    """One sheet's factors, by kind and by word."""

    def __init__(self, factors: Mapping[str, float], immune: Collection[Kind]) -> None:
        self._words = {_words(key): Factor(times, key) for key, times in factors.items()}
        self._kinds: dict[str | None, Factor] = {}
        for kind in get_args(Kind):
            given = self._words.pop(_words(kind), WHOLE)
            self._kinds[kind] = Factor(0.0, kind) if kind in immune else given
        self._found: dict[tuple[str, str], Factor | None] = {}

    def factor(self, kind: Kind | None, damage: str, name: str) -> Factor:
        """Return the greatest factor of the words in `damage` and `name`, or else the kind's."""
        if (damage, name) not in self._found:
            written = _words(damage) + _words(name)
            fitting = [
                it for words, it in self._words.items() if words in written and words.strip()
            ]
            self._found[damage, name] = max(fitting, default=None)
        return self._found[damage, name] or self._kinds.get(kind, WHOLE)

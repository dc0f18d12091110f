"""`damage_from` and `immune`: what the damage to a combatant is multiplied by."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Final, NamedTuple, get_args

from fracas.core.dice.evaluation import Roll
from fracas.core.dice.scanner import plain_forms
from fracas.core.dice.weapons import Weapon
from fracas.core.model.actions.action import Kind

_MILLION = 1_000_000


class Factor(NamedTuple):
    """A multiplier of damage. It is kept as a fraction, so that 100 x 0.29 does not come to 28."""

    times: float
    by: str
    """The kind or the word that gives the factor, for the log."""
    numerator: int
    denominator: int

    def of(self, points: int) -> int:
        """Multiply, and round down."""
        return points * self.numerator // self.denominator

    def unless_immune(self, points: int) -> int:
        """Multiply, unless by 0: the log then shows the whole damage, stopped by immunity."""
        return self.of(points) if self.times else points


FactorOf = Callable[[Roll | None], Factor]
"""Gives the factor of one weapon against one target, from its roll or else from its means."""


def _factor(times: float, by: str) -> Factor:
    return Factor(times, by, round(times * _MILLION), _MILLION)


WHOLE: Final = _factor(1.0, "")
HALF: Final = _factor(0.5, "the save")


def spaced_words(text: str) -> str:
    """Return a text's words in lower case, with one space on each side of each."""
    words = re.findall(r"[^\W_]+", plain_forms(text).casefold())
    return f" {' '.join(words)} "


class DamageFrom:
    """One sheet's factors, by kind and by word. A key may list several, as in `fire/cold`."""

    def __init__(self, factors: Mapping[str, float], immune: Collection[Kind]) -> None:
        self._words: dict[str, Factor] = {}
        for key, times in sorted(factors.items(), key=lambda item: item[1]):
            for word in re.split("[/,]", key):
                self._words[spaced_words(word)] = _factor(times, word.strip())
        self._words.pop(spaced_words(""), None)
        self._kinds: dict[str | None, Factor] = {}
        for kind in get_args(Kind):
            given = self._words.pop(spaced_words(kind), WHOLE)
            self._kinds[kind] = _factor(0.0, kind) if kind in immune else given
        self._found: dict[tuple[str, str], Factor | None] = {}

    def factor(
        self, kind: Kind | None, damage: Weapon | None, name: str, roll: Roll | None
    ) -> Factor:
        """Return the factor of a blow. `name` is its action's or its effect's.

        Each labelled part takes the factor of its label, and the rest takes the weapon's. The
        blow's factor is their mean, weighted by what the parts rolled.
        """
        of_the_kind = self._kinds.get(kind, WHOLE)
        if damage is None or not damage.parts:
            return self._greatest(damage.text if damage else "", name) or of_the_kind
        from fracas.core.dice.labelled_parts import LABEL, weights

        of_the_weapon = self._greatest(re.sub(LABEL, " ", damage.text), name) or of_the_kind
        factors = [self._greatest(part.label, "") or of_the_weapon for part in damage.parts]
        return _weighted_mean(factors, weights(damage.parts, roll))

    def _greatest(self, text: str, name: str) -> Factor | None:
        """Return the greatest factor of the words in `text` and `name`, or None if none fits."""
        if (text, name) not in self._found:
            written = spaced_words(text) + spaced_words(name)
            fitting = [factor for words, factor in self._words.items() if words in written]
            self._found[text, name] = max(fitting, default=None)
        return self._found[text, name]


def _weighted_mean(factors: Sequence[Factor], weights: Sequence[int]) -> Factor:
    """Average some factors. A part that subtracts cannot take the mean outside their range."""
    least = min(factors)
    most = max(factors)
    if least.times == most.times or sum(weights) <= 0:
        return most
    pairs = zip(factors, weights, strict=True)
    numerator = sum(factor.numerator * weight for factor, weight in pairs)
    denominator = _MILLION * sum(weights)
    by = " and ".join(dict.fromkeys(factor.by for factor in factors if factor.by))
    mean = Factor(numerator / denominator, by, numerator, denominator)
    if mean.times <= least.times:
        return least
    return most if mean.times >= most.times else mean

"""The parts of a weapon such as `1d8[blade] + 1d6[fire]`, and how much each part weighs."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from fracas.core.dice.bounds import bounds
from fracas.core.dice.evaluation import Roll, total_of
from fracas.core.dice.notation import parse
from fracas.core.dice.tree import Expression
from fracas.core.errors import DiceError, OutOfReach

LABEL = r"\[([^\]]*)\]"
_MULTIPLIED = r"\((.*)\)\s*[*x]\s*([0-9]+)"
"""Matches a sum in brackets times a number, as in `(1d8[blade] + 1d6[fire]) x 2`."""
_THOUSANDTHS = 1000


class Part(NamedTuple):
    """One term of a weapon's sum. `times` multiplies its dice, but not its flat adds."""

    label: str
    dice: Expression
    times: int = 1

    def weight(self, total: float) -> float:
        return (total - self.dice.flat) * self.times + self.dice.flat


def labelled_parts(dice: Expression) -> tuple[Part, ...]:
    """Split a sum into its terms. If that cannot be done, the whole sum is one part."""
    notation = dice.text.partition("#")[0]
    try:
        return tuple(Part(_labels_in(term), parse(term)) for term in _terms(notation))
    except DiceError:
        return (Part(_labels_in(notation), dice),)


def _labels_in(term: str) -> str:
    return " ".join(re.findall(LABEL, term))


def _terms(notation: str) -> list[str]:
    """Cut notation before each `+` or `-` that is outside all brackets."""
    terms = [""]
    depth = 0
    for token in re.finditer(f"{LABEL}|.", notation):
        if token[0] in ("+", "-") and not depth and terms[-1].strip():
            terms.append("")
        depth += (token[0] in ("(", "{")) - (token[0] in (")", "}"))
        terms[-1] += token[0]
    return [inner for term in terms for inner in _multiplied_out(term.strip("+ "))]


def _multiplied_out(term: str) -> list[str]:
    found = re.fullmatch(_MULTIPLIED, term)
    if found is None:
        return [term]
    return [f"({inner})*{found[2]}" for inner in _terms(found[1])]


def weights(parts: Sequence[Part], roll: Roll | None) -> list[int]:
    """Weigh each part by what it rolled or, if only the roll's total is known, by its mean."""
    pools = sum(len(part.dice.pools) for part in parts)
    if roll is None or len(roll.thrown) != pools or any(part.dice.nested for part in parts):
        return [round(part.weight(_mean(part.dice)) * _THOUSANDTHS) for part in parts]
    thrown = iter(roll.thrown)
    totals = (total_of(part.dice, list(islice(thrown, len(part.dice.pools)))) for part in parts)
    return [int(part.weight(total)) for part, total in zip(parts, totals, strict=True)]


@lru_cache(maxsize=256)
def _mean(dice: Expression) -> float:
    if dice.additive and all(pool.bare for pool in dice.pools):
        low, high, _ = bounds(dice)
        return (low + high) / 2
    from fracas.core.dice.distribution import distribution
    from fracas.core.dice.weights import Work

    try:
        ways, all_ways = distribution(dice, Work())
    except OutOfReach:
        return sum(pool.dice * (pool.sides + 1) / 2 for pool in dice.pools)
    return sum(value * count for value, count in ways.items()) / all_ways

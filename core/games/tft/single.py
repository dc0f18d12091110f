"""Adjusted DX for a single attack, parry or block, given the earlier ones in the turn."""

from collections.abc import Sequence

from fracas.core.errors import FracasError
from fracas.core.games.tft.rolls import Deed, deed_penalty, talent_penalty


def adjusted_dx(
    dx: int, deed: Deed, before: Sequence[Deed], *, two_weapons: bool, talent: bool = True
) -> int:
    if [*before, deed].count("attack") > 2:
        raise FracasError("a figure makes at most two attacks in a turn, one with each weapon")
    penalty = deed_penalty(deed, before, two_weapons=two_weapons)
    return dx - penalty - talent_penalty(deed, talent=talent)

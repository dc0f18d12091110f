"""Saving rolls: a number of d6 that must total no more than an attribute."""

import re
from typing import NamedTuple

from fracas.core.dice.evaluation import Roll
from fracas.core.dice.sources import Dice, Stake
from fracas.core.dice.tree import plain
from fracas.core.model.actions.action import SaveToMake

# "3/DX", "3d/DX", "3dDX", "4 dice vs IQ", "3/adjDX".
_SAVE = r"([1-9][0-9]?) ?(?:d|(?:d6?|dice|die)? ?(?:/|vs\.?|against)) ?(?:adj ?)?(st|dx|iq)"


def read_save(text: str) -> SaveToMake | None:
    found = re.fullmatch(_SAVE, text)
    return SaveToMake(f"{found[1]}/{found[2].upper()}", int(found[1]), found[2]) if found else None


def _needed(dice: int, stat: int) -> int:
    """Return the highest roll that succeeds. Very low rolls always do, and very high never."""
    return min(max(stat, 3 * dice - 4), 4 * dice + 3)


class SavingRoll(NamedTuple):
    roll: Roll
    dice: int
    stat: int

    @property
    def needed(self) -> int:
        return _needed(self.dice, self.stat)

    @property
    def success(self) -> bool:
        return not self.roll.reaches(self.needed + 1)

    @property
    def margin(self) -> int:
        return self.stat - self.roll.total


def saving_roll(dice: Dice, who: str = "", *, save: SaveToMake, stat: int) -> SavingRoll:
    count = save.number
    what = f"{save.text} roll"
    players = dice.players
    while players and (
        by := players.stake(Stake(plain(count, 6), what, who, most=_needed(count, stat)))
    ):
        stat += by
    return SavingRoll(dice.pool(count, 6, what, who), count, stat)

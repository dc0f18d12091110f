"""Rolls against adjusted DX (adjDX), and the penalties for making several in one turn."""

from collections.abc import Sequence
from typing import Literal

from fracas.core.dice.evaluation import Roll
from fracas.core.dice.sources import Dice, Stake
from fracas.core.dice.tree import plain
from fracas.core.games.tft.switches import EDITION, Edition

Grade = Literal["triple", "double", "success", "miss", "drop", "break"]
Deed = Literal["attack", "parry", "block"]
"""The kinds of roll that add a penalty to a figure's later rolls in the turn."""

MULTIPLIERS: dict[Grade, int] = {"triple": 3, "double": 2, "success": 1}
_3D6 = plain(3, 6)
_4D6 = plain(4, 6)


class Check:
    """A roll against adjDX."""

    def __init__(self, roll: Roll, adj_dx: int, grade: Grade) -> None:
        self.roll = roll
        self.adj_dx = adj_dx
        self.grade = grade
        self.success = grade in MULTIPLIERS


def check(
    dice: Dice,
    what: str,
    who: str,
    adj_dx: int,
    four_dice: bool = False,
    edition: Edition = EDITION.default,
    fumbles: bool = True,
) -> Check:
    """Roll 3d6, or 4d6, for at most `adj_dx`. Without `fumbles`, the worst rolls just miss."""
    thrown = _4D6 if four_dice else _3D6
    best, always_misses, drops, breaks = (4, 20, 21, 23) if four_dice else (3, 16, 17, 18)
    misses = always_misses if adj_dx >= always_misses else 6 if adj_dx < 5 else adj_dx + 1
    if dice.players and (by := dice.players.stake(Stake(thrown, what, who, most=misses - 1))):
        return check(dice, what, who, adj_dx + by, four_dice, edition, fumbles)
    roll = dice.roll(thrown, what, who, False)
    grade: Grade
    if roll.reaches(misses):
        fumbled = fumbles and roll.reaches(drops)
        grade = "miss" if not fumbled else "break" if roll.reaches(breaks) else "drop"
    elif roll.reaches(best + 2) or (four_dice and edition != "legacy"):
        grade = "success"
    else:
        grade = "double" if roll.reaches(best + 1) else "triple"
    return Check(roll, adj_dx, grade)


def deed_penalty(deed: Deed, earlier: Sequence[Deed], two_weapons: bool) -> int:
    """Return the DX penalty for an attack, parry or block after earlier ones in the turn."""
    if two_weapons:
        return 2 * len(earlier) + 2
    if not earlier:
        return 0
    deeds = (*earlier, deed)
    return 2 * len(earlier) + (2 if "attack" in deeds and "parry" in deeds else 0)


def talent_penalty(deed: Deed, *, talent: bool) -> int:
    return 4 if deed == "block" and not talent else 0

"""Saving throws and skills."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from fracas.core.dice.evaluation import Roll
from fracas.core.dice.sources import Dice, Stake
from fracas.core.dice.tree import plain
from fracas.core.errors import nearest, quoted
from fracas.core.model.actions.action import SaveToMake
from fracas.core.model.keys.fields import Number, fold_key

PERCENT = Number("", pattern=r"(NUMBER) ?%?")
_BEST_SKILL = 98
_D20 = plain(1, 20)
_D100 = plain(1, 100)
# "magic 12", "vs magic 12", "save vs poison: 14+".
_SAVE = r"(?:save )?(?:vs\.? )?([^\W\d].*?):? ([0-9]{1,6})\+?"


def read_save(text: str) -> SaveToMake | None:
    found = re.fullmatch(_SAVE, text)
    return SaveToMake(f"{found[1]} {found[2]}", int(found[2]), found[1]) if found else None


def _folded(save: str) -> str:
    key = fold_key(save)
    return "horror" if key == "hf" else key


def save_named(name: str, saves: Iterable[str]) -> str | None:
    """Find a sheet's save by its exact name, or by the only match of a prefix."""
    wanted = _folded(name)
    own = {_folded(save_name): save_name for save_name in saves}
    if wanted in own:
        return own[wanted]
    alike = [
        save_name
        for key, save_name in own.items()
        if key and (key.startswith(wanted) or wanted.startswith(key))
    ]
    return alike[0] if len(alike) == 1 else None


def near_miss(name: str, who: str, saves: Collection[str]) -> str | None:
    """Return a hint if a sheet has no bonus for a save, but has one with a similar name."""
    spellings = {save_name.partition(" ")[0]: save_name for save_name in saves} | {
        save_name: save_name for save_name in saves
    }
    meant = None if save_named(name, saves) else nearest(name, spellings)
    return meant and (
        f"{who} has a bonus against {quoted(spellings[meant])}, which does not count against "
        f"{quoted(name)}. If they are the same, spell them alike."
    )


class SavingThrow(NamedTuple):
    roll: Roll
    bonus: int
    target: int

    @property
    def total(self) -> int:
        return self.roll.total + self.bonus

    @property
    def success(self) -> bool:
        return self.roll.reaches(self.target - self.bonus)

    @property
    def margin(self) -> int:
        return self.total - self.target


def saving_throw(dice: Dice, what: str, who: str = "", *, target: int, bonus: int) -> SavingThrow:
    players = dice.players
    while players and (by := players.stake(Stake(_D20, what, who, target - bonus, adds=bonus))):
        bonus += by
    return SavingThrow(dice.roll(_D20, what, who), bonus, target)


class SkillRoll(NamedTuple):
    roll: Roll
    target: int

    @property
    def success(self) -> bool:
        return not self.roll.reaches(self.target + 1)

    @property
    def margin(self) -> int:
        return self.target - self.roll.total


def skill_roll(dice: Dice, what: str, who: str = "", *, skill: int, bonus: int) -> SkillRoll:
    target = min(skill, _BEST_SKILL) + bonus
    while dice.players and (by := dice.players.stake(Stake(_D100, what, who, most=target))):
        target += by
    return SkillRoll(dice.roll(_D100, what, who), target)

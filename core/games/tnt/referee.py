"""The saves and rewards of Tunnels & Trolls, for the GM's commands between rounds."""

from collections.abc import Sequence
from typing import ClassVar, get_args

from fracas.core.dice.sources import Dice
from fracas.core.games.tnt import saves
from fracas.core.games.tnt.fighter import TntFighter
from fracas.core.games.tnt.round import TntBattle
from fracas.core.games.tnt.sheet import Attribute
from fracas.core.model.actions.action import SaveToMake
from fracas.core.model.fight.referee import Attempt, CheckResult, Referee


class TntReferee(Referee[TntBattle, TntFighter]):
    turn_seconds = 600
    recovery: ClassVar = {"con": "1 per 1d", "st": "1 per 10m", "wiz": "1 per 10m"}
    least_sheet = ("mr=20",)

    def resting_pool(self, fighter: TntFighter, name: str) -> str | None:
        """A monster's MR comes back as CON does."""
        return fighter.track if name == "con" else super().resting_pool(fighter, name)

    def keep_wounds(self, fighter: TntFighter, path: Sequence[str], value: object) -> None:
        """A new ST of 0 kills as any fall to 0 does, and a higher one takes that death back."""
        super().keep_wounds(fighter, path, value)
        if path[0] == "st":
            fighter.perished = value == 0 and fighter.dies_at_no_strength

    def renew(self, fighter: TntFighter, path: Sequence[str]) -> None:
        super().renew(fighter, path)
        if path[0] == "ap":
            fighter.ap = 0

    def save(self, dice: Dice, fighter: TntFighter, save: SaveToMake, bonus: int) -> Attempt:
        made = self.battle.roll_save(dice, fighter, save, bonus)
        return Attempt(made, made.target, under=False, stat=made.attribute - bonus, bonus=bonus)

    def stand_in(self, fighter: TntFighter, key: str) -> int | None:
        return fighter.health if fighter.monster and key in get_args(Attribute) else None

    def reward(self, fighter: TntFighter, made: CheckResult) -> None:
        assert isinstance(made, saves.Save)
        fighter.earn(made)


REFEREE = TntReferee

"""The saves and rewards of Tunnels & Trolls, for the GM's commands between rounds."""

from fracas.core.dice.sources import Dice
from fracas.core.games.tnt import saves
from fracas.core.games.tnt.fighter import TntFighter
from fracas.core.games.tnt.round import TntBattle
from fracas.core.model.actions import SaveToMake
from fracas.core.model.referee import Attempt, CheckResult, Referee


class TntReferee(Referee[TntBattle, TntFighter]):
    def save(self, dice: Dice, fighter: TntFighter, save: SaveToMake, bonus: int) -> Attempt:
        made = self.battle.roll_save(dice, fighter, save, bonus)
        return Attempt(made, made.target, under=False, stat=made.attribute - bonus, bonus=bonus)

    def reward(self, fighter: TntFighter, made: CheckResult) -> None:
        assert isinstance(made, saves.Save)
        fighter.earn(made)


REFEREE = TntReferee

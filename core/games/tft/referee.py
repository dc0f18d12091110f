"""The Fantasy Trip's saves and pools, for the GM's commands. They make nobody reel or fall."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar

from fracas.core.dice.sources import Dice
from fracas.core.games.tft.fighter import Figure
from fracas.core.games.tft.round import TftBattle
from fracas.core.games.tft.sheet import is_final_dx
from fracas.core.model.actions.action import SaveToMake
from fracas.core.model.fight.referee import Attempt, Referee


class TftReferee(Referee[TftBattle, Figure]):
    turn_seconds = 5
    recovery: ClassVar = {"st": "1 per 2d", "fatigue": "1 per 15m"}
    least_sheet = ("st=10", "dx=10", "weapon=1d")

    def recover(self, fighter: Figure, pool: str, points: int) -> None:
        """The rate for ST is for wounds alone."""
        if pool == "st":
            super().refill(fighter, pool, points)
        else:
            self.refill(fighter, pool, points)

    def renew(self, fighter: Figure, path: Sequence[str]) -> None:
        super().renew(fighter, path)
        fighter.broken = tuple(key for key in fighter.broken if key != path[0])
        fighter.shield_lost = fighter.shield_lost and path[0] != "shield"

    def hints_for_set(
        self, fighter: Figure, sheet: Mapping[str, Any], changed: Collection[str]
    ) -> list[str]:
        wears_something_else = "armor" in changed or "shield" in changed
        hints = super().hints_for_set(fighter, sheet, changed)
        if wears_something_else and "dx" not in changed and is_final_dx(sheet.get("dx")):
            hints.append(
                f"hint: {fighter.name}'s dx of {sheet['dx']} is final, so armour does not change "
                "it. Set a plain dx for named armour to lower, or a new final one."
            )
        return hints

    def save(self, dice: Dice, fighter: Figure, save: SaveToMake, bonus: int) -> Attempt:
        made = self.battle.roll_save(dice, fighter, save, bonus)
        return Attempt(made, made.needed, under=True, stat=made.stat - bonus, bonus=bonus)

    def pools(self, fighter: Figure) -> dict[str, str]:
        return super().pools(fighter) | {"fatigue": "st"}

    def drain(self, fighter: Figure, pool: str, points: int) -> None:
        """Drain a pool. Drained ST counts as fatigue, not as wounds."""
        if pool in ("st", "fatigue"):
            fighter.spend("st", points)
        else:
            super().drain(fighter, pool, points)

    def refill(self, fighter: Figure, pool: str, points: int) -> None:
        """Refill a pool. ST recovers fatigue first, and then wounds."""
        if pool == "st":
            super().refill(fighter, pool, max(0, points - fighter.spent.get("st", 0)))
        fighter.spend("st" if pool == "fatigue" else pool, -points)


REFEREE = TftReferee

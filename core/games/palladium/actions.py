"""The rolls and the damage that Palladium gives to actions."""

from fracas.core.dice.sources import Dice
from fracas.core.games.palladium import events
from fracas.core.games.palladium.events import Event
from fracas.core.games.palladium.fighter import PalladiumFighter
from fracas.core.games.palladium.mega import worth
from fracas.core.games.palladium.saves import SavingThrow, saving_throw
from fracas.core.games.palladium.sheet import Rules
from fracas.core.model.actions import Save
from fracas.core.model.battle import Battle, Harm
from fracas.core.model.modifiers import Terms


class BattleWithActions(Battle[PalladiumFighter, Rules, Event]):
    def opposite(self, fighter: PalladiumFighter) -> int:
        """An outnumbered side spreads its later attacks."""
        side = self.sides[fighter.side]
        position, own = self.position(fighter), len(side.standing)
        spreads = self.mid_round and own < len(side.enemy.standing)
        return position + fighter.attacks_made * own if spreads else position

    def clock(self, fighter: PalladiumFighter) -> int | None:
        return fighter.second if self.mid_round else None

    def roll_save(
        self, dice: Dice, fighter: PalladiumFighter, save: Save, bonus: int = 0
    ) -> SavingThrow:
        bonus += fighter.save_bonus(save.attribute)
        what = f"save against {save.attribute}"
        return saving_throw(dice, what, fighter.name, target=save.number, bonus=bonus)

    def resists(
        self, dice: Dice, fighter: PalladiumFighter, save: Save, against: str, bonus: int = 0
    ) -> bool:
        made = self.roll_save(dice, fighter, save, bonus)
        if self.tell:
            self.tell(
                events.SavingThrow(
                    actor=fighter.name,
                    against=against,
                    roll=made.roll,
                    total=made.total,
                    needed=made.target,
                    success=made.success,
                )
            )
        return made.success

    def harm(self, target: PalladiumFighter, harm: Harm, stopped: Terms = ()) -> int:
        """It goes to the body, unless it is from an action and there is M.D.C. armour."""
        on_armor = harm.action is not None and target.mdc > 0
        each = 1
        if target.mega_damage:
            each = worth(harm.dice, against_mdc=on_armor or target.mega_creature)
        hits = harm.points * max(1, each)
        cause = harm.action.kind if harm.action else "effect"
        immune = harm.action is not None and harm.action.kind in target.immune
        if immune or not each:
            stopped = (("immune" if immune else "not-mega", hits),)
            self.hurt(target, 0, cause, harm.actor, hits, stopped, harm.source)
            return 0
        to_mdc, to_body = (min(hits, target.mdc), 0) if on_armor else (0, hits)
        stopped = target.wear(to_mdc=to_mdc, to_body=to_body)
        self.hurt(target, to_body, cause, harm.actor, hits, stopped, harm.source)
        return to_body

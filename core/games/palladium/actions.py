"""The rolls and the damage that Palladium gives to actions."""

from fracas.core.dice.sources import Dice
from fracas.core.games.palladium import events
from fracas.core.games.palladium.events import Event
from fracas.core.games.palladium.exchange import absorb
from fracas.core.games.palladium.fighter import PalladiumFighter
from fracas.core.games.palladium.mega import worth
from fracas.core.games.palladium.saves import SavingThrow, saving_throw
from fracas.core.games.palladium.sheet import Rules
from fracas.core.model.actions import Save
from fracas.core.model.battle import Battle, Harm
from fracas.core.model.events import Cause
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

    def harm(self, target: PalladiumFighter, harm: Harm) -> Terms:
        """M.D.C. armour takes an action's damage, but other armour only what `meets_armor`."""
        on_mdc = (harm.meets_armor or harm.action is not None) and target.mdc > 0
        each = 1
        if target.mega_damage and harm.dice:
            each = worth(harm.dice, against_mdc=on_mdc or target.mega_creature)
        hits, to_body = harm.points * max(1, each), 0
        stopped: Terms
        if harm.action and harm.action.kind in target.immune:
            stopped = (("immune", hits),)
        elif not each:
            stopped = (("not-mega", hits),)
        elif on_mdc:
            stopped = target.wear(to_mdc=min(hits, target.mdc))
        else:
            to_armor, to_body = absorb(hits, target.asdc if harm.meets_armor else 0)
            stopped = target.wear(to_armor=to_armor, to_body=to_body)
        cause: Cause = harm.action.kind if harm.action else "effect"
        self.hurt(target, to_body, cause, harm.actor, hits, stopped, harm.source)
        return stopped

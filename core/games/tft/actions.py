"""The rolls and the costs that The Fantasy Trip gives to actions."""

from fracas.core.dice.sources import Dice
from fracas.core.games.tft import events
from fracas.core.games.tft.action_keys import is_missile_spell
from fracas.core.games.tft.attacks import exposure
from fracas.core.games.tft.checks import MULTIPLIERS, check
from fracas.core.games.tft.events import Event
from fracas.core.games.tft.figure import Figure, TftOrder
from fracas.core.games.tft.saves import SavingRoll, saving_roll
from fracas.core.games.tft.sheet import Rules
from fracas.core.games.tft.wounds import knock_down, shake
from fracas.core.model.actions import Action, Save
from fracas.core.model.battle import Battle, Harm
from fracas.core.model.modifiers import Terms, total


class BattleWithActions(Battle[Figure, Rules, Event]):
    def roll_save(self, dice: Dice, fighter: Figure, save: Save, bonus: int = 0) -> SavingRoll:
        stats = {"st": fighter.health, "dx": fighter.adj_dx, "iq": fighter.sheet.iq or 0}
        return saving_roll(dice, fighter.name, save=save, stat=stats[save.attribute] + bonus)

    def resists(
        self, dice: Dice, fighter: Figure, save: Save, against: str, bonus: int = 0
    ) -> bool:
        made = self.roll_save(dice, fighter, save, bonus)
        if self.tell:
            self.tell(
                events.SavingRoll(
                    actor=fighter.name,
                    against=against,
                    save=save.text,
                    roll=made.roll,
                    needed=made.needed,
                    success=made.success,
                    modifiers=(
                        fighter.dx_modifiers()
                        if save.attribute == "dx"
                        else fighter.changes_to(save.attribute)
                    ),
                )
            )
        return made.success

    def cast(
        self, dice: Dice, caster: Figure, order: TftOrder, target: Figure, cost: int
    ) -> tuple[int, int]:
        """Roll against adjDX. In `legacy`, 17 and 18 cost all the points, and 18 is a fall."""
        spell = order.action
        assert spell
        missile = is_missile_spell(spell)
        modifiers = order.modifiers + (exposure(self, target) if missile else ())
        if dice.players:
            dice.players.aim("harm", target.name if spell.aim else caster.name)
        made = check(
            dice,
            f"cast {spell.name}",
            caster.name,
            caster.adj_dx + total(modifiers),
            four_dice=missile and target.evades("missiles"),
            edition=self.rules.edition,
            fumbles=self.rules.edition == "legacy",
        )
        if self.tell:
            self.tell(
                events.Casting(
                    actor=caster.name,
                    action=spell.name,
                    roll=made.roll,
                    adj_dx=made.adj_dx,
                    grade=made.grade if made.success else "miss",
                    modifiers=caster.dx_modifiers() + modifiers,
                    multiplies=spell.damage is not None,
                )
            )
        if made.grade == "break":
            knock_down(self, caster)
        plain_miss = made.grade == "miss" and not spell.damage
        return MULTIPLIERS.get(made.grade, 0), min(1, cost) if plain_miss else cost

    def spend(self, fighter: Figure, pool: str, points: int, action: Action) -> None:
        """ST that is spent is fatigue, which the log tells as damage."""
        if pool != "st":
            super().spend(fighter, pool, points, action)
        elif points:
            fighter.spend(pool, points)
            self.hurt(fighter, 0, "fatigue", fighter.name, points, source=action.name)

    def harm(self, target: Figure, harm: Harm) -> Terms:
        """A spell that is cast meets armour. Only damage in mid-turn can make a figure reel."""
        if harm.action and harm.action.kind == "spell" and harm.action.when is None:
            harm = harm._replace(meets_armor=True)
        stopped = super().harm(target, harm)
        if self.mid_round:
            shake(self, target, max(0, harm.points - total(stopped)))
        return stopped

"""A turn of The Fantasy Trip, in the manual's steps. There is no map: everyone is engaged."""

from collections.abc import Callable
from functools import partial
from typing import Any

from fracas.core.dice.sources import Dice
from fracas.core.dice.weapons import Weapon
from fracas.core.games.tft import events
from fracas.core.games.tft.attack import knock_down, lose_weapon, reel_or_fall
from fracas.core.games.tft.events import Event
from fracas.core.games.tft.fighter import HELPLESS, Figure, TftOrder, VerbName
from fracas.core.games.tft.orders import VERBS
from fracas.core.games.tft.rolls import MULTIPLIERS, Grade, check
from fracas.core.games.tft.saves import SavingRoll, saving_roll
from fracas.core.games.tft.sheet import Rules, Sheet, is_missile_spell
from fracas.core.games.tft.stances import announcement, stance_of
from fracas.core.games.tft.turn_order import TurnOrder, starting_order
from fracas.core.model.actions.action import Action, SaveToMake
from fracas.core.model.fight.aiming import draw_target
from fracas.core.model.fight.battle import Battle, Cast, Harm
from fracas.core.model.fight.lineup import STANDING, Lineup
from fracas.core.model.fight.modifiers import Terms, total
from fracas.core.model.fight.state import State

TftLineup = Lineup[Sheet, VerbName, Rules]

_MOVES = {verb.name: verb.handler.move for verb in VERBS if verb.handler.move}


class TftBattle(Battle[Figure, Rules, Event]):
    def __init__(self, lineup: TftLineup, state: State) -> None:
        super().__init__(lineup, state, partial(Figure, rules=lineup.rules))
        self.turn_order = TurnOrder([], 0)

    def fight(self, dice: Dice) -> None:
        figures = self.party.standing + self.foes.standing
        self._take_stances(figures)
        self.turn_order = starting_order(self, dice, figures)
        if self.emit:
            self._announce(self.emit, figures)
        while figure := self.turn_order.take_next():
            self._act(dice, figure)

    def play_idle_round(self, dice: Dice) -> None:
        """A turn with no fighting is enough to get up, rearm and stop reeling."""
        for figure in self.timed:
            figure.timers.clear()

    def _take_stances(self, figures: list[Figure]) -> None:
        for figure in figures:
            figure.begin_turn(stance_of(figure))
        if self.with_actions:
            # A fallen figure that an action revives does nothing in this turn.
            for figure in self.fighters:
                if figure.status != STANDING:
                    figure.begin_turn(HELPLESS)

    def _announce(self, emit: Callable[[Any], None], figures: list[Figure]) -> None:
        """Log the figures that will make no attack, and the orders that are impossible."""
        for figure in figures:
            for fallback in figure.stance.set_aside:
                emit(fallback)
            if "down" in figure.timers:
                emit(events.Occupied(figure.name, "getting up"))
            elif "rearming" in figure.timers:
                emit(events.Occupied(figure.name, "rearming"))
            elif event := announcement(figure):
                emit(event)

    def _act(self, dice: Dice, figure: Figure) -> None:
        """Play a figure's place in the order. In `legacy`, that ends any reeling from before it."""
        if self.before_action:
            self.before_action(figure)
        figure.just_reeled = False
        for order, held in figure.stance.moves:
            if order.at_random and figure.can_use(held):
                order = draw_target(self, dice, figure, order)
            _MOVES[order.verb](self, dice, figure, order, held)
        if figure.timers and figure.legacy and not figure.just_reeled:
            figure.timers.pop("reeling", None)

    def refresh(self, fighter: Figure) -> None:
        super().refresh(fighter)
        self.turn_order.update(fighter)

    def heal(
        self,
        fighter: Figure,
        points: int,
        healing: Weapon | None,
        source: str,
        actor: str | None = None,
    ) -> None:
        super().heal(fighter, points, healing, source, actor)
        self.turn_order.update(fighter)

    def roll_save(
        self, dice: Dice, fighter: Figure, save: SaveToMake, bonus: int = 0
    ) -> SavingRoll:
        stats = {"st": fighter.health, "dx": fighter.adj_dx, "iq": fighter.sheet.iq or 0}
        stat = stats[save.attribute] if save.stat is None else save.stat
        return saving_roll(dice, fighter.name, save=save, stat=stat + bonus)

    def shortfall(self, dice: Dice, fighter: Figure, save: SaveToMake, action: Action) -> int:
        made = self.roll_save(dice, fighter, save)
        if self.emit:
            self.emit(
                events.SavingRoll(
                    actor=fighter.name,
                    against=action.name,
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
        return 0 if made.success else max(1, -made.margin)

    def cast(self, dice: Dice, caster: Figure, order: TftOrder, target: Figure, cost: int) -> Cast:
        """Roll adjDX for a spell. In `legacy`, an 18 also knocks the caster down."""
        spell = order.action
        assert spell
        modifiers = order.modifiers
        if spell.on == "enemy":
            modifiers += target.ease_of_hitting()
            target.attacked = True
        if dice.players:
            dice.players.aim("harm", target.name if spell.aim else caster.name)
        made = check(
            dice,
            f"cast {spell.name}",
            caster.name,
            caster.adj_dx + total(modifiers),
            four_dice=is_missile_spell(spell) and target.evades("missiles"),
            edition=self.rules.edition,
            fumbles=self.rules.edition == "legacy",
        )
        if self.emit:
            lasts = spell.rounds or spell.rolled_rounds
            self.emit(
                events.Casting(
                    actor=caster.name,
                    action=spell.name,
                    roll=made.roll,
                    adj_dx=made.adj_dx,
                    grade=made.grade if made.success else "miss",
                    modifiers=caster.dx_modifiers() + modifiers,
                    multiplies=bool(spell.damage or spell.heal or lasts),
                )
            )
        if made.grade == "break":
            knock_down(self, caster)
        return _outcome_of_spell(spell, made.grade, cost)

    def knock_down(self, fighter: Figure) -> None:
        knock_down(self, fighter)

    def disarm(self, fighter: Figure) -> None:
        held = fighter.in_hand()[0]
        # One who is about to pick a weapon up has nothing in hand to drop.
        if "rearming" not in fighter.timers:
            lose_weapon(self, fighter, held, "drop")

    def spend(self, fighter: Figure, pool: str, points: int, action: Action) -> None:
        """Spend from a pool. Spent ST is fatigue, which is logged as damage."""
        if pool != "st":
            super().spend(fighter, pool, points, action)
        elif points:
            fighter.spend(pool, points)
            self.hurt(fighter, 0, "fatigue", fighter.name, points, source=action.name)

    def harm(self, target: Figure, harm: Harm) -> Terms:
        """Deal damage. Armour stops cast spells, and only mid-turn damage makes a figure reel."""
        if harm.action and harm.action.kind == "spell" and harm.action.when is None:
            harm = harm._replace(meets_armor=True)
        before = target.damage
        stopped = super().harm(target, harm)
        if self.mid_round:
            reel_or_fall(self, target, target.damage - before)
        return stopped


def _outcome_of_spell(spell: Action, grade: Grade, cost: int) -> Cast:
    """Work out a spell's multiplier and cost from its roll.

    A spell that fails costs 1, unless it is a missile or was fumbled. So does a spell without
    damage whose one enemy resists it.
    """
    least = min(1, cost)
    if grade == "miss" and not is_missile_spell(spell):
        return Cast(0, least)
    resistible = spell.save and spell.on == "enemy" and not spell.damage
    return Cast(MULTIPLIERS.get(grade, 0), cost, least if resistible else None)

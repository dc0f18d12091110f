"""A 15-second melee round, in the manual's steps."""

from functools import partial
from operator import attrgetter

from fracas.core.dice.sources import Dice
from fracas.core.games.palladium import attack_order, events, rolls
from fracas.core.games.palladium.attack import ARMOR_WARD, log_delay
from fracas.core.games.palladium.events import Event
from fracas.core.games.palladium.exchange import absorb
from fracas.core.games.palladium.fighter import PalladiumFighter, VerbName
from fracas.core.games.palladium.orders import VERBS
from fracas.core.games.palladium.saves import SavingThrow, saving_throw
from fracas.core.games.palladium.sheet import Rules, Sheet
from fracas.core.games.palladium.units import is_hp, worth
from fracas.core.model.actions.action import Action, SaveToMake
from fracas.core.model.fight.aiming import draw_target
from fracas.core.model.fight.battle import Battle, Harm
from fracas.core.model.fight.damage_from import WHOLE
from fracas.core.model.fight.events import Cause, Pass
from fracas.core.model.fight.lineup import STANDING, Lineup
from fracas.core.model.fight.modifiers import Terms, total
from fracas.core.model.fight.state import State
from fracas.core.model.keys.fields import MAX_NUMBER

PalladiumLineup = Lineup[Sheet, VerbName, Rules]

_RANK = attrgetter("rank")
_OFFENCES = {verb.name: verb.handler for verb in VERBS if verb.handler}


def mega_damage_is_on(lineup: PalladiumLineup) -> bool:
    return lineup.rules.mega_damage or any(member.sheet.mdc for member in lineup.combatants)


class PalladiumBattle(Battle[PalladiumFighter, Rules, Event]):
    def __init__(self, lineup: PalladiumLineup, state: State) -> None:
        rules = lineup.rules
        mega = mega_damage_is_on(lineup)
        super().__init__(lineup, state, partial(PalladiumFighter, rules=rules, mega_damage=mega))

    def fight(self, dice: Dice) -> None:
        fighters = self._by_initiative(dice)
        self._count_attacks(fighters)
        timing = attack_order.by_chart if self.rules.timing == "chart" else attack_order.in_rotation
        helping = bool(self.with_actions) and any(fighter.helps for fighter in fighters)
        for fighter in timing(self, fighters):
            self._attack(dice, fighter)
            # Once a side has fallen, only actions on allies are left to happen.
            decided = not self.party.standing or not self.foes.standing
            if decided and not helping:
                break

    def initiative(self) -> list[PalladiumFighter] | None:
        ranked = [fighter for fighter in self.party.standing + self.foes.standing if fighter.rank]
        return sorted(ranked, key=_RANK) if any(map(_RANK, self.fighters)) else None

    def _by_initiative(self, dice: Dice) -> list[PalladiumFighter]:
        """Sort the standing fighters by initiative, rolled once a fight. Newcomers go last."""
        fighters = self.party.standing + self.foes.standing
        unranked = [fighter for fighter in fighters if not fighter.rank]
        totals: dict[str, list[int]] = {}
        if unranked:
            last = max(map(_RANK, self.fighters))
            if not last:
                summoned = [fighter for fighter in unranked if fighter.summons]
                if summoned:
                    unranked = [fighter for fighter in unranked if not fighter.summons]
                unranked = self._first_initiative(dice, unranked, totals) + summoned
            for rank, fighter in enumerate(unranked, last + 1):
                # A hand-edited state may already hold the highest rank that can be saved.
                fighter.rank = min(rank, MAX_NUMBER)
        fighters.sort(key=_RANK)
        if unranked and self.emit:
            self.emit(events.Initiative([fighter.name for fighter in fighters], totals))
        return fighters

    def _first_initiative(
        self, dice: Dice, fighters: list[PalladiumFighter], totals: dict[str, list[int]]
    ) -> list[PalladiumFighter]:
        """Decide the first initiative order, and store any rolled totals in `totals`."""
        first_side = self.rules.ambush or self.rules.initiative
        if first_side != "roll":
            return sorted(fighters, key=lambda fighter: fighter.side != first_side)
        entrants = [(fighter.name, fighter.sheet.initiative) for fighter in fighters]
        rolled = rolls.initiative(dice, entrants)
        if self.emit:
            for (name, bonus), thrown in zip(entrants, rolled.rolls, strict=True):
                totals[name] = [roll.total + bonus for roll in thrown]
        return [fighters[entrant] for entrant in rolled.order]

    def _count_attacks(self, fighters: list[PalladiumFighter]) -> None:
        for fighter in fighters:
            fighter.begin_round()
            if self.emit and not fighter.attacks_left:
                self.emit(Pass(fighter.name))
        if self.with_actions:
            # A fallen fighter that an action revives has no attacks in this round.
            for fighter in self.fighters:
                if fighter.status != STANDING:
                    fighter.attacks_left = 0

    def _attack(self, dice: Dice, fighter: PalladiumFighter) -> None:
        if fighter.owed:
            fighter.owed -= 1
            attack_order.lose_attack(self, fighter, "busy")
            return
        if fighter.timers:
            pinned = "pinned" in fighter.timers
            attack_order.lose_attack(self, fighter, "pinned" if pinned else "entangling")
            fighter.timers.clear()
            return
        if self.before_action:
            self.before_action(fighter)
            if fighter.status != STANDING:
                return
        order = fighter.offence(fighter.attacks_made)
        if order.at_random:
            order = draw_target(self, dice, fighter, order)
        _OFFENCES[order.verb](self, dice, fighter, order)
        fighter.attacks_made += 1
        fighter.attacked = True

    def default_position(self, fighter: PalladiumFighter) -> int:
        """Pick the default target. An outnumbered side spreads its later attacks over enemies."""
        position = self.position(fighter)
        if fighter.attacks_made and self.mid_round:
            side = self.sides[fighter.side]
            own = len(side.standing)
            if own < len(side.enemy.front or side.enemy.standing):
                return position + fighter.attacks_made * own
        return position

    def clock(self, fighter: PalladiumFighter) -> int | None:
        return fighter.second if self.mid_round else None

    def roll_save(
        self, dice: Dice, fighter: PalladiumFighter, save: SaveToMake, bonus: int = 0
    ) -> SavingThrow:
        bonus += fighter.save_bonus(save.attribute)
        what = f"save against {save.attribute}"
        return saving_throw(dice, what, fighter.name, target=save.number, bonus=bonus)

    def shortfall(
        self, dice: Dice, fighter: PalladiumFighter, save: SaveToMake, action: Action
    ) -> int:
        """Roll a save. In a round, a save by dodging is a dodge like any other.

        One who makes no dodge misses by the whole of the target number.
        """
        dodges = save.attribute == "dodge" and not self.between_rounds
        if dodges:
            harmless = _is_harmless(action, fighter)
            if harmless or fighter.defence.verb == "no-defense" or fighter.status != STANDING:
                if self.emit:
                    self.emit(events.NoDodge(fighter.name, action.name, harmless))
                return max(1, save.number)
        made = self.roll_save(dice, fighter, save)
        if self.emit:
            self.emit(
                events.SavingThrow(
                    actor=fighter.name,
                    against=action.name,
                    roll=made.roll,
                    total=made.total,
                    needed=made.target,
                    success=made.success,
                )
            )
        if dodges and self.mid_round:
            fighter.setbacks += 1
            log_delay(self, fighter)
        return 0 if made.success else -made.margin

    def disarm(self, fighter: PalladiumFighter) -> None:
        if fighter.can_be_disarmed and not fighter.disarmed:
            fighter.disarmed = True
            if self.emit:
                self.emit(events.Dropped(fighter.name))

    def harm(self, target: PalladiumFighter, harm: Harm) -> Terms:
        """Deal damage. M.D.C. armour stops an action's; other armour needs `meets_armor`."""
        on_mdc = (harm.meets_armor or harm.action is not None) and target.mdc > 0
        point_worth = 1
        if target.mega_damage and harm.dice:
            point_worth = worth(harm.dice, against_mdc=on_mdc or target.mega_creature)
        factor = harm.factor_for(target) if target.damage_from else WHOLE
        hits = self.scale(target, harm.points, factor) * max(1, point_worth)
        to_body = 0
        wards: Terms = ()
        stopped: Terms
        if not factor.times:
            stopped = (("immune", hits),)
        elif not point_worth:
            stopped = (("not-mega", hits),)
        else:
            if harm.meets_armor and target.warded:
                wards = target.wards_against(hits, strike=0)
            past_wards = hits - total(wards)
            if on_mdc:
                stopped = target.wear(to_mdc=min(past_wards, target.mdc))
            else:
                to_armor, to_body = absorb(past_wards, target.asdc if harm.meets_armor else 0)
                stopped = target.wear(to_armor=to_armor)
        if wards:
            stopped = ((ARMOR_WARD, total(wards)), *stopped)
        cause: Cause = harm.action.kind if harm.action else "effect"
        to_hp = harm.dice is not None and is_hp(harm.dice)
        taken = self.hurt(target, to_body, cause, harm.actor, hits, stopped, harm.source, to_hp)
        if wards:
            self.wear_wards(target, wards)
        return (*stopped, ("ward", to_body - taken))


def _is_harmless(action: Action, target: PalladiumFighter) -> bool:
    """Whether an action has only damage, and the target's factor against that is 0."""
    if action.effect or not action.damage:
        return False
    return not target.factor(action.kind, action.damage.dice, action.name).times

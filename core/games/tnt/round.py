"""A round of Tunnels & Trolls, in the manual's steps. Everything in it happens at once."""

from functools import partial

from fracas.core.dice.sources import Dice
from fracas.core.games.tnt import actions, events, shares, spells, wounds
from fracas.core.games.tnt.editions import EDITIONS
from fracas.core.games.tnt.events import Event
from fracas.core.games.tnt.fighter import TntFighter, TntOrder, VerbName
from fracas.core.games.tnt.orders import VERBS
from fracas.core.games.tnt.saves import Save, saving_roll
from fracas.core.games.tnt.sheet import Rules, Sheet, level_of, spite_is_on
from fracas.core.games.tnt.tally import AnyTntBattle, RoundTally
from fracas.core.model.actions import using
from fracas.core.model.actions.action import Action, SaveToMake
from fracas.core.model.fight.aiming import draw_target
from fracas.core.model.fight.battle import Battle, Cast
from fracas.core.model.fight.lineup import DEAD, DYING, PARTY, STANDING, UNCONSCIOUS, Lineup
from fracas.core.model.fight.modifiers import total
from fracas.core.model.fight.state import State

TntLineup = Lineup[Sheet, VerbName, Rules]

_HANDLERS = {verb.name: verb.handler for verb in VERBS}


class TntBattle(Battle[TntFighter, Rules, Event]):
    def __init__(self, lineup: TntLineup, state: State) -> None:
        rules = lineup.rules
        super().__init__(lineup, state, partial(TntFighter, rules=rules))
        self.floor = EDITIONS[rules.edition].floor
        self.spite = spite_is_on(rules)
        self.tally: RoundTally | None = None
        self._aims_at_random = any(
            order.at_random for combatant in lineup.combatants for order in combatant.orders
        )

    def fight(self, dice: Dice) -> None:
        """Play one round. Steps that apply to nobody are skipped, to keep simulations fast."""
        tally = self.tally = RoundTally(self, dice, self.floor, self.spite)
        self._follow_orders(tally)
        if tally.spells:
            spells.keep_spells(tally)
        if tally.landings:
            actions.take_out(tally)
        shares.share_difference(tally)
        if tally.spite:
            shares.share_spite(tally)
        if tally.made_called_shot or tally.forfeits:
            shares.settle_shots(tally)
        if tally.blockers:
            shares.soak(tally)
        wounds.take_hits(tally)
        if tally.landings:
            actions.land(tally)
        if self.dying:
            wounds.treat_the_dying(tally)
        if tally.to_restore or tally.redirected:
            tally.end()

    def play_idle_round(self, dice: Dice) -> None:
        tally = RoundTally(self, dice, self.floor, self.spite)
        for fighter in self.party.standing + self.foes.standing:
            if fighter.sheet.iq is not None and fighter.order.verb != "pass":
                tally.healers.append(fighter)
        wounds.treat_the_dying(tally)

    def _follow_orders(self, tally: RoundTally) -> None:
        """Run each fighter's orders, then clear punch penalties, even for the unconscious."""
        if self._aims_at_random:
            self._draw_targets(tally)
        if self.with_actions:
            actions.declare(tally)
        for fighter in self.party.standing + self.foes.standing:
            if tally.uses and fighter in tally.uses:
                self._take_action(tally, fighter)
            else:
                _HANDLERS[fighter.order.verb](tally, fighter, fighter.order)
            for order in fighter.extras:
                if order.at_random:
                    order = draw_target(self, tally.dice, fighter, order)
                _HANDLERS[order.verb](tally, fighter, order)
            if tally.sixes and fighter in tally.sixes:
                actions.set_off_by_sixes(tally, fighter)
            fighter.punch_penalty = 0
        for fighter in self.timed | self.affected if self.affected else self.timed:
            if "knocked_out" in fighter.timers or fighter.base_status != STANDING:
                fighter.punch_penalty = 0

    def _draw_targets(self, tally: RoundTally) -> None:
        for fighter in self.party.standing + self.foes.standing:
            if fighter.order.at_random:
                tally.redirect(fighter, draw_target(self, tally.dice, fighter, fighter.order))

    def _take_action(self, tally: RoundTally, fighter: TntFighter) -> None:
        using.announce(self, tally.uses[fighter])
        _HANDLERS[fighter.order.verb](tally, fighter, fighter.order)
        if fighter in tally.uses:
            actions.pay(tally, tally.uses[fighter])

    def end_round(self) -> None:
        both_stand = self.party.standing and self.foes.standing
        if both_stand and self.fought < self.max_rounds:
            return
        if winner := self.winner:
            reward_the_party(self, won=winner == PARTY)

    def leave(self) -> None:
        reward_the_party(self, won=self.winner == PARTY)

    def default_position(self, fighter: TntFighter) -> int:
        return 0

    def roll_save(self, dice: Dice, fighter: TntFighter, save: SaveToMake, bonus: int = 0) -> Save:
        """Make a saving roll. A monster uses its current MR for an attribute that it lacks."""
        attribute = getattr(fighter.sheet, save.attribute) if save.stat is None else save.stat
        if attribute is None or save.attribute == "con":
            attribute = fighter.health
        level = save.number
        floor = self.floor
        return saving_roll(
            dice,
            f"SR on {save.attribute.upper()}",
            fighter.name,
            level=level,
            attribute=attribute + bonus,
            floor=floor,
        )

    def shortfall(self, dice: Dice, fighter: TntFighter, save: SaveToMake, action: Action) -> int:
        made = self.roll_save(dice, fighter, save)
        fighter.earn(made)
        if self.emit:
            lacks = getattr(fighter.sheet, save.attribute) is None
            told = made if lacks else fighter.explained(made, save.attribute)
            self.emit(events.SavingRoll(fighter.name, action.name, save.attribute, told))
        return made.missed_by

    def refresh(self, fighter: TntFighter) -> None:
        """Refresh a fighter, and first log it if its ST has run out."""
        if self.emit:
            had = fighter.st_left
            fighter.refresh()
            if fighter.st_left <= 0 and fighter.st_left < had and fighter.status != DEAD:
                self.emit(events.OutOfStrength(fighter.name, -fighter.st_left, fighter.perished))
        super().refresh(fighter)

    def cast(
        self, dice: Dice, caster: TntFighter, order: TntOrder, target: TntFighter, cost: int
    ) -> Cast:
        assert order.action
        level = level_of(order.action)
        if level is None:
            return Cast(1, cost)
        iq = (caster.sheet.iq or 0) + total(order.modifiers)
        save = saving_roll(dice, "cast", caster.name, level=level, attribute=iq, floor=self.floor)
        caster.earn(save)
        if self.emit:
            told = caster.explained(save, "iq")
            self.emit(events.Casting(caster.name, order.action.name, told, order.modifiers))
        return Cast(int(save.success), cost)

    def spend(self, fighter: TntFighter, pool: str, points: int, action: Action) -> None:
        """Spend points. ST and WIZ count from next round, and on a spell earn adventure points."""
        super().spend(fighter, pool, points, action)
        if pool != "st" and pool != "wiz":
            return
        if action.kind == "spell" and fighter.earns_points:
            fighter.ap += points
        if self.mid_round and self.tally:
            fighter.just_spent = {
                **fighter.just_spent,
                pool: fighter.just_spent.get(pool, 0) + points,
            }
            self.tally.to_restore.add(fighter)
        else:
            self.refresh(fighter)


def reward_the_party(battle: AnyTntBattle, *, won: bool) -> None:
    """Split adventure points among the living, once for each foe that is vanquished.

    A foe who is dead, dying or unconscious always counts. After a win, so do all who did not flee.
    """
    points = 0
    for foe in battle.foes.members:
        vanquished = foe.status in (DEAD, DYING, UNCONSCIOUS) or (won and not foe.fled)
        if vanquished and not (foe.tallied or foe.is_away or foe.summons):
            foe.tallied = True
            points += _worth(foe.combatant.sheet)
    living = [
        member
        for member in battle.party.members
        if member.status != DEAD and not member.is_away and member.earns_points
    ]
    for member in living:
        member.ap += points // len(living)


def _worth(sheet: Sheet) -> int:
    return sheet.mr or (sheet.st or 0) + (sheet.iq or 0) + (sheet.con or 0)

"""A round of Tunnels & Trolls, in the manual's steps. Everything in it happens at once."""

from fracas.core.dice.sources import Dice
from fracas.core.games.tnt import actions, events, shares, spells, wounds
from fracas.core.games.tnt.editions import EDITIONS
from fracas.core.games.tnt.events import Event
from fracas.core.games.tnt.fighter import TntFighter, TntOrder, VerbName
from fracas.core.games.tnt.orders import VERBS
from fracas.core.games.tnt.saves import Save, saving_roll
from fracas.core.games.tnt.sheet import Rules, Sheet, level_of, spite_is_on
from fracas.core.games.tnt.tally import AnyTntBattle, Melee
from fracas.core.model import using
from fracas.core.model.actions import Action
from fracas.core.model.actions import Save as SaveToMake
from fracas.core.model.battle import Battle
from fracas.core.model.lineup import DEAD, PARTY, STANDING, Lineup
from fracas.core.model.modifiers import total
from fracas.core.model.state import State

TntLineup = Lineup[Sheet, VerbName, Rules]

_PLAYS = {verb.name: verb.play for verb in VERBS}


class TntBattle(Battle[TntFighter, Rules, Event]):
    def __init__(self, lineup: TntLineup, state: State) -> None:
        rules = lineup.rules
        fighters = [TntFighter(n, each, rules) for n, each in enumerate(lineup.combatants)]
        super().__init__(lineup, state, fighters)
        self.floor, self.spite = EDITIONS[rules.edition].floor, spite_is_on(rules)
        self.melee: Melee | None = None
        """The round in hand."""

    def fight(self, dice: Dice) -> None:
        """A step with nobody to take it is skipped, since a simulation plays many rounds."""
        melee = self.melee = Melee(self, dice, self.floor, self.spite)
        self._follow_orders(melee)
        if melee.spells:
            spells.keep_spells(melee)
        shares.share_difference(melee)
        if melee.spite:
            shares.share_spite(melee)
        if melee.outside or melee.forfeits:
            shares.settle_shots(melee)
        if melee.blockers:
            shares.soak(melee)
        wounds.take_hits(melee)
        if melee.landings:
            actions.land(melee)
        if self.dying:
            wounds.tend(melee)
        if melee.changed:
            melee.end()

    def tend(self, dice: Dice) -> None:
        melee = Melee(self, dice, self.floor, self.spite)
        for fighter in self.party.standing + self.foes.standing:
            if fighter.sheet.iq is not None and fighter.order.verb != "pass":
                melee.healers.append(fighter)
        wounds.tend(melee)

    def _follow_orders(self, melee: Melee) -> None:
        """A punch costs only the next round, even to one who sleeps through it."""
        if self.equipped:
            actions.declare(melee)
        for fighter in self.party.standing + self.foes.standing:
            if melee.uses and fighter in melee.uses:
                self._take_action(melee, fighter)
            else:
                _PLAYS[fighter.order.verb](melee, fighter, fighter.order)
            for order in fighter.extras:
                _PLAYS[order.verb](melee, fighter, order)
            if melee.sixes and fighter in melee.sixes:
                actions.set_off_by_sixes(melee, fighter)
            fighter.punch_penalty = 0
        for fighter in self.timed | self.affected if self.affected else self.timed:
            if "knocked_out" in fighter.timers or fighter.presence != STANDING:
                fighter.punch_penalty = 0

    def _take_action(self, melee: Melee, fighter: TntFighter) -> None:
        using.announce(self, melee.uses[fighter])
        _PLAYS[fighter.order.verb](melee, fighter, fighter.order)
        if fighter in melee.uses:
            actions.pay(melee, melee.uses[fighter])

    def settle_up(self) -> None:
        if not self.foes.standing and self.winner == PARTY:
            reward_the_party(self)

    def opposite(self, fighter: TntFighter) -> int:
        return 0

    def roll_save(self, dice: Dice, fighter: TntFighter, save: SaveToMake, bonus: int = 0) -> Save:
        """A monster's present MR stands in for an attribute that it lacks."""
        attribute: int | None = getattr(fighter.sheet, save.attribute)
        if attribute is None or save.attribute == "con":
            attribute = fighter.health
        level, floor = save.number, self.floor
        return saving_roll(
            dice,
            f"SR on {save.attribute.upper()}",
            fighter.name,
            level=level,
            attribute=attribute + bonus,
            floor=floor,
        )

    def resists(
        self, dice: Dice, fighter: TntFighter, save: SaveToMake, against: str, bonus: int = 0
    ) -> bool:
        made = self.roll_save(dice, fighter, save, bonus)
        fighter.earn(made)
        if self.tell:
            lacks = getattr(fighter.sheet, save.attribute) is None
            told = made if lacks else fighter.explained(made, save.attribute)
            self.tell(events.SavingRoll(fighter.name, against, save.attribute, told))
        return made.success

    def refresh(self, fighter: TntFighter) -> None:
        """Also tell when ST has run out, since no rule here says what that does."""
        had = fighter.st_left
        super().refresh(fighter)
        if self.tell and fighter.st_left <= 0 and fighter.st_left < had:
            self.tell(events.OutOfStrength(fighter.name, -fighter.st_left))

    def cast(
        self, dice: Dice, caster: TntFighter, order: TntOrder, target: TntFighter, cost: int
    ) -> tuple[int, int]:
        assert order.action
        level = level_of(order.action)
        if level is None:
            return 1, cost
        iq, floor = (caster.sheet.iq or 0) + total(order.modifiers), self.floor
        save = saving_roll(dice, "cast", caster.name, level=level, attribute=iq, floor=floor)
        caster.earn(save)
        if self.tell:
            told = caster.explained(save, "iq")
            self.tell(events.Casting(caster.name, order.action.name, told, order.modifiers))
        return int(save.success), cost

    def spend(self, fighter: TntFighter, pool: str, points: int, action: Action) -> None:
        """ST and WIZ spent in a round are felt from the next, and earn points on a spell."""
        super().spend(fighter, pool, points, action)
        if pool != "st" and pool != "wiz":
            return
        if action.kind == "spell" and fighter.side == PARTY:
            fighter.ap += points
        if self.mid_round and self.melee:
            fighter.just_spent = {
                **fighter.just_spent,
                pool: fighter.just_spent.get(pool, 0) + points,
            }
            self.melee.changed.add(fighter)
        else:
            self.refresh(fighter)


def reward_the_party(battle: AnyTntBattle) -> None:
    """Each foe who did not flee counts once. The points are split among the living."""
    beaten = [foe for foe in battle.foes.members if not foe.fled and not foe.tallied]
    points = 0
    for foe in beaten:
        foe.tallied = True
        points += _worth(foe.combatant.sheet)
    living = [member for member in battle.party.members if member.status != DEAD]
    for member in living:
        member.ap += points // len(living)


def _worth(sheet: Sheet) -> int:
    return sheet.mr or (sheet.st or 0) + (sheet.iq or 0) + (sheet.con or 0)

"""The working copy of a fight. It is built from a frozen state, played, and frozen again."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import Any, Generic, NamedTuple, TypeVar

from fracas.core.dice.evaluation import Roll
from fracas.core.dice.sources import Dice
from fracas.core.dice.weapons import Weapon
from fracas.core.errors import FracasError
from fracas.core.model.actions.action import Action, SaveToMake
from fracas.core.model.fight import events
from fracas.core.model.fight.damage_from import WHOLE, Factor
from fracas.core.model.fight.events import Absorbed, Cause, Damage, Lack, SharedEvent
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.lineup import (
    ABSENT,
    DRAW,
    DYING,
    FOES,
    PARTY,
    STANDING,
    AnyCombatant,
    Lineup,
    SideName,
    Status,
    Winner,
)
from fracas.core.model.fight.modifiers import Terms, total
from fracas.core.model.fight.ranking import Ranking
from fracas.core.model.fight.state import UNMARKED, Marked, State
from fracas.core.model.orders.order import FLEE, Order

F = TypeVar("F", bound=AnyFighter)
R = TypeVar("R")
E = TypeVar("E")

IN_FILE_ORDER = attrgetter("index")

_SCANNED = 40
"""`neediest` scans a side up to this size, and keeps a `Ranking` for a larger one."""
_PAST_WARDS: tuple[Cause, ...] = ("fatigue", "bleeding", "gm")
"""No ward takes these. The cause is "gm" only where the GM drains a pool."""


class Question(NamedTuple):
    """A choice of defence that a player makes when an attack hits."""

    who: str
    attacker: str | None
    amount: int | None
    """The attack roll to beat or the damage to take, if the game has one."""
    options: tuple[str, ...]
    default: str
    """What the standing orders would choose."""
    trials: Mapping[str, Callable[[Dice], bool]]
    """For each option that needs a roll, a function that rolls and says if it succeeded."""


Chooser = Callable[[Question], str]


class TableTotal(NamedTuple):
    """A combat total that a player rolled with real dice."""

    total: int
    sixes: int


class Harm(NamedTuple):
    """Damage from a spell, an item, an effect or the GM. `source` names which."""

    points: int
    dice: Weapon | None
    """None for a bare number from the GM."""
    source: str
    actor: str | None = None
    action: Action | None = None
    meets_armor: bool = False
    roll: Roll | None = None

    def factor_for(self, target: AnyFighter) -> Factor:
        kind = self.action.kind if self.action else None
        return target.factor(kind, self.dice, self.source, self.roll)


class Cast(NamedTuple):
    """What the roll for a spell decides."""

    times: int
    """What the spell's damage, or else its healing and rounds, is multiplied by. 0 if it fails."""
    cost: int
    cost_if_resisted: int | None = None
    """The cost if the spell's one target makes its save, where that is different."""


class Side(Generic[F]):
    def __init__(self, name: SideName, members: list[F]) -> None:
        self.name = name
        self.members = members
        self.standing: list[F] = []
        """In file order."""
        self.has_a_rear = any(member.behind for member in members)
        self.front: list[F] = []
        """Those of `standing` who are not `behind`. It stays empty if nobody is behind."""
        self.absent = 0
        self.enemy = self


class Battle(Generic[F, R, E]):
    """A fight in progress. `F` is the game's fighter, `R` its rule switches and `E` its events.

    A game implements `fight` and `shortfall`, and may override any other method up to `restart`.
    """

    # Without slots, Python reads attributes slowly once an object has more than 30.
    __slots__ = (
        "_fighter_of", "_rankings", "_set_aside", "_with_a_rear", "affected", "before_action",
        "between_rounds", "by_name", "choose", "dying", "emit", "fighters", "foes", "fought",
        "has_factors", "just_fallen", "max_rounds", "may_flee", "mid_round", "on_a_schedule",
        "opening", "party", "rolled", "round", "rules", "sides", "summonable", "timed",
        "with_actions",
    )  # fmt: skip

    def __init__(
        self,
        lineup: Lineup[Any, Any, R],
        state: State,
        fighter_of: Callable[[int, AnyCombatant], F],
    ) -> None:
        self.rules = lineup.rules
        self.max_rounds = lineup.max_rounds
        self.opening = state
        self._fighter_of = fighter_of
        fighters = [
            self.new_fighter(place, combatant) for place, combatant in enumerate(lineup.combatants)
        ]
        self.fighters = fighters
        first_foe = lineup.places(FOES).start
        self.party = Side(PARTY, fighters[:first_foe])
        self.foes = Side(FOES, fighters[first_foe:])
        self.party.enemy = self.foes
        self.foes.enemy = self.party
        self.sides = {self.party.name: self.party, self.foes.name: self.foes}
        self._with_a_rear = [side for side in self.sides.values() if side.has_a_rear]
        self.emit: Callable[[E | SharedEvent], None] | None = None
        """Receives each event. A simulation leaves it None, so that no events are built."""
        self.choose: Chooser | None = None
        self.before_action: Callable[[F], None] | None = None
        """Called as each fighter's turn comes, in a game with turns. It may change anything."""
        self.rolled: dict[int, TableTotal] = {}
        """Totals that players rolled, by fighter index. Each is removed when it is used."""
        self.timed: set[F] = set()
        """The fighters with a running timer. `start_timer` adds to it."""
        self.affected: set[F] = set()
        self.just_fallen: set[F] = set()
        """The fighters who began dying in the present round."""
        self.may_flee = [fighter for fighter in fighters if _may_flee(fighter)]
        self.with_actions = [fighter for fighter in fighters if fighter.combatant.actions]
        self.on_a_schedule = [fighter for fighter in fighters if _counts_rounds(fighter)]
        self.has_factors = any(fighter.damage_from for fighter in fighters)
        self.by_name = {fighter.name: fighter for fighter in fighters}
        self.between_rounds = True
        self.mid_round = False
        """True during `fight`, and False in the shared steps before and after it."""
        self._set_aside: set[tuple[int, events.Fallback]] = set()

        self._rankings: dict[object, Ranking[F]] = {}
        self.restart()
        self.summonable = [
            fighter for fighter in fighters if fighter.combatant.away or fighter.summons
        ]
        if self.party.standing or self.party.absent:
            # The party is in the fight again, and so can lose it.
            for fighter in self.party.members:
                if fighter.whereabouts == "withdrew":
                    fighter.whereabouts = "away"
                    fighter.start_from(fighter.marks())

    def fight(self, dice: Dice) -> None:
        """Play one round between two sides that both have somebody standing."""
        raise NotImplementedError

    def play_idle_round(self, dice: Dice) -> None:
        """Play a round in which there is no fighting."""

    def end_round(self) -> None:
        """Finish a round, or a change that the GM has made between rounds."""

    def leave(self) -> None:
        """Finish a fight that the party walks away from, whether or not it is over."""

    def initiative(self) -> list[F] | None:
        """List standing fighters by initiative, if it lasts all fight. None until it is rolled."""
        return []

    def default_position(self, fighter: F) -> int:
        """Return the position of the fighter's default target among the standing enemies."""
        return self.position(fighter)

    def clock(self, fighter: F) -> int | None:
        """Return the second of the round in which the fighter acts, if the game counts seconds."""
        return None

    def shortfall(self, dice: Dice, fighter: F, save: SaveToMake, action: Action) -> int:
        """Roll a fighter's save against an action. Return what it missed by, or 0 if it is made."""
        raise NotImplementedError

    def cast(self, dice: Dice, caster: F, order: Order[Any], target: F, cost: int) -> Cast:
        """Roll for a spell whose full price is `cost`."""
        return Cast(1, cost)

    def knock_down(self, fighter: F) -> None:
        """Put a fighter on the ground, in a game that has a rule for it."""

    def disarm(self, fighter: F) -> None:
        """Make a fighter drop its weapon, in a game that has a rule for it."""

    def spend(self, fighter: F, pool: str, points: int, action: Action) -> None:
        if not points:
            return
        before = fighter.left_in(pool)
        fighter.spend(pool, points)
        if self.emit:
            after = fighter.left_in(pool)
            self.emit(events.Spent(fighter.name, points, pool, before, after, action.name))

    def harm(self, target: F, harm: Harm) -> Terms:
        """Deal damage that needs no roll to hit. Return what reduced it, such as armour."""
        factor = harm.factor_for(target) if target.damage_from else WHOLE
        hits = harm.points if factor is WHOLE else self.scale(target, harm.points, factor)
        stopped = target.protection() if harm.meets_armor else ()
        damage = max(0, hits - total(stopped))
        if not factor.times:
            damage, stopped = 0, (*stopped, ("immune", damage))
        cause: Cause = harm.action.kind if harm.action else "effect"
        taken = self.hurt(target, damage, cause, harm.actor, hits, stopped, harm.source)
        return (*stopped, ("ward", damage - taken))

    def restart(self) -> None:
        """Go back to the state that the battle was built from."""
        self.round = self.opening.round
        self.fought = self.opening.fought
        self.party.standing = []
        self.foes.standing = []
        self.dying = self.party.absent = self.foes.absent = 0
        self.timed.clear()
        self.affected.clear()
        self._rankings.clear()
        for fighter in self.fighters:
            fighter.restart()
            if fighter.status == STANDING:
                self.sides[fighter.side].standing.append(fighter)
            elif fighter.status == DYING:
                self.dying += 1
            elif fighter.status == ABSENT:
                self.sides[fighter.side].absent += 1
            if fighter.effects:
                self.affected.add(fighter)
            if fighter.timers:
                self.timed.add(fighter)
            if fighter.rested:
                fighter.stop_rest_clocks()
        for side in self._with_a_rear:
            side.front = [fighter for fighter in side.standing if not fighter.behind]

    def new_fighter(self, place: int, combatant: AnyCombatant) -> F:
        fighter = self._fighter_of(place, combatant)
        fighter.start_from(self.opening.combatants.get(combatant.identity, UNMARKED).marks)
        return fighter

    def substitute(self, fighter: F) -> None:
        """Put a fighter in place of one whose sheet differs only in numbers. Then `restart`."""
        old = self.fighters[fighter.index]
        self.by_name[fighter.name] = fighter
        members = self.sides[fighter.side].members
        self.fighters[fighter.index] = members[fighter.index - members[0].index] = fighter
        for some in (self.may_flee, self.with_actions, self.on_a_schedule, self.summonable):
            if old in some:
                some[some.index(old)] = fighter

    def state(self) -> State:
        """Freeze the current state, keeping the marks of combatants no longer in the encounter."""
        combatants = dict(self.opening.combatants)
        for fighter in self.fighters:
            identity = fighter.combatant.identity
            combatants[identity] = Marked(fighter.combatant.group, fighter.marks())
            if fighter.is_uncalled and not fighter.ordered:
                del combatants[identity]
        return self.opening._replace(round=self.round, fought=self.fought, combatants=combatants)

    @property
    def winner(self) -> Winner | None:
        party = self.party
        foes = self.foes
        if (party.standing or party.absent) and (foes.standing or foes.absent):
            return DRAW if self.fought >= self.max_rounds else None
        if not self.has_party or not self.has_foes:
            return None
        if party.standing or party.absent:
            return PARTY
        return FOES if foes.standing or foes.absent else DRAW

    @property
    def has_party(self) -> bool:
        """Whether the party is there to win or lose. Removing the last of it loses no fight."""
        if self.party.standing:
            return True
        there = False
        for fighter in self.party.members:
            if fighter.whereabouts == "withdrew":
                return False
            there = there or not fighter.is_away
        return there

    @property
    def has_foes(self) -> bool:
        """Whether there are foes to beat. Removing the last of them wins the fight."""
        for fighter in self.foes.members:
            if fighter.whereabouts or not fighter.combatant.away:
                return True
        return False

    @property
    def over(self) -> bool:
        return not self.dying and self.winner is not None

    def scale(self, target: F, points: int, factor: Factor) -> int:
        """Multiply damage, and log it. A factor of 0 is left for the caller to log as immunity."""
        if factor is WHOLE or not factor.times or not points:
            return points
        scaled = factor.of(points)
        if self.emit:
            self.emit(events.Scaled(target.name, scaled, points, factor.times, factor.by))
        return scaled

    def hurt(
        self,
        fighter: F,
        damage: int,
        cause: Cause,
        actor: str | None = None,
        hits: int = 0,
        stopped: Terms = (),
        source: str | None = None,
        past_cushion: bool = False,
    ) -> int:
        """Take damage off wards and then health: all damage comes here.

        Return the damage that got past the wards. `hits`, `stopped` and `source` are for the log.
        """
        wards: Terms = ()
        if fighter.warded and cause not in _PAST_WARDS:
            wards = fighter.wards_against(damage)
            hits = hits or damage
            stopped += (("ward", total(wards)),)
            damage -= total(wards)
        cushioned: Terms = ()
        if past_cushion:
            fighter.pass_cushion(damage)
        elif self.emit:
            cushioned = fighter.cushion(damage)
        before = fighter.health
        status = fighter.status
        # Spent points can lower health too, so update even with no damage.
        if damage or fighter.spent:
            fighter.damage += damage
            fighter.update_status()
            if self._rankings:
                self.rerank(fighter)
        if self.emit:
            self._log_hurt(
                fighter, before, cause, actor, hits or damage, stopped + cushioned, source
            )
        if fighter.status != status:
            self._changed(fighter, status)
        if wards:
            self.wear_wards(fighter, wards)
        if fighter.wakes and damage > 0:
            self._wake(fighter)
        return damage

    def _log_hurt(
        self,
        fighter: F,
        before: int,
        cause: Cause,
        actor: str | None,
        hits: int,
        stopped: Terms,
        source: str | None,
    ) -> None:
        """Log a loss of health, or else any hits that cost none. `before` is the health it had."""
        assert self.emit
        stopped = tuple(term for term in stopped if term[1])
        effects = tuple(term for by, _ in stopped for term in fighter.changes_to(by))
        left = fighter.left()
        if fighter.health < before:
            self.emit(
                Damage(
                    actor=actor,
                    target=fighter.name,
                    amount=before - fighter.health,
                    cause=cause,
                    hits=hits,
                    stopped=stopped,
                    track=fighter.track,
                    before=before,
                    after=fighter.health,
                    left=left,
                    source=source,
                    effects=effects,
                )
            )
        elif hits:
            self.emit(Absorbed(actor, fighter.name, cause, hits, stopped, left, source, effects))

    def wear_wards(self, fighter: F, wards: Terms) -> None:
        for name, points in wards:
            left = fighter.wear_ward(name, points)
            if self.emit:
                self.emit(events.Warded(fighter.name, points, name, left))
                if not left:
                    self.emit(events.EffectEnded(fighter.name, name))
        self._lose_effects(fighter)

    def _wake(self, fighter: F) -> None:
        for name in fighter.wake():
            if self.emit:
                self.emit(events.EffectEnded(fighter.name, name))
        self._lose_effects(fighter)

    def _lose_effects(self, fighter: F) -> None:
        self.refresh(fighter)
        if not fighter.effects:
            self.affected.discard(fighter)

    def heal(
        self, fighter: F, points: int, healing: Weapon | None, source: str, actor: str | None = None
    ) -> None:
        """Heal a fighter, up to full health. All healing comes through here."""
        if not points or not fighter.healable(healing):
            return
        status = fighter.status
        before = fighter.health
        had = fighter.left()
        fighter.recover(points, healing)
        fighter.update_status()
        if fighter.rested:
            fighter.stop_rest_clocks()
        if self._rankings:
            self.rerank(fighter)
        if self.emit:
            regained = fighter.health - before
            self.emit(events.Healed(actor, fighter.name, regained, source, had, fighter.left()))
        if fighter.status != status:
            self._changed(fighter, status)

    def flee(self, fighter: F) -> None:
        fighter.fled = True
        self.recheck_status(fighter)

    def refresh(self, fighter: F) -> None:
        """Recompute a fighter's numbers and status after its effects have changed."""
        fighter.refresh()
        self.recheck_status(fighter)
        if fighter.rested:
            fighter.stop_rest_clocks()

    def report_impossible(
        self, fighter: F, order: Order[Any], lacks: Lack, about: str = ""
    ) -> None:
        """Log that an order is impossible, at most once a round."""
        if self.emit:
            event = events.Fallback(fighter.name, order.word or order.verb, lacks, about)
            if (self.round, event) not in self._set_aside:
                self._set_aside.add((self.round, event))
                self.emit(event)

    def recheck_status(self, fighter: F) -> None:
        """Recompute a fighter's status after its marks have changed."""
        status = fighter.status
        fighter.update_status()
        if self._rankings:
            self.rerank(fighter)
        if fighter.status != status:
            self._changed(fighter, status)

    def _changed(self, fighter: F, was: Status) -> None:
        side = self.sides[fighter.side]
        standing = side.standing
        side.absent += (fighter.status == ABSENT) - (was == ABSENT)
        if was == STANDING:
            del standing[self.position(fighter)]
        elif fighter.status == STANDING:
            standing.insert(self.position(fighter), fighter)
        if side.has_a_rear and not fighter.behind:
            place = bisect_left(side.front, fighter.index, key=IN_FILE_ORDER)
            if was == STANDING:
                del side.front[place]
            elif fighter.status == STANDING:
                side.front.insert(place, fighter)
        self.dying += (fighter.status == DYING) - (was == DYING)
        if fighter.status == DYING and not self.between_rounds:
            self.just_fallen.add(fighter)
        if self.emit:
            self.emit(events.Status(fighter.name, fighter.status, was))

    def position(self, fighter: F) -> int:
        """Count the standing members of the fighter's side that are listed before it."""
        return bisect_left(self.sides[fighter.side].standing, fighter.index, key=IN_FILE_ORDER)

    def neediest(self, side: Side[F], purpose: object, need: Callable[[F], int]) -> F | None:
        """Find the first member with the greatest `need` above 0. Cached by `purpose`."""
        if len(side.members) <= _SCANNED:
            found = max(side.members, key=need)
            return found if need(found) > 0 else None
        if (side.name, purpose) not in self._rankings:
            self._rankings[side.name, purpose] = Ranking(side.members, need)
        return self._rankings[side.name, purpose].first()

    def rerank(self, fighter: F) -> None:
        """Tell `neediest` that a fighter has changed."""
        for ranking in self._rankings.values():
            ranking.update(fighter)


BattleOf = Battle[F, Any, Any]
"""A battle of any game, generic only in its fighter type."""
AnyBattle = Battle[AnyFighter, Any, Any]


def _may_flee(fighter: AnyFighter) -> bool:
    ordered = any(order.verb == FLEE for order in fighter.combatant.orders)
    return ordered or fighter.combatant.flee_at is not None


def _counts_rounds(fighter: AnyFighter) -> bool:
    """Whether the fighter needs its round of arrival: for a plan, a late start or a trigger."""
    combatant = fighter.combatant
    opens = any(action.when and action.when.on == "start" for action in fighter.triggers)
    return opens or combatant.arrives > 1 or combatant.planned


def need_both_sides(battle: Battle[Any, Any, Any]) -> None:
    """Refuse to fight when a side has nobody to take part."""
    if not battle.party.members:
        raise FracasError("there is no party here: add [[party]], or bring one with --party FILE")
    if not battle.has_foes:
        raise FracasError(
            "there are no foes here: bring some in with enter or add, or add [[foes]]"
        )
    need_the_party(battle)


def need_the_party(battle: Battle[Any, Any, Any]) -> None:
    if battle.party.members and not battle.has_party:
        raise FracasError("the party is away: bring somebody back with add")

"""Whom an action reaches: those named, or else the default targets, less any that it excludes."""

from collections.abc import Callable
from typing import Any, TypeVar

from fracas.core.dice.weapons import Weapon
from fracas.core.model.actions.action import SEVERAL, Action
from fracas.core.model.actions.affecting import effects_named
from fracas.core.model.fight.aiming import find_target, first_standing
from fracas.core.model.fight.battle import BattleOf, Side
from fracas.core.model.fight.events import Lack
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.lineup import GONE, STANDING, SideName
from fracas.core.model.orders.order import Order

F = TypeVar("F", bound=AnyFighter)


def has_met(target: AnyFighter, action: Action) -> bool:
    return action.once and action.once_key in target.met


def excluded(target: AnyFighter, action: Action) -> Lack | None:
    """Say whether `up_to` or `once` keeps a spell or an item from a target."""
    if action.target_sums:
        action = action.against(target.combatant.sheet)
    if action.up_to is not None and target.size > action.up_to:
        return "up-to"
    return "once" if has_met(target, action) and not action.is_weapon else None


def aimed_at(battle: BattleOf[F], user: F, order: Order[Any], action: Action) -> list[F]:
    """List an action's targets. One that it excludes is listed only if no other will do."""
    side = battle.sides[user.side]
    if action.on == "self":
        return [user]
    if order.deliberate and (chosen := _named_outright(battle, user, order, action)):
        return chosen
    if action.on in SEVERAL:
        reached = _within_reach(battle, user, action)
        if not order.targets:
            return reached
        named_places = {place for places in order.targets for place in places}
        return [fighter for fighter in reached if fighter.index in named_places]
    if action.on == "enemy" and not side.enemy.standing:
        return []
    if action.on == "enemy":
        if order.targets and (named := first_standing(battle, order.targets[0])):
            return [_or_another(battle, named, action, order.targets[0])]
        return [
            _or_another(
                battle, find_target(battle, user, order, battle.default_position(user)), action
            )
        ]
    if action.heal:
        return [_most_hurt(battle, side, order, action, action.heal.dice)]
    for places in order.targets:
        for place in places:
            if battle.fighters[place].status not in GONE:
                return [_or_another(battle, battle.fighters[place], action, places)]
    if action.ends and not action.effect:
        for ally in (user, *side.members):
            if ally.status not in GONE and effects_named(ally, action.ends):
                return [ally]
    return [_or_another(battle, user, action)]


def _named_outright(battle: BattleOf[F], user: F, order: Order[Any], action: Action) -> list[F]:
    """List those whom a deliberate order names, on either side, standing or not.

    List nobody if it names a group for an action on one, since the usual rules pick the member.
    """
    places = sorted({place for named in order.targets for place in named})
    if len(places) > 1 and action.on not in SEVERAL:
        return []
    there = [
        battle.fighters[place] for place in places if battle.fighters[place].status not in GONE
    ]
    return [fighter for fighter in there if fighter is not user or not action.hostile]


def _within_reach(battle: BattleOf[F], user: F, action: Action) -> list[F]:
    """List all whom an action on several could reach, in file order."""
    side = battle.sides[user.side]
    if action.on == "enemies":
        return list(side.enemy.standing)
    if action.on == "allies":
        return [ally for ally in side.members if ally.status not in GONE]
    return [other for other in battle.party.standing + battle.foes.standing if other is not user]


def _or_another(battle: BattleOf[F], usual: F, action: Action, named: range | None = None) -> F:
    """Pass over a target that the action excludes, for the first of its side or group who will do.

    A default target that has the effect already is passed over too, if the effect is all there is.
    """
    only_an_effect = action.effect and not (action.damage or action.heal or action.is_weapon)
    spreads = named is None and bool(only_an_effect)
    barred = (action.once or action.up_to is not None) and excluded(usual, action)
    if not barred and (not spreads or usual.needs_effect(action.name)):
        return usual
    return _fittest(battle, usual.side, action, named, spreads) or usual


def _fittest(
    battle: BattleOf[F], side: SideName, action: Action, named: range | None, spreads: bool
) -> F | None:

    def fitness(fighter: F) -> int:
        there = fighter.status == STANDING if action.hostile else fighter.status not in GONE
        if not there or excluded(fighter, action) or (named and fighter.index not in named):
            return 0
        return 2 if not spreads or fighter.needs_effect(action.name) else 1

    purpose = action.once_key, action.hostile, _limit(action), action.once, spreads, named
    return battle.neediest(battle.sides[side], purpose, fitness)


def _limit(action: Action) -> object:
    """Return all that decides whom the action's `up_to` excludes."""
    return action.up_to, action.target_sums, action.users_numbers


def _most_hurt(
    battle: BattleOf[F], side: Side[F], order: Order[Any], action: Action, healing: Weapon
) -> F:
    """Find the ally who would gain most from healing, among those named or else the whole side."""
    choosy = action.once or action.up_to is not None

    def need_among(places: range) -> Callable[[F], int]:
        def need(ally: F) -> int:
            if ally.status in GONE or ally.index not in places:
                return 0
            return 1 if choosy and excluded(ally, action) else 2 + ally.healable(healing)

        return need

    for places in (*order.targets, range(len(battle.fighters))):
        purpose = places, healing.text, _limit(action), action.once and action.once_key
        if ally := battle.neediest(side, purpose, need_among(places)):
            return ally
    raise AssertionError("the healer is there to be healed")

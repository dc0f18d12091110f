"""Summons: calling one, its arrival and upkeep, and sending it away again."""

from typing import TypeVar

from fracas.core.model.actions.action import Action
from fracas.core.model.fight import events
from fracas.core.model.fight.battle import BattleOf
from fracas.core.model.fight.events import Departure
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.lineup import AWAY, DEAD, FLED, STANDING
from fracas.core.model.fight.names import fold_name
from fracas.core.model.fight.state import Summons

F = TypeVar("F", bound=AnyFighter)


def _can_come(name: str, fighter: AnyFighter) -> bool:
    """Whether a fighter has the name that is summoned, is away, and is not called already."""
    combatant = fighter.combatant
    # One that still has `dice` is a member whom its group's rolled count left out.
    waiting = fighter.status == AWAY and fighter.summons is None and not combatant.dice
    return waiting and combatant.away and fold_name(name) in combatant.names


def next_to_come(battle: BattleOf[F], summoner: F, name: str) -> F | None:
    """Find the first on the summoner's side who can be summoned by a name."""
    side = battle.sides[summoner.side]
    return battle.neediest(side, ("summon", name), lambda fighter: int(_can_come(name, fighter)))


def how_many_can_come(battle: BattleOf[F], summoner: F, name: str) -> int:
    return sum(_can_come(name, fighter) for fighter in battle.sides[summoner.side].members)


def call(battle: BattleOf[F], summoner: F, action: Action, rounds: int | None) -> None:
    """Call the action's summons for the next round, unless somebody else just has."""
    called = next_to_come(battle, summoner, action.summon or "")
    if called is None:
        return
    upkeep = action.upkeep.points if action.upkeep else None
    called.summons = Summons(summoner.name, action.name, rounds, upkeep)
    called.whereabouts = None
    battle.refresh(called)
    if battle.emit:
        battle.emit(events.Summoned(summoner.name, called.name, action.name, rounds))


def arrive(battle: BattleOf[F]) -> None:
    """Bring in those who were called, new in everything."""
    for fighter in battle.summonable:
        summons = fighter.summons
        if summons and not summons.arrived:
            fighter.renew()
            fighter.summons = summons._replace(arrived=True)
            fighter.whereabouts = "here"
            fighter.joined = battle.round
            fighter.damage = -fighter.wounds
            _refresh(battle, fighter)


def pay_upkeep(battle: BattleOf[F]) -> None:
    """Charge for each summons, and send it away if its summoner is not standing or cannot pay."""
    for fighter in battle.summonable:
        summons = fighter.summons
        if summons is None or fighter.status in (DEAD, FLED):
            continue
        summoner = _standing(battle, summons.by)
        action = summoner.combatant.actions.get(summons.action) if summoner else None
        if summoner is None or action is None:
            dismiss(battle, fighter, "summoner")
        elif action.upkeep and summons.upkeep:
            if summoner.can_pay(action.upkeep.pool, summons.upkeep):
                battle.spend(summoner, action.upkeep.pool, summons.upkeep, action)
            else:
                dismiss(battle, fighter, "upkeep")


def count_down(battle: BattleOf[F]) -> None:
    """Take a round off each summons that was present for it."""
    for fighter in battle.summonable:
        summons = fighter.summons
        if summons and summons.arrived and summons.rounds:
            if summons.rounds == 1:
                dismiss(battle, fighter, "rounds")
            else:
                fighter.summons = summons._replace(rounds=summons.rounds - 1)
                battle.refresh(fighter)


def settle(battle: BattleOf[F]) -> None:
    """Send away each summons that cannot stay, and then all if the fight is over."""
    # One that leaves may have had a summons of its own, so go on until nobody leaves.
    while leaving := [
        (fighter, why) for fighter in battle.summonable if (why := _departure(battle, fighter))
    ]:
        for fighter, reason in leaving:
            dismiss(battle, fighter, reason)
    if battle.winner is not None:
        for fighter in battle.summonable:
            dismiss(battle, fighter, "over")


def _departure(battle: BattleOf[F], fighter: F) -> Departure | None:
    summons = fighter.summons
    if summons is None:
        return None
    if not summons.arrived:
        # The GM may have brought it in by hand meanwhile.
        return None if fighter.is_away else "dropped"
    if fighter.is_away:
        return "dropped"
    if fighter.status in (DEAD, FLED):
        return "lost"
    return None if _standing(battle, summons.by) else "summoner"


def dismiss(battle: BattleOf[F], fighter: F, reason: Departure) -> None:
    """End a fighter's summons, if it has one. It can then be called again."""
    summons = fighter.summons
    if summons is None:
        return
    if battle.emit:
        battle.emit(events.Dismissed(summons.by, fighter.name, summons.action, reason))
    if summons.arrived:
        fighter.renew()
    fighter.summons = None
    _refresh(battle, fighter)


def _standing(battle: BattleOf[F], name: str) -> F | None:
    fighter = battle.by_name.get(name)
    return fighter if fighter and fighter.status == STANDING else None


def _refresh(battle: BattleOf[F], fighter: F) -> None:
    battle.refresh(fighter)
    if fighter.effects:
        battle.affected.add(fighter)
    else:
        battle.affected.discard(fighter)

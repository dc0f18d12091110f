"""The steps that every game's round has, before and after the game's own."""

from fracas.core.dice.sources import Dice
from fracas.core.model.actions import affecting, summoning, using
from fracas.core.model.fight.battle import IN_FILE_ORDER, AnyBattle, Side
from fracas.core.model.fight.events import LevelEarned
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.lineup import ABSENT, AWAY, FOES, PARTY, STANDING, Winner
from fracas.core.model.fight.timers import count_down
from fracas.core.model.orders.order import FLEE


def play_round(battle: AnyBattle, dice: Dice) -> None:
    due_before = [fighter.level_due() for fighter in battle.party.members]
    _play_round(battle, dice, battle.winner is not None)
    for fighter in battle.fighters:
        fighter.ordered_once = ()
    for fighter, before in zip(battle.party.members, due_before, strict=True):
        announce_level(battle, fighter, before)


def announce_level(battle: AnyBattle, fighter: AnyFighter, due_before: int | None) -> None:
    """Log a level that a fighter has earned, if it is higher than the one that was due before."""
    due = fighter.level_due()
    if battle.emit and due and due > (due_before or 0):
        battle.emit(LevelEarned(fighter.name, due))


def play_out(battle: AnyBattle, dice: Dice) -> Winner:
    """Play until the fight is decided and nobody is dying."""
    while (winner := battle.winner) is None or battle.dying:
        _play_round(battle, dice, winner is not None)
    return winner


def _play_round(battle: AnyBattle, dice: Dice, decided: bool) -> None:
    """Play one round. Steps that apply to nobody are skipped, to keep simulations fast."""
    battle.round += 1
    battle.between_rounds = False
    if battle.summonable:
        summoning.settle(battle)
        summoning.arrive(battle)
    if battle.on_a_schedule:
        _arrive_and_follow_plans(battle, decided)
    if decided:
        battle.play_idle_round(dice)
    else:
        _play_contested_round(battle, dice)
    battle.between_rounds = True
    if battle.just_fallen:
        battle.just_fallen.clear()
    if battle.summonable:
        summoning.count_down(battle)
        summoning.settle(battle)
    battle.end_round()


def _play_contested_round(battle: AnyBattle, dice: Dice) -> None:
    battle.fought += 1
    if battle.may_flee or battle.affected:
        _flee(battle)
    if battle.affected:
        affecting.pay_upkeep(battle)
    if battle.summonable:
        summoning.pay_upkeep(battle)
    if battle.with_actions:
        _trigger(battle, dice)
    began_with = (
        {fighter: tuple(fighter.effects) for fighter in battle.affected}
        if battle.affected
        else None
    )

    fighting = bool(battle.party.standing and battle.foes.standing)
    if fighting:
        battle.mid_round = True
        battle.fight(dice)
        battle.mid_round = False
    else:
        battle.play_idle_round(dice)

    if began_with:
        affecting.tick(battle, dice, began_with)
    # If fleeing alone ended the fight, stop the timers, so that nobody wakes and restarts it.
    if battle.timed and (fighting or battle.affected or battle.winner is None):
        _run_timers(battle)
    if battle.affected:
        affecting.run_out(battle)


def _arrive_and_follow_plans(battle: AnyBattle, decided: bool) -> None:
    """Bring in arrivals and set orders. A side with nobody standing gets its next wave early."""
    due = None
    for fighter in battle.on_a_schedule:
        if not fighter.joined and not decided and fighter.status != AWAY:
            due = due or {
                PARTY: _last_due(battle, battle.party),
                FOES: _last_due(battle, battle.foes),
            }
            if fighter.combatant.arrives <= due[fighter.side]:
                fighter.joined = battle.round
                battle.refresh(fighter)
        if (orders := fighter.orders_in(battle.round)) is not fighter.orders:
            fighter.set_orders(orders)


def _last_due(battle: AnyBattle, side: Side[AnyFighter]) -> int:
    """Return the latest `arrives` that comes in now."""
    if side.standing or not side.absent:
        return battle.round
    waves = (member.combatant.arrives for member in side.members if member.status == ABSENT)
    return max(battle.round, min(waves))


def _flee(battle: AnyBattle) -> None:
    may_flee = battle.may_flee
    if battle.affected:
        may_flee = sorted({*may_flee, *battle.affected}, key=IN_FILE_ORDER)
    for fighter in may_flee:
        flee_at = fighter.combatant.flee_at
        shaken = fighter.routed or (flee_at is not None and fighter.health <= flee_at)
        # `flee` cannot be combined with other orders, so checking the first is enough.
        ordered = fighter.orders and fighter.orders[0].verb == FLEE
        if (shaken or ordered) and fighter.can_flee():
            battle.flee(fighter)


def _trigger(battle: AnyBattle, dice: Dice) -> None:
    for fighter in battle.with_actions:
        for action in fighter.triggers:
            assert action.when
            first = action.when.on == "start" and fighter.joined == battle.round
            due = fighter.status == STANDING and (first or action.when.on == "round")
            if due and (use := using.triggered(battle, fighter, action)):
                using.perform(battle, dice, use)


def _run_timers(battle: AnyBattle) -> None:
    for fighter in sorted(battle.timed, key=IN_FILE_ORDER):
        if count_down(fighter.timers):
            battle.recheck_status(fighter)
        if not fighter.timers:
            battle.timed.remove(fighter)

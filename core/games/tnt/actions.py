"""Actions in a round: declared at its start, rolled in step 1, and landed after the damage."""

from fracas.core.games.tnt import events
from fracas.core.games.tnt.factors import weapon_factor
from fracas.core.games.tnt.fighter import FIGHT, TntFighter, TntOrder
from fracas.core.games.tnt.tally import Direct, Landing, RoundTally
from fracas.core.model.actions import using
from fracas.core.model.actions.using import Use
from fracas.core.model.fight.lineup import STANDING
from fracas.core.model.orders.order import Order


def declare(tally: RoundTally) -> None:
    """Choose each action's targets and ready its weapon, before anybody rolls."""
    for fighter in tally.battle.with_actions:
        action = fighter.order.action
        if action is None or fighter.status != STANDING:
            continue
        use = using.start_use(tally.battle, fighter, fighter.order)
        if use is None:
            tally.redirect(fighter, FIGHT)
        elif use.reloading:
            tally.redirect(fighter, Order("pass", action=action))
        else:
            tally.uses[fighter] = use
            if action.keys:
                tally.redirect(fighter, use.order)
            if action.kind == "melee" and action.damage:
                tally.to_restore.add(fighter)
                fighter.wield(use.dice(action.damage, use.targets[0]))


def pay(tally: RoundTally, use: Use[TntFighter]) -> None:
    """Pay for an action, and queue a weapon's effect until it is known whether it wounds."""
    using.pay(tally.battle, use)
    if use.action.is_weapon and (use.action.effect or use.action.ends):
        tally.landings.append(Landing(use, use.targets[0], 0))


def use_item(tally: RoundTally, fighter: TntFighter, order: TntOrder) -> None:
    _roll_as_an_item(tally, tally.uses[fighter])


def set_off_by_sixes(tally: RoundTally, fighter: TntFighter) -> None:
    for action in fighter.triggers:
        enough = action.when and 0 < action.when.sixes <= tally.sixes[fighter]
        if enough and (use := using.triggered(tally.battle, fighter, action)):
            using.announce(tally.battle, use)
            _roll_as_an_item(tally, use)
            using.pay(tally.battle, use)


def _roll_as_an_item(tally: RoundTally, use: Use[TntFighter]) -> None:
    battle = tally.battle
    dice = tally.dice
    action = use.action
    for target in use.targets:
        reach = using.roll_save(battle, dice, use, target)
        if action.damage and reach != "none":
            harm = using.roll_damage(battle, dice, use, target, reach)
            factor = harm.factor_for(target)
            armor = target.full_armor if harm.meets_armor else 0
            tally.deal(
                target, Direct(harm.points, action.kind, factor, harm.actor, action.name, armor)
            )
        if reach == "whole":
            tally.landings.append(
                Landing(use, target, using.roll_healing(battle, dice, use, target))
            )


def _will_land(tally: RoundTally, use: Use[TntFighter]) -> bool:
    """Whether a use is still good: its shot did not miss, and its spell was not lost."""
    return use.action.when is not None or use.user not in tally.missed


def take_out(tally: RoundTally) -> None:
    """Take out of the round each enemy whom a spell or an item drives off or puts to sleep."""
    for use, target, _ in tally.landings:
        effect = use.action.effect
        stops = effect and (effect.flees or effect.unconscious) and not use.action.is_weapon
        if not stops or target.side == use.user.side or target in tally.taken_out:
            continue
        if _will_land(tally, use):
            tally.taken_out.add(target)
            points = _discard_weapon_roll(tally, target)
            if tally.emit:
                tally.emit(events.TakenOut(use.user.name, target.name, use.action.name, points))
    if tally.taken_out:
        for blows in tally.blows.values():
            blows[:] = [blow for blow in blows if blow.attacker not in tally.taken_out]


def _discard_weapon_roll(tally: RoundTally, fighter: TntFighter) -> int:
    """Undo what a fighter's weapon did for it and its side. Return its part of the total."""
    tally.forfeits.pop(fighter, None)
    tally.blockers.pop(fighter, None)
    tally.covers[fighter] = (tally.cover(fighter)[0], 0)
    roll = tally.weapon_rolls.pop(fighter, None)
    if roll is None:
        return 0
    score = tally.scores[fighter.side]
    score.total -= roll.total
    score.spite -= roll.spite
    score.landed -= roll.landed
    return roll.total


def land(tally: RoundTally) -> None:
    """Apply the queued healing and effects, in their users' file order."""
    for use, target, healing in tally.landings:
        if not _will_land(tally, use):
            continue
        if not use.action.is_weapon:
            using.land(tally.battle, tally.dice, use, target, healing)
            continue
        wounded = target in tally.pierced and use.user not in tally.taken_out
        if wounded and weapon_factor(tally, use.user, use.action.kind, target).times:
            using.after_wound(tally.battle, tally.dice, use, target)

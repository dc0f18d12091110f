"""Actions in a round: declared at its start, rolled in step 1, and landed after the damage."""

from fracas.core.games.tnt.fighter import FIGHT, TntFighter, TntOrder
from fracas.core.games.tnt.tally import Direct, Landing, Melee
from fracas.core.model import using
from fracas.core.model.lineup import STANDING
from fracas.core.model.orders import Order
from fracas.core.model.using import Use


def declare(melee: Melee) -> None:
    """Choose targets and take up weapons, before anybody rolls against them."""
    for fighter in melee.battle.equipped:
        action = fighter.order.action
        if action is None or fighter.status != STANDING:
            continue
        use = using.ordered(melee.battle, fighter, fighter.order)
        if use is None:
            melee.redirect(fighter, FIGHT)
        elif use.reloading:
            melee.redirect(fighter, Order("pass", action=action))
        else:
            melee.uses[fighter] = use
            if action.kind == "melee" and action.damage:
                melee.changed.add(fighter)
                fighter.wield(use.dice(action.damage))


def pay(melee: Melee, use: Use[TntFighter]) -> None:
    """After the user's rolls. A weapon's effect waits to see whether hits get through."""
    using.pay(melee.battle, use)
    if use.action.is_weapon and use.action.effect:
        melee.landings.append(Landing(use, use.targets[0], 0))


def use_item(melee: Melee, fighter: TntFighter, order: TntOrder) -> None:
    _roll_as_an_item(melee, melee.uses[fighter])


def set_off_by_sixes(melee: Melee, fighter: TntFighter) -> None:
    for action in fighter.triggers:
        enough = action.when and 0 < action.when.sixes <= melee.sixes[fighter]
        if enough and (use := using.triggered(melee.battle, fighter, action)):
            using.announce(melee.battle, use)
            _roll_as_an_item(melee, use)
            using.pay(melee.battle, use)


def _roll_as_an_item(melee: Melee, use: Use[TntFighter]) -> None:
    battle, dice, action = melee.battle, melee.dice, use.action
    for target in use.targets:
        if using.resists(battle, dice, use, target):
            continue
        if action.damage:
            points = using.roll_damage(battle, dice, use, target).points
            melee.deal(target, Direct(points, action.kind, action.kind, use.user.name, action.name))
        melee.landings.append(Landing(use, target, using.roll_healing(battle, dice, use, target)))


def land(melee: Melee) -> None:
    """Healing, weapons' saves and effects, in their users' file order."""
    for use, target, healing in melee.landings:
        if use.user in melee.spoilt and use.action.when is None:
            continue
        if not use.action.is_weapon:
            using.land(melee.battle, use, target, healing)
        elif target in melee.pierced:
            using.after_wound(melee.battle, melee.dice, use, target)

"""What each order does when a figure's turn to act comes."""

from fracas.core.dice.sources import Dice
from fracas.core.games.tft.attack import AnyTftBattle, Approach, Attack
from fracas.core.games.tft.fighter import ATTACK, Figure, Held, TftOrder
from fracas.core.games.tft.sheet import shoots_twice
from fracas.core.model.actions import using
from fracas.core.model.actions.using import Use
from fracas.core.model.fight.aiming import stays_behind, take_aim


def attack(battle: AnyTftBattle, dice: Dice, figure: Figure, order: TftOrder, held: Held) -> None:
    """Attack with the held weapon, or with a melee action."""
    if not battle.sides[figure.side].enemy.standing or not figure.can_use(held):
        return
    use = using.start_use(battle, figure, order) if order.action else None
    if use is None and order.action:
        order = ATTACK
    if use is None or not use.reloading:
        _swing(battle, dice, figure, order, held, order.flank or "melee", use)


def shoot(battle: AnyTftBattle, dice: Dice, figure: Figure, order: TftOrder, held: Held) -> None:
    if not battle.sides[figure.side].enemy.standing or not figure.can_use(held):
        return
    if figure.fumbled_a_shot:
        return
    first = not figure.has_shot
    figure.has_shot = True
    if not first and not _may_shoot_again(battle, figure, order):
        battle.report_impossible(figure, order, "second-shot")
        return
    use = using.start_use(battle, figure, order)
    if use is None and first:
        _fall_back(battle, dice, figure, order, held)
    elif use and not use.reloading:
        _swing(battle, dice, figure, order, held, "shot", use)


def _may_shoot_again(battle: AnyTftBattle, figure: Figure, order: TftOrder) -> bool:
    if order.action and "twice_at" not in order.action.written:
        return True
    return shoots_twice(Use(battle, figure, order).action, figure.adj_dx)


def _fall_back(
    battle: AnyTftBattle, dice: Dice, figure: Figure, order: TftOrder, held: Held
) -> None:
    if not stays_behind(battle, figure, order):
        attack(battle, dice, figure, ATTACK, held)


def _swing(
    battle: AnyTftBattle,
    dice: Dice,
    figure: Figure,
    order: TftOrder,
    held: Held,
    approach: Approach,
    use: Use[Figure] | None,
) -> None:
    target = take_aim(battle, figure, order, battle.position(figure))
    modifiers = use.order.modifiers if use else order.modifiers
    if approach != "shot":
        modifiers += figure.cost_of("attack")
        figure.deeds.append("attack")
    if use:
        using.announce(battle, use)
        if use.action.damage:
            held = Held(held.key, use.dice(use.action.damage, target))
    swing = Attack(battle, figure, held, target, approach)
    blow = swing.make(dice, modifiers, use.action.name if use else "")
    if use:
        using.pay(battle, use)
        if blow.damage:
            using.after_wound(battle, dice, use, target)
    if blow.defence:
        swing.after_defence(dice, blow.defence)


def perform(battle: AnyTftBattle, dice: Dice, figure: Figure, order: TftOrder, held: Held) -> None:
    """Use a spell or an item. A hostile one is skipped if no enemy is standing."""
    assert order.action
    pointless = order.action.hostile and not battle.sides[figure.side].enemy.standing
    if pointless or not figure.can_use(held):
        return
    use = using.start_use(battle, figure, order)
    if use is None:
        _fall_back(battle, dice, figure, order, held)
    elif not use.reloading:
        using.perform(battle, dice, use)

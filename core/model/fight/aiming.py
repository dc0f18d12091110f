"""Which enemy an order strikes: the one that it names, a random one, or the default."""

from bisect import bisect_left
from typing import Any, TypeVar

from fracas.core.dice.sources import Dice
from fracas.core.model.fight import events
from fracas.core.model.fight.battle import IN_FILE_ORDER, BattleOf
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.lineup import GONE, STANDING
from fracas.core.model.orders.order import Order

F = TypeVar("F", bound=AnyFighter)


def first_standing(battle: BattleOf[F], named: range) -> F | None:
    first = battle.fighters[named.start]
    if first.status == STANDING:
        return first
    standing = battle.sides[first.side].standing
    found = bisect_left(standing, named.start, key=IN_FILE_ORDER)
    if found < len(standing) and standing[found].index in named:
        return standing[found]
    return None


def named_target(battle: BattleOf[F], order: Order[Any], named: range) -> F | None:
    """Find the first of those named who stands. A deliberate order also reaches a sleeper."""
    target = first_standing(battle, named)
    if target is None and order.deliberate and battle.fighters[named.start].status not in GONE:
        return battle.fighters[named.start]
    return target


def find_target(battle: BattleOf[F], fighter: F, order: Order[Any], default: int = 0) -> F:
    """Return the order's named target, or else the enemy within reach at position `default`."""
    if order.targets and (named := named_target(battle, order, order.targets[0])):
        return named
    side = battle.sides[fighter.side].enemy
    in_melee = side.front and (order.action is None or order.action.kind == "melee")
    enemies = side.front if in_melee else side.standing
    return enemies[default % len(enemies)]


def take_aim(battle: BattleOf[F], fighter: F, order: Order[Any], default: int = 0) -> F:
    """Find the order's target, and log it if that is not the one named."""
    target = find_target(battle, fighter, order, default)
    if battle.emit:
        log_retarget(battle, fighter, order, target)
    return target


def log_retarget(battle: BattleOf[F], fighter: F, order: Order[Any], target: F) -> None:
    """Log that a fighter strikes `target`, if its order named somebody else."""
    if battle.emit and order.targets and target.index not in order.targets[0]:
        gone = battle.fighters[order.targets[0].start].combatant
        was = gone.name if len(order.targets[0]) == 1 else gone.group
        battle.emit(events.Retarget(fighter.name, target.name, was))


def draw_target(battle: BattleOf[F], dice: Dice, fighter: F, order: Order[Any]) -> Order[Any]:
    """Aim an order whose target is `random` at one of the standing enemies."""
    enemies = battle.sides[fighter.side].enemy.standing
    if not enemies or fighter.status != STANDING:
        return order
    target = enemies[0]
    if len(enemies) > 1:
        roll = dice.pool(1, len(enemies), f"{fighter.name}'s random target")
        target = enemies[max(1, min(roll.total, len(enemies))) - 1]
        if battle.emit:
            battle.emit(events.RandomTarget(fighter.name, target.name, roll))
    return order._replace(targets=(range(target.index, target.index + 1),))


def would_stay_behind(battle: BattleOf[F], fighter: F, order: Order[Any]) -> bool:
    """Whether a fighter passes, and does not attack, if its order is impossible.

    One who is `behind` does so for a spell, an item or a shot, while its front rank stands.
    """
    from_afar = order.action is not None and order.action.kind != "melee"
    return from_afar and fighter.behind and bool(battle.sides[fighter.side].front)


def stays_behind(battle: BattleOf[F], fighter: F, order: Order[Any]) -> bool:
    """Call `would_stay_behind` for an order that is impossible, and log any pass."""
    stays = would_stay_behind(battle, fighter, order)
    if stays and battle.emit:
        battle.emit(events.Pass(fighter.name))
    return stays

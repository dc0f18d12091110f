"""Telling the players, before a round or an attack, that an order will not do what it says."""

from collections.abc import Iterable, Iterator
from typing import Any

from fracas.cli.fight.narration.action_words import pool_words
from fracas.core.errors import listed
from fracas.core.model.actions.using import Use
from fracas.core.model.fight.battle import AnyBattle
from fracas.core.model.fight.events import Fallback
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.lineup import STANDING
from fracas.core.model.orders.order import Order, Orders


def set_aside(battle: AnyBattle, fighter: AnyFighter, order: Order[Any]) -> Fallback | None:
    """Return why an order's action is impossible as things stand, or None if it is not."""
    if order.action is None or fighter.status != STANDING:
        return None
    use = Use(battle, fighter, order)
    if (lack := use.lack()) is None:
        return None
    return Fallback(fighter.name, order.action.name, lack, use.about(lack))


def unpaid_warnings(battle: AnyBattle, given: Iterable[tuple[AnyFighter, Orders]]) -> Iterator[str]:
    names: dict[str, list[str]] = {}
    for fighter, orders in given:
        for order in orders:
            if (why := set_aside(battle, fighter, order)) and why.lacks == "points":
                cost = f"{Use(battle, fighter, order).points} {pool_words(why.about)}"
                fault = f"cannot pay {cost} for {why.order}, with {fighter.left_in(why.about)} left"
                names.setdefault(fault, []).append(fighter.name)
    for fault, who in names.items():
        yield f"warning: {listed(who, 'and')} {fault}, so that order will be set aside."

"""Using a spell or an item between rounds."""

from collections.abc import Sequence
from typing import Any

from fracas.core.campaign.orders import read_orders, with_orders
from fracas.core.campaign.scene import Scene
from fracas.core.campaign.situation import PoolChange
from fracas.core.errors import FracasError, quoted
from fracas.core.model.actions import using
from fracas.core.model.fight.aiming import draw_target
from fracas.core.model.fight.battle import IN_FILE_ORDER
from fracas.core.model.fight.events import Fallback
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.lineup import STANDING
from fracas.core.model.orders.order import Order


def use(scene: Scene, name: str, text: str) -> Fallback | None:
    """Use a spell or an item, or reload it if it needs that. If impossible, return the reason."""
    battle = scene.battle
    referee = scene.referee
    user = battle.fighters[scene.encounter.name_index().find_one(name)]
    order = _read_order(scene, user, text)
    if user.status != STANDING:
        raise FracasError(f"{user.name} is {user.status}, and can use nothing")
    if order.at_random:
        order = draw_target(battle, scene.dice, user, order)
    taken = using.start_use(battle, user, order)
    if taken is None:
        return next(event for event in scene.events if isinstance(event, Fallback))
    _refuse_another_target(scene, order, taken.targets)
    had = {
        fighter: referee.levels(fighter)
        for fighter in sorted({user, *taken.targets}, key=IN_FILE_ORDER)
    }
    if not taken.reloading:
        using.perform(battle, scene.dice, taken)
    for fighter, levels in had.items():
        left = referee.levels(fighter)
        moved = [pool for pool in levels if levels[pool] != left[pool]]
        scene.changes += [
            PoolChange(fighter.name, change, levels[change], left[change]) for change in moved
        ]
    return None


def _refuse_another_target(scene: Scene, order: Order[Any], reached: Sequence[AnyFighter]) -> None:
    """Raise if no named target was reached. A round would fall back to the default target."""
    named = [scene.battle.fighters[place] for places in order.targets for place in places]
    if named and not set(named) & set(reached):
        raise FracasError(f"{named[0].name} is {named[0].status}: name another target")


def _read_order(scene: Scene, user: AnyFighter, text: str) -> Order[Any]:
    encounter = scene.encounter
    place = range(user.index, user.index + 1)
    if all(action.is_weapon for action in user.combatant.actions.values()):
        raise FracasError(f"{user.name} has no spell or item: add one under actions")
    # Hide the game's own orders, so that a prefix can only match an action.
    verbs = [verb._replace(listed=False) for verb in encounter.game.verbs]
    actions_only = encounter._replace(game=encounter.game._replace(verbs=verbs))
    orders = read_orders(actions_only, place, text, name_them=False)
    action = orders[0].action if len(orders) == 1 else None
    if action is None or action.is_weapon:
        raise FracasError(f"{quoted(text)} is not one spell or item: a weapon needs a round")
    # Called for its audit, which raises the same errors as for an order in a round.
    with_orders(encounter, [(place, orders)])
    return orders[0]._replace(deliberate=True)

"""A game's rules for changing orders in mid-round. Only a round that asks questions loads them."""

from importlib import import_module
from typing import Any, ClassVar, Generic, TypeVar

from fracas.core.errors import FracasError
from fracas.core.model.actions.using import Use
from fracas.core.model.fight.battle import AnyBattle, Battle
from fracas.core.model.fight.events import Fallback
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.game import AnyGame
from fracas.core.model.orders.order import Order, Orders

B = TypeVar("B", bound=Battle[Any, Any, Any])
F = TypeVar("F", bound=AnyFighter)


class ImpossibleOrder(FracasError):
    """An order that was typed in mid-round cannot be carried out."""

    def __init__(self, fallback: Fallback) -> None:
        super().__init__(f"{fallback.actor} cannot use {fallback.order}")
        self.fallback = fallback


class Turns(Generic[B, F]):
    """Who may still choose in this round, what they would do, and how new orders take hold."""

    orders_at_once: ClassVar[int | None] = None
    """How many of the orders in a list one turn carries out. None is all of them."""

    def __init__(self, battle: B) -> None:
        self.battle = battle

    def is_free(self, fighter: F) -> bool:
        """Whether anything that the fighter does in this round can still be changed."""
        raise NotImplementedError

    def acts_again(self, fighter: F) -> bool:
        """Whether a free fighter has a turn to come in this round, after the present one."""
        return True

    def coming_orders(self, fighter: F) -> Orders:
        """Return the orders that the fighter will follow when it next acts."""
        raise NotImplementedError

    def why_impossible(self, fighter: F, order: Order[Any]) -> Fallback | None:
        return why_impossible(self.battle, fighter, order)

    def completed(self, typed: Orders, present: Orders) -> Orders:
        """Add to typed orders whatever they leave unchanged of the present ones."""
        return typed

    def give(self, fighter: F, now: Orders, later: Orders) -> None:
        """Set the orders for the fighter's next action and, if there are any, for `later` ones.

        Raise `FracasError` if what has happened in this round rules them out.
        """
        raise NotImplementedError


AnyTurns = Turns[AnyBattle, AnyFighter]


def why_impossible(battle: AnyBattle, fighter: AnyFighter, order: Order[Any]) -> Fallback | None:
    """Return why an order's action is impossible as things stand, or None if it is not."""
    if order.action is None:
        return None
    use = Use(battle, fighter, order)
    lack = use.lack()
    if lack is None:
        return None
    return Fallback(fighter.name, order.action.name, lack, use.about(lack))


def turns_of(game: AnyGame, battle: AnyBattle) -> AnyTurns:
    """Load the rules of a game whose battle calls `before_action`."""
    kind: type[AnyTurns] = import_module(f"fracas.core.games.{game.key}.turns").TURNS
    return kind(battle)

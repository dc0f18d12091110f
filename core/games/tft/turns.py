"""Changing a figure's option, which it may do until it has acted."""

from fracas.core.errors import FracasError
from fracas.core.games.tft import events
from fracas.core.games.tft.fighter import Figure
from fracas.core.games.tft.orders import ROWS
from fracas.core.games.tft.round import TftBattle
from fracas.core.games.tft.stances import announcement, ready_stance, usable_orders
from fracas.core.model.fight.lineup import STANDING
from fracas.core.model.fight.turns import ImpossibleOrder, Turns
from fracas.core.model.orders.order import PASS, Orders


class TftTurns(Turns[TftBattle, Figure]):
    def is_free(self, fighter: Figure) -> bool:
        if fighter.status != STANDING or not self.battle.turn_order.has_yet_to_act(fighter):
            return False
        if fighter.stance.evades and fighter.attacked:
            return False
        rearms_in_this_turn = fighter.timers.get("rearming") == 1
        return fighter.can_use(fighter.stance.main) and not rearms_in_this_turn

    def coming_orders(self, fighter: Figure) -> Orders:
        orders, _ = usable_orders(fighter)
        return tuple(orders)

    def give(self, fighter: Figure, now: Orders, later: Orders) -> None:
        _refuse_after_a_defence(fighter, now)
        announced = announcement(fighter)
        fighter.orders = now
        stance = ready_stance(fighter)
        if stance.set_aside:
            raise ImpossibleOrder(stance.set_aside[0])
        if fighter.lost:
            # A parrying weapon that was lost in this turn is not replaced until the next.
            stance = stance._replace(parries_with=fighter.stance.parries_with)
        fighter.stance = stance
        fighter.attacked = False

        emit = self.battle.emit
        news = announcement(fighter)
        if emit and news != announced:
            emit(news or events.NewOption(fighter.name))


def _refuse_after_a_defence(figure: Figure, orders: Orders) -> None:
    """Refuse the orders that could not have gone with a parry or a block that has been rolled."""
    if not figure.deeds:
        return
    for order in orders:
        if ROWS[order.verb].alone and order.verb != PASS:
            raise FracasError(
                f"{figure.name} has tried to {figure.deeds[0]} in this turn, and "
                f"{order.word or order.verb} goes with no other order."
            )
    attacks = [order for order in orders if order.verb == "attack"]
    if len(attacks) > 1 and "parry" in figure.deeds:
        raise FracasError(f"{figure.name} has tried to parry in this turn, and so has one attack.")


TURNS = TftTurns

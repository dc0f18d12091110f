"""Changing a fighter's attacks or its defence in the middle of a round."""

from fracas.core.errors import FracasError
from fracas.core.games.palladium.fighter import STRIKE, PalladiumFighter, PalladiumOrder
from fracas.core.games.palladium.round import PalladiumBattle
from fracas.core.model.fight.events import Fallback
from fracas.core.model.fight.lineup import STANDING
from fracas.core.model.fight.turns import Turns
from fracas.core.model.orders.order import FLEE, Orders, in_slot


class PalladiumTurns(Turns[PalladiumBattle, PalladiumFighter]):
    orders_at_once = 1

    def is_free(self, fighter: PalladiumFighter) -> bool:
        return fighter.status == STANDING

    def acts_again(self, fighter: PalladiumFighter) -> bool:
        return fighter.attacks_left > 0

    def coming_orders(self, fighter: PalladiumFighter) -> Orders:
        order = fighter.offence(fighter.attacks_made)
        if order.verb == "breath" and fighter.attacks_made:
            return (STRIKE,)
        return (order,)

    def why_impossible(self, fighter: PalladiumFighter, order: PalladiumOrder) -> Fallback | None:
        if order.verb == "breath" and not fighter.has_breath:
            return Fallback(fighter.name, order.verb, "breath")
        if order.verb == "rearm" and not fighter.disarmed:
            return Fallback(fighter.name, order.verb, "lost-weapon")
        return super().why_impossible(fighter, order)

    def completed(self, typed: Orders, present: Orders) -> Orders:
        """Keep the present defence with a new attack, and the present attacks with a defence."""
        if typed[0].verb == FLEE:
            return typed
        offences = in_slot(typed, "action") or in_slot(present, "action")
        defences = in_slot(typed, "defence") or in_slot(present, "defence")
        return (*offences, *defences)

    def give(self, fighter: PalladiumFighter, now: Orders, later: Orders) -> None:
        made = fighter.attacks_made
        coming = in_slot(now, "action")
        if made and any(order.verb == "breath" and order.deliberate for order in coming):
            raise FracasError(f"{fighter.name} can breathe only with its first attack of a round.")
        rest = later or fighter.orders
        defences = in_slot(now, "defence") or in_slot(rest, "defence")
        fighter.set_orders((*in_slot(rest, "action"), *defences))
        # The list is read by the number of the attack, and its last order repeats.
        numbers = range(made + len(coming) + len(fighter.offences))
        offences = [fighter.offence(number) for number in numbers]
        offences[made : made + len(coming)] = coming
        fighter.offences = offences


TURNS = PalladiumTurns

"""Working out a figure's stance for a turn, from its orders and what it holds."""

from fracas.core.games.tft.events import Occupied
from fracas.core.games.tft.fighter import ATTACK, Figure, Held, Stance, TftOrder
from fracas.core.games.tft.orders import ROWS
from fracas.core.model.fight.events import Fallback, Pass


def stance_of(figure: Figure) -> Stance:
    busy = "down" in figure.timers or "rearming" in figure.timers
    kit = (figure.broken, figure.shield_lost or not figure.sheet.shield, busy)
    stance = figure.stances.get(kit)
    if stance is None:
        stance = Stance(figure.in_hand()[0], undefended=True) if busy else ready_stance(figure)
        figure.stances[kit] = stance
    return stance


def announcement(figure: Figure) -> Occupied | Pass | None:
    """Return the event that tells of a stance with no attack: defending, dodging or passing."""
    stance = figure.stance
    if stance.evades:
        return Occupied(figure.name, "defending" if stance.evades == "blows" else "dodging")
    if stance.undefended and not stance.moves:
        return Pass(figure.name)
    return None


def _hands(figure: Figure) -> list[Held]:
    hands = figure.in_hand()
    if figure.natural and len(hands) == 1:
        return hands * 2
    return hands


def usable_orders(figure: Figure) -> tuple[list[TftOrder], list[Fallback]]:
    """Split a figure's orders by whether it holds what they need. With none left, it attacks."""
    hands = _hands(figure)
    held = {"weapon": hands[0].key is not None, "shield": figure.shield > 0}
    orders: list[TftOrder] = []
    set_aside = []
    for order in figure.orders:
        handler = ROWS[order.verb].handler
        if handler.holds and not held[handler.holds]:
            set_aside.append(Fallback(figure.name, order.verb, handler.holds))
        elif handler.swings and len(_swings(orders)) == len(hands):
            set_aside.append(Fallback(figure.name, "two attacks", "second-weapon"))
        else:
            orders.append(order)
    return orders or [ATTACK], set_aside


def ready_stance(figure: Figure) -> Stance:
    """Work out the stance of a figure that is neither down nor rearming."""
    hands = _hands(figure)
    orders, set_aside = usable_orders(figure)
    rows = [ROWS[order.verb] for order in orders]
    defences = {
        meets: order.modifiers for order in orders if (meets := ROWS[order.verb].handler.meets)
    }
    both_hands = len(_swings(orders)) + ("parry" in defences) >= 2
    two_weapons = both_hands and len(hands) == 2 and not figure.natural
    return Stance(
        hands[0],
        moves=_moves(orders, hands),
        defences=defences,
        parries_with=hands[1] if two_weapons else hands[0],
        two_weapons=two_weapons,
        evades=next((row.handler.evades for row in rows if row.handler.evades), None),
        undefended=any(row.alone for row in rows),
        set_aside=tuple(set_aside),
    )


def _swings(orders: list[TftOrder]) -> list[TftOrder]:
    return [order for order in orders if ROWS[order.verb].handler.swings]


def _moves(orders: list[TftOrder], hands: list[Held]) -> tuple[tuple[TftOrder, Held], ...]:
    """Pair each move with a weapon. Of two attacks, a melee action always gets the main one."""
    swings = _swings(orders)
    if len(swings) < 2:
        return tuple((order, hands[0]) for order in orders if ROWS[order.verb].handler.move)
    swapped = swings[1].action is not None and swings[0].action is None
    return tuple(zip(swings, hands[::-1] if swapped else hands, strict=True))

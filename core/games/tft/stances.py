"""Working out a figure's stance for a turn, from its orders and what it holds."""

from fracas.core.games.tft.fighter import ATTACK, Figure, Held, Stance, TftOrder
from fracas.core.games.tft.orders import ROWS
from fracas.core.model.fight.events import Fallback


def stance_of(figure: Figure) -> Stance:
    busy = "down" in figure.timers or "rearming" in figure.timers
    kit = (figure.broken, figure.shield_lost or not figure.sheet.shield, busy)
    stance = figure.stances.get(kit)
    if stance is None:
        stance = Stance(figure.in_hand()[0], undefended=True) if busy else _ready(figure)
        figure.stances[kit] = stance
    return stance


def _ready(figure: Figure) -> Stance:
    hands = figure.in_hand()
    if figure.natural and len(hands) == 1:
        hands *= 2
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
    rows = [ROWS[order.verb] for order in orders]
    defences = {meets: it.modifiers for it in orders if (meets := ROWS[it.verb].handler.meets)}
    orders = orders or [ATTACK]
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

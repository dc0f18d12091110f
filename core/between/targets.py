"""Changing only whom a combatant's orders are aimed at, as in `finn cook`."""

from collections.abc import Sequence

from fracas.core.model.encounter import Encounter
from fracas.core.model.names import Roster
from fracas.core.model.order_parser import looks_like_a_qualifier
from fracas.core.model.order_resolver import OrderResolver
from fracas.core.model.orders import Order, Orders, in_slot


def aimed_at(
    encounter: Encounter, roster: Roster, place: int, orders: Orders, name: str
) -> Orders | None:
    """Aim orders at a name. If none takes a target, a plain attack joins their defences.

    Return None if the name is nobody whom they could be aimed at.
    """
    verbs, side = encounter.game.verbs, encounter.combatants[place].side
    resolver = OrderResolver(verbs, roster, encounter.places(side), shortened=True)
    attack = (Order(verbs[0].name), *in_slot(orders, "defence"))
    return resolver.retargeted(orders, name) or resolver.retargeted(attack, name)


def split_qualifiers(typed: str) -> tuple[str, Sequence[str]]:
    """Split `cook -2` into a name and the qualifiers after it."""
    words = typed.replace(",", " ").split()
    kept = len(words)
    while kept > 1 and looks_like_a_qualifier(words[kept - 1]):
        kept -= 1
    return " ".join(words[:kept]), words[kept:]

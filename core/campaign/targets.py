"""Changing only whom a combatant's orders are aimed at, as in `finn cook`."""

from collections.abc import Sequence

from fracas.core.model.fight.encounter import Encounter
from fracas.core.model.fight.names import NameIndex
from fracas.core.model.orders.order import Order, Orders, in_slot
from fracas.core.model.orders.parser import looks_like_a_qualifier
from fracas.core.model.orders.resolver import OrderResolver


def aimed_at(
    encounter: Encounter,
    name_index: NameIndex,
    place: int,
    orders: Orders,
    name: str,
    *,
    either_side: bool = False,
) -> Orders | None:
    """Aim orders at a name. If none takes a target, a plain attack joins their defences.

    Return None if the name is nobody whom they could be aimed at.
    """
    verbs = encounter.game.verbs
    allies = encounter.places(encounter.combatants[place].side)
    resolver = OrderResolver(verbs, name_index, allies, shortened=True, either_side=either_side)
    attack = (Order(verbs[0].name), *in_slot(orders, "defence"))
    return resolver.retargeted(orders, name) or resolver.retargeted(attack, name)


def are_qualifiers(typed: str) -> bool:
    return all(map(looks_like_a_qualifier, typed.replace(",", " ").split()))


def split_qualifiers(typed: str) -> tuple[str, Sequence[str]]:
    """Split `cook -2` into a name and the qualifiers after it."""
    words = typed.replace(",", " ").split()
    kept = len(words)
    while kept > 1 and looks_like_a_qualifier(words[kept - 1]):
        kept -= 1
    return " ".join(words[:kept]), words[kept:]

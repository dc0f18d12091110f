"""Reading a sheet's `orders` or its `plan`, once everybody in the encounter has a name."""

from collections.abc import Sequence

from fracas.core.errors import FracasError, quoted
from fracas.core.loading.document import OVERLAY, Document
from fracas.core.loading.overlay import Overlay
from fracas.core.loading.reader import Location, Reader
from fracas.core.loading.sheets import WrittenSheet, owned_by
from fracas.core.model.fight.lineup import PARTY, AnyCombatant
from fracas.core.model.fight.names import FOE_SUFFIX, NameIndex
from fracas.core.model.game import AnyGame
from fracas.core.model.orders.order import Orders
from fracas.core.model.orders.parser import OrderParser, ParsedOrder
from fracas.core.model.orders.resolver import OrderResolver


def used_in(document: Document, location: Location) -> str:
    """Name the encounter for a message about an included file, which may be valid elsewhere."""
    return "" if location.document is document else f" (Used in {document.name}.)"


class Plans:
    """Reads orders and plans. If the party `moved` from another room, a missing target warns."""

    def __init__(
        self,
        reader: Reader,
        document: Document,
        game: AnyGame,
        combatants: Sequence[AnyCombatant],
        overlay: Overlay,
        *,
        moved: bool,
    ) -> None:
        self._reader, self._document, self._game, self._moved = reader, document, game, moved
        self._travels = overlay.is_campaign or overlay.visiting
        self._rolled = bool(overlay.party.edits or overlay.foes.edits)
        self._name_index = NameIndex((combatant.name, combatant.group) for combatant in combatants)
        party = sum(combatant.side == PARTY for combatant in combatants)
        self._sides = {"party": range(party), "foes": range(party, len(combatants))}

    def read(self, entry: WrittenSheet, combatant: AnyCombatant) -> tuple[Orders, ...]:
        """Parse a sheet's orders for each round, and store their cleaned text back in `entry`."""
        orders, plan = entry.given.get("orders"), entry.given.get("plan")
        if orders and plan:
            message = f"orders and plan{owned_by(entry.name)} both say what it does: keep one."
            self._reader.fault(plan.location, message, "orders-clash", key=True)
        if "actions" in entry.given and not entry.given["actions"].valid:
            # Orders may name actions, so they cannot be checked while `actions` is faulty.
            return ((),)
        if plan and plan.valid:
            borrowed = plan.location.document is not self._document
            rounds = [
                self._list(texts, plan.location.at(index), entry, combatant, borrowed=borrowed)
                for index, texts in enumerate(plan.value)
            ]
            entry.given["plan"] = plan._replace(value=tuple(texts for _, texts in rounds))
            return tuple(read for read, _ in rounds)
        if orders is None:
            return ((),)
        read, texts = self._list(orders.value, orders.location, entry, combatant, borrowed=False)
        entry.given["orders"] = orders._replace(value=texts)
        return (read,)

    def _list(
        self,
        written: Sequence[str],
        location: Location,
        entry: WrittenSheet,
        combatant: AnyCombatant,
        *,
        borrowed: bool,
    ) -> tuple[Orders, tuple[str, ...]]:
        """Read one round's orders. A plan `borrowed` from another file may name missing enemies."""
        if not written:
            return (), ()
        verbs, elsewhere = self._game.verbs, used_in(self._document, location)
        parser = OrderParser(verbs, combatant.actions)
        resolver = OrderResolver(verbs, self._name_index, self._sides[combatant.side])
        orders: Orders = ()
        texts = []
        for text in written:
            target = ""
            try:
                part = parser.parse(text)
                if isinstance(part, ParsedOrder) and (target := part.target):
                    aim = self._aim(part, resolver, entry, location, borrowed=borrowed)
                    if aim != target:
                        word = text.partition(":")[0].strip()
                        part, text = (
                            ParsedOrder(part.meaning, aim),
                            f"{word}:{aim}" if aim else word,
                        )
                orders = resolver.extended(orders, part)
                texts.append(text)
            except FracasError as error:
                why = (target and parser.missing_comma(text)) or error
                message = f"orders{owned_by(entry.name)}: {why}{elsewhere if target else ''}"
                self._reader.fault(location, message, "bad-order", cause=error)
        return orders, tuple(texts)

    def _aim(
        self,
        order: ParsedOrder,
        resolver: OrderResolver,
        entry: WrittenSheet,
        location: Location,
        *,
        borrowed: bool,
    ) -> str:
        """Return an order's target, or "" for the default if it is somebody who may be missing."""
        (meaning, target), exact = order, self._name_index.exact
        at_an_enemy = meaning.aim == "enemy"
        amiss = self._travels and at_an_enemy and not resolver.is_target(meaning, target)
        if self._travels and at_an_enemy and exact(target + FOE_SUFFIX):
            return target + FOE_SUFFIX
        # An ally may have the name of an enemy who is in some other room.
        is_an_ally = amiss and exact(target) is not None
        if any(map(exact, (target, *target.split("+")))) and not is_an_ally:
            return target
        if self._travels and at_an_enemy and not self._sides["foes"] and not is_an_ally:
            return target
        did_not_come = self._rolled and exact(target.rstrip("0123456789"))
        typed = location.document.name == OVERLAY
        if (borrowed and at_an_enemy) or did_not_come or (self._travels and not typed):
            return ""
        if self._moved or self._travels:
            why = "an ally" if is_an_ally else "not here"
            message = f"{quoted(target)} is {why}, so {entry.name} takes the default."
            message += "" if typed else used_in(self._document, location)
            self._reader.fault(location, message, "unknown-target", severity="warning")
            return ""
        return target

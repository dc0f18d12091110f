"""Reading a sheet's `orders` or its `plan`, once everybody in the encounter has a name."""

from collections.abc import Sequence

from fracas.core.errors import FracasError, quoted
from fracas.core.loading.document import Document
from fracas.core.loading.reader import Location, Reader
from fracas.core.loading.sheets import WrittenSheet, owned_by
from fracas.core.model.game import AnyGame
from fracas.core.model.lineup import PARTY, AnyCombatant
from fracas.core.model.names import Roster
from fracas.core.model.order_parser import OrderParser, ParsedOrder
from fracas.core.model.order_resolver import OrderResolver
from fracas.core.model.orders import Orders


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
        *,
        moved: bool,
    ) -> None:
        self._reader, self._document, self._game, self._moved = reader, document, game, moved
        self._roster = Roster((combatant.name, combatant.group) for combatant in combatants)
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
        resolver = OrderResolver(verbs, self._roster, self._sides[combatant.side])
        orders: Orders = ()
        texts = []
        for text in written:
            target = ""
            try:
                part = parser.parse(text)
                if isinstance(part, ParsedOrder) and (target := part.target):
                    expected = borrowed and part.meaning.aim == "enemy"
                    if self._is_missing(target) and (expected or self._moved):
                        if not expected:
                            self._warn_of_missing(target, entry, location)
                        part, text = ParsedOrder(part.meaning), text.partition(":")[0].strip()
                orders = resolver.extended(orders, part)
                texts.append(text)
            except FracasError as error:
                why = (target and parser.missing_comma(text)) or error
                message = f"orders{owned_by(entry.name)}: {why}{elsewhere if target else ''}"
                self._reader.fault(location, message, "bad-order")
        return orders, tuple(texts)

    def _is_missing(self, target: str) -> bool:
        return not any(map(self._roster.exact, (target, *target.split("+"))))

    def _warn_of_missing(self, target: str, entry: WrittenSheet, location: Location) -> None:
        message = f"{quoted(target)} is not here, so {entry.name} takes the default."
        message += used_in(self._document, location)
        self._reader.fault(location, message, "unknown-target", severity="warning")

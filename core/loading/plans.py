"""Reading a sheet's `orders` or its `plan`, once everybody in the encounter has a name."""

from collections.abc import Sequence

from fracas.core.errors import FracasError, quoted
from fracas.core.loading.document import OVERLAY, Document
from fracas.core.loading.overlay import NO_OVERLAY, OWN_ROOM, Overlay
from fracas.core.loading.reader import Location, Reader
from fracas.core.loading.sheets import WrittenSheet, owned_by
from fracas.core.model.actions.action import SEVERAL, Action
from fracas.core.model.fight.lineup import PARTY, AnyCombatant
from fracas.core.model.fight.names import FOE_SUFFIX, NameIndex, fold_name
from fracas.core.model.game import AnyGame
from fracas.core.model.orders.order import RANDOM, Orders
from fracas.core.model.orders.parser import OrderParser, ParsedOrder
from fracas.core.model.orders.resolver import OrderResolver


def used_in(document: Document, location: Location) -> str:
    """Name the encounter for a message about an included file, which may be valid elsewhere."""
    return "" if location.document is document else f" (Used in {document.name}.)"


class Plans:
    """Reads orders and plans. In a campaign, their targets may be renamed or elsewhere."""

    def __init__(
        self,
        reader: Reader,
        document: Document,
        game: AnyGame,
        members: Sequence[tuple[WrittenSheet, AnyCombatant]],
        overlay: Overlay,
    ) -> None:
        self._reader = reader
        self._document = document
        self._game = game
        self._as_in_the_file = overlay._replace(rested=0) == NO_OVERLAY
        self._in_another_room = overlay.room != OWN_ROOM or overlay.party_from is not None
        self._name_index = NameIndex((member.name, member.group) for _, member in members)
        party = sum(member.side == PARTY for _, member in members)
        self._sides = {"party": range(party), "foes": range(party, len(members))}
        self._departed = {
            spelling
            for name, number in (*overlay.party.departed, *overlay.foes.departed)
            for spelling in (name, f"{name} {number}")
        }
        self._new_names: dict[str, str] = {}
        """What `set` has renamed each name to."""
        for sheet, member in members:
            if sheet.origin.name != member.group:
                old = fold_name(sheet.origin.name)
                self._new_names.setdefault(old, member.group)
                self._new_names[f"{old} {member.number + sheet.skipped}"] = member.name

    def read(self, entry: WrittenSheet, combatant: AnyCombatant) -> tuple[Orders, ...]:
        """Parse a sheet's orders for each round, and store their cleaned text back in `entry`."""
        orders = entry.given.get("orders")
        plan = entry.given.get("plan")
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
        verbs = self._game.verbs
        elsewhere = used_in(self._document, location)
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
                    if aim is None:
                        continue
                    if aim != target:
                        word = text.partition(":")[0].strip()
                        part = ParsedOrder(part.meaning, aim)
                        text = f"{word}:{aim}" if aim else word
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
    ) -> str | None:
        """Return the target that an order should have here, or "" for the default target.

        Return None to drop the order, as for an ally who has changed sides.
        """
        meaning, target = order
        exact = self._name_index.exact
        at_an_enemy = meaning.aim == "enemy"
        if at_an_enemy and fold_name(target) == RANDOM:
            return target
        is_here = any(map(exact, (target, *target.split("+"))))
        if isinstance(meaning, Action) and meaning.on in SEVERAL and not self._as_in_the_file:
            return self._those_here(meaning, target, resolver)
        if self._as_in_the_file or meaning.aim is None:
            return "" if borrowed and at_an_enemy and not is_here else target
        for name in (target + FOE_SUFFIX, target, self._new_names.get(fold_name(target), "")):
            if any(map(exact, (name, *name.split("+")))) and resolver.is_target(meaning, name):
                return name
        if fold_name(target) in self._departed:
            return "" if at_an_enemy else None
        if is_here and not at_an_enemy:
            return target
        if at_an_enemy and not is_here and not (self._sides["foes"] and self._sides["party"]):
            return target
        did_not_come = not is_here and exact(target.rstrip("0123456789"))
        typed = location.document.name == OVERLAY
        of_this_room = self._in_another_room and resolver.allies == self._sides["foes"]
        if typed or (
            of_this_room and not did_not_come and location.document is entry.location.document
        ):
            why = "an ally" if is_here else "not here"
            message = f"{quoted(target)} is {why}, so {entry.name} takes the default."
            self._reader.fault(location, message, "unknown-target", severity="warning")
        return ""

    def _those_here(self, action: Action, names: str, resolver: OrderResolver) -> str | None:
        """Leave out of an order on several the names that this room lacks.

        With none left, an order on everyone is dropped, since it would reach the user's own side.
        """
        if resolver.is_target(action, names):
            return names
        here = [name for name in names.split("+") if resolver.is_target(action, name.strip())]
        if not here and action.on == "everyone":
            return None
        return "+".join(here)

"""Orders from the GM that replace a sheet's, either for one command or until changed."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from fracas.core.campaign.targets import aimed_at, split_qualifiers
from fracas.core.dice.weapons import Weapon
from fracas.core.errors import FracasError
from fracas.core.model.audit.encounter import problems
from fracas.core.model.fight.encounter import Encounter, build_battle
from fracas.core.model.fight.lineup import Identity
from fracas.core.model.fight.names import NameIndex
from fracas.core.model.fight.state import UNMARKED, Marked, MarkName, State
from fracas.core.model.orders.order import Order, Orders, order_words, orders_text
from fracas.core.model.orders.parser import OrderParser, split_orders
from fracas.core.model.orders.resolver import OrderResolver

Ordered = Mapping[Identity, Sequence[str]]
"""Standing orders by combatant. The state keeps them as text, since the sheets may change."""

SHEET = "sheet"
"""The word that cancels standing orders and restores the sheet's."""


def read_orders(
    encounter: Encounter,
    places: range,
    typed: str | Sequence[str],
    present: Orders = (),
    *,
    name_index: NameIndex | None = None,
    all_rooms: NameIndex | None = None,
    name_them: bool = True,
    by_weapon: bool = False,
    either_side: bool = False,
) -> Orders:
    """Parse typed orders for combatants who share a sheet. Accepts prefixes, and spaces for `:`.

    With `by_weapon`, text that is otherwise refused may name the sheet's weapon for its attack.
    """
    first = encounter.combatants[places[0]]
    verbs = encounter.game.verbs
    name_index = name_index or encounter.name_index()
    allies = encounter.places(first.side)
    resolver = OrderResolver(verbs, name_index, allies, True, all_rooms, either_side)

    def read(weapons: Iterable[str] = ()) -> Orders:
        parser = OrderParser(verbs, first.actions, shortened=True, weapons=weapons)
        texts = split_orders(typed) if isinstance(typed, str) else typed
        parts = [part for text in texts for part in parser.parse_spoken(text, resolver.is_target)]
        return resolver.resolve(parts, present if parts else ())

    try:
        if by_weapon and isinstance(typed, str):
            # The name of the weapon comes before the first letters of an action from a catalog.
            if not first.gear:
                with suppress(FracasError):
                    return read()
            held = getattr(first.sheet, encounter.game.weapon_key) or ()
            return read(weapon.name for weapon in ([held] if isinstance(held, Weapon) else held))
        return read()
    except FracasError as error:
        whose = f"orders for {name_index.title(places)}: " if name_them else ""
        raise error.reworded(f"{whose}{error}") from None


def with_orders(encounter: Encounter, changes: Iterable[tuple[range, Orders]]) -> Encounter:
    """Replace some combatants' orders or plan, and audit the result as a file would be."""
    combatants = list(encounter.combatants)
    for places, orders in changes:
        plan = (orders,)
        for place in places:
            combatants[place] = combatants[place]._replace(plan=plan)
    changed = encounter._replace(combatants=tuple(combatants))
    for problem in problems(changed):
        if problem.severity == "error":
            raise FracasError(f"{combatants[problem.place].name}: {problem.message}")
    return changed


def with_typed_orders(
    encounter: Encounter,
    changes: Sequence[tuple[range, str | Sequence[str]]],
    all_rooms: NameIndex | None = None,
) -> Encounter:
    if not changes:
        return encounter
    read = partial(read_orders, encounter, name_index=encounter.name_index(), all_rooms=all_rooms)
    runs = ((run, typed) for places, typed in changes for run in encounter.runs(places))
    return with_orders(encounter, [(run, read(run, typed, by_weapon=True)) for run, typed in runs])


def standing_orders_in(state: State) -> dict[Identity, Sequence[str]]:
    return _marked_orders(state, "ordered")


def one_round_orders_in(state: State) -> dict[Identity, Sequence[str]]:
    """Return the orders that are for the coming round only, which then clears them."""
    return _marked_orders(state, "ordered_once")


def _marked_orders(state: State, mark: MarkName) -> dict[Identity, Sequence[str]]:
    return {who: marked.mark(mark) for who, marked in state.combatants.items() if marked.mark(mark)}


def with_standing_orders(encounter: Encounter, state: State, ordered: Ordered) -> State:
    """Return the state with the standing orders of the encounter's combatants replaced."""
    return _with_marked_orders(encounter, state, "ordered", ordered)


def with_changed_orders(encounter: Encounter, state: State, change: "OrderChange") -> State:
    state = with_standing_orders(encounter, state, change.standing)
    return _with_marked_orders(encounter, state, "ordered_once", change.once)


def _with_marked_orders(
    encounter: Encounter, state: State, mark: MarkName, ordered: Ordered
) -> State:
    combatants = dict(state.combatants)
    for combatant in encounter.combatants:
        who = combatant.identity
        marks = dict(combatants.get(who, UNMARKED).marks)
        had_orders = marks.pop(mark, None)
        if ordered.get(who):
            marks[mark] = tuple(ordered[who])
        if had_orders or ordered.get(who):
            combatants[who] = Marked(combatant.group, marks)
    return state._replace(combatants=combatants)


def for_the_coming_round(encounter: Encounter, state: State) -> Encounter:
    """Apply the orders that are for one round. Any that no longer fit are left out."""
    return apply_standing_orders(encounter, one_round_orders_in(state))[0]


def apply_standing_orders(encounter: Encounter, ordered: Ordered) -> tuple[Encounter, list[str]]:
    """Apply standing orders. Also return an error message for each that is no longer valid."""
    changes = [
        (range(place, place + 1), ordered[combatant.identity])
        for place, combatant in enumerate(encounter.combatants if ordered else ())
        if combatant.identity in ordered
    ]
    try:
        return with_typed_orders(encounter, changes), []
    except FracasError:
        faults = []
    for change in changes:
        try:
            encounter = with_typed_orders(encounter, [change])
        except FracasError as fault:
            faults.append(str(fault))
    return encounter, faults


class OrderChange(NamedTuple):
    """Orders that were typed before a round."""

    standing: Ordered
    once: Ordered
    """Orders for the coming round only, such as those with a qualifier or an item."""


def change_orders(
    encounter: Encounter, state: State, places: Sequence[int], typed: str
) -> OrderChange:
    """Parse typed orders. Text that is no order may be a name, which changes only the target."""
    once = one_round_orders_in(state)
    try:
        return _new_orders(encounter, state, once, places, typed)
    except FracasError:
        name, qualifiers = split_qualifiers(typed)
        if (change := _new_target(encounter, state, once, places, name)) is None:
            raise
    if not qualifiers:
        return change
    aimed = apply_standing_orders(encounter, change.standing)[0]
    state = with_standing_orders(encounter, state, change.standing)
    return _new_orders(aimed, state, change.once, places, ", ".join(qualifiers))


def _new_target(
    encounter: Encounter, state: State, once: Ordered, places: Sequence[int], name: str
) -> OrderChange | None:
    """Aim the standing orders and this round's at a name. Return None if nobody's can be."""
    name_index = encounter.name_index()
    standing = standing_orders_in(state)
    found = False
    usual, present = (
        build_battle(version, state).fighters
        for version in (encounter, apply_standing_orders(encounter, once)[0])
    )
    once = dict(once)
    for place in places:
        combatant = encounter.combatants[place]
        orders = usual[place].orders_in(state.round + 1)
        now = aimed_at(
            encounter, name_index, place, present[place].orders_in(state.round + 1), name
        )
        if now is None:
            continue
        who = combatant.identity
        found = True
        once[who] = order_words(now, name_index)
        # Standing orders would replace the rest of a plan, so its target changes for one round.
        in_a_plan = orders != combatant.plan[-1]
        if not in_a_plan and (later := aimed_at(encounter, name_index, place, orders, name)):
            standing[who] = order_words(later, name_index)
        if once[who] == standing.get(who):
            del once[who]
    return OrderChange(standing, once) if found else None


def _new_orders(
    encounter: Encounter,
    state: State,
    once: Ordered,
    places: Sequence[int],
    typed: str,
) -> OrderChange:
    """Parse typed orders, and split them into standing orders and orders for one round."""
    fighters = build_battle(apply_standing_orders(encounter, once)[0], state).fighters
    name_index = encounter.name_index()
    standing = standing_orders_in(state)
    once = dict(once)
    # A group may be huge, so parse once for all its members that have the same orders.
    read: dict[object, Orders] = {}
    changes = []
    for place in places:
        combatant = encounter.combatants[place]
        who = combatant.identity
        here = range(place, place + 1)
        if typed.casefold() == SHEET and SHEET not in combatant.actions:
            standing[who] = ()
            once.pop(who, None)
            continue
        present = fighters[place].orders_in(state.round + 1) or (
            Order(encounter.game.verbs[0].name),
        )
        alike = id(combatant.actions), combatant.group, orders_text(present, name_index)
        if alike not in read:
            read[alike] = read_orders(
                encounter, here, typed, present, name_index=name_index, by_weapon=True
            )
        if not (orders := read[alike]):
            raise FracasError("there is no order there.")
        changes.append((here, orders))
        once[who], stands = order_words(orders, name_index), lasting_words(orders, name_index)
        # Adding a qualifier to a planned order does not cancel the plan.
        qualified = any(order.qualifiers for order in orders)
        if stands and not (qualified and stands == lasting_words(present, name_index)):
            standing[who] = stands
        if once[who] == standing.get(who):
            del once[who]
    with_orders(encounter, changes)
    return OrderChange(standing, once)


def lasting_words(orders: Orders, name_index: NameIndex) -> list[str]:
    """Return the orders that outlast the round, as words: drop qualifiers and items."""
    kept = (order for order in orders if not (order.action and order.action.kind == "item"))
    return order_words((order._replace(qualifiers=()) for order in kept), name_index)

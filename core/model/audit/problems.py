"""Finding what would stop a fight, before any die is rolled."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from fracas.core.errors import Code, Severity, listed
from fracas.core.model.fight.lineup import Combatant
from fracas.core.model.orders.order import Order, Verb

S = TypeVar("S")
V = TypeVar("V", bound=str)
R = TypeVar("R")
P = TypeVar("P")


class Problem(NamedTuple):
    """An error or a warning about how a combatant is written."""

    place: int
    key: str
    """The sheet key that is faulty or missing."""
    message: str
    code: Code
    severity: Severity = "error"
    within: tuple[str, ...] = ()
    """The path from `key` to the fault, if the key holds a table."""


def audit_orders(
    place: int, combatant: Combatant[S, V], rules: R, verbs: Sequence[Verb[S, V, R, P]]
) -> Iterator[Problem]:
    """Report orders that clash, or that need a value which the sheet lacks."""
    rows = {verb.name: verb for verb in verbs}
    for orders in combatant.plan:
        for why in _clashes(orders, rows):
            yield Problem(place, "orders", why, "orders-clash")
    for order in combatant.orders:
        row = rows[order.verb]
        for what, value in (row.needs(combatant.sheet, rules) if row.needs else {}).items():
            if value is None:
                why = f"{order.word or order.verb} needs {what}: {row.remedy}."
                yield Problem(place, "orders", why, "missing-attribute")


def audit_unarmed(place: int, combatant: Combatant[S, V], key: str) -> Iterator[Problem]:
    """Report a sheet that lacks its weapon's key, unless it has a ranged action or a spell."""
    if not any(action.kind in ("ranged", "spell") for action in combatant.actions.values()):
        why = f'{key} is missing: add it, as dice, such as "2d+1".'
        yield Problem(place, key, why, "missing-key")


def _clashes(orders: Sequence[Order[V]], rows: dict[V, Verb[S, V, R, P]]) -> Iterator[str]:
    for lone in (order for order in orders if rows[order.verb].alone):
        repeats = rows[lone.verb].one_of is None and all(
            order.verb == lone.verb for order in orders
        )
        if len(orders) > 1 and not repeats:
            yield f"{lone.word or lone.verb} stands alone: drop it, or the other orders."
            return
    rivals: dict[str, list[str]] = {}
    for order in orders:
        if group := rows[order.verb].one_of:
            rivals.setdefault(group, []).append(order.word or order.verb)
    for given in rivals.values():
        if len(given) > 1:
            yield f"{listed(given, 'and')} clash: keep one of them."

"""`roster`: the living party as a clean file, with no state."""

from itertools import groupby
from typing import Any

from fracas.core.between.sheets import Sheets
from fracas.core.errors import FracasError
from fracas.core.loading.overlay import with_value
from fracas.core.model.battle import AnyBattle
from fracas.core.model.fields import fold_key
from fracas.core.model.fighter import AnyFighter
from fracas.core.model.lineup import DEAD, PARTY
from fracas.core.model.orders import Order, order_words

_OF_THE_FIGHT = ("count", "first_number", "wounds", "away")


def roster_table(sheets: Sheets, battle: AnyBattle) -> dict[str, Any]:
    """`sheets` are the party's with no room, and `battle` has the party as it stands."""
    living = [fighter for fighter in battle.party.members if fighter.status != DEAD]
    if not living:
        raise FracasError("nobody in the party is alive, so there is no roster")
    party = []
    for (sheet, _), run in groupby(
        enumerate(living),
        lambda it: (_sheet(sheets, battle, it[1]), it[1].combatant.number - it[0]),
    ):
        members = [fighter.combatant for _, fighter in run]
        first = members[0]
        numbers = {"count": len(members)} if members[1:] else {}
        if first.name != first.group and (first.number > 1 or not numbers):
            numbers["first_number"] = first.number
        party.append({"name": first.group, **numbers, **sheet})
    document = sheets.loaded.encounter.document
    top = {key: document[key] for key in ("system", "title", "rules") if key in document}
    return top | {PARTY: party}


def _sheet(sheets: Sheets, battle: AnyBattle, fighter: AnyFighter) -> dict[str, Any]:
    written = sheets.written(fighter.index)
    sheet = {key: value for key, value in written.items() if key not in _OF_THE_FIGHT}
    earnings = fighter.earnings()
    sheet |= {
        key: n
        for key, n in earnings.items()
        if (n or key in sheet) and (key != "xp" or "ap" not in earnings)
    }
    if pools := fighter.combatant.pools:
        rested = map(fold_key, sheets.loaded.encounter.document.get("rules", {}).get("rest", {}))
        full = set(rested)
        sheet["pools"] = {
            it: n if fold_key(it) in full else fighter.left_in(it) for it, n in pools.items()
        }
    plan = sheets.loaded.encounter.combatants[fighter.index].plan
    if any(_aims_at_the_dead(battle, order) for orders in plan for order in orders):
        kept = [
            order_words(it for it in each if not _aims_at_the_dead(battle, it)) for each in plan
        ]
        sheet = with_value(
            sheet, *((("plan",), kept) if "plan" in sheet else (("orders",), kept[0]))
        )
    return sheet | ({"away": True} if fighter.is_away else {})


def _aims_at_the_dead(battle: AnyBattle, order: Order[Any]) -> bool:
    return any(all(battle.fighters[at].status == DEAD for at in places) for places in order.targets)

"""Flags of the form NAME=VALUE: `--do` and `--rolled`."""

import re
from collections import Counter
from collections.abc import Sequence

from fracas.cli.output.streams import note
from fracas.core.campaign.orders import with_typed_orders
from fracas.core.campaign.who import orders_by_group, read_who
from fracas.core.dice.scanner import plain_forms
from fracas.core.errors import FracasError, quoted
from fracas.core.model.fight.battle import TableTotal
from fracas.core.model.fight.encounter import Encounter
from fracas.core.model.fight.names import NameIndex
from fracas.core.model.fight.state import State


def _split(flag: str, text: str, example: str, name_index: NameIndex) -> tuple[str, str]:
    name, equals, value = text.rpartition("=")
    if not name_index.exact(name):
        name, equals, value = text.partition("=")
    if not (name.strip() and equals and value.strip()):
        raise FracasError(f"{flag} takes {example}, not {quoted(text)}")
    return name, value


def apply_do(
    encounter: Encounter,
    do: Sequence[str] | None,
    state: State | None = None,
    all_rooms: NameIndex | None = None,
) -> Encounter:
    """Apply `--do` orders. Orders to a side skip combatants that are dead or fled in `state`."""
    if not do:
        return encounter
    name_index = encounter.name_index()
    pairs = [_split("--do", text, "NAME=ORDERS, as in Wren=parry", name_index) for text in do]
    given = [
        (selection, orders)
        for who, orders in pairs
        for selection in read_who(encounter, name_index, who, all_rooms)
    ]
    for named, times in Counter(named for named, _ in given).items():
        if times > 1 and named.places:
            side = encounter.combatants[named.places[0]].side
            title = f"the {side}" if named.kind == "side" else name_index.title(named.places)
            note(f"warning: only the last --do for {title} counts: use commas.")
    return with_typed_orders(encounter, orders_by_group(encounter, state, given), all_rooms)


def read_rolled(encounter: Encounter, given: Sequence[str]) -> dict[int, TableTotal]:
    if not given:
        return {}
    if not encounter.game.takes_totals:
        raise FracasError(f"{encounter.game.key} has no combat totals for --rolled: use --ask")
    name_index = encounter.name_index()
    example = "NAME=TOTAL, as in Wren=31, or Wren=31/2 with two sixes"
    rolled: dict[int, TableTotal] = {}
    for text in given:
        name, value = _split("--rolled", text, example, name_index)
        found = re.fullmatch(r"([+-]?[0-9]{1,9})(?: */ *([0-9]{1,6}))?", plain_forms(value).strip())
        if not found:
            raise FracasError(f"--rolled takes {example}, not {quoted(text)}")
        place = name_index.find_one(name)
        if place in rolled:
            raise FracasError(f"--rolled gives {name_index.names[place]} two totals: keep one")
        rolled[place] = TableTotal(int(found[1]), int(found[2] or 0))
    return rolled

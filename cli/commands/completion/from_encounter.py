"""The names, orders and keys that Tab finds in an encounter file."""

import io
import os
from collections.abc import Iterator, Mapping
from contextlib import redirect_stderr
from typing import Any

from fracas.cli.fight.saving.fight_file import FightFile
from fracas.cli.files.reading import example_meant
from fracas.core.errors import FracasError
from fracas.core.loading.keys import CommonRules
from fracas.core.loading.reader import Keys
from fracas.core.loading.settings import RULES, split_owner
from fracas.core.loading.sheets import sheet_keys_of
from fracas.core.model.fight.encounter import Encounter
from fracas.core.model.fight.lineup import SIDES, SideName, other_side
from fracas.core.model.orders.order import FLANKS, possible_orders


def open_encounter(file: str, party: str | None) -> Encounter | None:
    fight = open_quietly(file, party)
    return fight.encounter if fight else None


def open_quietly(file: str, party: str | None) -> FightFile | None:
    """Open a fight with no message. Return None if it cannot be opened."""
    names = [os.path.expanduser(name) for name in (file, party) if name]
    if not all(example_meant(name) or os.path.isfile(name) for name in names):
        return None
    try:
        with redirect_stderr(io.StringIO()):
            return FightFile(names[0], party=names[-1] if party else None, tolerant=True)
    except FracasError:
        return None


def who_in(encounter: Encounter, current: str) -> list[str]:
    """Complete the last name or side in a list with commas."""
    earlier = current.removesuffix(current.rpartition(",")[2])
    return [earlier + name for name in (*names_in(encounter, "NAME", current), *SIDES)]


def names_in(encounter: Encounter, kind: str, current: str) -> list[str]:
    def names(side: SideName | None = None) -> list[str]:
        chosen = [one for one in encounter.combatants if side in (None, one.side)]
        present = filter(encounter.may_take_part, chosen)
        return [name for combatant in present for name in (combatant.group, combatant.name)]

    who, equals, orders = current.partition("=")
    if kind == "NAME":
        return names()
    if kind != "NAME=ORDERS":
        return [] if equals else [f"{name}=" for name in names()]
    if not equals:
        return [f"{name}=" for name in (*names(), *SIDES)]
    last = orders.rpartition(",")[2].lstrip()
    done = current.removesuffix(last)
    word, colon, _ = last.partition(":")
    try:
        combatant = encounter.combatants[encounter.name_index().find(who, shortened=True)[0]]
    except FracasError:
        return []
    verbs = encounter.game.verbs
    side = combatant.side
    aims = {order.name: order.aim for order in possible_orders(verbs, combatant.actions)}
    if not colon:
        flanks = FLANKS if "flank" in verbs[0].takes else ()
        return [done + name for name in (*aims, *flanks)]
    if word == "with":
        return [
            f"{done}with:{name}" for name, action in combatant.actions.items() if action.is_weapon
        ]
    targets = names(side if aims[word] == "ally" else other_side(side)) if aims.get(word) else []
    return [f"{done}{word}:{name}" for name in targets]


def spells_and_items(encounter: Encounter, who: str, current: str) -> list[str]:
    """Complete the action that `use` takes, and its target."""
    actions = (
        action for combatant in encounter.combatants for action in combatant.actions.values()
    )
    usable = {action.name for action in actions if not action.is_weapon}
    orders = (
        name_found.partition("=")[2]
        for name_found in names_in(encounter, "NAME=ORDERS", f"{who}={current}")
    )
    return [order for order in orders if order.partition(":")[0] in usable]


_NOT_OFFERED = ("name", "from")


def settings(encounter: Encounter, typed: str) -> list[str]:
    """Complete NAME.KEY= from the keys in use, or from all keys once NAME and a dot are typed."""
    sheets = {sheet["name"]: sheet for side in SIDES for sheet in encounter.document.get(side, ())}
    found = [(name, key) for name, sheet in sheets.items() for key in _written(sheet)]
    found += [(RULES, key) for key in Keys(CommonRules, encounter.game.rules).by_name]
    try:
        places, rest = split_owner(encounter.name_index(), typed)
    except FracasError:
        pass
    else:
        sheet = sheets.get(encounter.combatants[places[0]].group, {})
        keys = [*_written(sheet), *sheet_keys_of(encounter.game.key).by_name]
        found += [(typed.removesuffix(f".{rest}"), key) for key in keys]
    offers = (f"{owner}.{key}=" for owner, key in found if key not in _NOT_OFFERED)
    return list({offer.casefold(): offer for offer in offers}.values())


def _written(table: Mapping[str, Any]) -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from (f"{key}.{inner}" for inner in _written(value))
        else:
            yield key

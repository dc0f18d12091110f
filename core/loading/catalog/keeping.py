"""Choosing the entries that a campaign saves, so that a gift outlasts its room."""

from collections.abc import Iterable, Mapping
from typing import Any

from fracas.core.loading.catalog.lookup import Catalog
from fracas.core.loading.catalog.summons import copy_name
from fracas.core.loading.document import OVERLAY
from fracas.core.loading.keys import for_json
from fracas.core.loading.sheets import WrittenSheet
from fracas.core.model.catalog import Entry
from fracas.core.model.fight.lineup import AnyCombatant
from fracas.core.model.fight.names import fold_name


def entries_to_keep(
    members: Iterable[tuple[WrittenSheet, AnyCombatant]],
    catalog: Catalog,
    copied: Mapping[str, Any],
) -> dict[str, Any]:
    """Copy the GM's entries that the saved changes name. `copied` are creatures from bestiaries.

    A file's own version of a bundled entry is a house rule of that file, and is not kept.
    """
    entries: list[Entry] = []
    kept = {}
    summoned = set()
    for written, combatant in members:
        saved_keys = {
            key for key, given in written.given.items() if given.location.document.name == OVERLAY
        }
        if fold_name(combatant.on_call) in summoned:
            saved_keys = set(written.given)
            entries += catalog.find(combatant.on_call, "creatures")[:1]
            for name, table in copied.items():
                if fold_name(name) == fold_name(copy_name(combatant.on_call)):
                    kept[name] = table
        entries += (gear.entry for gear in combatant.gear if gear.key in saved_keys)
        for action in combatant.actions.values():
            if action.summon and (action.named_in or "actions") in saved_keys:
                summoned.add(fold_name(action.summon))
    for entry in entries:
        if entry.file == OVERLAY or (entry.file and not catalog.replaces_a_bundled_one(entry)):
            kept.setdefault(entry.name, entry.table)
    return {name: for_json(table) for name, table in kept.items()}

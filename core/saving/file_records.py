"""What the files said of a side at the last write, so that later edits by hand can be noticed."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from zlib import crc32

from fracas.core.loading.document import OVERLAY
from fracas.core.loading.groups import gold_in
from fracas.core.loading.loader import Loaded
from fracas.core.loading.sheets import WrittenSheet, sheet_keys_of
from fracas.core.model.fight.battle import AnyBattle
from fracas.core.model.fight.lineup import DEAD, Identity, SideName
from fracas.core.model.fight.names import fold_name, pool_named

Total = tuple[int, str, str]
"""The first number of a sheet in its group; `gold`, `xp`, `ap` or `pools`; and any pool's name."""


class GroupRecord(NamedTuple):
    """The sheets of one name."""

    name: str
    fingerprint: str
    """Stands for all their keys but the name. It is "" if no file has such a sheet."""
    totals: Mapping[Total, int]


class FileRecord(NamedTuple):
    groups: Mapping[str, GroupRecord] = {}
    """Each under its folded name."""
    dead: frozenset[Identity] = frozenset()
    renamed: Mapping[str, str] = {}
    """For each folded name that an edit has changed, the present one. `undo` keeps these."""

    def table(self) -> dict[str, Any]:
        groups = [
            [name, fingerprint, [[*total, number] for total, number in totals.items()]]
            for name, fingerprint, totals in self.groups.values()
        ]
        return {"groups": groups, "dead": sorted(self.dead), "renamed": dict(self.renamed)}


def read_record(table: Any) -> FileRecord | None:
    """Read what `FileRecord.table` wrote. Return None if it is damaged."""
    try:
        groups = {
            fold_name(name): GroupRecord(
                name,
                str(fingerprint),
                {(int(first), str(key), str(pool)): int(n) for first, key, pool, n in totals},
            )
            for name, fingerprint, totals in table["groups"]
        }
        dead = frozenset((str(name), int(n)) for name, n in table["dead"])
        return FileRecord(groups, dead, {old: str(new) for old, new in table["renamed"].items()})
    except (TypeError, ValueError, KeyError, AttributeError, OverflowError):
        return None


def fingerprint_of(value: object) -> str:
    return f"{crc32(json.dumps(value, sort_keys=True, default=str).encode()):08x}"


def groups_on_file(loaded: Loaded, side: SideName) -> dict[str, GroupRecord]:
    """Describe a side's sheets as their files, or `add`, give them now."""
    keys = sheet_keys_of(loaded.encounter.game.key)
    linked = loaded.overlay.layer(side).sources
    by_name: dict[str, list[WrittenSheet]] = {}
    for sheet in loaded.unedited[side]:
        by_name.setdefault(fold_name(sheet.name), []).append(sheet)
    groups = {}
    for name, sheets in by_name.items():
        in_files = [
            keys.clean_table(sheet.given) | {"name": ""}
            for sheet in sheets
            if sheet.location.document.name != OVERLAY or name in linked
        ]
        fingerprint = fingerprint_of(in_files) if in_files else ""
        groups[name] = GroupRecord(sheets[0].name, fingerprint, _totals(sheets))
    return groups


def _totals(sheets: Sequence[WrittenSheet]) -> dict[Total, int]:
    totals: dict[Total, int | None] = {}
    for sheet in sheets:
        values = {key: given.value for key, given in sheet.given.items()}
        first = sheet.first_number
        totals[first, "gold", ""] = gold_in(values.get("gold"))
        totals[first, "xp", ""] = values.get("xp")
        totals[first, "ap", ""] = values.get("ap")
        totals |= {(first, "pools", pool): n for pool, n in _pools(values).items()}
    return {total: number for total, number in totals.items() if type(number) is int}


def _pools(values: Mapping[str, Any]) -> Mapping[str, Any]:
    """Return a sheet's pools, with the things that its `equipment` counts."""
    own: Mapping[str, Any] = values.get("pools", {})
    if not values.get("equipment"):
        return own
    from fracas.core.loading.catalog.list_items import counts_in

    counted = counts_in(values["equipment"]).items()
    return {**{name: count for name, count in counted if not pool_named(name, own)}, **own}


def record_of(loaded: Loaded, battle: AnyBattle, side: SideName, earlier: FileRecord) -> FileRecord:
    """Record a side as it is now. What has left the files stays as `earlier` has it."""
    groups = {name: group._replace(fingerprint="") for name, group in earlier.groups.items()}
    for name, group in groups_on_file(loaded, side).items():
        old_totals = groups[name].totals if name in groups else {}
        groups[name] = group._replace(totals={**old_totals, **group.totals})
    members = {loaded.origins[fighter.index]: fighter for fighter in battle.sides[side].members}
    dead = {origin for origin, fighter in members.items() if fighter.status == DEAD}
    return FileRecord(groups, frozenset(dead | (earlier.dead - members.keys())), earlier.renamed)

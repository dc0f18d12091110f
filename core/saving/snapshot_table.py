"""A snapshot as a table of the saved fight."""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from fracas.core.loading.keys import TableField
from fracas.core.loading.overlay import NO_OVERLAY
from fracas.core.loading.reader import Given, Keys, Location, Reader
from fracas.core.loading.state_table import marks_tables, read_marks, read_state, state_table
from fracas.core.model.fight.lineup import SIDES, SideName
from fracas.core.model.game import AnyGame
from fracas.core.model.keys.fields import MAX_NUMBER, Number, Several, Text
from fracas.core.saving.file_records import FileRecord, read_record
from fracas.core.saving.overlay_table import overlay_table, read_overlay
from fracas.core.saving.packing import pack, unpack
from fracas.core.saving.snapshot import Moment, Snapshot

_MARKS = Several(TableField("What has happened to each."), may_be_empty=True)


class SnapshotKeys(NamedTuple):
    now: Annotated[dict[str, Any], TableField("The fight as it stands.")]
    start: Annotated[dict[str, Any] | None, TableField("What `reset` goes back to.")] = None
    records: Annotated[str, Text("What the files said, packed.")] = ""
    room_contents: Annotated[str, Text("A fingerprint of the room's file.")] = ""
    logged: Annotated[int, Number("The number of the log's last entry.", 0, MAX_NUMBER**2)] = 0


class _MomentKeys(NamedTuple):
    state: Annotated[dict[str, Any], TableField("The round, the seed and so on.")]
    party: Annotated[tuple[dict[str, Any], ...], _MARKS] = ()
    foes: Annotated[tuple[dict[str, Any], ...], _MARKS] = ()
    overlay: Annotated[dict[str, Any] | None, TableField("The changes to the files.")] = None


def snapshot_table(snapshot: Snapshot) -> dict[str, Any]:
    records: dict[str, Any] = {side: record.table() for side, record in snapshot.records.items()}
    table = {
        "logged": snapshot.logged,
        "room_contents": snapshot.room_contents,
        "records": pack(records) if records else "",
        "now": _moment_table(snapshot.now),
        "start": None if snapshot.start == Moment() else _moment_table(snapshot.start),
    }
    return {key: value for key, value in table.items() if value}


def _moment_table(moment: Moment) -> dict[str, Any]:
    progress = state_table(moment.progress)
    del progress["combatants"]
    table = {
        "party": marks_tables(moment.party),
        "foes": marks_tables(moment.foes),
        "state": progress,
        "overlay": overlay_table(moment.overlay),
    }
    return {key: value for key, value in table.items() if value}


def read_snapshot(
    reader: Reader, given: Mapping[str, Given], keys: Keys, game: AnyGame
) -> Snapshot:
    """Read the `SnapshotKeys` of a table. Faults go to `reader`."""
    read = keys.build(SnapshotKeys, given)
    now = _read_moment(reader, read.now, given["now"].location, game)
    start = Moment()
    if read.start:
        start = _read_moment(reader, read.start, given["start"].location, game)
    records = _read_records(reader, given["records"]) if read.records else {}
    return Snapshot(now, start, records, read.room_contents, read.logged)


def _read_moment(
    reader: Reader, table: dict[str, Any], location: Location, game: AnyGame
) -> Moment:
    keys = Keys(_MomentKeys)
    given = reader.table(table, location, keys)
    if not reader.require(given, location, keys) or reader.findings:
        return Moment()
    read = keys.build(_MomentKeys, given)
    return Moment(
        read_state(reader, read.state, location.at("state"), game),
        read_marks(reader, read.party, location.at("party"), game),
        read_marks(reader, read.foes, location.at("foes"), game),
        read_overlay(reader, read.overlay, location.at("overlay")) if read.overlay else NO_OVERLAY,
    )


def _read_records(reader: Reader, packed: Given) -> dict[SideName, FileRecord]:
    tables = unpack(packed.value) or {}
    records = {side: read_record(tables[side]) for side in SIDES if side in tables}
    if not records or None in records.values():
        reader.fault(packed.location, "records cannot be read: delete that line.", "saved-fight")
    return {side: record for side, record in records.items() if record is not None}

"""A saved fight: its present snapshot, the earlier ones for `undo`, its log and its rooms."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from fracas.core.errors import FracasError
from fracas.core.loading.document import Document, Refused
from fracas.core.loading.keys import FORMAT, FORMAT_FIELD, SYSTEM, TableField
from fracas.core.loading.reader import Given, Keys, Location, Reader
from fracas.core.model.game import AnyGame
from fracas.core.saving.packing import PackedLines, pack, unpack, unpack_all
from fracas.core.saving.snapshot import Snapshot
from fracas.core.saving.snapshot_table import SnapshotKeys, read_snapshot, snapshot_table

MAX_UNDO = 30
PACKED = ("undo", "log", "rooms")
"""The keys that hold packed lines."""
_DAMAGED_STEP = "the last line under undo in the saved fight is damaged: delete that line"


class FileKeys(NamedTuple):
    format: Annotated[int, FORMAT_FIELD]
    system: Annotated[str, SYSTEM]
    end: Annotated[object, TableField("Comes last, so that a file that was cut short is noticed.")]
    undo: Annotated[tuple[str, ...], PackedLines("Earlier snapshots, oldest first.")] = ()
    log: Annotated[tuple[str, ...], PackedLines("What was written, oldest first.")] = ()
    rooms: Annotated[tuple[str, ...], PackedLines("The rooms that were left, oldest first.")] = ()


class SavedFight(NamedTuple):
    """A snapshot with its history, log and rooms. Those stay packed, so that it loads quickly."""

    snapshot: Snapshot
    history: tuple[str, ...] = ()
    log: tuple[str, ...] = ()
    rooms: tuple[str, ...] = ()
    """A line for each time that the campaign left a room, or found that one was renamed."""

    def then(
        self,
        new: Snapshot,
        entries: Sequence[dict[str, Any]],
        rooms: Sequence[dict[str, Any]],
        *,
        step: bool,
    ) -> "SavedFight":
        """Add a snapshot, log entries and rooms. With `step`, `undo` can return to the old one."""
        logged = max(self.snapshot.logged, len(self.log))
        history = self.history
        if step:
            earlier = self._to_go_back_to(new)._replace(logged=logged)
            history = (*history, pack(snapshot_table(earlier)))[-MAX_UNDO:]
        # Lines are numbered so that `undo` finds its place, even if a line has been deleted.
        log = [pack(entry | {"number": n}) for n, entry in enumerate(entries, logged + 1)]
        logged += len(log)
        room_lines = [pack(room | {"number": logged}) for room in rooms]
        return SavedFight(
            new._replace(logged=logged), history, (*self.log, *log), (*self.rooms, *room_lines)
        )

    def _to_go_back_to(self, new: Snapshot) -> Snapshot:
        """Return the present snapshot for the history, with the new seed: undo rerolls nothing."""
        now = self.snapshot.now.without_the_unmarked()
        if new.now.progress.seed is not None:
            now = now._replace(progress=now.progress._replace(seed=new.now.progress.seed))
        return self.snapshot._replace(now=now)

    def undone(self, game: AnyGame) -> "SavedFight":
        if not self.history:
            raise FracasError("there is nothing to undo")
        reader = Reader()
        keys = Keys(SnapshotKeys)
        location = Location(Document("", {}), ())
        given = reader.table(unpack(self.history[-1]) or {}, location, keys)
        if not reader.require(given, location, keys) or reader.findings:
            raise FracasError(_DAMAGED_STEP)
        last = read_snapshot(reader, given, keys, game)
        if reader.findings:
            raise FracasError(_DAMAGED_STEP)
        # The files keep their new names, so the earlier state must still follow those.
        records = dict(last.records)
        for side in records.keys() & self.snapshot.records.keys():
            renamed = {**records[side].renamed, **self.snapshot.records[side].renamed}
            records[side] = records[side]._replace(renamed=renamed)
        last = last._replace(records=records)
        log = _up_to(self.log, last.logged)
        return SavedFight(last, self.history[:-1], log, _up_to(self.rooms, last.logged))

    def table(self, system: str) -> dict[str, Any]:
        head = {"format": FORMAT, "system": system}
        packed = {"undo": self.history, "log": self.log, "rooms": self.rooms}
        return {**head, **packed, **snapshot_table(self.snapshot), "end": {}}


def _up_to(lines: tuple[str, ...], last: int) -> tuple[str, ...]:
    """Drop the lines after number `last`. A damaged line counts as numbered by its place."""
    kept = len(lines)
    for table in unpack_all(lines[::-1]):
        number = (table or {}).get("number")
        if (number if type(number) is int else kept) <= last:
            break
        kept -= 1
    return lines[:kept]


def read_saved(document: Document, game: AnyGame) -> SavedFight:
    """Read a saved fight of the present format, or raise `Refused`."""
    reader = Reader()
    keys = Keys(FileKeys, SnapshotKeys)
    given = read_top(reader, document, keys, game)
    snapshot = read_snapshot(reader, given, keys, game)
    if reader.findings:
        raise Refused(reader.findings[:1])
    file = keys.build(FileKeys, given)
    return SavedFight(snapshot, file.undo, file.log, file.rooms)


def read_top(reader: Reader, document: Document, keys: Keys, game: AnyGame) -> dict[str, Given]:
    """Read a saved fight's top-level keys. Raise if it is cut short, or is for another game."""
    location = Location(document, ())
    given = reader.table(document.tree, location, keys)
    if "end" not in given:
        reader.fault(location, "the file is cut short.", "saved-fight")
    elif reader.require(given, location, keys) and given["system"].value != game.key:
        message = f"it is for {given['system'].value}, not {game.key}."
        reader.fault(given["system"].location, message, "saved-fight")
    if reader.findings:
        raise Refused((reader.too_new() or reader.findings)[:1])
    return given

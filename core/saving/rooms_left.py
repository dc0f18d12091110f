"""The rooms that a campaign has left, each with its foes as they were."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from fracas.core.errors import FracasError, quoted
from fracas.core.loading.document import Document
from fracas.core.loading.overlay import Layer
from fracas.core.loading.reader import Location, Reader
from fracas.core.loading.state_table import read_state, state_table
from fracas.core.model.fight.state import State
from fracas.core.model.game import AnyGame
from fracas.core.saving.file_records import FileRecord, read_record
from fracas.core.saving.overlay_table import layer_table, read_layer
from fracas.core.saving.packing import unpack_all
from fracas.core.saving.snapshot import SideMarks

MAX_DEPARTURES = 10_000

RoomTables = dict[str, dict[str, Any]]
"""The latest `LeftRoom.table` of each room, under the room's path."""


class LeftRoom(NamedTuple):
    room: str
    layer: Layer
    marks: SideMarks
    record: FileRecord
    contents: str
    """As `Snapshot.room_contents`."""
    rested: int | None
    """The seconds that the campaign had rested when it left, if that is known."""

    def table(self) -> dict[str, Any]:
        marks = {who: marked for who, marked in self.marks.items() if marked.marks}
        return {
            "room": self.room,
            "layer": layer_table(self.layer),
            "state": state_table(State(combatants=marks)),
            "record": self.record.table(),
            "contents": self.contents,
            "rested": self.rested,
        }


def room_moved(old: str, new: str) -> dict[str, Any]:
    """Make the table which says that a room's file has another name now."""
    return {"room": old, "moved_to": new}


def latest_visits(lines: Sequence[str], unsaved: Iterable[dict[str, Any]] = ()) -> RoomTables:
    """Read the saved lines, and then any tables that the next write will add to them."""
    rooms: RoomTables = {}
    for number, table in enumerate((*unpack_all(lines), *unsaved), 1):
        if table is None or type(table.get("room")) is not str:
            raise _damaged(f"line {number}")
        if "moved_to" not in table:
            rooms[table["room"]] = table
        elif table["room"] in rooms:
            rooms[str(table["moved_to"])] = rooms.pop(table["room"])
    return rooms


def read_left_room(table: dict[str, Any], game: AnyGame) -> LeftRoom:
    reader = Reader()
    location = Location(Document("", {}), ())
    record = read_record(table["record"]) if "record" in table else FileRecord()
    if record is not None and all(isinstance(table.get(key), dict) for key in ("layer", "state")):
        layer = read_layer(reader, table["layer"], location)
        marks = read_state(reader, table["state"], location, game).combatants
        rested = table.get("rested")
        if not reader.findings and (rested is None or type(rested) is int):
            return LeftRoom(table["room"], layer, marks, record, table.get("contents", ""), rested)
    raise _damaged(f"the last line for {quoted(table['room'])}")


def _damaged(line: str) -> FracasError:
    return FracasError(
        f"{line} under rooms in the saved fight is damaged: "
        "delete that line, and the room will be as it was before that visit"
    )

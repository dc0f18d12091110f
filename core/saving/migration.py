"""Reading a saved fight of format 1, 2 or 3 as one of the present format.

Those formats kept both sides' marks in one list, and recorded nothing of the files. A fight that
was no campaign could take its party from other files, which `party_from` listed.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Annotated, Any, NamedTuple, Protocol

from fracas.core.errors import FracasError
from fracas.core.loading.document import Document, Refused
from fracas.core.loading.keys import TableField
from fracas.core.loading.loader import Loaded
from fracas.core.loading.overlay import NOWHERE, OWN_ROOM, Layer, Overlay
from fracas.core.loading.reader import Given, Keys, Location, Reader
from fracas.core.loading.state_table import read_state
from fracas.core.model.fight.encounter import build_battle
from fracas.core.model.fight.lineup import FOES, PARTY, SIDES, Identity, SideName
from fracas.core.model.fight.names import FOE_SUFFIX, fold_name
from fracas.core.model.fight.state import Marked, State
from fracas.core.model.game import AnyGame
from fracas.core.model.keys.fields import MAX_NUMBER, Flag, Number, Several, Text
from fracas.core.saving.file_records import FileRecord, record_of
from fracas.core.saving.overlay_table import read_overlay
from fracas.core.saving.packing import pack, unpack, unpack_all
from fracas.core.saving.rooms_left import latest_visits, read_left_room
from fracas.core.saving.saved_fight import FileKeys, SavedFight, read_top
from fracas.core.saving.snapshot import Moment, Snapshot
from fracas.core.saving.snapshot_table import snapshot_table

_HEALTH_POOLS = ("con", "mr", "st", "fatigue", "hp", "sdc", "asdc", "mdc")


class _OldFileKeys(NamedTuple):
    campaign: Annotated[bool, Flag("Whether it was a campaign.")] = False
    history: Annotated[
        tuple[dict[str, Any], ...],
        Several(TableField("Earlier states, in format 1."), may_be_empty=True),
    ] = ()


class _OldSnapshotKeys(NamedTuple):
    state: Annotated[dict[str, Any], TableField("The fight.")]
    start: Annotated[dict[str, Any] | None, TableField("What `reset` goes back to.")] = None
    overlay: Annotated[dict[str, Any] | None, TableField("The changes to the files.")] = None
    start_overlay: Annotated[dict[str, Any] | None, TableField("Those at the start.")] = None
    party_from: Annotated[
        tuple[str, ...],
        Several(Text("The rooms that added to the party, and last its roster."), may_be_empty=True),
    ] = ()
    visit: Annotated[int, Number("Moves that brought the party.", 0, MAX_NUMBER**2)] = 0
    logged: Annotated[int, Number("The number of the log's last entry.", 0, MAX_NUMBER**2)] = 0


class OldFiles(Protocol):
    """What a migration needs of the campaign's files."""

    def load(self, overlay: Overlay) -> Loaded: ...

    def joiners_in(self, room: str) -> list[dict[str, Any]]: ...

    def contents_of(self, room: str) -> str | None: ...


def migrate(document: Document, game: AnyGame, files: OldFiles, *, to_write: bool) -> SavedFight:
    """Read an old saved fight whole, with its log, its rooms and its undo history.

    If it is opened `to_write`, what the files say now is recorded as if it had always been.
    """
    reader = Reader()
    keys = Keys(FileKeys, _OldFileKeys, _OldSnapshotKeys)
    given = read_top(reader, document, keys, game)
    file = keys.build(FileKeys, given)
    migration = _Migration(game, files, file.rooms, to_write=to_write)
    snapshot = migration.snapshot(reader, given, keys)
    history = []
    for index, table in enumerate(keys.build(_OldFileKeys, given).history):
        state = Given(table, given["history"].location.at(index))
        earlier = migration.snapshot(reader, given | {"state": state}, keys)
        history.append(pack(snapshot_table(earlier)))
    if reader.findings:
        raise Refused(reader.findings[:1])
    history += map(migration.undo_line, file.undo)
    rooms = migration.rooms(snapshot.now.overlay) if to_write else file.rooms
    return SavedFight(snapshot, tuple(history), tuple(_numbered(file.log)), rooms)


def _numbered(log: Sequence[str]) -> Iterator[str]:
    """Number the entries that format 2 wrote, which come before any others."""
    for index, table in enumerate(unpack_all(log)):
        if table and "number" in table:
            yield from log[index:]
            return
        yield pack(table | {"number": index + 1}) if table else log[index]


class _Migration:
    def __init__(
        self, game: AnyGame, files: OldFiles, rooms: tuple[str, ...], *, to_write: bool
    ) -> None:
        self._game = game
        self._files = files
        self._rooms = rooms
        self._to_write = to_write
        self._loads: dict[str, Loaded | None] = {}
        self._joiners: dict[str, list[dict[str, Any]]] = {}
        self._visited: list[str] = []
        with suppress(FracasError):
            self._visited = list(latest_visits(rooms))

    def undo_line(self, line: str) -> str:
        """Convert a step of the history. A damaged one stays as it is, for `undo` to report."""
        reader = Reader()
        keys = Keys(_OldSnapshotKeys)
        location = Location(Document("", {}), ())
        given = reader.table(unpack(line) or {}, location, keys)
        if not reader.require(given, location, keys) or reader.findings:
            return line
        snapshot = self.snapshot(reader, given, keys)
        return line if reader.findings else pack(snapshot_table(snapshot))

    def snapshot(self, reader: Reader, given: dict[str, Given], keys: Keys) -> Snapshot:
        old = keys.build(_OldSnapshotKeys, given)
        overlay = self._overlay(reader, given.get("overlay"), old.party_from)
        start_overlay = self._overlay(reader, given.get("start_overlay"), old.party_from)
        now = self._moment(self._state(reader, given["state"]), overlay)
        start = self._moment(
            self._state(reader, given.get("start")), start_overlay._replace(room=overlay.room)
        )
        snapshot = Snapshot(now, start, logged=old.logged)
        if not self._to_write or reader.findings:
            return snapshot
        contents = self._files.contents_of(overlay.room) or ""
        return snapshot._replace(records=self._records(now), room_contents=contents)

    def _state(self, reader: Reader, given: Given | None) -> State:
        if given is None or not given.value:
            return State()
        return read_state(reader, given.value, given.location, self._game)

    def _overlay(self, reader: Reader, given: Given | None, party_from: Sequence[str]) -> Overlay:
        """Read an overlay, and link each of the party to the room that it came from."""
        overlay = Overlay()
        if given:
            table = {key: value for key, value in given.value.items() if key != "visiting"}
            overlay = read_overlay(reader, table, given.location)
        added = list(overlay.party.added)
        names = {fold_name(str(sheet.get("name"))) for sheet in added}
        joined_here = [OWN_ROOM, *party_from[:-1]] if party_from else []
        sources = {}
        for room in dict.fromkeys([*joined_here, *self._visited, overlay.room]):
            if room not in self._joiners:
                self._joiners[room] = []
                with suppress(FracasError):
                    self._joiners[room] = self._files.joiners_in(room)
            for sheet in self._joiners[room]:
                name = fold_name(sheet["name"])
                if name not in names and room in joined_here:
                    added.append(sheet)
                    names.add(name)
                if name in names:
                    sources[name] = room
        party = overlay.party._replace(added=tuple(added), sources=sources)
        return overlay._replace(party=party, party_from=party_from[-1] if party_from else None)

    def _moment(self, state: State, overlay: Overlay) -> Moment:
        """Sort a state's marks into sides. A name that no file has any more is one of the party."""
        party = self._names(overlay._replace(room=NOWHERE, foes=Layer()), PARTY)
        foes = self._names(overlay, FOES)
        sides: dict[SideName, dict[Identity, Marked]] = {side: {} for side in SIDES}
        for (name, number), marked in state.combatants.items():
            own_name = name.removesuffix(FOE_SUFFIX)
            is_a_foe = foes is None or own_name in foes
            if name not in (party or ()) and is_a_foe:
                group = marked.group.removesuffix(FOE_SUFFIX)
                sides[FOES][own_name, number] = Marked(group, marked.marks)
            else:
                sides[PARTY][name, number] = self._with_rest_clocks(marked, overlay.rested)
        return Moment(state._replace(combatants={}), sides[PARTY], sides[FOES], overlay)

    def _with_rest_clocks(self, marked: Marked, rested: int) -> Marked:
        """Start each pool's clock from the one clock that the whole campaign had."""
        if not (rested and self._to_write):
            return marked
        pools = (*_HEALTH_POOLS, *(marked.mark("spent") or ()))
        return marked._replace(marks={**marked.marks, "rested": dict.fromkeys(pools, rested)})

    def _names(self, overlay: Overlay, side: SideName) -> set[str] | None:
        """Return the folded names on a side, or None if its files cannot be loaded."""
        added = tuple(overlay.layer(side).added)
        bare = Overlay(room=overlay.room, party_from=overlay.party_from)
        if (loaded := self._load(bare)) is None:
            return None
        names = [sheet.name for sheet in loaded.unedited[side]]
        return {fold_name(str(name)) for name in (*names, *(sheet.get("name") for sheet in added))}

    def _load(self, overlay: Overlay) -> Loaded | None:
        key = repr(overlay)
        if key not in self._loads:
            self._loads[key] = None
            with suppress(FracasError):
                self._loads[key] = self._files.load(overlay)
        return self._loads[key]

    def _records(self, moment: Moment) -> dict[SideName, FileRecord]:
        if (loaded := self._load(moment.overlay)) is None:
            return {}
        battle = build_battle(loaded.encounter, moment.state_for(loaded))
        return {side: record_of(loaded, battle, side, FileRecord()) for side in SIDES}

    def rooms(self, overlay: Overlay) -> tuple[str, ...]:
        """Add to each room's line what its file says now, and start its foes' rest from now."""
        lines = []
        for line, table in zip(self._rooms, unpack_all(self._rooms), strict=True):
            lines.append(line)
            if table and type(table.get("room")) is str:
                with suppress(FracasError):
                    left = read_left_room(table, self._game)
                    there = overlay.moved(left.room)._replace(foes=left.layer)
                    records = self._records(Moment(foes=left.marks, overlay=there))
                    left = left._replace(
                        record=records.get(FOES, FileRecord()),
                        contents=self._files.contents_of(left.room) or "",
                        rested=overlay.rested,
                    )
                    lines[-1] = pack(table | left.table())
        return tuple(lines)

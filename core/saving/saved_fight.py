"""A saved fight: its current snapshot, the earlier ones for `undo`, and its log."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NamedTuple

from fracas.core.errors import FracasError
from fracas.core.loading.document import Document, Refused
from fracas.core.loading.keys import FORMAT, FORMAT_FIELD, SYSTEM, TableField
from fracas.core.loading.overlay import NO_OVERLAY, Overlay
from fracas.core.loading.reader import Given, Keys, Location, Reader
from fracas.core.loading.state_table import read_state, state_table
from fracas.core.model.fight.lineup import Identity
from fracas.core.model.fight.state import State
from fracas.core.model.game import AnyGame
from fracas.core.model.keys.fields import MAX_NUMBER, Flag, Number, Several, Text
from fracas.core.saving.packing import PackedLines, pack, unpack, unpack_all

MAX_UNDO = 30
PACKED = ("undo", "log", "rooms")
"""The keys that hold packed lines."""

_PARTY_FROM = Several(Text("The files that `--party` brought in."), may_be_empty=True)


class _SnapshotKeys(NamedTuple):
    state: Annotated[dict[str, Any], TableField("The fight.")]
    start: Annotated[dict[str, Any] | None, TableField("What `reset` goes back to.")] = None
    overlay: Annotated[dict[str, Any] | None, TableField("The changes to the files.")] = None
    start_overlay: Annotated[dict[str, Any] | None, TableField("Those at the start.")] = None
    party_from: Annotated[tuple[str, ...], _PARTY_FROM] = ()
    visit: Annotated[int | None, Number("Moves that brought the party.", 0, MAX_NUMBER**2)] = None
    logged: Annotated[int, Number("The number of the log's last entry.", 0, MAX_NUMBER**2)] = 0


class _FileKeys(NamedTuple):
    format: Annotated[int, FORMAT_FIELD]
    system: Annotated[str, SYSTEM]
    end: Annotated[object, TableField("Comes last, so that a file that was cut short is noticed.")]
    campaign: Annotated[bool, Flag("Whether this is a campaign, for a quick look.")] = False
    history: Annotated[
        tuple[dict[str, Any], ...],
        Several(TableField("Earlier states, in format 1."), may_be_empty=True),
    ] = ()
    undo: Annotated[tuple[str, ...], PackedLines("Earlier snapshots, oldest first.")] = ()
    log: Annotated[tuple[str, ...], PackedLines("What was written, oldest first.")] = ()
    rooms: Annotated[tuple[str, ...], PackedLines("The rooms that were left, oldest first.")] = ()


def marks_in(state: State) -> dict[Identity, Mapping[str, Any]]:
    """Return each combatant's marks, omitting combatants that have none."""
    return {who: each.marks for who, each in state.combatants.items() if each.marks}


class Snapshot(NamedTuple):
    """All that one write can change, and one `undo` restores."""

    state: State
    start: State = State()
    """What `reset` goes back to."""
    party_from: tuple[str, ...] = ()
    """The file whose party was brought in, then the one that replaced its roster, and so on."""
    visit: int | None = 0
    """Moves that brought the party here, to order rooms with no clock. None for a `[state]`."""
    logged: int = 0
    """The number of the log's last entry at that time."""

    overlay: Overlay = NO_OVERLAY
    start_overlay: Overlay = NO_OVERLAY

    @property
    def begun(self) -> bool:
        changed = self.overlay != self.start_overlay or marks_in(self.state) != marks_in(self.start)
        return changed or self.state.round > 0 or self.overlay.is_campaign

    def restarted(self) -> "Snapshot":
        """Go back to the start of the present fight. A campaign stays one."""
        overlay = self.start_overlay._replace(room=self.overlay.room)
        return self._replace(state=self.start, overlay=overlay)

    def with_rolls(self, overlay: Overlay) -> "Snapshot":
        """Take the overlay in which the sheets' dice are rolled. A campaign's `reset` keeps it."""
        changed = self.overlay.is_campaign and self.restarted().overlay != self.overlay
        start = overlay if overlay.is_campaign and not changed else self.start_overlay
        return self._replace(overlay=overlay, start_overlay=start)

    def table(self) -> dict[str, Any]:
        return {
            **({"party_from": list(self.party_from)} if self.party_from else {}),
            **({"visit": self.visit} if self.visit else {}),
            **({"logged": self.logged} if self.logged else {}),
            "state": state_table(self.state),
            **({"start": state_table(self.start)} if self.start != State() else {}),
            **_overlay_keys(overlay=self.overlay, start_overlay=self.start_overlay),
        }


def _overlay_keys(**overlays: Overlay) -> dict[str, Any]:
    if not (used := {key: it for key, it in overlays.items() if it != NO_OVERLAY}):
        return {}
    from fracas.core.saving.overlay_table import overlay_table

    return {key: overlay_table(overlay) for key, overlay in used.items()}


class SavedFight(NamedTuple):
    """A snapshot with its history and log, which stay packed so that long fights load quickly."""

    now: Snapshot
    history: tuple[str, ...] = ()
    log: tuple[str, ...] = ()
    rooms: tuple[str, ...] = ()
    """A line for each time that the campaign left a room."""

    def then(
        self,
        new: Snapshot,
        entries: Sequence[dict[str, Any]],
        *,
        step: bool = True,
        room_left: dict[str, Any] | None = None,
    ) -> "SavedFight":
        """Add a snapshot and its log entries. With `step`, `undo` can return to the old one."""
        logged = max(self.now.logged, len(self.log))
        # Entries are numbered so that `undo` finds its place, even if a line has been deleted.
        added = [pack(entry | {"number": n}) for n, entry in enumerate(entries, logged + 1)]
        history = self.history
        if step:
            earlier = self.now._replace(state=self._to_go_back_to(new.state.seed), logged=logged)
            history = (*history, pack(earlier.table()))[-MAX_UNDO:]
        logged += len(added)
        rooms = (*self.rooms, pack(room_left | {"number": logged})) if room_left else self.rooms
        return SavedFight(new._replace(logged=logged), history, (*self.log, *added), rooms)

    def _to_go_back_to(self, seed: str | None) -> State:
        """Return the current state for the history, with `seed` so that undo rerolls nothing."""
        state, start = self.now.state, self.now.start
        # To save space, drop combatants with no marks, unless they were brought in as the party.
        kept = {
            who: each
            for who, each in state.combatants.items()
            if each.marks or who in start.combatants
        }
        return state._replace(seed=state.seed if seed is None else seed, combatants=kept)

    def undone(self, game: AnyGame) -> "SavedFight":
        if not self.history:
            raise FracasError("there is nothing to undo")
        last = _unpacked(self.history[-1], game)
        kept, numbered = _up_to(self.log, last.logged)
        if not numbered:
            # The entries of format 2 have no numbers, but every step wrote at least one.
            kept = min(last.logged, kept, len(self.log) - 1)
        rooms = self.rooms[: _up_to(self.rooms, last.logged)[0]]
        return SavedFight(last, self.history[:-1], self.log[:kept], rooms)

    def with_party_moved(self, old: tuple[str, ...], new: tuple[str, ...]) -> "SavedFight":
        def moved(line: str) -> str:
            step = unpack(line)
            if step is None or step.get("party_from") != list(old):
                return line
            return pack(step | {"party_from": list(new)})

        now = self.now._replace(party_from=new) if self.now.party_from == old else self.now
        return self._replace(now=now, history=tuple(map(moved, self.history)))

    def table(self, system: str) -> dict[str, Any]:
        head = {"format": FORMAT, "system": system}
        head |= {"campaign": True} if self.now.overlay.is_campaign else {}
        packed = {"undo": self.history, "log": self.log, "rooms": self.rooms}
        return {**head, **packed, **self.now.table(), "end": {}}


def _up_to(lines: Sequence[str], last: int) -> tuple[int, bool]:
    """Count the lines up to number `last`. Also say whether an unnumbered line stopped it."""
    kept = len(lines)
    for table in unpack_all(lines[::-1]):
        number = (table or {}).get("number")
        if type(number) is not int or number <= last:
            return kept, type(number) is int
        kept -= 1
    return kept, True


def party_from(document: Document) -> tuple[str, ...]:
    """Read only `party_from`, since those files must be loaded before the rest can be read."""
    try:
        names = _PARTY_FROM.read(document.tree.get("party_from", []))
    except FracasError:
        return ()  # `read_saved` reports it.
    return tuple(name for name in names if name and "\0" not in name)


def visit_of(document: Document | None) -> int:
    """Read only `visit` from a saved fight, or 0 if there is no saved fight."""
    visit = document.tree.get("visit", len(party_from(document))) if document else 0
    return visit if type(visit) is int else 0


def read_saved(document: Document, game: AnyGame) -> SavedFight:
    reader, keys, location = Reader(), Keys(_FileKeys, _SnapshotKeys), Location(document, ())
    given = reader.table(document.tree, location, keys)
    if "end" not in given:
        reader.fault(location, "the file is cut short.", "saved-fight")
    elif reader.require(given, location, keys) and given["system"].value != game.key:
        message = f"it is for {given['system'].value}, not {game.key}."
        reader.fault(given["system"].location, message, "saved-fight")
    if reader.findings:
        raise Refused((reader.too_new() or reader.findings)[:1])
    file, now = keys.build(_FileKeys, given), _snapshot(reader, given, keys, game)
    earlier = [
        read_state(reader, table, location.at("history", index), game)
        for index, table in enumerate(file.history)
    ]
    if reader.findings:
        raise Refused(reader.findings[:1])
    history = (pack(now._replace(state=state).table()) for state in earlier)
    return SavedFight(now, (*history, *file.undo), file.log, file.rooms)


def _unpacked(line: str, game: AnyGame) -> Snapshot:
    reader, keys, location = Reader(), Keys(_SnapshotKeys), Location(Document("", {}), ())
    given = reader.table(unpack(line) or {}, location, keys)
    if reader.require(given, location, keys) and not reader.findings:
        snapshot = _snapshot(reader, given, keys, game)
        if not reader.findings:
            return snapshot
    raise FracasError("the last line under undo in the saved fight is damaged: delete that line")


def _snapshot(reader: Reader, given: dict[str, Given], keys: Keys, game: AnyGame) -> Snapshot:
    read = keys.build(_SnapshotKeys, given)
    state = read_state(reader, read.state, given["state"].location, game)
    start = read_state(reader, read.start, given["start"].location, game) if read.start else State()
    # Format 1 counts no visits, but a party that came from elsewhere has moved at least once.
    visit = len(read.party_from) if read.visit is None else read.visit
    snapshot = Snapshot(state, start, read.party_from, visit, read.logged)
    for key in ("overlay", "start_overlay"):
        if table := getattr(read, key):
            from fracas.core.saving.overlay_table import read_overlay

            overlay: dict[str, Any] = {key: read_overlay(reader, table, given[key].location)}
            snapshot = snapshot._replace(**overlay)
    return snapshot

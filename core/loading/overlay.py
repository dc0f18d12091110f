"""What a saved fight lays over the GM's files: added sheets, changed values, and the room."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from fracas.core.errors import FracasError
from fracas.core.model.fight.lineup import PARTY, Identity, SideName

SheetPath = tuple[str, ...]
"""The path to a value on a sheet or under `[rules]`, such as `("pools", "arrow")`."""

OWN_ROOM = ""
"""The room of a campaign that is among its own file's foes."""
NOWHERE = "-"
"""The room of a campaign after `leave`."""


class Edit(NamedTuple):
    """A value that was set or rolled. It lapses once the file no longer has what it `was`."""

    value: object
    """None takes the key away."""
    was: object


Edits = Mapping[SheetPath, Edit]


class Layer(NamedTuple):
    """The changes to one side. The party's `rules` are the campaign's, and the foes' the room's."""

    added: tuple[Mapping[str, Any], ...] = ()
    edits: Mapping[Identity, Edits] = {}
    rules: Mapping[SheetPath, Edit] = {}
    sources: Mapping[str, str] = {}
    """For each added sheet that joined from a room, that room. Edits of the sheet there count."""
    departed: tuple[Identity, ...] = ()
    """The members who have gone over to the other side."""


class Overlay(NamedTuple):
    party: Layer = Layer()
    foes: Layer = Layer()
    room: str = OWN_ROOM
    """Where the party is, as a path from the campaign's file."""
    rested: int = 0
    """The seconds that the campaign has rested."""
    party_from: str | None = None
    """Another file whose party the campaign plays, in place of its own file's."""
    catalog: Mapping[str, Any] = {}
    """Copies of the entries that the changes name, which so outlast the room that had them."""

    def layer(self, side: SideName) -> Layer:
        return self.party if side == PARTY else self.foes

    def with_layer(self, side: SideName, layer: Layer) -> "Overlay":
        return self._replace(party=layer) if side == PARTY else self._replace(foes=layer)

    def moved(self, room: str) -> "Overlay":
        """Leave the foes behind. Whoever came late to the last room is now with the party."""
        added = tuple(with_value(sheet, ("arrives",), None) for sheet in self.party.added)
        return self._replace(room=room, party=self.party._replace(added=added), foes=Layer())

    def with_room_renamed(self, old: str, new: str) -> "Overlay":
        sources = {name: new if room == old else room for name, room in self.party.sources.items()}
        party = self.party._replace(sources=sources)
        return self._replace(room=new if self.room == old else self.room, party=party)

    def without_ambush(self, room_rules: Mapping[str, Any]) -> "Overlay":
        """Turn ambush off, for a second fight in a room whose file has `room_rules`."""
        was = room_rules.get("ambush")
        rules = with_edit(self.foes.rules, ("ambush",), None if was is None else Edit(None, was))
        return self._replace(foes=self.foes._replace(rules=rules))


NO_OVERLAY = Overlay()


def value_in(table: object, path: Sequence[str | int]) -> Any:
    """Return the value at a path, or None if there is none."""
    value: Any = table
    for step in path:
        if isinstance(step, str) and not (isinstance(value, Mapping) and step in value):
            return None
        value = value[step]
    return value


def with_value(table: Mapping[str, Any], path: SheetPath, value: object) -> dict[str, Any]:
    """Return a copy of a table with another value at a path, or with none if `value` is None."""
    key = path[0]
    rest = path[1:]
    if rest:
        inner = table.get(key, {})
        if not isinstance(inner, Mapping):
            raise FracasError(f"{rest[0]} is within a key that is given another value: keep one.")
        value = with_value(inner, rest, value)
    # A sheet has either orders or a plan.
    other = {"orders": "plan", "plan": "orders"}.get(key)
    changed = {**table, key: value}
    return {name: entry for name, entry in changed.items() if entry is not None and name != other}


def with_edit(edits: Edits, path: SheetPath, edit: Edit | None) -> dict[SheetPath, Edit]:
    """Put an edit last, in place of any at or under its path. None only removes those."""
    kept = {at: change for at, change in edits.items() if at[: len(path)] != path}
    return kept if edit is None else kept | {path: edit}

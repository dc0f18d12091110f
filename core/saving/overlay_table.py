"""An overlay as a table of the saved fight."""

from typing import Annotated, Any, NamedTuple

from fracas.core.loading.keys import TableField
from fracas.core.loading.overlay import OWN_ROOM, Edit, Edits, Layer, Overlay, SheetPath
from fracas.core.loading.reader import Keys, Location, Reader
from fracas.core.model.fight.lineup import SIDES, Identity
from fracas.core.model.fight.state import MAX_DAMAGE
from fracas.core.model.keys.fields import Field, Number, Several, Text

_TABLES = Several(TableField(""), may_be_empty=True)


class _OverlayKeys(NamedTuple):
    room: Annotated[str, Text("The party's room, from the campaign's file.")] = OWN_ROOM
    rested: Annotated[int, Number("Seconds of rest.", 0, MAX_DAMAGE)] = 0
    party_from: Annotated[str | None, Text("The file that holds the party's sheets.")] = None
    party: Annotated[dict[str, Any] | None, TableField("The changes to the party.")] = None
    foes: Annotated[dict[str, Any] | None, TableField("The changes to the foes.")] = None
    catalog: Annotated[dict[str, Any] | None, TableField("The entries that they name.")] = None


class _LayerKeys(NamedTuple):
    added: Annotated[tuple[dict[str, Any], ...], _TABLES] = ()
    edits: Annotated[tuple[dict[str, Any], ...], _TABLES] = ()
    joined: Annotated[tuple[dict[str, Any], ...], _TABLES] = ()
    departed: Annotated[tuple[dict[str, Any], ...], _TABLES] = ()


class _MemberKeys(NamedTuple):
    name: Annotated[str, Text("Its sheet's name, folded.")]
    place: Annotated[int, Number("Which of its group.", 1)] = 1
    room: Annotated[str, Text("The room that it joined from.")] = OWN_ROOM


class _EditKeys(NamedTuple):
    key: Annotated[tuple[str, ...], Several(Text("The path to the value."))]
    name: Annotated[str | None, Text("Whose sheet it is on. A rule has none.")] = None
    place: Annotated[int, Number("Which of its group.", 1)] = 1
    value: Annotated[object, Field("The new value. With none, the key is taken away.")] = None
    was: Annotated[object, Field("What the file had.")] = None


def overlay_table(overlay: Overlay) -> dict[str, Any]:
    table = overlay._asdict() | {side: layer_table(overlay.layer(side)) for side in SIDES}
    return {key: value for key, value in table.items() if value}


def layer_table(layer: Layer) -> dict[str, Any]:
    edits = _edit_tables({}, layer.rules)
    for (name, place), own in layer.edits.items():
        edits += _edit_tables({"name": name, "place": place}, own)
    table = {
        "added": list(layer.added),
        "edits": edits,
        "joined": [{"name": name, "room": room} for name, room in layer.sources.items()],
        "departed": [{"name": name, "place": place} for name, place in layer.departed],
    }
    return {key: value for key, value in table.items() if value}


def _edit_tables(owner: dict[str, Any], edits: Edits) -> list[dict[str, Any]]:
    tables = (owner | {"key": list(path)} | edit._asdict() for path, edit in edits.items())
    return [{key: value for key, value in table.items() if value is not None} for table in tables]


def read_overlay(reader: Reader, table: dict[str, Any], location: Location) -> Overlay:
    read = _read(reader, table, location, _OverlayKeys)
    party = read_layer(reader, read.party or {}, location.at("party"))
    foes = read_layer(reader, read.foes or {}, location.at("foes"))
    return Overlay(party, foes, read.room, read.rested, read.party_from, read.catalog or {})


def read_layer(reader: Reader, table: dict[str, Any], location: Location) -> Layer:
    read = _read(reader, table, location, _LayerKeys)

    def rows(key: str, shape: type[Any]) -> list[Any]:
        tables = enumerate(getattr(read, key))
        return [_read(reader, row or {}, location.at(key, index), shape) for index, row in tables]

    rules: dict[SheetPath, Edit] = {}
    edits: dict[Identity, dict[SheetPath, Edit]] = {}
    for edit in rows("edits", _EditKeys):
        owner = rules if edit.name is None else edits.setdefault((edit.name, edit.place), {})
        owner[edit.key] = Edit(edit.value, edit.was)
    sources = {member.name: member.room for member in rows("joined", _MemberKeys)}
    departed = tuple((member.name, member.place) for member in rows("departed", _MemberKeys))
    return Layer(read.added, edits, rules, sources, departed)


_KEYS = {shape: Keys(shape) for shape in (_OverlayKeys, _LayerKeys, _MemberKeys, _EditKeys)}


def _read(reader: Reader, table: dict[str, Any], location: Location, shape: type[Any]) -> Any:
    keys = _KEYS[shape]
    given = reader.table(table, location, keys)
    reader.require(given, location, keys)
    return keys.build(shape, given)

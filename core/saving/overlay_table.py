"""An overlay as a table of the saved fight."""

from typing import Annotated, Any, NamedTuple

from fracas.core.loading.keys import TableField
from fracas.core.loading.overlay import OWN_ROOM, Edit, Layer, Overlay, SheetPath
from fracas.core.loading.reader import Keys, Location, Reader
from fracas.core.model.fight.lineup import SIDES, Identity
from fracas.core.model.fight.state import MAX_DAMAGE
from fracas.core.model.keys.fields import Field, Flag, Number, Several, Text

_TABLES = Several(TableField(""), may_be_empty=True)


class _OverlayKeys(NamedTuple):
    room: Annotated[str | None, Text("The party's room, from the campaign's file.")] = None
    rested: Annotated[int, Number("Seconds of rest.", 0, MAX_DAMAGE)] = 0
    visiting: Annotated[bool, Flag("The party is a campaign's.")] = False
    party: Annotated[dict[str, Any] | None, TableField("The changes to the party.")] = None
    foes: Annotated[dict[str, Any] | None, TableField("The changes to the foes.")] = None
    catalog: Annotated[dict[str, Any] | None, TableField("The entries that they name.")] = None


class _LayerKeys(NamedTuple):
    added: Annotated[tuple[dict[str, Any], ...], _TABLES] = ()
    edits: Annotated[tuple[dict[str, Any], ...], _TABLES] = ()


class _EditKeys(NamedTuple):
    key: Annotated[tuple[str, ...], Several(Text("The path to the value."))]
    name: Annotated[str | None, Text("Whose sheet it is on. A rule has none.")] = None
    place: Annotated[int, Number("Which of its group.", 1)] = 1
    value: Annotated[object, Field("The new value. With none, the key is taken away.")] = None
    was: Annotated[object, Field("What the file had.")] = None


def overlay_table(overlay: Overlay) -> dict[str, Any]:
    table = overlay._asdict() | {side: layer_table(overlay.layer(side)) for side in SIDES}
    return {key: value for key, value in table.items() if value or value == OWN_ROOM}


def layer_table(layer: Layer) -> dict[str, Any]:
    owners = [
        ({}, layer.rules),
        *(({"name": n, "place": at}, it) for (n, at), it in layer.edits.items()),
    ]
    edits = [
        {
            **owner,
            "key": list(path),
            **{k: it for k, it in edit._asdict().items() if it is not None},
        }
        for owner, each in owners
        for path, edit in each.items()
    ]
    return {key: it for key, it in {"added": list(layer.added), "edits": edits}.items() if it}


def read_overlay(reader: Reader, table: dict[str, Any], location: Location) -> Overlay:
    read = _read(reader, table, location, _OverlayKeys)
    party, foes = (read_layer(reader, getattr(read, it) or {}, location.at(it)) for it in SIDES)
    return Overlay(party, foes, read.room, read.rested, read.visiting, read.catalog or {})


def read_layer(reader: Reader, table: dict[str, Any], location: Location) -> Layer:
    read = _read(reader, table, location, _LayerKeys)
    rules: dict[SheetPath, Edit] = {}
    edits: dict[Identity, dict[SheetPath, Edit]] = {}
    for index, each in enumerate(read.edits):
        edit = _read(reader, each or {}, location.at("edits", index), _EditKeys)
        owner = rules if edit.name is None else edits.setdefault((edit.name, edit.place), {})
        owner[edit.key] = Edit(edit.value, edit.was)
    return Layer(read.added, edits, rules)


_KEYS = {shape: Keys(shape) for shape in (_OverlayKeys, _LayerKeys, _EditKeys)}


def _read(reader: Reader, table: dict[str, Any], location: Location, shape: type[Any]) -> Any:
    keys = _KEYS[shape]
    given = reader.table(table, location, keys)
    reader.require(given, location, keys)
    return keys.build(shape, given)

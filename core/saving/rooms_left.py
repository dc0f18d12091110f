"""The rooms that a campaign has left, and what it finds when it goes back."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from fracas.core.errors import FracasError, quoted
from fracas.core.loading.document import Document
from fracas.core.loading.overlay import (
    OWN_ROOM,
    Edit,
    Layer,
    Overlay,
    SheetPath,
    value_in,
    with_edit,
)
from fracas.core.loading.reader import Location, Reader
from fracas.core.loading.state_table import read_state, state_table
from fracas.core.model.fight.encounter import Encounter
from fracas.core.model.fight.lineup import FOES, PARTY, Identity
from fracas.core.model.fight.names import FOE_SUFFIX
from fracas.core.model.fight.state import Marked, State
from fracas.core.model.game import AnyGame
from fracas.core.saving.overlay_table import layer_table, read_layer
from fracas.core.saving.packing import unpack_all
from fracas.core.saving.party import lasting_marks

MAX_DEPARTURES = 10_000
AMBUSH: SheetPath = ("ambush",)


class Memory(NamedTuple):
    """A room's foes as they were left. Their marks are under their own names, with no "(foe)"."""

    room: str
    layer: Layer
    marks: Mapping[Identity, Marked]
    rested: int | None
    """The seconds that the campaign had rested by then, if that is known."""

    def table(self) -> dict[str, Any]:
        marked = {who: each for who, each in self.marks.items() if each.marks}
        state = state_table(State(combatants=marked))
        layer = layer_table(self.layer)
        return {"room": self.room, "layer": layer, "state": state, "rested": self.rested}


def foes_marks(encounter: Encounter, state: State) -> dict[Identity, Marked]:
    """Return the marks of all but the party, under names that do not depend on who the party is."""
    party = {encounter.combatants[place].identity for place in encounter.places(PARTY)}
    return {
        _own(who): Marked(each.group.removesuffix(FOE_SUFFIX), each.marks)
        for who, each in state.combatants.items()
        if who not in party
    }


def placed(marks: Mapping[Identity, Marked], encounter: Encounter) -> dict[Identity, Marked]:
    """Give `foes_marks` to an encounter's foes."""
    foes = (encounter.combatants[place] for place in encounter.places(FOES))
    return {
        foe.identity: Marked(foe.group, marks[_own(foe.identity)].marks)
        for foe in foes
        if _own(foe.identity) in marks
    }


def _own(who: Identity) -> Identity:
    return who[0].removesuffix(FOE_SUFFIX), who[1]


def remember(encounter: Encounter, state: State, overlay: Overlay) -> Memory:
    """Keep what lasts of a room's foes. Summons end, as do effects that are for the fight."""
    names, marks = lasting_marks(encounter.game, campaign=True), {}
    for who, marked in foes_marks(encounter, state).items():
        if marked.mark("summons"):
            continue
        kept = {name: it for name, it in marked.marks.items() if name in (*names, "fled")}
        effects = (marked.mark("effects") or {}).items()
        lasting = {
            name: active
            for name, active in effects
            if not active.kept_by
            and (active.round_seconds or (active.travels and active.rounds is None))
        }
        if lasting:
            kept["effects"] = lasting
        marks[who] = Marked(marked.group, kept | ({"joined": 1} if marked.mark("joined") else {}))
    return Memory(overlay.room or OWN_ROOM, overlay.foes, marks, overlay.rested)


def without_ambush(overlay: Overlay, room_rules: Mapping[str, Any]) -> Overlay:
    """Return a room's overlay for a second fight there, which nobody starts unseen."""
    was = value_in(room_rules, AMBUSH)
    rules = with_edit(overlay.foes.rules, AMBUSH, None if was is None else Edit(None, was))
    return overlay._replace(foes=overlay.foes._replace(rules=rules))


def visited(lines: Sequence[str]) -> dict[str, dict[str, Any]]:
    """Return the latest record of each room that was left."""
    rooms = {}
    for number, table in enumerate(unpack_all(lines), 1):
        if table is None or type(table.get("room")) is not str:
            raise _damaged(f"line {number}")
        rooms[table["room"]] = table
    return rooms


def recall(lines: Sequence[str], room: str, game: AnyGame) -> Memory | None:
    """Return how a room was left, or None if the party has not been there."""
    if (table := visited(lines).get(room)) is None:
        return None
    reader, location = Reader(), Location(Document("", {}), ())
    if all(isinstance(table.get(key), dict) for key in ("layer", "state")):
        layer = read_layer(reader, table["layer"], location)
        state = read_state(reader, table["state"], location, game)
        if not reader.findings:
            rested = table.get("rested")
            return Memory(room, layer, state.combatants, rested if type(rested) is int else None)
    raise _damaged(f"the last line for {quoted(room)}")


def _damaged(line: str) -> FracasError:
    return FracasError(
        f"{line} under rooms in the saved fight is damaged: "
        "delete that line, and the room will be as it was before that visit"
    )

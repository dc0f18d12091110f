"""A campaign at one point in its life: all that one write can change, and one `undo` restores."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from fracas.core.loading.loader import Loaded
from fracas.core.loading.overlay import NO_OVERLAY, Overlay
from fracas.core.model.fight.lineup import PARTY, SIDES, Identity, SideName
from fracas.core.model.fight.state import Marked, State

if TYPE_CHECKING:
    from fracas.core.saving.file_records import FileRecord

SideMarks = Mapping[Identity, Marked]
"""One side's marks, each under the name and number that its sheet has in its file."""
_NONE: Mapping[Any, Any] = {}


class Moment(NamedTuple):
    """A fight as it stands.

    Marks are kept by side and by the sheet's own name. So they stay with their owner when the
    table shows another name, such as `Wolf (foe)`, and wait there if the sheet leaves its file.
    """

    progress: State = State()
    """The round, the seed and so on, with no combatants."""
    party: SideMarks = _NONE
    foes: SideMarks = _NONE
    overlay: Overlay = NO_OVERLAY

    def marks(self, side: SideName) -> SideMarks:
        return self.party if side == PARTY else self.foes

    def with_marks(self, side: SideName, marks: SideMarks) -> "Moment":
        return self._replace(party=marks) if side == PARTY else self._replace(foes=marks)

    def without_the_unmarked(self) -> "Moment":
        party = {who: marked for who, marked in self.party.items() if marked.marks}
        foes = {who: marked for who, marked in self.foes.items() if marked.marks}
        return self._replace(party=party, foes=foes)

    def state_for(self, loaded: Loaded) -> State:
        """Return the state to build a battle from. It also has those whose sheets have gone."""
        unclaimed = {side: dict(self.marks(side)) for side in SIDES}
        combatants = {}
        for combatant, origin in zip(loaded.encounter.combatants, loaded.origins, strict=True):
            if marked := unclaimed[combatant.side].pop(origin, None):
                combatants[combatant.identity] = Marked(combatant.group, marked.marks)
        if any(unclaimed.values()):
            taken = {combatant.identity for combatant in loaded.encounter.combatants}
            for marks in unclaimed.values():
                combatants |= {who: marked for who, marked in marks.items() if who not in taken}
        return self.progress._replace(combatants=combatants)

    def with_state(self, loaded: Loaded, state: State) -> "Moment":
        """Take in a battle's state. Those whose sheets have gone keep the marks that they have."""
        sides: dict[SideName, dict[Identity, Marked]] = {side: {} for side in SIDES}
        for place, combatant in enumerate(loaded.encounter.combatants):
            if marked := state.combatants.get(combatant.identity):
                name = loaded.sheets[place].origin.name
                sides[combatant.side][loaded.origins[place]] = Marked(name, marked.marks)
        for side, marks in sides.items():
            marks |= self.without_a_sheet(loaded, side)
        progress = state._replace(combatants={})
        return Moment(progress, sides["party"], sides["foes"], loaded.overlay)

    def without_a_sheet(self, loaded: Loaded, side: SideName) -> dict[Identity, Marked]:
        """Return the marks on a side that belong to nobody in the encounter."""
        present = {loaded.origins[place] for place in loaded.encounter.places(side)}
        marks = self.marks(side).items()
        return {who: marked for who, marked in marks if marked.marks and who not in present}


class Snapshot(NamedTuple):
    now: Moment = Moment()
    start: Moment = Moment()
    """The start of the present fight, which `reset` goes back to."""
    records: "Mapping[SideName, FileRecord]" = _NONE
    """What the files said of each side when this was saved."""
    room_contents: str = ""
    """A fingerprint of the room's file, to know it by if it is renamed."""
    logged: int = 0
    """The number of the log's last entry at that time."""

    def restarted(self) -> "Snapshot":
        return self._replace(now=self.start)

    def with_rolls(self, overlay: Overlay) -> "Snapshot":
        """Take the overlay in which the sheets' dice are rolled.

        `reset` keeps those rolls, unless the GM has changed a sheet since the fight began.
        """
        start = self.start
        if start.overlay == self.now.overlay:
            start = start._replace(overlay=overlay)
        return self._replace(now=self.now._replace(overlay=overlay), start=start)


def moment_in_file(loaded: Loaded) -> Moment:
    """Return the fight that a file holds in its own `[state]`."""
    here = {combatant.identity for combatant in loaded.encounter.combatants}
    strays = {who: marked for who, marked in loaded.state.combatants.items() if who not in here}
    return Moment(party=strays).with_state(loaded, loaded.state)

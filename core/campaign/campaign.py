"""A campaign as a command finds it, and what it needs of the GM's files."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from fracas.core.campaign.sheets import Sheets
from fracas.core.loading.document import Document
from fracas.core.loading.loader import Loaded
from fracas.core.loading.overlay import Overlay
from fracas.core.model.fight.lineup import PARTY, SIDES, SideName
from fracas.core.model.fight.state import State
from fracas.core.saving.snapshot import Snapshot

if TYPE_CHECKING:
    from fracas.core.saving.rooms_left import LeftRoom


class Campaign(NamedTuple):
    sheets: Sheets
    snapshot: Snapshot
    rooms: tuple[str, ...] = ()
    """The saved lines of the rooms that it has left."""
    unsaved_rooms: tuple[dict[str, Any], ...] = ()
    """The tables that the next write adds to `rooms`."""
    notes: tuple[str, ...] = ()
    """What has been made of edits by hand since the last write."""
    renamed: Mapping[str, tuple[SideName, str]] = {}
    """For each folded name that such an edit has changed, its side and its new folded name."""
    fault: str = ""
    """Why its room could not be loaded, if it was opened without it."""

    @property
    def state(self) -> State:
        return self.snapshot.now.state_for(self.sheets.loaded)

    @property
    def loaded_sides(self) -> tuple[SideName, ...]:
        """The sides whose sheets could be loaded."""
        return (PARTY,) if self.fault else SIDES


class Files(Protocol):
    """The GM's files, which only `cli` can open. A room is a path from the campaign's file."""

    @property
    def document(self) -> Document:
        """The campaign's own file."""

    def load(self, overlay: Overlay) -> Loaded: ...

    def sources(self, overlay: Overlay) -> list[Document]:
        """List the files that sheets and tables are looked for in, before any bestiary."""

    def include(self, name: str, within: Document) -> Document: ...

    def include_typed(self, name: str, within: Document) -> Document:
        """Open a file that a command names, and that no file of the GM's vouches for."""

    def room_named(self, name: str, present_room: str) -> str:
        """Find the room that the GM has typed."""

    def contents_of(self, room: str) -> str | None:
        """Return a fingerprint of a room's file, or None if the file has gone."""

    def room_with(self, contents: str) -> str | None:
        """Search the campaign's folder for a room with this fingerprint."""

    def joiners_in(self, room: str) -> list[dict[str, Any]]:
        """Return the sheets that a room adds to the party."""

    def fight_saved_in(self, room: str) -> "LeftRoom | None":
        """Return a room's foes as the room's own saved fight has them, if it has one."""

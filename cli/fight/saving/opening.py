"""Reading the files of a fight: the encounter, its saved fight, and a party from another room."""

import os
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from fracas.cli.files.reading import SAVED_SUFFIX, DocumentCache, is_same_file
from fracas.cli.files.saved_file import (
    SavedFile,
    check_new_name,
    has_moved_on,
    is_campaign,
    party_files,
    resolved_name,
    stored_names,
)
from fracas.cli.output.streams import note
from fracas.core.campaign.sheets import Sheets
from fracas.core.errors import FracasError, NoSuchFile
from fracas.core.loading.document import OVERLAY, Document, Refused
from fracas.core.loading.includes import top_keys
from fracas.core.loading.loader import Loaded, game_of, load
from fracas.core.loading.overlay import NO_OVERLAY, NOWHERE, Layer, Overlay
from fracas.core.loading.reader import Reader
from fracas.core.loading.sheets import has_party, mixes_roster_and_sheets
from fracas.core.model.fight.state import State
from fracas.core.saving.party import bring_party
from fracas.core.saving.saved_fight import SavedFight, Snapshot

if TYPE_CHECKING:
    from fracas.cli.fight.saving.visitors import Visitors


class Opened:
    """Reads each file of a fight once, and holds the contents."""

    def __init__(
        self, file: str, party: str | None, *, fresh: bool, writing: bool, tolerant: bool = False
    ) -> None:
        """If `tolerant`, a campaign whose room cannot be loaded is opened without it."""
        refuse_saved_fight(file)
        if file == "-" == party:
            raise FracasError("only one of FILE and --party can come from stdin")
        self.file, self.documents = file, DocumentCache()
        self.document = self.documents.argument(file)
        ignore = fresh and not writing and not is_campaign(file)
        self.saved_file = SavedFile(file, ignore=ignore)
        saved = self.saved_file.document and self.saved_file.fight(game_of(self.document))
        self.was_saved, self.fault = bool(saved), ""
        """Why the campaign's room was left out."""
        # In a campaign, `--fresh` restarts only the present fight.
        now = saved.now if saved and (saved.now.overlay.is_campaign or not fresh) else None
        now = now.restarted() if now and fresh else now

        last_room = None if party is None else SavedFile(party)
        if last_room and (not now or not has_moved_on(last_room, self.saved_file)):
            rooms = party_files(last_room, self.documents, self.document)
        else:
            rooms = self.saved_file.party_files() if now else []
        self._party = list(map(self.documents.argument, rooms))
        overlay = now.overlay if now else NO_OVERLAY
        visitors = None
        if last_room:
            from fracas.cli.fight.saving.visitors import Visitors

            campaign = None if is_same_file(last_room.owner, file) else _campaign_of(last_room)
            visitors = Visitors(last_room, campaign, self.document, self.documents)
            overlay = visitors.laid_over(overlay)
            overlay = overlay if saved or fresh else visitors.with_remembered_foes(overlay, file)
        loaded = self._load_if_possible(overlay, tolerant=tolerant)
        self.sheets = Sheets(loaded, self.load)

        unsaved = Snapshot(State())
        if loaded.state != State() and not fresh:
            unsaved = Snapshot(loaded.state, visit=None)
        self.saved = saved or SavedFight(unsaved)
        """The saved fight that the next write adds a step to."""
        self.now = now or unsaved
        """The fight as the command finds it, after `--fresh` and `--party`."""
        if visitors:
            self._bring_party(visitors, stored_names(rooms, file), fresh=fresh)

    def load(self, overlay: Overlay) -> Loaded:
        room = self.room_document(overlay.room)
        return load(self.document, self.documents.include, *self._party, overlay=overlay, room=room)

    @property
    def own_title(self) -> str:
        """The file's own title, whichever room its party is in."""
        title = top_keys(Reader(), self.document, "title").get("title")
        return title.value if title else self.file

    def path_of(self, room: str | None) -> str:
        """Return the path to a campaign's room. Outside any other room it is the file's own."""
        return self.file if not room or room == NOWHERE else resolved_name(room, self.file)

    def room_document(self, room: str | None) -> Document | None:
        if not room or room == NOWHERE:
            return Document("", {}) if room else None
        try:
            document = self.documents.argument(self.path_of(room))
        except NoSuchFile:
            raise FracasError(
                f"the party is in {self.path_of(room)}, which is gone: "
                "put it back, or go on with enter, leave or undo"
            ) from None
        if not document.tree:
            raise FracasError(f"the room {self.path_of(room)} is empty: give it a system and foes")
        return document

    def _load_if_possible(self, overlay: Overlay, *, tolerant: bool) -> Loaded:
        try:
            return self.load(overlay)
        except FracasError as error:
            self.fault = str(error)
            if isinstance(error, Refused) and error.findings[0].path == OVERLAY:
                self.fault = (
                    f"what add or set gave no longer fits the files: {error.findings[0].message} "
                    "Take back your last edit of them, or use undo."
                )
                error = FracasError(self.fault)
            if not tolerant or not overlay.is_campaign:
                raise error from None
        try:
            loaded = self.load(overlay._replace(room=NOWHERE, foes=Layer()))
        except Refused as refused:
            if refused.findings[0].path != OVERLAY:
                raise
            loaded = self.load(Overlay(room=NOWHERE))
        return loaded._replace(overlay=overlay)

    def _bring_party(
        self, visitors: "Visitors", party_from: tuple[str, ...], *, fresh: bool
    ) -> None:
        loaded, here, path = self.sheets.loaded, self.now, visitors.saved_file.path
        last = visitors.last_room(loaded.encounter, party_from, self.saved_file)
        if self.saved_file.missing_party_file():
            self.saved = self.saved.with_party_moved(self.saved.now.party_from, party_from)
        now = bring_party(loaded.encounter, here, last)
        if now is here:
            if here.overlay != loaded.overlay:
                self.sheets = self.sheets.under(here.overlay)
            if visitors.saved and last.written_later:
                note(f"The party has moved on from {path}, so changes there do not count.")
            return
        if visitors.saved:
            note(f"The party has its wounds from the saved fight {path}.")
        self.now = visitors.settled_in(now, loaded)
        # Undo must not send the party back to a room that it has left, nor leave no party.
        returned = self.was_saved and not fresh and self.is_a_return(here, now)
        if returned or not (self.was_saved or has_party(self.document)):
            self.saved = self.saved._replace(now=self.now)

    def is_a_return(self, before: Snapshot, after: Snapshot) -> bool:
        """Whether the same party left and came back to this room between two snapshots."""
        own = stored_names([self.file], self.file)
        rosters = {(*own, *snapshot.party_from)[-1] for snapshot in (before, after)}
        return len(rosters) == 1 and (after.visit or 0) > (before.visit or 0)

    def later_rooms(self, files: Sequence[str]) -> Iterator[Loaded]:
        """Load each room with the party that `--party` would bring from the one before."""
        document, party, overlay = self.document, self._party, self.sheets.travelling()
        for file in files:
            refuse_saved_fight(file)
            if not party or mixes_roster_and_sheets(document):
                party = [document, *party]
            document = self.documents.argument(file)
            yield load(document, self.documents.include, *party, overlay=overlay)

    def sources(self) -> list[Document]:
        """List the files that `add` and `pick` look in, before any bestiary."""
        room = self.room_document(self.sheets.overlay.room)
        return [*([room] if room and room.tree else []), self.document, *self._party]

    def check_output(self, output: str, *, force: bool) -> None:
        """Refuse a file that `-o` must not replace, before any die is rolled."""
        if output == "-":
            return
        own_copy = self.document.identity if "state" in self.document.tree else None
        if any(is_same_file(output, path) for path in self.documents.paths if path != own_copy):
            raise FracasError(f"{output} is your own file, which is never written to: use -w")
        check_new_name(output)
        if os.path.lexists(output) and not force:
            raise FracasError(f"{output} exists: add --force to replace it, or choose another name")


def _campaign_of(saved_file: SavedFile) -> Sheets | None:
    if not is_campaign(saved_file.owner):
        return None
    return Opened(saved_file.owner, None, fresh=False, writing=False, tolerant=True).sheets


def refuse_saved_fight(file: str) -> None:
    if file.lower().endswith(SAVED_SUFFIX):
        own = file[: -len(SAVED_SUFFIX)]
        raise FracasError(f"{file} is a saved fight: give its encounter file, {own}.toml")

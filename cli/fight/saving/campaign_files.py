"""The GM's files of one campaign: its own file, its rooms, and all that they include."""

import os
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from fracas.cli.fight.saving.saved_file import SavedFile, check_output_name
from fracas.cli.files.reading import (
    SAVED_SUFFIX,
    STDIN,
    DocumentCache,
    example_meant,
    is_on_disk,
    is_same_file,
    relative,
)
from fracas.cli.files.rooms import find_room, saved_path, toml_files
from fracas.cli.output.streams import note
from fracas.core.errors import FracasError, NoSuchFile
from fracas.core.loading.document import Document
from fracas.core.loading.includes import top_keys
from fracas.core.loading.loader import Loaded, game_of, joiners_in, load
from fracas.core.loading.overlay import NOWHERE, OWN_ROOM, Overlay
from fracas.core.loading.reader import Reader

if TYPE_CHECKING:
    from fracas.core.saving.rooms_left import LeftRoom


class CampaignFiles:
    """Opens each file once. A room is known by its path from the campaign's own file."""

    def __init__(
        self, file: str, documents: DocumentCache | None = None, *, near: str | None = None
    ) -> None:
        """`near` is the FILE of a line of `batch`. A typed room or `from=` must be near it."""
        refuse_saved_fight(file)
        self.file = file
        self.documents = documents or DocumentCache()
        self.document = self.documents.argument(file)
        self._near = near

    @property
    def own_title(self) -> str:
        """The title of the campaign's own file, whichever room its party is in."""
        title = top_keys(Reader(), self.document, "title").get("title")
        return title.value if title and title.value else self.file

    def load(self, overlay: Overlay) -> Loaded:
        room = self._room_document(overlay.room)
        party = self._party_document(overlay)
        return load(self.document, self.include, overlay=overlay, room=room, party=party)

    def sources(self, overlay: Overlay) -> list[Document]:
        documents = (
            self._room_document(overlay.room),
            self.document,
            self._party_document(overlay),
        )
        return [document for document in documents if document and document.tree]

    def include(self, name: str, within: Document) -> Document:
        return self.documents.include(name, within)

    def include_typed(self, name: str, within: Document) -> Document:
        return self.documents.include(name, within, self._near)

    def _room_document(self, room: str) -> Document | None:
        if room == OWN_ROOM:
            return None
        if room == NOWHERE:
            return Document("", {})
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

    def _party_document(self, overlay: Overlay) -> Document | None:
        if overlay.party_from is None:
            return None
        path = self.path_of(overlay.party_from)
        try:
            return self.documents.argument(path)
        except NoSuchFile:
            raise FracasError(
                f"the saved fight of {self.file} takes its party from {path}, which is gone: "
                "put it back, or write its new name after party_from in the saved fight"
            ) from None

    def path_of(self, room: str) -> str:
        """Return the argument that opens a room. Outside any other room, it is the file's own."""
        if room in (OWN_ROOM, NOWHERE):
            return self.file
        if room == STDIN:
            return "-"
        return room if room.startswith("@") else relative(os.path.join(self._folder, room))

    def room_at(self, path: str) -> str:
        """Return the name under which a room is saved, which still holds if the folder is moved."""
        refuse_saved_fight(path)
        self.documents.argument(path)
        if path == "-":
            return STDIN
        if example := example_meant(path):
            return OWN_ROOM if example == example_meant(self.file) else f"@{example}"
        if is_same_file(path, self.file):
            return OWN_ROOM
        name = relative(os.path.realpath(path), self._folder).replace(os.sep, "/")
        return f"./{name}" if name.startswith("@") or name in (NOWHERE, STDIN) else name

    @property
    def _folder(self) -> str:
        return os.path.realpath(os.path.dirname(self.file))

    def room_named(self, name: str, present_room: str) -> str:
        path = find_room(name, [self.path_of(present_room), self.file], near=self._near)
        if path == "-":
            raise FracasError("a room cannot come from stdin: give its file")
        room = self.room_at(path)
        self.hint_at_own_fight(room)
        return room

    def hint_at_own_fight(self, room: str) -> None:
        """Say so if a room has a saved fight of its own, which is another campaign."""
        path = self.path_of(room)
        if room != OWN_ROOM and is_on_disk(path) and os.path.exists(saved_path(path)):
            note(f"hint: {saved_path(path)} is another game, which this one leaves as it is.")

    def contents_of(self, room: str) -> str | None:
        from fracas.core.saving.file_records import fingerprint_of

        if room in (OWN_ROOM, NOWHERE):
            return ""
        try:
            tree = self.documents.argument(self.path_of(room)).tree
        except NoSuchFile:
            return None
        except FracasError:
            return ""
        # A room that is renamed often gets a new title too.
        return fingerprint_of({key: tree[key] for key in tree if key.casefold() != "title"})

    def room_with(self, contents: str) -> str | None:
        for path in toml_files(os.path.dirname(self.file), below=True):
            with suppress(FracasError):
                if self.contents_of(room := self.room_at(path)) == contents:
                    return room
        return None

    def joiners_in(self, room: str) -> list[dict[str, Any]]:
        if room == NOWHERE:
            return []
        document = self.documents.argument(self.path_of(room))
        return joiners_in(document, game_of(self.document), self.include)

    def fight_saved_in(self, room: str) -> "LeftRoom | None":
        from fracas.core.campaign.opening import open_campaign
        from fracas.core.campaign.travel import as_left

        if room == OWN_ROOM:
            return None
        files = CampaignFiles(self.path_of(room), self.documents)
        saved = SavedFile(files.file).read(files, to_write=False)
        if saved is None or saved.snapshot.now.overlay.room != OWN_ROOM:
            return None
        left = as_left(open_campaign(saved.snapshot, (), files, tolerant=False))
        return left._replace(room=room, rested=None)

    def check_output(self, output: str, *, force: bool) -> None:
        """Refuse a file that `-o` must not replace, before any die is rolled."""
        if output == "-":
            return
        own_copy = self.document.identity if "state" in self.document.tree else None
        if any(is_same_file(output, path) for path in self.documents.paths if path != own_copy):
            raise FracasError(f"{output} is your own file, which is never written to: use -w")
        check_output_name(output, force=force)


def refuse_saved_fight(file: str) -> None:
    if file.lower().endswith(SAVED_SUFFIX):
        own = file[: -len(SAVED_SUFFIX)]
        raise FracasError(f"{file} is a saved fight: give its encounter file, {own}.toml")

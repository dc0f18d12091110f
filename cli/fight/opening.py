"""Reading the files of a fight: the encounter, its saved fight, and a party from another room."""

import os
from collections.abc import Iterator, Sequence

from fracas.cli.files.reading import SAVED_SUFFIX, DocumentCache, is_same_file
from fracas.cli.files.saved_file import (
    SavedFile,
    check_new_name,
    has_moved_on,
    party_files,
    stored_names,
    written_at,
)
from fracas.cli.output.streams import note
from fracas.core.errors import FracasError
from fracas.core.loading.includes import rules_of
from fracas.core.loading.loader import Loaded, embedded_state, load
from fracas.core.loading.reader import Keys
from fracas.core.loading.sheets import has_party, mixes_roster_and_sheets
from fracas.core.model.state import State
from fracas.core.saving.party import LastRoom, bring_party
from fracas.core.saving.saved_fight import SavedFight, Snapshot


class Opened:
    """Reads each file of a fight once, and holds the contents."""

    def __init__(self, file: str, party: str | None, *, fresh: bool, writing: bool) -> None:
        _refuse_saved_fight(file)
        if file == "-" == party:
            raise FracasError("only one of FILE and --party can come from stdin")
        self.file, self.documents = file, DocumentCache()
        self.document = self.documents.argument(file)
        self.saved_file = SavedFile(file, ignore=fresh and not writing)
        last_room = None if party is None else SavedFile(party)
        if last_room and (fresh or not has_moved_on(last_room, self.saved_file)):
            rooms = party_files(last_room, self.documents, self.document)
        else:
            rooms = [] if fresh else self.saved_file.party_files()
        self._party = list(map(self.documents.argument, rooms))
        self.loaded = load(self.document, self.documents.include, *self._party)

        saved = self.saved_file.fight(self.loaded.encounter.game)
        unsaved = Snapshot(State())
        if self.loaded.state != State() and not fresh:
            unsaved = Snapshot(self.loaded.state, visit=None)
        self.was_saved = saved is not None
        self.saved = saved or SavedFight(unsaved)
        """The saved fight that the next write extends."""
        self.now = unsaved if fresh else self.saved.now
        """The fight as the command finds it, after `--fresh` and `--party`."""
        if last_room:
            here = self.now
            self._bring_party(last_room, stored_names(rooms, file))
            # Undo must not send the party back to a room that it has left, nor leave no party.
            returned = saved and not fresh and self.is_a_return(here, self.now)
            if returned or not (saved or has_party(self.document)):
                self.saved = self.saved._replace(now=self.now)

    def _bring_party(self, last_room: SavedFile, party_from: tuple[str, ...]) -> None:
        encounter, document = self.loaded.encounter, self.documents.argument(last_room.owner)
        game = encounter.game
        earlier = last_room.fight(game)
        later = written_at(last_room) > written_at(self.saved_file)
        rules = Keys(game.rules).build(game.rules, rules_of(document, game, self.documents.include))
        if earlier:
            last = LastRoom(earlier.now.state, rules, party_from, earlier.now.visit, later)
        else:
            state = embedded_state(document, game)
            last = LastRoom(state, rules, party_from, None, later and state != State())
        if self.saved_file.missing_party_file():
            self.saved = self.saved.with_party_moved(self.saved.now.party_from, party_from)
        here, self.now = self.now, bring_party(encounter, self.now, last)
        if earlier and self.now is not here:
            note(f"The party has its wounds from the saved fight {last_room.path}.")
        elif earlier and later:
            note(f"The party has moved on from {last_room.path}, so changes there do not count.")

    def is_a_return(self, before: Snapshot, after: Snapshot) -> bool:
        """Whether the same party left and came back to this room between two snapshots."""
        own = stored_names([self.file], self.file)
        rosters = {(*own, *snapshot.party_from)[-1] for snapshot in (before, after)}
        return len(rosters) == 1 and (after.visit or 0) > (before.visit or 0)

    def later_rooms(self, files: Sequence[str]) -> Iterator[Loaded]:
        """Load each room with the party that `--party` would bring from the one before."""
        document, party = self.document, self._party
        for file in files:
            _refuse_saved_fight(file)
            if not party or mixes_roster_and_sheets(document):
                party = [document, *party]
            document = self.documents.argument(file)
            yield load(document, self.documents.include, *party)

    def check_output(self, output: str, *, force: bool) -> None:
        """Refuse a file that `-o` must not replace, before any die is rolled."""
        if output == "-":
            return
        own_copy = self.document.identity if "state" in self.document.tree else None
        if any(is_same_file(output, path) for path in self.documents.paths if path != own_copy):
            raise FracasError(f"{output} is your own file, which is never written to: use -w")
        check_new_name(output)
        if os.path.lexists(output) and not force:
            raise FracasError(f"{output} exists: add --force to replace it")


def _refuse_saved_fight(file: str) -> None:
    if file.lower().endswith(SAVED_SUFFIX):
        own = file[: -len(SAVED_SUFFIX)]
        raise FracasError(f"{file} is a saved fight: give its encounter file, {own}.toml")

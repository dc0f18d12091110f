"""An encounter file together with its saved fight."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from fracas.cli.files.reading import SAVED_SUFFIX, DocumentCache, is_same_file
from fracas.cli.files.rooms import has_moved_on, party_files, stored_names, written_at
from fracas.cli.files.saved_file import SavedFile, check_new_name
from fracas.cli.output.streams import note
from fracas.core.encounter.entries import has_party, mixes_roster_and_sheets
from fracas.core.encounter.extra import for_json
from fracas.core.encounter.loader import Loaded, embedded_state, load
from fracas.core.encounter.party import LastRoom, bring_party, strays
from fracas.core.encounter.rules import rules_of
from fracas.core.encounter.saved import SavedFight, Snapshot
from fracas.core.encounter.standing import following, ordered_in
from fracas.core.encounter.state import state_table
from fracas.core.encounter.tables import Keys
from fracas.core.errors import FracasError, listed
from fracas.core.model.encounter import Encounter
from fracas.core.model.lineup import FOES, PARTY
from fracas.core.model.state import State

_ANNOUNCING = ContextVar("announcing", default=True)


@contextmanager
def unannounced() -> Iterator[None]:
    """For commands that are run on a fight whose warnings have been given already."""
    token = _ANNOUNCING.set(False)
    try:
        yield
    finally:
        _ANNOUNCING.reset(token)


class OpenFight:
    """Each file is read once, here. A write refuses to save over one that has changed since."""

    def __init__(
        self,
        file: str,
        party: str | None,
        *,
        fresh: bool,
        writing: bool = False,
        announce: bool = True,
        settings: Sequence[str] | None = None,
    ) -> None:
        if settings and writing:
            raise FracasError("--set lasts for one command, so it cannot go with -w: edit the file")
        _refuse_saved_fight(file)
        if file == "-" == party:
            raise FracasError("only one of FILE and --party can come from stdin")
        self.file, self._documents = file, DocumentCache()
        self._party_from_stdin = party == "-"
        self._written: str | None = None
        self._document = self._documents.argument(file)
        self._saved_file = SavedFile(file, ignore=fresh and not writing)
        last_room = None if party is None else SavedFile(party)
        if last_room and (fresh or not has_moved_on(last_room, self._saved_file)):
            rooms = party_files(last_room, self._documents, self._document)
        else:
            rooms = [] if fresh else self._saved_file.party_files()

        self._party_documents = list(map(self._documents.argument, rooms))
        loaded = load(self._document, self._documents.include, *self._party_documents)
        self.encounter = loaded.encounter
        if settings:
            from fracas.cli.fight.settings import apply_set

            self.encounter = apply_set(self.encounter, settings)
        saved = self._saved_file.fight(self.encounter.game)
        unsaved = Snapshot(State())
        if loaded.state != State() and not fresh:
            unsaved = Snapshot(loaded.state, visit=None)
        self._saved = saved or SavedFight(unsaved)
        self._now = unsaved if fresh else self._saved.now
        self.starts_again = fresh and saved is not None
        self.resumed = not fresh and saved is not None
        if last_room:
            self._bring_party(last_room, stored_names(rooms, file))
            if saved is None and not has_party(self._document):
                # With no party of its own, a first write has no other to be undone to.
                self._saved = SavedFight(self._now)
        self.encounter, lapsed = following(self.encounter, ordered_in(self.state))
        self.warnings = self._warnings(loaded, lapsed)
        if announce and _ANNOUNCING.get():
            self._announce()

    @property
    def state(self) -> State:
        return self._now.state

    def _announce(self) -> None:
        if self.resumed:
            played = f", after round {self.state.round}" if self.state.round else ""
            note(f"Going on from the saved fight {self._saved_file.path}{played}.")
        for warning in self.warnings:
            note(warning)

    def _warnings(self, loaded: Loaded, lapsed: Sequence[str]) -> list[str]:
        said = [*map(str, loaded.warnings), *(f"hint: {hint}" for hint in loaded.hints)]
        if gone := strays(self.encounter, self.state):
            said.append(f"warning: {listed(gone, 'and')} left the file, but the state is kept.")
        return said + [
            f"warning: the sheet's orders replace those from play: {it}" for it in lapsed
        ]

    def _bring_party(self, last_room: SavedFile, party_from: tuple[str, ...]) -> None:
        game = self.encounter.game
        earlier = last_room.fight(game)
        later = written_at(last_room) > written_at(self._saved_file)
        document = self._documents.argument(last_room.owner)
        rules = Keys(game.rules).build(
            game.rules, rules_of(document, game, self._documents.include)
        )
        if earlier:
            last = LastRoom(earlier.now.state, rules, party_from, earlier.now.visit, later)
        else:
            state = embedded_state(document, game)
            last = LastRoom(state, rules, party_from, None, later and state != State())
        if self._saved_file.missing_party_file():
            self._saved = self._saved.with_party_moved(self._saved.now.party_from, party_from)
        here, self._now = self._now, bring_party(self.encounter, self._now, last)
        if self.resumed and self._is_a_return(here, self._now):
            # Undoing the next write must not send the party back to the room that it has left.
            self._saved = self._saved._replace(now=self._now)
        if earlier and self._now is not here:
            note(f"The party has its wounds from the saved fight {last_room.path}.")
        elif earlier and later:
            note(f"The party has moved on from {last_room.path}, so changes there do not count.")

    def _is_a_return(self, before: Snapshot, after: Snapshot) -> bool:
        """Whether the same party came back to this room between two snapshots."""
        own = stored_names([self.file], self.file)
        rosters = {(*own, *snapshot.party_from)[-1] for snapshot in (before, after)}
        return len(rosters) == 1 and (after.visit or 0) > (before.visit or 0)

    def later_rooms(self, files: Sequence[str]) -> Iterator[Loaded]:
        """Each as its file has it, with the party that `--party` would bring from the last."""
        document, party = self._document, self._party_documents
        for file in files:
            _refuse_saved_fight(file)
            if not party or mixes_roster_and_sheets(document):
                party = [document, *party]
            document = self._documents.argument(file)
            yield load(document, self._documents.include, *party)

    @property
    def title(self) -> str:
        return self.encounter.title or ("The encounter" if self.file == "-" else self.file)

    def keys(self) -> dict[str, Any]:
        """What the JSON of every encounter command has."""
        return {"file": self.file, "title": self.encounter.title, "system": self.encounter.game.key}

    def copy_table(self, state: State) -> dict[str, Any]:
        """The sheets and the state, as one self-contained file has them."""
        return {**self.encounter.document, "state": state_table(state)}

    def whole(self, state: State) -> dict[str, Any]:
        """The same, for JSON."""
        table = self.copy_table(state)
        return table | {"extra": for_json(table["extra"])} if "extra" in table else table

    @property
    def log(self) -> tuple[str, ...]:
        return self._saved.log

    @property
    def start(self) -> State:
        """What `reset` goes back to."""
        return self._now.start

    def save(self, state: State, entries: Sequence[dict[str, Any]] = ()) -> None:
        """`entries` go on the end of the log."""
        self._write(self._saved.then(self._now._replace(state=state), entries))

    def amend(self, state: State) -> None:
        """Save what is no step for `undo`, and has no entry in the log."""
        self._write(self._saved._replace(now=self._now._replace(state=state)))

    def undo(self) -> "OpenFight":
        """Return the fight as it then stands, which may have another party."""
        party_from, earlier = self._now.party_from, self._saved.undone(self.encounter.game)
        if self._is_a_return(earlier.now, self._saved.now):
            raise FracasError(
                "the party has been to another room since the last step here, so undo stops: "
                "use heal or hurt to put things right"
            )
        self._write(earlier)
        if self._now.party_from == party_from:
            return self
        source = next(iter(self._saved_file.party_files()), self.file)
        note(f"The party is that of {source} again.")
        return OpenFight(self.file, None, fresh=False, announce=False)

    def _write(self, saved: SavedFight) -> None:
        if self._party_from_stdin:
            raise FracasError("a party from stdin cannot be saved beside the file: use -o FILE")
        self._saved_file.write(saved.table(self.encounter.game.key))
        self._saved, self._now = saved, saved.now
        self.record_write(str(self._saved_file.path), self.state)

    def record_write(self, path: str, state: State) -> None:
        played = f", after round {state.round}" if state.round else ""
        self._written = f"The fight was saved in {path}{played}: do not repeat the command."

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Output that fails after a write must not look like a write that failed."""
        try:
            yield
            sys.stdout.flush()
        except OSError as error:
            if self._written:
                error.add_note(self._written)
            raise

    @property
    def saved_as(self) -> str | None:
        return self._saved_file.path

    def check_output(self, output: str, *, force: bool) -> None:
        """Refuse a file that `-o` must not replace, before any die is rolled."""
        if output == "-":
            return
        own_copy = self._document.identity if "state" in self._document.tree else None
        if any(is_same_file(output, path) for path in self._documents.paths if path != own_copy):
            raise FracasError(f"{output} is your own file, which is never written to: use -w")
        check_new_name(output)
        if os.path.lexists(output) and not force:
            raise FracasError(f"{output} exists: add --force to replace it")


def _refuse_saved_fight(file: str) -> None:
    if file.lower().endswith(SAVED_SUFFIX):
        own = file[: -len(SAVED_SUFFIX)]
        raise FracasError(f"{file} is a saved fight: give its encounter file, {own}.toml")


def need_both_sides(encounter: Encounter) -> None:
    if not encounter.places(PARTY):
        raise FracasError("there is no party here: add [[party]], or bring one with --party FILE")
    if not encounter.places(FOES):
        raise FracasError("there are no foes here: add [[foes]] to the file")

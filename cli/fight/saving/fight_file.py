"""The one owner of a saved fight and its lock. `commit` and `undo` are the only ways to save."""

import io
import os
import re
import shlex
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack
from typing import Any, Literal, Self

import typer

from fracas.cli.fight.narration.lines import AnyWords, words_of
from fracas.cli.fight.saving.log_entries import LogEntry, entry_of, lasting_changes
from fracas.cli.fight.saving.opening import Opened, refuse_saved_fight
from fracas.cli.files.reading import is_on_disk, is_same_file
from fracas.cli.files.saved_file import is_campaign, saved_path, stored_names, to_toml
from fracas.cli.options import in_batch, in_play, refuse_in_batch
from fracas.cli.output.streams import counted, note, without_ci_commands
from fracas.core.campaign.orders import apply_standing_orders, standing_orders_in
from fracas.core.campaign.sheets import Sheets, sheets_of
from fracas.core.dice.sources import SeededDice, seed_of_fight
from fracas.core.errors import FracasError, listed
from fracas.core.loading.document import OVERLAY, Document
from fracas.core.loading.keys import for_json
from fracas.core.loading.overlay import OWN_ROOM
from fracas.core.loading.state_table import state_table
from fracas.core.model.fight.lineup import PARTY
from fracas.core.model.fight.state import State
from fracas.core.saving.party import missing_from_file
from fracas.core.saving.saved_fight import SavedFight, Snapshot

Mode = Literal["read", "write", "play"]
"""How a fight is locked. `write` holds the lock from opening until it has saved.

`play` may wait hours for input, so it locks only while it saves, and refuses to overwrite what
another command has written meanwhile.
"""
_STEERS_A_TERMINAL = "[\x80-\x9f\u2028-\u202e\u2066-\u2069]"
"""The characters that the TOML writer leaves as they are, and that must not be printed."""


class FightFile:
    """An encounter file with its saved fight. Use it in a `with`, unless it is only read."""

    def __init__(
        self,
        file: str,
        mode: Mode = "read",
        *,
        party: str | None = None,
        fresh: bool = False,
        settings: Sequence[str] | None = None,
        output: str | None = None,
        force: bool = False,
        tolerant: bool = False,
        confined: bool = False,
    ) -> None:
        """Open a fight. `settings` come from `--set`. Each commit also writes any `output`.

        If `confined`, as in `batch`, a room or a `from=` that is typed must be near the file.
        """
        self._near = file if confined else None
        self.file, self.saves = file, mode != "read"
        if self.saves and (
            not is_on_disk(file) or (os.path.exists(file) and not os.path.isfile(file))
        ):
            raise FracasError(
                f"there is no file here to save the fight of {file} beside: use -o FILE"
            )
        if settings and self.saves:
            raise FracasError("--set lasts for one command, so it cannot go with -w: edit the file")
        self._mode, self._party, self._output, self._force = mode, party, output, force
        self._written: str | None = None
        with ExitStack() as lock:
            if mode == "write":
                lock.enter_context(self._lock())
            self.opened = opened = Opened(
                file, party, fresh=fresh, writing=self.saves, tolerant=tolerant
            )
            self._saved, sheets = opened.saved, opened.sheets
            self.starts_again = fresh and opened.was_saved
            self.resumed = not fresh and opened.was_saved
            if settings:
                from fracas.cli.fight.set_flag import apply_set

                sheets = sheets_of(apply_set(sheets.loaded.encounter, settings))
            self.adopt(sheets, opened.now)
            if output is not None:
                opened.check_output(output, force=force)
            self._held = lock.pop_all()

    def adopt(self, sheets: Sheets, now: Snapshot) -> None:
        """Go on with other sheets and another snapshot, which the next commit saves."""
        self.sheets, self._now = sheets, now
        ordered = standing_orders_in(now.state)
        self.unrolled, lapsed = apply_standing_orders(sheets.loaded.encounter, ordered)
        """The encounter with any dice still on its sheets, for a simulation to roll."""
        self.encounter = self.unrolled
        """The encounter under its standing orders, with a mean for each number not yet rolled."""
        if sheets.have_dice and not self.opened.fault:
            means = sheets.rolled(None)[0].loaded.encounter
            self.encounter = apply_standing_orders(means, ordered)[0]
        self._lapsed_orders = lapsed

    def roll_sheets(self, seed: str, most: int | None = None) -> list[LogEntry]:
        """Roll the numbers that the sheets give as dice. Return the log entry, if any were."""
        if not self.sheets.have_dice:
            return []
        from fracas.cli.fight.narration.campaign_words import with_between

        sheets, events = self.sheets.rolled(sheet_dice(seed_of_fight(seed, self.state.fight), most))
        self.adopt(sheets, self._now.with_rolls(sheets.overlay))
        return [entry_of("sheets", self.state.round, with_between(self.words), events, (), seed)]

    @property
    def warnings(self) -> list[str]:
        loaded = self.opened.sheets.loaded
        if self.opened.fault:
            return [f"warning: {self.opened.fault}"]
        # What `add` and `set` gave was warned of at the time.
        said = [str(warning) for warning in loaded.warnings if warning.path != OVERLAY]
        said += (f"hint: {hint}" for hint in loaded.hints)
        if gone := missing_from_file(self.unrolled, self.state):
            until = " until the next fight. To keep it longer, put the sheet back and use remove"
            kept = f"the state is kept{until if self.is_campaign else ''}"
            said.append(f"warning: {listed(gone, 'and')} left the file, but {kept}.")
        replaced = "warning: the sheet's orders replace those from play:"
        return said + [f"{replaced} {fault}" for fault in self._lapsed_orders]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, *__: object) -> None:
        """Unlock and flush. If printing fails after a save, add a note that the save worked."""
        self._held.close()
        self._mode = "play"
        try:
            if error is None:
                sys.stdout.flush()
        except OSError as failed:
            error = failed
            raise
        finally:
            if isinstance(error, OSError) and self._written:
                error.add_note(self._written)

    def announce(self) -> None:
        if self.resumed:
            note(f"Going on from the saved fight {self.saved_as}{_after(self.state)}.")
        for warning in self.warnings:
            note(warning)
        if hint := self.campaign_hint():
            note(hint)

    def campaign_hint(self) -> str | None:
        if self.is_campaign or (campaign := self._campaign_of_the_roster()) is None:
            return None
        return (
            f"hint: {campaign} is a campaign, and what happens here is no part of it. To bring its "
            f"party here: fracas enter {shlex.quote(campaign)} {shlex.quote(self.file)}"
        )

    def _campaign_of_the_roster(self) -> str | None:
        """Find a campaign that this room's party, or a room with none, probably belongs to."""
        if not is_on_disk(self.file) or (self._party and not self.saves):
            return None
        if not self.encounter.places(PARTY):
            from fracas.cli.files.rooms import campaigns_in

            return next(iter(campaigns_in(os.path.dirname(self.file))), None)
        rosters = (it.name for it in self.opened.sheets.loaded.party_files)
        return next(filter(is_campaign, rosters), None)

    @property
    def is_campaign(self) -> bool:
        return self._now.overlay.is_campaign

    @property
    def is_a_saved_game(self) -> bool:
        """Whether the command reads or writes a saved game, whose seed no text may show."""
        writes = self.saves or self._output is not None
        return writes or self.opened.was_saved or self.state.seed is not None

    def sources(self) -> list[Document]:
        return self.opened.sources()

    def include(self, name: str, within: Document) -> Document:
        return self.opened.documents.include(name, within)

    def include_typed(self, name: str, within: Document) -> Document:
        return self.opened.documents.include(name, within, self._near)

    def room_named(self, name: str) -> str:
        from fracas.cli.files.rooms import find_room

        beside = [self.opened.path_of(self._now.overlay.room), self.file]
        path = find_room(name, beside, near=self._near)
        refuse_saved_fight(path)
        if path == "-":
            raise FracasError("a room cannot come from stdin: give its file")
        if is_same_file(path, self.file):
            return OWN_ROOM
        if is_on_disk(path) and os.path.exists(saved_path(path)):
            note(f"hint: a campaign keeps its own rooms, so {saved_path(path)} is ignored.")
        self.opened.documents.argument(path)
        return stored_names([path], self.file)[0]

    @property
    def now(self) -> Snapshot:
        return self._now

    @property
    def rooms_left(self) -> tuple[str, ...]:
        return self._saved.rooms

    @property
    def state(self) -> State:
        return self._now.state

    @property
    def log(self) -> tuple[str, ...]:
        return self._saved.log

    @property
    def saved_as(self) -> str | None:
        return self.opened.saved_file.path

    @property
    def destinations(self) -> list[str]:
        """The files that a commit writes."""
        names = (self.saved_as if self.saves else None, self._output)
        return [name for name in names if name and name != "-"]

    @property
    def title(self) -> str:
        file = self.opened.path_of(self._now.overlay.room)
        return self.encounter.title or ("The encounter" if file == "-" else file)

    @property
    def words(self) -> AnyWords:
        return words_of(self.encounter.game.key)

    def json_keys(self) -> dict[str, Any]:
        """Return the JSON keys that every encounter command has."""
        return {"file": self.file, "title": self.encounter.title, "system": self.encounter.game.key}

    def encounter_json(self, state: State) -> dict[str, Any]:
        """Return the sheets and the state as one self-contained table, for JSON."""
        table = self._copy(state)
        return table | {"extra": for_json(table["extra"])} if "extra" in table else table

    def _copy(self, state: State) -> dict[str, Any]:
        return {**self.unrolled.document, "state": state_table(state)}

    def commit(
        self,
        state: State,
        *entries: LogEntry,
        step: bool = True,
        last: bool = True,
        room_left: dict[str, Any] | None = None,
    ) -> None:
        """Save a state and its log entries, as one `step` of undo or as part of the last.

        `-o -` prints only the `last` state of a command. A campaign remembers the `room_left`.
        """
        if self._output not in (None, "-"):
            self._write_copy(str(self._output), state)
        if self.saves:
            now = self._now._replace(state=state, overlay=self.sheets.overlay)
            where = {"fight": state.fight, "room": self.title} if self.is_campaign else {}
            tables = [entry.table() | where for entry in entries]
            if tables and self.starts_again:
                tables[0]["fresh"], self.starts_again = True, False
                self.say_what_a_restart_loses()
            self._write(self._saved.then(now, tables, step=step, room_left=room_left))
        if self._output == "-" and last:
            print_toml(self._copy(state))

    def say_what_a_restart_loses(self) -> None:
        if self.is_campaign and (lost := lasting_changes(self.log, self._saved.now.state.fight)):
            note(f"warning: the restart takes back {'; '.join(lost)}. To keep these, use undo.")

    def undo(self, steps: int = 1) -> "FightFile":
        """Take back the last steps, and return the fight as it then stands."""
        before = earlier = self._saved
        if 0 < len(before.history) < steps:
            raise FracasError(f"only {counted(len(before.history), 'step')} can be undone")
        for _ in range(steps):
            earlier = earlier.undone(self.encounter.game)
        moved = earlier.now.state.fight != before.now.state.fight
        if not moved and self.opened.is_a_return(earlier.now, before.now):
            raise FracasError(
                "the party has been to another room since the last step here, so undo stops: "
                "use heal or hurt to put things right"
            )
        party_from, overlay = self._now.party_from, self._now.overlay
        self._write(earlier)
        if self._now.party_from != party_from:
            source = next(iter(self.opened.saved_file.party_files()), self.file)
            note(f"The party is that of {source} again.")
        elif self._now.overlay == overlay:
            return self
        return FightFile(self.file, tolerant=True)

    def _lock(self) -> AbstractContextManager[None]:
        from fracas.cli.files.writing import locked

        return locked(saved_path(self.file))

    def _write(self, saved: SavedFight) -> None:
        if self._party == "-":
            raise FracasError("a party from stdin cannot be saved beside the file: use -o FILE")
        with self._held if self._mode == "write" else self._lock():
            self.opened.saved_file.write(saved.table(self.encounter.game.key))
        self._mode = "play"
        self._saved, self._now = saved, saved.now
        self._note_write(str(self.saved_as), self.state)

    def _write_copy(self, path: str, state: State) -> None:
        from fracas.cli.files.writing import write_atomically

        write_atomically(path, to_toml(self._copy(state)).encode(), replace=self._force)
        self._force = True
        self._note_write(path, state)

    def _note_write(self, path: str, state: State) -> None:
        self._written = f"The fight was saved in {path}{_after(state)}: do not repeat the command."


def sheet_dice(seed: str, most: int | None) -> SeededDice:
    """Return the stream for the numbers that sheets give as dice, which no round draws from."""
    dice = SeededDice(f"{seed}/sheets")
    dice.most = most
    return dice


def _after(state: State) -> str:
    return f", after round {state.round}" if state.round else ""


def print_toml(table: dict[str, Any]) -> None:
    # TOML is UTF-8 whatever the locale.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    text = re.sub(_STEERS_A_TERMINAL, lambda found: f"\\u{ord(found[0]):04x}", to_toml(table))
    sys.stdout.write(without_ci_commands(text))


def open_fight(ctx: typer.Context, file: str, mode: Mode = "read", **flags: Any) -> FightFile:
    """Open a `FightFile` for a command, and print its warnings unless inside `play`."""
    refuse_in_batch(ctx, {"-": "-" in (file, flags.get("party"), flags.get("output"))})
    fight = FightFile(file, mode, confined=in_batch(ctx), **flags)
    if not in_play(ctx):
        fight.announce()
    return fight


def mode_for(*, write: bool, ask: bool, inputs: Sequence[str | None]) -> Mode:
    """Choose the locking mode for a command that may save, and may ask questions."""
    if ask and "-" in inputs:
        raise FracasError("--ask needs stdin for its answers, so give the encounter as a file")
    return "read" if not write else "play" if ask else "write"

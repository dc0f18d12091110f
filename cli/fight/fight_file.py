"""The one owner of a saved fight and its lock. `commit` and `undo` are the only ways to save."""

import io
import os
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack
from typing import Any, Literal, Self

import typer

from fracas.cli.fight.log_entries import LogEntry
from fracas.cli.fight.narration import AnyWords, words_of
from fracas.cli.fight.opening import Opened
from fracas.cli.files.reading import is_on_disk
from fracas.cli.files.saved_file import saved_path, to_toml
from fracas.cli.options import in_play, refuse_in_batch
from fracas.cli.output.streams import note, without_ci_commands
from fracas.core.between.orders import apply_standing_orders, standing_orders_in
from fracas.core.errors import FracasError, listed
from fracas.core.loading.keys import for_json
from fracas.core.loading.state_table import state_table
from fracas.core.model.state import State
from fracas.core.saving.party import missing_from_file
from fracas.core.saving.saved_fight import SavedFight

Mode = Literal["read", "write", "play"]
"""How a fight is locked. `write` holds the lock from opening until it has saved.

`play` may wait hours for input, so it locks only while it saves, and refuses to overwrite what
another command has written meanwhile.
"""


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
    ) -> None:
        """Open a fight. `settings` come from `--set`. Each commit also writes any `output`."""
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
            self.opened = opened = Opened(file, party, fresh=fresh, writing=self.saves)
            self._saved, self._now = opened.saved, opened.now
            self.starts_again = fresh and opened.was_saved
            self.resumed = not fresh and opened.was_saved
            self._follow_orders(settings)
            if output is not None:
                opened.check_output(output, force=force)
            self._held = lock.pop_all()

    def _follow_orders(self, settings: Sequence[str] | None) -> None:
        """Set `encounter`, with settings and standing orders applied, and set `warnings`."""
        loaded = self.opened.loaded
        encounter = loaded.encounter
        if settings:
            from fracas.cli.fight.set_flag import apply_set

            encounter = apply_set(encounter, settings)
        self.encounter, lapsed = apply_standing_orders(encounter, standing_orders_in(self.state))
        self.warnings = [*map(str, loaded.warnings), *(f"hint: {hint}" for hint in loaded.hints)]
        if gone := missing_from_file(self.encounter, self.state):
            self.warnings.append(
                f"warning: {listed(gone, 'and')} left the file, but the state is kept."
            )
        self.warnings += (
            f"warning: the sheet's orders replace those from play: {it}" for it in lapsed
        )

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

    @property
    def state(self) -> State:
        return self._now.state

    @property
    def start(self) -> State:
        """What `reset` goes back to."""
        return self._now.start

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
        return self.encounter.title or ("The encounter" if self.file == "-" else self.file)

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
        return {**self.encounter.document, "state": state_table(state)}

    def commit(
        self, state: State, *entries: LogEntry, step: bool = True, last: bool = True
    ) -> None:
        """Save a state and log entries, as a new undo `step` or not. `-o -` prints the `last`."""
        if self._output not in (None, "-"):
            self._write_copy(str(self._output), state)
        if self.saves:
            tables = [entry._asdict() for entry in entries]
            if tables and self.starts_again:
                tables[0]["fresh"], self.starts_again = True, False
            self._write(self._saved.then(self._now._replace(state=state), tables, step=step))
        if self._output == "-" and last:
            print_toml(self._copy(state))

    def undo(self) -> "FightFile":
        """Take back the last step, and return the fight as it then stands."""
        party_from, earlier = self._now.party_from, self._saved.undone(self.encounter.game)
        if self.opened.is_a_return(earlier.now, self._saved.now):
            raise FracasError(
                "the party has been to another room since the last step here, so undo stops: "
                "use heal or hurt to put things right"
            )
        self._write(earlier)
        if self._now.party_from == party_from:
            return self
        source = next(iter(self.opened.saved_file.party_files()), self.file)
        note(f"The party is that of {source} again.")
        return FightFile(self.file)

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


def _after(state: State) -> str:
    return f", after round {state.round}" if state.round else ""


def print_toml(table: dict[str, Any]) -> None:
    # TOML is UTF-8 whatever the locale.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    sys.stdout.write(without_ci_commands(to_toml(table)))


def open_fight(ctx: typer.Context, file: str, mode: Mode = "read", **flags: Any) -> FightFile:
    """Open a `FightFile` for a command, and print its warnings unless inside `play`."""
    refuse_in_batch(ctx, {"-": "-" in (file, flags.get("party"), flags.get("output"))})
    fight = FightFile(file, mode, **flags)
    if not in_play(ctx):
        fight.announce()
    return fight


def mode_for(*, write: bool, ask: bool, inputs: Sequence[str | None]) -> Mode:
    """Choose the locking mode for a command that may save, and may ask questions."""
    if ask and "-" in inputs:
        raise FracasError("--ask needs stdin for its answers, so give the encounter as a file")
    return "read" if not write else "play" if ask else "write"

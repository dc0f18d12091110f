"""What `-w` and `-o` ask for, and the lock that `-w` needs."""

import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

from fracas.cli.fight.journal import Entry, entry_of
from fracas.cli.fight.narration import words_of
from fracas.cli.fight.opening import OpenFight
from fracas.cli.fight.roster import standing
from fracas.cli.files.reading import is_on_disk
from fracas.cli.files.saved_file import saved_path, to_toml
from fracas.cli.output.streams import without_ci_commands
from fracas.core.dice.sources import Record
from fracas.core.errors import FracasError
from fracas.core.model.battle import AnyBattle
from fracas.core.model.state import State


class Saving:
    """With `lock_each`, the caller does not hold the lock. `command` is for the log."""

    def __init__(
        self,
        fight: OpenFight,
        *,
        write: bool,
        output: str | None,
        force: bool,
        lock_each: bool = False,
        command: str = "round",
    ) -> None:
        self._command = command
        self._entries: list[dict[str, Any]] = []
        self._fight, self._write, self._output = fight, write, output
        self._force, self._lock_each = force, lock_each
        names = (fight.saved_as if write else None, output)
        self.written = [name for name in names if name and name != "-"]
        if output is not None:
            fight.check_output(output, force=force)

    def log_round(
        self,
        battle: AnyBattle,
        events: Sequence[object],
        records: Sequence[Record],
        seed: str | None,
    ) -> None:
        if self._write:
            words = words_of(self._fight.encounter.game.key)
            entry = entry_of(self._command, battle.round, words, events, records, seed)
            verdict = standing(battle, words) if battle.winner else ""
            self.log(entry._replace(played=True, verdict=verdict))

    def log(self, entry: Entry) -> None:
        """The next save adds it to the log."""
        fresh, self._fight.starts_again = self._fight.starts_again, False
        self._entries.append(entry._replace(fresh=fresh)._asdict())

    def save(self, state: State, *, last: bool = True) -> None:
        fight = self._fight
        if self._output not in (None, "-"):
            self._write_copy(str(self._output), state)
        if self._write:
            with writing_lock(fight.file, needed=self._lock_each):
                fight.save(state, self._entries)
        self._entries = []
        if self._output == "-" and last:
            # TOML is UTF-8 whatever the locale.
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8")
            sys.stdout.write(without_ci_commands(to_toml(fight.copy_table(state))))

    def _write_copy(self, path: str, state: State) -> None:
        from fracas.cli.files.writing import write_atomically

        write_atomically(path, to_toml(self._fight.copy_table(state)).encode(), replace=self._force)
        self._fight.record_write(path, state)
        self._force = True


@contextmanager
def writing_lock(file: str, *, needed: bool = True) -> Iterator[None]:
    with ExitStack() as stack:
        if needed:
            from fracas.cli.files.writing import locked

            if not is_on_disk(file) or (os.path.exists(file) and not os.path.isfile(file)):
                raise FracasError(
                    f"there is no file here to save the fight of {file} beside: use -o FILE"
                )
            stack.enter_context(locked(saved_path(file)))
        yield

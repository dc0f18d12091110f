"""The encounter that `play` has open, which is reread before each change."""

import os
import shutil
import sys
from tempfile import TemporaryDirectory

from fracas.cli.fight.saving.fight_file import FightFile
from fracas.cli.fight.saving.log_entries import LogEntry
from fracas.cli.files.reading import (
    EXAMPLES,
    DocumentCache,
    example_meant,
)
from fracas.cli.output.streams import note
from fracas.cli.output.tables import show
from fracas.cli.prompts.sources import fresh_seed
from fracas.core.errors import FracasError
from fracas.core.model.fight.state import State


class Session:
    """Holds the open fight. An example is played in a temporary copy, deleted when `play` ends."""

    def __init__(self, seed: str | None) -> None:
        self._seed = seed
        self.file = ""
        self.fight: FightFile
        self._copies: TemporaryDirectory[str] | None = None
        self._warned: list[str] = []

    @property
    def seed(self) -> str:
        seeds = (self._seed, self.fight.state.seed, self._spare_seed)
        return next(seed for seed in seeds if seed is not None)

    def close(self) -> None:
        if self._copies:
            self._copies.cleanup()

    def open(self, name: str, party: str | None, *, fresh: bool) -> None:
        if "-" in (name, party):
            raise FracasError("play needs stdin for its answers, so give the encounter as a file")
        example = example_meant(name)
        self.file = self._copy(example) if example and party is None else name
        with FightFile(self.file, "write", party=party, fresh=fresh, tolerant=True) as fight:
            if fight.starts_again:
                fight.commit(fight.state, LogEntry("play", 0))
            elif fight.resumed:
                note(f"Going on from the saved fight {fight.saved_as}.")
        if example:
            note(f"@{example} is an example, so its fight is kept only until you quit.")
        self.fight = fight
        self._spare_seed = fresh_seed(for_a_saved_game=True)
        for warning in fight.warnings_about_other_games():
            note(warning)
        self._warn()
        self._roll_sheets()

    def _roll_sheets(self) -> None:
        """Roll and save any dice on the sheets, so that the table shows who is really there."""
        fight = self.fight
        if not fight.campaign.fault and (entries := fight.roll_sheets(self.seed)):
            fight.commit(fight.state._replace(seed=self.seed), *entries, step=False)
            show(f"{who}: {what}." for entry in entries for who, what, _ in entry.lines)

    def _copy(self, example: str) -> str:
        DocumentCache().argument(f"@{example}")  # Raises if there is no such example.
        if self._copies is None:
            self._copies = TemporaryDirectory(prefix="fracas-")
        file = os.path.join(self._copies.name, f"{example}.toml")
        return shutil.copyfile(os.path.join(EXAMPLES, f"{example}.toml"), file)

    def refresh(self) -> list[str]:
        """Reread the files. Return which of "sheets" and "fight" have changed."""
        was = self.fight
        now = self.fight = FightFile(self.file, "play", tolerant=True)
        same_overlay = was.sheets.overlay == now.sheets.overlay
        if now.state.seed is None and was.state.seed is not None:
            # After a `reset`, roll different dice.
            self._spare_seed = fresh_seed(for_a_saved_game=True)
        self._warn()
        self._roll_sheets()
        changed = {
            "sheets": was.encounter.document != now.encounter.document and same_overlay,
            "fight": was.state != now.state or not same_overlay,
        }
        return [what for what, differs in changed.items() if differs]

    def save(self, state: State, *, step: bool) -> None:
        """Save a state with no log entry. `step` is as in `FightFile.commit`."""
        self.fight.commit(state, step=step)
        self.refresh()

    def _warn(self) -> None:
        for warning in self.fight.warnings:
            if warning not in self._warned:
                show([warning], sys.stderr)
        self._warned = self.fight.warnings

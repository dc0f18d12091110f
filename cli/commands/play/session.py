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
    is_same_file,
)
from fracas.cli.files.rooms import find_room
from fracas.cli.files.saved_file import where_the_party_is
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
        self._is_a_copy = self._party_is_a_copy = False
        self._warned: list[str] = []

    @property
    def seed(self) -> str:
        seeds = (self._seed, self.fight.state.seed, self._spare_seed)
        return next(seed for seed in seeds if seed is not None)

    def close(self) -> None:
        if self._copies:
            self._copies.cleanup()

    def enter(self, name: str, party: str | None, *, fresh: bool = False) -> None:
        """Open a room. A party that is brought in is saved at once, so every command sees it."""
        if "-" in (name, party):
            raise FracasError("play needs stdin for its answers, so give the encounter as a file")
        example = example_meant(name)
        if self._party_is_a_copy and not example:
            raise FracasError(
                f"this party is an example's, and is not kept, so it cannot go on to {name}: "
                "`fracas examples NAME > FILE` makes a file of an example"
            )
        file = self._copy(example) if example else name
        with FightFile(file, "write", party=party, fresh=fresh, tolerant=True) as fight:
            if fight.starts_again:
                fight.commit(fight.state, LogEntry("play", 0))
            elif party and not fight.opened.fault:
                fight.commit(fight.state, step=False)
        if example:
            note(f"@{example} is an example, so its fight is kept only until you quit.")
        elif fight.resumed and (fight.state.round or fight.is_campaign):
            note(f"Going on from the saved fight {fight.saved_as}.")
        if not example and not fight.is_campaign and (room := where_the_party_is(file)):
            note(
                f"warning: the party has gone on to {room}, and this is how it left. To go on "
                f"from there, type: next {room}"
            )
        self._is_a_copy = bool(example)
        self._party_is_a_copy |= self._is_a_copy and not party
        self.file = file
        self.fight = fight
        self._spare_seed = fresh_seed(for_a_saved_game=True)
        if hint := fight.campaign_hint():
            note(hint)
        self._roll_sheets()
        self._warn()

    def _roll_sheets(self) -> None:
        """Roll and save any dice on the sheets, so that the table shows who is really there."""
        fight = self.fight
        if not fight.opened.fault and (entries := fight.roll_sheets(self.seed)):
            fight.commit(fight.state._replace(seed=self.seed), *entries, step=False)
            show(f"{who}: {what}." for entry in entries for who, what, _ in entry.lines)

    def go_on(self, name: str) -> None:
        """Move the party to a room's own saved fight, as `next` does outside a campaign."""
        name = find_room(name, [] if self._is_a_copy else [self.file])
        if is_same_file(name, self.file):
            raise FracasError(f"the party is in {name} already")
        self.enter(name, self.file)

    def _copy(self, example: str) -> str:
        DocumentCache().argument(f"@{example}")  # Raises if there is no such example.
        if self._copies is None:
            self._copies = TemporaryDirectory(prefix="fracas-")
        file = os.path.join(self._copies.name, f"{example}.toml")
        return shutil.copyfile(os.path.join(EXAMPLES, f"{example}.toml"), file)

    def refresh(self) -> list[str]:
        """Reread the files. Return which of "sheets" and "fight" have changed."""
        was, now = self.fight, FightFile(self.file, "play", tolerant=True)
        self.fight, same_overlay = now, was.now.overlay == now.now.overlay
        if now.state.seed is None and was.state.seed is not None:
            # After a `reset`, roll different dice.
            self._spare_seed = fresh_seed(for_a_saved_game=True)
        self._roll_sheets()
        self._warn()
        changed = {
            "sheets": was.encounter.document != now.encounter.document and same_overlay,
            "fight": was.state != now.state or not same_overlay,
        }
        return [what for what, differs in changed.items() if differs]

    def amend(self, state: State) -> None:
        """Save a state with no undo step and no log entry."""
        self.fight.commit(state, step=False)
        self.refresh()

    def _warn(self) -> None:
        for warning in self.fight.warnings:
            if warning not in self._warned:
                show([warning], sys.stderr)
        self._warned = self.fight.warnings

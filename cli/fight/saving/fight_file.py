"""The one owner of a saved fight and its lock. `commit` and `undo` are the only ways to save."""

import os
import shlex
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack
from typing import TYPE_CHECKING, Any, Literal, Self

from fracas.cli.caller import Caller
from fracas.cli.fight.narration.lines import AnyWords, words_of
from fracas.cli.fight.saving.campaign_files import CampaignFiles
from fracas.cli.fight.saving.saved_file import SavedFile
from fracas.cli.files.reading import is_on_disk
from fracas.cli.files.rooms import saved_fights_in, saved_path
from fracas.cli.output.streams import counted, note
from fracas.cli.output.toml import print_toml, to_toml
from fracas.core.campaign.campaign import Campaign
from fracas.core.campaign.orders import apply_standing_orders, standing_orders_in
from fracas.core.campaign.sheets import Sheets
from fracas.core.dice.sources import SeededDice, seed_of_fight
from fracas.core.errors import FracasError
from fracas.core.loading.document import OVERLAY
from fracas.core.loading.keys import for_json
from fracas.core.loading.loader import load
from fracas.core.loading.overlay import NO_OVERLAY
from fracas.core.loading.state_table import state_table
from fracas.core.model.fight.state import State
from fracas.core.saving.snapshot import Snapshot, moment_in_file

if TYPE_CHECKING:
    from typer import Context

    from fracas.cli.fight.saving.log_entries import LogEntry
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
        tolerant: bool = False,
        confined: bool = False,
    ) -> None:
        """Open a fight, with what `--party`, `--fresh` and `--set` ask for.

        Each commit also writes any `output`. If `tolerant`, a room that cannot be loaded is left
        out. If `confined`, as in `batch`, a room or a `from=` that is typed must be near the file.
        """
        self.file = file
        self.saves = mode != "read"
        _refuse_what_cannot_be_saved(file, party, settings, saves=self.saves)
        self._holds_the_lock = mode == "write"
        self._output = output
        self._force = force
        self._written: str | None = None
        with ExitStack() as lock:
            if mode == "write":
                lock.enter_context(self._lock())
            self.files = CampaignFiles(party or file, near=file if confined else None)
            self._saved_file = SavedFile(self.files.file)
            self._saved = self._saved_file.read(self.files, to_write=self.saves)
            self.was_saved = self._saved is not None
            self.starts_again = fresh and self.was_saved and party is None
            campaign = self._open(fresh=fresh and party is None, tolerant=tolerant or bool(party))
            if party is not None or settings:
                from fracas.cli.fight.saving.what_if import after_entering, after_setting

                if party is not None:
                    campaign = after_entering(campaign, self.files, file, again=fresh)
                campaign = after_setting(campaign, self.files, settings or ())
            self.adopt(campaign)
            if output is not None:
                self.files.check_output(output, force=force)
            self._held = lock.pop_all()

    def _open(self, *, fresh: bool, tolerant: bool) -> Campaign:
        """Open the saved fight against the files as they are now, or else the file alone."""
        if self._saved is None:
            loaded = load(self.files.document, self.files.include)
            self._unsaved = Snapshot(moment_in_file(loaded))
            snapshot = self._unsaved.restarted() if fresh else self._unsaved
            return Campaign(Sheets(loaded, self.files.load), snapshot)
        from fracas.core.campaign.opening import open_campaign, restarted

        saved = self._saved
        campaign = open_campaign(saved.snapshot, saved.rooms, self.files, tolerant=tolerant)
        return restarted(campaign, self.files, tolerant=tolerant) if fresh else campaign

    def adopt(self, campaign: Campaign) -> None:
        """Go on with a changed campaign, which the next commit saves."""
        self.campaign = campaign
        self.sheets = sheets = campaign.sheets
        self.state = campaign.state
        ordered = standing_orders_in(self.state)
        self.unrolled, self._lapsed_orders = apply_standing_orders(sheets.loaded.encounter, ordered)
        """The encounter with any dice still on its sheets, for a simulation to roll."""
        self.encounter = self.unrolled
        """The encounter under its standing orders, with a mean for each number not yet rolled."""
        if sheets.have_dice and not campaign.fault:
            means = sheets.rolled(None)[0].loaded.encounter
            self.encounter = apply_standing_orders(means, ordered)[0]

    def use_seed(self, seed: str) -> None:
        """Make a seed the game's own, from the next commit on."""
        snapshot = self.campaign.snapshot
        now = snapshot.now._replace(progress=snapshot.now.progress._replace(seed=seed))
        self.campaign = self.campaign._replace(snapshot=snapshot._replace(now=now))
        self.state = self.state._replace(seed=seed)

    def roll_sheets(self, seed: str, most: int | None = None) -> "list[LogEntry]":
        """Roll the numbers that the sheets give as dice. Return the log entry, if any were."""
        if not self.sheets.have_dice:
            return []
        from fracas.cli.fight.narration.campaign_words import with_between
        from fracas.cli.fight.saving.log_entries import entry_of

        sheets, events = self.sheets.rolled(sheet_dice(seed_of_fight(seed, self.state.fight), most))
        snapshot = self.campaign.snapshot.with_rolls(sheets.overlay)
        self.adopt(self.campaign._replace(sheets=sheets, snapshot=snapshot))
        return [entry_of("sheets", self.state.round, with_between(self.words), events, (), seed)]

    @property
    def warnings(self) -> list[str]:
        campaign = self.campaign
        if campaign.fault:
            return [f"warning: {campaign.fault}"]
        loaded = self.sheets.loaded
        # What `add` and `set` gave was warned of at the time.
        said = [str(warning) for warning in loaded.warnings if warning.path != OVERLAY]
        said += (f"hint: {hint}" for hint in loaded.hints)
        said += campaign.notes
        if self.state.combatants or loaded.overlay != NO_OVERLAY:
            from fracas.core.campaign.lost_names import lost_name_warnings

            said += lost_name_warnings(campaign)
        replaced = "warning: the sheet's orders replace those from play:"
        return said + [f"{replaced} {fault}" for fault in self._lapsed_orders]

    def warnings_about_other_games(self) -> list[str]:
        """Point out any other saved fight nearby that this file's party may really be in."""
        file = self.files.file
        if not is_on_disk(file):
            return []
        rosters = (roster.name for roster in self.sheets.loaded.party_files)
        nearby = {*saved_fights_in(os.path.dirname(file), below=True), *map(saved_path, rosters)}
        if not any(map(os.path.exists, nearby - {saved_path(file)})):
            return []
        from fracas.cli.fight.saving.neighbours import warnings_about

        return list(warnings_about(file, self.sheets.loaded, is_saved=self.was_saved))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, *__: object) -> None:
        """Unlock and flush. If printing fails after a save, add a note that the save worked."""
        self._held.close()
        self._holds_the_lock = False
        try:
            if error is None:
                sys.stdout.flush()
        except OSError as failed:
            error = failed
            raise
        finally:
            if isinstance(error, OSError) and self._written:
                error.add_note(self._written)

    @property
    def resumed(self) -> bool:
        return self.was_saved and not self.starts_again

    @property
    def is_a_saved_game(self) -> bool:
        """Whether the command reads or writes a saved game, whose seed no text may show."""
        writes = self.saves or self._output is not None
        goes_on = self.was_saved and self.files.file == self.file
        return writes or goes_on or self.state.seed is not None

    @property
    def room(self) -> str:
        return self.sheets.overlay.room

    @property
    def log(self) -> tuple[str, ...]:
        return self._saved.log if self._saved else ()

    @property
    def saved_as(self) -> str | None:
        return self._saved_file.path

    @property
    def destinations(self) -> list[str]:
        """The files that a commit writes."""
        names = (self.saved_as if self.saves else None, self._output)
        return [name for name in names if name and name != "-"]

    @property
    def title(self) -> str:
        file = self.files.path_of(self.room)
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
        self, state: State, *entries: "LogEntry", step: bool = True, last: bool = True
    ) -> None:
        """Save a state and its log entries, as one step of `undo`.

        A write that is no `step` only keeps dice that were rolled or typed before a round. `-o -`
        prints only the `last` state of a command.
        """
        if self._output not in (None, "-"):
            self._write_copy(str(self._output), state)
        if self.saves:
            self._save(state, entries, step=step)
        if self._output == "-" and last:
            print_toml(self._copy(state))

    def _save(self, state: State, entries: "Sequence[LogEntry]", *, step: bool) -> None:
        from fracas.cli.fight.saving.log_entries import LogEntry
        from fracas.core.campaign.opening import ready_to_save
        from fracas.core.saving.saved_fight import SavedFight

        campaign = ready_to_save(self.campaign, state, self.files)
        if self.starts_again:
            self.say_what_a_restart_takes_back()
            first, *rest = entries or [LogEntry("order", state.round)]
            entries = [first._replace(fresh=True), *rest]
            self.starts_again = False
        where = {"fight": state.fight, "room": self.title}
        tables = [entry.table() | where for entry in entries]
        saved = self._saved or SavedFight(self._unsaved)
        saved = saved.then(campaign.snapshot, tables, campaign.unsaved_rooms, step=step)
        self._write(saved)
        self.campaign = Campaign(self.sheets, saved.snapshot, saved.rooms, fault=campaign.fault)
        self.state = self.campaign.state
        self._note_write(str(self.saved_as), state)

    def say_what_a_restart_takes_back(self) -> None:
        from fracas.cli.fight.saving.log_entries import since_the_fight_began, steps_words

        if self._saved is None:
            return
        now = self._saved.snapshot.now
        steps = steps_words(since_the_fight_began(self.log, now.progress.fight), self.words.round)
        if any(marked.mark("ordered") for marked in (*now.party.values(), *now.foes.values())):
            steps.append("the standing orders")
        if steps:
            note(f"warning: the restart takes back {'; '.join(steps)}. To keep these, use undo.")

    def undo(self, steps: int = 1) -> "FightFile":
        """Take back the last steps, and return the fight as it then stands."""
        saved = self._saved
        if saved is None:
            raise FracasError("there is nothing to undo")
        if 0 < len(saved.history) < steps:
            raise FracasError(f"only {counted(len(saved.history), 'step')} can be undone")
        for _ in range(steps):
            saved = saved.undone(self.encounter.game)
        self._write(saved)
        self._note_write(str(self.saved_as), saved.snapshot.now.progress)
        return FightFile(self.file, tolerant=True)

    def _lock(self) -> AbstractContextManager[None]:
        from fracas.cli.files.writing import locked

        return locked(saved_path(self.file))

    def _write(self, saved: "SavedFight") -> None:
        with self._held if self._holds_the_lock else self._lock():
            self._saved_file.write(saved.table(self.encounter.game.key))
        self._holds_the_lock = False
        self._saved = saved

    def _write_copy(self, path: str, state: State) -> None:
        from fracas.cli.files.writing import write_atomically

        write_atomically(path, to_toml(self._copy(state)).encode(), replace=self._force)
        self._force = True
        self._note_write(path, state)

    def _note_write(self, path: str, state: State) -> None:
        self._written = f"The fight was saved in {path}{_after(state)}: do not repeat the command."


def _refuse_what_cannot_be_saved(
    file: str, party: str | None, settings: Sequence[str] | None, *, saves: bool
) -> None:
    if file == "-" == party:
        raise FracasError("only one of FILE and --party can come from stdin")
    if not saves:
        return
    if party is not None:
        command = f"fracas enter {shlex.quote(party)} {shlex.quote(file)}"
        remedy = f"To take the party there and save it: {command}"
        if is_on_disk(file) and os.path.exists(saved_path(file)):
            remedy = f"To go on with {saved_path(file)}, leave out --party. {remedy}"
        raise FracasError(f"--party is for a command that saves nothing. {remedy}")
    if not is_on_disk(file) or (os.path.exists(file) and not os.path.isfile(file)):
        raise FracasError(f"there is no file here to save the fight of {file} beside: use -o FILE")
    if settings:
        raise FracasError(
            "--set is for a command that saves nothing. To save a change: "
            f"fracas set {shlex.quote(file)} {shlex.quote(settings[0])}"
        )


def sheet_dice(seed: str, most: int | None) -> SeededDice:
    """Return the stream for the numbers that sheets give as dice, which no round draws from."""
    dice = SeededDice(f"{seed}/sheets")
    dice.most = most
    return dice


def _after(state: State) -> str:
    return f", after round {state.round}" if state.round else ""


def open_fight(ctx: "Context", file: str, mode: Mode = "read", **flags: Any) -> FightFile:
    return open_fight_for(ctx.obj, file, mode, quiet=bool(ctx.params.get("quiet")), **flags)


def open_fight_for(
    caller: Caller, file: str, mode: Mode, *, quiet: bool, **flags: Any
) -> FightFile:
    """Open a `FightFile` for a command, and print its warnings unless inside `play`."""
    caller.refuse_in_batch({"-": "-" in (file, flags.get("party"), flags.get("output"))})
    fight = FightFile(file, mode, confined=caller.kind == "batch", **flags)
    if caller.kind == "play":
        return fight
    if fight.resumed and caller.kind == "shell" and not quiet:
        note(f"Going on from the saved fight {fight.saved_as}{_after(fight.state)}.")
    for warning in (*fight.warnings, *fight.warnings_about_other_games()):
        note(warning)
    return fight


def mode_for(*, write: bool, ask: bool, inputs: Sequence[str | None]) -> Mode:
    """Choose the locking mode for a command that may save, and may ask questions."""
    if ask and "-" in inputs:
        raise FracasError("--ask needs stdin for its answers, so give the encounter as a file")
    if not write:
        return "read"
    return "play" if ask else "write"

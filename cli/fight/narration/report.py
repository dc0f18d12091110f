"""What `round` and `fight` print, in each of the three formats."""

import sys
from collections.abc import Sequence
from io import StringIO
from typing import TYPE_CHECKING, Any, TextIO

from fracas.cli.fight.narration.blows import screen_lines
from fracas.cli.fight.narration.lines import AnyWords, event_keys
from fracas.cli.fight.narration.round_log import round_table
from fracas.cli.fight.narration.status_text import combatant_keys, status_table, verdict_words
from fracas.cli.output import style
from fracas.cli.output.results import bare, envelope, json_line, without_colour
from fracas.cli.output.tables import Table, show
from fracas.core.dice.sources import Record
from fracas.core.errors import listed
from fracas.core.model.fight.battle import AnyBattle
from fracas.core.model.fight.events import Fallback
from fracas.core.model.fight.lineup import PARTY
from fracas.core.model.fight.state import State

if TYPE_CHECKING:
    from fracas.cli.fight.saving.fight_file import FightFile


def seed_note(fight: "FightFile", seed: str | None) -> str:
    """Format the seed for the end of a text. A saved game's would tell players the coming dice."""
    if seed is None or fight.is_a_saved_game:
        return ""
    return style.seed(seed)


class Report:
    """The base report, which prints only the winner."""

    on_screen = False
    """Whether rounds appear on a terminal as they are played."""

    def __init__(self, fight: "FightFile", words: AnyWords, out: TextIO) -> None:
        self.fight = fight
        self.words = words
        self.out = out
        self.seed: str | None = None
        self.tells_the_seed = True
        """False keeps the seed out of the text, since a fight can go on from its JSON."""

    def begin_round(self, number: int) -> None:
        pass

    def end_round(
        self,
        battle: AnyBattle,
        events: Sequence[object],
        records: Sequence[Record],
        seed: str | None,
        *,
        last: bool,
    ) -> None:
        self.seed = self.seed if seed is None else seed
        self._note_round(battle, events, records, last)

    def _note_round(
        self, battle: AnyBattle, events: Sequence[object], records: Sequence[Record], last: bool
    ) -> None:
        pass

    def end(self, battle: AnyBattle, state: State, written: Sequence[str]) -> None:
        print(bare(battle.winner), file=self.out)


class TextReport(Report):
    def __init__(
        self, fight: "FightFile", words: AnyWords, out: TextIO, *, hold: bool, live: bool
    ) -> None:
        """`hold` delays all output until the end. `live` means events already went to stderr."""
        super().__init__(fight, words, out)
        self._hold = hold
        self._live = live
        self.on_screen = out.isatty() and not hold
        self._blocks: list[str | Table] = []
        self._rounds = 0
        self._set_aside: set[Fallback] = set()

    def begin_round(self, number: int) -> None:
        name = f"{self.words.round} {number}"
        self._blocks += ["", name.capitalize()] if self._rounds else [f"{self.fight.title}, {name}"]
        self._rounds += 1
        if self._live:
            if not self.on_screen:
                show(self._blocks[-1:], sys.stderr)
            else:
                self._flush()

    def _note_round(
        self, battle: AnyBattle, events: Sequence[object], records: Sequence[Record], last: bool
    ) -> None:
        if not (self._live and self.on_screen and sys.stderr.isatty()):
            # An order that stays impossible is reported once, and not in every round.
            news = [e for e in events if not (isinstance(e, Fallback) and e in self._set_aside)]
            self._set_aside = {event for event in events if isinstance(event, Fallback)}
            self._blocks.append(round_table(self.words, screen_lines(self.words, news), self.out))
        if self._live and not last:
            self._blocks += ["", status_table(battle)]
        if not self._hold:
            self._flush()

    def end(self, battle: AnyBattle, state: State, written: Sequence[str]) -> None:
        saved = f" Saved in {listed(written, 'and')}." if written else ""
        seed = seed_note(self.fight, self.seed)
        self._blocks += ["" if self._rounds else self.fight.title, status_table(battle), ""]
        self._blocks.append(f"{verdict_words(battle, self.words)}{saved}{seed}")
        self._flush()

    def _flush(self) -> None:
        show(self._blocks, self.out)
        self._blocks.clear()


class JsonReport(Report):
    def __init__(
        self, fight: "FightFile", words: AnyWords, out: TextIO, command: str, *, whole_fight: bool
    ) -> None:
        super().__init__(fight, words, out)
        self._command = command
        self._whole_fight = whole_fight
        self._printed = StringIO()
        self._text = TextReport(fight, words, self._printed, hold=False, live=False)
        self._log: list[dict[str, Any]] = []
        self._records: list[Record] = []

    def begin_round(self, number: int) -> None:
        self._text.begin_round(number)

    def _note_round(
        self, battle: AnyBattle, events: Sequence[object], records: Sequence[Record], last: bool
    ) -> None:
        self._log.append(self._round_keys(battle, events))
        self._records += records
        seed = self.seed if self.tells_the_seed else None
        self._text.end_round(battle, events, records, seed, last=last)

    def _round_keys(self, battle: AnyBattle, events: Sequence[object]) -> dict[str, Any]:
        return {
            "round": battle.round,
            **self.words.round_keys(events),
            "events": [event_keys(self.words, event) for event in events],
            "combatants": combatant_keys(battle),
        }

    def end(self, battle: AnyBattle, state: State, written: Sequence[str]) -> None:
        self._text.end(battle, state, written)
        if self._whole_fight:
            own = {"rounds": battle.fought, "log": self._log, "combatants": combatant_keys(battle)}
        else:
            own = self._log[0] if self._log else self._round_keys(battle, [])
        success = None if battle.winner is None else battle.winner == PARTY
        keys = {"winner": battle.winner, "success": success, **self.fight.json_keys(), **own}
        keys["encounter"] = self.fight.encounter_json(state)
        keys["text"] = without_colour(self._printed.getvalue())
        print(json_line(envelope(self._command, keys, self.seed, self._records)), file=self.out)

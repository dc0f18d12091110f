"""The loop of `round` and `fight`: play, save, report."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from fracas.cli.fight.fight_file import FightFile
from fracas.cli.fight.journal import round_entry
from fracas.cli.fight.report import Report
from fracas.cli.output.progress import Progress
from fracas.cli.output.streams import note
from fracas.core.dice.sources import RealDice
from fracas.core.encounter.fight import Played, play_round
from fracas.core.model.battle import Rolled
from fracas.core.model.encounter import Encounter
from fracas.core.model.state import State

if TYPE_CHECKING:
    from fracas.cli.fight.live import LiveTable


class Rounds(NamedTuple):
    fight: FightFile
    encounter: Encounter
    """The fight's, under `--do`."""
    dice: RealDice
    report: Report
    table: "LiveTable | None"
    rolled: Mapping[int, Rolled]
    command: str

    def play(self, state: State, *, to_the_end: bool) -> str | None:
        """Return the winner. A live game is saved after each round, any other at its end."""
        fight, last, entries = self.fight, False, []
        with Progress("Fighting", self.encounter.max_rounds) as progress:
            while not last:
                self.report.begin_round(state.round + 1)
                state, events, battle = played = self._round(state)
                last = battle.over or not to_the_end
                if last:
                    self.dice.finish()
                records, seed = self.dice.take_records()
                if fight.saves:
                    entries.append(round_entry(self.command, fight.words, played, records, seed))
                if last or self.table:
                    fight.commit(state, *entries, last=last)
                    entries.clear()
                self.report.end_round(battle, events, records, seed, last=last)
                if not self.table and not self.report.on_screen:
                    progress.advance()
        self.report.end(battle, state, fight.destinations)
        for place in battle.rolled:
            name = battle.fighters[place].name
            note(f"warning: {name} made no combat roll, so its --rolled total is not used.")
        return battle.winner

    def _round(self, state: State) -> Played:
        encounter, dice, table = self.encounter, self.dice, self.table
        if table:
            table.answers.clear()
            return table.play(encounter, state, dice, table.tell, rolled=self.rolled)
        dice.start_round(state.round + 1)
        return play_round(encounter, state, dice, rolled=self.rolled)

"""The rounds of `round --ask` and `fight --ask`, which ask as `play` does with `ask on`."""

import sys
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout

from fracas.cli.app import invoke
from fracas.cli.caller import Caller
from fracas.cli.commands.play.arguments import with_file
from fracas.cli.commands.play.asides import AskerWithAsides
from fracas.cli.commands.play.rulings import RulingReader
from fracas.cli.fight.live.round import LiveRound, asked_names
from fracas.cli.fight.narration.campaign_words import with_rulings
from fracas.cli.fight.narration.lines import words_of
from fracas.cli.prompts.asker import Answers
from fracas.core.campaign.orders import apply_standing_orders
from fracas.core.dice.sources import RealDice
from fracas.core.errors import FracasError
from fracas.core.model.fight.battle import TableTotal
from fracas.core.model.fight.encounter import Encounter, Played
from fracas.core.model.fight.state import State


class AskedRounds:
    def __init__(self, file: str, encounter: Encounter, *, everyone: bool) -> None:
        self._file = file
        self._encounter = encounter
        self._asker = AskerWithAsides(self._run_aside)
        self._rulings = RulingReader(file)
        self.answers = Answers(self._asker, asked_names(encounter, everyone=everyone))
        self.words = with_rulings(words_of(encounter.game.key))

    def play(self, state: State, dice: RealDice, rolled: Mapping[int, TableTotal]) -> Played:
        """Play one round. All that it prints goes to stderr, since stdout is for the result."""
        self.answers.clear()
        live_round = LiveRound(
            self._encounter,
            self.words,
            self.answers,
            read_ruling=self._rulings.read,
            out=sys.stderr,
        )
        with self._asker.during(live_round), redirect_stdout(sys.stderr):
            played = live_round.play(state, dice, live_round.commentary.add, rolled=rolled)
        changed = live_round.orders.new_standing_orders
        self._encounter, _ = apply_standing_orders(self._encounter, changed)
        return played

    def _run_aside(self, words: Sequence[str], at_a_question: bool) -> None:
        if "-" in words:
            raise FracasError("--ask is using stdin, so a command cannot: drop the -")
        invoke(with_file(words, self._file), caller=Caller("play", at_a_question=at_a_question))

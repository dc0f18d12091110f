"""Playing a round while people are asked for dice and choices.

A round is a pure function of its state, orders and answers. So to take an answer back, or to put
a ruling before a roll, the round is played again from its start with other answers.
"""

from collections.abc import Callable, Container, Mapping
from functools import partial
from typing import TextIO

from fracas.cli.fight.live.commentary import Commentary
from fracas.cli.fight.live.defences import choose_defence
from fracas.cli.fight.live.rulings import ReadRuling, Rulings
from fracas.cli.fight.live.turns import TurnQuestions
from fracas.cli.fight.narration.lines import AnyWords
from fracas.cli.output.tables import width
from fracas.cli.prompts.asked_dice import AskedDice
from fracas.cli.prompts.asker import Answers
from fracas.cli.prompts.rolls_ahead import RollsAhead
from fracas.core.campaign.mid_round_orders import MidRoundOrders
from fracas.core.campaign.orders import for_the_coming_round
from fracas.core.dice.sources import RealDice
from fracas.core.model.fight.battle import AnyBattle, Question, TableTotal
from fracas.core.model.fight.encounter import Encounter, Played, play_round
from fracas.core.model.fight.events import Modified
from fracas.core.model.fight.lineup import PARTY
from fracas.core.model.fight.state import State


def asked_names(encounter: Encounter, *, everyone: bool) -> set[str]:
    return {
        combatant.name for combatant in encounter.combatants if everyone or combatant.side == PARTY
    }


class LiveRound:
    """One round, in which `answers.rollers` are asked for dice and `choosers` for choices."""

    battle: AnyBattle
    """The fight as it stands in mid-round."""
    orders: MidRoundOrders
    turns: TurnQuestions

    def __init__(
        self,
        encounter: Encounter,
        words: AnyWords,
        answers: Answers,
        *,
        choosers: Container[str] = (),
        read_ruling: ReadRuling,
        out: TextIO,
    ) -> None:
        self.encounter = encounter
        self.words = words
        self._answers = answers
        self._choosers = choosers
        self._read_ruling = read_ruling
        name_width = max(width(combatant.name) for combatant in encounter.combatants)
        self.commentary = Commentary(words, answers, out, name_width)
        answers.before_asking = self.commentary.show

    def play(
        self,
        state: State,
        dice: RealDice,
        listen: Callable[[object], None] | None,
        *,
        rolled: Mapping[int, TableTotal] | None = None,
        settled: int | None = None,
    ) -> Played:
        """Play the round to its end. `settled` is as in `Answers.run`."""
        encounter = for_the_coming_round(self.encounter, state)
        join = partial(self._join, dice)

        def from_the_start() -> Played:
            self.commentary.restart()
            dice.take_records()
            dice.start_round(state.round + 1, state.fight)
            return play_round(encounter, state, dice, rolled=rolled, join=join, listen=listen)

        played = self._answers.run(from_the_start, settled=settled)
        self.commentary.show()
        return played

    def _join(self, dice: RealDice, battle: AnyBattle) -> None:
        """Connect a new battle and its dice to the questions."""
        self.battle = battle
        self.orders = MidRoundOrders(self.encounter, battle)
        self._ahead = None
        if isinstance(dice, AskedDice):
            self._ahead = RollsAhead(lambda: battle.mid_round)
            dice.ahead = self._ahead
            dice.modified = self._log_modifier
        rulings = Rulings(self.encounter, battle, dice, self._answers, self._read_ruling)
        self.turns = TurnQuestions(
            self.orders, rulings, self.words, self._answers, self._choosers, self._ahead
        )
        if isinstance(dice, AskedDice):
            dice.on_words = self.turns.interrupt
        battle.before_action = self.turns.take_turn
        if self._choosers:
            battle.choose = self._choose_defence

    def _choose_defence(self, question: Question) -> str:
        if question.who not in self._choosers:
            return question.default
        self.turns.close()
        return choose_defence(self._answers, question, self._ahead)

    def _log_modifier(self, who: str, by: int) -> None:
        if self.battle.emit:
            self.battle.emit(Modified(who, by))

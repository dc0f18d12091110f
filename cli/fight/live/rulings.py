"""Carrying out a command such as `hurt` in the middle of a round."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from fracas.cli.output.tables import Table
from fracas.cli.prompts.asked_dice import AskedDice
from fracas.cli.prompts.asker import Answers
from fracas.cli.prompts.sources import dice_source
from fracas.core.campaign import events
from fracas.core.campaign.situation import Situation
from fracas.core.dice.sources import RealDice, seed_of_round
from fracas.core.errors import FracasError
from fracas.core.model.fight.battle import AnyBattle
from fracas.core.model.fight.encounter import Encounter


class Ruling(NamedTuple):
    """A typed command, as its own definition has read it."""

    take: Callable[[Situation], Sequence[str | Table]]
    """Does what the command does between rounds. It returns any text that is not an event."""
    players_roll: bool
    """Whether real dice are asked for, in a round that has them."""
    seed: str | None
    faces: str | None
    ask: bool


ReadRuling = Callable[[Encounter, str], Ruling | None]
"""Reads a typed line. It returns None if the line does not start with a ruling's name."""


class Rulings:
    """Makes the rulings of one round."""

    def __init__(
        self,
        encounter: Encounter,
        battle: AnyBattle,
        dice: RealDice,
        answers: Answers,
        read_ruling: ReadRuling,
    ) -> None:
        self._encounter = encounter
        self._battle = battle
        self._round_dice = dice
        self._answers = answers
        self._read_ruling = read_ruling
        self._made = 0

    def make(self, line: str) -> bool:
        """Carry out a line if it is a ruling, and return whether it was.

        An error may leave the battle half changed, so the caller then replays the round.
        """
        ruling = self._read_ruling(self._encounter, line)
        if ruling is None:
            return False
        self._made += 1
        dice = self._dice_for(ruling)
        situation = Situation(dice)
        emit = self._battle.emit
        assert emit
        situation.use_battle(self._encounter, self._battle)
        text = ruling.take(situation)
        dice.finish()
        self._battle.emit = emit
        if not situation.events:
            # It was only a question, such as `test --odds`, and so is not kept as an answer.
            self._answers.tell([*text, *situation.notes])
            raise FracasError

        if names := _names_in(situation.events):
            emit(events.Ruling(" ".join(line.split()), names))
        for event in situation.events:
            emit(event)
        for note in situation.notes:
            self._answers.remark(note)
        records, seed = dice.take_records()
        self._round_dice.add_records(records)
        if seed is not None and ruling.seed is None:
            self._round_dice.seed = self._battle.opening.seed
        return True

    def _dice_for(self, ruling: Ruling) -> RealDice:
        """Give a ruling dice of its own, so that it shifts none of the round's."""
        state = self._battle.opening
        assert state.seed is not None
        seed = ruling.seed
        if seed is None:
            round_seed = seed_of_round(state.seed, state.fight, self._battle.round)
            seed = f"{round_seed}/ruling/{self._made}"
        has_real_dice = isinstance(self._round_dice, AskedDice)
        ask = ruling.ask or (has_real_dice and ruling.players_roll and ruling.faces is None)
        dice = dice_source(seed, ruling.faces, ask=ask, asker=self._answers)
        if ruling.ask and isinstance(dice, AskedDice):
            dice.rollers = None
        return dice


def _names_in(happened: Sequence[object]) -> list[str]:
    names = (getattr(event, key, None) for event in happened for key in ("actor", "target"))
    return list(dict.fromkeys(filter(None, names)))

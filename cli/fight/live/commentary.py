"""Printing a round's events as they happen."""

from typing import TextIO

from fracas.cli.fight.narration.blows import Joiner
from fracas.cli.fight.narration.lines import AnyWords
from fracas.cli.fight.narration.round_log import round_table
from fracas.cli.output.tables import show
from fracas.cli.prompts.asker import Answers


class Commentary:
    """Collects events until the next question. It drops those that a replay only repeats."""

    def __init__(self, words: AnyWords, answers: Answers, out: TextIO, name_width: int) -> None:
        self._words = words
        self._answers = answers
        self._out = out
        self._name_width = name_width
        self.restart()

    def restart(self) -> None:
        self._joiner = Joiner(self._words)

    def add(self, event: object) -> None:
        self._joiner.add(self._words.on_screen(event))
        if self._answers.retracing:
            self._joiner.take()

    def show(self) -> None:
        """Print what has happened since the last question, even if that is half of a blow."""
        if lines := self._joiner.take():
            show([round_table(self._words, lines, self._out, self._name_width)], self._out)

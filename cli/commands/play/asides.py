"""Commands that are typed at a question, in place of its answer."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from fracas.cli.commands.play import help
from fracas.cli.commands.play.commands import ANY_TIME, EVERY, OWN
from fracas.cli.commands.play.completion import starting
from fracas.cli.commands.play.rulings import RULINGS
from fracas.cli.fight.live.round import LiveRound
from fracas.cli.fight.narration.status_text import fighter_table, status_table
from fracas.cli.output.errors import report
from fracas.cli.output.streams import note
from fracas.cli.output.tables import Table, show
from fracas.cli.prompts.arguments import split_arguments
from fracas.cli.prompts.asker import Asker, InputEnded
from fracas.core.campaign.who import places_of
from fracas.core.errors import DiceError, FracasError


class Quit(InputEnded):
    """`quit` was typed."""


class CommandFirst(Exception):
    """A command was typed at a question that comes before the round's prompt."""


def print_error(error: FracasError) -> None:
    """Print an error as the command line would, but word-wrapped on a terminal."""
    if isinstance(error, DiceError) or error.located:
        report(error)
    else:
        show([f"error: {error}"], sys.stderr)


class AskerWithAsides(Asker):
    """Asks a question until it gets a line that is no command.

    `run` runs those that it allows, and is told whether a question is waiting.
    """

    def __init__(self, run: Callable[[Sequence[str], bool], None]) -> None:
        super().__init__()
        self._run = run
        self._round: LiveRound | None = None
        self._before_prompt = False

    @contextmanager
    def during(self, live_round: LiveRound, *, before_prompt: bool = False) -> Iterator[None]:
        """Ask a round's questions. `before_prompt`, any other command raises `CommandFirst`."""
        self._round = live_round
        self._before_prompt = before_prompt
        try:
            yield
        finally:
            self._round = None
            self._before_prompt = False

    @property
    def at_a_turn(self) -> bool:
        return self._round is not None and self._round.turns.is_open

    def read_answer(self, question: str, words: Sequence[str]) -> str:
        return super().line(question)

    def line(self, question: str, words: Sequence[str] = ()) -> str:
        while True:
            line = self.read_answer(question, words)
            name = line.partition(" ")[0].casefold()
            if self._is_an_answer(line, name, words):
                return line
            if name not in (*ANY_TIME, "?"):
                self._refuse(line, name)
                continue
            try:
                self.run_at_any_time([name, *split_arguments(line)[1:]], at_a_question=True)
            except InputEnded:
                raise
            except FracasError as error:
                print_error(error)

    def _is_an_answer(self, line: str, name: str, words: Sequence[str]) -> bool:
        if name not in EVERY or line.casefold() == "back":
            return True
        if self.at_a_turn:
            return name in RULINGS or (line == "?" and bool(words))
        # An option wins over a command: `roll` also starts `roll with punch`.
        return bool(starting(line, words))

    def _refuse(self, line: str, name: str) -> None:
        if self._before_prompt:
            raise CommandFirst(line)
        if name == "back":
            note("  back takes back one answer: type it alone.")
        elif self._round is None:
            note(f"  {name} works at the prompt: answer this first, or call it off with back.")
        elif name in RULINGS and self._round.words.turn:
            note(f"  {name} works at a fighter's turn: answer this first, or go back with back.")
        else:
            note(f"  finish the round first: {name} works between rounds.")

    def run_at_any_time(self, words: Sequence[str], *, at_a_question: bool) -> None:
        """Run one of the commands that change nothing."""
        name, *rest = words
        if name in ("quit", "exit"):
            raise Quit("the round was stopped with quit")
        if name in ("help", "?") and rest and rest[0] in EVERY and rest[0] not in OWN:
            self._run([*rest, "-h"], at_a_question)
        elif name in ("help", "?"):
            show([help.IN_A_ROUND if at_a_question else help.AT_THE_PROMPT])
        elif name == "show" and self._round and not any(word.startswith("-") for word in rest):
            show(_as_it_stands(self._round, " ".join(rest)))
        else:
            self._run(words, at_a_question)


def _as_it_stands(live_round: LiveRound, who: str) -> list[Table]:
    """Describe those who are named, or else everybody, as they are at this moment of the round."""
    battle = live_round.battle
    if not who:
        return [status_table(battle)]
    places = places_of(live_round.encounter, who)
    return [fighter_table(live_round.words, battle.fighters[place]) for place in places]

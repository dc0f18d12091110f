"""Questions at the table. A slip only asks again."""

import sys
from collections.abc import Callable, Container, Mapping, Sequence
from typing import TypeVar

from fracas.cli.files.stdin import read_line
from fracas.cli.output.streams import note, printable
from fracas.cli.output.tables import show
from fracas.core.errors import FracasError, listed

T = TypeVar("T")


class InputEnded(FracasError):
    """A question that nobody is left to answer."""


class Asker:
    """Asks on stderr, and reads plain lines."""

    rollers: Container[str] | None = None
    """The names of those whose dice are typed; None for everybody."""
    sparing = False
    """Whether to skip rolls that cannot matter. Scripts count on the questions of plain `--ask`."""

    def __init__(self) -> None:
        self._explained: set[str] = set()

    def line(self, question: str, words: Sequence[str] = ()) -> str:
        """`words` are answers that a line editor could offer."""
        sys.stdout.flush()
        sys.stderr.write(f"{printable(question)} ")
        sys.stderr.flush()
        answer = read_line()
        if answer is None or not sys.stdin.isatty():
            note(answer or "")
        if answer is None:
            raise InputEnded(f"the input ended with no answer to: {question}")
        return answer.strip()

    def ask(self, question: str, read: Callable[[str], T], words: Sequence[str] = ()) -> T:
        """`read` refuses a slip with a `FracasError`."""
        while True:
            answer = self.line(question, words)
            try:
                return read(answer)
            except FracasError as slip:
                if str(slip):
                    show([f"  {slip}"], sys.stderr)

    def explain(self, how: str) -> None:
        """Say how to answer, the first time only."""
        if how not in self._explained:
            self._explained.add(how)
            note(how)


def choose(
    asker: Asker, question: str, options: Sequence[str], default: str, chances: Mapping[str, str]
) -> str:
    """Any unique start of an option picks it, and Enter the default."""
    spoken = {option.replace("-", " "): option for option in options}

    def read(answer: str) -> str:
        start = answer.casefold().replace("-", " ").replace("defence", "defense")
        started = [option for words, option in spoken.items() if words.startswith(start)]
        if answer and len(started) != 1:
            raise FracasError(f"Type {listed(spoken)}, or its first letter.")
        return started[0] if answer else default

    offered = (f"{words} {chances.get(option, '')}".strip() for words, option in spoken.items())
    question = f"{question} {listed(offered)} [{default.replace('-', ' ')}]?"
    return asker.ask(question, read, list(spoken))

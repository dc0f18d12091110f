"""Asking questions at the table, and taking answers back."""

import sys
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import partial
from typing import NoReturn, TypeVar

from fracas.cli.files.stdin import read_line
from fracas.cli.output.streams import note, printable
from fracas.cli.output.tables import Table, show
from fracas.cli.prompts.rolls_ahead import split_rolls
from fracas.core.errors import FracasError, listed

T = TypeVar("T")


class InputEnded(FracasError):
    """The input ended before a question was answered."""


class Asker:
    """Asks on stderr, and reads plain lines."""

    rollers: Container[str] | None = None
    """The names of the combatants whose dice are typed in; None for everybody."""

    def __init__(self) -> None:
        self._explained: set[str] = set()
        self.before_asking: Callable[[], None] = lambda: None
        """Called before the players are told or asked anything, but not for a replayed answer."""

    def line(self, question: str, words: Sequence[str] = ()) -> str:
        """Ask a question and read one line. A line editor may complete from `words`."""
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
        """Ask until `read` accepts the answer. It raises `FracasError` to reject one."""
        while True:
            answer = self.line(question, words)
            try:
                return read(answer)
            except FracasError as slip:
                if str(slip):
                    self.remark(str(slip))

    def remark(self, text: str) -> None:
        """Comment on an answer."""
        self.tell([f"  {text}"])

    def tell(self, blocks: Sequence[str | Table]) -> None:
        show(blocks, sys.stderr)

    def explain(self, how: str) -> None:
        """Say how to answer, the first time only."""
        if how not in self._explained:
            self._explained.add(how)
            self.before_asking()
            note(how)


def choose(
    asker: Asker,
    question: str,
    options: Sequence[str],
    default: str,
    chances: Mapping[str, str],
    *,
    with_rolls: bool,
) -> tuple[str, list[str]]:
    """Ask for one of the options. A unique prefix picks one, and Enter picks the default.

    Also return the rolls that follow the choice, which are allowed only `with_rolls`.
    """
    spoken = {option.replace("-", " "): option for option in options}

    def read(answer: str) -> str:
        start = answer.casefold().replace("-", " ").replace("defence", "defense")
        started = [option for words, option in spoken.items() if words.startswith(start)]
        if answer and len(started) != 1:
            raise FracasError(f"Type {listed(spoken)}, or its first letter.")
        return started[0] if answer else default

    offered = (f"{words} {chances.get(option, '')}".strip() for words, option in spoken.items())
    question = f"{question} {listed(offered)} [{default.replace('-', ' ')}]?"
    return asker.ask(question, partial(split_rolls, read=read, allowed=with_rolls), list(spoken))


class _Back(Exception):
    pass


class _Replay(Exception):
    """The answers so far have changed, and the work must start again."""


class AtTheStart(Exception):
    """`back` was typed with no answer left to take back."""


class Answers(Asker):
    """Records answers, and replays each when its question is asked again, to support `back`."""

    def __init__(self, asker: Asker, rollers: Container[str] | None = None) -> None:
        super().__init__()
        self._asker = asker
        self.rollers = rollers
        self._explained = asker._explained
        self.clear()

    def clear(self) -> None:
        self._given: list[tuple[str, str]] = []
        self._waiting: list[tuple[str, str]] = []
        self._to_retrace = 0
        """How many answers a replay gives before anything is news to the players."""

    @property
    def count(self) -> int:
        return len(self._given)

    @property
    def typed(self) -> tuple[str, ...]:
        """Each question that has been answered, with its answer after a `=`."""
        return tuple(f"{asked}={answer}" for asked, answer in (*self._given, *self._waiting))

    def restore(self, typed: Iterable[str]) -> None:
        """Take the `typed` of an earlier session, to be replayed as each question comes."""
        parts = (answer.rpartition("?=") for answer in typed)
        self._waiting = [(f"{asked}?", answer) for asked, _, answer in parts]

    @property
    def retracing(self) -> bool:
        """Whether a replay is still repeating steps that have been shown already."""
        return len(self._given) < self._to_retrace

    def line(self, question: str, words: Sequence[str] = ()) -> str:
        answer = self._take_waiting(question)
        if answer is not None:
            return answer
        self._to_retrace = 0
        self.before_asking()
        answer = self._asker.line(question, words)
        if answer.casefold() == "back":
            raise _Back
        return answer

    def ask(self, question: str, read: Callable[[str], T], words: Sequence[str] = ()) -> T:
        def read_and_keep(answer: str) -> T:
            meaning = read(answer)
            self._given.append((question, answer))
            return meaning

        return super().ask(question, read_and_keep, words)

    def _take_waiting(self, question: str) -> str | None:
        for place, (asked, _) in enumerate(self._waiting):
            if asked == question:
                return self._waiting.pop(place)[1]
        return None

    def insert(self, question: str, answer: str) -> NoReturn:
        """Answer a question that was passed over, and replay the work for `recall` to find it."""
        self._given.append((question, answer))
        self._to_retrace = self.count
        raise _Replay

    def recall(self, question: str) -> str | None:
        """Return the next answer that `insert` gave to a question. Nobody is asked."""
        answer = self._take_waiting(question)
        if answer is not None:
            self._given.append((question, answer))
        return answer

    def retract(self, kept: int) -> NoReturn:
        """Keep only the first so many answers, and replay silently up to the next question."""
        del self._given[kept:]
        self._to_retrace = kept + 1
        raise _Replay

    def tell(self, blocks: Sequence[str | Table]) -> None:
        if not self.retracing:
            self.before_asking()
            super().tell(blocks)

    def take_back(self) -> bool:
        """Forget the last answer. Return False if there was none."""
        return bool(self._given and self._given.pop())

    def run(self, work: Callable[[], T], *, settled: int | None = None) -> T:
        """Run `work`, and rerun it after each `back`. It must change nothing until its last answer.

        Going back into the first `settled` answers raises `AtTheStart`.
        """
        self._to_retrace = 0
        while True:
            self._waiting = self._given + self._waiting
            self._given = []
            try:
                return work()
            except _Replay:
                continue
            except _Back:
                if settled is not None and self.count <= settled:
                    raise AtTheStart from None
                if not self.take_back():
                    note("  There is no answer to take back.")
                self._to_retrace = len(self._given)

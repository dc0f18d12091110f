"""Answers that can be taken back, by doing the work again with all but the last of them."""

from collections.abc import Callable, Container, Sequence
from typing import TypeVar

from fracas.cli.output.streams import note
from fracas.cli.table.prompts import Asker

T = TypeVar("T")


class _Back(Exception):
    pass


class AtTheStart(Exception):
    """`back` was typed with no answer left to take back."""


class Answers(Asker):
    """Keeps each answer with its question, and gives it again when that question comes again."""

    def __init__(self, asker: Asker, rollers: Container[str] | None = None) -> None:
        self._asker, self.rollers, self.sparing = asker, rollers, asker.sparing
        self.clear()

    def clear(self) -> None:
        self._given: list[tuple[str, str]] = []
        self._waiting: list[tuple[str, str]] = []
        self._to_retrace = 0

    @property
    def count(self) -> int:
        return len(self._given)

    @property
    def retracing(self) -> bool:
        """Whether the work is going over ground that has been shown already."""
        return len(self._given) < self._to_retrace

    def line(self, question: str, words: Sequence[str] = ()) -> str:
        for place, (asked, _) in enumerate(self._waiting):
            if asked == question:
                return self._waiting.pop(place)[1]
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

    def explain(self, how: str) -> None:
        self._asker.explain(how)

    def take_back(self) -> bool:
        """Whether there was an answer to take back."""
        return bool(self._given and self._given.pop())

    def run(self, work: Callable[[], T], *, settled: int | None = None) -> T:
        """`work` must change nothing until its last question is answered.

        Going back to the first `settled` answers raises `AtTheStart`.
        """
        self._to_retrace = 0
        while True:
            self._waiting, self._given = self._given + self._waiting, []
            try:
                return work()
            except _Back:
                if settled is not None and self.count <= settled:
                    raise AtTheStart from None
                if not self.take_back():
                    note("  There is no answer to take back.")
                self._to_retrace = len(self._given)

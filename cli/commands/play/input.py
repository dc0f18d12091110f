"""Reading lines for `play`: from a line editor on a terminal, or else from plain input."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from fracas.cli.commands.play.asides import AskerWithAsides
from fracas.cli.commands.play.commands import ANY_TIME
from fracas.cli.commands.play.completion import completions, starting
from fracas.cli.commands.play.rulings import RULINGS
from fracas.cli.commands.play.session import Session
from fracas.cli.prompts.asker import InputEnded

if TYPE_CHECKING:
    from fracas.cli.commands.play.editor import Offers


class ReplInput(AskerWithAsides):
    """Reads commands and answers."""

    def __init__(
        self, session: Session, run: Callable[[Sequence[str], bool], None], *, editing: bool
    ) -> None:
        super().__init__(run)
        self._session = session
        self._editor = None
        if editing:
            from fracas.cli.commands.play.editor import Editor

            self._editor = Editor()

    def command_line(self, prompt: str) -> str:
        return self._read(prompt, partial(completions, self._session), remember=True)

    def read_answer(self, question: str, words: Sequence[str]) -> str:
        offered = [*words, "back", *ANY_TIME]
        if self.at_a_turn:
            offered += RULINGS
        return self._read(question, partial(starting, words=offered), remember=False)

    def drop_pasted_lines(self) -> None:
        if self._editor:
            self._editor.pasted.clear()

    def _read(self, prompt: str, offers: "Offers", *, remember: bool) -> str:
        if self._editor is None:
            return super().read_answer(prompt, ())
        try:
            return self._editor.line(prompt, offers, remember=remember)
        except EOFError:
            raise InputEnded from None

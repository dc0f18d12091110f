"""Reading lines for `play`: from a line editor on a terminal, or else from plain input."""

import sys
from collections.abc import Callable, Sequence
from functools import partial

from fracas.cli.commands.play.commands import ANY_TIME
from fracas.cli.commands.play.completion import completions, starting
from fracas.cli.commands.play.session import Session
from fracas.cli.output.errors import report
from fracas.cli.output.tables import show
from fracas.cli.prompts.asker import Asker, InputEnded
from fracas.core.errors import DiceError, FracasError


def print_error(error: FracasError) -> None:
    """Print an error as the command line would, but word-wrapped on a terminal."""
    if isinstance(error, DiceError) or error.located:
        report(error)
    else:
        show([f"error: {error}"], sys.stderr)


class ReplInput(Asker):
    """Reads commands and answers. `aside` sees each answer, and returns True for a command."""

    skips_moot_rolls = True

    def __init__(self, session: Session, aside: Callable[[str], bool], *, editing: bool) -> None:
        super().__init__()
        self._session, self._aside, self._editor = session, aside, None
        if editing:
            from fracas.cli.commands.play.editor import Editor

            self._editor = Editor()

    def command_line(self, prompt: str) -> str:
        return self._read(prompt, None)

    def drop_pasted_lines(self) -> None:
        if self._editor:
            self._editor.pasted.clear()

    def line(self, question: str, words: Sequence[str] = ()) -> str:
        while True:
            answer = self._read(question, words)
            # Valid answers take priority over commands: `roll` also starts `roll with punch`.
            if starting(answer, words) or (answer == "?" and words) or not self._aside(answer):
                return answer

    def _read(self, prompt: str, words: Sequence[str] | None) -> str:
        """Read an answer that completes from `words`, or a command if `words` is None."""
        if self._editor is None:
            return super().line(prompt)
        try:
            if words is None:
                return self._editor.line(prompt, partial(completions, self._session), remember=True)
            offered = partial(starting, words=[*words, "back", *ANY_TIME])
            return self._editor.line(prompt, offered, remember=False)
        except EOFError:
            raise InputEnded from None

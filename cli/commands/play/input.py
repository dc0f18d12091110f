"""Where the lines of an evening come from: a line editor on a terminal, or else plain input."""

import sys
from collections.abc import Callable, Sequence
from functools import partial

from fracas.cli.commands.play.commands import ANY_TIME
from fracas.cli.commands.play.completion import offers, starting
from fracas.cli.commands.play.room import Room
from fracas.cli.output.errors import report
from fracas.cli.output.tables import show
from fracas.cli.prompts.asker import Asker, InputEnded
from fracas.core.errors import DiceError, FracasError


def report_slip(error: FracasError) -> None:
    """As the command line would, but folded between words on a terminal."""
    if isinstance(error, DiceError) or error.located:
        report(error)
    else:
        show([f"error: {error}"], sys.stderr)


class Window(Asker):
    """`aside` is shown each answer, and says whether it has dealt with it as a command."""

    sparing = True

    def __init__(self, room: Room, aside: Callable[[str], bool], *, editing: bool) -> None:
        super().__init__()
        self._room, self._aside, self._editor = room, aside, None
        if editing:
            from fracas.cli.commands.play.editor import Editor

            self._editor = Editor()

    def command_line(self, prompt: str) -> str:
        return self._read(prompt, None)

    def line(self, question: str, words: Sequence[str] = ()) -> str:
        while True:
            answer = self._read(question, words)
            # `roll` is also how `roll with punch` starts.
            if starting(answer, words) or (answer == "?" and words) or not self._aside(answer):
                return answer

    def _read(self, prompt: str, words: Sequence[str] | None) -> str:
        """With no `words` it is the round's prompt, and not a question."""
        if self._editor is None:
            return super().line(prompt)
        try:
            if words is None:
                return self._editor.line(prompt, partial(offers, self._room), remember=True)
            offered = partial(starting, words=[*words, "back", *ANY_TIME])
            return self._editor.line(prompt, offered, remember=False)
        except EOFError:
            raise InputEnded from None

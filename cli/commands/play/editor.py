"""Line editing, history and Tab. Only `play` on a terminal loads this, and with it the library."""

import os
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.history import DummyHistory, InMemoryHistory
from prompt_toolkit.output import create_output
from prompt_toolkit.shortcuts import CompleteStyle

from fracas.cli.output.streams import in_colour, printable

_ROOM_TO_TYPE = 4

Offers = Callable[[str], Iterable[tuple[str, str]]]
"""Given a line so far: each end of it that could be replaced, with what would replace it."""


class _Completer(Completer):
    def __init__(self, offers: Offers) -> None:
        self._offers = offers

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        offers = list(self._offers(document.text_before_cursor))
        shared = os.path.commonprefix([whole for _, whole in offers])  # noqa: RUF071
        # The library adds what several offers share only if it was typed in the same case.
        if len({typed for typed, _ in offers}) == 1 and len(shared) > len(offers[0][0]):
            offers = [(offers[0][0], shared)]
        for typed, whole in offers:
            yield Completion(whole, -len(typed), display=printable(whole))


class Editor:
    def __init__(self) -> None:
        # Only menus need the cursor's place, and a terminal that never tells it would hold us up.
        os.environ.setdefault("PROMPT_TOOLKIT_NO_CPR", "1")
        output = create_output(sys.stderr)
        self._commands, self._answers = (
            PromptSession[str](
                history=history,
                output=output,
                complete_style=CompleteStyle.READLINE_LIKE,
                complete_while_typing=False,
                enable_suspend=True,
            )
            for history in (InMemoryHistory(), DummyHistory())
        )

    def line(self, prompt: str, offers: Offers, *, remember: bool) -> str:
        """Raises `EOFError` for Ctrl-D. Ctrl-C first throws away what has been typed."""
        sys.stdout.flush()
        session = self._commands if remember else self._answers
        room = max(20, session.output.get_size().columns - _ROOM_TO_TYPE)
        folded = textwrap.fill(printable(prompt), room, subsequent_indent="  ")
        message = FormattedText([("bold" if in_colour(sys.stderr) else "", folded), ("", " ")])
        while True:
            try:
                return session.prompt(message, completer=_Completer(offers)).strip()
            except KeyboardInterrupt:
                if not session.default_buffer.text:
                    raise

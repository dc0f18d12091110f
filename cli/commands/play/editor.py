"""Line editing, history and Tab with prompt_toolkit. Only `play` on a terminal imports this."""

import os
import sys
import textwrap
from collections import deque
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
"""Takes the line so far, and returns (suffix to replace, replacement) pairs."""


class _Completer(Completer):
    def __init__(self, offers: Offers) -> None:
        self._offers = offers

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        offers = list(self._offers(document.text_before_cursor))
        shared = os.path.commonprefix([whole for _, whole in offers])  # noqa: RUF071
        if len(offers) == 1 and not shared.endswith(("=", ":", os.sep)):
            offers = [(offers[0][0], f"{shared} ")]
        # prompt_toolkit completes a common prefix only if the typed case matches, so do it here.
        elif len({typed for typed, _ in offers}) == 1 and len(shared) > len(offers[0][0]):
            offers = [(offers[0][0], shared)]
        for typed, whole in offers:
            yield Completion(whole, -len(typed), display=printable(whole))


class Editor:
    def __init__(self) -> None:
        # Skip the cursor position query: only menus need it, and some terminals never answer.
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
        self.pasted: deque[str] = deque()
        """The rest of the lines that were pasted at once. Each answers one of the next prompts."""

    def line(self, prompt: str, offers: Offers, *, remember: bool) -> str:
        """Read a line. Ctrl-D raises `EOFError`. Ctrl-C clears the line, or raises if empty."""
        sys.stdout.flush()
        session = self._commands if remember else self._answers
        room = max(20, session.output.get_size().columns - _ROOM_TO_TYPE)
        folded = textwrap.fill(printable(prompt), room, subsequent_indent="  ")
        message = FormattedText([("bold" if in_colour(sys.stderr) else "", folded), ("", " ")])
        if self.pasted:
            # The line is shown after its prompt, and goes into the history, as if it were typed.
            return session.prompt(message, default=self.pasted.popleft(), accept_default=True)
        while True:
            try:
                text = session.prompt(message, completer=_Completer(offers))
            except KeyboardInterrupt:
                if not session.default_buffer.text:
                    raise
            else:
                first, *rest = map(str.strip, text.strip().split("\n"))
                self.pasted.extend(rest)
                return first

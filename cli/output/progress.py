"""A progress bar on a terminal's stderr, which appears only if the work takes a while."""

import sys
from collections.abc import Callable
from time import monotonic
from typing import TYPE_CHECKING, Self

from fracas.cli.output.streams import is_terminal

if TYPE_CHECKING:
    from threading import Timer

    from rich.progress import Progress as RichProgress

_FRAME = 0.1


class Progress:
    def __init__(self, label: str, total: int | None = None, *, delay: float = 1.0) -> None:
        self.label: Callable[[], str] = lambda: label
        """Returns the words before the bar. It is called for each frame."""
        self._total = total
        self._done = 0
        self._next_frame = monotonic() + delay if is_terminal(sys.stderr) else None
        self._bar: RichProgress | None = None
        self._timer: Timer | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer.join()
        if self._bar:
            self._bar.stop()

    def unattended(self) -> Self:
        """Show the bar for work that never calls `advance`. It uses a thread, so do not fork."""
        if self._next_frame is not None:
            from threading import Timer

            self._timer = Timer(self._next_frame - monotonic(), self._draw)
            try:
                self._timer.start()
            except RuntimeError:  # The system has no thread to spare, so there is no bar.
                self._timer = None
        return self

    def advance(self, steps: int = 1) -> None:
        self._done += steps
        if self._next_frame is not None and monotonic() >= self._next_frame:
            self._next_frame = monotonic() + _FRAME
            self._draw()

    def _draw(self) -> None:
        label = self.label()
        if self._bar is None:
            from rich.progress import Progress as RichProgress

            from fracas.cli.output.tables import console

            self._bar = RichProgress(
                console=console(sys.stderr),
                auto_refresh=self._timer is not None,
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._bar.add_task(label, total=self._total)
            self._bar.start()
        self._bar.update(
            self._bar.task_ids[0], completed=self._done, description=label, refresh=True
        )

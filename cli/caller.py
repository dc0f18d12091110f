"""What is running a command: a shell, `batch` or `play`."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple

from fracas.core.errors import FracasError

if TYPE_CHECKING:
    from fracas.cli.prompts.asker import Asker


class Caller(NamedTuple):
    """This is the `obj` of a command's context."""

    kind: Literal["shell", "batch", "play"] = "shell"
    max_dice: int | None = None
    asker: "Asker | None" = None
    """Answers the command's questions, in place of plain lines from stdin."""
    run: Callable[..., int] | None = None
    """Gets what a command has read from its arguments, in place of `with_options_of`'s `run`."""
    game_seed: str | None = None
    """The seed that `play` has for the saved game."""
    at_a_question: bool = False
    """Whether a round or another command is waiting to save, so that this one must not."""

    def refuse_in_batch(self, unfit: Mapping[str, object]) -> None:
        """Refuse the features that `batch` lacks. `unfit` says which of them are used."""
        for what, asked in unfit.items():
            if asked and self.kind == "batch":
                raise FracasError(f"{what} cannot answer in one line, so batch does not take it")


SHELL = Caller()

"""The one family of errors that bad input raises."""

from collections.abc import Iterable


class FracasError(Exception):
    """Input that cannot be used. The message is meant for the user."""

    located = False
    """Whether the message starts with its own `file:line:column:`."""


class DiceError(FracasError):
    """Dice that cannot be read or rolled. `column` counts from 1 in `text`."""

    def __init__(self, message: str, text: str = "", column: int = 0) -> None:
        super().__init__(message)
        self.text = text
        self.column = column


class TooNew(FracasError):
    """A file in a format that only a later fracas reads."""


class OutOfReach(FracasError):
    """Exact odds that cannot be worked out, or not in a few seconds."""


def quoted(text: str) -> str:
    """The user's text in quotes, cut short enough for a one-line message."""
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def listed(words: Iterable[str], last: str = "or") -> str:
    """Words as a sentence lists them, up to a dozen."""
    items = list(words)
    if len(items) > 12:
        items[11:] = [f"{len(items) - 11:,} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def nearest(word: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    spelled = {option.casefold(): option for option in known}
    matches = get_close_matches(word[:60].casefold(), spelled, n=1)
    return spelled[matches[0]] if matches else None


def suggestion(word: str, known: Iterable[str]) -> str:
    """A closing question that offers the nearest known word, or nothing if none is near."""
    meant = nearest(word, known)
    return "" if meant is None else f" Did you mean {quoted(meant)}?"

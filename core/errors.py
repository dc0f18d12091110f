"""The one family of errors that bad input raises."""

from collections.abc import Iterable
from itertools import islice
from typing import Literal

Severity = Literal["error", "warning"]


Code = Literal[
    "unreadable", "encoding", "syntax", "unknown-key", "missing-key", "duplicate-key", "bad-value",
    "duplicate-name", "bad-sheet", "bad-order", "orders-clash", "bad-action", "missing-attribute",
    "open-ended", "include", "limit", "too-new", "expect", "saved-fight", "stalemate",
    "unknown-class", "heals-enemy", "no-armor", "unknown-target", "bad-dice", "dice-range",
    "dropped-words", "dropped-bonus", "bad-row", "table-range", "unaffordable", "unknown-kind",
    "unmet-need", "unknown-spell",
]  # fmt: skip
"""The kinds of fault in a file. docs/ci.md explains each."""

Unknown = Literal["name", "order", "room", "table", "key", "flag", "command"]
"""The kinds of word that an error can say it does not know."""
MOST_CHOICES = 1000


class FracasError(Exception):
    """Input that cannot be used. The message is meant for the user.

    If a word is not known, `unknown` is its kind, and `choices` are the words that would do.
    """

    located = False
    """Whether the message starts with its own `file:line:column:`."""
    code = "bad-command"
    """The kind of error, for programs."""

    def __init__(
        self, message: str = "", *, unknown: Unknown | None = None, choices: Iterable[str] = ()
    ) -> None:
        super().__init__(message)
        self.unknown = unknown
        self.choices = tuple(islice(choices, MOST_CHOICES))

    def reworded(self, message: str) -> "FracasError":
        """Make an error with another message, for the same unknown word."""
        return FracasError(message, unknown=self.unknown, choices=self.choices)


class DiceError(FracasError):
    """Dice that cannot be read or rolled. `column` counts from 1 in `text`."""

    code = "bad-dice"

    def __init__(self, message: str, text: str = "", column: int = 0) -> None:
        super().__init__(message)
        self.text = text
        self.column = column


class TooNew(FracasError):
    """A file in a format that only a later fracas reads."""

    code = "too-new"


class Unreadable(FracasError):
    """A file that cannot be opened."""

    code = "unreadable"


class NoSuchFile(Unreadable):
    """A file that does not exist."""


class OutOfReach(FracasError):
    """Exact odds that cannot be worked out, or not in a few seconds."""

    code = "out-of-reach"


def quoted(text: str) -> str:
    """Quote the user's text, shortened to fit a one-line message."""
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def listed(words: Iterable[str], last: str = "or") -> str:
    """Join words as "a, b or c", shortening a list of more than twelve."""
    items = list(words)
    if len(items) > 12:
        items[11:] = [f"{len(items) - 11:,} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def nearest(word: str, known: Iterable[str]) -> str | None:
    """Return the known word that `word` is probably a typo of, or None."""
    from difflib import get_close_matches

    typed = word[:60].casefold()
    spelled = {option.casefold(): option for option in known}
    alike = get_close_matches(typed, spelled, n=5)
    very_alike = get_close_matches(typed, alike, cutoff=0.72)
    return next(
        (
            spelled[spelling]
            for spelling in alike
            if spelling in very_alike or _is_slip(typed, spelling)
        ),
        None,
    )


def _is_slip(typed: str, meant: str) -> bool:
    """Detect typos that difflib misses in short words: a prefix, a swap, or one wrong letter."""
    if len(typed) != len(meant):
        return typed.startswith(meant) or meant.startswith(typed)
    return sorted(typed) == sorted(meant) or sum(map(str.__ne__, typed, meant)) == 1


def slip_for(word: str, known: Iterable[str]) -> str | None:
    """Return the known word that `word` misspells, or None. This is stricter than `nearest`."""
    from difflib import get_close_matches

    options = list(known)
    swapped = [option for option in options if sorted(option) == sorted(word)]
    return next(iter(swapped or get_close_matches(word[:60], options, cutoff=0.8)), None)


def suggestion(word: str, known: Iterable[str]) -> str:
    """Return ' Did you mean "x"?' for the nearest known word, or "" if none is near."""
    meant = nearest(word, known)
    return "" if meant is None else f" Did you mean {quoted(meant)}?"

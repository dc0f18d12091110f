"""Marking a piece of a line by its role, so that a terminal can colour it.

The marks are lone surrogates, which no valid text holds, so a name cannot forge one. `streams`
turns them into colour or strips them before printing. They are also stored in saved logs, so they
are part of the saved format and must never change.
"""

_END = "\ud800"
_DICE = "\ud801"
_TOTAL = "\ud802"
_GOOD = "\ud803"
_BAD = "\ud804"
_WARY = "\ud805"
_FAINT = "\ud806"
_ANSI = {_END: 0, _DICE: 36, _TOTAL: 1, _GOOD: 32, _BAD: 31, _WARY: 33, _FAINT: 2}

AS_COLOUR = {ord(mark): f"\x1b[{code}m" for mark, code in _ANSI.items()}
AS_NOTHING = dict.fromkeys(AS_COLOUR, "")


def dice(text: str) -> str:
    return f"{_DICE}{text}{_END}"


def total(value: object) -> str:
    return f"{_TOTAL}{value}{_END}"


def good(text: str) -> str:
    return f"{_GOOD}{text}{_END}"


def bad(text: str) -> str:
    return f"{_BAD}{text}{_END}"


def wary(text: str) -> str:
    return f"{_WARY}{text}{_END}"


def faint(text: str) -> str:
    return f"{_FAINT}{text}{_END}" if text else ""


def verdict(text: str, success: bool) -> str:
    return good(text) if success else bad(text)


def seed(text: str) -> str:
    """Format the note that ends a line with the seed of its dice."""
    return faint(f"  (seed {text})")


def unmarked(text: str) -> str:
    # UTF-8 cannot hold a lone surrogate, and this is many times quicker than `translate`.
    return text.encode(errors="ignore").decode()

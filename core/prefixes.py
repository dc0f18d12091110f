"""Finding a name from its first letters."""

from collections.abc import Mapping
from typing import TypeVar

from fracas.core.errors import FracasError, Unknown, listed, quoted

T = TypeVar("T")


def starting_with(typed: str, known: Mapping[str, T]) -> list[T]:
    """Return the value whose key is `typed`, or else the values of all keys that start with it.

    The caller folds `typed` and the keys in the same way.
    """
    if typed in known:
        return [known[typed]]
    return [value for key, value in known.items() if typed and key.startswith(typed)]


def could_be(typed: str, names: list[str], unknown: Unknown) -> FracasError:
    """Make the error for first letters that fit several names."""
    message = f"{quoted(typed)} could be {listed(names)}: type more of the name."
    return FracasError(message, unknown=unknown, choices=names)

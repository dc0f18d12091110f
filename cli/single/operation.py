"""A single operation: a rule, the keys of its result, and its words."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from fracas.core.dice.sources import Dice
from fracas.core.dice.tree import Expression

R = TypeVar("R")


Keys = dict[str, Callable[[R], object]]


class Operation(NamedTuple, Generic[R]):
    rule: Callable[[Dice], R]
    keys: Mapping[str, Callable[[R], Any]]
    """How to read each JSON key from the result. The first is also `result`."""
    words: Callable[[R], str | list[str]]
    """One line, or the lines of a chart."""
    assumes: Sequence[str] = ()
    """The parameters whose defaults the text names, if they were not given."""
    title: str = ""
    total_of: Expression | None = None
    """The roll whose total is its result, if it does nothing else."""


def first(items: Iterable[R]) -> R:
    return next(iter(items))

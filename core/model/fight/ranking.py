"""Finding the neediest member of a large side without scanning it each time."""

from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from typing import Generic, TypeVar

from fracas.core.model.fight.fighter import AnyFighter

F = TypeVar("F", bound=AnyFighter)


class Ranking(Generic[F]):
    """A heap of a side's members by `need`, then file order. Call `update` when one changes."""

    def __init__(self, members: Sequence[F], need: Callable[[F], int]) -> None:
        self._members = {member.index: member for member in members}
        self._need = need
        self._heap = sorted((-need(member), member.index) for member in members)

    def update(self, fighter: F) -> None:
        if fighter.index in self._members:
            heappush(self._heap, (-self._need(fighter), fighter.index))

    def first(self) -> F | None:
        """Return the member with the greatest need, or None if no need is above 0."""
        while True:
            rank, index = self._heap[0]
            need = self._need(self._members[index])
            if need == -rank:
                return self._members[index] if need > 0 else None
            heappop(self._heap)

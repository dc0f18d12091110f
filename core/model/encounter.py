"""An encounter as the rules see it, and the state of its fight."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from fracas.core.model.names import Roster, fold_name
from fracas.core.model.orders import Order

if TYPE_CHECKING:
    from fracas.core.model.game import Game

PARTY, FOES, DRAW = "party", "foes", "draw"
SIDES = (PARTY, FOES)
STANDING, UNCONSCIOUS, DYING, DEAD, FLED = "standing", "unconscious", "dying", "dead", "fled"

S = TypeVar("S")
R = TypeVar("R")

Identity = tuple[str, int]
"""A group's folded name and a place in it, from 1. A lone combatant is a group of one."""


class Combatant(NamedTuple, Generic[S]):
    name: str
    group: str
    place: int
    side: str
    sheet: S
    orders: tuple[Order, ...]
    wounds: int
    flee_at: int | None

    @property
    def identity(self) -> Identity:
        return fold_name(self.group), self.place


class Encounter(NamedTuple, Generic[S, R]):
    game: "Game[S, R]"
    title: str | None
    rules: R
    max_rounds: int
    combatants: tuple[Combatant[S], ...]
    """In file order: the party, then the foes."""
    expect: Mapping[str, Any]
    document: Mapping[str, Any]
    """The same encounter as one clean, self-contained file would have it."""

    def roster(self) -> Roster:
        return Roster((combatant.name, combatant.group) for combatant in self.combatants)

    def places(self, side: str) -> range:
        party = sum(combatant.side == PARTY for combatant in self.combatants)
        return range(party) if side == PARTY else range(party, len(self.combatants))

    def distinct(self, side: str) -> Iterator[tuple[int, Combatant[S]]]:
        """A side's combatants with their places, less those who only repeat the one before."""
        for place in self.places(side):
            combatant = self.combatants[place]
            if combatant.place == 1 or combatant.orders != self.combatants[place - 1].orders:
                yield place, combatant


def other_side(side: str) -> str:
    return FOES if side == PARTY else PARTY


class Marked(NamedTuple):
    """What the fight has done to one combatant: the marks that are not at their defaults."""

    group: str
    marks: Mapping[str, Any]


UNMARKED = Marked("", {})


class State(NamedTuple):
    round: int = 0
    """Rounds played, with those in which only the dying were tended."""
    fought: int = 0
    seed: str | None = None
    combatants: Mapping[Identity, Marked] = {}

"""The one interface through which shared code knows a game."""

from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from typing import Any, Generic, NamedTuple, TypeVar

from fracas.core.model.action_keys import Dialect
from fracas.core.model.audit import Problem
from fracas.core.model.battle import Battle
from fracas.core.model.lineup import Combatant, Lineup, SideName
from fracas.core.model.orders import Verb
from fracas.core.model.state import State

S = TypeVar("S")
V = TypeVar("V", bound=str)
R = TypeVar("R")


class Game(NamedTuple, Generic[S, V, R]):
    """`S` is its sheet, `V` the names of its orders, and `R` its switches."""

    key: str
    sheet: type[S]
    rules: type[R]
    marks: type[Any]
    """What a fight does to a combatant, beyond what it does in every game."""
    verbs: Sequence[Verb[S, V, R, Any]]
    """The first is the plain attack."""
    dialect: Dialect
    battle: Callable[[Lineup[S, V, R], State], Battle[Any, R, Any]]
    audit: Callable[[Lineup[S, V, R]], Iterator[Problem]]
    """What would stop a fight, beyond what the rows of its orders say."""
    dice_a_round: Callable[[Combatant[S, V], R, int], float]
    """How many dice a combatant may throw in a round, given its number of enemies."""
    can_hurt: Callable[[Lineup[S, V, R], SideName], bool]
    """False only if that side's enemies are certain to be safe. Everyone in it is `steady`."""
    options: Callable[[Lineup[S, V, R], int], Iterator[Sequence[str]]]
    """Standing orders worth trying for whoever is at a place, legal or not; the default first."""
    hints: Callable[[Lineup[S, V, R]], Iterator[str]] = lambda _: iter(())
    """What a GM who opens the fight may not expect, though it is no fault."""
    actions_a_round: Callable[[Combatant[S, V]], int] = lambda _: 1
    """How often a combatant may take an action in a round."""
    lasting: tuple[str, ...] = ()
    """Those of its own marks that go with a party to the next encounter."""
    handicaps: tuple[str, ...] = ()
    """The numbers on a sheet that weaken a combatant as they grow."""
    takes_totals: bool = False
    """Whether a round can use combat totals that were rolled at the table."""

    def __reduce__(self) -> tuple[Callable[[str], "AnyGame"], tuple[str]]:
        """A worker process is sent only the game's key."""
        return load_game, (self.key,)


AnyGame = Game[Any, Any, Any]


def load_game(key: str) -> AnyGame:
    game: AnyGame = import_module(f"fracas.core.games.{key}.game").GAME
    return game

"""The one interface through which shared code knows a game."""

from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from typing import Any, Generic, NamedTuple, TypeVar

from fracas.core.model.actions.dialect import Dialect
from fracas.core.model.audit.problems import Problem
from fracas.core.model.fight.battle import Battle
from fracas.core.model.fight.lineup import Combatant, Lineup, SideName
from fracas.core.model.fight.state import State
from fracas.core.model.orders.order import Verb

S = TypeVar("S")
V = TypeVar("V", bound=str)
R = TypeVar("R")


class Game(NamedTuple, Generic[S, V, R]):
    """One game's rules. `S` is its sheet, `V` its order names, and `R` its rule switches."""

    key: str
    sheet: type[S]
    rules: type[R]
    marks: type[Any]
    """The NamedTuple of state that this game saves for a combatant, on top of `Marks`."""
    verbs: Sequence[Verb[S, V, R, Any]]
    """The game's kinds of order. The first is the plain attack."""
    dialect: Dialect
    battle: Callable[[Lineup[S, V, R], State], Battle[Any, R, Any]]
    audit: Callable[[Lineup[S, V, R]], Iterator[Problem]]
    """Finds the game's own problems, beyond those that `audit_orders` finds from `verbs`."""
    dice_a_round: Callable[[Combatant[S, V], R, int], float]
    """How many dice a combatant may throw in a round, given its number of enemies."""
    can_hurt: Callable[[Lineup[S, V, R], SideName], bool]
    """False only if that side can never hurt its enemies. Assumes that everyone is `steady`."""
    options: Callable[[Lineup[S, V, R], int], Iterator[Sequence[str]]]
    """Yields orders for `advise` to try for one combatant, default first. Some may be illegal."""
    hints: Callable[[Lineup[S, V, R]], Iterator[str]] = lambda _: iter(())
    """Yields notes on things that are valid but may surprise the GM."""
    actions_a_round: Callable[[Combatant[S, V]], int] = lambda _: 1
    """How often a combatant may take an action in a round."""
    lasting: tuple[str, ...] = ()
    """The names in `marks` that last from one fight to the next."""
    room_rules: tuple[str, ...] = ()
    """The switches that belong to one room, and do not travel with a campaign."""
    handicaps: tuple[str, ...] = ()
    """The sheet numbers for which higher is worse."""
    weapon_key: str = "weapon"
    """The sheet's key for the weapon of the plain attack, or for a tuple of such weapons."""
    takes_totals: bool = False
    """Whether a round can use combat totals that players rolled themselves."""

    def __reduce__(self) -> tuple[Callable[[str], "AnyGame"], tuple[str]]:
        """Pickle a game as its key alone, for worker processes."""
        return load_game, (self.key,)


AnyGame = Game[Any, Any, Any]


def load_game(key: str) -> AnyGame:
    game: AnyGame = import_module(f"fracas.core.games.{key}.game").GAME
    return game

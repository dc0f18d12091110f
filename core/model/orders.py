"""Orders. A game declares each of its own once, as a `Verb`, and all else is read from that row."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Final, Generic, Literal, NamedTuple, TypeVar

from fracas.core.model.actions import Action, Kind
from fracas.core.model.modifiers import Terms
from fracas.core.model.names import Roster

S = TypeVar("S")
V = TypeVar("V", bound=str)
R = TypeVar("R")
P = TypeVar("P")

Slot = Literal["action", "defence", "extra"]
"""An order says how to spend the round, how to meet a blow, or something besides."""

Flank = Literal["side", "rear"]

FLANKS: tuple[Flank, ...] = ("side", "rear")
PASS: Final = "pass"
FLEE: Final = "flee"
PASS_HELP = "Does nothing, and is hit as usual."
FLEE_HELP = "Leaves the fight before the round's first die."


class Verb(NamedTuple, Generic[S, V, R, P]):
    """One kind of order. `S`, `V` and `R` are as in `Game`."""

    name: V
    help: str
    handler: P
    """What the game's round does with it."""
    slot: Slot = "action"
    aim: Literal["enemy", "ally"] | None = None
    many: bool = False
    """Whether it takes several targets, joined by `+`."""
    alone: bool = False
    """Whether it clashes with every order of another verb."""
    one_of: str | None = "actions"
    """Orders with the same word here clash. With None it may be given again and again."""
    needs: Callable[[S, R], Mapping[str, object]] | None = None
    """What it reads from its sheet, by name. A value of None is missing."""
    remedy: str = "add it to the sheet"
    """What to do about something that is missing."""
    takes: tuple[Literal["bonus", "flank"], ...] = ("bonus",)
    """The qualifiers that may follow it."""
    wields: tuple[Kind, ...] = ()
    """The kinds of weapon action that `with:` may give it."""
    listed: bool = True
    """If not, it is never typed: it plays the actions of the kind that it is named for."""
    newer: bool = False
    """Whether it came after the first release, and so gives way to an action of its name."""
    also: tuple[str, ...] = ()


AnyVerb = Verb[Any, Any, Any, Any]


class Qualifier(NamedTuple):
    """A word that changes the order before it: `+2`, `x3`, `with:axe` or `rear`."""

    kind: Literal["bonus", "strength", "weapon", "flank"]
    text: str
    number: int = 0
    weapon: Action | None = None


class Order(NamedTuple, Generic[V]):
    verb: V
    slot: Slot = "action"
    targets: tuple[range, ...] = ()
    """Each is a combatant's place in file order, or a group's places."""
    named: str = ""
    """The target as it was written, even if it is not in the encounter."""
    action: Action | None = None
    word: str = ""
    """The action's name, if that is how it was ordered."""
    strength: int = 1
    modifiers: Terms = ()
    flank: Flank | None = None
    qualifiers: tuple[Qualifier, ...] = ()


Orders = tuple[Order[Any], ...]


def order_words(orders: Iterable[Order[Any]], roster: Roster | None = None) -> list[str]:
    """Print orders and their qualifiers, one a word. With a `roster`, targets get whole names."""
    words = []
    for order in orders:
        target = "+".join(map(roster.name_of, order.targets)) if roster else ""
        word, target = order.word or order.verb, target or order.named
        words += [f"{word}:{target}" if target else word, *(it.text for it in order.qualifiers)]
    return words


def orders_text(orders: Iterable[Order[Any]], roster: Roster | None = None) -> str:
    return ", ".join(order_words(orders, roster))


def row_of(kind: Kind, verbs: Sequence[AnyVerb]) -> AnyVerb:
    """The row that plays a kind of action: its own, or else the plain attack's."""
    return next((verb for verb in verbs if not verb.listed and verb.name == kind), verbs[0])


def possible_orders(
    verbs: Sequence[AnyVerb], actions: Mapping[str, Action]
) -> list[AnyVerb | Action]:
    """What a combatant with these actions can be ordered to do."""
    rows = [verb for verb in verbs if verb.listed and verb.name not in actions]
    return [*rows, *(action for action in actions.values() if action.when is None)]


def in_slot(orders: Sequence[Order[V]], slot: Slot) -> list[Order[V]]:
    return [order for order in orders if order.slot == slot]

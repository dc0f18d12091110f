"""Orders. A game declares each of its own once, as a `Verb`, and all else is read from that row."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Final, Generic, Literal, NamedTuple, TypeVar

from fracas.core.model.actions.action import Action, Kind
from fracas.core.model.fight.modifiers import Terms
from fracas.core.model.fight.names import NameIndex

S = TypeVar("S")
V = TypeVar("V", bound=str)
R = TypeVar("R")
P = TypeVar("P")

Slot = Literal["action", "defence", "extra"]
"""Whether an order is the round's action, a defence against attacks, or an extra."""

Flank = Literal["side", "rear"]

FLANKS: tuple[Flank, ...] = ("side", "rear")
PASS: Final = "pass"
FLEE: Final = "flee"
PASS_SPELLINGS = ("move", "ready")
RANDOM: Final = "random"
PASS_HELP = "Does nothing, and is hit as usual."
FLEE_HELP = "Leaves the fight before the round's first die."


class Verb(NamedTuple, Generic[S, V, R, P]):
    """One kind of order. `S`, `V` and `R` are as in `Game`."""

    name: V
    help: str
    handler: P
    """The code that the game's round runs for this order."""
    slot: Slot = "action"
    aim: Literal["enemy", "ally"] | None = None
    many: bool = False
    """Whether the order takes several targets, joined by `+`."""
    alone: bool = False
    """Whether the order clashes with every order of another verb."""
    one_of: str | None = "actions"
    """Orders with the same word here clash. None lets the order be repeated."""
    needs: Callable[[S, R], Mapping[str, object]] | None = None
    """Returns the sheet values that the order needs, by name, with None for a missing one."""
    remedy: str = "add it to the sheet"
    """The advice given when one of `needs` is missing."""
    takes: tuple[Literal["bonus", "flank"], ...] = ("bonus",)
    """The qualifiers that may follow the order."""
    wields: tuple[Kind, ...] = ()
    """The kinds of weapon action that `with:` may name for this order."""
    listed: bool = True
    """False for a verb that is never typed, and only handles actions whose kind is its name."""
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
    """The action's name, if the order named the action and not a verb."""
    strength: int = 1
    modifiers: Terms = ()
    flank: Flank | None = None
    qualifiers: tuple[Qualifier, ...] = ()
    deliberate: bool = False
    """Whether it was given for this very moment, and so lacks a standing order's caution."""
    at_random: bool = False
    """Whether its target is drawn from the standing enemies each time that it is followed."""


Orders = tuple[Order[Any], ...]


def order_words(orders: Iterable[Order[Any]], name_index: NameIndex | None = None) -> list[str]:
    """Format each order and each qualifier as one word. A `name_index` gives targets full names."""
    words = []
    for order in orders:
        target = "+".join(map(name_index.name_of, order.targets)) if name_index else ""
        word = order.word or order.verb
        target = target or order.named
        words += [
            f"{word}:{target}" if target else word,
            *(qualifier.text for qualifier in order.qualifiers),
        ]
    return words


def orders_text(orders: Iterable[Order[Any]], name_index: NameIndex | None = None) -> str:
    return ", ".join(order_words(orders, name_index))


def row_of(kind: Kind, verbs: Sequence[AnyVerb]) -> AnyVerb:
    """Find the verb that handles a kind of action, or else the plain attack."""
    return next((verb for verb in verbs if not verb.listed and verb.name == kind), verbs[0])


def possible_orders(
    verbs: Sequence[AnyVerb], actions: Mapping[str, Action]
) -> list[AnyVerb | Action]:
    """List the verbs and actions that a combatant with these actions can be ordered to use."""
    rows = [verb for verb in verbs if verb.listed and verb.name not in actions]
    return [*rows, *(action for action in actions.values() if action.when is None)]


def in_slot(orders: Sequence[Order[V]], slot: Slot) -> list[Order[V]]:
    return [order for order in orders if order.slot == slot]

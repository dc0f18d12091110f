"""Standing orders: `verb` or `verb:TARGET`."""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple

from fracas.core.errors import FracasError, listed, quoted, suggestion
from fracas.core.model.fields import fold_key
from fracas.core.model.names import Roster


class Verb(NamedTuple):
    name: str
    help: str
    aim: Literal["enemy", "ally"] | None = None
    many: bool = False
    """Whether it takes several targets, joined by `+`."""
    also: tuple[str, ...] = ()


class Order(NamedTuple):
    verb: str
    targets: tuple[range, ...] = ()
    """Each is a combatant's place in file order, or a group's places."""
    named: str = ""
    """The target as it was written, even if it is not in the encounter."""

    @property
    def text(self) -> str:
        return f"{self.verb}:{self.named}" if self.named else self.verb


COMMON_VERBS = (
    Verb("pass", "Does nothing, as when drinking a potion, and is hit as usual."),
    Verb("flee", "Leaves the fight before the round's first die.", also=("run",)),
)


def split_orders(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def read_order(
    text: str, verbs: Sequence[Verb], roster: Roster, allies: range, *, shortened: bool = False
) -> Order:
    """Read one order, for somebody whose side has the places `allies`."""
    word, _, named = (part.strip() for part in text.partition(":"))
    verb = _verb(word, verbs, shortened)
    if not named:
        return Order(verb.name)
    if verb.aim is None:
        raise FracasError(f"{verb.name} takes no target, so drop {quoted(':' + named)}.")
    if verb.aim == "enemy" and len(allies) == len(roster.names) and not roster.exact(named):
        # A roster may aim at enemies that only an encounter will bring.
        return Order(verb.name, (), named)
    names = named.split("+") if verb.many and not roster.exact(named) else [named]
    targets = tuple(roster.find(name, shortened=shortened) for name in names)
    for target in targets:
        if (target[0] in allies) != (verb.aim == "ally"):
            raise FracasError(
                f"{verb.name} needs an {verb.aim}, and {roster.title(target)} is not."
            )
    return Order(verb.name, targets, named)


def _verb(word: str, verbs: Sequence[Verb], shortened: bool) -> Verb:
    key = fold_key(word)
    for verb in verbs:
        if key in map(fold_key, (verb.name, *verb.also)):
            return verb
    started = [verb for verb in verbs if key and fold_key(verb.name).startswith(key)]
    if shortened and len(started) == 1:
        return started[0]
    if shortened and started:
        options = listed(verb.name for verb in started)
        raise FracasError(f"{quoted(word)} could be {options}: type more of the order.")
    names = [verb.name for verb in verbs]
    hint = suggestion(word, names) or f" The orders are {', '.join(names)}."
    raise FracasError(f"unknown order {quoted(word)}.{hint}")


def find(orders: Sequence[Order], verbs: Collection[str]) -> Order | None:
    """The first order with one of these verbs."""
    return next((order for order in orders if order.verb in verbs), None)


def clashes(
    orders: Sequence[Order], *, alone: Collection[str], one_of: Sequence[Collection[str]]
) -> Iterator[str]:
    """Why these orders cannot be followed together."""
    verbs = [order.verb for order in orders]
    if len(verbs) > 1 and (lone := find(orders, alone)):
        yield f"{lone.verb} stands alone: drop it, or the other orders."
        return
    for kind in one_of:
        given = [verb for verb in verbs if verb in kind]
        if len(given) > 1:
            yield f"{listed(given, 'and')} clash: keep one of them."

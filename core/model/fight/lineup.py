"""Who is in a fight, and on which side."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final, Generic, Literal, NamedTuple, Protocol, TypeVar

from fracas.core.model.actions.action import Action, Kind
from fracas.core.model.actions.effects import Effect
from fracas.core.model.fight.names import FOE_SUFFIX, fold_name
from fracas.core.model.keys.amounts import IN_POOLS, STRENGTH, Amount
from fracas.core.model.keys.fields import fold_key
from fracas.core.model.orders.order import Order

if TYPE_CHECKING:
    from fracas.core.model.catalog import Gear

LISTS = ("spells", "equipment")
"""The keys of a sheet that list names, of which the catalog may know only some."""

SideName = Literal["party", "foes"]
Winner = Literal["party", "foes", "draw"]
Status = Literal["standing", "unconscious", "dying", "dead", "fled", "absent", "away"]

PARTY: Final = "party"
FOES: Final = "foes"
DRAW: Final = "draw"
SIDES: tuple[SideName, SideName] = (PARTY, FOES)
STANDING: Final = "standing"
UNCONSCIOUS: Final = "unconscious"
DYING: Final = "dying"
DEAD: Final = "dead"
FLED: Final = "fled"
ABSENT: Final = "absent"
AWAY: Final = "away"
GONE: tuple[Status, ...] = (DEAD, FLED, ABSENT, AWAY)
"""The statuses of fighters that nothing can target or affect."""

S = TypeVar("S")
V = TypeVar("V", bound=str)
R_co = TypeVar("R_co", covariant=True)

Identity = tuple[str, int]
"""A group's folded name and a number in it, from 1. A lone combatant is a group of one."""


Reward = Literal["gold", "xp"]


class SheetDice(NamedTuple):
    """A number on a sheet that is rolled, and then kept from `low` to `high`."""

    key: str
    amount: Amount
    low: int
    high: int
    penalty: int = 0
    """What named armour adds to the number once it is rolled."""


class Combatant(NamedTuple, Generic[S, V]):
    """One combatant as loaded. `S` is its game's sheet, and `V` that game's order names."""

    name: str
    group: str
    number: int
    """The combatant's number within its group, from 1."""
    side: SideName
    sheet: S
    plan: tuple[tuple[Order[V], ...], ...] = ((),)
    """The orders for each round. The last entry repeats from then on."""
    planned: bool = False
    """Whether the sheet has a plan. A plan advances even while other orders replace it."""
    wounds: int = 0
    flee_at: int | None = None
    actions: Mapping[str, Action] = {}
    pools: Mapping[str, int] = {}
    effects: Mapping[str, Effect] = {}
    arrives: int = 1
    natural_weapons: bool = False
    immune: tuple[Kind, ...] = ()
    damage_from: Mapping[str, float] = {}
    away: bool = False
    purse: Mapping[Reward, int] = {}
    """The gold and experience on its sheet, where they are numbers."""
    levels: tuple[int, ...] | None = None
    """The experience that earns each level, from the second."""
    has_a_share: bool = True
    """Whether it takes part in the party's rewards."""
    leads: bool = True
    """Whether it is the first combatant made from its sheet."""
    dice: tuple[SheetDice, ...] = ()
    """The numbers that its sheet gives as dice, in rolling order. `sheet` has their means."""
    gear: tuple["Gear", ...] = ()
    """The entries of the catalog that its sheet names."""
    on_call: str = ""
    """For a summons that has no sheet on its side, the name that it is summoned by."""

    @property
    def actions_in_use(self) -> list[Action]:
        """The actions that its orders name, and those that happen by themselves."""
        ordered = [order.action for order in self.orders if order.action]
        return [*ordered, *(action for action in self.actions.values() if action.when)]

    @property
    def own_and_used_actions(self) -> list[Action]:
        """Its actions, less those of `spells` and `equipment` that no order names."""
        in_use = {action.name for action in self.actions_in_use}
        actions = self.actions.values()
        return [
            action for action in actions if action.named_in not in LISTS or action.name in in_use
        ]

    @property
    def advised_actions(self) -> list[Action]:
        """The actions that `advise` tries.

        `spells` and `equipment` may be mere notes, until an order uses one or the sheet names arms.
        """
        names_arms = any(gear.key not in LISTS for gear in self.gear)
        in_use = names_arms or any(action.named_in for action in self.actions_in_use)
        return [action for action in self.actions.values() if in_use or not action.named_in]

    @property
    def orders(self) -> tuple[Order[V], ...]:
        """All the orders from every round of the plan."""
        return tuple(order for orders in self.plan for order in orders)

    @property
    def steady(self) -> bool:
        """Whether the combatant fights the same way in every round, from its sheet's numbers."""
        special = self.advised_actions or self.effects or self.immune or self.arrives > 1
        special = special or self.away or bool(self.damage_from or self.dice)
        return (
            not special
            and len(self.plan) == 1
            and not any(order.qualifiers for order in self.plan[0])
        )

    @property
    def identity(self) -> Identity:
        return fold_name(self.group), self.number

    @property
    def names(self) -> tuple[str, ...]:
        """The folded names by which an action may summon it: its own, and its group's."""
        if self.on_call:
            return (fold_name(self.on_call),)
        own = fold_name(self.name), fold_name(self.group)
        return *own, *(name.replace(FOE_SUFFIX, "") for name in own)

    def pool_for(self, key: str) -> str | None:
        """Return the entry of `pools` that one of an `Amount`'s keys refers to, if any."""
        return next((name for name in self.pools if IN_POOLS + fold_key(name) == key), None)

    def own_effects(self) -> Mapping[str, Effect]:
        """Return the effects on its sheet, with their sums worked out from that sheet."""
        return {
            name: effect.worked_out(self.starting, lambda _, amount: amount.value(self.starting))
            for name, effect in self.effects.items()
        }

    def starting(self, key: str) -> int:
        """Return the value of one of an `Amount`'s keys as the sheet gives it, or else 0."""
        if pool := self.pool_for(key):
            return self.pools[pool]
        return 1 if key == STRENGTH else getattr(self.sheet, key, None) or 0


AnyCombatant = Combatant[Any, Any]


class Lineup(Protocol[S, V, R_co]):
    """The part of an encounter that a game's rules see."""

    @property
    def rules(self) -> R_co: ...

    @property
    def max_rounds(self) -> int: ...

    @property
    def combatants(self) -> Sequence[Combatant[S, V]]:
        """In file order: the party, then the foes. A combatant's place is its index here."""

    def places(self, side: SideName) -> range: ...

    def distinct(self, side: SideName) -> Iterator[tuple[int, Combatant[S, V]]]: ...


def other_side(side: SideName) -> SideName:
    return FOES if side == PARTY else PARTY

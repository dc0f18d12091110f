"""What happens in a Palladium melee round. `second` is null under alternate timing."""

from typing import Literal, NamedTuple

from fracas.core.dice.evaluation import Roll
from fracas.core.games.palladium.exchange import Outcome, Struck
from fracas.core.games.palladium.rolls import ReactionKind, StrikeOutcome
from fracas.core.model.fight.modifiers import Terms

StrikeKind = Literal["strike", "called-broad", "called-small", "called-field", "breath"]
Hindrance = Literal["time", "pinned", "entangling", "busy"]


class Initiative(NamedTuple):
    """Names from the first to act, each with the totals that it rolled."""

    order: list[str]
    totals: dict[str, list[int]]


class Strike(NamedTuple):
    """A roll to hit. `kind` is strike, breath or a called attack. A miss says what it `needed`."""

    actor: str
    target: str
    second: int | None
    kind: StrikeKind
    weapon: str
    sneak: bool
    roll: Roll
    strike: int
    outcome: StrikeOutcome
    needed: int | None
    ranged: bool
    natural_ar: int | None
    modifiers: Terms


class Defense(NamedTuple):
    """A roll to equal a strike. `kind` is parry, dodge, entangle or roll with impact."""

    actor: str
    kind: ReactionKind
    roll: Roll
    total: int
    strike: int
    critical: bool
    success: bool
    blunted: bool
    modifiers: Terms


class Blow(NamedTuple):
    """A strike's damage, before any roll with impact. Mega-damage changes a point's `worth`."""

    actor: str
    target: str
    amount: int
    outcome: Outcome
    roll: Roll
    extra: int
    on_target: bool | None
    struck: Struck
    worth: int
    bonus: int


class Delay(NamedTuple):
    """Time lost to a dodge or a fumble: seconds, or null for a place in the rotation."""

    actor: str
    amount: int | None


class AttackLost(NamedTuple):
    """An attack that is not made. `reason` is time, pinned, entangling, or busy with an action."""

    actor: str
    second: int | None
    reason: Hindrance


class Pinned(NamedTuple):
    """An entangle has cost the target its next attack."""

    actor: str
    target: str


class Disarmed(NamedTuple):
    """An entangle has cost the target its weapon."""

    actor: str
    target: str


class Dropped(NamedTuple):
    """An effect makes a fighter drop its weapon."""

    actor: str


class Rearmed(NamedTuple):
    """A fighter takes up the weapon that it lost."""

    actor: str


class SavingThrow(NamedTuple):
    """A roll to resist what it is made `against`."""

    actor: str
    against: str
    roll: Roll
    total: int
    needed: int
    success: bool


class NoDodge(NamedTuple):
    """A save by dodging is not tried: the fighter makes no defence, or the action is `harmless`."""

    actor: str
    against: str
    harmless: bool


Event = (
    Rearmed
    | Dropped
    | SavingThrow
    | NoDodge
    | Initiative
    | Strike
    | Defense
    | Blow
    | Delay
    | AttackLost
    | Pinned
    | Disarmed
)

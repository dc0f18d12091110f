"""What happens in a round of any game. Each game adds events of its own.

An event's class names its type in JSON, and its docstring describes it in the reference.
"""

from typing import Literal, NamedTuple

from fracas.core.dice.evaluation import Roll
from fracas.core.model.actions.action import Kind
from fracas.core.model.fight import lineup
from fracas.core.model.fight.modifiers import Terms

Lack = Literal[
    "weapon",
    "second-weapon",
    "shield",
    "spell",
    "breath",
    "patient",
    "ward",
    "caster",
    "strength",
    "lost-weapon",
    "target",
    "points",
    "wound",
    "need",
    "up-to",
    "once",
    "summons",
    "broken",
    "second-shot",
]
"""The reasons why an order can turn out to be impossible."""


Cause = Kind | Literal["hits", "damage", "effect", "fatigue", "spite", "mishap", "bleeding", "gm"]
"""The causes of lost health."""


Departure = Literal["rounds", "upkeep", "summoner", "lost", "over", "dropped"]
"""The reasons why a summons goes away."""


class Damage(NamedTuple):
    """A loss of health. `amount` is what was really lost, so a monster's stops at its last MR."""

    actor: str | None
    target: str
    amount: int
    cause: Cause
    hits: int
    stopped: Terms
    track: str
    before: int
    after: int
    left: dict[str, int]
    source: str | None
    effects: Terms


class Absorbed(NamedTuple):
    """Hits that cost no health. `effects` are those that changed what `stopped` them."""

    actor: str | None
    target: str
    cause: Cause
    hits: int
    stopped: Terms
    left: dict[str, int]
    source: str | None
    effects: Terms


class Status(NamedTuple):
    """A combatant's status has changed. One that `was` absent has arrived."""

    actor: str
    status: lineup.Status
    was: lineup.Status


class Pass(NamedTuple):
    """A combatant does nothing."""

    actor: str


class Fallback(NamedTuple):
    """An order that has become impossible. `reason` says why in words."""

    actor: str
    order: str
    lacks: Lack
    about: str = ""


class Retarget(NamedTuple):
    """A named target that is no longer standing gives way to the default one."""

    actor: str
    target: str
    named: str


class RandomTarget(NamedTuple):
    """The target of an order is drawn from the enemies who are standing."""

    actor: str
    target: str
    roll: Roll


class Used(NamedTuple):
    """An action is taken. A weapon that has damage and no notes is told only as an attack."""

    actor: str
    target: str | None
    action: str
    kind: Kind
    strength: int
    targets: list[str]
    notes: str | None
    second: int | None


class Spent(NamedTuple):
    """Points are paid from a pool, for the action or order that is the `source`."""

    actor: str
    amount: int
    pool: str
    before: int
    after: int
    source: str


class Reload(NamedTuple):
    """An order is spent on reloading, and `left` more will be."""

    actor: str
    action: str
    left: int
    second: int | None


class Rolls(NamedTuple):
    """The dice of an action or an effect. `what` is damage, healing, or the key that is rolled."""

    actor: str
    target: str
    amount: int
    what: str
    source: str
    roll: Roll
    times: int


class Healed(NamedTuple):
    """`amount` is the health that was regained. The target `had` less than is `left`."""

    actor: str | None
    target: str
    amount: int
    source: str
    had: dict[str, int]
    left: dict[str, int]


class Affected(NamedTuple):
    """An effect lands, and `replaces` any of its name. `unchanged` are keys the target lacks."""

    actor: str | None
    target: str
    effect: str
    rounds: int | None
    changes: dict[str, object]
    replaces: dict[str, object] | None
    unchanged: list[str]
    lasting: bool
    seconds: int | None


class EffectEnded(NamedTuple):
    """An effect ends. It is `unpaid` if that is for want of upkeep."""

    target: str
    effect: str
    unpaid: bool = False


class Scaled(NamedTuple):
    """Damage is multiplied: `by` a made save, or by a kind or a word under `damage_from`."""

    target: str
    amount: int
    before: int
    times: float
    by: str


class Warded(NamedTuple):
    """A ward takes `amount` of some damage, and can take `left` more."""

    target: str
    amount: int
    effect: str
    left: int


class Summoned(NamedTuple):
    """The target is called, and comes at the start of the next round."""

    actor: str
    target: str
    action: str
    rounds: int | None


class Dismissed(NamedTuple):
    """A summons ends. `reason` is rounds, upkeep, summoner, lost, over or dropped."""

    actor: str
    target: str
    action: str
    reason: Departure


class Modified(NamedTuple):
    """The table has given the next roll a modifier."""

    actor: str
    amount: int


SharedEvent = (
    Damage
    | Absorbed
    | Status
    | Pass
    | Fallback
    | Retarget
    | RandomTarget
    | Used
    | Spent
    | Reload
    | Rolls
    | Healed
    | Affected
    | EffectEnded
    | Scaled
    | Warded
    | Summoned
    | Dismissed
    | Modified
)

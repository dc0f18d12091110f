"""What happens in a turn of The Fantasy Trip."""

from typing import Literal, NamedTuple

from fracas.core.dice.evaluation import Roll
from fracas.core.games.tft.exchange import DefenceKind
from fracas.core.games.tft.rolls import Grade
from fracas.core.model.fight.modifiers import Terms

Loss = Literal["drop", "break", "disarm"]
Doing = Literal["defending", "dodging", "getting up", "rearming"]


class TurnOrder(NamedTuple):
    """Everyone's adjDX in the order of acting, the dice of any ties, and who goes `first`."""

    adj_dx: dict[str, int]
    ties: dict[str, list[int]]
    first: list[str]


class Attack(NamedTuple):
    """A roll to hit. It is `free` after an opening. `adj_dx` includes the `modifiers`."""

    actor: str
    target: str
    weapon: str
    roll: Roll
    adj_dx: int
    grade: Grade
    free: bool
    ranged: bool
    modifiers: Terms


class Defense(NamedTuple):
    """A roll to meet a blow. `kind` is parry or block, and it stops `times` its roll."""

    actor: str
    target: str
    kind: DefenceKind
    roll: Roll
    adj_dx: int
    grade: Grade
    times: int
    modifiers: Terms


class Hits(NamedTuple):
    """`kind` is damage for the attacker's roll, and parry or block for the defender's."""

    actor: str
    amount: int
    kind: Literal["damage"] | DefenceKind
    roll: Roll
    plus: int
    times: int


class WeaponLost(NamedTuple):
    """A weapon leaves a figure's hand. `how` is drop, break or disarm."""

    actor: str
    weapon: str
    how: Loss


class ShieldLost(NamedTuple):
    """A fumbled block has cost a figure its shield."""

    actor: str


class Reeling(NamedTuple):
    """A wound has put a figure at -2 DX, `until` the end of the next turn or its next action."""

    actor: str
    until: Literal["turn", "action"]


class KnockedDown(NamedTuple):
    """A wound or a spell has felled a figure until the end of the next turn."""

    actor: str


class Occupied(NamedTuple):
    """A turn without an attack. `doing` is defending, dodging, getting up or rearming."""

    actor: str
    doing: Doing


class NewOption(NamedTuple):
    """A figure that began the turn defending, dodging or passing takes other orders."""

    actor: str


class Casting(NamedTuple):
    """The roll for a spell. Its grade `multiplies` its damage, or else its healing and rounds."""

    actor: str
    action: str
    roll: Roll
    adj_dx: int
    grade: Grade
    modifiers: Terms
    multiplies: bool


class SavingRoll(NamedTuple):
    """A roll to resist what it is made `against`. `save` is as in 3/DX."""

    actor: str
    against: str
    save: str
    roll: Roll
    needed: int
    success: bool
    modifiers: Terms


Event = (
    Casting
    | SavingRoll
    | TurnOrder
    | Attack
    | Defense
    | Hits
    | WeaponLost
    | ShieldLost
    | Reeling
    | KnockedDown
    | Occupied
    | NewOption
)

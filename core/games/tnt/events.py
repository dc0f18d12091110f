"""What happens in a round of Tunnels & Trolls."""

from typing import Literal, NamedTuple

from fracas.core.dice.evaluation import Roll
from fracas.core.games.tnt.saves import Save
from fracas.core.model.fight.lineup import SideName
from fracas.core.model.fight.modifiers import Terms

Using = Literal["melee", "missile", "spell"]
Trick = Literal["called-shot", "killing-blow", "mess-with-mage", "shoot"]


class Attack(NamedTuple):
    """Dice and adds. `using` is melee, missile or spell. `adds` includes the `effects`."""

    actor: str
    amount: int
    using: Using
    weapon: str
    roll: Roll
    adds: int
    penalty: int
    modifiers: Terms
    effects: Terms


class Parry(NamedTuple):
    """A parry: `amount` is held back, and `total` goes to the side."""

    actor: str
    amount: int
    total: int


class AllOut(NamedTuple):
    """An all-out attack: `amount` is the bonus for ST, and `armor` what is left."""

    actor: str
    amount: int
    total: int
    armor: int
    save: Save | None
    mishap: int


class Shot(NamedTuple):
    """The roll for a shot. `trick` is called-shot, killing-blow, mess-with-mage or shoot."""

    actor: str
    target: str
    amount: int
    trick: Trick
    save: Save
    modifiers: Terms


class MageSave(NamedTuple):
    """A mage who was messed with for `amount` tries to keep the spell."""

    actor: str
    amount: int
    save: Save | None
    disrupted: bool


class Cast(NamedTuple):
    """A spell that was not lost, and the points that it deals."""

    actor: str
    target: str
    amount: int


class Totals(NamedTuple):
    """The sides' totals. The loser shares `amount`: the difference, less the `direct` points."""

    party: int
    foes: int
    loser: SideName | None
    dealt: int
    amount: int
    shares: dict[str, int]
    direct: int


class Spite(NamedTuple):
    """The sixes that a side rolled."""

    side: SideName
    amount: int


class Unscathed(NamedTuple):
    """The share that a made shot drops."""

    actor: str
    amount: int


class Forfeit(NamedTuple):
    """The share that a missed killing blow costs."""

    actor: str
    target: str
    amount: int


class Soak(NamedTuple):
    """A blocker takes over `amount` of its ward's `hits`."""

    actor: str
    target: str
    amount: int
    hits: int
    save: Save | None


class RollWithPunch(NamedTuple):
    """`amount` of the `hits` are avoided, and come off the next attack."""

    actor: str
    amount: int
    hits: int
    save: Save | None


class Subdual(NamedTuple):
    """Hits taken as subdual, and the `rounds` for which they knock the target out."""

    actor: str
    target: str
    hits: int
    save: Save | None
    rounds: int


class FirstAid(NamedTuple):
    """A healer's roll. `amount` is the CON that was regained."""

    actor: str
    target: str
    amount: int
    save: Save | None


class DeathsDoor(NamedTuple):
    """A dying character's roll. `amount` is the CON that was regained."""

    actor: str
    amount: int
    save: Save | None


class Berserk(NamedTuple):
    """A berserker's throws. There are none if the total was rolled at the table."""

    actor: str
    amount: int
    throws: list[list[int]]
    lowered_by: int
    times: int
    modifiers: Terms


class Casting(NamedTuple):
    """The SR on IQ for a spell that has a level."""

    actor: str
    action: str
    save: Save
    modifiers: Terms


class SavingRoll(NamedTuple):
    """A roll to resist what it is made `against`."""

    actor: str
    against: str
    attribute: str
    save: Save


class OutOfStrength(NamedTuple):
    """ST has fallen to 0, which may be `fatal`. `amount` more must come back before ST rises."""

    actor: str
    amount: int
    fatal: bool


class TakenOut(NamedTuple):
    """An action takes the target out of the round, so its roll of `amount` counts for nothing."""

    actor: str
    target: str
    action: str
    amount: int


Event = (
    Berserk
    | OutOfStrength
    | TakenOut
    | Casting
    | SavingRoll
    | Attack
    | Parry
    | AllOut
    | Shot
    | MageSave
    | Cast
    | Totals
    | Spite
    | Unscathed
    | Forfeit
    | Soak
    | RollWithPunch
    | Subdual
    | FirstAid
    | DeathsDoor
)

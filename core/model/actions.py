"""Actions: a combatant's own weapons, spells and items, as its sheet describes them."""

from typing import Any, Literal, NamedTuple

from fracas.core.model.amounts import Amount
from fracas.core.model.effects import Effect

Kind = Literal["melee", "ranged", "spell", "item"]
On = Literal["enemy", "enemies", "ally", "allies", "self"]

SheetPool = Literal["st", "wiz", "ppe", "isp"]
"""The numbers on a game's sheet that can be spent."""
WEAPONS: tuple[Kind, ...] = ("melee", "ranged")


class Cost(NamedTuple):
    points: int
    pool: str


class SaveToMake(NamedTuple):
    """A roll to resist. By game, `number` is a level, a count of dice or a target number."""

    text: str
    number: int
    attribute: str


class Trigger(NamedTuple):
    on: Literal["start", "round", "sixes"]
    sixes: int = 0


class Action(NamedTuple):
    name: str = ""
    kind: Kind = "melee"
    on: On = "enemy"
    cost: Cost | None = None
    damage: Amount | None = None
    heal: Amount | None = None
    effect: Effect | None = None
    rounds: int | None = None
    save: SaveToMake | None = None
    bonus: int = 0
    max_strength: int = 1
    upkeep: Cost | None = None
    reload: int = 0
    when: Trigger | None = None
    notes: str | None = None
    own: Any = None
    """The game-specific keys, as that game's `Dialect.own_keys`."""
    written: tuple[str, ...] = ()
    """The keys that the file gave explicitly."""

    @property
    def is_weapon(self) -> bool:
        return self.kind in WEAPONS and self.when is None

    @property
    def aim(self) -> Literal["enemy", "ally"] | None:
        """The kind of target that an order for this action may name, if any."""
        return self.on if self.on == "enemy" or self.on == "ally" else None

    @property
    def hostile(self) -> bool:
        return self.on == "enemy" or self.on == "enemies"

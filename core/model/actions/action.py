"""Actions: a combatant's own weapons, spells and items, as its sheet describes them."""

from contextlib import suppress
from typing import Any, Literal, NamedTuple

from fracas.core.errors import DiceError
from fracas.core.model.actions.effects import Effect
from fracas.core.model.keys.amounts import OF_THE_TARGET, Amount
from fracas.core.model.keys.fields import fold_key
from fracas.core.model.keys.sums import Lookup, Sum, Sums

Kind = Literal["melee", "ranged", "spell", "item"]
On = Literal["enemy", "enemies", "ally", "allies", "self", "everyone"]

SheetPool = Literal["st", "wiz", "ppe", "isp"]
"""The numbers on a game's sheet that can be spent."""
WEAPONS: tuple[Kind, ...] = ("melee", "ranged")
SEVERAL: tuple[On, ...] = ("enemies", "allies", "everyone")

Discounts = tuple[tuple[str, int], ...]
"""Points that come off a cost, each with its reason."""


class Cost(NamedTuple):
    points: int
    pool: str
    sum: Sum | None = None
    """Gives the points, if they are written as a sum."""
    discounts: Discounts = ()

    def at_strength(self, strength: int) -> int:
        """Return the whole cost of a use. Discounts come off it once, and leave at least 1."""
        whole = self.points * strength
        if whole and self.discounts:
            return max(1, whole - sum(points for _, points in self.discounts))
        return whole

    @property
    def points_text(self) -> str:
        return self.sum.amount.text if self.sum else str(self.points)


class SaveToMake(NamedTuple):
    """A roll to resist. By game, `number` is a level, a count of dice or a target number."""

    text: str
    number: int
    attribute: str
    half: bool = False
    """Whether a made save halves the damage, where it would otherwise stop it."""
    sum: Sum | None = None
    """Gives the number, if it is written as a sum. `text` then has the sum in it."""
    stat: int | None = None
    """A value to roll on in place of the attribute."""

    def with_number(self, number: int) -> "SaveToMake":
        """Put the value of the save's sum in the sum's place."""
        assert self.sum
        text = self.text.replace(self.sum.amount.text, str(number))
        return self._replace(text=text, number=number, sum=None)


class GameTime(NamedTuple):
    """The length of an effect, where it is written as a time, such as `1d6 hours`."""

    text: str
    units: int | Sum
    unit_seconds: int
    round_seconds: int

    def in_rounds(self, units: int) -> int:
        """Convert so many of its units to whole rounds, rounding up."""
        return -(-units * self.unit_seconds // self.round_seconds)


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
    lasting: bool = False
    """Whether the effect goes from room to room until it is ended."""
    up_to: int | None = None
    once: bool = False
    summon: str | None = None
    ends: tuple[str, ...] = ()
    """It ends each effect that has one of these words in its name."""
    own: Any = None
    """The game-specific keys, as that game's `Dialect.own_keys`."""
    written: tuple[str, ...] = ()
    """The keys that the file gave explicitly."""
    named_in: str = ""
    """For an action from a catalog, the sheet's key that names it, such as `spells`."""
    also: tuple[str, ...] = ()
    """Its other names in the catalog, by which it can be ordered too."""
    sums: Sums = ()
    """The numbers that `worked_out` fills in as the action is used. They hold stand-ins."""
    target_sums: Sums = ()
    """The numbers that `against` fills in, since they use `@target`."""
    rolled_rounds: Sum | GameTime | None = None
    """Gives `rounds` for each target, if that is written as a sum or a time."""
    keys: tuple[str, ...] = ()
    """The `@` keys that are read as a use begins. Damage and healing read the sheet later."""
    users_numbers: tuple[tuple[str, int], ...] = ()
    """Once a use has begun, the values of `keys` for `target_sums`."""

    @property
    def is_weapon(self) -> bool:
        return self.kind in WEAPONS and self.when is None

    @property
    def aim(self) -> Literal["enemy", "ally"] | None:
        """The kind of target that the action is aimed at, if it has just one."""
        return self.on if self.on == "enemy" or self.on == "ally" else None

    @property
    def hostile(self) -> bool:
        return self.on == "enemy" or self.on == "enemies" or self.on == "everyone"

    @property
    def strikes_by_itself(self) -> bool:
        """Whether it is an automatic action of a weapon's kind, whose damage meets armour."""
        return self.kind in WEAPONS and self.when is not None

    @property
    def can_be_renewed(self) -> bool:
        """Whether a second use may improve on its effect: a ward, a duration, or sums."""
        if self.effect is None:
            return False
        has_a_duration = bool(self.rounds or self.rolled_rounds)
        return has_a_duration or self.effect.absorbs is not None or bool(self.effect.sums)

    @property
    def once_key(self) -> str:
        """What `once` goes by: the action's name and its save together."""
        if self.save is None:
            return fold_key(self.name)
        return f"{fold_key(self.name)}: {fold_key(self.save.attribute)} {self.save.number}"

    def amounts(self) -> list[tuple[str, Amount]]:
        """List the keys that hold dice or a sum, each with its amount."""
        length = self.rolled_rounds
        units = length.units if isinstance(length, GameTime) else length
        rounds = units.amount if isinstance(units, Sum) else None
        own = (("damage", self.damage), ("heal", self.heal), ("rounds", rounds))
        return [
            *((key, amount) for key, amount in own if amount),
            *((key, number.amount) for key, number in (*self.sums, *self.target_sums)),
            *(("effect", amount) for _, amount in (self.effect.amounts() if self.effect else ())),
        ]

    def greatest_strength(self, lookup: Lookup) -> int:
        """Return `max_strength`, worked out if it is a sum. An impossible sum is reported later."""
        with suppress(DiceError):
            if most := dict(self.sums).get("max_strength"):
                return most.value(lookup)
        return self.max_strength

    def worked_out(self, lookup: Lookup) -> "Action":
        """Replace each of `sums` with its value."""
        return self._with_values(self.sums, lookup)

    def against(self, sheet: object) -> "Action":
        """Replace each of `target_sums` with its value for a target who has this sheet."""
        if not self.target_sums:
            return self
        users = dict(self.users_numbers)
        return self._with_values(
            self.target_sums, lambda key: users[key] if key in users else targets_number(sheet, key)
        )

    def _with_values(self, sums: Sums, lookup: Lookup) -> "Action":
        values: dict[str, Any] = {}
        for key, written in sums:
            number = written.value(lookup)
            if key == "cost" or key == "upkeep":
                values[key] = getattr(self, key)._replace(points=number)
            elif key == "save" and self.save:
                values[key] = self.save.with_number(number)
            elif key in self._fields:
                values[key] = number
            else:
                values["own"] = values.get("own", self.own)._replace(**{key: number})
        return self._replace(**values)


def targets_number(sheet: object, key: str) -> int:
    """Return the value of `@target.KEY`: the number on the sheet, or 0 if it has none."""
    return getattr(sheet, key.removeprefix(OF_THE_TARGET)) or 0

"""Effects: named changes to a combatant."""

from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple, TypeVar

from fracas.core.model.keys.amounts import Amount
from fracas.core.model.keys.sums import Lookup, Sum, Sums

S = TypeVar("S")


class NumberChange(NamedTuple):
    """An amount added to a sheet's number, and the range that the result is clamped to."""

    key: str
    by: int
    low: int
    high: int


class Effect(NamedTuple):
    changes: tuple[NumberChange, ...] = ()
    weapon_times: int = 1
    to_be_hit: int = 0
    hurt: Amount | None = None
    heal: Amount | None = None
    unconscious: bool = False
    flees: bool = False
    absorbs: int | None = None
    falls: bool = False
    drops: bool = False
    until: Literal["hurt"] | None = None
    ward_ar: int | None = None
    sums: Sums = ()
    """The numbers that `worked_out` fills in, in rolling order. They hold stand-ins."""

    def amounts(self) -> list[tuple[str, Amount]]:
        """List the keys that hold dice or a sum, each with its amount."""
        each_round = (("hurt", self.hurt), ("heal", self.heal))
        return [
            *((key, amount) for key, amount in each_round if amount),
            *((key, number.amount) for key, number in self.sums),
        ]

    def worked_out(self, lookup: Lookup, value: Callable[[str, Sum], int]) -> "Effect":
        """Replace each sum with its `value`, and write the `@` keys into `hurt` and `heal`."""
        values: dict[str, Any] = {key: value(key, number) for key, number in self.sums}
        changes = [change._replace(by=values.pop(change.key, change.by)) for change in self.changes]
        for key, amount in (("hurt", self.hurt), ("heal", self.heal)):
            if amount and amount.keys:
                values[key] = amount.settled([lookup(key_name) for key_name in amount.keys])
        return self._replace(changes=tuple(changes), sums=(), **values)

    def names(self, key: str) -> bool:
        """Whether the effect gives a change to a number, even a change of 0."""
        return any(change.key == key for change in self.changes)

    def change_to(self, key: str) -> int:
        by = 0
        for change in self.changes:
            if change.key == key:
                by += change.by
        return by

    def table(self) -> dict[str, object]:
        """Return the effect as a table, in the form that a file uses."""
        table: dict[str, object] = {change.key: change.by for change in self.changes}
        for key, value in self._asdict().items():
            if key not in ("changes", "sums") and value != self._field_defaults[key]:
                table[key] = value.text if isinstance(value, Amount) else value
        return table | {key: number.amount.text for key, number in self.sums}


class ActiveEffect(NamedTuple):
    """An effect given to a combatant during play, as opposed to one on its sheet."""

    effect: Effect
    rounds: int | None = None
    """The whole rounds left, counted between rounds. None lasts for the rest of the fight."""
    kept_by: str | None = None
    """The name of the combatant who pays the upkeep."""
    travels: bool = False
    """Whether the effect carries over to the next room."""
    upkeep: int | None = None
    """The points of upkeep, if the action gives them as a sum."""
    whole: int | None = None
    """What a ward could absorb when it landed. It is None until the ward takes some damage."""
    round_seconds: int | None = None
    """The length of a round, if the effect was given for a time, and so is shown as one."""

    def seconds(self, rounds: int | None) -> int | None:
        """Convert the rounds that it has left to seconds, if it was given for a time."""
        return rounds * self.round_seconds if rounds and self.round_seconds else None

    def table(self) -> dict[str, object]:
        own = {
            "rounds": self.rounds,
            "kept_by": self.kept_by,
            "travels": self.travels or None,
            "upkeep": self.upkeep,
            "whole": self.whole,
            "round_seconds": self.round_seconds,
        }
        return self.effect.table() | {key: value for key, value in own.items() if value is not None}


def with_effects(sheet: S, effects: Iterable[Effect]) -> S:
    """Add the effects' changes to a sheet, then clamp each total. A missing number stays None."""
    numbers: Any = sheet
    sums: dict[str, int] = {}
    values = {}
    for key, by, low, high in (change for effect in effects for change in effect.changes):
        if (number := getattr(numbers, key)) is not None:
            sums[key] = sums.get(key, number) + by
            values[key] = max(low, min(high, sums[key]))
    return numbers._replace(**values) if values else sheet

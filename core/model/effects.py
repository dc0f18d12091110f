"""Effects: named changes to a combatant."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

from fracas.core.model.amounts import Amount

S = TypeVar("S")


class NumberChange(NamedTuple):
    """What is added to a number on a sheet, and the range that the number stays in."""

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

    def change_to(self, key: str) -> int:
        return sum(change.by for change in self.changes if change.key == key)

    def table(self) -> dict[str, object]:
        """As a file has it."""
        table: dict[str, object] = {change.key: change.by for change in self.changes}
        for key, value in self._asdict().items():
            if key != "changes" and value != self._field_defaults[key]:
                table[key] = value.text if isinstance(value, Amount) else value
        return table


class ActiveEffect(NamedTuple):
    """An effect that is on a combatant, and is not its sheet's own."""

    effect: Effect
    rounds: int | None = None
    """The whole rounds that it has left, between rounds. None is for the rest of the fight."""
    kept_by: str | None = None
    """Who pays its upkeep."""
    travels: bool = False
    """Whether it goes on to the next room."""

    def table(self) -> dict[str, object]:
        own = {"rounds": self.rounds, "kept_by": self.kept_by, "travels": self.travels or None}
        return self.effect.table() | {key: it for key, it in own.items() if it is not None}


def with_effects(sheet: S, effects: Iterable[Effect]) -> S:
    """The sheet with the changes summed, and then kept in range. A missing number stays missing."""
    numbers: Any = sheet
    sums: dict[str, int] = {}
    values = {}
    for key, by, low, high in (change for effect in effects for change in effect.changes):
        if (number := getattr(numbers, key)) is not None:
            sums[key] = sums.get(key, number) + by
            values[key] = max(low, min(high, sums[key]))
    return numbers._replace(**values) if values else sheet

"""A character while it is being made. Each game's `character.py` fills one in."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from fracas.core.dice.evaluation import Roll
from fracas.core.dice.sources import Dice
from fracas.core.model.catalog import Entry, Sort


class KeyRoll(NamedTuple):
    """A roll that went into one key of the sheet."""

    key: str
    roll: Roll
    remark: str = ""
    """What was done with the total, such as `x2`."""


class Draft:
    """The sheet so far, which starts with the keys that the GM gave."""

    def __init__(
        self,
        dice: Dice,
        sheet: dict[str, Any],
        numbers: Mapping[str, int],
        kindred: Entry | None,
        entries: Sequence[Entry],
        named_by: Callable[[str], list[Entry]],
        spells_called: Callable[[str], list[Entry]],
    ) -> None:
        self.dice = dice
        self.sheet = sheet
        self.numbers = dict(numbers)
        """The value of each of the sheet's keys that is a number."""
        self.kindred = kindred
        self.entries = entries
        """The whole catalog."""
        self.named_by = named_by
        """Lists the entries that one of the given keys names."""
        self.spells_called = spells_called
        self.rolls: list[KeyRoll] = []
        self.warnings: list[str] = []

    def roll(self, key: str, dice: int, sides: int = 6, remark: str = "") -> Roll:
        roll = self.dice.pool(dice, sides, key, self.sheet["name"], True)
        self.rolls.append(KeyRoll(key, roll, remark))
        return roll

    def remark_on_the_last_roll(self, remark: str) -> None:
        self.rolls[-1] = self.rolls[-1]._replace(remark=remark)

    def give(self, key: str, number: int) -> None:
        self.sheet[key] = self.numbers[key] = number

    def meets_the_needs_of(self, entry: Entry) -> bool:
        return all(self.numbers.get(key, 1) >= least for key, least in entry.needs.items())

    def usable(self, sort: Sort) -> list[Entry]:
        """List the entries of one sort whose needs the character meets."""
        return [
            entry for entry in self.entries if entry.sort == sort and self.meets_the_needs_of(entry)
        ]


def greatest_needs(entries: Iterable[Entry]) -> dict[str, int]:
    """Return the least numbers with which each of some entries can be used."""
    needs: dict[str, int] = {}
    for entry in entries:
        for key, least in entry.needs.items():
            needs[key] = max(least, needs.get(key, 0))
    return needs


def best_weapon(weapons: Iterable[Entry]) -> Entry | None:
    """Choose the weapon with the greatest mean damage, and of those the cheapest."""
    means = []
    for weapon in weapons:
        damage = weapon.action.damage if weapon.action else None
        if damage and not damage.keys:
            means.append((damage.dice.low + damage.dice.high, -(weapon.price or 0), weapon))
    return max(means, key=lambda row: row[:2])[2] if means else None

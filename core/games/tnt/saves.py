"""Saving rolls."""

from typing import NamedTuple

from fracas.core.dice.evaluation import Roll
from fracas.core.dice.notation import parse
from fracas.core.dice.sources import Dice, Stake
from fracas.core.games.tnt.editions import EDITIONS

_DOUBLES_ADD_AND_ROLL_OVER = parse("2d6daro")
_BASE = 15
_PER_LEVEL = 5


class Save(NamedTuple):
    """A saving roll. Its results are properties, so exact odds compute only what is read."""

    roll: Roll
    level: int
    attribute: int
    floor: int
    target: int
    effects: tuple[tuple[str, int], ...] = ()
    """Each effect's change to the attribute, filled in only for the log."""

    @property
    def reported(self) -> tuple[str, ...]:
        return "level", "target", "total", "margin", "success"

    @property
    def total(self) -> int:
        return self.roll.total

    @property
    def success(self) -> bool:
        return self.roll.reaches(self.target)

    @property
    def margin(self) -> int:
        return self.roll.total - self.target

    @property
    def missed_by(self) -> int:
        return 0 if self.success else -self.margin

    @property
    def depends_on_edition(self) -> bool:
        return _target(self.level, self.attribute) < max(
            edition.floor for edition in EDITIONS.values()
        )

    @property
    def ap(self) -> int:
        return self.roll.total * self.level

    @property
    def level_made(self) -> int:
        if not self.roll.reaches(self.floor):
            return 0
        return max(0, (self.total + self.attribute - _BASE) // _PER_LEVEL)

    def made_by(self, at_most: int) -> int:
        """Return the margin of success, capped at `at_most`, or 0 for a failure."""
        if not self.success:
            return 0
        return at_most if self.roll.reaches(self.target + at_most) else self.margin


def _target(level: int, attribute: int) -> int:
    return _BASE + _PER_LEVEL * level - attribute


def _stake(what: str, who: str, level: int, attribute: int, floor: int) -> Stake:
    least = max(floor, _target(level, attribute))
    return Stake(_DOUBLES_ADD_AND_ROLL_OVER, what, who, least=least, graded=True)


def saving_roll(
    dice: Dice, what: str, who: str = "", *, level: int, attribute: int, floor: int
) -> Save:
    """Roll against an attribute, with any bonus already added to it."""
    while dice.players and (by := dice.players.stake(_stake(what, who, level, attribute, floor))):
        attribute += by
    roll = dice.roll(_DOUBLES_ADD_AND_ROLL_OVER, what, who)
    target = _target(level, attribute)
    return Save(roll, level, attribute, floor, target if target > floor else floor)

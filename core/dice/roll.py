"""A roll from the `roll` command, with or without a target."""

from typing import NamedTuple

from fracas.core.dice.evaluation import Roll
from fracas.core.dice.sources import Dice
from fracas.core.dice.tree import Comparison, Expression


class FreeRoll(NamedTuple):
    roll: Roll
    comparison: Comparison | None = None
    target: Roll | None = None

    @property
    def total(self) -> int:
        return self.roll.total

    @property
    def success(self) -> bool | None:
        roll, comparison, target = self
        if target is None:
            return None
        if comparison in ("=", "<>"):
            equal = _at_least(roll, target, 0) and not _at_least(roll, target, 1)
            return equal == (comparison == "=")
        reached = _at_least(roll, target, 1 if comparison in (">", "<=") else 0)
        return reached == (comparison in (">", ">="))


def _at_least(roll: Roll, target: Roll, margin: int) -> bool:
    """Whether the roll is at least the target plus `margin`."""
    # Exact odds split a roll in two for `reaches`, but into all its values for `total`. So the
    # target's total is only read if it has no dice.
    if target.expression and target.expression.pools:
        return not target.reaches(roll.total - margin + 1)
    return roll.reaches(target.total + margin)


def free_roll(dice: Dice, expression: Expression) -> FreeRoll:
    roll = dice.roll(expression, expression.comment or expression.text)
    if expression.test is None:
        return FreeRoll(roll)
    comparison, target = expression.test
    if isinstance(target, int):
        return FreeRoll(roll, comparison, Roll(target))
    return FreeRoll(roll, comparison, dice.roll(target, f"target {target.text}"))

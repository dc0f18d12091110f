"""A free roll, with or without a target."""

from typing import NamedTuple

from fracas.core.dice.evaluation import Roll
from fracas.core.dice.sources import Dice
from fracas.core.dice.tree import Expression, Pool


class FreeRoll(NamedTuple):
    roll: Roll
    test: tuple[str, int] | None

    @property
    def total(self) -> int:
        return self.roll.total

    @property
    def success(self) -> bool | None:
        if self.test is None:
            return None
        operator, number = self.test
        if operator == "=":
            return self.roll.reaches(number) and not self.roll.reaches(number + 1)
        reached = self.roll.reaches(number + 1 if operator in (">", "<=") else number)
        return reached if operator[0] == ">" else not reached


def free_roll(dice: Dice, expression: Expression) -> FreeRoll:
    return FreeRoll(dice.roll(expression, expression.comment or expression.text), expression.test)


def looks_like_a_count(expression: Expression) -> bool:
    """Whether other rollers would read this comparison as counting dice, as in `10d10>=8`."""
    pool, test = expression.root, expression.test
    if not isinstance(pool, Pool) or test is None:
        return False
    return pool.bare and pool.dice >= 3 and test[1] <= pool.sides

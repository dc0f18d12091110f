"""A roll that a player has already made, of which only the total is known."""

from fracas.core.dice.bounds import ENDLESS, bounds
from fracas.core.dice.evaluation import Roll
from fracas.core.dice.sources import Dice
from fracas.core.dice.tree import Expression
from fracas.core.errors import DiceError


class GivenRoll(Dice):
    """Gives `total` for the first roll, or the first called `what`. `others` makes the rest.

    The total is that of the dice alone, without any flat bonus.
    """

    def __init__(self, others: Dice, total: int, what: str | None) -> None:
        self._others = others
        self._total: int | None = total
        self._what = what

    def roll(self, expression: Expression, what: str, who: str = "", by_face: bool = False) -> Roll:
        total = self._total
        if total is None or self._what not in (None, what):
            return self._others.roll(expression, what, who, by_face)
        if total == 0 and bounds(expression)[:2] == (1, 100):
            total = 100  # Percentile dice show it as 00.
        _refuse_if_impossible(expression, total)
        self._total = None
        # Only now may people be asked for dice, or they would be asked for this roll too.
        self.players = self._others.players
        self._others.record_total(expression, what, total)
        return Roll(total + expression.flat)


def _refuse_if_impossible(expression: Expression, total: int) -> None:
    low, high, _ = bounds(expression)
    if low <= total + expression.flat <= high:
        return
    possible = f"{int(low - expression.flat)} or more"
    if high != ENDLESS:
        possible = f"{int(low - expression.flat)} to {int(high - expression.flat)}"
    raise DiceError(
        f"the dice can show {possible}, not {total}: give their total without any bonus"
    )

"""The source for simulations: seeded, keeping no record, and one draw for a whole roll."""

from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from random import Random

from fracas.core.dice.distribution import distribution
from fracas.core.dice.evaluation import Roll, Thrown, roll_pool, total_of
from fracas.core.dice.nested import roll_nested
from fracas.core.dice.sources import Dice, RollOff, stream, throw
from fracas.core.dice.tree import Expression, Pool, plain
from fracas.core.dice.weights import Work
from fracas.core.errors import OutOfReach

# These keep the tables small and quick to build. A larger roll is thrown die by die.
_LARGEST_TABLE = 400
_STEPS_A_TABLE = 40_000

_Table = tuple[list[float], list[Roll]]


class QuickDice(Dice):
    """Draws each total from the roll's exact distribution."""

    def __init__(self, seed: str) -> None:
        self._generator = Random()
        self._random = self._generator.random
        self._family = stream(seed).getrandbits(64) << 64
        self._tables: dict[str, _Table | None] = {}
        self._pools: dict[tuple[int, int], tuple[Expression, _Table | None]] = {}

    def start_fight(self, number: int) -> None:
        """Reseed for a fight, so that its dice do not depend on which process plays it, or when."""
        self._generator.seed(self._family + number)

    def roll(self, expression: Expression, what: str, who: str = "", by_face: bool = False) -> Roll:
        if not by_face:
            try:
                table = self._tables[expression.text]
            except KeyError:
                table = self._tables[expression.text] = _table(expression)
            if table:
                return table[1][bisect(table[0], self._random())]
        if expression.nested:
            return roll_nested(expression, self._roll_pool)
        if len(pools := expression.pools) == 1 and pools[0].bare and expression.additive:
            pool = pools[0]
            faces = throw(self._random, pool.dice, pool.sides)
            total = sum(faces)
            return Roll(total + expression.flat, expression, (Thrown(pool, total, faces),))
        thrown = []
        for pool in expression.pools:  # A comprehension would cost a call for each roll.
            thrown.append(roll_pool(pool, self._faces))
        return Roll(total_of(expression, thrown), expression, thrown)

    def pool(self, dice: int, sides: int, what: str, who: str = "", by_face: bool = False) -> Roll:
        try:
            expression, table = self._pools[dice, sides]
        except KeyError:
            expression = plain(dice, sides)
            table = _table(expression)
            self._pools[dice, sides] = expression, table
        if table and not by_face:
            return table[1][bisect(table[0], self._random())]
        return self.roll(expression, what, who, True)

    def roll_by_pool(self, expression: Expression, what: str, who: str = "") -> Roll:
        return self.roll(expression, what, who, by_face=True)

    def break_tie(self, names: Sequence[str], sides: int, what: str) -> RollOff:
        """Shuffle the names, since a roll-off between equals makes every order as likely."""
        order = list(range(len(names)))
        for last in range(1, len(order)):
            other = int(self._random() * (last + 1))
            order[last], order[other] = order[other], order[last]
        return RollOff(order, [])

    def _roll_pool(self, pool: Pool) -> Thrown:
        return roll_pool(pool, self._faces)

    def _faces(self, dice: int, sides: int) -> list[int]:
        return throw(self._random, dice, sides)


@lru_cache(maxsize=256)
def _table(expression: Expression) -> _Table | None:
    """Build a roll's cumulative table, or None if too large. Cached across `QuickDice` objects."""
    try:
        weights, total = distribution(expression, Work(_STEPS_A_TABLE))
    except OutOfReach:
        return None
    if len(weights) > _LARGEST_TABLE:
        return None
    values = sorted(weights)
    at_most = [below / total for below in accumulate(weights[value] for value in values)]
    return at_most, [Roll(value) for value in values]

"""The totals of one roll made many times, with no record of each."""

from fracas.core.dice.sources import SeededDice
from fracas.core.dice.tree import Expression, Pool, kept

# The faces of all the rolls are held at once.
_MOST_DICE = 100


def bulk_totals(expression: Expression, dice: SeededDice, times: int) -> list[int] | None:
    """Total one pool, plain or with keeps, and its adds, from the dice that `roll` would throw.

    For any other roll, return None and throw nothing.
    """
    if not expression.additive or len(expression.pools) != 1:
        return None
    [pool] = expression.pools
    only_keeps = Pool(pool.text, pool.dice, pool.sides, pool.bare, keeps=pool.keeps)
    if pool._replace(label=None, sort=None) != only_keeps or not 0 < pool.dice <= _MOST_DICE:
        return None
    faces = iter(dice.faces(pool.dice * times, pool.sides))
    throws = zip(*[faces] * pool.dice, strict=True)
    adds = expression.flat
    if not pool.keeps:
        return [sum(throw, adds) for throw in throws]
    places = slice(*kept(pool.keeps, pool.dice))
    return [sum(throw[places], adds) for throw in map(sorted, throws)]

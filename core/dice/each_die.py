"""Listing a rolled pool's dice, each marked as dropped, rerolled or exploded."""

from typing import NamedTuple

from fracas.core.dice.evaluation import Thrown, values_of
from fracas.core.dice.tree import kept_places


class Die(NamedTuple):
    """One rolled die. With compounding, the first die has the whole sum and later ones 0."""

    face: int
    value: int
    dropped: bool = False
    rerolled: bool = False
    exploded: bool = False
    extra: bool = False
    """Whether an explosion added this die."""


def each_die(thrown: Thrown) -> list[Die]:
    """List a pool's dice, each reroll and explosion beside the die that caused it."""
    pool = thrown.pool
    replaced = thrown.replaced or {}
    runs = thrown.runs or [[face] for face in thrown.faces or ()]
    values = values_of(pool, runs)
    kept = kept_places(pool.keeps, values)
    # For each of the values, the dice that made it.
    makers: list[list[Die]] = []
    for index, run in enumerate(runs):
        for step, face in enumerate(run):
            if not step:
                makers.append(
                    [Die(old, pool.value_of(old), rerolled=True) for old in replaced.get(index, ())]
                )
            elif not pool.compound:
                makers.append([])
            place = len(makers) - 1
            value = 0 if step and pool.compound else pool.clamp(values[place])
            exploded = step < len(run) - 1
            makers[place].append(Die(face, value, place not in kept, False, exploded, step > 0))
    if pool.sort:
        order = sorted(range(len(values)), key=values.__getitem__, reverse=pool.sort == "falling")
        makers = [makers[place] for place in order]
    return [die for dice in makers for die in dice]

"""The exact distribution of an expression."""

from collections import Counter
from functools import partial
from operator import add

from fracas.core.dice.mixed_keep_odds import kept_from_unlike
from fracas.core.dice.nested import sized
from fracas.core.dice.pool_odds import charge_least, pool_distribution
from fracas.core.dice.tree import Expression, Pool, Term, fold, kept, operate
from fracas.core.dice.weights import (
    Distribution,
    Work,
    certain,
    combined,
    gathered,
    mixed,
    repeated,
)
from fracas.core.errors import OutOfReach

_STEPS_A_SIZE = 200


def distribution(expression: Expression, work: Work, reach: int = 0) -> Distribution:
    """Find a distribution. Open ends are exact to `reach`, with the tiny rest lumped last."""
    return fold(
        expression.root,
        certain,
        partial(_term, work, reach),
        lambda operator, left, right: combined(left, right, partial(operate, operator), work),
    )


def _term(work: Work, reach: int, term: Term) -> Distribution:
    if isinstance(term, Pool):
        return pool_distribution(term, reach, work)
    if term.pool is None:
        alike = Counter(part.root for part in term.parts)
        members = {part.root: part for part in term.parts}
        kinds = [(distribution(members[root], work, reach), n) for root, n in alike.items()]
        return kept_from_unlike(kinds, *kept(term.keeps, len(term.parts)), int, work)
    counts, sizes = [distribution(part, work, reach).weights for part in term.parts]
    work.spend(_STEPS_A_SIZE * len(counts) * len(sizes))
    pools = [
        (counts[dice] * sizes[sides], sized(term.pool, dice, sides))
        # Take the largest pools first, so that too much work is refused early.
        for dice in sorted(counts, reverse=True)
        for sides in sorted(sizes, reverse=True)
    ]
    charge_least((pool for _, pool in pools), work.forecast())
    return mixed(((share, pool_distribution(pool, reach, work)) for share, pool in pools), work)


def sixes_distribution(expression: Expression, work: Work) -> Distribution:
    if any(pool.rolled_size for pool in expression.pools):
        raise OutOfReach("the sixes of dice with a rolled count or sides have no exact odds")
    dice_by_sixes: Counter[int] = Counter()
    for pool in expression.pools:
        if pool.sides == 6:
            if pool.reroll or pool.reroll_once or pool.explode or pool.matching:
                raise OutOfReach("the sixes of dice that roll again have no exact odds")
            dice_by_sixes[pool.values.count(6)] += pool.dice
    found = certain(0)
    for sixes, dice in dice_by_sixes.items():
        die = gathered([(0, 6 - sixes), (1, sixes)])
        found = combined(found, repeated(die, dice, work), add, work)
    return found

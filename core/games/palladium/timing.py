"""The Timing Chart. The primer does not print its own, so these figures are this project's."""

from functools import cache

SECONDS = 15
MAX_ATTACKS = 15


@cache
def seconds(attacks: int) -> tuple[int, ...]:
    """Return the second of each attack: the middle of its equal share of the round."""
    middles = (-(-SECONDS * (2 * k - 1) // (2 * attacks)) for k in range(1, attacks + 1))
    return tuple(min(SECONDS - 1, second) for second in middles)


def dodge_time(attacks: int) -> int:
    """Return the seconds that a dodge costs: enough to cost only a novice an attack."""
    return {1: 8, 2: 4, 3: 2}.get(attacks, 1)

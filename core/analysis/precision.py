"""Playing only as many fights as it takes to know the win rate well enough."""

from math import ceil

from fracas.core.analysis.simulation import Runner, Trial
from fracas.core.analysis.tally import Z_95, Tally

_LEAST_STEP = 100


def most_needed(margin: float) -> int:
    """Estimate the fights needed for a margin of error in the worst case, an even match."""
    return max(_LEAST_STEP, ceil((Z_95 / margin) ** 2 / 4))


def is_within(tally: Tally, margin: float) -> bool:
    low, high = tally.interval()
    return max(tally.win_rate - low, high - tally.win_rate) <= margin


def simulate_within(trial: Trial, margin: float, most: int, run: Runner) -> Tally:
    """Simulate until the win rate is within `margin`, checking after each 10% more fights."""
    tally = Tally()
    while tally.fights < most:
        step = _LEAST_STEP * max(1, tally.fights // (10 * _LEAST_STEP))
        tally.add(run(trial, range(tally.fights, min(most, tally.fights + step))))
        if is_within(tally, margin):
            break
    return tally

"""The summed results of many fights."""

from collections import Counter
from math import sqrt

from fracas.core.model.fight.lineup import PARTY, SIDES, SideName

Z_95 = 1.959963984540054


class Costs:
    """The health and points that combatants lost, summed over some fights."""

    def __init__(self) -> None:
        self.health: Counter[int] = Counter()
        """Health lost by place, net of healing."""
        self.spent: Counter[tuple[int, str]] = Counter()
        """Points spent, by place and pool."""
        self.missing: Counter[int] = Counter()
        """By place, the fights that a rolled `count` left the combatant out of."""

    def fights_with(self, place: int, fights: int) -> int:
        """Count which of the fights had a combatant. It is at least 1, to divide by."""
        return max(1, fights - self.missing[place])

    def add(self, other: "Costs") -> None:
        self.health.update(other.health)
        self.spent.update(other.spent)
        self.missing.update(other.missing)


class Tally:
    """Results held as counts, so that splitting fights among workers cannot change them.

    A run through several rooms counts as one fight, with the result of its last room.
    """

    def __init__(self) -> None:
        self.wins: Counter[str | None] = Counter()
        self.rounds: Counter[int] = Counter()
        self.party_deaths = 0
        """Fights in which at least one of the party died."""
        self.all_down = 0
        """Fights that the party lost with none of it dead and none fled."""
        # By a combatant's place:
        self.downs: Counter[int] = Counter()
        self.deaths: Counter[int] = Counter()
        # By a room's number, from 0:
        self.ended_in: Counter[int] = Counter()
        self.fatal_in: Counter[int] = Counter()
        """Runs in which one of the party died in that room."""
        self.costs_in_wins = Costs()
        self.other_costs = Costs()
        # Only for a paired trial:
        self.won = dict.fromkeys(SIDES, 0)
        """For each side, a bit mask of the fights that it won, by fight number."""
        self.trace = 0
        """A checksum of the dice."""

    def add(self, other: "Tally") -> None:
        self.wins.update(other.wins)
        self.rounds.update(other.rounds)
        self.party_deaths += other.party_deaths
        self.all_down += other.all_down
        self.downs.update(other.downs)
        self.deaths.update(other.deaths)
        self.ended_in.update(other.ended_in)
        self.fatal_in.update(other.fatal_in)
        self.costs_in_wins.add(other.costs_in_wins)
        self.other_costs.add(other.other_costs)
        self.won = {side: self.won[side] | other.won[side] for side in SIDES}
        self.trace += other.trace

    def signature(self) -> tuple[object, ...]:
        """Return a key that is equal for two paired trials whose fights all went alike."""
        costs = self.costs
        counts = self.rounds, self.downs, self.deaths, costs.health, costs.spent
        return self.trace, *self.won.values(), *(frozenset(count.items()) for count in counts)

    @property
    def costs(self) -> Costs:
        costs = Costs()
        costs.add(self.costs_in_wins)
        costs.add(self.other_costs)
        return costs

    @property
    def fights(self) -> int:
        return self.wins.total()

    @property
    def win_rate(self) -> float:
        return self.wins[PARTY] / self.fights

    @property
    def duration(self) -> float:
        return sum(rounds * fights for rounds, fights in self.rounds.items()) / self.fights

    @property
    def death_rate(self) -> float:
        return self.party_deaths / self.fights

    def reached(self, room: int) -> int:
        return sum(runs for last, runs in self.ended_in.items() if last >= room)

    def interval(self, side: SideName = PARTY, z: float = Z_95) -> tuple[float, float]:
        """Wilson's interval for how often a side wins."""
        wins = self.wins[side]
        fights = self.fights
        spread = z * sqrt(wins * (fights - wins) / fights + z * z / 4)
        low, high = ((wins + z * z / 2 + edge) / (fights + z * z) for edge in (-spread, spread))
        return 0.0 if wins == 0 else low, 1.0 if wins == fights else high

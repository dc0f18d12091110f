"""Finding the orders that give a side its best chance, by racing them on the same dice."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil, sqrt
from typing import NamedTuple

from fracas.core.analysis.choices import (
    Candidate,
    openings,
    present_candidate,
    rounds_behind,
    steady_candidates,
)
from fracas.core.analysis.simulation import ManyRunner, Trial
from fracas.core.analysis.tally import Z_95, Tally
from fracas.core.model.fight.encounter import Encounter, build_battle
from fracas.core.model.fight.lineup import DEAD, FLED, SideName

_HEATS = 8
_SHORTEST_HEAT = 8
_DROPPED_AT = 1.7
"""Drop a plan this many standard errors behind the leader. Reporting a gap needs `Z_95`."""
_SHOWS_TWINS = 50
"""Two plans count as the same once this many of their fights go exactly alike."""


class Contender:
    def __init__(self, choice: Candidate) -> None:
        self.choice = choice
        self.tally = Tally()


class Contest:
    """Compares plans by how often they win for a side, and counts the fights that it plays."""

    def __init__(self, trial: Trial, side: SideName, run: ManyRunner) -> None:
        self.side = side
        self.encounter = trial.encounter
        self.fights = 0
        self._trial = trial
        self._run = run
        self._own = trial.encounter.places(side)
        self._draws = 0

    def go_on_with(self, choice: Candidate) -> None:
        """Adopt a plan, and switch to new dice so that earlier luck cannot favour it again."""
        self.encounter = choice.followed_in(self.encounter)
        self._draws += 1

    def run_up_to(self, entrants: Sequence[Contender], fights: int) -> None:
        """Simulate each entrant until it has played `fights` fights in all."""
        trial = self._trial._replace(seed=f"{self._trial.seed}/advice/{self._draws}", paired=True)
        trials = (
            trial._replace(encounter=entrant.choice.followed_in(self.encounter))
            for entrant in entrants
        )
        tasks = zip(
            trials, [range(entrant.tally.fights, fights) for entrant in entrants], strict=True
        )
        for entrant, tally in zip(entrants, self._run(tasks), strict=True):
            entrant.tally.add(tally)
            self.fights += tally.fights

    def race(self, entrants: Sequence[Contender], budget: int, keep_first: bool) -> list[Contender]:
        """Play heats, dropping weak entrants after each. Return the survivors, best first."""
        left = list(entrants)
        fights = 0
        kept = left[:1] if keep_first else []
        for heat in range(1, _HEATS + 1):
            share = budget // (_HEATS + 1 - heat) // len(left)
            step = max(share, _SHORTEST_HEAT if heat == 1 else 0)
            budget = max(0, budget - step * len(left))
            fights = fights + step
            self.run_up_to(left, fights)
            ranked = self.ranked(without_twins(left))
            # The number of entrants shrinks by the same factor in each heat, down to two.
            room = ceil(2 * (len(entrants) / 2) ** (1 - heat / _HEATS))
            close = [
                entrant for entrant in ranked[:room] if self.lead(ranked[0], entrant) < _DROPPED_AT
            ]
            left = [entrant for entrant in left if entrant in close or entrant in kept]
            if len(left) == 1:
                break
        return self.ranked(left)

    def ranked(self, entrants: Sequence[Contender]) -> list[Contender]:
        """Sort entrants from best to worst, with those dropped from a race last."""

        def sort_key(entrant: Contender) -> tuple[int, int, bool, int, int]:
            tally = entrant.tally
            lost = tally.costs.health.items()
            harm = sum(points if place in self._own else -points for place, points in lost)
            downs = sum(tally.downs[place] for place in self._own)
            return -tally.fights, -tally.wins[self.side], entrant.choice.never_fights, downs, harm

        return sorted(entrants, key=sort_key)

    def lead(self, one: Contender, other: Contender) -> float:
        """Measure `one`'s lead in standard errors, by McNemar's test on paired fights."""
        first = one.tally.won[self.side]
        second = other.tally.won[self.side]
        ahead = (first & ~second).bit_count()
        behind = (second & ~first).bit_count()
        return (ahead - behind) / sqrt(ahead + behind) if ahead != behind else 0.0

    def alike(self, one: Contender, other: Contender) -> bool:
        """Whether the gap between two entrants could be chance alone."""
        return abs(self.lead(one, other)) <= Z_95

    def preferred(self, entrants: Sequence[Contender]) -> Contender:
        """Pick the entrant that changes the orders least, among those level with the leader."""
        ranked = self.ranked(entrants)
        best = [entrant for entrant in ranked if self.alike(ranked[0], entrant)]
        return min(
            best,
            key=lambda entrant: (
                entrant.choice.never_fights,
                not entrant.choice.present,
                entrant.choice.has_opening,
            ),
        )


def without_twins(entrants: Sequence[Contender]) -> list[Contender]:
    """Keep only the first of any entrants whose fights all went alike, die for die."""
    if entrants[0].tally.fights < _SHOWS_TWINS:
        return list(entrants)
    first: dict[object, Contender] = {}
    for entrant in entrants:
        first.setdefault((entrant.tally.signature(), entrant.choice.never_fights), entrant)
    return list(first.values())


_OPENINGS_LISTED = 3
_ENOUGH_FOR_EACH = 60
"""A race may exceed its budget of fights in order to give each option this many."""
# These two are multiples of the number of fights that is asked for.
_RACE = 1.8
_SIDES_VERDICT = 2


class Verdict(NamedTuple):
    """The results of the advised and the present orders, on dice not used to choose them."""

    advised: Tally
    baseline: Tally
    fights: int
    """The total number of fights played, both to choose and to judge."""


class Option(NamedTuple):
    choice: Candidate
    tally: Tally
    noise: bool
    """Whether its gap to the advised option could be chance alone."""


class RankedOptions(NamedTuple):
    options: list[Option]
    """The advised option, then the rest from best to worst."""
    steady: Candidate
    """The best option that keeps the same orders in every round."""
    verdict: Verdict


class SideAdvice(NamedTuple):
    choices: list[Candidate]
    verdict: Verdict


def ranking_cost(choices: Sequence[Candidate], fights: int) -> int:
    return int(fights * (len(choices) + _RACE + _OPENINGS_LISTED + 2))


def rank(trial: Trial, choices: Sequence[Candidate], fights: int, run: ManyRunner) -> RankedOptions:
    """Rank one combatant's choices and its best opening moves, playing `fights` of each."""
    contest = Contest(trial, trial.encounter.combatants[choices[0].places[0]].side, run)
    entrants = list(map(Contender, choices))
    contest.run_up_to(entrants, fights)
    steady = without_twins([entrant for entrant in entrants if not entrant.choice.has_opening])
    if plans := _openings(trial, [entrant.choice for entrant in contest.ranked(steady)]):
        left = contest.race(list(map(Contender, plans)), int(_RACE * fights), keep_first=False)
        # A race can stop at any count, so replay the finalists for the same number as the rest.
        finalists = [Contender(entrant.choice) for entrant in left[:_OPENINGS_LISTED]]
        contest.run_up_to(finalists, fights)
        entrants += finalists
    listed = steady + [entrant for entrant in without_twins(entrants) if entrant.choice.has_opening]
    advised = contest.preferred(listed)
    options = [Option(advised.choice, advised.tally, noise=False)]
    for entrant in contest.ranked(listed):
        if entrant is not advised:
            options.append(Option(entrant.choice, entrant.tally, contest.alike(advised, entrant)))
    held = contest.preferred(steady) if advised.choice.has_opening else advised
    verdict = _judge(trial, [advised.choice], fights, contest.fights, run)
    return RankedOptions(options, held.choice, verdict)


def side_cost(encounter: Encounter, side: SideName, fights: int) -> int:
    return int(2 * fights * (_RACE * len(list(_units(encounter, side))) + _SIDES_VERDICT))


def advise_side(trial: Trial, side: SideName, fights: int, run: ManyRunner) -> SideAdvice:
    """Find a side's best orders by racing each member's options while the others keep theirs.

    It makes two passes. The second also tries the first pass's best orders as opening moves.
    """
    contest = Contest(trial, side, run)
    fighters = build_battle(trial.encounter, trial.state).fighters
    chosen = {
        unit: present_candidate(trial.encounter, unit) for unit in _units(trial.encounter, side)
    }
    turns = 2 * [
        unit for unit in chosen if any(fighters[n].status not in (DEAD, FLED) for n in unit)
    ]
    budget = int(_RACE * fights) * len(turns)
    ranks: dict[range, dict[object, int]] = {}
    for turn, places in enumerate(turns):
        earlier = ranks.get(places)
        contest.go_on_with(chosen[places])
        entrants = list(map(Contender, _choices(trial, contest.encounter, places, earlier)))
        share = (budget - contest.fights) // (len(turns) - turn)
        least = len(entrants) * min(fights // 10, _ENOUGH_FOR_EACH)
        left = contest.race(entrants, max(share, least), keep_first=True)
        ranks[places] = {
            entrant.choice.meaning: n for n, entrant in enumerate(contest.ranked(entrants))
        }
        if not (best := contest.preferred(left).choice).present:
            first = present_candidate(trial.encounter, places)
            chosen[places] = first if best.meaning == first.meaning else best
        # Winning may take changes to two members. So if no option wins, follow the closest one
        # until this member's second turn.
        hopeless = not earlier and not left[0].tally.wins[side]
        contest.go_on_with(left[0].choice if hopeless else best)
    advice = list(chosen.values())
    return SideAdvice(advice, _judge(trial, advice, _SIDES_VERDICT * fights, contest.fights, run))


def _choices(
    trial: Trial, encounter: Encounter, places: range, earlier: Mapping[object, int] | None
) -> list[Candidate]:
    """List the candidates for one race. With `earlier` ranks, add openings from the best."""
    present, *others = steady_candidates(encounter, places, trial.state)
    if not earlier:
        return [present, *others]
    ranked = sorted(
        [present, *others], key=lambda entrant: earlier.get(entrant.meaning, len(earlier))
    )
    return [present, *others, *_openings(trial, ranked)]


def _units(encounter: Encounter, side: SideName) -> Iterator[range]:
    """Yield the places that are advised together: whole groups, unless their orders differ."""
    combatants = encounter.combatants
    for places in encounter.runs(encounter.places(side)):
        if not encounter.may_take_part(combatants[places[0]]):
            continue
        if all(combatants[place].plan == combatants[places[0]].plan for place in places):
            yield places
        else:
            yield from (range(place, place + 1) for place in places)


def _openings(trial: Trial, ranked: Sequence[Candidate]) -> list[Candidate]:
    fighter = build_battle(trial.encounter, trial.state).fighters[ranked[0].places[0]]
    return openings(trial.encounter, ranked, rounds_behind(fighter, trial.state.round))


def _judge(
    trial: Trial, advice: Sequence[Candidate], fights: int, played: int, run: ManyRunner
) -> Verdict:
    """Compare advised and present orders on `simulate`'s dice, so that it can repeat them."""
    advised = trial.encounter
    for choice in advice:
        if not choice.present:
            advised = choice.followed_in(advised)
    trials = [trial] if advised is trial.encounter else [trial, trial._replace(encounter=advised)]
    tallies = list(run((one_trial, range(fights)) for one_trial in trials))
    return Verdict(tallies[-1], tallies[0], played + fights * len(trials))

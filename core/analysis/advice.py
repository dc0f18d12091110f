"""Finding the orders that give a side its best chance, by racing them on the same dice."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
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
from fracas.core.model.encounter import Encounter, build_battle
from fracas.core.model.lineup import DEAD, FLED, SideName

_HEATS = 8
_SHORTEST_HEAT = 8
_DROPPED_AT = 1.7
"""How many standard errors behind the leader one may be. A race may be bolder than a verdict."""
_SHOWS_TWINS = 50
"""So many fights that go exactly alike are taken to show that two plans are one."""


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
        self._trial, self._run = trial, run
        self._own = trial.encounter.places(side)
        self._draws = 0

    def go_on_with(self, choice: Candidate) -> None:
        """Later races get new dice, so that luck which favoured a plan does not do so again."""
        self.encounter = choice.followed_in(self.encounter)
        self._draws += 1

    def run_up_to(self, entrants: Sequence[Contender], fights: int) -> None:
        """Bring each up to so many fights."""
        trial = self._trial._replace(seed=f"{self._trial.seed}/advice/{self._draws}", paired=True)
        trials = (
            trial._replace(encounter=it.choice.followed_in(self.encounter)) for it in entrants
        )
        tasks = zip(trials, [range(it.tally.fights, fights) for it in entrants], strict=True)
        for entrant, tally in zip(entrants, self._run(tasks), strict=True):
            entrant.tally.add(tally)
            self.fights += tally.fights

    def race(self, entrants: Sequence[Contender], budget: int, keep_first: bool) -> list[Contender]:
        """Those who are left at the end, from the leader down. All have played the same fights."""
        left, fights = list(entrants), 0
        kept = left[:1] if keep_first else []
        for heat in range(1, _HEATS + 1):
            share = budget // (_HEATS + 1 - heat) // len(left)
            step = max(share, _SHORTEST_HEAT if heat == 1 else 0)
            budget, fights = max(0, budget - step * len(left)), fights + step
            self.run_up_to(left, fights)
            ranked = self.ranked(without_twins(left))
            # The field shrinks by the same factor in each heat, down to two.
            room = ceil(2 * (len(entrants) / 2) ** (1 - heat / _HEATS))
            close = [it for it in ranked[:room] if self.lead(ranked[0], it) < _DROPPED_AT]
            left = [each for each in left if each in close or each in kept]
            if len(left) == 1:
                break
        return self.ranked(left)

    def ranked(self, entrants: Sequence[Contender]) -> list[Contender]:
        """Those who dropped out of a race come after those who went on."""

        def sort_key(entrant: Contender) -> tuple[int, int, bool, int, int]:
            tally = entrant.tally
            lost = tally.costs.health.items()
            harm = sum(points if place in self._own else -points for place, points in lost)
            downs = sum(tally.downs[place] for place in self._own)
            return -tally.fights, -tally.wins[self.side], entrant.choice.idle, downs, harm

        return sorted(entrants, key=sort_key)

    def lead(self, one: Contender, other: Contender) -> float:
        """In standard errors, by McNemar's test, which counts the fights that only one won."""
        first, second = one.tally.won[self.side], other.tally.won[self.side]
        ahead, behind = (first & ~second).bit_count(), (second & ~first).bit_count()
        return (ahead - behind) / sqrt(ahead + behind) if ahead != behind else 0.0

    def alike(self, one: Contender, other: Contender) -> bool:
        """Whether the gap between them could be chance alone."""
        return abs(self.lead(one, other)) <= Z_95

    def preferred(self, entrants: Sequence[Contender]) -> Contender:
        """Among those that are as good as the leader, the one that asks for the least change."""
        ranked = self.ranked(entrants)
        best = [each for each in ranked if self.alike(ranked[0], each)]
        return min(best, key=lambda it: (it.choice.idle, not it.choice.present, it.choice.opens))


def without_twins(entrants: Sequence[Contender]) -> list[Contender]:
    """Of those whose fights all went alike, die for die, only the first."""
    if entrants[0].tally.fights < _SHOWS_TWINS:
        return list(entrants)
    first: dict[object, Contender] = {}
    for entrant in entrants:
        first.setdefault((entrant.tally.signature(), entrant.choice.idle), entrant)
    return list(first.values())


_OPENINGS_LISTED = 3
_ENOUGH_FOR_EACH = 60
"""A race of many options may go past its share of fights, to have this many for each."""
# These two are multiples of the number of fights that is asked for.
_RACE = 1.8
_SIDES_VERDICT = 2


class Verdict(NamedTuple):
    """The advised orders and the present ones, on dice that had no part in the choice."""

    advised: Tally
    baseline: Tally
    fights: int
    """All that were played, to choose and to judge."""


class Option(NamedTuple):
    choice: Candidate
    tally: Tally
    noise: bool
    """Whether its gap to the advised option could be chance alone."""


class RankedOptions(NamedTuple):
    options: list[Option]
    """The advised one, and then the rest from the best down."""
    steady: Candidate
    """The one to prefer among those that are held for the whole fight."""
    verdict: Verdict


class SideAdvice(NamedTuple):
    choices: list[Candidate]
    verdict: Verdict


def ranking_cost(choices: Sequence[Candidate], fights: int) -> int:
    """About the most fights that `rank` plays."""
    return int(fights * (len(choices) + _RACE + _OPENINGS_LISTED + 2))


def rank(trial: Trial, choices: Sequence[Candidate], fights: int, run: ManyRunner) -> RankedOptions:
    """Each of the `choices` is played so many times, and so are the best openings."""
    contest = Contest(trial, trial.encounter.combatants[choices[0].places[0]].side, run)
    entrants = list(map(Contender, choices))
    contest.run_up_to(entrants, fights)
    steady = without_twins([each for each in entrants if not each.choice.opens])
    if plans := _openings(trial, [each.choice for each in contest.ranked(steady)]):
        left = contest.race(list(map(Contender, plans)), int(_RACE * fights), keep_first=False)
        # A race stops at any number of fights, and the list needs the same for all.
        finalists = [Contender(each.choice) for each in left[:_OPENINGS_LISTED]]
        contest.run_up_to(finalists, fights)
        entrants += finalists
    listed = steady + [each for each in without_twins(entrants) if each.choice.opens]
    advised = contest.preferred(listed)
    options = [Option(advised.choice, advised.tally, noise=False)]
    for entrant in contest.ranked(listed):
        if entrant is not advised:
            options.append(Option(entrant.choice, entrant.tally, contest.alike(advised, entrant)))
    held = contest.preferred(steady) if advised.choice.opens else advised
    verdict = _judge(trial, [advised.choice], fights, contest.fights, run)
    return RankedOptions(options, held.choice, verdict)


def side_cost(encounter: Encounter, side: SideName, fights: int) -> int:
    """About the most fights that `advise_side` plays."""
    return int(2 * fights * (_RACE * len(list(_units(encounter, side))) + _SIDES_VERDICT))


def advise_side(trial: Trial, side: SideName, fights: int, run: ManyRunner) -> SideAdvice:
    """Go through the side twice, racing each one's orders while the others keep theirs.

    The second time, the orders that did best the first time are tried as openings too.
    """
    contest, fighters = (
        Contest(trial, side, run),
        build_battle(trial.encounter, trial.state).fighters,
    )
    chosen = {it: present_candidate(trial.encounter, it) for it in _units(trial.encounter, side)}
    turns = 2 * [it for it in chosen if any(fighters[n].status not in (DEAD, FLED) for n in it)]
    budget = int(_RACE * fights) * len(turns)
    ranks: dict[range, dict[object, int]] = {}
    for turn, places in enumerate(turns):
        earlier = ranks.get(places)
        contest.go_on_with(chosen[places])
        entrants = list(map(Contender, _choices(trial, contest.encounter, places, earlier)))
        share = (budget - contest.fights) // (len(turns) - turn)
        least = len(entrants) * min(fights // 10, _ENOUGH_FOR_EACH)
        left = contest.race(entrants, max(share, least), keep_first=True)
        ranks[places] = {it.choice.meaning: n for n, it in enumerate(contest.ranked(entrants))}
        if not (best := contest.preferred(left).choice).present:
            first = present_candidate(trial.encounter, places)
            chosen[places] = first if best.meaning == first.meaning else best
        # A fight may take two changes to win. So where nothing wins, what came nearest is
        # followed until this one's second turn.
        hopeless = not earlier and not left[0].tally.wins[side]
        contest.go_on_with(left[0].choice if hopeless else best)
    advice = list(chosen.values())
    return SideAdvice(advice, _judge(trial, advice, _SIDES_VERDICT * fights, contest.fights, run))


def _choices(
    trial: Trial, encounter: Encounter, places: range, earlier: Mapping[object, int] | None
) -> list[Candidate]:
    """`earlier` is where each came in the last race, if there was one."""
    present, *others = steady_candidates(encounter, places)
    if not earlier:
        return [present, *others]
    ranked = sorted([present, *others], key=lambda it: earlier.get(it.meaning, len(earlier)))
    return [present, *others, *_openings(trial, ranked)]


def _units(encounter: Encounter, side: SideName) -> Iterator[range]:
    """Those who get their orders together: a group, unless its members' orders differ already."""
    combatants = encounter.combatants
    for _, members in groupby(encounter.places(side), lambda place: combatants[place].group):
        places = list(members)
        if all(combatants[place].plan == combatants[places[0]].plan for place in places):
            yield range(places[0], places[-1] + 1)
        else:
            yield from (range(place, place + 1) for place in places)


def _openings(trial: Trial, ranked: Sequence[Candidate]) -> list[Candidate]:
    fighter = build_battle(trial.encounter, trial.state).fighters[ranked[0].places[0]]
    return openings(trial.encounter, ranked, rounds_behind(fighter, trial.state.round))


def _judge(
    trial: Trial, advice: Sequence[Candidate], fights: int, played: int, run: ManyRunner
) -> Verdict:
    """These are the dice of a plain simulation, which can therefore repeat the figures."""
    advised = trial.encounter
    for choice in advice:
        if not choice.present:
            advised = choice.followed_in(advised)
    trials = [trial] if advised is trial.encounter else [trial, trial._replace(encounter=advised)]
    tallies = list(run((each, range(fights)) for each in trials))
    return Verdict(tallies[-1], tallies[0], played + fights * len(trials))

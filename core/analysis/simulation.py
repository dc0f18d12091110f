"""Playing many fights and counting the results, with the same rules code as `fight`."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from fracas.core.analysis.rerolling import Reroller
from fracas.core.analysis.tally import Costs, Tally
from fracas.core.dice.labelled import LabelledDice
from fracas.core.dice.quick import QuickDice
from fracas.core.model.fight.battle import AnyBattle, need_both_sides
from fracas.core.model.fight.encounter import Encounter, build_battle
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.lineup import AWAY, DEAD, DRAW, FLED, FOES, GONE, PARTY, STANDING
from fracas.core.model.fight.round import play_out
from fracas.core.model.fight.state import State
from fracas.core.saving.lasting import carried


class Trial(NamedTuple):
    encounter: Encounter
    state: State
    seed: str
    later: tuple[Encounter, ...] = ()
    """The rooms that the party goes on to while it wins."""
    paired: bool = False
    """Whether to record each fight's result, for comparison with other orders on the same dice."""

    @property
    def rolls_sheets(self) -> bool:
        return any(
            combatant.dice
            for room in (self.encounter, *self.later)
            for combatant in room.combatants
        )


Runner = Callable[[Trial, range], Tally]
"""Plays the fights with the given numbers, in this process or in workers."""
Task = tuple[Trial, range]
ManyRunner = Callable[[Iterable[Task]], Iterator[Tally]]
"""Runs several tasks, perhaps in parallel, and yields their tallies in order."""


class _Arrival(NamedTuple):
    """A combatant's place, damage and spent points at the start of the first room."""

    place: int
    harm: int
    spent: Mapping[str, int]


def simulate(trial: Trial, fights: range) -> Tally:
    first = build_battle(trial.encounter, trial.state)
    dice = LabelledDice(trial.seed) if trial.paired else QuickDice(trial.seed)
    if not trial.later:
        need_both_sides(first)
    tally = Tally()
    followed = _followed(first, trial.later)
    dead_at_first = _party_dead(first)
    reroller = Reroller(trial.seed) if trial.rolls_sheets else None
    for number in fights:
        dice.start_fight(number)
        if reroller:
            reroller.start_fight(number, first, trial.encounter)
        first.restart()
        battle = first
        room = 0
        rounds = 0
        dead = dead_at_first
        somebody_died = False
        while True:
            winner = play_out(battle, dice) if battle.has_foes else PARTY
            rounds += battle.fought
            if _party_dead(battle) > dead:
                tally.fatal_in[room] += 1
                somebody_died = True
            if winner != PARTY or room == len(trial.later):
                break
            battle = _enter(
                reroller.later(trial.later[room]) if reroller else trial.later[room], battle
            )
            room = room + 1
            dead = _party_dead(battle)
        tally.wins[winner] += 1
        tally.rounds[rounds] += 1
        tally.ended_in[room] += 1
        if somebody_died:
            tally.party_deaths += 1
        elif winner == FOES and all(member.status != FLED for member in battle.party.members):
            tally.all_down += 1
        if trial.paired and winner != DRAW:
            tally.won[winner] |= 1 << (number - fights.start)
        costs = tally.costs_in_wins if winner == PARTY else tally.other_costs
        for here, arrival in followed[room].items():
            _count_fate(tally, costs, battle.fighters[here], arrival)
    if isinstance(dice, LabelledDice):
        tally.trace = dice.trace
        tally.won = {side: bits << fights.start for side, bits in tally.won.items()}
    return tally


def _enter(room: Encounter, last: AnyBattle) -> AnyBattle:
    return build_battle(room, State(combatants=carried(room, last)))


def _party_dead(battle: AnyBattle) -> int:
    dead = 0
    for fighter in battle.party.members:
        if fighter.status == DEAD:
            dead += 1
    return dead


def _followed(first: AnyBattle, later: Sequence[Encounter]) -> list[dict[int, _Arrival]]:
    """For each room, map a place to its `_Arrival`, for combatants who were in the first room."""
    arrivals = {
        fighter.index: _Arrival(fighter.index, _harm(fighter), fighter.spent)
        for fighter in first.fighters
    }
    party = {member.combatant.identity: arrivals[member.index] for member in first.party.members}
    rooms = [arrivals]
    for room in later:
        here = {room.combatants[place].identity: place for place in room.places(PARTY)}
        rooms.append({place: party[who] for who, place in here.items() if who in party})
    return rooms


def _harm(fighter: AnyFighter) -> int:
    """Return a fighter's lost health, capped at its full health."""
    lost = fighter.lost_health
    return min(lost, fighter.full_health) if lost else 0


def _count_fate(tally: Tally, costs: Costs, fighter: AnyFighter, arrival: _Arrival) -> None:
    place = arrival.place
    status = fighter.status
    if status == AWAY:
        if fighter.combatant.dice:
            costs.missing[place] += 1
        return
    if status != STANDING and (status == DEAD or status not in GONE):
        tally.downs[place] += 1
        if status == DEAD:
            tally.deaths[place] += 1
    if lost := _harm(fighter) - arrival.harm:
        costs.health[place] += lost
    for pool, points in fighter.spent.items():
        costs.spent[place, pool] += points - arrival.spent.get(pool, 0)

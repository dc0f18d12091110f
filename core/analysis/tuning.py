"""Searching for the value of one sheet number that gives the party a target win rate."""

from collections.abc import Callable, Mapping
from functools import partial
from math import sqrt
from typing import NamedTuple

from fracas.core.analysis.simulation import Runner, Trial
from fracas.core.analysis.tally import Tally
from fracas.core.errors import FracasError, quoted, suggestion
from fracas.core.loading.overlay import value_in
from fracas.core.loading.settings import KeyPath, sheet_key
from fracas.core.loading.sheets import sheet_keys_of
from fracas.core.model.fight.encounter import Encounter, build_battle
from fracas.core.model.fight.lineup import PARTY
from fracas.core.model.keys.fields import MAX_NUMBER, Number

NEAR = 0.05
"""A win rate this close to the one that was asked for counts as near."""
_MOST_IN_A_GROUP = 200
_SURE = 4.0
"""The search stops playing a value that misses by this many standard errors."""
_LEAST_FOR_A_NEIGHBOUR = 200
_HANDICAPS = ("wounds", "flee_at", "arrives")

Reviser = Callable[[Mapping[KeyPath, object]], Encounter]
"""Returns the encounter with the given values, or raises if they are invalid."""


class Dial(NamedTuple):
    """A sheet number to vary, with its current value and its range."""

    path: KeyPath
    was: int
    low: int
    high: int
    helps_party: tuple[bool, ...]
    """Whether raising the number helps the party. Holds both if the key does not tell."""

    @property
    def key(self) -> str:
        return ".".join(map(str, self.path[2:]))


class Tuned(NamedTuple):
    value: int
    tally: Tally
    near: bool
    neighbours: dict[int, Tally]
    """The results for the value 1 below and 1 above, if valid. They may have fewer fights."""
    no_difference: tuple[int, int] | None
    """The lowest and highest values that were tried, if the party won as often at every one."""


def find_dial(trial: Trial, place: int, key: str | None) -> Dial:
    """Find the sheet number that `key` names for a combatant. The default is its health."""
    encounter = trial.encounter
    combatant = trial.encounter.combatants[place]
    spelling = key or build_battle(encounter, trial.state).fighters[place].track
    path = sheet_key(encounter, place, spelling)
    keys = sheet_keys_of(encounter.game.key)
    declared = keys.find(str(path[2]))
    was = value_in(encounter.document, path)
    field = Number("", -MAX_NUMBER) if declared and len(path) > 3 else declared and declared.field
    if len(path) == 3 and any(number.key == path[2] for number in combatant.dice):
        raise FracasError(
            f"cannot vary {combatant.group}'s {path[2]}, which is dice: "
            "name another key, or make it a number with --set"
        )
    if not declared or not isinstance(field, Number) or not _is_number(field, was):
        numbers = [name for name, key in keys.by_name.items() if isinstance(key.field, Number)]
        hint = suggestion(spelling, numbers)
        message = f"cannot vary {quoted(spelling)}: it is no number on a sheet.{hint}"
        raise FracasError(message, unknown="key", choices=numbers)
    if was is None and len(path) == 3:
        was = declared.default
    if was is None:
        raise FracasError(f"{combatant.group} has no {spelling} to vary: add it first")
    handicap = declared.name in (*_HANDICAPS, *encounter.game.handicaps)
    helps = (combatant.side == PARTY) != handicap
    ways = (helps,) if len(path) == 3 else (helps, not helps)
    return Dial(path, field.read(was), field.low, field.high, ways)


def _is_number(field: Number, value: object) -> bool:
    try:
        field.read(field.low if value is None else value)
    except FracasError:
        return False
    return True


def tune(
    trial: Trial, dial: Dial, wanted: float, fights: int, revise: Reviser, run: Runner
) -> Tuned:
    """Bisect for the value nearest the wanted win rate, assuming that the rate is monotonic."""
    search = _Search(trial, dial, wanted, fights, revise, run)
    found: dict[int, Tally] = {}
    for helps_party in dial.helps_party:
        low, high = search.bisect(helps_party)
        # `low == high` means that the rate was never crossed, so consider the current value too.
        found |= search.race(low, dial.was if low == high else high)
        misses = {value: abs(tally.win_rate - wanted) for value, tally in found.items()}
        value = min(misses, key=lambda value: (misses[value], abs(value - dial.was)))
        least, most = found[value].interval()
        if near := misses[value] <= NEAR or least <= wanted <= most:
            break
    neighbours = search.neighbours(value)
    return Tuned(value, found[value], near, neighbours, search.no_difference())


class _Search:
    def __init__(
        self, trial: Trial, dial: Dial, wanted: float, fights: int, revise: Reviser, run: Runner
    ) -> None:
        self.trial = trial
        self.dial = dial
        self.wanted = wanted
        self.fights = fights
        self.revise = revise
        self.run = run
        self._tallies: dict[int, Tally] = {}
        self._wins_after: dict[int, list[int]] = {}
        """For a number of fights, the party's wins at each value that has played so many."""

    def bisect(self, helps_party: bool) -> tuple[int, int]:
        low, high = self._bracket(helps_party)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self._too_low(middle, helps_party) else (low, middle)
        return low, high

    def race(self, *values: int) -> dict[int, Tally]:
        """Play the likeliest value in full, and the other until it is plainly the further off."""
        tallies = {value: tally for value in values if (tally := self._play(value))}
        least_miss = 1.0
        for value in sorted(
            tallies, key=lambda value_tried: abs(tallies[value_tried].win_rate - self.wanted)
        ):
            self._play(value, margin=least_miss)
            least_miss = min(least_miss, abs(tallies[value].win_rate - self.wanted))
        return tallies

    def neighbours(self, value: int) -> dict[int, Tally]:
        """Play the values on either side. They cannot change the answer, so they stop sooner."""
        least = min(self.fights, _LEAST_FOR_A_NEIGHBOUR)
        play = partial(self._play, least=least, enough=max(least, self.fights // 4))
        return {neighbor: tally for neighbor in (value - 1, value + 1) if (tally := play(neighbor))}

    def no_difference(self) -> tuple[int, int] | None:
        compared = [wins for wins in self._wins_after.values() if len(wins) > 1]
        alike = compared and all(min(wins) == max(wins) for wins in compared)
        return (min(self._tallies), max(self._tallies)) if alike else None

    def _bracket(self, helps_party: bool) -> tuple[int, int]:
        """Find two values that bracket the wanted rate, or else one end of the range twice."""
        dial = self.dial
        reach = _MOST_IN_A_GROUP if dial.key == "count" else max(1000, 100 * abs(dial.was))
        upward = self._too_low(dial.was, helps_party)
        end = min(dial.high, dial.was + reach) if upward else max(dial.low, dial.was - reach)
        last = dial.was
        step = max(1, abs(dial.was) // 2)
        while last != end:
            value = min(end, last + step) if upward else max(end, last - step)
            if self._too_low(value, helps_party) != upward:
                return (last, value) if upward else (value, last)
            last = value
            step = 2 * step
        return end, end

    def _too_low(self, value: int, helps_party: bool) -> bool:
        tally = self._play(value)
        if tally is None:
            return value < self.dial.was
        if tally.win_rate == self.wanted:
            # A rate of 0 or 1 holds over many values, so search for where it starts.
            return (self.wanted == 0) == helps_party
        return (tally.win_rate < self.wanted) == helps_party

    def _play(
        self, value: int, *, margin: float = 0, least: int = 1, enough: int = 0
    ) -> Tally | None:
        """Play a value until it plainly misses the wanted rate by more than `margin`, or in full.

        It plays at least `least` fights, and none once it has `enough`. An invalid one gives None.
        """
        try:
            trial = self.trial._replace(encounter=self.revise({self.dial.path: value}))
        except FracasError:
            return None
        tally = self._tallies.setdefault(value, Tally())
        while (done := tally.fights) < (enough or self.fights):
            if done >= least:
                # The more of its fights a value has played, the less the rest can move its rate.
                low, high = tally.interval(z=_SURE * sqrt(1 - done / self.fights))
                if low > self.wanted + margin or high < self.wanted - margin:
                    break
            step = max(1, self.fights // 64, done // 4)
            tally.add(self.run(trial, range(done, min(self.fights, done + step))))
            self._wins_after.setdefault(tally.fights, []).append(tally.wins[PARTY])
        return tally

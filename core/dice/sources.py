"""Where dice come from. Every rule is written against `Dice`, and never sees which source."""

from collections.abc import Callable, Sequence
from math import floor
from random import Random
from typing import Literal, NamedTuple, Protocol

from fracas.core.dice.evaluation import Roll, Thrown, roll_pool, total_of
from fracas.core.dice.tree import MAX_DICE, TOO_MANY_DICE, Expression, Pool, plain
from fracas.core.errors import DiceError, FracasError

Deed = Literal["attack", "shoot", "strike", "breathe", "harm", "help", "resist"]


class Stake(NamedTuple):
    """An upcoming roll and what it needs, so that a prompt can tell the players."""

    dice: Expression
    what: str
    who: str
    least: int | None = None
    """The lowest roll that succeeds, if high is good."""
    most: int | None = None
    """The highest roll that succeeds, if low is good."""
    adds: int = 0
    """What the rule adds to the roll."""
    graded: bool = False
    """Whether the result matters beyond success or failure."""
    counts_sixes: bool = False


class Players(Protocol):
    """Hooks through which a rule describes its next roll to the people who will make it."""

    def stake(self, stake: Stake) -> int:
        """Announce a roll. Return a modifier that the players typed (then call again), or 0."""

    def aim(self, deed: Deed, other: str) -> None:
        """Say whom the next roll is aimed at, or what it resists."""

    def waive(self) -> None:
        """Say that the next roll cannot change anything, so it need not be asked for."""


DOUBLE_ZERO = -1
"""Stands for a typed `00`, until it is known which die showed it."""

Entrant = tuple[str, int]
"""A name, and the bonus that it adds in a roll-off."""


class RollOff:
    """The result of a roll-off. `order` lists the entrants' indexes, highest roll first."""

    def __init__(self, order: Sequence[int], rolls: Sequence[Sequence[Roll]]) -> None:
        self.order = order
        self.rolls = rolls

    @property
    def first(self) -> int:
        return self.order[0]


class Dice:
    """A source of dice. `who` and `what` label a roll; `by_face` asks for each die, not a sum."""

    players: Players | None = None
    """Set only if people roll these dice by hand."""
    most: int | None = None
    """The limit on the total number of dice thrown, if any."""

    def roll(self, expression: Expression, what: str, who: str = "", by_face: bool = False) -> Roll:
        raise NotImplementedError

    def pool(self, dice: int, sides: int, what: str, who: str = "", by_face: bool = False) -> Roll:
        return self.roll(plain(dice, sides), what, who, by_face)

    def roll_by_pool(self, expression: Expression, what: str, who: str = "") -> Roll:
        """Make a roll in which each pool's own total is wanted, and not only their sum."""
        return self.roll(expression, what, who)

    def record_total(self, expression: Expression, what: str, total: int) -> None:
        """Tell the source of a roll that was made without it, and whose faces are not known."""

    def roll_off(self, entrants: Sequence[Entrant], sides: int, what: str) -> RollOff:
        """Roll a die for each entrant. Ties reroll among themselves, highest group first."""
        rolls: list[list[Roll]] = [[] for _ in entrants]
        order = []
        unsettled = [list(range(len(entrants)))]
        while unsettled:
            group = unsettled.pop()
            if len(group) == 1 and rolls[group[0]]:
                order += group
                continue
            by_total: dict[int, list[int]] = {}
            for place in group:
                who, bonus = entrants[place]
                roll = self.pool(1, sides, what, who, False)
                rolls[place].append(roll)
                by_total.setdefault(roll.total + bonus, []).append(place)
            if len(by_total) < len(group):
                unsettled += map(by_total.__getitem__, sorted(by_total))
            else:
                for total in sorted(by_total, reverse=True):
                    order += by_total[total]
        return RollOff(order, rolls)

    def break_tie(self, names: Sequence[str], sides: int, what: str) -> RollOff:
        """Hold a roll-off that is too minor to ask the players for."""
        return self.roll_off([(name, 0) for name in names], sides, what)


Record = tuple[str, Thrown]
"""A pool that was rolled, under its label."""


class RealDice(Dice):
    """A source that produces actual faces, and records them."""

    seed: str | None = None
    """The seed, set only once a die has been drawn from it."""

    def __init__(self) -> None:
        self.label = ""
        self._records: list[Record] = []
        self._left = MAX_DICE
        self._thrown = 0

    def faces(self, dice: int, sides: int) -> list[int]:
        raise NotImplementedError

    def roll(self, expression: Expression, what: str, who: str = "", by_face: bool = False) -> Roll:
        label = self.label = f"{who}: {what}" if who else what

        def recorded(pool: Pool) -> Thrown:
            thrown = self.throw_pool(pool, who, by_face)
            self._records.append((label, thrown))
            return thrown

        if expression.nested:
            from fracas.core.dice.nested import roll_nested

            return roll_nested(expression, recorded)
        thrown = list(map(recorded, expression.pools))
        return Roll(total_of(expression, thrown), expression, thrown)

    def record_total(self, expression: Expression, what: str, total: int) -> None:
        for pool in expression.pools[:1]:
            self._records.append((what, Thrown(pool, total, None)))

    def throw_pool(self, pool: Pool, who: str, by_face: bool) -> Thrown:
        return roll_pool(pool, self._throw)

    def _throw(self, dice: int, sides: int) -> list[int]:
        self._thrown += dice
        if self.most is not None and self._thrown > self.most:
            raise DiceError(
                f"{self.label} goes past the limit of {self.most:,} dice for one command, "
                "rerolls included"
            )
        self._left -= dice
        if self._left < 0:
            raise DiceError(f"{self.label} needs {TOO_MANY_DICE}")
        return self.faces(dice, sides)

    def take_records(self) -> tuple[list[Record], str | None]:
        """Return and clear the rolls and seed since the last call. Reset the `MAX_DICE` count."""
        taken = self._records, self.seed
        self._records = []
        self.seed = None
        self._left = MAX_DICE
        return taken

    def add_records(self, records: Sequence[Record]) -> None:
        """Record rolls that another source has just made, in their place among this one's."""
        self._records += records

    def start_round(self, number: int, fight: int = 1) -> None:
        """Tell the source that a round of a fight begins."""

    def finish(self) -> None:
        """Tell the source that nothing more will be rolled."""


def stream(seed: str) -> Random:
    """Make the generator for a seed. Never change this: a seed must always give the same dice."""
    if not seed.isascii():
        from unicodedata import normalize

        seed = normalize("NFC", seed)
    try:
        return Random(seed)
    except UnicodeEncodeError:
        raise FracasError("the seed is not valid Unicode text") from None


def seed_of_fight(seed: str, fight: int) -> str:
    """Return the seed that the streams of a campaign's fight start from."""
    return seed if fight == 1 else f"{seed}/fight/{fight}"


def seed_of_round(seed: str, fight: int, number: int) -> str:
    return f"{seed_of_fight(seed, fight)}/round/{number}"


def throw(random: Callable[[], float], dice: int, sides: int) -> list[int]:
    """Roll dice with one `random()` call each, the only call stable across Python versions."""
    faces = []
    for _ in range(dice):  # For a few dice, this is quicker than a comprehension.
        faces.append(floor(random() * sides) + 1)
    return faces


def face_of(typed: int, sides: int) -> int:
    """Convert a typed number to a face: percentile dice show 100 as `00`."""
    if typed != DOUBLE_ZERO:
        return typed
    return 100 if sides == 100 else 0


class SeededDice(RealDice):
    def __init__(self, seed: str) -> None:
        super().__init__()
        self._seed = seed
        self._random = stream(seed).random

    def start_round(self, number: int, fight: int = 1) -> None:
        self._random = stream(seed_of_round(self._seed, fight, number)).random

    def faces(self, dice: int, sides: int) -> list[int]:
        if dice:
            self.seed = self._seed
        return throw(self._random, dice, sides)


class ScriptedDice(RealDice):
    def __init__(self, faces: Sequence[int]) -> None:
        super().__init__()
        self._faces = faces
        self._used = 0

    def faces(self, dice: int, sides: int) -> list[int]:
        faces = [face_of(typed, sides) for typed in self._faces[self._used : self._used + dice]]
        if len(faces) < dice:
            raise DiceError(
                f"too few dice: the {len(self._faces)} given run out at {self.label} "
                f"({dice}d{sides}), which needs {dice - len(faces)} more"
            )
        for place, face in enumerate(faces, self._used + 1):
            if not 1 <= face <= sides:
                raise DiceError(f"a d{sides} cannot show {face}: die {place}, for {self.label}")
        self._used += dice
        return faces

    def finish(self) -> None:
        if extra := len(self._faces) - self._used:
            last = f"the last roll, {self.label}" if self.label else "nothing was rolled"
            raise DiceError(f"too many dice: {extra} left over after {last}")

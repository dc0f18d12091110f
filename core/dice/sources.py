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
    """A roll that is about to be made, under the label that it will be asked for by."""

    dice: Expression
    what: str
    who: str
    least: int | None = None
    """What the dice must show, or more, to succeed."""
    most: int | None = None
    """What they must show, or less."""
    adds: int = 0
    """What the rule adds to the roll."""
    graded: bool = False
    """Whether more hangs on it than success."""
    counts_sixes: bool = False


class Players(Protocol):
    """Each method speaks of the next roll."""

    def stake(self, stake: Stake) -> int:
        """A modifier that they give it, after which they must be told again; 0 when it is final."""

    def aim(self, deed: Deed, other: str) -> None:
        """Whom it is aimed at, or what it resists."""

    def waive(self) -> None:
        """It cannot change anything."""


DOUBLE_ZERO = -1
"""Stands for a typed `00`, until it is known which die showed it."""

Entrant = tuple[str, int]
"""A name, and the bonus that it adds in a roll-off."""


class RollOff:
    """Entrants, by their place in the list that was given, from the highest roll down."""

    def __init__(self, order: Sequence[int], rolls: Sequence[Sequence[Roll]]) -> None:
        self.order = order
        self.rolls = rolls

    @property
    def first(self) -> int:
        return self.order[0]


class Dice:
    """A source of dice. `who` and `what` label a draw; `by_face` says that a sum will not do."""

    players: Players | None = None
    """Those who roll these dice by hand. A rule tells them what is at stake."""

    def roll(self, expression: Expression, what: str, who: str = "", by_face: bool = False) -> Roll:
        raise NotImplementedError

    def pool(self, dice: int, sides: int, what: str, who: str = "", by_face: bool = False) -> Roll:
        return self.roll(plain(dice, sides), what, who, by_face)

    def roll_off(self, entrants: Sequence[Entrant], sides: int, what: str) -> RollOff:
        """Each rolls one die. Those who tie roll again among themselves, highest group first."""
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

    def break_tie(self, entrants: Sequence[Entrant], sides: int, what: str) -> RollOff:
        """A roll-off that players need not be troubled with."""
        return self.roll_off(entrants, sides, what)


Record = tuple[str, Thrown]
"""A pool that was rolled, under its label."""


class RealDice(Dice):
    """Dice that show faces at once, and keep a record of them."""

    seed: str | None = None
    """The seed, once a die has come from it."""
    most: int | None = None
    """How many dice it may throw in all."""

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
        """What was rolled since the last call, and from what seed. The allowance starts afresh."""
        taken = self._records, self.seed
        self._records, self.seed, self._left = [], None, MAX_DICE
        return taken

    def start_round(self, number: int) -> None:
        """Tell the source that a round of a fight begins."""

    def finish(self) -> None:
        """Tell the source that nothing more will be rolled."""


def stream(seed: str) -> Random:
    """The generator for a seed. This recipe must never change: seeds are for ever."""
    if not seed.isascii():
        from unicodedata import normalize

        seed = normalize("NFC", seed)
    try:
        return Random(seed)
    except UnicodeEncodeError:
        raise FracasError("the seed is not valid Unicode text") from None


def throw(random: Callable[[], float], dice: int, sides: int) -> list[int]:
    """One call a die: only `random()` is promised to stay the same from one Python to the next."""
    return [floor(random() * sides) + 1 for _ in range(dice)]


def face_of(typed: int, sides: int) -> int:
    """The face that a typed number means: percentile dice show 100 as `00`."""
    if typed != DOUBLE_ZERO:
        return typed
    return 100 if sides == 100 else 0


class SeededDice(RealDice):
    def __init__(self, seed: str) -> None:
        super().__init__()
        self._seed = seed
        self._random = stream(seed).random

    def start_round(self, number: int) -> None:
        self._random = stream(f"{self._seed}/round/{number}").random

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

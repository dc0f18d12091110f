"""The d20 rolls: initiative, the strike, and the reactions to it."""

from collections.abc import Sequence
from typing import Literal

from fracas.core.dice.evaluation import Roll
from fracas.core.dice.sources import Dice, Entrant, RollOff, Stake
from fracas.core.dice.tree import plain

Call = Literal["broad", "small", "field"]
DefenceKind = Literal["parry", "dodge", "entangle"]
ReactionKind = DefenceKind | Literal["roll with impact"]
StrikeOutcome = Literal["fumble", "miss", "hit", "critical"]

HITS_ON = 5
_D20 = plain(1, 20)


def initiative(dice: Dice, entrants: Sequence[Entrant]) -> RollOff:
    return dice.roll_off(entrants, 20, "initiative")


class Strike:
    """A roll to hit, before any defence."""

    def __init__(
        self, roll: Roll, total: int, outcome: StrikeOutcome, needed: int | None = None
    ) -> None:
        self.roll = roll
        self.total = total
        self.outcome = outcome
        self.needed = needed
        """For a miss, the total that was needed, or None if only a critical would hit."""


def _strike_stake(who: str, bonus: int, crit: int, enough: int | None) -> Stake:
    """Describe a strike for the players. `enough` is the least non-critical hit, if any."""
    least = crit if enough is None else min(crit, enough - bonus)
    return Stake(_D20, "strike", who, least=max(2, least), adds=bonus)


def strike(
    dice: Dice,
    who: str,
    *,
    bonus: int,
    crit: int,
    called: Call | None,
    always_critical: bool,
    natural_ar: int | None,
    hits_on: int,
) -> Strike:
    """Roll a d20 to hit. `always_critical` makes any hit critical, as some sneak attacks do."""
    needed = max(hits_on, natural_ar + 1) if natural_ar else hits_on
    if dice.players:
        enough = hits_on if always_critical else None if called == "small" else needed
        while by := dice.players.stake(_strike_stake(who, bonus, crit, enough)):
            bonus += by
    roll = dice.roll(_D20, "strike", who)
    natural = roll.total
    total = natural + bonus
    if natural == 1:
        return Strike(roll, total, "fumble")
    if natural >= crit or (always_critical and total >= hits_on):
        return Strike(roll, total, "critical")
    if called == "small":
        return Strike(roll, total, "miss")
    return Strike(roll, total, "hit") if total >= needed else Strike(roll, total, "miss", needed)


class Reaction:
    """A parry, dodge, entangle or roll with impact: d20 plus a bonus, to reach the strike."""

    def __init__(
        self, kind: ReactionKind, roll: Roll, bonus: int, strike: int, critical: bool
    ) -> None:
        self.kind = kind
        self.roll = roll
        self.bonus = bonus
        self.strike = strike
        self.critical = critical

    @property
    def total(self) -> int:
        return self.roll.total + self.bonus

    @property
    def success(self) -> bool:
        if self.critical and not self.roll.reaches(20):
            return False
        return self.roll.reaches(self.strike - self.bonus)

    @property
    def blunts(self) -> bool:
        return self.critical and self.roll.reaches(20) and not self.success

    @property
    def disarms(self) -> bool:
        return self.kind == "entangle" and self.success and self.roll.reaches(19)


def _reaction_stake(kind: ReactionKind, who: str, bonus: int, strike: int, critical: bool) -> Stake:
    """Describe a reaction for the players. Even a certain entangle is rolled, as it may disarm."""
    least = 20 if critical else max(1, strike - bonus)
    return Stake(_D20, kind, who, least=least, adds=bonus, graded=kind == "entangle" and least == 1)


def react(
    dice: Dice, kind: ReactionKind, who: str = "", *, bonus: int, strike: int, critical: bool
) -> Reaction | None:
    """Roll a reaction. Return None for a roll with impact against a critical: it is barred."""
    if critical and kind == "roll with impact":
        return None
    while dice.players and (
        by := dice.players.stake(_reaction_stake(kind, who, bonus, strike, critical))
    ):
        bonus += by
    return Reaction(kind, dice.roll(_D20, kind, who), bonus, strike, critical)

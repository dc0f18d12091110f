"""One attack's rolls, in order: to hit, the parry or block, the damage, and the damage stopped."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from fracas.core.dice.bounds import bounds
from fracas.core.dice.evaluation import Roll
from fracas.core.dice.sources import Dice
from fracas.core.dice.weapons import Weapon
from fracas.core.games.tft.rolls import MULTIPLIERS, Check, Grade, check
from fracas.core.games.tft.switches import EDITION, CriticalParry, Edition
from fracas.core.model.fight.damage_from import WHOLE, FactorOf

DefenceKind = Literal["parry", "block"]


class Hits:
    """A roll for damage, or for the damage that a defence stops."""

    def __init__(
        self, kind: Literal["damage"] | DefenceKind, roll: Roll, times: int, plus: int = 0
    ):
        self.kind = kind
        self.roll = roll
        self.times = times
        self.plus = plus

    @property
    def total(self) -> int:
        rolled = self.roll.total + self.plus
        return rolled * self.times if rolled > 0 else 0


class Guard(NamedTuple):
    """A parry or a block that is about to be tried. A parry's `weapon` may be unknown."""

    who: str
    kind: DefenceKind
    adj_dx: int
    weapon: Weapon | None
    critical: CriticalParry


class Defence:
    """The result of a parry or a block."""

    def __init__(self, guard: Guard, made: Check) -> None:
        self.kind = guard.kind
        self.check = made
        self.times = MULTIPLIERS.get(made.grade, 0)
        """The multiplier on the damage that the defence stops; 0 if it failed."""
        self.disarms = self.opening = False
        if self.times > 1 and guard.critical != "multiply":
            self.times = 1
            self.disarms = guard.critical != "opening"
            self.opening = guard.critical != "disarm"


class Blow:
    """The result of an attack. Values that were not rolled, or cannot be known, are None."""

    def __init__(self, made: Check | None, grade: Grade) -> None:
        self.check = made
        self.grade = grade
        self.success = grade in MULTIPLIERS
        self.defence: Defence | None = None
        self.hits: Hits | None = None
        self.stop: Hits | None = None
        self.stopped: int | None = None
        """The damage that the parry or block stops."""
        self.shielded = 0
        """The damage that the shield stops on top of that."""
        self.factor = WHOLE
        self.damage: int | None = None


Step = Check | Defence | Hits


def blow(
    dice: Dice,
    who: str,
    to_hit: int | Grade,
    damage: Weapon | int | None,
    *,
    meet: Callable[[], Guard | None],
    armor: int,
    shield: int,
    four_dice: bool = False,
    edition: Edition = EDITION.default,
    fumbles: bool = True,
    factor_of: FactorOf | None = None,
    what: str = "to hit",
    watch: Callable[[Step], None] | None = None,
) -> Blow:
    """Roll one attack. `to_hit` is the attacker's adjusted DX, or a grade already rolled.

    `meet` supplies the defence, and is called only on a hit. `watch` receives each roll. The hits
    are multiplied by the target's factor, but one of 0 is left for the caller to apply.
    """
    if isinstance(to_hit, int):
        made = check(dice, what, who, to_hit, four_dice, edition, fumbles)
        result = Blow(made, made.grade)
        if watch:
            watch(made)
    else:
        result = Blow(None, to_hit)
    if not result.success:
        return result
    if guard := meet():
        result.defence = Defence(guard, check(dice, guard.kind, guard.who, guard.adj_dx))
        if watch:
            watch(result.defence)
    if damage is not None:
        times = MULTIPLIERS[result.grade]
        roll = _roll_damage(dice, who, damage, times, armor + shield, factor_of)
        result.hits = Hits("damage", roll, times)
        if factor_of:
            result.factor = factor_of(roll)
        if watch:
            watch(result.hits)
    if guard and result.defence and result.defence.times:
        if dice.players and result.hits and result.factor.of(result.hits.total) <= armor + shield:
            dice.players.waive()
        known = damage is not None
        result.stop = _roll_stopped(dice, guard, result.defence.times, shield, known=known)
        if result.stop is None:
            return result
        if watch:
            watch(result.stop)
    # A block counts the shield only once.
    if guard and guard.kind == "block":
        result.stopped = result.stop.total if result.stop else shield
    else:
        result.stopped = result.stop.total if result.stop else 0
        result.shielded = shield
    if result.hits:
        hits = result.hits.total
        if result.factor is not WHOLE:
            hits = result.factor.unless_immune(hits)
        through = hits - result.stopped - result.shielded - armor
        result.damage = through if through > 0 else 0
    return result


def _roll_damage(
    dice: Dice, who: str, damage: Weapon | int, times: int, cover: int, factor_of: FactorOf | None
) -> Roll:
    """Roll a weapon's damage. Players are not asked for a roll that `cover` is sure to stop."""
    if isinstance(damage, int):
        return Roll(damage)
    if factor_of and damage.parts:
        return dice.roll_by_pool(damage.dice, "damage", who)
    if dice.players:
        most = int(bounds(damage.dice).high) * times
        if (factor_of(None) if factor_of else WHOLE).of(most) <= cover:
            dice.players.waive()
    return dice.roll(damage.dice, "damage", who)


def _roll_stopped(dice: Dice, guard: Guard, times: int, shield: int, *, known: bool) -> Hits | None:
    """Roll the damage stopped: a parry's weapon dice, or for a `known` blow a shield + 1d6."""
    if guard.kind == "block" and known:
        return Hits("block", dice.pool(1, 6, "hits blocked", guard.who), times, shield)
    if guard.kind == "parry" and guard.weapon:
        return Hits("parry", dice.roll(guard.weapon.dice, "hits parried", guard.who), times)
    return None


def no_defence() -> Guard | None:
    return None

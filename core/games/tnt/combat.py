"""Basic combat: adds (flat bonuses), monsters' dice, and a fighter's roll for its side."""

from collections import Counter, deque
from functools import lru_cache
from typing import NamedTuple

from fracas.core.dice.evaluation import Roll
from fracas.core.dice.sources import Dice, Stake
from fracas.core.dice.tree import Expression
from fracas.core.dice.weapons import Weapon
from fracas.core.errors import FracasError, quoted
from fracas.core.games.tnt.editions import Edition


class Adds(NamedTuple):
    adds: int
    missile_adds: int


def attribute_adds(attribute: int | None, edition: Edition) -> int:
    if attribute is None:
        return 0
    if attribute < 9 and edition.negative_adds:
        return attribute - 9
    return max(0, attribute - 12)


def missile_extra(dex: int | None, edition: Edition) -> int:
    return 0 if edition.speed_adds else attribute_adds(dex, edition)


@lru_cache(maxsize=1024)
def personal_adds(
    edition: Edition, *, st: int | None, dex: int | None, lk: int | None, spd: int | None
) -> Adds:
    counted = (st, dex, lk, spd if edition.speed_adds else None)
    adds = sum(attribute_adds(attribute, edition) for attribute in counted)
    return Adds(adds, adds + missile_extra(dex, edition))


def monster_dice(mr: int) -> int:
    return mr // 10 + 1


def monster_adds(mr: int) -> int:
    return (mr + 1) // 2


def past_armor(hits: int, armor: int) -> int:
    return hits - armor if hits > armor else 0


def even_shares(points: int, losers: int) -> list[int]:
    """Split points evenly. If they do not divide, the first losers take a point more."""
    share, leftover = divmod(points, losers)
    return [share + 1] * leftover + [share] * (losers - leftover)


def combat_total(dice_and_adds: int) -> int:
    """A fighter's total is never below 0."""
    return dice_and_adds if dice_and_adds > 0 else 0


class Attack:
    """A combat roll: the weapon's `roll` (with its `flat` adds), personal adds and a modifier."""

    def __init__(self, roll: Roll, adds: int, flat: int = 0, modifier: int = 0) -> None:
        self.roll = roll
        self.adds = adds
        self.flat = flat
        self.modifier = modifier

    @property
    def total(self) -> int:
        """Added up only when asked for: exact odds cannot read both a roll's total and sixes."""
        return combat_total(self.roll.total + self.adds + self.modifier)

    @property
    def sixes(self) -> int:
        return self.roll.sixes

    def with_bonus(self, bonus: int) -> int:
        return max(0, self.roll.total + self.adds + self.modifier + bonus)


def table_modifier(dice: Dice, rolled: Expression, who: str, adds: int, by_face: bool) -> int:
    """Announce a combat roll to any players, and return the modifier that they type."""
    stake = Stake(rolled, "attack", who, counts_sixes=by_face)
    modifier = 0
    while dice.players and (by := dice.players.stake(stake._replace(adds=adds + modifier))):
        modifier += by
    return modifier


def weapon_attack(dice: Dice, weapon: Weapon, adds: int, by_face: bool = False) -> Attack:
    if dice.players:
        adds += table_modifier(dice, weapon.dice, "", adds, by_face)
    return Attack(dice.roll(weapon.dice, "attack", by_face=by_face), adds, weapon.dice.flat)


class Berserk(NamedTuple):
    throws: tuple[Roll, ...]
    lowered_by: int

    @property
    def total(self) -> int:
        return sum(throw.total for throw in self.throws) - self.lowered_by

    @property
    def sixes(self) -> int:
        return sum(throw.sixes for throw in self.throws)


def suits_a_berserker(weapon: Weapon) -> bool:
    return weapon.dice.additive and all(pool.bare and pool.sides == 6 for pool in weapon.dice.pools)


def berserk(dice: Dice, weapon: Weapon, who: str = "", *, later_round: bool) -> Berserk:
    """Roll a berserk attack: no adds, but each set of matching dice is rolled again and added."""
    pools = weapon.dice.pools
    if not suits_a_berserker(weapon):
        raise FracasError(f"a berserker needs plain six-sided dice, not {quoted(weapon.text)}")
    throws = [dice.pool(sum(pool.dice for pool in pools), 6, "berserk", who, by_face=True)]
    faces = sorted(throws[0].faces)
    lowered_by = 0
    if later_round and len(faces) > 1 and not _matching_sets(faces):
        lowered_by = faces[1] - faces[0]
        faces[1] = faces[0]
    waiting = deque(_matching_sets(faces))
    while waiting:
        throws.append(dice.pool(waiting.popleft(), 6, "berserk", who, by_face=True))
        waiting.extend(_matching_sets(throws[-1].faces))
    return Berserk(tuple(throws), lowered_by)


def _matching_sets(faces: list[int]) -> list[int]:
    return [size for _, size in sorted(Counter(faces).items()) if size > 1]

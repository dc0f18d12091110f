"""Each trick as a single command, with its outcome when nobody else is in the fight."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from fracas.core.dice.evaluation import Roll
from fracas.core.dice.sources import Dice
from fracas.core.dice.tree import plain
from fracas.core.dice.weapons import Weapon
from fracas.core.games.tnt import tricks
from fracas.core.games.tnt.combat import (
    Attack,
    even_shares,
    monster_adds,
    monster_dice,
    past_armor,
    table_modifier,
    weapon_attack,
)
from fracas.core.games.tnt.saves import Save
from fracas.core.games.tnt.switches import ParryHolds
from fracas.core.games.tnt.tricks import Might
from fracas.core.model.fight.lineup import DEAD, DYING


class Tried(Protocol):
    @property
    def save(self) -> Save | None: ...


def save_made(trick: Tried) -> bool:
    """Whether a trick's saving roll succeeded. False if there was no roll."""
    return trick.save is not None and trick.save.success


def monster_attack(dice: Dice, mr: int) -> Attack:
    rolled = plain(monster_dice(mr), 6)
    adds = monster_adds(mr)
    adds += table_modifier(dice, rolled, "", adds, by_face=True)
    return Attack(dice.roll(rolled, "attack", by_face=True), adds)


def attack_of(dice: Dice, weapon: Weapon | None, adds: int, total: int | None) -> Attack:
    """Roll an attack, or build it from a `total` that a player rolled. With neither, it is 0."""
    if total is not None:
        return Attack(Roll(total - adds), adds, weapon.flat_adds if weapon else 0)
    if weapon is None:
        return Attack(Roll(0), 0)
    return weapon_attack(dice, weapon, adds)


class SharedHits(NamedTuple):
    shares: list[int]
    damage: list[int]


def share_hits(hits: int, armors: Sequence[int]) -> SharedHits:
    """Split hits among the losers, and take each one's armour off its share."""
    shares = even_shares(hits, len(armors))
    return SharedHits(shares, list(map(past_armor, shares, armors)))


def foe_might(*, mr: int | None, adds: int | None, weapon: Weapon | None) -> Might:
    """Build the foe of a called shot. A weapon replaces the dice and adds from its MR."""
    if mr is not None and not weapon:
        return tricks.monster_might(mr)
    if weapon:
        # A missed killing blow needs this maximum, so raise for an open-ended weapon before any
        # roll.
        _ = weapon.highest
    return Might(weapon, 0, adds or 0)


class LoneParry(NamedTuple):
    attack: Attack
    guard: int
    total: int
    damage: int


def parry(attack: Attack, *, holds: ParryHolds, hits: int, armor: int) -> LoneParry:
    guard, total = tricks.parry(attack, holds=holds)
    return LoneParry(attack, guard, total, past_armor(hits, armor + guard))


def all_out_damage(charge: tricks.AllOut, *, enemy: int | None, hits: int | None) -> int | None:
    """Return the damage from the enemy's total, or from the attacker's share of the hits."""
    if enemy is not None:
        hits = enemy - charge.total
    if hits is None:
        return None
    return past_armor(hits, charge.armor)


class LoneShot(NamedTuple):
    shot: tricks.Shot
    foe_armor: int

    @property
    def success(self) -> bool:
        return self.shot.save.success

    @property
    def damage(self) -> int:
        return past_armor(self.shot.hits, self.foe_armor)


def forfeit(blow: tricks.Shot, foe: Might, *, armor: int, mutual: bool) -> int | None:
    if not foe.weapon and not foe.dice:
        return None
    return past_armor(tricks.forfeit(blow, foe, mutual=mutual), armor)


class LoneMess(NamedTuple):
    shot: tricks.Shot
    success: bool
    damage: int
    mage: tricks.Concentration | None


def mess_with_mage(
    dice: Dice, attack: Attack, *, spd: int, mage_spd: int, armor: int, con: int | None, floor: int
) -> LoneMess:
    shot = tricks.mess_with_mage(dice, attack, spd=spd, mage_spd=mage_spd, floor=floor)
    if not shot.save.success:
        return LoneMess(shot, False, 0, None)
    mage = tricks.keep_spell(dice, hits=shot.hits, armor=armor, con=con, floor=floor)
    return LoneMess(shot, True, mage.damage, mage)


def soak_damage(soak: tricks.Deflection, *, own_hits: int, armor: int) -> int:
    return past_armor(own_hits + soak.turned, armor)


def stable(recovery: tricks.Recovery, base_con: int) -> bool:
    if recovery.save:
        return recovery.save.success
    return tricks.condition(recovery.before, base_con) not in (DYING, DEAD)

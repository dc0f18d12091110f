"""An attack or a part of one as a single command, against a target described only by flags."""

from typing import NamedTuple

from fracas.core.dice.evaluation import Roll
from fracas.core.dice.sources import Dice
from fracas.core.dice.weapons import Weapon
from fracas.core.games.palladium.exchange import Blow, Guard, absorb, exchange, full_damage, halved
from fracas.core.games.palladium.rolls import Call, Reaction
from fracas.core.games.palladium.units import is_hp


class Described(NamedTuple):
    """The target's numbers, as far as the flags give them."""

    guard: Guard | None
    impact_bonus: int | None
    natural_ar: int | None
    ar: int | None
    asdc: int | None
    sdc: int | None
    hp: int | None
    mdc: int
    mega_damage: bool
    mega_creature: bool = False
    name: str = ""


class LoneStrike(NamedTuple):
    blow: Blow
    asdc: int | None
    sdc: int | None
    hp: int | None
    mdc: int


def strike(
    dice: Dice,
    target: Described,
    *,
    bonus: int,
    weapon: Weapon | None,
    crit: int,
    called: Call | None,
    sneak: bool,
    sneak_critical: bool,
    breath: bool,
) -> LoneStrike:
    if weapon:
        # A critical needs the weapon's maximum, so raise for an open-ended one before any roll.
        _ = weapon.dice_maximum
    blow = exchange(
        dice,
        "",
        target,
        weapon,
        bonus=bonus,
        crit=crit,
        called=called,
        sneak=sneak,
        sneak_critical=sneak_critical,
        physical=not breath,
        meet=lambda _: target.guard,
    )
    sdc, hp = body_after(blow.to_body, weapon, sdc=target.sdc, hp=target.hp)
    return LoneStrike(blow, _less(target.asdc, blow.to_armor), sdc, hp, target.mdc - blow.to_mdc)


def body_after(
    points: int, weapon: Weapon | None, *, sdc: int | None, hp: int | None
) -> tuple[int | None, int | None]:
    """Return the SDC and hit points that damage to the body leaves. None stays None."""
    passes_sdc = weapon is not None and is_hp(weapon)
    to_sdc, to_hp = absorb(points, 0 if passes_sdc else sdc or 0)
    return _less(sdc, to_sdc), _less(hp, to_hp)


class LoneDamage(NamedTuple):
    roll: Roll
    extra: int
    points: int


def damage(dice: Dice, weapon: Weapon, *, bonus: int, critical: bool) -> LoneDamage:
    extra = weapon.dice_maximum if critical else 0
    roll = dice.roll(weapon.dice, "damage")
    return LoneDamage(roll, extra, full_damage(roll, bonus, extra))


class LoneReaction(NamedTuple):
    """A reaction, which is None if it is barred, and the blow that then lands, if it is known."""

    made: Reaction | None
    blow: LoneDamage | None
    damage: int | None


def after_reaction(
    dice: Dice, made: Reaction | None, weapon: Weapon | None, *, critical: bool
) -> LoneReaction:
    """Roll the damage that a reaction lets through."""
    if weapon is None:
        return LoneReaction(made, None, None)
    succeeded = made is not None and made.success
    if made and succeeded and made.kind != "roll with impact":
        return LoneReaction(made, None, 0)
    blunted = made is not None and made.blunts
    blow = damage(dice, weapon, bonus=0, critical=critical and not blunted)
    return LoneReaction(made, blow, halved(blow.points) if succeeded else blow.points)


def _less(points: int | None, lost: int) -> int | None:
    return None if points is None else points - lost

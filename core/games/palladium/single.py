"""One attack as a single command, against a target described only by flags."""

from typing import NamedTuple

from fracas.core.dice.sources import Dice
from fracas.core.dice.weapons import Weapon
from fracas.core.games.palladium.exchange import Blow, Guard, absorb, exchange
from fracas.core.games.palladium.rolls import Call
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
    to_sdc, to_hp = absorb(blow.to_body, 0 if weapon and is_hp(weapon) else target.sdc or 0)
    return LoneStrike(
        blow,
        _less(target.asdc, blow.to_armor),
        _less(target.sdc, to_sdc),
        _less(target.hp, to_hp),
        target.mdc - blow.to_mdc,
    )


def _less(points: int | None, lost: int) -> int | None:
    return None if points is None else points - lost

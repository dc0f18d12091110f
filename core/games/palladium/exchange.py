"""One exchange, in the order of its rolls: strike, defence, damage, and roll with impact."""

from collections.abc import Callable
from typing import Literal, Protocol

from fracas.core.dice.evaluation import Roll
from fracas.core.dice.sources import Dice
from fracas.core.dice.weapons import Weapon
from fracas.core.games.palladium.rolls import (
    HITS_ON,
    Call,
    DefenceKind,
    Reaction,
    Strike,
    StrikeOutcome,
    react,
    strike,
)
from fracas.core.games.palladium.units import worth
from fracas.core.model.fight.damage_from import WHOLE, FactorOf

Outcome = StrikeOutcome | Literal["blunted", "parried", "dodged", "entangled"]
Struck = Literal["armor", "body"]
Guard = tuple[DefenceKind, int]
"""A defence that is about to be tried, and its bonus."""

LANDED: tuple[Outcome, ...] = ("hit", "critical", "blunted")
_DEFENDED: dict[DefenceKind, Outcome] = {
    "parry": "parried",
    "dodge": "dodged",
    "entangle": "entangled",
}


class Target(Protocol):
    """The target of an attack. `asdc`, its armour's hit points, is None if not being counted."""

    @property
    def name(self) -> str: ...

    @property
    def natural_ar(self) -> int | None: ...

    @property
    def ar(self) -> int | None: ...

    @property
    def asdc(self) -> int | None: ...

    @property
    def mdc(self) -> int:
        """The points left in the target's mega-damage armour."""

    @property
    def mega_creature(self) -> bool: ...

    @property
    def mega_damage(self) -> bool:
        """Whether the mega-damage rules are on."""

    @property
    def impact_bonus(self) -> int | None:
        """The bonus to roll with impact (to halve damage), or None if the target cannot."""


class Blow:
    """The result of an exchange. `damage` is None if the weapon is not known."""

    def __init__(self, made: Strike, called: Call | None, damage: int | None) -> None:
        self.strike = made
        self.called = called
        self.outcome: Outcome = made.outcome
        self.defence: Reaction | None = None
        self.roll: Roll | None = None
        self.extra = 0
        """The extra damage from a critical hit."""
        self.full_damage = 0
        self.impact: Reaction | None = None
        self.damage = damage
        self.struck: Struck | None = None
        self.factor = WHOLE
        self.worth = 1
        """The damage multiplier from the mega-damage rules: 0, 1 or 100."""
        self.to_mdc = self.to_armor = self.to_body = 0

    @property
    def success(self) -> bool:
        return self.outcome in LANDED

    @property
    def halved(self) -> bool:
        return self.impact is not None and self.impact.success

    @property
    def on_target(self) -> bool | None:
        if self.called is None:
            return None
        return self.success and (self.called == "broad" or self.strike.outcome == "critical")

    def share_out(self, damage: int, target: Target) -> None:
        """Divide damage between the target's armour and its body."""
        if target.mdc:
            self.to_mdc = min(damage, target.mdc)
        elif self.struck == "armor":
            self.to_armor, self.to_body = absorb(damage, target.asdc)
        else:
            self.to_body = damage


Step = Strike | Reaction | Blow


def exchange(
    dice: Dice,
    who: str,
    target: Target,
    weapon: Weapon | None,
    *,
    bonus: int,
    crit: int,
    called: Call | None,
    sneak: bool,
    sneak_critical: bool,
    physical: bool,
    meet: Callable[[Strike], Guard | None],
    hits_on: int = HITS_ON,
    damage_bonus: int = 0,
    factor_of: FactorOf | None = None,
    watch: Callable[[Step], None] | None = None,
) -> Blow:
    """Roll one attack: the strike, any defence, the damage, and any roll with impact.

    `meet` supplies the defence, and is called only if one is allowed. `watch` receives each roll.
    The damage is multiplied by the target's factor, but one of 0 is left for the caller to apply.
    """
    made = strike(
        dice,
        who,
        bonus=bonus,
        crit=crit,
        called=called,
        always_critical=sneak and sneak_critical,
        natural_ar=target.natural_ar,
        hits_on=hits_on,
    )
    if watch:
        watch(made)
    blow = Blow(made, called, 0 if weapon else None)
    if made.outcome not in LANDED:
        return blow

    critical = made.outcome == "critical"
    factor = factor_of(None) if factor_of else WHOLE
    harmless = not factor.times
    if not sneak and not harmless and (guard := meet(made)):
        kind, skill = guard
        defence = react(dice, kind, target.name, bonus=skill, strike=made.total, critical=critical)
        assert defence
        blow.defence = defence
        if watch:
            watch(defence)
        if defence.success:
            blow.outcome = _DEFENDED[kind]
            return blow
        if defence.blunts:
            blow.outcome = "blunted"

    blow.struck = "armor" if _strikes_armor(blow, target) else "body"
    if weapon is None:
        return blow
    if target.mega_damage:
        blow.worth = worth(weapon, against_mdc=target.mdc > 0 or target.mega_creature)
    if dice.players and (harmless or not blow.worth):
        dice.players.waive()
    if factor_of and weapon.parts:
        blow.roll = dice.roll_by_pool(weapon.dice, "damage", who)
        blow.factor = factor_of(blow.roll)
    else:
        blow.roll = dice.roll(weapon.dice, "damage", who)
        blow.factor = factor
    blow.extra = weapon.dice_maximum if blow.outcome == "critical" else 0
    damage = blow.full_damage = full_damage(blow.roll, damage_bonus, blow.extra)
    if watch:
        watch(blow)

    if damage and physical and (knack := target.impact_bonus) is not None:
        if dice.players and not critical and (harmless or not blow.worth):
            dice.players.waive()
        blow.impact = impact = react(
            dice, "roll with impact", target.name, bonus=knack, strike=made.total, critical=critical
        )
        if impact and watch:
            watch(impact)
        if impact and impact.success:
            damage = halved(damage)
    if blow.factor is not WHOLE:
        damage = blow.factor.unless_immune(damage)
    damage = blow.damage = damage * blow.worth
    blow.share_out(damage, target)
    return blow


def full_damage(roll: Roll, bonus: int, extra: int) -> int:
    """Add up a blow's damage. `extra` is what a critical hit adds."""
    return max(0, roll.total + bonus + extra)


def halved(damage: int) -> int:
    """Return the damage that is left after a roll with impact."""
    return damage // 2


def _strikes_armor(blow: Blow, target: Target) -> bool:
    if target.mdc:
        return True
    if target.ar is None or target.asdc == 0 or blow.outcome == "critical":
        return False
    return blow.outcome == "blunted" or blow.strike.total <= target.ar


def absorb(damage: int, capacity: int | None) -> tuple[int, int]:
    """Split damage into what armour or SDC absorbs and the rest. None absorbs it all."""
    taken = damage if capacity is None or damage < capacity else capacity
    return taken, damage - taken

"""Hurting and healing by hand."""

import re
from collections.abc import Sequence

from fracas.core.campaign.events import ByHand
from fracas.core.campaign.situation import Chosen, PoolChange, Situation
from fracas.core.campaign.who import length_of_who
from fracas.core.dice.evaluation import Roll
from fracas.core.dice.misreadings import typed_warnings
from fracas.core.dice.scanner import plain_forms
from fracas.core.dice.weapons import Weapon
from fracas.core.errors import FracasError, listed, quoted, suggestion
from fracas.core.model.actions.dialect import numbers_of
from fracas.core.model.fight.battle import Harm
from fracas.core.model.fight.events import Absorbed, Damage, Healed, Scaled
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.lineup import DEAD
from fracas.core.model.fight.modifiers import Terms
from fracas.core.model.fight.names import pool_named
from fracas.core.model.fight.referee import GM
from fracas.core.model.fight.state import MAX_DAMAGE
from fracas.core.model.keys.amounts import Amount, AmountField
from fracas.core.model.keys.fields import MAX_NUMBER, Number

TypedAmount = int | Amount
"""A plain number, or dice that are rolled for each target, with that target's own `@` keys."""

# Matches text that was meant as a number, even an invalid one.
_NUMERIC = r"[+-]?[0-9., ]*"
# Matches dice or a number followed by an operator or a damage unit (M.D., S.D.C.).
_SUM = r"(?i)d?[0-9]\w* ?([-+*/x]|m\.?d|s\.?d\.?c)"
# Matches a sum that starts with a sheet's number, or an amount and then words, as in `2d6 fire`.
_WITH_A_KEY_OR_WORDS = r"(?i)\(*@|d?[0-9]\S* (?!all$|full$)[^0-9]+$"


def who_and_amount(scene: Situation, words: Sequence[str]) -> tuple[str, str]:
    """Split unquoted words, such as `orc 2 1d6 + 1`, into WHO and AMOUNT."""
    last = len(words) - 1
    length = length_of_who(scene.encounter, words, last)
    amount = " ".join(words[length:])
    # `bors 1d6` would parse as a named weapon. Blame the name, so that the error finds the typo.
    if not re.match(_SUM, amount) and not re.match(_WITH_A_KEY_OR_WORDS, amount):
        length = last
    return " ".join(words[:length]), " ".join(words[length:])


def read_amount(scene: Situation, text: str) -> TypedAmount:
    try:
        if re.fullmatch(_NUMERIC, plain_forms(text).strip()):
            return Number("").read(text)
        game = scene.encounter.game.dialect
        numbers = numbers_of(game) if "@" in text else {}
        field = AmountField("", printed=game.printed, numbers=numbers, pools=True)
        amount = field.read(text)
        scene.notes += typed_warnings(amount.warnings)
        return amount
    except FracasError as error:
        if text.strip().isalpha():
            raise FracasError(
                f"the amount must be a number or dice such as 2d6, not {quoted(text)}"
            ) from None
        raise FracasError(f"the amount {error}") from None


def hurt(
    scene: Situation, chosen: Chosen, amount: TypedAmount, pool: str | None, *, armor: bool
) -> list[int]:
    """Hurt each of the chosen. Return what the amount came to for each, before any armour."""
    return [
        hurt_one(scene, fighter, amount, own_pool, armor=armor)
        for fighter, own_pool in _with_pools(scene, chosen, pool)
    ]


def hurt_one(
    scene: Situation,
    fighter: AnyFighter,
    amount: TypedAmount,
    pool: str | None = None,
    *,
    armor: bool,
) -> int:
    points, dice, roll = _points(scene, fighter, amount, "damage")
    before = _Before(scene, fighter)
    stopped: Terms = ()
    if pool:
        scene.referee.drain(fighter, pool, points)
    else:
        stopped = scene.battle.harm(fighter, Harm(points, dice, GM, meets_armor=armor, roll=roll))
    # Armour that wears down is already reported in `levels`, so leave it out here.
    stopped = tuple(term for term in stopped if term[1] and term[0] not in before.levels)
    before.record(pool, ByHand(fighter.name, points, "damage", roll, stopped, before.levels, {}))
    return points


def heal(
    scene: Situation, chosen: Chosen, amount: TypedAmount | None, pool: str | None
) -> list[int]:
    """Heal, or refill a pool. With no amount, fill that pool, or health and the sheet's pools.

    Return what the amount came to for each or, with no amount, the health or points regained.
    """
    referee = scene.referee
    amounts = []
    for fighter, own_pool in _with_pools(scene, chosen, pool):
        if fighter.status == DEAD:
            raise FracasError(
                f"{fighter.name} is dead, and healing does not raise the dead: try undo"
            )
        points = dice = roll = None
        if amount is not None:
            points, dice, roll = _points(scene, fighter, amount, "healing")
        before = _Before(scene, fighter)
        most = MAX_DAMAGE if points is None else points
        if own_pool:
            referee.refill(fighter, own_pool, most)
        else:
            for rested in referee.own_pools(fighter) if points is None else ():
                referee.refill(fighter, rested, most)
            scene.battle.heal(fighter, most, dice, GM)
        before.record(
            own_pool, ByHand(fighter.name, points, "healing", roll, (), before.levels, {})
        )
        change = scene.changes[-1]
        amounts.append(abs(change.after - change.before) if points is None else points)
    return amounts


class _Before:
    """A fighter's health and pools before the GM hurts or heals it."""

    def __init__(self, scene: Situation, fighter: AnyFighter) -> None:
        self._scene = scene
        self._fighter = fighter
        self._told = len(scene.events)
        self._health = fighter.health
        self.levels = scene.referee.levels(fighter)

    def record(self, pool: str | None, event: ByHand) -> None:
        """Replace the change's damage and healing events with `event`, and note the change."""
        scene = self._scene
        fighter = self._fighter
        scene.battle.refresh(fighter)
        left = scene.referee.levels(fighter)
        lost = self._health - fighter.health
        others = scene.events[self._told :]
        for other in others:
            if isinstance(other, Scaled):
                event = event._replace(times=other.times, by=other.by, scaled=other.amount)
        told: list[object] = [event._replace(left=left)]
        if lost > 0:
            damage = Damage(
                actor=None,
                target=fighter.name,
                amount=lost,
                cause="gm",
                hits=lost,
                stopped=(),
                track=fighter.track,
                before=self._health,
                after=fighter.health,
                left=fighter.left(),
                source=GM,
                effects=(),
            )
            told.append(damage)
        told += (
            other for other in others if not isinstance(other, Damage | Absorbed | Healed | Scaled)
        )
        scene.events[self._told :] = told
        level = scene.referee.pools(fighter)[pool] if pool else fighter.track
        scene.changes.append(
            PoolChange(fighter.name, pool or level, self.levels[level], left[level])
        )


def _with_pools(
    scene: Situation, chosen: Chosen, pool: str | None
) -> list[tuple[AnyFighter, str | None]]:
    """Pair each fighter with its spelling of the pool. Skip group or side members without it."""
    if pool is None:
        return [(fighter, None) for fighter in chosen.fighters]
    having: list[tuple[AnyFighter, str | None]] = []
    lacking = []
    for fighter in chosen.fighters:
        if own := pool_named(pool, scene.referee.pools(fighter)):
            having.append((fighter, own))
        else:
            lacking.append(fighter)
    if at_fault := [fighter for fighter in lacking if fighter in chosen.by_name or not having]:
        known = dict.fromkeys(name for fighter in at_fault for name in scene.referee.pools(fighter))
        hint = suggestion(pool, known) or f" Choose {listed(known)}."
        who = listed(fighter.name for fighter in at_fault)
        raise FracasError(f"there is no pool {quoted(pool)} for {who}.{hint}")
    return having


def _points(
    scene: Situation, fighter: AnyFighter, amount: TypedAmount, what: str
) -> tuple[int, Weapon | None, Roll | None]:
    """Roll an amount for a fighter. Also return its dice, and the roll if it has any working."""
    if isinstance(amount, int):
        return amount, None, None
    dice = amount.given([scene.value_of(fighter, key) for key in amount.keys])
    roll = scene.dice.roll(dice.dice, what, fighter.name)
    if roll.total > MAX_NUMBER:
        raise FracasError(f"{quoted(amount.text)} came to more than the limit of {MAX_NUMBER:,}")
    return max(0, roll.total), dice, roll if dice.dice.pools or amount.keys else None

"""Hurting and healing by hand."""

import re

from fracas.core.dice.evaluation import Roll
from fracas.core.dice.misreadings import typed_warnings
from fracas.core.dice.scanner import plain_forms
from fracas.core.dice.weapons import Weapon
from fracas.core.encounter.between.events import BY_HAND, ByHand
from fracas.core.encounter.between.scene import Change, Chosen, Scene
from fracas.core.errors import FracasError, listed, quoted, suggestion
from fracas.core.model.amounts import AmountField
from fracas.core.model.events import Damage
from fracas.core.model.fields import MAX_NUMBER, Number, fold_key
from fracas.core.model.fighter import AnyFighter
from fracas.core.model.lineup import DEAD
from fracas.core.model.modifiers import Terms
from fracas.core.model.state import MAX_DAMAGE

Amount = int | Weapon
"""A bare number, or dice that are rolled for each."""

# Anything that was meant as a number, if not as a good one.
_NUMERIC = r"[+-]?[0-9., ]*"


def read_amount(scene: Scene, text: str) -> Amount:
    try:
        if re.fullmatch(_NUMERIC, plain_forms(text).strip()):
            return Number("").read(text)
        field = AmountField("", printed=scene.encounter.game.dialect.printed, numbers={})
        dice = field.read(text).dice
        scene.notes += typed_warnings(dice.misreadings)
        return dice
    except FracasError as error:
        if text.strip().isalpha():
            raise FracasError(
                f"the amount must be a number or dice such as 2d6, not {quoted(text)}"
            ) from None
        raise FracasError(f"the amount {error}") from None


def hurt(scene: Scene, chosen: Chosen, amount: Amount, pool: str | None, *, armor: bool) -> None:
    for fighter, own_pool in _with_pools(scene, chosen, pool):
        hurt_one(scene, fighter, amount, own_pool, armor=armor)


def hurt_one(
    scene: Scene, fighter: AnyFighter, amount: Amount, pool: str | None = None, *, armor: bool
) -> None:
    points, roll = _points(scene, fighter, amount, "damage")
    had = scene.referee.levels(fighter)
    stopped: Terms = ()
    if pool:
        scene.referee.drain(fighter, pool, points)
    else:
        dice = None if isinstance(amount, int) else amount
        stopped = scene.referee.wound(fighter, points, dice, armor=armor)
    stopped = tuple(each for each in stopped if each[1])
    _record(scene, fighter, pool, ByHand(fighter.name, points, "damage", roll, stopped, had, {}))


def heal(scene: Scene, chosen: Chosen, amount: Amount | None, pool: str | None) -> None:
    """With no amount, all of it: the pool, or else health and the pools that rest brings back."""
    referee = scene.referee
    for fighter, own_pool in _with_pools(scene, chosen, pool):
        if fighter.status == DEAD:
            raise FracasError(
                f"{fighter.name} is dead, and healing does not raise the dead: try undo"
            )
        points, roll = (None, None)
        if amount is not None:
            points, roll = _points(scene, fighter, amount, "healing")
        had, most = referee.levels(fighter), MAX_DAMAGE if points is None else points
        if own_pool:
            referee.refill(fighter, own_pool, most)
        else:
            referee.mend(fighter, most, amount if isinstance(amount, Weapon) else None)
            for rested in referee.own_pools(fighter) if points is None else ():
                referee.refill(fighter, rested, most)
        event = ByHand(fighter.name, points, "healing", roll, (), had, {})
        _record(scene, fighter, own_pool, event)


def _with_pools(
    scene: Scene, chosen: Chosen, pool: str | None
) -> list[tuple[AnyFighter, str | None]]:
    """Each with its own name for the pool. Those of a group or a side who lack it are left out."""
    if pool is None:
        return [(fighter, None) for fighter in chosen.fighters]
    having: list[tuple[AnyFighter, str | None]] = []
    lacking = []
    for fighter in chosen.fighters:
        own = {fold_key(name): name for name in scene.referee.pools(fighter)}
        if fold_key(pool) in own:
            having.append((fighter, own[fold_key(pool)]))
        else:
            lacking.append(fighter)
    if at_fault := [it for it in lacking if it in chosen.by_name or not having]:
        known = dict.fromkeys(name for it in at_fault for name in scene.referee.pools(it))
        hint = suggestion(pool, known) or f" Choose {listed(known)}."
        who = listed(fighter.name for fighter in at_fault)
        raise FracasError(f"there is no pool {quoted(pool)} for {who}.{hint}")
    return having


def _points(
    scene: Scene, fighter: AnyFighter, amount: Amount, what: str
) -> tuple[int, Roll | None]:
    if isinstance(amount, int):
        return amount, None
    roll = scene.dice.roll(amount.dice, what, fighter.name)
    if roll.total > MAX_NUMBER:
        raise FracasError(f"{quoted(amount.text)} came to more than the limit of {MAX_NUMBER:,}")
    return max(0, roll.total), roll if amount.dice.pools else None


def _record(scene: Scene, fighter: AnyFighter, pool: str | None, event: ByHand) -> None:
    """The event goes before any change of status that it brings."""
    place, before = len(scene.events), fighter.health
    scene.battle.refresh(fighter)
    left = scene.referee.levels(fighter)
    if fighter.health < before:
        damage = Damage(
            actor=None,
            target=fighter.name,
            amount=before - fighter.health,
            cause=BY_HAND,
            hits=before - fighter.health,
            stopped=(),
            track=fighter.track,
            before=before,
            after=fighter.health,
            left=fighter.left(),
            source="GM",
            effects=(),
        )
        scene.events.insert(place, damage)
    scene.events.insert(place, event._replace(left=left))
    level = scene.referee.pools(fighter)[pool] if pool else fighter.track
    scene.changes.append(Change(fighter.name, pool or level, event.had[level], left[level]))

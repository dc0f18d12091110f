"""Auditing a whole encounter: its orders, its actions, and its number of dice."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from fracas.core.dice.tree import MAX_DICE
from fracas.core.errors import DiceError, listed, quoted, suggestion
from fracas.core.model.action_keys import Dialect
from fracas.core.model.actions import Action, Cost, SaveToMake
from fracas.core.model.audit import Problem, audit_orders
from fracas.core.model.effects import Effect, with_effects
from fracas.core.model.encounter import Encounter
from fracas.core.model.fields import fold_key
from fracas.core.model.lineup import SIDES, AnyCombatant, Lineup, SideName, other_side
from fracas.core.model.orders import AnyVerb, row_of


def problems(encounter: Encounter) -> Iterator[Problem]:
    game = encounter.game
    for side in SIDES:
        for place, combatant in encounter.distinct(side):
            yield from audit_orders(place, combatant, encounter.rules, game.verbs)
    yield from audit_actions(encounter, game.dialect, game.verbs)
    yield from game.audit(encounter)
    yield from _too_many_dice(encounter)


def _too_many_dice(encounter: Encounter) -> Iterator[Problem]:
    sizes = {side: len(encounter.places(side)) for side in SIDES}
    dice, each, last = 0.0, 0.0, None
    for place, combatant in enumerate(encounter.combatants):
        if combatant.leads or combatant.plan != last:
            last = combatant.plan
            allies, enemies = sizes[combatant.side], sizes[other_side(combatant.side)]
            each = encounter.game.dice_a_round(combatant, encounter.rules, enemies)
            times = encounter.game.actions_a_round(combatant)
            each += dice_thrown(combatant, times, allies, enemies)
        dice += each
        if dice > MAX_DICE:
            yield Problem(place, "", f"a round goes past the limit of {MAX_DICE:,} dice.", "limit")
            return


Fault = tuple[str, str]
"""The faulty key of an action ("" for the whole action), and the reason."""

# What follows the number of "2 st/turn" or "2 st per round", and of "1d4+3 st".
_A_RATE = r"(.+?)(?: ?/ ?| (?:per|a|each|every) )\w.*"
_DICE_FIRST = r"d[0-9]*(?: ?[-+x*] ?[0-9]+)* (.+)"


def audit_actions(
    lineup: Lineup[Any, Any, object], dialect: Dialect, verbs: Sequence[AnyVerb]
) -> Iterator[Problem]:
    groups = {side: [it for it in lineup.distinct(side) if it[1].leads] for side in SIDES}

    @cache
    def unable(side: SideName, save: SaveToMake) -> list[str]:
        return [it.group for _, it in groups[side] if not dialect.can_save(it.sheet, save)]

    for place, combatant in (*groups["party"], *groups["foes"]):
        for name in combatant.pools:
            if fold_key(name) in (*dialect.pools, *dialect.fixed):
                why = f"{name} is a number on the sheet: give it there, and not under pools."
                yield Problem(place, "pools", why, "bad-sheet", within=(name,))
        for name, action in combatant.actions.items():
            faults = (
                *_name_faults(name, verbs),
                *_misfits(action, dialect, verbs),
                *_sheet_faults(action, combatant, dialect),
                *_save_faults(action, combatant, unable),
            )
            for key, why in faults:
                yield Problem(place, "actions", f"{name} {why}", "bad-action", within=(name, key))
            for key, why in _impossible_dice(action, combatant):
                yield Problem(
                    place, "actions", f"{name}: {why}", "bad-dice", "warning", (name, key)
                )
            if action.heal and not action.is_weapon and "on" not in action.written:
                why = f'{name} would heal an enemy: add on = "ally", "allies" or "self".'
                yield Problem(place, "actions", why, "heals-enemy", "warning", (name, "heal"))


def _name_faults(name: str, verbs: Sequence[AnyVerb]) -> Iterator[Fault]:
    orders = (word for it in verbs if it.listed and not it.newer for word in (it.name, *it.also))
    if fold_key(name) in map(fold_key, orders):
        yield "", "is the name of an order: call the action something else."
    if "," in name or ":" in name or not fold_key(name):
        yield "", "cannot be typed as an order: take any comma or colon out of its name."


def _misfits(action: Action, dialect: Dialect, verbs: Sequence[AnyVerb]) -> Iterator[Fault]:
    """Report an action's keys that do not fit its kind, or that need another key."""
    written = action.written
    what = "an action with a when" if action.when else f"an action of kind {action.kind}"
    if action.is_weapon:
        remedy = 'give it kind = "spell" or "item"'
        if action.on != "enemy":
            yield "on", f"is a weapon, which aims at one enemy: drop on, or {remedy}."
        if action.heal:
            yield "heal", f"is a weapon, which heals nobody: drop heal, or {remedy}."
        if action.kind == "ranged" and "damage" not in written:
            yield "kind", 'is ranged, and needs its damage: add it, as in damage = "2d6".'
        if action.save and not action.effect:
            yield "save", "is a weapon, whose save only resists an effect: add one, or drop save."
    if "bonus" in written and (action.when or "bonus" not in row_of(action.kind, verbs).takes):
        yield "bonus", f"has a bonus, but {what} makes no roll: drop it."
    for key in ("rounds", "upkeep"):
        if key in written and "effect" not in written:
            yield key, f"has {key}, but no effect for it: add one, or drop {key}."
    if action.when and action.when.on != "sixes" and action.rounds == 0:
        yield "rounds", "lands between rounds, so 0 rounds is no time at all: give it 1."
    for key, kinds in dialect.own_kinds.items():
        if key in written and (action.when or action.kind not in kinds):
            yield key, f"has {key}, which is for {listed(kinds)} and does not fit {what}: drop it."


def _sheet_faults(action: Action, combatant: AnyCombatant, dialect: Dialect) -> Iterator[Fault]:
    """Report pools and numbers that an action uses but its user's sheet lacks."""
    sheet = combatant.sheet
    pools = [*combatant.pools, *(it for it in dialect.pools if getattr(sheet, it) is not None)]
    for key, cost in (("cost", action.cost), ("upkeep", action.upkeep)):
        if cost and cost.pool not in pools:
            yield key, _no_such_pool(key, cost, pools, dialect)
    for key, amount in (("damage", action.damage), ("heal", action.heal)):
        for number in amount.keys if amount else ():
            if getattr(sheet, number) is None and number not in dialect.derived:
                yield key, f"uses @{number}, which the sheet lacks: add {number}."


def _no_such_pool(key: str, cost: Cost, pools: Sequence[str], dialect: Dialect) -> str:
    """Word the error for a cost with an unknown pool, which may really be a rate or dice."""
    if rate := re.fullmatch(_A_RATE, cost.pool):
        once = quoted(f"{cost.points} {rate[1]}")
        if key == "upkeep":
            return f"has an upkeep that is paid in each round already: write upkeep = {once}."
        return (
            f"has a cost that is paid once: write cost = {once}, and for an effect upkeep = {once}."
        )
    if rolled := re.fullmatch(_DICE_FIRST, cost.pool):
        return f"has dice in its {key}: write a fixed number, as in {quoted(f'3 {rolled[1]}')}."
    name = fold_key(cost.pool)
    where = (
        name if name in dialect.pools else f"pools.{name if name.isidentifier() else quoted(name)}"
    )
    hint = suggestion(cost.pool, pools) or f" Add it, as in {where} = 10."
    return f"costs {quoted(cost.pool)}, and there is no such pool.{hint}"


def _impossible_dice(action: Action, combatant: AnyCombatant) -> Iterator[Fault]:
    """Report dice that cannot be rolled with the sheet's starting numbers."""
    for key, amount in (("damage", action.damage), ("heal", action.heal)):
        if amount and amount.keys:
            sheet = with_effects(combatant.sheet, combatant.effects.values())
            numbers = [getattr(sheet, number) for number in amount.keys]
            try:
                if None not in numbers:
                    amount.given(numbers)
            except DiceError as error:
                yield key, f"{error}."


def _save_faults(
    action: Action, combatant: AnyCombatant, unable: Callable[[SideName, SaveToMake], list[str]]
) -> Iterator[Fault]:
    if action.save is None:
        return
    groups = unable(other_side(combatant.side) if action.hostile else combatant.side, action.save)
    if action.on == "self":
        groups = [group for group in groups if group == combatant.group]
    if groups:
        who, lacking = listed(groups, "and"), action.save.attribute
        yield "save", f"has a save that {who} could not roll: add {lacking}, or change the save."


def dice_thrown(combatant: AnyCombatant, times: int, allies: int, enemies: int) -> float:
    """Estimate the dice in one round from a combatant's largest action, triggers and effects."""
    ordered = [(it.action, it.strength) for it in combatant.orders if it.action]
    triggered = [(action, 1) for action in combatant.actions.values() if action.when]

    def thrown(action: Action, strength: int) -> float:
        each = 3.0 + (_ticks(action.effect) if action.effect else 0)
        for amount in filter(None, (action.damage, action.heal)):
            numbers = [getattr(combatant.sheet, key) or 0 for key in amount.keys]
            with suppress(DiceError):  # Invalid dice are reported elsewhere.
                each += strength * amount.given(numbers).dice_thrown
        return each * {"allies": allies, "enemies": enemies}.get(action.on, 1)

    most = times * max((thrown(*use) for use in ordered), default=0)
    return (
        most + sum(thrown(*use) for use in triggered) + sum(map(_ticks, combatant.effects.values()))
    )


def _ticks(effect: Effect) -> float:
    return sum(amount.dice.dice_thrown for amount in (effect.hurt, effect.heal) if amount)

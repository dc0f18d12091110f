"""What `check` warns of on a sheet that loads: things that would go wrong only in a fight."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import get_args

from fracas.core.errors import DiceError, quoted, slip_for
from fracas.core.model.actions.action import Action, Kind
from fracas.core.model.actions.dialect import Dialect
from fracas.core.model.audit.actions import comes_with_a_use
from fracas.core.model.audit.problems import Problem
from fracas.core.model.fight.encounter import Encounter
from fracas.core.model.fight.lineup import AnyCombatant
from fracas.core.model.keys.amounts import STRENGTH, Amount
from fracas.core.model.keys.fields import MAX_NUMBER, Number, fold_key

_MOST_TRIES = 30
"""How many of a number's lowest values a sum is tried with."""


def sheet_warnings(encounter: Encounter) -> Iterator[Problem]:
    combatants = encounter.combatants
    drops = _greatest_drops([combatant for combatant in combatants if combatant.leads])
    for place, combatant in enumerate(combatants):
        if not combatant.leads:
            continue
        yield from _slips_for_kinds(place, combatant)
        lowest = _lowest_values(combatant, encounter.game.dialect, drops)
        for action in combatant.own_and_used_actions:
            yield from _cost_past_the_pool(place, combatant, action)
            yield from _sums_that_may_fail(place, combatant, action, lowest)


def _slips_for_kinds(place: int, combatant: AnyCombatant) -> Iterator[Problem]:
    for key in combatant.damage_from:
        for word in map(fold_key, re.split("[/,]", key)):
            if word not in get_args(Kind) and (kind := slip_for(word, get_args(Kind))):
                why = (
                    f"{quoted(word)} in damage_from counts only against damage that has that word. "
                    f"Did you mean {quoted(kind)}?"
                )
                yield Problem(place, "damage_from", why, "unknown-kind", "warning", (key,))


def _cost_past_the_pool(place: int, combatant: AnyCombatant, action: Action) -> Iterator[Problem]:
    where = action.named_in or "actions"
    for key, cost in (("cost", action.cost), ("upkeep", action.upkeep)):
        # A cost that is a sum may fall, and a pool that is dice may be rolled high enough.
        if cost is None or cost.sum or any(number.key == cost.pool for number in combatant.dice):
            continue
        whole = combatant.pools.get(cost.pool, getattr(combatant.sheet, cost.pool, 0))
        points = cost.at_strength(1)
        if points > whole:
            why = (
                f"{action.name} costs {points} {cost.pool}, but the whole pool is {whole}: "
                "lower the cost, or raise the pool."
            )
            yield Problem(place, where, why, "unaffordable", "warning", (action.name, key))


def _greatest_drops(combatants: list[AnyCombatant]) -> Counter[str]:
    """Add up how far all the encounter's effects could lower each number of a sheet."""
    drops: Counter[str] = Counter()
    for combatant in combatants:
        uses = [(action.effect, action.max_strength) for action in combatant.own_and_used_actions]
        for effect, strength in (*uses, *((effect, 1) for effect in combatant.effects.values())):
            if effect is None:
                continue
            for change in effect.changes:
                drops[change.key] += max(0, -change.by) * strength
            for key, _ in effect.sums:
                drops[key] += MAX_NUMBER
    return drops


def _lowest_values(
    combatant: AnyCombatant, dialect: Dialect, drops: Counter[str]
) -> dict[str, int]:
    """Return the lowest value in a fight of each `@` key of a sheet's actions."""
    actions = combatant.actions.values()
    spent = {cost.pool for action in actions for cost in (action.cost, action.upkeep) if cost}
    keys = (key for action in actions for _, amount in action.amounts() for key in amount.keys)
    lowest = {}
    for key in keys:
        if _is_of_a_target(key, combatant):
            continue
        value = combatant.starting(key) - drops[key]
        # The numbers that no effect may change are health and pools, which a fight uses up.
        if key in dialect.fixed or (combatant.pool_for(key) or key) in spent:
            value = min(value, 0)
        declared = dialect.sheet.get(key)
        if declared and isinstance(declared.field, Number):
            value = max(value, declared.field.low)
        lowest[key] = value
    return lowest


def _sums_that_may_fail(
    place: int, combatant: AnyCombatant, action: Action, lowest: Mapping[str, int]
) -> Iterator[Problem]:
    for name, amount in action.amounts():
        if any(_is_of_a_target(key, combatant) for key in amount.keys):
            continue
        start = {key: combatant.starting(key) for key in amount.keys}
        if not start or _error(amount, start):
            continue  # A fault with the sheet's own numbers is reported as it is loaded.
        ranges = {}
        for key, value in start.items():
            low = lowest[key]
            # Dice are rolled only if the cost can be paid, and read a pool from before it is.
            cost = action.cost
            if cost and cost.pool == combatant.pool_for(key) and name not in dict(action.sums):
                low = 1 if cost.sum else cost.points
            high = action.max_strength if key == STRENGTH else value
            ranges[key] = range(min(low, high), high + 1)[:_MOST_TRIES]
        tries = [{key: value} for key, values in ranges.items() for value in values]
        tries.append({key: values[0] for key, values in ranges.items()})
        if why := next(filter(None, (_error(amount, start | values) for values in tries)), ""):
            message = f"{action.name} may stop a fight: {why}."
            yield Problem(
                place,
                action.named_in or "actions",
                message,
                "bad-dice",
                "warning",
                (action.name, name),
            )


def _is_of_a_target(key: str, combatant: AnyCombatant) -> bool:
    return key != STRENGTH and comes_with_a_use(key, combatant)


def _error(amount: Amount, values: Mapping[str, int]) -> str:
    try:
        amount.given([values[key] for key in amount.keys])
    except DiceError as error:
        return str(error)
    return ""

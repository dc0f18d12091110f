"""Auditing the actions and effects on each sheet: their keys, pools, sums, saves and summons."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from fracas.core.errors import Code, DiceError, Severity, listed, quoted, suggestion
from fracas.core.model.actions.action import Action, Cost, SaveToMake
from fracas.core.model.actions.dialect import Dialect, numbers_of
from fracas.core.model.actions.effects import with_effects
from fracas.core.model.audit.problems import Problem
from fracas.core.model.fight.damage_from import spaced_words
from fracas.core.model.fight.lineup import (
    PARTY,
    SIDES,
    AnyCombatant,
    Lineup,
    SideName,
    other_side,
)
from fracas.core.model.fight.names import fold_name
from fracas.core.model.keys.amounts import (
    IN_POOLS,
    OF_THE_TARGET,
    SHORTFALL,
    STRENGTH,
    Amount,
    is_on_the_sheet,
)
from fracas.core.model.keys.fields import fold_key
from fracas.core.model.orders.order import AnyVerb, row_of

Fault = tuple[str, str]
"""The faulty key of an action ("" for the whole action), and the reason."""

# What follows the number of "2 st/turn" or "2 st per round", and of "1d4+3 st".
_A_RATE = r"(.+?)(?: ?/ ?| (?:per|a|each|every) )\w.*"
_DICE_FIRST = r"d[0-9]*(?: ?[-+x*] ?(?:[0-9]+|@\w+))* (.+)"
_AFTER_A_SAVE = ("damage", "heal", "effect", "rounds")


def audit_actions(
    lineup: Lineup[Any, Any, object], dialect: Dialect, verbs: Sequence[AnyVerb]
) -> Iterator[Problem]:
    groups = {side: [pair for pair in lineup.distinct(side) if pair[1].leads] for side in SIDES}

    @cache
    def unable(side: SideName, save: SaveToMake) -> list[str]:
        return [
            member.group for _, member in groups[side] if not dialect.can_save(member.sheet, save)
        ]

    @cache
    def summonable(side: SideName) -> dict[str, bool]:
        """Map each name on a side to whether a sheet of that name starts away."""
        names: dict[str, bool] = {}
        for member in (lineup.combatants[place] for place in lineup.places(side)):
            for name in member.names:
                names[name] = member.away or names.get(name, False)
        return names

    for place, combatant in (*groups["party"], *groups["foes"]):
        for name in combatant.pools:
            if fold_key(name) in (*dialect.pools, *dialect.fixed):
                why = f"{name} is a number on the sheet: give it there, and not under pools."
                yield Problem(place, "pools", why, "bad-sheet", within=(name,))
        for name, effect in combatant.effects.items():
            for key, why, code in _sum_faults(effect.amounts(), combatant, dialect, used=False):
                yield Problem(place, "effects", f"{name}{why}", code, within=(name, key))
        in_use = {action.name for action in combatant.own_and_used_actions}
        for name, action in combatant.actions.items():
            # The form of a catalog's action is checked where it is written.
            faults = [] if action.named_in else faults_of_form(name, action, dialect, verbs)
            faults += _misplaced_keys(action, combatant)
            faults += _sheet_faults(action, combatant, dialect)
            if "summon" in action.written:
                faults += _summon_faults(action, summonable(combatant.side))
            # Merely listing a spell stops no fight.
            is_only_listed = name not in in_use
            if not is_only_listed:
                faults += _save_faults(action, combatant, unable)
            for problem in _action_problems(place, combatant, action, faults, dialect):
                if not is_only_listed:
                    yield problem
                elif combatant.side == PARTY:
                    yield problem._replace(severity="warning")


def _action_problems(
    place: int, combatant: AnyCombatant, action: Action, faults: list[Fault], dialect: Dialect
) -> Iterator[Problem]:
    """Place an action's faults on its sheet, and add those of its sums."""
    name = action.name
    where = action.named_in or "actions"
    for key, why in faults:
        yield Problem(place, where, f"{name} {why}", "bad-action", within=(name, key))
    for key, why, code in _sum_faults(action.amounts(), combatant, dialect, used=True):
        # An effect may yet bring the numbers into range, so such dice only warn.
        severity: Severity = "warning" if code == "bad-dice" else "error"
        yield Problem(place, where, f"{name}{why}", code, severity, (name, key))
    if action.heal and not action.is_weapon and action.on == "enemy" and "on" not in action.written:
        why = f'{name} would heal an enemy: add on = "ally", "allies" or "self".'
        yield Problem(place, where, why, "heals-enemy", "warning", (name, "heal"))


def faults_of_form(
    name: str, action: Action, dialect: Dialect, verbs: Sequence[AnyVerb]
) -> list[Fault]:
    """List the faults that an action would have on any sheet."""
    return [*_name_faults(name), *_misfits(action, dialect, verbs)]


def _name_faults(name: str) -> Iterator[Fault]:
    if "," in name or ":" in name or not fold_key(name):
        yield "", "cannot be typed as an order: take any comma or colon out of its name."


def _misfits(action: Action, dialect: Dialect, verbs: Sequence[AnyVerb]) -> Iterator[Fault]:
    """Report an action's keys that do not fit its kind, or that need another key."""
    written = action.written
    what = "an action with a when" if action.when else f"an action of kind {action.kind}"
    if action.is_weapon:
        remedy = 'give it kind = "spell" or "item"'
        if action.on != "enemy" and "on" in written:
            yield "on", f"is a weapon, which aims at one enemy: drop on, or {remedy}."
        if action.heal:
            yield "heal", f"is a weapon, which heals nobody: drop heal, or {remedy}."
        if action.kind == "ranged" and "damage" not in written:
            yield "kind", 'is ranged, and needs its damage: add it, as in damage = "2d6".'
        if action.save and not (action.effect or action.ends):
            yield "save", "is a weapon, whose save only resists an effect: add one, or drop save."
        if action.save and action.save.half:
            yield "save", f"is a weapon, whose damage no save halves: drop half, or {remedy}."
        for key in ("up_to", "summon"):
            if key in written:
                yield key, f"is a weapon, and {key} is not for weapons: drop it, or {remedy}."
    if "bonus" in written and (action.when or "bonus" not in row_of(action.kind, verbs).takes):
        yield "bonus", f"has a bonus, but {what} makes no roll: drop it."
    for key in ("rounds", "upkeep"):
        if key in written and "effect" not in written and "summon" not in written:
            yield key, f"has {key}, but no effect for it: add one, or drop {key}."
    if action.when and action.when.on != "sixes" and action.rounds == 0:
        yield "rounds", "lands between rounds, so 0 rounds is no time at all: give it 1."
    if not all(spaced_words(word).strip() for word in action.ends):
        yield "ends", 'has no word in ends: write one, as in ends = "poison".'
    for key, kinds in dialect.own_kinds.items():
        if key in written and (action.when or action.kind not in kinds):
            yield key, f"has {key}, which is for {listed(kinds)} and does not fit {what}: drop it."


def _sheet_faults(action: Action, combatant: AnyCombatant, dialect: Dialect) -> Iterator[Fault]:
    """Report pools that an action costs but its user's sheet lacks."""
    sheet = combatant.sheet
    pools = [
        *combatant.pools,
        *(pool for pool in dialect.pools if getattr(sheet, pool) is not None),
    ]
    for key, cost in (("cost", action.cost), ("upkeep", action.upkeep)):
        if cost and cost.pool not in pools:
            yield key, _no_such_pool(key, cost, pools, dialect)


def _no_such_pool(key: str, cost: Cost, pools: Sequence[str], dialect: Dialect) -> str:
    """Word the error for a cost with an unknown pool, which may really be a rate or dice."""
    if rate := re.fullmatch(_A_RATE, cost.pool):
        once = quoted(f"{cost.points_text} {rate[1]}")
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


def unknown_key(key: str, combatant: AnyCombatant, dialect: Dialect) -> str | None:
    """Say what is wrong with an `@` key that is not on a combatant's sheet, or return None."""
    if is_on_the_sheet(key):
        lacking = getattr(combatant.sheet, key) is None and key not in dialect.derived
        return f"uses @{key}, which the sheet lacks: add {key}." if lacking else None
    if key == STRENGTH:
        return "has @x, which is the strength of an action, and this is none: write a number."
    if combatant.pool_for(key):
        return None
    if key.startswith(OF_THE_TARGET):
        return f"has @{key}, which is for an action: write @{key.removeprefix(OF_THE_TARGET)}."
    word = f"@{key.removeprefix(IN_POOLS)}"
    hint = suggestion(
        word, (f"@{fold_key(known)}" for known in (*numbers_of(dialect), *combatant.pools))
    )
    return f"has {quoted(word)}, which is no number on a sheet, and none of its pools.{hint}"


def _sum_faults(
    amounts: Iterable[tuple[str, Amount]], combatant: AnyCombatant, dialect: Dialect, *, used: bool
) -> Iterator[tuple[str, str, Code]]:
    """Report `@` keys that the sheet lacks, and dice that its starting numbers make impossible.

    `used` is for an action. A sheet's own effect has no strength, and no number that is derived.
    """
    known = dialect if used else dialect._replace(derived=())
    for name, amount in ((name, amount) for name, amount in amounts if amount.keys):
        keys = [key for key in amount.keys if not (used and comes_with_a_use(key, combatant))]
        faults = {key: why for key in keys if (why := unknown_key(key, combatant, known))}
        for key, why in faults.items():
            yield name, f" {why}", "bad-action" if is_on_the_sheet(key) else "bad-value"
        sheet = with_effects(combatant.sheet, combatant.effects.values() if used else ())
        if faults or any(getattr(sheet, key, 0) is None for key in keys):
            continue
        if any(key != STRENGTH and key not in keys for key in amount.keys):
            continue
        try:
            amount.given([combatant._replace(sheet=sheet).starting(key) for key in amount.keys])
        except DiceError as error:
            yield name, f": {error}.", "bad-dice"


def comes_with_a_use(key: str, combatant: AnyCombatant) -> bool:
    """Whether an `@` key gets its value from an order, a target or a save, and not the sheet."""
    is_a_shortfall = key == SHORTFALL and not combatant.pool_for(key)
    return key == STRENGTH or key.startswith(OF_THE_TARGET) or is_a_shortfall


def _misplaced_keys(action: Action, combatant: AnyCombatant) -> Iterator[Fault]:
    """Report `@shortfall` and `@target` in numbers that are needed before they are known."""
    if "max_strength" in dict(action.target_sums):
        yield "max_strength", "has @target in max_strength, which is the same for any: drop it."
    after_the_save = ("effect", "rounds") if action.is_weapon else _AFTER_A_SAVE
    for key, amount in action.amounts():
        if SHORTFALL not in amount.keys or combatant.pool_for(SHORTFALL):
            continue
        if action.save is None:
            yield key, "has @shortfall, but no save to fall short of: add one."
        elif key not in after_the_save:
            yield key, f"has @shortfall in its {key}, which comes before the save: drop it."


def _summon_faults(action: Action, names: Mapping[str, bool]) -> Iterator[Fault]:
    name = action.summon or ""
    if fold_name(name) not in names:
        hint = suggestion(name, (name for name, away in names.items() if away))
        hint = hint or " Add its sheet to a bestiary, or to its side with away = true."
        yield "summon", f"summons {quoted(name)}, and nobody on its side is called that.{hint}"
    elif not names[fold_name(name)]:
        yield "summon", f"summons {name}, who is here from the start: give that sheet away = true."
    if action.on != "self":
        yield "on", "is a summoning, which is on its user: drop on."
    if action.effect:
        yield "effect", "is a summoning, which leaves no effect: make that an action of its own."
    if action.lasting or action.rounds == 0:
        yield "rounds", "is a summoning, which lasts from 1 round to a fight: give a number from 1."


def _save_faults(
    action: Action, combatant: AnyCombatant, unable: Callable[[SideName, SaveToMake], list[str]]
) -> Iterator[Fault]:
    if action.save is None:
        return
    groups = unable(other_side(combatant.side) if action.hostile else combatant.side, action.save)
    if action.on == "everyone":
        allies = unable(combatant.side, action.save)
        groups = groups + [group for group in allies if group != combatant.name]
    if action.on == "self":
        groups = [group for group in groups if group == combatant.group]
    if groups:
        who = listed(groups, "and")
        lacking = action.save.attribute
        yield "save", f"has a save that {who} could not roll: add {lacking}, or change the save."

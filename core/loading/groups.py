"""Turning written sheets into combatants, one for each member of a group."""

import re
from collections.abc import Mapping
from typing import get_args

from fracas.core.errors import FracasError, listed, quoted
from fracas.core.loading.document import MAX_COMBATANTS, TOO_MANY_COMBATANTS
from fracas.core.loading.keys import Member
from fracas.core.loading.reader import Given, Keys, Reader
from fracas.core.loading.sheet_dice import NumberOrDice
from fracas.core.loading.sheets import WrittenSheet, owned_by
from fracas.core.model.actions.action import Action, Cost
from fracas.core.model.fight.lineup import (
    SIDES,
    AnyCombatant,
    Combatant,
    Reward,
    SheetDice,
    SideName,
)
from fracas.core.model.fight.names import fold_name, pool_named
from fracas.core.model.fight.rolled_sheets import mean, sheet_numbers
from fracas.core.model.fight.state import MAX_DAMAGE
from fracas.core.model.game import AnyGame
from fracas.core.model.keys.amounts import Amount
from fracas.core.model.keys.fields import AmbiguousDecimal, fold_key

# Gold as it is written on a sheet: 138, "1,200 gp" or "40 gold pieces".
_GOLD = r"([0-9]{1,15}|[0-9]{1,3}(?:,[0-9]{3}){1,4})(?: ?(?:g\.?p\.?|gold(?: pieces?| coins?)?))?"


def expand_groups(
    reader: Reader, sides: Mapping[SideName, list[WrittenSheet]], keys: Keys, game: AnyGame
) -> list[tuple[WrittenSheet, AnyCombatant]]:
    """Make a combatant for each group member. Orders are read later, once all names are known.

    A group whose count is dice gets as many members as the dice could give.
    """
    members: list[tuple[WrittenSheet, AnyCombatant]] = []
    taken: set[str] = set()
    for side, written in [(name, sheet) for name in SIDES for sheet in sides[name]]:
        if written.whole:
            reader.require(written.given, written.location, keys, owned_by(written.name))
        first, numbers = _first_member(reader, written, side, keys, game)
        if len(members) + len(numbers) > MAX_COMBATANTS:
            reader.fault(written.locate("count"), TOO_MANY_COMBATANTS, "limit")
            break
        group = first.group or f"number {len(members) + 1}"
        last = members[-1][1] if members else None
        goes_on = last and (last.side, last.identity[0]) == (side, fold_name(group))
        if last and goes_on and last.number < numbers[0]:
            group = last.group
            taken.discard(fold_name(group))
        names = [f"{group} {n}" for n in numbers] if is_numbered(written) else [group]
        if twice := next((n for n in (group, *names) if fold_name(n) in taken), None):
            other = quoted(f"{group} B")
            message = f"the name {quoted(twice)} is taken: give this one another, such as {other}."
            reader.fault(written.locate("name"), message, "duplicate-name")
            names = [group := f"{group} (number {len(members) + 1})"]
        taken.update(map(fold_name, (group, *names)))
        members += [
            (written, first._replace(name=name, group=group, number=n, leads=n == numbers[0]))
            for n, name in zip(numbers, names, strict=False)
        ]
    return members


def is_numbered(written: WrittenSheet) -> bool:
    """Whether a sheet's combatants have numbers after their name."""
    count = written.given["count"].value if "count" in written.given else 1
    return count != 1 or "first_number" in written.given


def _first_member(
    reader: Reader, written: WrittenSheet, side: SideName, keys: Keys, game: AnyGame
) -> tuple[AnyCombatant, range]:
    """Build a sheet's combatant, and return it with the numbers of the group's members."""
    given, dice = _take_dice(reader, written, keys, game)
    member = keys.build(Member, given)
    start = member.first_number or 1
    purse = {"gold": gold_in(member.gold), "xp": member.xp}
    combatant: AnyCombatant = Combatant(
        name=member.name,
        group=member.name,
        number=start,
        side=side,
        sheet=keys.build(game.sheet, given),
        planned=len(member.plan) > 1,
        wounds=member.wounds,
        flee_at=member.flee_at,
        pools=member.pools,
        effects=given["effects"].value if "effects" in given else {},
        arrives=member.arrives,
        natural_weapons=member.natural_weapons,
        immune=member.immune,
        damage_from=member.damage_from,
        away=member.away,
        purse={name: purse[name] for name in get_args(Reward) if purse[name] is not None},
        levels=member.levels,
        has_a_share=bool(member.share),
        dice=dice,
    )
    combatant = combatant._replace(actions=_actions(written, combatant, keys, game))
    return combatant, range(start, start + member.count_)


def gold_in(value: object) -> int | None:
    """Read a sheet's `gold` as a number, if it is one."""
    if isinstance(value, float) and value.is_integer() and not isinstance(value, AmbiguousDecimal):
        value = int(value)
    if isinstance(value, str) and (found := re.fullmatch(_GOLD, value.strip().lower())):
        return int(found[1].replace(",", ""))
    return value if type(value) is int and 0 <= value < MAX_DAMAGE else None


def _actions(
    entry: WrittenSheet, combatant: AnyCombatant, keys: Keys, game: AnyGame
) -> dict[str, Action]:
    """Return a sheet's actions with their names and pools' names set, and then those it implies."""
    own: Mapping[str, Action] = entry.given["actions"].value if "actions" in entry.given else {}

    def spelt(cost: Cost | None) -> Cost | None:
        if cost is None:
            return None
        on_sheet = keys.find(cost.pool)
        listed = pool_named(cost.pool, combatant.pools)
        if on_sheet and fold_key(listed or "") != fold_key(cost.pool):
            return cost._replace(pool=on_sheet.name)
        return cost._replace(pool=listed or cost.pool)

    actions = {
        name: action._replace(
            name=name,
            cost=spelt(action.cost),
            upkeep=spelt(action.upkeep),
            max_strength=action.greatest_strength(combatant.starting),
        )
        for name, action in own.items()
    }
    implied = game.dialect.implied_actions(combatant.sheet).items()
    return actions | {name: action for name, action in implied if name not in map(fold_key, own)}


def _take_dice(
    reader: Reader, written: WrittenSheet, keys: Keys, game: AnyGame
) -> tuple[Mapping[str, Given], tuple[SheetDice, ...]]:
    """Return a sheet's values with a mean for each of its dice, and the dice in rolling order.

    A count gets the greatest that its dice could show.
    """
    given = written.given
    fields = {name: keys.by_name[name].field for name in given}
    dice = {
        name: SheetDice(name, given[name].value, field.low, field.high)
        for name, field in fields.items()
        if isinstance(field, NumberOrDice) and isinstance(given[name].value, Amount)
    }
    if not dice:
        return given, ()
    sheet = keys.build(game.sheet, given)
    try:
        ordered = _in_rolling_order(dice, sheet)
        values = sheet_numbers(ordered, sheet, lambda number, weapon: mean(weapon))
        if count := dice.get("count"):
            values |= sheet_numbers([count], sheet, lambda number, weapon: weapon.high)
    except FracasError as error:
        message = f"dice{owned_by(written.name)}: {error}."
        reader.fault(written.locate(next(iter(dice))), message, "bad-value")
        ordered = ()
        values = {name: fields[name].stand_in for name in dice}
    return given | {name: given[name]._replace(value=n) for name, n in values.items()}, ordered


def _in_rolling_order(dice: Mapping[str, SheetDice], sheet: object) -> tuple[SheetDice, ...]:
    """Put the count first, and each number after those that it names with `@`."""
    ordered: dict[str, SheetDice] = {}

    def visit(name: str, waiting: tuple[str, ...]) -> None:
        if name in waiting:
            circle = listed((f"@{waiter}" for waiter in waiting[waiting.index(name) :]), "and")
            raise FracasError(f"{circle} cannot be worked out, since they go round in a circle")
        for other in dice[name].amount.keys:
            if getattr(sheet, other) is None:
                raise FracasError(f"{name} uses @{other}, which the sheet lacks: add {other}")
            if other in dice and other not in ordered:
                visit(other, (*waiting, name))
        ordered[name] = dice[name]

    for name in sorted(dice, key=lambda name: name != "count"):
        visit(name, ())
    return tuple(ordered.values())

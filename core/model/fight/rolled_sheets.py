"""Rolling the numbers that a sheet gives as dice."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from fracas.core.dice.weapons import Weapon
from fracas.core.model.fight.lineup import AnyCombatant, SheetDice

Roller = Callable[[SheetDice, Weapon], float]
"""Gives the total of one number's dice: by rolling them, or as their mean or one of their ends."""


def sheet_numbers(dice: Iterable[SheetDice], sheet: object, roller: Roller) -> dict[str, int]:
    """Work out each number in turn, and keep it within its key's range."""
    values: dict[str, int] = {}
    for number in dice:
        keys = number.amount.keys
        weapon = number.amount.given(
            [values[k] if k in values else getattr(sheet, k) for k in keys]
        )
        values[number.key] = int(max(number.low, min(number.high, roller(number, weapon))))
    return values


def mean(weapon: Weapon) -> int:
    """Return the mean of some dice, rounded down."""
    dice = weapon.dice
    if dice.additive and all(pool.bare for pool in dice.pools):
        return int(weapon.low + weapon.high) // 2
    from fracas.core.dice.distribution import distribution
    from fracas.core.dice.weights import Work

    weights, total = distribution(dice, Work())
    return sum(value * weight for value, weight in weights.items()) // total


def rolled_members(
    combatants: Sequence[AnyCombatant], roller: Callable[[AnyCombatant], Roller]
) -> Iterator[tuple[int, dict[str, int] | None]]:
    """Roll for each combatant that has dice. Yield its place and its numbers, or None if its
    group's count leaves it out. A group's first member has the `count` among its numbers."""
    left = 0
    for place, combatant in enumerate(combatants):
        if not (dice := combatant.dice):
            continue
        counted = dice[0].key == "count"
        if combatant.leads or not counted:
            values = sheet_numbers(dice, combatant.sheet, roller(combatant))
            left = values.get("count", 1) - 1
            yield place, values
        elif left:
            left -= 1
            yield place, sheet_numbers(dice[1:], combatant.sheet, roller(combatant))
        else:
            yield place, None


def with_numbers(combatant: AnyCombatant, values: Mapping[str, int]) -> AnyCombatant:
    numbers = {key: value for key, value in values.items() if key != "count"}
    for number in combatant.dice:
        if number.penalty:
            numbers[number.key] = max(number.low, numbers[number.key] + number.penalty)
    return combatant._replace(sheet=combatant.sheet._replace(**numbers), dice=())

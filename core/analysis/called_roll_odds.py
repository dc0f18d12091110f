"""The exact chance of a roll that the GM calls for."""

from collections.abc import Sequence

from fracas.core.analysis.odds import odds
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.referee import CalledRoll


def chances(
    called_roll: CalledRoll[AnyFighter],
    fighters: Sequence[AnyFighter],
    bonus: int,
    max_dice: int | None,
) -> dict[str, float]:
    """Return each fighter's chance by name, computed once for identical group members."""
    known: dict[tuple[str, str], float] = {}
    by_name = {}
    for fighter in fighters:
        alike = (fighter.combatant.group, repr((fighter.sheet, fighter.marks())))
        if alike not in known:
            known[alike] = _chance(called_roll, fighter, bonus, max_dice)
        by_name[fighter.name] = known[alike]
    return by_name


def _chance(
    called_roll: CalledRoll[AnyFighter], fighter: AnyFighter, bonus: int, max_dice: int | None
) -> float:
    found = odds(
        lambda dice: called_roll.attempt(dice, fighter, bonus).made,
        read=lambda _: None,
        succeeds=lambda made: made.success,
        max_dice=max_dice,
    )
    return (found.success or 0) / found.total

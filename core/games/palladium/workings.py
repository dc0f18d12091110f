"""How a fighter's bonuses to dodge and to entangle are reached."""

from collections.abc import Iterator, Mapping
from typing import Any

from fracas.core.games.palladium.fighter import PalladiumFighter
from fracas.core.games.palladium.sheet import Rules
from fracas.core.model.working import Working, working


def workings(
    fighter: PalladiumFighter, rules: Rules, written: Mapping[str, Any]
) -> Iterator[Working]:
    own_sheet = fighter.combatant.sheet
    if changes := fighter.changes_to("strike"):
        yield working("strike", fighter.sheet.strike, changes)
    for defence, bonus in fighter.bonuses.items():
        changes = fighter.defence_modifiers(defence)
        if getattr(own_sheet, defence) is None:
            yield working(defence, bonus, (("parry", own_sheet.parry), *changes), rest="by default")
        elif changes:
            yield working(defence, bonus, changes)

"""How a fighter's adds and armour are reached."""

from collections.abc import Iterator, Mapping
from typing import Any

from fracas.core.games.tnt.combat import attribute_adds
from fracas.core.games.tnt.editions import EDITIONS
from fracas.core.games.tnt.fighter import TntFighter
from fracas.core.games.tnt.sheet import Rules
from fracas.core.model.fight.modifiers import Terms
from fracas.core.model.keys.fields import fold_key
from fracas.core.model.working import Working, working, worn


def workings(fighter: TntFighter, rules: Rules, written: Mapping[str, Any]) -> Iterator[Working]:
    sheet = fighter.sheet
    edition = EDITIONS[rules.edition]
    is_a_warrior = fold_key(sheet.class_) == "warrior"
    terms: Terms = fighter.changes_to("adds")
    if is_a_warrior and edition.warrior_adds:
        terms = (("level", sheet.level), *terms)
    if sheet.adds is None and not fighter.monster:
        keys = ("st", "lk", "dex", "spd") if edition.speed_adds else ("st", "lk", "dex")
        values = {key: getattr(sheet, key) for key in keys}
        own = ((f"{key.upper()} {n}", attribute_adds(n, edition)) for key, n in values.items())
        terms = (*own, *terms)
    from_rating = fighter.monster and sheet.adds is None
    yield working(
        "adds", fighter.adds, terms, rest=f"MR {fighter.health}" if from_rating else "sheet"
    )

    shoots = any(action.kind == "ranged" for action in fighter.combatant.actions.values())
    if (sheet.missile or shoots) and not fighter.monster:
        yield working("missile adds", fighter.missile_adds, (("adds", fighter.adds),), rest="DEX")

    doubled = (("warrior", fighter.combatant.sheet.armor),) if is_a_warrior else ()
    armor = (*worn(fighter.combatant, "armor"), *doubled, *fighter.changes_to("armor"))
    if fighter.full_armor:
        yield working("armour", fighter.full_armor, armor)

"""What Tunnels & Trolls does with a catalog: who may cast, and what a spell then costs."""

from fracas.core.games.tnt.sheet import Rules, Sheet
from fracas.core.model.actions.action import Discounts
from fracas.core.model.catalog import CatalogRules, Entry
from fracas.core.model.keys.fields import fold_key

_LEVELS_FOR_A_POINT = {"wizard": 1, "warrior_wizard": 2}
"""How far above a spell's level each class must be to cast it for 1 less. No other class can."""


def discounts(caster: Sheet, spell: Entry, focus: Entry | None) -> Discounts:
    """List what a wizard saves for being above a spell's level, and for having a magic staff."""
    levels_for_a_point = _LEVELS_FOR_A_POINT.get(fold_key(caster.class_))
    if levels_for_a_point is None:
        return ()
    saved = []
    levels_above = caster.level - spell.needs.get("level", caster.level)
    if levels_above >= levels_for_a_point:
        saved.append(("level", levels_above // levels_for_a_point))
    if focus:
        saved.append((focus.name, caster.level))
    return tuple(saved)


def why_no_spells(sheet: Sheet) -> str | None:
    return "a warrior casts no spells" if fold_key(sheet.class_) == "warrior" else None


def why_not_bundled(rules: Rules) -> str | None:
    if rules.edition in ("5", "5.5"):
        return None
    return f"the bundled numbers are the 5th edition's, and this is edition {rules.edition}"


CATALOG_RULES = CatalogRules(
    protections={"armor": sum},
    why_not_bundled=why_not_bundled,
    why_no_spells=why_no_spells,
    discounts=discounts,
)

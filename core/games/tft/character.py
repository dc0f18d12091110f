"""Making a figure by the 2018 books: its kindred's spare points are spent at random."""

from fracas.core.games.tft.sheet import goes_first
from fracas.core.model.catalog import Entry
from fracas.core.model.draft import Draft, best_weapon, greatest_needs
from fracas.core.model.keys.fields import fold_key

ATTRIBUTES = ("st", "dx", "iq")

_USES_NEEDS = ("weapon", "off_weapon", "spare", "armor", "shield", "equipment", "spells")


def fill_in(draft: Draft) -> None:
    assert draft.kindred
    _spend_points(draft, draft.kindred)
    _warn_of_limits(draft, draft.kindred)
    if _is_a_wizard(draft) and "spells" not in draft.sheet:
        draft.warnings.append("a wizard chooses its spells: name them, as in spells=Blur,Sleep.")
    if "weapon" not in draft.sheet and (weapon := best_weapon(_weapons_for(draft))):
        draft.sheet["weapon"] = weapon.name


def _is_a_wizard(draft: Draft) -> bool:
    return "spells" in draft.sheet or fold_key(str(draft.sheet.get("class"))) == "wizard"


def _spend_points(draft: Draft, kindred: Entry) -> None:
    """Meet the needs of the given gear and spells first. Then roll a die for each point left."""
    free = [key for key in ATTRIBUTES if key not in draft.sheet]
    for key in free:
        draft.give(key, kindred.needs.get(key, 1))
    spare = max(0, (kindred.points or 0) - sum(draft.numbers[key] for key in ATTRIBUTES))
    needs = greatest_needs(entry for key in _USES_NEEDS for entry in draft.named_by(key))
    for key in free:
        points = min(spare, max(0, needs.get(key, 0) - draft.numbers[key]))
        draft.give(key, draft.numbers[key] + points)
        spare -= points
    if len(free) == 1:
        draft.give(free[0], draft.numbers[free[0]] + spare)
    elif free and spare:
        meanings = ", ".join(f"{face} for {key}" for face, key in enumerate(free, 1))
        for face in draft.roll("points", spare, len(free), f"a point each: {meanings}").faces:
            draft.give(free[face - 1], draft.numbers[free[face - 1]] + 1)


def _warn_of_limits(draft: Draft, kindred: Entry) -> None:
    for key in ATTRIBUTES:
        if draft.numbers[key] < (least := kindred.needs.get(key, 0)):
            draft.warnings.append(
                f"a new {kindred.name} has {key} {least} or more, not {draft.numbers[key]}."
            )
    total = sum(draft.numbers[key] for key in ATTRIBUTES)
    if kindred.points and total != kindred.points:
        draft.warnings.append(
            f"a new {kindred.name}'s st, dx and iq add up to {kindred.points}, not {total}."
        )


def _weapons_for(draft: Draft) -> list[Entry]:
    """List the weapons to choose from. A wizard takes none of those that need strength."""
    known = draft.named_by("spells")
    has_a_free_hand = "shield" not in draft.sheet and "off_weapon" not in draft.sheet
    weapons = []
    for weapon in draft.usable("weapon"):
        is_a_charge = weapon.action is not None and goes_first(weapon.action)
        # A wizard's staff is made by the spell of the same name.
        needs_a_spell = any(spell not in known for spell in draft.spells_called(weapon.name))
        too_large = (weapon.hands == 2 and not has_a_free_hand) or (
            _is_a_wizard(draft) and weapon.needs
        )
        if not (is_a_charge or needs_a_spell or too_large):
            weapons.append(weapon)
    return weapons

"""Rolling a character by the 5th edition's book."""

from fractions import Fraction

from fracas.core.model.catalog import Entry
from fracas.core.model.draft import Draft, best_weapon, greatest_needs
from fracas.core.model.keys.fields import fold_key

ATTRIBUTES = ("st", "iq", "lk", "con", "dex", "chr", "spd")

_MOST_REROLLS = 100
_WIZARDS_DICE = 2
"""A wizard uses only daggers, staves and the like, which have at most this many dice."""


def fill_in(draft: Draft) -> None:
    first_spells = [
        entry for entry in draft.entries if entry.sort == "spell" and entry.needs.get("level") == 1
    ]
    to_learn_magic = greatest_needs(first_spells)
    wants_magic = _casts(draft) and "spells" not in draft.sheet
    for key in ATTRIBUTES:
        if key not in draft.sheet:
            _roll_attribute(draft, key, least=to_learn_magic.get(key, 0) if wants_magic else 0)
    can_learn = all(map(draft.meets_the_needs_of, first_spells))
    draft.sheet.setdefault("class", _class_that_suits(draft, can_learn=can_learn))
    _buy_gear(draft)
    if _casts(draft) and "spells" not in draft.sheet:
        if can_learn:
            draft.sheet["spells"] = [spell.name for spell in first_spells]
        else:
            needs = " and ".join(
                f"{key} {to_learn_magic[key]}" for key in to_learn_magic if key != "level"
            )
            draft.warnings.append(f"a wizard needs {needs}, so it has learnt no spells.")


def _class_of(draft: Draft) -> str:
    return fold_key(str(draft.sheet.get("class", "")))


def _casts(draft: Draft) -> bool:
    return _class_of(draft) in ("wizard", "warrior_wizard")


def _roll_attribute(draft: Draft, key: str, *, least: int) -> None:
    """Roll 3d6 times the kindred's factor, rounded up. Roll again for as long as it is too low."""
    times, over = draft.kindred.times.get(key, (1, 1)) if draft.kindred else (1, 1)
    factor = f"x{Fraction(times, over)}"
    for _ in range(_MOST_REROLLS):
        rolled = draft.roll(key, 3, remark="" if times == over else factor).total
        draft.give(key, -(-rolled * times // over))
        if draft.numbers[key] >= least:
            return
        draft.remark_on_the_last_roll("too low for a wizard")


def _class_that_suits(draft: Draft, *, can_learn: bool) -> str:
    """Choose by the highest of ST, IQ and LK. The clever who cannot learn magic are rogues."""
    st, iq, lk = (draft.numbers[key] for key in ("st", "iq", "lk"))
    if st >= iq and st >= lk:
        return "warrior"
    if iq >= lk and can_learn:
        return "wizard"
    return "rogue"


def _buy_gear(draft: Draft) -> None:
    """Buy the best weapon, and then the best armour. Given `gold` is kept whole."""
    given_gear = [*draft.named_by("weapon"), *draft.named_by("armor")]
    if "gold" in draft.sheet:
        purse = draft.numbers.get("gold", 0)
    else:
        purse = 10 * draft.roll("gold", 3).total
    gold = max(0, purse - sum(entry.price or 0 for entry in given_gear))
    hands_full = any(entry.hands == 2 for entry in given_gear)
    has_a_shield = any(entry.hands == 1 and entry.worn for entry in given_gear)

    weapons = [
        weapon
        for weapon in _for_sale(draft.usable("weapon"), gold)
        if _suits_the_class(draft, weapon) and not (has_a_shield and weapon.hands == 2)
    ]
    if "weapon" not in draft.sheet and (weapon := best_weapon(weapons)):
        draft.sheet["weapon"] = weapon.name
        gold -= weapon.price or 0
        hands_full = weapon.hands == 2
    draft.sheet.setdefault("weapon", "bare hands 1d")

    armors = [
        armor
        for armor in _for_sale(draft.usable("armor"), gold)
        if not (hands_full and armor.hands)
    ]
    if "armor" not in draft.sheet and armors:
        armor = max(armors, key=lambda entry: entry.worn.get("armor", 0))
        draft.sheet["armor"] = armor.name
        gold -= armor.price or 0

    if "gold" not in draft.sheet:
        draft.give("gold", gold)
        draft.remark_on_the_last_roll(f"x10, less {purse - gold} spent")


def _for_sale(entries: list[Entry], gold: int) -> list[Entry]:
    return [entry for entry in entries if entry.price is not None and entry.price <= gold]


def _suits_the_class(draft: Draft, weapon: Entry) -> bool:
    if _class_of(draft) != "wizard" or not (weapon.action and weapon.action.damage):
        return True
    dice = weapon.action.damage.dice
    return dice.high - dice.low <= 5 * _WIZARDS_DICE

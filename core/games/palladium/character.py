"""Rolling a human character: eight attributes, hit points, and the bonuses of PS and PP."""

from fracas.core.games.palladium.sheet import Sheet
from fracas.core.model.draft import Draft

ATTRIBUTES = ("iq", "me", "ma", "ps", "pp", "pe", "pb", "spd")

_EXCEPTIONAL = 16
"""From this total, an attribute gets another die, and starts to give a bonus."""


def fill_in(draft: Draft) -> None:
    for key in ATTRIBUTES:
        if key not in draft.sheet:
            total = draft.roll(key, 3).total
            if total >= _EXCEPTIONAL:
                total += draft.roll(key, 1, remark="more").total
            draft.give(key, total)
    if "hp" not in draft.sheet:
        draft.give("hp", draft.numbers["pe"] + draft.roll("hp", 1, remark="plus pe").total)
    # The bonus to dodge follows from `parry`.
    prowess = (draft.numbers["pp"] - _EXCEPTIONAL) // 2 + 1
    strength = draft.numbers["ps"] - _EXCEPTIONAL + 1
    for key, bonus in (("strike", prowess), ("parry", prowess), ("damage_bonus", strength)):
        if bonus > 0 and key not in draft.sheet:
            draft.give(key, bonus)
    draft.sheet.setdefault("damage", Sheet().unarmed.text)

"""The units that follow Palladium's dice: mega-damage, SDC and hit points."""

import re
from functools import lru_cache
from typing import Literal

from fracas.core.dice.weapons import Weapon

# "M.D.", "MD", "M.D.C." or "mega-damage", anywhere after the first digit.
_MARK = r"[0-9@].*?(?<![a-z.])(?:m\.?d\.?(?:c\.?)?|mega[- ]?damage)(?![a-z])"
_AFTER_DICE = r"[0-9@].*?(?<![a-z.@])"


def is_mega(weapon: Weapon) -> bool:
    return re.search(_MARK, weapon.text[-300:], re.IGNORECASE) is not None


@lru_cache(maxsize=1024)
def _only_for(text: str) -> Literal["sdc", "hp"] | None:
    """Return the one pool that some dice are marked for. None if it is neither, or both."""
    text = text[-300:].lower()
    sdc = re.search(rf"{_AFTER_DICE}s\.?d\.?c(?![a-z])", text)
    hp = re.search(rf"{_AFTER_DICE}(?:h\.?p(?![a-z])|hit.?points?)", text)
    if bool(sdc) == bool(hp):
        return None
    return "sdc" if sdc else "hp"


def is_sdc(healing: Weapon) -> bool:
    return _only_for(healing.text) == "sdc"


def is_hp(damage: Weapon) -> bool:
    """Whether damage is marked for hit points, and so passes SDC."""
    return _only_for(damage.text) == "hp"


def worth(weapon: Weapon, *, against_mdc: bool) -> int:
    """Return a weapon's damage multiplier under the mega-damage rules: 0, 1 or 100."""
    if against_mdc:
        return 1 if is_mega(weapon) else 0
    return 100 if is_mega(weapon) else 1

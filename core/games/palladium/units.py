"""The units that follow Palladium's dice: mega-damage, and healing that is only for SDC."""

import re

from fracas.core.dice.weapons import Weapon

# "M.D.", "MD", "M.D.C." or "mega-damage", anywhere after the first digit.
_MARK = r"[0-9@].*?(?<![a-z.])(?:m\.?d\.?(?:c\.?)?|mega[- ]?damage)(?![a-z])"


def is_mega(weapon: Weapon) -> bool:
    return re.search(_MARK, weapon.text[-300:], re.IGNORECASE) is not None


def is_sdc(healing: Weapon) -> bool:
    """Whether healing is marked S.D.C., and not hit points as well."""
    text = healing.text[-300:].lower()
    if "s" not in text:
        return False
    sdc = re.search(r"[0-9@].*?(?<![a-z.@])s\.?d\.?c(?![a-z])", text)
    return sdc is not None and not re.search(r"(?<![a-z.@])(?:h\.?p(?![a-z])|hit.?points?)", text)


def worth(weapon: Weapon, *, against_mdc: bool) -> int:
    """Return a weapon's damage multiplier under the mega-damage rules: 0, 1 or 100."""
    if against_mdc:
        return 1 if is_mega(weapon) else 0
    return 100 if is_mega(weapon) else 1

"""Reading a stat block's line of bonuses, such as `+4 on initiative, +2 to strike and dodge`."""

import re
from collections.abc import Iterator

from fracas.core.dice.scanner import plain_forms
from fracas.core.errors import FracasError
from fracas.core.model.keys.fields import Shorthand

_LONGEST = 2000
_KEYS = {
    **{key: key for key in ("strike", "parry", "dodge", "entangle", "initiative")},
    "init": "initiative",
    "roll": "roll_with_impact",
    "damage": "damage_bonus",
}
# A part ends before the next bonus, or at a semicolon.
_BETWEEN_PARTS = r"(?:(?:[,.]|,? and| &) ?| )(?=[+-] ?[0-9]+%? ?[a-z])| ?; ?"
_PART = r"([+-] ?[0-9]{1,6}) (?:to |on )?(.+)"
# "roll with impact", "roll with punch/fall/impact" or "roll with punch, fall or impact".
_ROLL = r"roll with (?:punch|fall|impact)(?:(?:/|,? or |,? and |, )(?:punch|fall|impact))*"
_BETWEEN_NAMES = r"(,? (?:and|or|&) |, ?|/)"
_SAVE = r"(?:saves?|saving throws?) (?:vs\.?|versus|against) (.+)"
_SAVE_NAME = r"(?!(?:all|no) )[a-z'.-]+(?: [a-z'.-]+)?"


class Bonuses(Shorthand):
    def read(self, raw: object) -> str:
        if len(text := super().read(raw)) > _LONGEST:
            raise FracasError(f"is past the limit of {_LONGEST:,} characters.")
        return text

    def expand(self, text: str) -> Iterator[tuple[str, tuple[str, ...], int]]:
        plain = " ".join(plain_forms(text).split()).removesuffix(".")
        for part in filter(None, re.split(_BETWEEN_PARTS, plain, flags=re.IGNORECASE)):
            if found := re.fullmatch(_PART, part, re.IGNORECASE):
                bonus = int(found[1].replace(" ", ""))
                for name, path in _paths(found[2]):
                    yield f"{bonus:+} to {name}" if path or name == found[2] else name, path, bonus
            elif part.lower() != "none":
                yield part, (), 0


def _paths(names: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Yield each name in a list with the path of its key, which is empty if there is none."""
    pieces = re.split(_BETWEEN_NAMES, re.sub(_ROLL, "roll", names, flags=re.IGNORECASE))
    # After the list's last "and", a comma starts something else, as in "magic, nightvision".
    last = max((at for at in range(1, len(pieces), 2) if pieces[at].strip() != ","), default=0)
    in_saves = False
    for at in range(0, len(pieces), 2):
        name = pieces[at].lower().removeprefix("to ").removeprefix("on ")
        save = re.fullmatch(_SAVE, name)
        in_saves = bool(save) or (in_saves and at <= last + 1 and name not in _KEYS)
        against = save[1] if save else name.removeprefix("vs ").removeprefix("vs. ")
        if in_saves and re.fullmatch(_SAVE_NAME, against):
            yield pieces[at], ("saves", against)
        else:
            yield pieces[at], (_KEYS[name],) if name in _KEYS else ()

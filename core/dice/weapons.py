"""Weapons as the games print them: `sax 2+5`, `bastard sword (3d-2)`, `2D6+3 S.D.C.`."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from fracas.core.dice.bounds import ENDLESS, bounds, expected_dice
from fracas.core.dice.misreadings import Misreading, dropped_words, misread_range
from fracas.core.dice.notation import parse
from fracas.core.dice.scanner import plain_forms
from fracas.core.dice.tree import MAX_LENGTH, Chain, Expression, Node, Pool, plain
from fracas.core.errors import DiceError, FracasError, quoted

if TYPE_CHECKING:
    from fracas.core.dice.labelled_parts import Part

_DICE_START = r"""(?x)
    (?<![^\s(:,]) \(* (?:\{[({]*+(?=[^}]*,))? \s?  # The start of a word, and any brackets or group
    (?: \d+d (?:\d|%|f\b|\b)                       # 2d6, 3d
      | d (?:\d|%|f\b|$|[+-]\d|[({][-({\s]*+[\dd]) # d6, d+1, d{1,2}, d(1d6)
      | \d++ (?!-?[^\W\dx])                        # A number, unless it is in 2-handed
        (?!\s+(?!dice\b|die\b|x\b|d\b)[^\W\d]{2}.*\d)  # or in +1 sword 3d
      | \d+(?:dice|die)\b
      | (?:min|max|ceil|floor|round)\( )
"""
# A name or a unit after the dice.
_TRAILING_WORDS = r"(?<=\S)\s++\(?[^\W\d](?:[^\W\d]|[ .'-])*+\)?$"
# `3+4`, `3d + 4` or `3 dice and 4`.
_PRINTED = r"(\d+)\s*(?:([+-])|(?:dice|die|d6?)\s*(?:(?:and|plus|&|,)\s*([+-])?|([+-])))\s*(\d+)"
# The plus between two weapons, as in `short sword 3+0 + sax 2+5`.
_BEFORE_A_NAME = r"\+(?=\s*+[^\W\d]{2})"
# A count of dice with no adds, as in `Staff (1)`.
_DICE_IN_BRACKETS = r"\(\s*+\d++\s*+\)"
_ROUND_A_NAME = " :,-\u2013\u2014"
_DIVISIONS = ("/", "floor", "ceil", "round")
_NOTATION_WORDS = {"dice", "die", "d", "df", "x", "daro", "taro", "k", "kh", "kl", "dh", "dl"}


class Weapon(NamedTuple):
    text: str
    name: str
    dice: Expression
    low: float
    high: float
    misreadings: tuple[Misreading, ...] = ()
    """Warnings that the text may not have been parsed as it was meant."""
    parts: tuple["Part", ...] = ()
    """The terms of its sum, if any has a label. They are in the order of its pools."""

    @property
    def flat_adds(self) -> int:
        return self.dice.flat

    @property
    def open_ended(self) -> bool:
        return self.high == ENDLESS

    @property
    def highest(self) -> int:
        if self.open_ended:
            raise FracasError(
                f"this rule needs the most that {quoted(self.text)} can roll, "
                "but it is open-ended: use dice that do not explode"
            )
        return int(self.high)

    @property
    def dice_maximum(self) -> int:
        return self.highest - self.flat_adds

    @property
    def dice_thrown(self) -> float:
        return sum(map(expected_dice, self.dice.pools))

    def with_more_d6(self, extra: int) -> "Weapon":
        """Return the weapon with extra six-sided dice, rolled after its own."""
        dice = self.dice
        own = dice.pools
        parts = self.parts
        if dice.additive and len(own) == 1 and own[0].bare and own[0].sides == 6 and not parts:
            dice = plain(own[0].dice + extra, 6, dice.flat)
        else:
            pool = Pool(f"{extra}d6", extra, 6)
            dice = dice._replace(
                text=f"{dice.text}+{pool.text}",
                root=Chain(dice.root, (("+", pool),)),
                pools=(*own, pool),
                between=(*dice.between[:-1], f"{dice.between[-1]}+", ""),
            )
            if parts:
                parts += (parts[0]._replace(label="", dice=plain(extra, 6)),)
        return self._replace(
            dice=dice, low=self.low + extra, high=self.high + 6 * extra, parts=parts
        )


@lru_cache(maxsize=1024)
def parse_weapon(
    text: str, *, printed: bool = True, fixed: bool = False, signed: bool = False
) -> Weapon:
    """Parse a weapon's name and dice.

    `printed` reads `3+4` as 3d6+4, `fixed` allows a bare number, and `signed` allows a sum with no
    dice to be negative.
    """
    if len(text) > MAX_LENGTH:
        raise DiceError(f"the weapon is past the limit of {MAX_LENGTH:,} characters")
    try:
        return _one_weapon(text, printed, fixed, signed)
    except DiceError:
        parts = re.split(_BEFORE_A_NAME, plain_forms(text))
        if len(parts) == 1 or not all(
            re.search(r"\d", part) and _part(part)[0] for part in parts[1:]
        ):
            raise
    weapons = [_one_weapon(part, printed, fixed, signed) for part in parts]
    together = _one_weapon("+".join(weapon.dice.text for weapon in weapons), False, fixed, signed)
    name = " + ".join(weapon.name for weapon in weapons if weapon.name)
    misreadings = tuple(misreading for weapon in weapons for misreading in weapon.misreadings)
    return together._replace(text=text, name=name, misreadings=misreadings)


def _one_weapon(text: str, printed: bool, fixed: bool, signed: bool) -> Weapon:
    name, written, unit = _part(text)
    notation = written
    if printed and not fixed and name and re.search(_DICE_IN_BRACKETS, plain_forms(text)):
        notation += "d" if notation.isdecimal() else ""
    if printed and (found := re.fullmatch(_PRINTED, notation, re.IGNORECASE)):
        sign = found[2] or found[3] or found[4] or "+"
        notation = notation if found[4] else f"{found[1]}d{sign}{found[5]}"
    dice = parse(notation)
    if isinstance(dice.root, int) and not fixed:
        number = abs(dice.root)
        raise DiceError(
            f"{quoted(text)} is ambiguous: write {number}d for that many dice, "
            f"or 0d+{number} for a fixed {number}"
        )
    if dice.test:
        raise DiceError(f"a weapon takes no comparison: {quoted(text)}")
    low, high, risk = bounds(dice)
    if risk:
        raise DiceError(f"{quoted(text)} might {risk}")
    if _divides_by_dice(dice.root):
        raise DiceError(
            f"{quoted(text)} would divide by dice. For one hand or two, write only the one that "
            "is used, as in 1d+1; for half a die, write 1d6/2"
        )
    misreadings = tuple(misread_range(text.strip(), written, high))
    if not dice.pools and not isinstance(dice.root, int) and (printed or high < 0) and not signed:
        if misreadings:
            raise DiceError(misreadings[0].message)
        example = "3+4 or 3d+4+1" if printed else "1d6"
        raise DiceError(f"{quoted(text)} has no dice that fracas can read: write them as {example}")
    misreadings += tuple(dropped_words(name, unit, dice.flat))
    weapon = Weapon(text, name.lstrip(_ROUND_A_NAME), dice, low, high, misreadings)
    if "[" not in notation:
        return weapon
    from fracas.core.dice.labelled_parts import labelled_parts

    return weapon._replace(parts=labelled_parts(dice))


def _divides_by_dice(node: Node, *, divisor: bool = False) -> bool:
    if not isinstance(node, Chain):
        return divisor and not isinstance(node, int)
    return _divides_by_dice(node.first, divisor=divisor) or any(
        _divides_by_dice(operand, divisor=divisor or operator in _DIVISIONS)
        for operator, operand in node.rest
    )


def _part(text: str) -> tuple[str, str, str]:
    """Split a weapon into its name, its dice, and the words after them."""
    typed = text.strip()
    words = plain_forms(typed)
    start = re.search(_DICE_START, words, re.IGNORECASE)
    name = typed[: start.start()] if start else typed
    if not re.search(r"[^\W\d]", name):
        name = ""
    elif not start:
        if re.search(r"\dd|d\d|^\d+\w\d", words, re.IGNORECASE):
            return "", words, ""
        raise DiceError(f'{quoted(text)} needs its dice after the name, as in "fangs 2d+1"')
    notation = words[len(name) :]
    trailing = re.search(_TRAILING_WORDS, notation)
    after = trailing[0].strip() if trailing else ""
    if trailing:
        unit = re.match(r"(?:dice|die)\b", after, re.IGNORECASE)
        if unit or after.split()[0].lower() not in _NOTATION_WORDS:
            closing = ")" if after.endswith(")") and "(" not in after else ""
            notation = notation[: trailing.start()] + (f" {unit[0]}" if unit else "") + closing
    if (inner := re.fullmatch(r"\(([^()]*)\)", notation.strip())) is not None:
        notation = inner[1]
    return name.rstrip(_ROUND_A_NAME), notation.strip(), "" if "#" in notation else after

"""Finding weapons that can be read, but probably not as their writer meant."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from fracas.core.dice.scanner import plain_forms
from fracas.core.errors import DiceError, quoted

_RANGE = r"([0-9]{1,7}) *- *([0-9]{1,7})"
_CRITICAL_RANGE = r"/ ?(1[1-9] ?- ?)?20(?: ?x\d)?$"
_USUAL_SIDES = (6, 4, 8, 10, 12, 20, 100)

# Words that change a sum. They are looked for in `NAME # UNIT`, where the # stands for the dice.
_SUM_WORDS = r"""(?x) (?<![\w'-]) (?:
    # `double 2d6` and `2d6 half on save`, but not `double axe 2d`
    (?: double|triple|quadruple|twice|thrice|doubled|tripled|half|halved|max|maximum )
    (?= (?:\ (?:of|the|normal))* \ ?
        (?: [#)] | $ | (?:damage|dmg|dice|if|on|vs|against|to|when|for)\b ) )
  | (?: times|plus|minus|x|level|lvl|[+*] ) (?=\ \#)        # `ST + 1d6`, `level d6`
  | (?<!\+\ ) [+-]\ ?\d+ (?![\w-])                           # `+1 broadsword 2d`
  | (?: x\d+ | \d+x ) \b                                     # `claws x2 1d6`
  | ^ \d+ \ (?!hands) [a-z]+[^s\W]s (?=\ \#)                 # `2 claws 1d6`
  | (?: (?:per|each|every|a) \ (?:\w+\ )? (?:level|lvl|lv|rank|point|pt)s?
      | per \ (?!round|turn|melee|hit|attack|blow|shot|blast|burst|action|use|target) \w+
      | (?:times|plus|minus|less|drop|keep|reroll\w*) \ \w+
      | exploding$ | (?:dis)?advantage
    ) \b (?!.*\#)                                            # only after the dice
)"""


class Misreading(NamedTuple):
    code: Literal["dice-range", "dropped-words"]
    message: str


def misread_range(text: str, notation: str, high: float) -> Iterator[Misreading]:
    """Report a range such as `2-12` that was parsed as arithmetic, with the maximum `high`."""
    if (critical := re.search(_CRITICAL_RANGE, notation)) and (critical[1] or high <= 0):
        why = f"has the critical range {critical[0][1:].strip()}, which is read as arithmetic"
        yield Misreading("dice-range", f"{quoted(text)} {why}: leave it out")
    elif high <= 0 and (ends := re.fullmatch(_RANGE, notation)) and int(ends[1]) < int(ends[2]):
        least, most = map(int, ends.groups())
        mend = f"for {least} to {most}, write {_dice_between(least, most)}"
        why = "is read as a subtraction, and is never more than 0"
        yield Misreading("dice-range", f"{quoted(text)} {why}: {mend}")


def range_as_dice(text: str) -> str | None:
    """Return the dice for a range such as `2-12`, or None if the text is no range."""
    ends = re.fullmatch(_RANGE, plain_forms(text).strip())
    if ends is None or int(ends[1]) >= int(ends[2]):
        return None
    return _dice_between(int(ends[1]), int(ends[2]))


def _dice_between(least: int, most: int) -> str:
    """Find common dice with this lowest and highest total, and the smallest flat bonus."""
    span = most - least
    fitting = [(span // (sides - 1), sides) for sides in _USUAL_SIDES if span % (sides - 1) == 0]
    dice, sides = min([*fitting, (1, span + 1)], key=lambda pool: abs(least - pool[0]))
    return f"{dice}d{sides}{least - dice:+}".removesuffix("+0")


def dropped_words(name: str, unit: str, adds: int) -> Iterator[Misreading]:
    """Report ignored words that should change the sum, except a bonus that equals `adds`."""
    if not (name or unit):
        return
    words = " ".join(plain_forms(f"{name[-200:].replace('#', '')} # {unit[:200]}").lower().split())
    for found in re.finditer(_SUM_WORDS, words):
        if found[0].replace(" ", "") != f"{adds:+}":
            mend = "put the whole sum in the dice, as in 2d6+1 or 2d6*2, and take that out"
            yield Misreading("dropped-words", f"{quoted(found[0])} is not counted: {mend}")
            return


def typed_warnings(misreadings: Iterable[Misreading]) -> list[str]:
    """Word the warnings for dice on a command line. A range is an error here, unlike in a file."""
    warnings = []
    for code, message in misreadings:
        if code == "dice-range":
            raise DiceError(message)
        warnings.append(f"warning: {message}.")
    return warnings

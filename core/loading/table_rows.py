"""Parsing the parts of a random table: its dice, a row's numbers, and a row's text.

An error's message is worded to follow the name of the part.
"""

import re
from collections.abc import Callable, Iterator

from fracas.core.dice.bounds import bounds
from fracas.core.dice.misreadings import misread_range
from fracas.core.dice.notation import parse
from fracas.core.dice.scanner import plain_forms
from fracas.core.dice.tree import MAX_VALUE, Expression
from fracas.core.errors import DiceError, FracasError
from fracas.core.loading.keys import MAX_ROW_LENGTH
from fracas.core.model.keys.fields import Text
from fracas.core.model.random_tables import Piece

MAX_DICE_LENGTH = 200

_NUMBERS = r"(-?[0-9]{1,9})(?: *- *(-?[0-9]{1,9})| *(\+))?"
# A doubled brace; braces round dice or a name, as in {d{1,1,2}}; or an opening brace left over.
_BRACES = r"(\{\{|\}\}|\{(?:[^{}]++|\{[^{}]*+\})*+\}|\{)"


def read_dice(text: str) -> Expression:
    """Parse dice that always give a number."""
    if len(text) > MAX_DICE_LENGTH:
        raise DiceError(f"it is past the limit of {MAX_DICE_LENGTH} characters")
    dice = parse(text)
    if dice.test:
        raise DiceError("a comparison gives no number, so leave it out")
    if risk := bounds(dice).risk:
        raise DiceError(f"it might {risk}")
    if not dice.pools:
        for misreading in misread_range(text, dice.text, bounds(dice).high):
            raise DiceError(misreading.message)
        raise DiceError("it rolls nothing, so write dice such as 2d6")
    return dice


def read_numbers(key: str) -> tuple[int, int]:
    """Parse a row's key, such as `3`, `2-5`, `9+` or `96-00`, as its lowest and highest total."""
    if not (found := re.fullmatch(_NUMBERS, plain_forms(key).strip())):
        raise FracasError('is neither dice nor a row\'s numbers, such as 3, "2-5" or "9+".')
    low, high = _total(found[1]), MAX_VALUE if found[3] else _total(found[2] or found[1])
    if low > high:
        raise FracasError(f"runs from {low} down to {high}: write the lower number first.")
    return low, high


def _total(digits: str) -> int:
    """Read a number. Percentile dice show 100 as `00`, and three such dice 1,000 as `000`."""
    return {"00": 100, "000": 1000}.get(digits, int(digits))


def read_pieces(raw: object, in_braces: Callable[[str], Piece]) -> Iterator[Piece]:
    """Split a row into plain text, and what `in_braces` makes of each `{...}`."""
    text = Text("").read(raw)
    if len(text) > MAX_ROW_LENGTH:
        raise FracasError(f"is past the limit of {MAX_ROW_LENGTH:,} characters.")
    for part in filter(None, re.split(_BRACES, text)):
        if part in ("{{", "}}"):
            yield part[0]
        elif part == "{":
            raise FracasError("has a { that is never closed: add a }, or write {{ for a brace.")
        else:
            yield in_braces(part[1:-1].strip()) if part[0] == "{" else part

"""Parsing the parts of a random table: its dice, and a row's text.

An error's message is worded to follow the name of the part.
"""

import re
from collections.abc import Callable, Iterator
from math import isfinite

from fracas.core.dice.bounds import bounds
from fracas.core.dice.misreadings import misread_range
from fracas.core.dice.notation import parse
from fracas.core.dice.tree import MAX_VALUE, Expression
from fracas.core.errors import DiceError, FracasError
from fracas.core.loading.keys import MAX_ROW_LENGTH
from fracas.core.model.keys.fields import AmbiguousDecimal, Number, Text
from fracas.core.model.random_tables import Piece

MAX_DICE_LENGTH = 200

_D66 = r"(?i)(?<![\w)])1?d66(?!\w)"
# A doubled brace; braces round dice or a name, as in {d{1,1,2}}; or an opening brace left over.
_BRACES = r"(\{\{|\}\}|\{(?:[^{}]++|\{[^{}]*+\})*+\}|\{)"


def read_dice(text: str) -> Expression:
    """Parse dice that always give a number. `d66` is a die for the tens and one for the units."""
    if len(text) > MAX_DICE_LENGTH:
        raise DiceError(f"it is past the limit of {MAX_DICE_LENGTH} characters")
    if re.fullmatch(_D66, text.strip()):
        return parse("d6x10+d6")._replace(text="d66")
    dice = parse(re.sub(_D66, "(d6x10+d6)", text))
    if dice.test:
        raise DiceError("a comparison gives no number, so leave it out")
    if risk := bounds(dice).risk:
        raise DiceError(f"it might {risk}")
    if not dice.pools:
        for misreading in misread_range(text, dice.text, bounds(dice).high):
            raise DiceError(misreading.message)
        raise DiceError("it rolls nothing, so write dice such as 2d6")
    return dice


def read_pieces(raw: object, in_braces: Callable[[str], Piece]) -> Iterator[Piece]:
    """Split a row into plain text, and what `in_braces` makes of each `{...}`."""
    if type(raw) is int or isinstance(raw, AmbiguousDecimal):
        raw = str(Number("", -MAX_VALUE, MAX_VALUE).read(raw))
    elif isinstance(raw, float) and isfinite(raw):
        raw = str(raw)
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

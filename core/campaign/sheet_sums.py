"""Sums of a sheet's own numbers, as in `set ysa st+=@level`."""

import re
from collections.abc import Mapping
from typing import Any

from fracas.core.dice.evaluation import total_of
from fracas.core.dice.notation import parse
from fracas.core.errors import DiceError, FracasError, quoted, suggestion
from fracas.core.loading.overlay import SheetPath
from fracas.core.loading.reader import Keys
from fracas.core.model.keys.fields import NamedTable, Number, fold_key

_KEY = r"@([^\W\d]+(?:_[^\W\d]+)*)"


def holds_a_number(path: SheetPath, keys: Keys) -> bool:
    """Whether a key takes a number. Under `actions` and `effects`, a sum is kept unworked."""
    declared = keys.find(path[0])
    if declared is None:
        return False
    field = declared.field
    if path[1:] and isinstance(field, NamedTable):
        field = field.each
    return isinstance(field, Number) or path == ("gold",)


def worked_out(text: str, sheet: Mapping[str, Any], keys: Keys, owner: str) -> str:
    """Put a sheet's numbers in a sum, and add it up unless it has dice too."""
    filled = re.sub(_KEY, lambda found: f"({_number(found[1], sheet, keys, owner)})", text)
    try:
        expression = parse(filled)
    except DiceError as error:
        raise FracasError(f"{quoted(text)} cannot be worked out for {owner}: {error}") from None
    return filled if expression.pools else str(total_of(expression, ()))


def _number(word: str, sheet: Mapping[str, Any], keys: Keys, owner: str) -> int:
    """Return the number that a sheet has for a key or a pool, with no wounds or effects."""
    pools = {fold_key(name): size for name, size in sheet.get("pools", {}).items()}
    declared = keys.find(word)
    value = pools.get(fold_key(word))
    if declared and declared.name in ("gold", "xp"):
        value = sheet.get(declared.name, 0)
    elif declared and isinstance(declared.field, Number):
        value = sheet.get(declared.name, declared.default)
        value = value if value is None else declared.field.read(value)
    if type(value) is not int:
        numbers = (name for name in sheet if holds_a_number((name,), keys))
        hint = suggestion(f"@{word}", (f"@{name}" for name in (*numbers, *pools)))
        raise FracasError(f"{owner} has no number for @{word}.{hint}")
    return value

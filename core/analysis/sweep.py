"""The values that a sweep gives a key: `60..100:10`, `2,3,4`, or some of each."""

import re

from fracas.core.dice.scanner import plain_forms
from fracas.core.errors import FracasError, quoted
from fracas.core.loading.keys import for_json, for_toml
from fracas.core.loading.settings import read_value

MAX_POINTS = 10_000
TOO_MANY_POINTS = f"past the limit of {MAX_POINTS:,} points: take larger steps."

# FIRST..LAST, and perhaps :STEP.
_RANGE = r"([+-]?[0-9]{1,18}) *\.\. *([+-]?[0-9]{1,18})(?: *: *([+-]?[0-9]{1,18}))?"
# What is left of 1,000 or 2,050 once it has been cut at the comma.
_THOUSANDS = r"^0[0-9]{2}\b"
# A comma, unless a bracket closes before the next one opens, as in max(1, 1d4-1) or d{1,2}.
_BETWEEN_VALUES = r",(?![^(){}]{0,200}+[)}])"


def read_values(text: str) -> list[object]:
    """Parse a sweep's comma-separated values and ranges. Text with a comma needs quotes."""
    listed = read_value(f"[{text}]")
    values: list[object] = listed if isinstance(listed, list) else []
    if not values:
        for part in re.split(_BETWEEN_VALUES, text):
            values += _read_part(part.strip(), MAX_POINTS - len(values))
    printable = for_json(for_toml(values))
    return list({repr(value): value for value in printable}.values())


def _read_part(text: str, room: int) -> list[object]:
    if not text:
        raise FracasError("a value is missing between two commas, or beside one.")
    if re.search(_THOUSANDS, text):
        raise FracasError("a comma parts two values: write a thousand as 1000.")
    if ".." not in plain_forms(text):
        return [read_value(text)]
    if not (found := re.fullmatch(_RANGE, plain_forms(text))):
        raise FracasError(f"{quoted(text)} is no range of whole numbers, such as 60..100:10.")
    first = int(found[1])
    last = int(found[2])
    step = int(found[3] or 1)
    if first > last:
        raise FracasError(f"a range starts at its lower end: write {last}..{first}.")
    if step < 1:
        raise FracasError(f"a range's step must be at least 1, not {step}.")
    if (last - first) // step >= room:
        raise FracasError(f"{text} goes {TOO_MANY_POINTS}")
    return list(range(first, last + 1, step))

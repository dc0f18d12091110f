"""Lengths of time, as in `90 minutes`, and rates of recovery, as in `10 per 1h`."""

import re
from typing import NamedTuple

from fracas.core.dice.scanner import plain_forms
from fracas.core.errors import listed

_UNITS = {"week": 604_800, "day": 86_400, "hour": 3600, "minute": 60, "second": 1}
_SHORT = {"wk": "week", "hr": "hour"}
_PART = r"([0-9]{1,7}(?:\.[0-9]{1,2})?)? ?([a-z]+)[ ,]*(?:and )?"
MAX_SECONDS = 100 * 365 * _UNITS["day"]


class Rate(NamedTuple):
    text: str
    points: int
    seconds: int


def read_duration(text: str, *, turn: int | None = None) -> int | None:
    """Return the seconds in `10m`, `2h 30m` or `3 days`; None if it is no such time.

    `turn` is the seconds in a turn, if the game has one.
    """
    text = " ".join(plain_forms(text).lower().split())
    if len(text) > 100 or not re.fullmatch(f"(?>{_PART})+", text):
        return None
    units = _UNITS | ({"turn": turn} if turn else {})
    amounts: dict[str, float] = {}
    for number, word in re.findall(_PART, text):
        if len(word) > 2:  # `ms` is not minutes.
            word = word.removesuffix("s")
        unit = next((name for name in units if name.startswith(_SHORT.get(word, word))), None)
        # A unit that comes twice, as in `2d6days`, was not meant as a sum.
        if unit is None or unit in amounts or not (number or len(word) > 2):
            return None
        amounts[unit] = float(number or 1)
    return round(sum(amount * units[unit] for unit, amount in amounts.items()))


def read_rate(text: str) -> Rate | None:
    found = re.fullmatch(r"([0-9]{1,6}) ?(?:/|per |an? |in |every )(.+)", text)
    seconds = found and read_duration(found[2])
    return Rate(text, int(found[1]), seconds) if found and seconds else None


def duration_words(seconds: int) -> str:
    parts = []
    for unit, length in list(_UNITS.items())[1:]:
        number, seconds = divmod(seconds, length)
        parts += [f"{number:,} {unit}{'' if number == 1 else 's'}"] if number else []
    return listed(parts, "and") or "no time"

"""The numbers of a table's rows: reading them, and the dice that they imply.

An error's message is worded to follow the row's numbers.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from fracas.core.dice.scanner import plain_forms
from fracas.core.dice.totals import Totals
from fracas.core.dice.tree import MAX_VALUE
from fracas.core.errors import FracasError

_NUMBER = r"-?[0-9]{1,9}"
_RANGE = (
    rf"(?i:({_NUMBER})(?: ?%? ?(?:-|to) ?({_NUMBER}))? ?%?"
    r"(?:( ?\+| or (?:more|higher|above))|( or (?:less|lower|below))|(-))?)"
)
_RANGES = rf"{_RANGE}(?:, ?{_RANGE}){{0,99}}"
# A row's numbers, any mark that parts them from its text, and the text.
_NUMBERED_LINE = (
    rf"(?s)({_RANGES})(?:[.):,|]\s+|[):,|](?![0-9])|\.(?=[^\W\d])|\s+(?:[-:|=]\s+)?)(?=\S)"
)
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = rf"(?i)[0-9]{{1,2}}-{_MONTH}|{_MONTH}-[0-9]{{2}}|[0-9]{{1,2}}/[0-9]{{1,2}}/[0-9]{{2,4}}"
_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)


class Span(NamedTuple):
    """The totals from `low` to `high`, which give the row with this index."""

    low: int
    high: int
    row: int


def are_numbers(text: str) -> bool:
    return re.fullmatch(_RANGES, _tidied(text)) is not None


def split_numbers(line: str) -> tuple[str, str] | None:
    """Split a line such as `2-5 human` into its numbers and its text. None if it has no numbers."""
    found = re.match(_NUMBERED_LINE, plain_forms(line[:1000]))
    if found is None or re.match(r"[0-9]{1,3},[0-9]{3}\b", line):
        return None
    return found[1], line[found.end() :]


def split_all(lines: Sequence[str]) -> list[tuple[str, str] | None]:
    """Split each line of a table. Where most are like `1 - gem`, `4 - 20 gold` is no range."""
    parts = list(map(split_numbers, lines))
    plain = [plain_forms(line[:1000]) for line in lines]
    if 2 * sum(bool(re.match(r"[0-9-]+ - [^0-9]", line)) for line in plain) > len(lines):
        for index, line in enumerate(plain):
            if found := re.match(r"([0-9]{1,9}(?: ?- ?[0-9]{1,9})?) - ", line):
                parts[index] = found[1], lines[index][found.end() :]
    return parts


def is_a_date(text: str) -> bool:
    """Whether text is what a spreadsheet makes of a range, such as `1-Mar` or `1/3/2026`."""
    return re.fullmatch(_DATE, text) is not None


def _tidied(text: str) -> str:
    return " ".join(plain_forms(text[:1000]).split()).removesuffix(".")


def read_spans(
    keys: Sequence[str], *, may_be_d10: bool = True, may_be_d100: bool = True
) -> tuple[list[Span], dict[int, str]]:
    """Read each row's numbers, such as `3`, `2-5`, `4,5`, `9+`, `6-` or `96-00%`.

    Return the spans in rising order, and the fault of each row that has one.
    """
    spans: list[Span] = []
    faults = {}
    dashed = []
    for row, key in enumerate(keys):
        try:
            for span, ends_in_a_dash in _spans_of(key, row, may_be_d10):
                spans.append(span)
                if ends_in_a_dash:
                    dashed.append(span)
        except FracasError as error:
            faults[row] = str(error)
    if may_be_d10 and len(spans) > 1 and spans[-1][:2] == (0, 0) and spans[-2].high == 9:
        spans[-1] = spans[-1]._replace(low=10, high=10)
    spans.sort()
    if may_be_d100 and spans and (spans[0].low, spans[-1].high) == (0, 99):
        # Percentile dice show 100 as `00`, which here starts the first row.
        lowest = spans.pop(0)
        spans = [*([lowest._replace(low=1)] if lowest.high else []), *spans]
        spans.append(Span(100, 100, lowest.row))
    # `6-` is "6 or less" on the lowest row and "6 or more" on the highest. On every row, as in
    # `1- gnome`, the dash only parts the number from the text.
    if len(dashed) < len(spans) or len(spans) == 1:
        if spans and spans[0] in dashed:
            spans[0] = spans[0]._replace(low=-MAX_VALUE)
        if spans and spans[-1] in dashed:
            spans[-1] = spans[-1]._replace(high=MAX_VALUE)
    return spans, faults


def _spans_of(key: str, row: int, may_be_d10: bool) -> Iterator[tuple[Span, bool]]:
    if is_a_date(key):
        raise FracasError("is a date that a spreadsheet made of a range: save that column as text.")
    if not are_numbers(key):
        raise FracasError('is neither dice nor a row\'s numbers, such as 3, "2-5" or "9+".')
    for first, last, or_more, or_less, dash in re.findall(_RANGE, _tidied(key)):
        low = int(first) if last else _total(first)
        high = _total(last or first)
        if may_be_d10 and last == "0" and 0 < low < 10:
            high = 10
        if low > high:
            raise FracasError(f"runs from {low} down to {high}: write the lower number first.")
        if or_more:
            high = MAX_VALUE
        if or_less:
            low = -MAX_VALUE
        yield Span(low, high, row), bool(dash)


def _total(digits: str) -> int:
    """Read a number. Percentile dice show 100 as `00`, and three such dice 1,000 as `000`."""
    return {"00": 100, "000": 1000}.get(digits, int(digits))


def dice_for(keys: Sequence[str], spans: Sequence[Span]) -> str | None:
    """Return the dice whose totals are those of some rows, or None if that is not clear."""
    if any("%" in key for key in keys):
        return "1d100"
    numbers = [number for span in spans for number in span[:2] if abs(number) != MAX_VALUE]
    if not numbers:
        return None
    low = min(numbers)
    high = max(numbers)
    if (low, high) == (11, 66):
        return "d66"
    if low == 0 and high + 1 in _USUAL_SIDES:
        return f"1d{high + 1}-1"
    is_open = len(numbers) < 2 * len(spans)
    if low == 1 and (high in _USUAL_SIDES or not is_open):
        return f"1d{high}"
    sides = (6,) if is_open else _USUAL_SIDES
    if 1 < low <= 10 and high % low == 0 and high // low in sides:
        return f"{low}d{high // low}"
    return None


def breaks(spans: Sequence[Span], totals: Totals | None) -> Iterator[tuple[Span, Span]]:
    """Yield each two spans that overlap, or that have a total between them which dice can give."""
    if not spans:
        return
    furthest = spans[0]
    for span in spans[1:]:
        has_a_gap = span.low > furthest.high + 1
        if has_a_gap and totals:
            has_a_gap = totals.first_between(furthest.high + 1, span.low - 1) is not None
        if has_a_gap or span.low <= furthest.high:
            yield furthest, span
        if span.high > furthest.high:
            furthest = span


def are_in_order(spans: Sequence[Span]) -> bool:
    """Whether rows are written from the lowest up, or from the highest down, with no overlap."""
    rows = list(dict.fromkeys(span.row for span in spans))
    are_apart = all(lower.high < higher.low for lower, higher in pairwise(spans))
    return are_apart and sorted(rows) in (rows, rows[::-1])

"""Exact odds as JSON, as lines, and as a histogram that fits the screen."""

import sys
from collections.abc import Sequence
from itertools import accumulate
from math import gcd
from shutil import get_terminal_size
from typing import Any

from fracas.cli.output.results import bare
from fracas.cli.output.streams import is_terminal
from fracas.cli.output.tables import Table
from fracas.core.analysis.odds import Odds, Value

_THIN_TAIL = 2000
"""On a terminal, a tail with less than one part in this many is merged into one row."""


def odds_keys(odds: Odds, *, exact: bool) -> dict[str, Any]:
    total = odds.total
    mean = odds.mean
    chance = None if odds.success is None else odds.success / total
    outcomes: list[dict[str, Any]] = [{"value": v, "p": w / total} for v, w in odds.outcomes]
    keys: dict[str, Any] = {"result": mean if chance is None else chance, "outcomes": outcomes}
    keys |= {"mean": mean, "chance": chance, "cut": odds.cut / total if odds.cut else 0}
    if exact:
        for outcome, (_, weight) in zip(outcomes, odds.outcomes, strict=True):
            outcome["exact"] = fraction(weight, total)
        keys["chance_exact"] = None if odds.success is None else fraction(odds.success, total)
    return keys


def fraction(weight: int, total: int) -> str:
    sys.set_int_max_str_digits(0)
    try:
        common = gcd(weight, total)
        return f"{weight // common}/{total // common}"
    finally:
        sys.set_int_max_str_digits(sys.int_info.default_max_str_digits)


def percent(part: float, whole: int = 1, digits: int = 2) -> str:
    """Format a percentage, never rounded to 0 or 100 unless it is exactly that."""
    least = 10**-digits
    value = part / whole * 100
    if 0 < part < whole and not least <= value <= 100 - least:
        return f"<{least:.{digits}f}%" if value < 50 else f">{100 - least:.{digits}f}%"
    return f"{value:.{digits}f}%"


def odds_summary(odds: Odds, *, exact: bool) -> list[str]:
    summary = []
    if odds.success is not None:
        precise = f" ({fraction(odds.success, odds.total)})" if exact else ""
        summary.append(f"Chance of success {percent(odds.success, odds.total)}{precise}.")
    if (mean := odds.mean) is not None:
        summary.append(f"Mean {mean:.4f}".rstrip("0").rstrip(".") + ".")
    return summary


def odds_blocks(odds: Odds, title: str, *, exact: bool) -> list[str | Table]:
    summary = odds_summary(odds, exact=exact)
    blocks: list[str | Table] = [title, histogram(odds.outcomes, odds.total, "Value", exact=exact)]
    if odds.cut:
        blocks.append(f"Rarer values, {odds.cut / odds.total:.0e} in all, are not listed.")
    return [*blocks, " ".join(summary)] if summary else blocks


def histogram(
    outcomes: Sequence[tuple[Value, int]], total: int, head: str, *, exact: bool = False
) -> Table:
    numeric = all(type(value) is int for value, _ in outcomes)
    rows = [("none" if value is None else bare(value), weight) for value, weight in outcomes]
    if numeric and is_terminal(sys.stdout):
        numbers = [(int(value or 0), weight) for value, weight in outcomes]
        rows = _binned(numbers, total, max(8, get_terminal_size().lines - 6)) or rows
    cells = []
    for (label, weight), at_most in zip(rows, accumulate(w for _, w in rows), strict=True):
        running = (total - at_most + weight, at_most) if numeric else ()
        precise = [fraction(weight, total)] if exact else []
        cells.append([label, *(percent(part, total) for part in (weight, *running)), *precise])
    heads = [head, "Chance"]
    if numeric:
        heads += ["At least", "At most"]
    if exact:
        heads.append("Exact")
    tallest = max(weight for _, weight in rows)
    bars = [weight / tallest for _, weight in rows] if is_terminal(sys.stdout) else []
    return Table(cells, heads, right=range(0 if numeric else 1, len(heads)), bars=bars)


def _binned(outcomes: list[tuple[int, int]], total: int, most: int) -> list[tuple[str, int]]:
    """Group outcomes into equal bins, plus one for each thin tail. Return [] if all values fit."""
    if len(outcomes) <= most:
        return []
    below = list(accumulate(weight for _, weight in outcomes))
    thin = total // _THIN_TAIL
    low = next(v for (v, _), part in zip(outcomes, below, strict=True) if part > thin)
    high = next(v for (v, _), part in zip(outcomes, below, strict=True) if part >= below[-1] - thin)
    step = -(-(high - low + 1) // (most - 3))
    # Start bins at multiples of their width, so that none mixes negative margins with successes.
    low -= low % step
    last = (high - low) // step + 1
    bins: dict[int, list[tuple[int, int]]] = {}
    for value, weight in outcomes:
        bins.setdefault(max(-1, min(last, (value - low) // step)), []).append((value, weight))
    rows = []
    for index, held in bins.items():
        first = held[0][0]
        final = held[-1][0]
        label = {-1: f"<= {final}", last: f">= {first}"}.get(index, f"{first} to {final}")
        rows.append((label if final > first else str(first), sum(weight for _, weight in held)))
    return rows

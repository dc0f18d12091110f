"""Charts of a sweep: bars for one key, shaded grids for two. A pipe gets a row for each point."""

import sys
from collections.abc import Callable, Sequence
from shutil import get_terminal_size
from typing import Any

from fracas.cli.commands.balance.study import interval, rate
from fracas.cli.output import style
from fracas.cli.output.odds import percent
from fracas.cli.output.results import bare
from fracas.cli.output.streams import is_terminal
from fracas.cli.output.tables import Table, console, width

Point = dict[str, Any]

# A shade for each fifth from 0 to 100%, which still reads where there is no colour.
_SHADES = "·░▒▓█"
_ASCII_SHADES = ".:+*#"
_CELL = len("### >99%")


def chart(points: Sequence[Point], columns: int | None) -> list[str | Table]:
    """Chart a sweep's results. `columns` is the number of values of any second key."""
    if columns and is_terminal(sys.stdout):
        rows = [points[start : start + columns] for start in range(0, len(points), columns)]
        keys = list(points[0]["values"])
        for grid, (down, across) in ((rows, keys), (list(zip(*rows, strict=True)), keys[::-1])):
            if _fits(grid, down, across):
                return _grids(grid, down, across)
    return [_bars(points)]


def _bars(points: Sequence[Point]) -> Table:
    head = [
        *map(bare, points[0]["values"]),
        "Somebody dies",
        "Rounds",
        "95% interval",
        "Party wins",
    ]
    rows = [
        (
            *map(bare, point["values"].values()),
            rate(point["death_rate"]),
            f"{point['duration']:.1f}",
            interval(point["interval"]),
            rate(point["win_rate"]),
        )
        for point in points
    ]
    return Table(rows, head, right=range(len(head)), bars=[point["win_rate"] for point in points])


def _fits(grid: Sequence[Sequence[Point]], down: str, across: str) -> bool:
    labels = [down, *(row[0]["values"][down] for row in grid)]
    cells = [max(_CELL, width(bare(point["values"][across]))) for point in grid[0]]
    widths = [max(width(bare(label)) for label in labels), *cells]
    return sum(2 + width for width in widths) <= get_terminal_size().columns


def _grids(grid: Sequence[Sequence[Point]], down: str, across: str) -> list[str | Table]:
    shades = _ASCII_SHADES if console(sys.stdout).options.ascii_only else _SHADES

    def shaded(share: float, welcome: float) -> str:
        paint = style.good if welcome >= 0.8 else style.wary if welcome >= 0.5 else style.bad
        return f"{paint(3 * shades[min(4, int(5 * share))])} {percent(share, digits=0):>4}"

    measures: dict[str, Callable[[Point], str]] = {
        "Party wins": lambda point: shaded(point["win_rate"], point["win_rate"]),
        "Somebody dies": lambda point: shaded(point["death_rate"], 1 - point["death_rate"]),
        "Rounds": lambda point: f"{point['duration']:{_CELL}.1f}",
    }
    head = [bare(down), *(bare(point["values"][across]) for point in grid[0])]
    blocks: list[str | Table] = []
    for title, cell in measures.items():
        rows = [[bare(row[0]["values"][down]), *map(cell, row)] for row in grid]
        blocks += ["", f"{style.total(title)}, by {bare(across)}"]
        blocks.append(Table(rows, head, right=range(len(head))))
    return blocks

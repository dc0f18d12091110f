"""Tables: drawn by Rich on a terminal, and as padded lines anywhere else."""

import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, TextIO

from fracas.cli.output.streams import in_colour, is_terminal, painted, printable, say

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

# Rich takes about a millisecond a row, and a table this long is not read off the screen.
_MOST_ROWS_DRAWN = 400
_SHORTEST_BAR = 4


class Table(NamedTuple):
    rows: Sequence[Sequence[str]]
    head: Sequence[str] = ()
    right: Sequence[int] = ()
    """The columns that are aligned to the right."""
    bars: Sequence[float] = ()
    """For each row, a bar's length from 0 to 1. Only a terminal shows the bars."""
    bar_width: int = 40


def show(blocks: Iterable[str | Table], stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    for block in blocks:
        if isinstance(block, str):
            _paragraph(block, stream)
        elif is_terminal(stream) and 0 < len(block.rows) <= _MOST_ROWS_DRAWN:
            terminal = console(stream)
            terminal.print(_drawn(block, terminal))
        else:
            stream.write("".join(f"{line}\n" for line in _padded(block, in_colour(stream))))


def console(stream: TextIO) -> "Console":
    from rich.console import Console

    return Console(
        file=stream,
        markup=False,
        emoji=False,
        highlight=False,
        color_system="standard" if in_colour(stream) else None,
    )


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _paragraph(line: str, stream: TextIO) -> None:
    if not is_terminal(stream):
        say(line, stream)
        return
    from rich.text import Text

    console(stream).print(Text.from_ansi(painted(line)))


def _padded(table: Table, colour: bool) -> list[str]:
    marked = [table.head, *table.rows] if table.head else table.rows
    rows = [list(map(printable, row)) for row in marked]
    shown = [list(map(painted, row)) for row in marked] if colour else rows
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row, texts in zip(rows, shown, strict=True):
        gaps = [" " * (room - width(cell)) for cell, room in zip(row, widths, strict=True)]
        cells = (
            gap + cell if column in table.right else cell + gap
            for column, (cell, gap) in enumerate(zip(texts, gaps, strict=True))
        )
        lines.append(f"  {'  '.join(cells)}".rstrip())
    return lines


def _drawn(table: Table, terminal: "Console") -> "RenderableType":
    from rich.padding import Padding
    from rich.table import Table as RichTable
    from rich.text import Text

    drawn = RichTable(box=None, show_header=bool(table.head), header_style="bold", pad_edge=False)
    rows = [list(map(printable, row)) for row in table.rows]
    heads = table.head or [""] * len(rows[0])
    used = 2
    for column, head in enumerate(heads):
        drawn.add_column(
            head, justify="right" if column in table.right else "left", overflow="fold"
        )
        used += 2 + max(width(head), *(width(row[column]) for row in rows))
    room = max(_SHORTEST_BAR, min(table.bar_width, terminal.width - used))
    # Words may be folded to make room for the bars, but columns of numbers may not.
    barred = bool(table.bars) and (used + room <= terminal.width or not table.right)
    if barred:
        drawn.add_column(no_wrap=True, style="cyan", width=room)
    block = "#" if terminal.options.ascii_only else "\u2587"
    for index, row in enumerate(table.rows):
        bar = [Text(block * round(table.bars[index] * room))] if barred else []
        drawn.add_row(*(Text.from_ansi(painted(cell)) for cell in row), *bar)
    return Padding(drawn, (0, 0, 0, 2), expand=False)

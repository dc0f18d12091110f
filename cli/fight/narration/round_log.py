"""Laying out the lines of a round, each folded to fit the screen."""

import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from fracas.cli.fight.narration.blows import CLAUSE_END, sentence
from fracas.cli.fight.narration.lines import AnyWords, Line
from fracas.cli.output.streams import is_terminal, printable
from fracas.cli.output.tables import Table, width

_COLUMNS = 100
_MARGIN = 2
"""What a table puts before each of its columns."""
_CLOCK = len("15s")
_INDENT = "  "
_AFTER_A_CLAUSE = f"(?<={CLAUSE_END.strip()}) "
_AFTER_A_PHRASE = "(?<=[;:,]) "


def round_table(words: AnyWords, lines: Sequence[Line], out: TextIO, name_width: int = 0) -> Table:
    """Lay out lines. In a game that joins no events, names have a column, at least so wide."""
    columns = min(_COLUMNS, shutil.get_terminal_size().columns) if is_terminal(out) else _COLUMNS
    if words.brief is None:
        first = max([name_width, *(width(printable(line.who)) for line in lines)])
        cells = [(line.who + " " * (first - width(line.who)), line.text) for line in lines]
    else:
        first = _CLOCK if words.timed else 0
        cells = [
            (line.when.rjust(first), sentence(line) if line.who else _INDENT + line.text)
            for line in lines
        ]
    room = max(columns // 2, columns - _MARGIN - (first and first + _MARGIN))
    rows = [
        (" " * first if number else start, row) if first else (row,)
        for start, text in cells
        for number, row in enumerate(_folded(text, room))
    ]
    return Table(rows)


def _folded(text: str, room: int) -> list[str]:
    """Break text between clauses, or between phrases if that saves a third row."""
    rows = _filled(_pieces(text, _AFTER_A_CLAUSE, room), room)
    if len(rows) <= 2:
        return rows
    return min(rows, _filled(_pieces(text, _AFTER_A_PHRASE, room), room), key=len)


def _pieces(text: str, where: str, room: int) -> Iterator[str]:
    """Split text at a pattern. A piece that is too long for any row is split into words."""
    for piece in re.split(where, text):
        fits = width(printable(piece)) <= room - len(_INDENT)
        yield from [piece] if fits else re.split(r"(?<=\S) ", piece)


def _filled(pieces: Iterable[str], room: int) -> list[str]:
    rows: list[str] = []
    for piece in pieces:
        if rows and width(printable(f"{rows[-1]} {piece}")) <= room:
            rows[-1] += f" {piece}"
        else:
            rows.append(_INDENT + piece if rows else piece)
    return rows

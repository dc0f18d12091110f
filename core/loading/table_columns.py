"""Finding a random table's rows in the columns of a Markdown table or a CSV file."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice

from fracas.core.loading.keys import MAX_ROW_LENGTH
from fracas.core.loading.table_lines import (
    ONLY_DICE,
    Cell,
    Entry,
    Layout,
    LayoutError,
    lines_of,
    without_markup,
)
from fracas.core.loading.table_numbers import are_numbers
from fracas.core.model.keys.fields import fold_key

Cells = list[Cell]

_UNDER_A_HEADER = r"(?=.*\|)(?=.*-)[-:|\s]+"
_MARKDOWN_CELL = r"(?:^\|?|\|)(?!$)\s*+((?:\\\||[^|])*+)"
_HEADS_THE_NUMBERS = r"(?i)\b(?:roll|dice|die|range)\b|\b[0-9]*d(?:[0-9]+\b|%)"
_HEADS_THE_TEXT = ("result", "name", "item", "entry", "text", "description")
_MOST_COLUMNS = 100


def read_markdown(text: str) -> Layout | None:
    """Read the table in some Markdown, or return None if it has none."""
    lines = list(lines_of(text))
    starts = [
        n for n, line in enumerate(lines[1:]) if re.fullmatch(_UNDER_A_HEADER, line.text[:500])
    ]
    if not starts:
        return None
    if len(starts) > 1:
        message = "this is a second table: give each table a file of its own."
        raise LayoutError(lines[starts[1]].offset, message)
    header = _markdown_cells(lines[starts[0]])
    body = [_markdown_cells(line) for line in lines[starts[0] + 2 :] if "|" in line.text]
    rows = _without_blanks(body)
    if layout := _numbered_rows([header, *rows]):
        titles = [line for line in lines[: starts[0]] if line.text.startswith("#")]
        return Layout(titles + layout.headings, layout.entries)
    return _even_rows(rows)


def _markdown_cells(line: Cell) -> Cells:
    cells = islice(re.finditer(_MARKDOWN_CELL, line.text), 2 * _MOST_COLUMNS)
    return [
        Cell(without_markup(found[1].replace("\\|", "|")), line.offset + found.start(1))
        for found in cells
    ]


def read_csv(text: str, table: str) -> Layout:
    """Read CSV. With no column of numbers, the first row is a row unless it looks like a header."""
    rows = _without_blanks(list(_csv_rows(text)))
    if layout := _numbered_rows(rows):
        return layout
    if rows and _is_a_header(rows[0], table):
        return _even_rows(rows[1:])
    return _even_rows(rows)


def _is_a_header(row: Cells, table: str) -> bool:
    headings = (fold_key(table).removesuffix("s"), *_HEADS_THE_TEXT)
    names_the_text = any(fold_key(cell.text).removesuffix("s") in headings for cell in row)
    return names_the_text or re.fullmatch(ONLY_DICE, row[0].text) is not None


def _csv_rows(text: str) -> Iterator[Cells]:
    """Split CSV at whichever of tab, semicolon, bar and comma is in the most lines."""
    lines = [f"{line}\n" for line in text.split("\n")]
    offsets = [0, *accumulate(map(len, lines))]
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines]
    delimiter = max("\t;|,", key=lambda mark: sum(mark in line for line in unquoted))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    offset = 0
    try:
        for cells in reader:
            if cells and not cells[0].startswith(("# ", "sep=", "```")):
                yield [Cell(" ".join(cell.split()), offset) for cell in cells]
            offset = offsets[reader.line_num]
    except csv.Error as error:
        if "limit" in str(error):
            message = f"a row is past the limit of {MAX_ROW_LENGTH:,} characters."
            raise LayoutError(offset, message, "limit") from None
        message = 'a cell that starts with " must end with it: close it, and double any " inside.'
        raise LayoutError(offset, message) from None


def _without_blanks(rows: Sequence[Cells]) -> list[Cells]:
    for row in rows:
        if len(row) > _MOST_COLUMNS and _texts(row[_MOST_COLUMNS:]):
            raise LayoutError(row[0].offset, f"past the limit of {_MOST_COLUMNS} columns.", "limit")
    return [row[:_MOST_COLUMNS] for row in rows if _texts(row)]


def _even_rows(rows: Sequence[Cells]) -> Layout:
    return Layout([], [Entry(None, _joined(row, row[0])) for row in rows])


def _numbered_rows(rows: Sequence[Cells]) -> Layout | None:
    """Read rows that have a column of numbers. A row's other cells make its text."""
    if (column := _column_of_numbers(rows)) is None:
        return None
    first = next(n for n, row in enumerate(rows) if are_numbers(_cell_at(row, column).text))
    header = rows[first - 1] if first else []
    # A long table may be printed in several blocks, side by side.
    starts = [0]
    if header and column == 0 and header[0].text:
        starts = [n for n, cell in enumerate(header) if cell.text == header[0].text]
    entries = []
    for start, stop in zip(starts, [*starts[1:], None], strict=True):
        for row in rows[first:]:
            block = row[start:stop]
            if _texts(block) and _texts(row) != _texts(header):
                numbers = _cell_at(block, column)
                others = block[:column] + block[column + 1 :]
                entries.append(Entry(numbers, _joined(others, numbers)))
    titles = [row[0] for row in rows[: max(0, first - 1)]]
    return Layout(titles + header[column : column + 1], entries)


def _column_of_numbers(rows: Sequence[Cells]) -> int | None:
    """Find the column of numbers that is headed by dice, or else take the first if it has any."""
    for row in rows[:10]:
        if any(map(are_numbers, _texts(row))):
            break
        for column, cell in enumerate(row):
            if re.search(_HEADS_THE_NUMBERS, cell.text[:200]) and _holds_numbers(rows, column):
                return column
    return 0 if _holds_numbers(rows, 0) else None


def _holds_numbers(rows: Sequence[Cells], column: int) -> bool:
    """Whether a column has numbers beside other text. A title or a slip does not spoil it."""
    with_text = [row for row in rows if len(_texts(row)) > 1]
    numbered = sum(are_numbers(_cell_at(row, column).text) for row in with_text)
    return numbered > 0 and 3 * numbered >= len(with_text)


def _cell_at(row: Cells, column: int) -> Cell:
    return row[column] if column < len(row) else Cell("", row[0].offset)


def _texts(row: Cells) -> list[str]:
    return [cell.text for cell in row if cell.text]


def _joined(cells: Cells, otherwise: Cell) -> Cell:
    """Join the cells that have text. If none has, the result is at the place of `otherwise`."""
    start = next((cell for cell in cells if cell.text), otherwise)
    return Cell(", ".join(_texts(cells)), start.offset)

"""Finding a random table's rows in the columns of a Markdown table or a CSV file."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice, pairwise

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
from fracas.core.loading.table_numbers import are_numbers, is_a_date
from fracas.core.model.keys.fields import fold_key
from fracas.core.model.random_tables import means_nothing

Cells = list[Cell]

_UNDER_A_HEADER = r"(?=.*\|)(?=.*-)[-:|\s]+"
_MARKDOWN_CELL = r"(?:^\|?|\|)(?!$)\s*+((?:\\\||[^|])*+)"
_HEADS_THE_NUMBERS = r"(?i)\b(?:roll|dice|die|range)\b|\b[0-9]*d(?:[0-9]+\b|%)"
_HEADS_THE_TEXT = ("result", "name", "item", "entry", "text", "description", "value", "price")
_HEADS_A_COUNT = ("no", "number", "count", "qty", "quantity", "no_appearing", "number_appearing")
_FIGURE = r"(?i)d?[0-9][-+0-9dx.,% \u2013]*"
"""A number, a range, a percentage or dice."""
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
    if layout := _weighted_rows(header, rows) or _numbered_rows([header, *rows]):
        titles = [line for line in lines[: starts[0]] if line.text.startswith("#")]
        return Layout(titles + layout.headings, layout.entries)
    return _even_rows(header, rows)


def _markdown_cells(line: Cell) -> Cells:
    cells = islice(re.finditer(_MARKDOWN_CELL, line.text), 2 * _MOST_COLUMNS)
    return [
        Cell(without_markup(found[1].replace("\\|", "|")), line.offset + found.start(1))
        for found in cells
    ]


def read_csv(text: str, table: str) -> Layout:
    """Read CSV. With no column of numbers, the first row is a row unless it looks like a header."""
    rows = _without_blanks(list(_csv_rows(text)))
    header: Cells = []
    body = rows
    if rows and _has_a_header(rows, table):
        header, *body = rows
    return _weighted_rows(header, body) or _numbered_rows(rows) or _even_rows(header, body)


def _has_a_header(rows: Sequence[Cells], table: str) -> bool:
    """Whether the first row names the table or the dice, or has a word above figures."""
    first, *body = rows
    headings = (fold_key(table).removesuffix("s"), *_HEADS_THE_TEXT)
    if any(fold_key(cell.text).removesuffix("s") in headings for cell in first):
        return True
    if re.fullmatch(ONLY_DICE, first[0].text):
        return True
    if len(first) < 2 or len(body) < 2 or re.search("[0-9]", "".join(_texts(first))):
        return False
    return any(
        all(re.fullmatch(_FIGURE, _cell_at(row, column).text) for row in body)
        for column, cell in enumerate(first)
        if cell.text
    )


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


def _even_rows(header: Cells, rows: Sequence[Cells]) -> Layout:
    return Layout([], [Entry(None, _joined(header, row, row[0])) for row in rows])


def _weighted_rows(header: Cells, rows: Sequence[Cells]) -> Layout | None:
    """Read rows that have a column of percentages which add up to 100, and no other numbers."""
    if len(rows) < 2:
        return None
    numbered = _column_of_numbers([header, *rows] if header else rows)
    for column in range(len(rows[0])) if numbered is None else [numbered]:
        cells = [_cell_at(row, column) for row in rows]
        if not all(re.fullmatch("[1-9][0-9]? ?%", cell.text) for cell in cells):
            continue
        ends = [0, *accumulate(int(cell.text.rstrip("% ")) for cell in cells)]
        if ends[-1] != 100:
            continue
        entries = []
        for row, cell, (before, last) in zip(rows, cells, pairwise(ends), strict=True):
            text = _joined(_but_for(header, column), _but_for(row, column), cell)
            entries.append(Entry(cell._replace(text=f"{before + 1}-{last}"), text))
        return Layout([], entries)
    return None


def _numbered_rows(rows: Sequence[Cells]) -> Layout | None:
    """Read rows that have a column of numbers. A row's other cells make its text."""
    if (column := _column_of_numbers(rows)) is None:
        return None
    first = next(n for n, row in enumerate(rows) if _is_numbered(row, column))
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
                headings = _but_for(header[start:stop], column)
                entries.append(Entry(numbers, _joined(headings, _but_for(block, column), numbers)))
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
    is_a_calendar = not any(are_numbers(row[0].text) for row in rows if row)
    return 0 if _holds_numbers(rows, 0) and not is_a_calendar else None


def _holds_numbers(rows: Sequence[Cells], column: int) -> bool:
    """Whether a column has numbers beside other text. A title or a slip does not spoil it."""
    with_text = [row for row in rows if len(_texts(row)) > 1]
    numbered = sum(_is_numbered(row, column) for row in with_text)
    return numbered > 0 and 3 * numbered >= len(with_text)


def _is_numbered(row: Cells, column: int) -> bool:
    """Whether a cell has a row's numbers. A date counts, so that it is reported and not skipped."""
    text = _cell_at(row, column).text
    return are_numbers(text) or is_a_date(text)


def _but_for(row: Cells, column: int) -> Cells:
    return row[:column] + row[column + 1 :]


def _cell_at(row: Cells, column: int) -> Cell:
    return row[column] if column < len(row) else Cell("", row[0].offset)


def _texts(row: Cells) -> list[str]:
    return [cell.text for cell in row if cell.text]


def _joined(header: Cells, cells: Cells, otherwise: Cell) -> Cell:
    """Join the cells that have text. If none has, the result is at the place of `otherwise`.

    A cell under a heading such as `No.` is a count, and goes first: `1d6 Wolf`.
    """
    start = next((cell for cell in cells if cell.text), otherwise)
    for column, heading in enumerate(header[: len(cells)]):
        if fold_key(heading.text) in _HEADS_A_COUNT:
            count = cells[column].text
            text = ", ".join(_texts(_but_for(cells, column)))
            if means_nothing(count) or means_nothing(text):
                return Cell(text or count, start.offset)
            if re.fullmatch(_FIGURE, count):
                return Cell(f"{count} {text}", start.offset)
    return Cell(", ".join(_texts(cells)), start.offset)

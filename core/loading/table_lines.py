"""Finding a random table's rows in plain lines of text."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fracas.core.errors import Code, FracasError
from fracas.core.loading.keys import MAX_ROW_LENGTH
from fracas.core.loading.table_numbers import are_in_order, read_spans, split_all, split_numbers
from fracas.core.model.random_tables import means_nothing

AS_A_LIST = 'If the numbers are counts, start every line with "- ".'

_BULLET = r"[-*+\u2022]\s+"
ONLY_DICE = r"(?i)(?:roll |dice:? )?[0-9]*d(?:[0-9]+|%)"
_RULE = r"[-=_* ]{3,}|```.*"


class Cell(NamedTuple):
    """Some text, and where it starts in the file."""

    text: str
    offset: int


class Entry(NamedTuple):
    """A row of the table, with its numbers if the table has any."""

    numbers: Cell | None
    result: Cell


class Layout(NamedTuple):
    headings: list[Cell]
    """The text above the rows, which may name the dice."""
    entries: list[Entry]


class LayoutError(FracasError):
    """A fault in the layout of a table file, at an offset in its text."""

    def __init__(self, offset: int, message: str, code: Code = "syntax") -> None:
        super().__init__(message)
        self.offset = offset
        self.kind = code


def lines_of(text: str) -> Iterator[Cell]:
    """Yield the lines that are not blank, without the spaces round them."""
    for found in re.finditer(r"\S.*", text):
        yield Cell(found[0].rstrip(), found.start())


def without_markup(text: str) -> str:
    """Take off Markdown's bold, code marks and links. A single `*` stays, since it multiplies."""
    text = re.sub(r"\[([^][]*+)\]\([^()]*+\)", r"\1", text)
    cells = text.replace("**", "").replace("`", "").split("\t")
    return ", ".join(" ".join(cell.split()) for cell in cells if cell.strip())


def read_lines(text: str) -> Layout:
    """Read a row from each line. Any lines before the first bullet or number are headings."""
    headings, lines = _without_headings(text)
    # Markdown numbers a list by itself if each item starts with "1.".
    is_numbered_by_markdown = len(lines) > 1 and all(line.text.startswith("1. ") for line in lines)
    bullet = r"1\.\s+" if is_numbered_by_markdown else _BULLET
    entries = list(map(_numbered, lines, split_all([line.text for line in lines])))
    bulleted = [index for index, line in enumerate(lines) if re.match(bullet, line.text)]
    if bulleted and not _have_rows_numbers(entries[: bulleted[0]]):
        if len(bulleted) == 1 and bulleted[0] > 1:
            how = 'start every row with "- ", or make it a comment with "#"'
            raise LayoutError(lines[bulleted[0]].offset, f"only this line has a bullet: {how}.")
        return Layout([], list(_items(lines, bullet)))

    first = next((index for index, entry in enumerate(entries) if _is_surely_a_row(entry)), 0)
    if not bulleted and not _have_rows_numbers(entries[first:]):
        return Layout([], [Entry(None, _from(line, 0)) for line in lines])
    for numbers, result in entries[first:]:
        if numbers is None:
            how = 'add them, indent it to join the row above, or make it a comment with "#"'
            raise LayoutError(result.offset, f"this line has no numbers: {how}. {AS_A_LIST}")
    return Layout([*headings, *lines[:first]], entries[first:])


def _is_surely_a_row(entry: Entry) -> bool:
    return entry.numbers is not None or means_nothing(entry.result.text)


def _without_headings(text: str) -> tuple[list[Cell], list[Cell]]:
    """Set apart titles and comments. Join an indented line of words to the row above it."""
    headings: list[Cell] = []
    lines: list[Cell] = []
    for line in lines_of(text):
        introduces = line.text.endswith(":") or re.fullmatch(ONLY_DICE, line.text)
        if line.text.startswith("#") or (introduces and not lines):
            if not lines:
                headings.append(line)
        elif re.fullmatch(_RULE, line.text):
            if len(lines) == 1 and line.text[0] in "-=" and not _starts_a_row(lines[0]):
                headings.append(lines.pop())
        elif lines and _continues(text, lines[-1], line):
            joined = f"{lines[-1].text} {line.text}"
            lines[-1] = lines[-1]._replace(text=joined[: 2 * MAX_ROW_LENGTH])
        else:
            lines.append(line)
    return headings, lines


def _continues(text: str, row: Cell, line: Cell) -> bool:
    is_indented = text[line.offset - 1] != "\n"
    return is_indented and _starts_a_row(row) and not _starts_a_row(line)


def _starts_a_row(line: Cell) -> bool:
    return bool(re.match(_BULLET, line.text) or split_numbers(line.text))


def _from(line: Cell, start: int) -> Cell:
    return Cell(without_markup(line.text[start:]), line.offset + start)


def _items(lines: Sequence[Cell], bullet: str) -> Iterator[Entry]:
    has_begun = False
    for line in lines:
        if found := re.match(bullet, line.text):
            has_begun = True
            yield Entry(None, _from(line, found.end()))
        elif has_begun:
            how = 'start it with "- ", or make it a comment with "#"'
            raise LayoutError(line.offset, f"this line has no bullet: {how}.")


def _numbered(line: Cell, parts: tuple[str, str] | None) -> Entry:
    if parts is None:
        return Entry(None, line)
    numbers, result = parts
    return Entry(Cell(numbers, line.offset), _from(line, len(line.text) - len(result)))


def _have_rows_numbers(entries: Sequence[Entry]) -> bool:
    """Whether the numbers that start some lines number the rows, and are not counts."""
    numbers = [entry.numbers.text for entry in entries if entry.numbers]
    if len(numbers) < 2 or 2 * len(numbers) < len(entries):
        return False
    return not all(map(str.isdigit, numbers)) or are_in_order(read_spans(numbers)[0])

"""A file that is one random table: in Markdown, as CSV, or as plain lines.

The table becomes what a TOML file would hold under `[tables]`, and `tables.py` reads that.
"""

import re

from fracas.core.loading.document import Document, Finding, Refused
from fracas.core.loading.keys import MAX_ROWS
from fracas.core.loading.table_columns import read_csv, read_markdown
from fracas.core.loading.table_lines import Cell, Layout, LayoutError, read_lines
from fracas.core.loading.table_numbers import are_numbers

_MOST_LINES = 5 * MAX_ROWS
# Dice that start or end a heading, or follow a bracket or "roll"; and any `+ level` after them.
_DICE = r"\b([0-9]{0,3}d(?:[0-9]+\b|%)(?: ?[-+] ?[0-9]*d?[0-9]+\b)*)( ?\+ ?[a-z]+)?"
_DICE_OF_A_HEADING = (rf"(?i)(?:^|[(#:] ?|roll ){_DICE}(?! times)", rf"(?i){_DICE}\W*$")


class TableDocument(Document):
    def __init__(self, name: str, table: str, text: str, identity: str, *, is_csv: bool) -> None:
        """`table` is the name of the file's only table."""
        super().__init__(name, {}, text, identity)
        self.table = table
        self._offsets = {}
        try:
            self.tree = {"tables": {table: self._as_toml(table, _layout(text, table, is_csv))}}
        except LayoutError as error:
            line = text.count("\n", 0, error.offset) + 1
            column = error.offset - text.rfind("\n", 0, error.offset)
            raise Refused([Finding(name, line, column, "error", error.kind, str(error))]) from None

    def _as_toml(self, table: str, layout: Layout) -> object:
        """Make a list of rows, or numbered rows with the dice of the last heading that has any."""

        def place(key: Cell, value: Cell, *steps: str | int) -> None:
            self._offsets["tables", table, *steps] = key.offset, value.offset

        numbers, result = layout.entries[0]
        place(numbers or result, result)
        if numbers is None:
            for index, entry in enumerate(layout.entries):
                place(entry.result, entry.result, index)
            return [entry.result.text for entry in layout.entries]
        rows: dict[str, object] = {}
        for heading in layout.headings:
            for pattern in _DICE_OF_A_HEADING:
                if dice := re.search(pattern, heading.text[:200]):
                    rows = {"dice": dice[1]} | ({"bonus": True} if dice[2] else {})
                    place(heading, heading, "dice")
        for numbers, result in layout.entries:
            assert numbers
            if numbers.text in rows:
                message = f"{table} has two rows for {numbers.text[:60]}: change one."
                raise LayoutError(numbers.offset, message, "bad-value")
            rows[numbers.text] = result.text
            place(numbers, result, numbers.text)
        return rows


def _layout(text: str, table: str, is_csv: bool) -> Layout:
    if text.count("\n") > _MOST_LINES:
        raise LayoutError(0, f"{table} is past the limit of {MAX_ROWS:,} rows.", "limit")
    if "\0" in text:
        raise LayoutError(0, "this is not text that fracas can read: save it as UTF-8.", "encoding")
    layout = read_csv(text, table) if is_csv else read_markdown(text) or read_lines(text)
    if not layout.entries:
        raise LayoutError(0, "there are no rows here: write one on each line.", "missing-key")
    texts = [result.text for numbers, result in layout.entries if numbers is None]
    if texts and all(map(are_numbers, texts)) and any("-" in text[1:] for text in texts):
        message = "these rows have numbers and no text: write each row's text after its numbers."
        raise LayoutError(layout.entries[0].result.offset, message, "missing-key")
    for numbers, result in layout.entries:
        if numbers and not numbers.text:
            raise LayoutError(result.offset, "this row has no numbers: add them, or delete it.")
    return layout

"""Reading `[tables]` from a file and its bestiaries, and collecting every fault in them."""

import re
from collections.abc import Sequence
from typing import Any

from fracas.core.dice.tree import Expression, plain
from fracas.core.errors import DiceError, FracasError, quoted, suggestion
from fracas.core.loading.bestiaries import open_bestiaries
from fracas.core.loading.document import Document, Refused
from fracas.core.loading.includes import Opener, top_keys
from fracas.core.loading.keys import MAX_TABLES
from fracas.core.loading.reader import Given, Location, Reader
from fracas.core.loading.table_rows import read_dice, read_numbers, read_pieces
from fracas.core.model.keys.fields import Text, fold_key
from fracas.core.model.random_tables import Piece, RandomTable, Row, TableName, Tables

# Finding the nearest name is slow, so only this many faults get a suggestion.
_MOST_HINTS = 20
_STAND_IN = plain(1, 1)
_STARTS_AS_DICE = r"(?i)[-+(]*(?:\d+(?:[dx]|\b)|d[\d%({])"


def gather_tables(documents: Sequence[Document]) -> Tables:
    """Read the tables of some documents. Where two share a name, the earlier document's is used."""
    reader = Reader()
    tables = _TableReader(reader, documents).read()
    if reader.findings:
        raise Refused(sorted(reader.findings))
    return tables


def self_contained_tables(reader: Reader, document: Document, opener: Opener) -> dict[str, Any]:
    """Check a file's tables and bestiaries. Return its tables, and all that they name."""
    faults = len(reader.findings)
    documents = open_bestiaries(reader, [document], opener)
    source = _TableReader(reader, documents, complete=len(reader.findings) == faults)
    tables, written = source.read(), source.written
    kept = [key for key, (_, given) in written.items() if given.location.document is document]
    for key in kept:
        pieces = (piece for row in tables[key].rows for piece in row.pieces)
        named = dict.fromkeys(piece.key for piece in pieces if isinstance(piece, TableName))
        kept += [each for each in named if each not in kept]
        if len(kept) > MAX_TABLES:
            message = f"past the limit of {MAX_TABLES:,} tables, with those that it names."
            reader.fault(written[key][1].location, message, "limit", key=True)
            break
    return {name: given.value for name, given in map(written.__getitem__, kept)}


class _TableReader:
    def __init__(
        self, reader: Reader, documents: Sequence[Document], *, complete: bool = True
    ) -> None:
        """If a bestiary is missing, `complete` is False and an unknown name is not reported."""
        self._reader, self._complete = reader, complete
        self._in_braces: dict[str, Piece] = {}
        self.written: dict[str, tuple[str, Given]] = {}
        """Each table's name and value, under its folded name."""
        for document in documents:
            if tables := top_keys(reader, document, "tables").get("tables"):
                self._complete &= tables.valid
                for name, given in tables.parts.items():
                    self.written.setdefault(fold_key(name), (name, given))

    def read(self) -> Tables:
        return {key: self._table(name, given) for key, (name, given) in self.written.items()}

    def _table(self, name: str, given: Given) -> RandomTable:
        if not given.valid:
            return RandomTable(name, _STAND_IN, ())
        if isinstance(given.value, dict):
            return self._numbered(name, given.value, given.location)
        rows = tuple(
            Row(index + 1, self._pieces(name, raw, given.location.at(index)))
            for index, raw in enumerate(given.value)
        )
        return RandomTable(name, plain(1, len(rows)), rows)

    def _numbered(self, name: str, table: dict[str, object], location: Location) -> RandomTable:
        fault = self._reader.fault
        dice_key = next((key for key in table if fold_key(key) == "dice"), None)
        keys = [key for key in table if key != dice_key]
        spans, rows = [], []
        for key in keys:
            pieces = self._pieces(name, table[key], location.at(key))
            try:
                low, high = read_numbers(key)
            except FracasError as error:
                fault(location.at(key), f"{quoted(key)} in {name} {error}", "bad-value", key=True)
            else:
                spans.append((low, high, key))
                rows.append(Row(low, pieces))
        if not keys:
            message = f'{name} has no rows: add some, as in "1-3" = "rain".'
            fault(location, message, "missing-key", key=True)
        elif len(spans) == len(keys):
            self._report_gaps_and_overlaps(name, sorted(spans), location)
        if dice_key is None:
            message = f'dice is missing for {name}: add it, as in dice = "2d6".'
            fault(location, message, "missing-key", key=True)
        dice = self._dice(name, table[dice_key], location.at(dice_key)) if dice_key else _STAND_IN
        return RandomTable(name, dice, tuple(sorted(rows, key=lambda row: row.low)))

    def _report_gaps_and_overlaps(
        self, name: str, spans: list[tuple[int, int, str]], location: Location
    ) -> None:
        _, reached, last = spans[0]
        for low, high, key in spans[1:]:
            if low != reached + 1:
                missing = f"{reached + 1} to {low - 1}" if low > reached + 2 else low - 1
                both = f"{quoted(last)} and {quoted(key)}"
                message = (
                    f"{name} has no row for {missing}: add one, or widen a row."
                    if low > reached
                    else f"{name} has two rows for {low}, {both}: change the numbers of one."
                )
                self._reader.fault(location.at(key), message, "bad-value", key=True)
            if high > reached:
                reached, last = high, key

    def _dice(self, name: str, raw: object, location: Location) -> Expression:
        text = self._reader.value(raw, location, Text(""), "dice", f" for {name}")
        try:
            return read_dice(text.value) if text.valid else _STAND_IN
        except DiceError as error:
            self._reader.fault(location, f"dice for {name} cannot be used: {error}.", "bad-value")
            return _STAND_IN

    def _pieces(self, name: str, raw: object, location: Location) -> tuple[Piece, ...]:
        try:
            return tuple(read_pieces(raw, self._piece))
        except FracasError as error:
            self._reader.fault(location, f"a row of {name} {error}", "bad-value")
            return ()

    def _piece(self, text: str) -> Piece:
        """Read what a pair of braces holds: a table's name, or else dice."""
        if text not in self._in_braces:
            key = fold_key(text)
            try:
                self._in_braces[text] = TableName(key) if key in self.written else read_dice(text)
            except DiceError as error:
                if self._complete:
                    raise FracasError(self._why_unreadable(text, error)) from None
                return ""
        return self._in_braces[text]

    def _why_unreadable(self, text: str, error: DiceError) -> str:
        names = (name for name, _ in self.written.values())
        hint = suggestion(text, names) if len(self._reader.findings) < _MOST_HINTS else ""
        if not hint and re.match(_STARTS_AS_DICE, text):
            return f"has {quoted(text)} in braces, which cannot be used as dice: {error}."
        hint = hint or " Add it under [tables], or write {{ for a brace."
        return f"names the unknown table {quoted(text)}.{hint}"

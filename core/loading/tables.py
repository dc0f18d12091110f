"""Reading `[tables]` from a file and its bestiaries, and collecting every fault in them."""

import re
from collections.abc import Sequence
from typing import Any

from fracas.core.dice.bounds import bounds
from fracas.core.dice.totals import Totals
from fracas.core.dice.tree import MAX_VALUE, Expression, plain
from fracas.core.errors import DiceError, FracasError, quoted, suggestion
from fracas.core.loading.bestiaries import open_bestiaries
from fracas.core.loading.document import Document, Refused
from fracas.core.loading.includes import Opener, top_keys
from fracas.core.loading.keys import MAX_TABLES
from fracas.core.loading.reader import Given, Location, Reader
from fracas.core.loading.table_lines import AS_A_LIST
from fracas.core.loading.table_numbers import Span, breaks, dice_for, read_spans, split_all
from fracas.core.loading.table_rows import read_dice, read_pieces
from fracas.core.model.keys.fields import Flag, Text, fold_key
from fracas.core.model.random_tables import (
    Piece,
    Product,
    RandomTable,
    Row,
    TableName,
    Tables,
    is_a_number,
    named_tables,
)

# Finding the nearest name is slow, so only this many faults get a suggestion.
_MOST_HINTS = 20
_STAND_IN = plain(1, 1)
_TIMES = r"[*\u00d7]| x "
_MOST_FACTORS = 20
_STARTS_AS_DICE = r"(?i)[-+(]*(?:\d+(?:[dx]|\b)|d[\d%({])"


def gather_tables(documents: Sequence[Document]) -> Tables:
    """Read the tables of some documents. Where two share a name, the earlier document's is used."""
    reader = Reader()
    tables = _TableReader(reader, documents).read()
    if reader.findings:
        raise Refused(sorted(reader.findings))
    return tables


def located_tables(documents: Sequence[Document]) -> tuple[Tables, dict[str, Location]]:
    """Read the tables of some documents, and where each is written. With any fault, give none."""
    reader = Reader()
    source = _TableReader(reader, documents)
    tables = source.read()
    if reader.findings:
        return {}, {}
    return tables, {key: given.location for key, (_, given) in source.written.items()}


def self_contained_tables(reader: Reader, document: Document, opener: Opener) -> dict[str, Any]:
    """Check a file's tables and bestiaries. Return its tables, and all that they name."""
    faults = len(reader.findings)
    documents = open_bestiaries(reader, [document], opener)
    source = _TableReader(reader, documents, complete=len(reader.findings) == faults)
    tables = source.read()
    written = source.written
    kept = [key for key, (_, given) in written.items() if given.location.document is document]
    for key in kept:
        pieces = (piece for row in tables[key].rows for piece in row.pieces)
        kept += [named for named in dict.fromkeys(named_tables(pieces)) if named not in kept]
        if len(kept) > MAX_TABLES:
            message = f"past the limit of {MAX_TABLES:,} tables, with those that it names."
            reader.fault(written[key][1].location, message, "limit", key=True)
            break
    return {name: given.value for name, given in map(written.__getitem__, kept)}


_ListRows = tuple[Sequence[object], list[Span], Expression]
"""The text of each row of a list, the totals that give each, and the dice."""


def _even_list(lines: Sequence[object]) -> _ListRows:
    spans = [Span(index + 1, index + 1, index) for index in range(len(lines))]
    return lines, spans, plain(1, len(lines))


def _numbered_list(lines: Sequence[object]) -> _ListRows | None:
    """Read a list such as `["1 gnome", "2-6 human"]`. Return None if its numbers may be counts."""
    keys = []
    texts = []
    for parts in split_all([line.strip() if isinstance(line, str) else "" for line in lines]):
        if parts is None:
            return None
        keys.append(parts[0])
        texts.append(parts[1])
    spans, faults = read_spans(keys)
    implied = dice_for(keys, spans)
    if faults or len(keys) < 2 or all(map(str.isdigit, keys)) or not implied:
        return None
    dice = read_dice(implied)
    return None if any(breaks(spans, Totals(dice))) else (texts, spans, dice)


class _TableReader:
    def __init__(
        self, reader: Reader, documents: Sequence[Document], *, complete: bool = True
    ) -> None:
        """If a bestiary is missing, `complete` is False and an unknown name is not reported."""
        self._reader = reader
        self._complete = complete
        self._in_braces: dict[str, Piece] = {}
        self._multiplied: dict[str, None] = {}
        self.written: dict[str, tuple[str, Given]] = {}
        """Each table's name and value, under its folded name."""
        for document in documents:
            if tables := top_keys(reader, document, "tables").get("tables"):
                self._complete &= tables.valid
                for name, given in tables.parts.items():
                    self.written.setdefault(fold_key(name), (name, given))

    def read(self) -> Tables:
        tables = {key: self._table(name, given) for key, (name, given) in self.written.items()}
        for key in self._multiplied:
            self._require_numbers(tables[key], self.written[key][1].location)
        return tables

    def _table(self, name: str, given: Given) -> RandomTable:
        if not given.valid:
            return RandomTable(name, _STAND_IN, ())
        if isinstance(given.value, dict):
            return self._numbered(name, given.value, given.location)
        texts, spans, dice = _numbered_list(given.value) or _even_list(given.value)
        pieces = [self._pieces(name, raw, given.location.at(n)) for n, raw in enumerate(texts)]
        rows = tuple(Row(low, high, pieces[index], index) for low, high, index in spans)
        return RandomTable(name, dice, rows)

    def _numbered(self, name: str, table: dict[str, object], location: Location) -> RandomTable:
        fault = self._reader.fault
        own = {fold_key(key): key for key in reversed(table) if fold_key(key) in ("dice", "bonus")}
        keys = [key for key in table if key not in own.values()]
        pieces = [self._pieces(name, table[key], location.at(key)) for key in keys]
        dice = None
        if key := own.get("dice"):
            dice = self._dice(name, table[key], location.at(key))
        takes_a_bonus = False
        if key := own.get("bonus"):
            takes_a_bonus = self._reader.value(
                table[key], location.at(key), Flag(""), "bonus", f" for {name}"
            ).value

        ends = bounds(dice)[:2] if dice else None
        spans, faults = read_spans(
            keys, may_be_d10=ends in (None, (1, 10)), may_be_d100=ends in (None, (1, 100))
        )
        for index, why in faults.items():
            key = keys[index]
            fault(location.at(key), f"{quoted(key)} in {name} {why}", "bad-value", key=True)
        if not keys:
            message = f'{name} has no rows: add some, as in "1-3" = "rain".'
            fault(location, message, "missing-key", key=True)
        elif not faults:
            if "dice" not in own:
                dice = self._implied_dice(name, keys, spans, location)
            self._report_gaps_and_overlaps(name, keys, spans, dice, location)
        rows = tuple(Row(low, high, pieces[index], keys[index]) for low, high, index in spans)
        return RandomTable(name, dice or _STAND_IN, rows, takes_a_bonus)

    def _implied_dice(
        self, name: str, keys: list[str], spans: list[Span], location: Location
    ) -> Expression | None:
        if dice := dice_for(keys, spans):
            return read_dice(dice)
        how = 'add it, as in dice = "2d6".'
        if location.document.table:
            how = f"write them on a line above the rows, as in 2d6. {AS_A_LIST}"
        message = f"dice is missing for {name}, and its rows fit no usual dice: {how}"
        self._reader.fault(location, message, "missing-key", key=True)
        return None

    def _report_gaps_and_overlaps(
        self,
        name: str,
        keys: list[str],
        spans: list[Span],
        dice: Expression | None,
        location: Location,
    ) -> None:
        for before, after in breaks(spans, Totals(dice) if dice else None):
            key = keys[after.row]
            if after.low <= before.high:
                both = f"{quoted(keys[before.row])} and {quoted(key)}"
                total = after.low if after.low != -MAX_VALUE else min(before.high, after.high)
                message = f"{name} has two rows for {total}, {both}: change the numbers of one."
            else:
                missing = str(before.high + 1)
                if after.low > before.high + 2:
                    missing += f" to {after.low - 1}"
                message = f"{name} has no row for {missing}: add one, or widen a row."
            self._reader.fault(location.at(key), message, "bad-value", key=True)

    def _require_numbers(self, table: RandomTable, location: Location) -> None:
        """Report the first row that is no number, in a table that some row multiplies."""
        for row in table.rows:
            text = "".join(piece if isinstance(piece, str) else "1" for piece in row.pieces)
            if row.pieces and not is_a_number(text):
                message = (
                    f"{table.name} is multiplied, so each of its rows must be a number or {{dice}}."
                )
                self._reader.fault(location.at(row.written), message, "bad-value")
                return

    def _dice(self, name: str, raw: object, location: Location) -> Expression | None:
        text = self._reader.value(raw, location, Text(""), "dice", f" for {name}")
        try:
            return read_dice(text.value) if text.valid else None
        except DiceError as error:
            self._reader.fault(location, f"dice for {name} cannot be used: {error}.", "bad-value")
            return None

    def _pieces(self, name: str, raw: object, location: Location) -> tuple[Piece, ...]:
        try:
            return tuple(read_pieces(raw, self._piece))
        except FracasError as error:
            self._reader.fault(location, f"a row of {name} {error}", "bad-value", cause=error)
            return ()

    def _piece(self, text: str) -> Piece:
        """Read what a pair of braces holds: a table's name, a product of tables, or dice."""
        if text not in self._in_braces:
            factors = [factor.strip() for factor in re.split(_TIMES, text, maxsplit=_MOST_FACTORS)]
            if self._is_a_table(text) or not any(map(self._is_a_table, factors)):
                self._in_braces[text] = self._factor(text)
            else:
                product = Product(
                    tuple(
                        factor if is_a_number(factor) else self._factor(factor)
                        for factor in factors
                    )
                )
                self._multiplied |= dict.fromkeys(named_tables([product]))
                self._in_braces[text] = product
        return self._in_braces[text]

    def _is_a_table(self, text: str) -> bool:
        return fold_key(text) in self.written

    def _factor(self, text: str) -> str | Expression | TableName:
        if self._is_a_table(text):
            return TableName(fold_key(text))
        try:
            return read_dice(text)
        except DiceError as error:
            if self._complete:
                raise self._unreadable(text, error) from None
            return ""

    def _unreadable(self, text: str, error: DiceError) -> FracasError:
        names = [name for name, _ in self.written.values()]
        hint = suggestion(text, names) if len(self._reader.findings) < _MOST_HINTS else ""
        if not hint and re.match(_STARTS_AS_DICE, text):
            return FracasError(
                f"has {quoted(text)} in braces, which cannot be used as dice: {error}."
            )
        hint = hint or " Add it under [tables], or write {{ for a brace."
        message = f"names the unknown table {quoted(text)}.{hint}"
        return FracasError(message, unknown="table", choices=names)

"""What `check` looks for in random tables: rows that miss the dice, and rows that `add` refuses."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from fracas.core.campaign.campaign import Campaign, Files
from fracas.core.campaign.newcomers import add_groups
from fracas.core.campaign.scene import Scene
from fracas.core.campaign.sheet_library import SheetLibrary
from fracas.core.campaign.sheets import Sheets
from fracas.core.campaign.wanted import read_row, sheets_for
from fracas.core.dice.bounds import bounds
from fracas.core.dice.sources import SeededDice
from fracas.core.dice.totals import Totals
from fracas.core.dice.tree import MAX_VALUE, Expression
from fracas.core.errors import Code, FracasError, Severity, quoted
from fracas.core.loading.bestiaries import open_bestiaries
from fracas.core.loading.document import Document, Finding, Refused
from fracas.core.loading.includes import Opener
from fracas.core.loading.keys import MAX_ROW_LENGTH, MAX_ROWS
from fracas.core.loading.loader import Loaded, load
from fracas.core.loading.reader import Location, Reader
from fracas.core.loading.tables import located_tables
from fracas.core.model.random_tables import Piece, Product, RandomTable, Row, Tables
from fracas.core.saving.snapshot import Snapshot

_NAME_AND_KEY = r"[^=]* [^\W\d][\w.]*[-+]?=\S"
_MOST_TEXTS = 100
"""How many of a row's texts are tried, if it names other tables."""
_MOST_DEPTH = 5
_MOST_FAULTS = 20
"""How many rows of one table are reported, since each message looks for a near name."""


def table_warnings(sources: Sequence[Document], opener: Opener) -> Iterator[Finding]:
    """Warn of the tables of some files and their bestiaries whose rows do not match their dice."""
    tables, locations = located_tables(open_bestiaries(Reader(), sources, opener))
    for key, table in tables.items():
        yield from _misses(table, locations[key])


def _misses(table: RandomTable, location: Location) -> Iterator[Finding]:
    totals = Totals(table.dice)
    lowest = table.rows[0]
    highest = table.rows[-1]
    below = totals.first_between(-MAX_VALUE, lowest.low - 1)
    above = totals.first_between(highest.high + 1, MAX_VALUE)
    for row, total in ((lowest, below), (highest, above)):
        if total is not None:
            message = (
                f"{table.name} has no row for {total}, which {table.dice.text} can give, so this "
                "row would be used: widen it, or add a row."
            )
            yield _at(location.at(row.written), message, "table-range", "warning", key=True)
    if table.takes_a_bonus:
        return
    reached = {
        row.written for row in table.rows if totals.first_between(row.low, row.high) is not None
    }
    how = 'write the dice as in "d6 + level"' if location.document.table else "write bonus = true"
    for row in table.rows:
        if row.written not in reached:
            message = (
                f"{table.dice.text} never gives this row of {table.name}: change the dice or, if "
                f"a bonus is added to them, {how}."
            )
            yield _at(location.at(row.written), message, "table-range", "warning", key=True)


def newcomer_faults(loaded: Loaded, files: Files) -> Iterator[Finding]:
    """Report the rows that `add` would refuse, in each table that has a row of monsters."""
    documents = open_bestiaries(Reader(), files.sources(loaded.overlay), files.include)
    tables, locations = located_tables(documents)
    if not tables:
        return
    rehearsal = _Rehearsal(loaded, files)
    samples = _Texts(tables)
    for key, table in tables.items():
        texts = [(row, text) for row in table.rows for text in samples.of_row(row)]
        if not any(rehearsal.names_somebody(text) for _, text in texts):
            continue
        findings = (
            finding
            for row, text in texts
            for finding in rehearsal.findings(text, table.name, locations[key].at(row.written))
        )
        yield from islice(findings, _MOST_FAULTS)


class _Rehearsal:
    """Tries rows as `add` would, on an encounter that is then thrown away."""

    def __init__(self, loaded: Loaded, files: Files) -> None:
        # Each try loads the encounter again, so its tables are left out of the copy.
        copy = Document("", {**loaded.encounter.document, "tables": {}})
        load_copy = partial(load, copy, files.include)
        sheets = Sheets(load_copy(), lambda overlay: load_copy(overlay=overlay))
        self._campaign = Campaign(sheets, Snapshot())
        self._files = files
        self._library = SheetLibrary(Sheets(loaded, files.load), files)
        self._reading = self._scene()
        self._taken: set[str] = set()

    def _scene(self) -> Scene:
        dice = SeededDice("check")
        return Scene(self._campaign, dice, None, self._files)

    def names_somebody(self, text: str) -> bool:
        if re.match(_NAME_AND_KEY, text):
            return True
        try:
            # A column of figures makes a row such as `Wolf, 20`.
            groups = read_row(re.sub(r", [0-9]\S*$", "", text), self._library)
            return any(
                self._library.has_sheet(group.name) or self._library.has_creature(group.name)
                for group in groups
            )
        except FracasError:
            return False

    def findings(self, text: str, table: str, location: Location) -> Iterator[Finding]:
        row = f"{quoted(text)}, a row of {table}"
        try:
            for warning in self._add(text):
                yield _at(location, f"{row}: {warning}", "bad-row", "warning")
        except FracasError as error:
            why = error.findings[0].message if isinstance(error, Refused) else str(error)
            yield _at(
                location,
                f"add cannot use {row}: {why}{'' if why[-1] in '.?' else '.'}",
                "bad-row",
                "error",
            )

    def _add(self, text: str) -> Iterator[str]:
        """Add one of each group in a row. Yield the warnings for those that it gives keys."""
        for wanted in read_row(text, self._library):
            sheets_for(self._reading, self._library, wanted, picked=True)
            # A count that is rolled may come to nobody, and then no sheet would be tried.
            one = wanted._replace(how_many="1")
            for group in sheets_for(self._reading, self._library, one, picked=True):
                if repr(group) in self._taken:
                    continue
                scene = self._scene()
                add_groups(scene, [group], self._library.catalog.as_written())
                self._taken.add(repr(group))
                for note in scene.notes:
                    if wanted.keys and note.startswith("warning: "):
                        yield note.removeprefix("warning: ")


class _Texts:
    """Works out texts that a row can give, with each row of the tables that it names."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        rows = sum(len(table.rows) for table in tables.values())
        self._most = max(1, min(_MOST_TEXTS, MAX_ROWS // rows))
        self._of_tables: dict[tuple[str, int], list[str]] = {}

    def of_row(self, row: Row, depth: int = _MOST_DEPTH) -> Iterator[str]:
        fillings = [self._of_piece(piece, depth) for piece in row.pieces]
        if not all(fillings):
            return
        for number in range(max(map(len, fillings), default=1)):
            parts = [texts[number % len(texts)] for texts in fillings]
            if sum(map(len, parts)) <= MAX_ROW_LENGTH:
                yield "".join(parts)

    def _of_piece(self, piece: Piece, depth: int) -> list[str]:
        if isinstance(piece, str):
            return [piece]
        if isinstance(piece, Expression):
            return [str(int(max(1, bounds(piece).low)))]
        if isinstance(piece, Product):
            return ["1"]
        if depth and (piece.key, depth) not in self._of_tables:
            rows = self._tables[piece.key].rows
            texts = (text for row in rows for text in self.of_row(row, depth - 1))
            self._of_tables[piece.key, depth] = list(islice(texts, self._most))
        return self._of_tables.get((piece.key, depth), [])


def _at(
    location: Location, message: str, code: Code, severity: Severity, *, key: bool = False
) -> Finding:
    return location.document.finding(location.where, message, code, key=key, severity=severity)

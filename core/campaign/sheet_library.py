"""Finding a sheet by its name in a campaign's files."""

from collections.abc import Callable, Collection
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from fracas.core.campaign.campaign import Files
from fracas.core.campaign.sheets import Sheets
from fracas.core.errors import FracasError, quoted, suggestion
from fracas.core.loading.bestiaries import catalogs_in, open_bestiaries
from fracas.core.loading.document import Document, Refused
from fracas.core.loading.includes import Includes, top_keys
from fracas.core.loading.reader import Given, Location, Reader
from fracas.core.loading.settings import read_value
from fracas.core.loading.sheets import SheetReader, as_written, names_on, owned_by
from fracas.core.model.fight.lineup import SIDES
from fracas.core.model.fight.names import FOE_SUFFIX, fold_name, singulars
from fracas.core.model.keys.fields import fold_key
from fracas.core.prefixes import could_be, starting_with

if TYPE_CHECKING:
    from fracas.core.loading.catalog.lookup import Catalog


class SheetLibrary:
    """The sheets that `add` can copy: those of some files, and then those added earlier.

    The files are the room, the campaign's file and their bestiaries, in that order.
    """

    def __init__(self, sheets: Sheets, files: Files) -> None:
        self._loaded = sheets.loaded
        game = sheets.loaded.encounter.game
        self._reader = Reader()
        self.documents = open_bestiaries(self._reader, files.sources(sheets.overlay), files.include)
        # A lost bestiary only matters to a sheet that is in it.
        self._lost = [finding.message for finding in self._reader.findings]
        self._includes = Includes(self._reader, game.key, files.include)
        self._typed_includes = Includes(self._reader, game.key, files.include_typed)
        self._sheets = SheetReader(self._reader, game, self._includes)
        self._opener = files.include
        self.entries: dict[str, Any] = {}
        """The catalogs of the files that the copied sheets' names are written in."""
        self.names: dict[str, Callable[[], dict[str, Any]]] = {}
        """Each name that has a sheet, with a way to read that sheet."""
        for document in self.documents:
            for name in filter(None, self._sheets.names_in(document)):
                self.names.setdefault(name, partial(self._read, document, name))
        for side in SIDES:
            for table in self._loaded.overlay.layer(side).added:
                self.names.setdefault(table["name"], partial(dict, table))

    @cached_property
    def tables(self) -> list[str]:
        """The names of the random tables."""
        found = (
            top_keys(Reader(), document, "tables").get("tables") for document in self.documents
        )
        return [name for tables in found if tables for name in tables.parts]

    @property
    def dropped(self) -> list[str]:
        """Warnings of the bonuses that were left out of the sheets that have been copied."""
        return [
            str(warning) for warning in self._reader.warnings if warning.code == "dropped-bonus"
        ]

    def has_table(self, typed: str) -> bool:
        return fold_key(typed) in map(fold_key, self.tables)

    def has_sheet(self, typed: str) -> bool:
        return _named(typed, self.names) is not None

    def has(self, typed: str) -> bool:
        return self.has_sheet(typed) or self.has_table(typed)

    def has_creature(self, typed: str) -> bool:
        from fracas.core.loading.catalog.lists import things_called

        return bool(things_called(self.catalog, typed, "creatures"))

    def knows(self, typed: str) -> bool:
        """Whether a name is a sheet's, a table's, or that of a creature in the catalog."""
        return self.has(typed) or self.has_creature(typed)

    def find(self, typed: str) -> dict[str, Any] | None:
        """Find a sheet by its name, the plural of that, or its name as a foe."""
        name = _named(typed, self.names) or _named(typed.removesuffix(FOE_SUFFIX), self.names)
        return None if name is None else self.names[name]()

    def starting(self, typed: str) -> dict[str, Any] | None:
        """Find a sheet by the first letters of its name."""
        matches = starting_with(
            fold_name(typed), {fold_name(name): name for name in reversed(self.names)}
        )
        if len(matches) > 1:
            raise could_be(typed, sorted(matches), "name")
        return self.names[matches[0]]() if matches else None

    @cached_property
    def catalog(self) -> "Catalog":
        from fracas.core.loading.catalog.lookup import Catalog, saved_entries

        encounter = self._loaded.encounter
        documents = [*self.documents, saved_entries(self._loaded.overlay.catalog)]
        return Catalog(Reader(), encounter.game, encounter.rules, documents, self._opener)

    def creature(self, typed: str, typed_keys: Collection[str]) -> dict[str, Any] | None:
        """Find a creature in the catalog. Keys that make a whole sheet beat a bundled one."""
        from fracas.core.loading.catalog.lists import things_called

        entries = things_called(self.catalog, typed, "creatures")
        if not entries:
            return None
        keys = self._sheets.keys
        required = {key.name for key in keys.by_name.values() if key.required} - {"name"}
        declared = (keys.find(typed_key.partition(".")[0]) for typed_key in typed_keys)
        given = {key.name for key in declared if key}
        is_armed = given & {self._loaded.encounter.game.weapon_key, "actions"}
        if entries[0].file is None and required <= given and is_armed:
            return None
        written = self.catalog.written(entries[0])
        self._reader.findings.clear()
        sheet = self._reader.table(written.sheet, written.location, keys, owned_by(written.name))
        if self._reader.findings:
            raise Refused(self._reader.findings)
        return as_written(sheet, keys)

    def why_not(self, typed: str) -> str:
        """Suggest a near name for one that was not found, or else say that a bestiary is lost."""
        lost = f" A bestiary is left out: {self._lost[0]}" if self._lost else ""
        creatures = self.catalog.names("creatures").values()
        return suggestion(typed, [*self.names, *self.tables, *creatures]) or lost

    def from_file(self, file: str, name: str, *, typed: bool) -> dict[str, Any]:
        """Read the sheet that `from=FILE` or `from=FILE#NAME` names, on a line or in a table."""
        includes = self._typed_includes if typed else self._includes
        given = Given(
            str(read_value(file)), Location(self._loaded.locations["system"].document, ())
        )
        if (opened := includes.open_with_name(given, 0)) is None:
            hint = f" For a copy of a sheet, write from=FILE#{file}." if self.has(file) else ""
            raise FracasError(self._reader.findings[-1].message + hint)
        document = opened[0]
        wanted = opened[1] or name
        names = self._sheets.names_in(document)
        if (found := _named(wanted, names)) is None:
            hint = suggestion(wanted, names)
            message = f"{document.name} has nobody called {quoted(wanted)}.{hint}"
            raise FracasError(message, unknown="name", choices=names)
        return self._read(document, found) | ({"name": name} if opened[1] else {})

    def _read(self, document: Document, name: str) -> dict[str, Any]:
        self._reader.findings.clear()
        sheet = self._sheets.named(document, name)
        if self._reader.findings:
            raise Refused(self._reader.findings)
        homes = [given.location.document for given in names_on(sheet)]
        known = {source.identity for source in self.documents}
        opened = open_bestiaries(Reader(), homes, self._opener)
        unknown = (home for home in opened if home.identity not in known)
        self.entries = catalogs_in(unknown) | self.entries
        return as_written(sheet.given, self._sheets.keys)


def _named(typed: str, names: Collection[str]) -> str | None:
    spellings = singulars(fold_name(typed))
    return next(
        (name for spelling in spellings for name in names if fold_name(name) == spelling), None
    )

"""Finding a name: in the GM's own catalogs, and then in the game's bundled one."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, Literal

from fracas.core.dice.scanner import plain_forms
from fracas.core.errors import FracasError, listed, quoted
from fracas.core.loading.catalog.entries import MAX_ENTRIES, read_entry
from fracas.core.loading.catalog.written import CREATURE, WrittenEntry
from fracas.core.loading.document import BUNDLED, OVERLAY, Document
from fracas.core.loading.includes import Opener, top_keys
from fracas.core.loading.keys import NAME
from fracas.core.loading.reader import Reader
from fracas.core.model.catalog import Entry, Sort, catalog_rules
from fracas.core.model.game import AnyGame, load_game

Shelf = Literal["spells", "creatures", "things"]
"""The parts of a catalog that are searched apart, since one name may be a spell and a thing."""

_FEW = 3


def fold_entry(name: str) -> str:
    """Normalise a name, so that case, spaces and punctuation do not count."""
    return re.sub(r"[\W_]+", "", plain_forms(name).casefold())


def _shelf_of(written: WrittenEntry) -> Shelf:
    shelves: dict[str, Shelf] = {"spell": "spells", "psionic": "spells", CREATURE: "creatures"}
    return shelves.get(written.kind, "things")


class _Index:
    """The entries of some files, by every name. An entry's keys are read when it is first used."""

    def __init__(
        self, reader: Reader, game: AnyGame, documents: Sequence[Document], *, bundled: bool = False
    ) -> None:
        self._reader = reader
        self._game = game
        self._bundled = bundled
        self._read: dict[str, Entry] = {}
        self.written: dict[str, WrittenEntry] = {}
        """Each entry under its folded name. Of two files that have a name, the earlier counts."""
        for document in documents:
            for key, written in self._entries_in(document).items():
                self.written.setdefault(key, written)
        self.named: dict[tuple[Shelf, str], list[str]] = {
            (_shelf_of(written), key): [key] for key, written in self.written.items()
        }
        """The entries that each name gives, starting with the one whose own name it is."""
        for key, written in self.written.items():
            shelf = _shelf_of(written)
            for other in dict.fromkeys(map(fold_entry, written.other_names)):
                if other != key:
                    self.named.setdefault((shelf, other), []).append(key)

    def _entries_in(self, document: Document) -> dict[str, WrittenEntry]:
        catalog = top_keys(self._reader, document, "catalog").get("catalog")
        if catalog is None or not catalog.valid:
            return {}
        if len(catalog.value) > MAX_ENTRIES:
            message = f"a catalog is past the limit of {MAX_ENTRIES:,} entries."
            self._reader.fault(catalog.location, message, "limit", key=True)
            return {}
        entries: dict[str, WrittenEntry] = {}
        for name, table in catalog.value.items():
            location = catalog.location.at(name)
            try:
                key = _checked_key(name, table, entries)
            except FracasError as error:
                message = f"{quoted(name)} in the catalog {error}"
                self._reader.fault(location, message, "bad-value", key=True)
            else:
                entries[key] = WrittenEntry(name.strip(), table, location)
        return entries

    def entry(self, key: str) -> Entry:
        if key not in self._read:
            written = self.written[key]
            file = None if self._bundled else written.location.document.name
            self._read[key] = read_entry(self._reader, written, self._game, file)
        return self._read[key]

    def refuse_circles(self) -> None:
        """Report entries that are each another name for the next."""
        from graphlib import CycleError, TopologicalSorter

        forms = {key: self.named[_shelf_of(entry), key][1:] for key, entry in self.written.items()}
        try:
            TopologicalSorter(forms).prepare()
        except CycleError as error:
            circle = [self.written[key] for key in error.args[1][1:]]
            names = listed((written.name for written in circle), "and")
            message = f"{names} name each other in a circle: take a name out of one also."
            self._reader.fault(circle[0].location, message, "bad-value", key=True)


def _checked_key(name: str, table: object, taken: dict[str, WrittenEntry]) -> str:
    """Fold an entry's name, or raise if the name or the entry cannot be used."""
    key = fold_entry(NAME.read(name))
    if not key:
        raise FracasError("needs a letter or a digit in its name.")
    if key in taken:
        raise FracasError(f"is the same name as {quoted(taken[key].name)}: keep one.")
    if not isinstance(table, dict):
        raise FracasError('must be a table, as in { damage = "2d6" }.')
    return key


@lru_cache(maxsize=4)
def _index_of_bundled(game: str, document: Document) -> _Index:
    return _Index(Reader(), load_game(game), [document], bundled=True)


def saved_entries(entries: Mapping[str, Any]) -> Document:
    """Make a file of the entries that a campaign has kept. It is searched after the GM's files."""
    return Document(OVERLAY, {"catalog": dict(entries)}, identity="(the saved entries)")


class Catalog:
    """All that can be named in some files. The faults of their entries go to `reader`."""

    def __init__(
        self,
        reader: Reader,
        game: AnyGame,
        rules: Any,
        documents: Sequence[Document],
        opener: Opener,
    ) -> None:
        self.game = game
        self.why_not_bundled = catalog_rules(game.key).why_not_bundled(rules)
        self._own = _Index(reader, game, documents)
        self._opener = opener
        self._used: set[str] = set()
        self._found: dict[tuple[str, Shelf], list[Entry]] = {}
        if self._own.written:
            self._own.refuse_circles()

    @cached_property
    def _bundled(self) -> _Index:
        return _index_of_bundled(self.game.key, self._opener(self.game.key, BUNDLED))

    def _indexes(self) -> Iterator[_Index]:
        yield self._own
        if not self.why_not_bundled:
            yield self._bundled

    def find(self, name: str, shelf: Shelf = "things") -> list[Entry]:
        """Return the entry that has a name, and then its other forms. Empty if there is none."""
        if (name, shelf) not in self._found:
            self._found[name, shelf] = self._search(fold_entry(name), shelf)
        return self._found[name, shelf]

    def _search(self, key: str, shelf: Shelf) -> list[Entry]:
        for index in self._indexes():
            if keys := index.named.get((shelf, key)):
                return [self._entry(index, found, shelf) for found in keys]
        return []

    def _entry(self, index: _Index, key: str, shelf: Shelf) -> Entry:
        """Read an entry. One of the GM's replaces the bundled one under all its names."""
        if key in self._own.named.get((shelf, key), ()):
            self._used.add(key)
            return self._own.entry(key)
        return index.entry(key)

    def entries(self) -> list[Entry]:
        """List every entry, in the order in which they are written."""
        entries: dict[tuple[Shelf, str], Entry] = {}
        for index in self._indexes():
            for key, written in index.written.items():
                entries.setdefault((_shelf_of(written), key), index.entry(key))
        return list(entries.values())

    def written(self, entry: Entry) -> WrittenEntry:
        index = self._own if entry.file is not None else self._bundled
        return index.written[fold_entry(entry.name)]

    def entries_in(self, documents: Sequence[Document]) -> list[Entry]:
        """Read all the entries of some files, so that their faults are found."""
        written = self._own.written
        keys = [key for key in written if written[key].location.document in documents]
        self._used.update(keys)
        return [self._own.entry(key) for key in keys]

    def as_written(self) -> dict[str, Any]:
        """Return all the GM's entries, as one `[catalog]` table."""
        return {entry.name: entry.table for entry in self._own.written.values()}

    def used(self) -> dict[str, Any]:
        """Return the GM's entries that have been read, as one `[catalog]` table."""
        written = (entry for key, entry in self._own.written.items() if key in self._used)
        return {entry.name: entry.table for entry in written}

    def is_bundled(self, name: str, shelf: Shelf = "things") -> bool:
        return (shelf, fold_entry(name)) in self._bundled.named

    def replaces_a_bundled_one(self, entry: Entry) -> bool:
        return not self.why_not_bundled and self.is_bundled(
            entry.name, _shelf_of(self.written(entry))
        )

    def names(self, shelf: Shelf) -> dict[str, str]:
        """Map each folded name on a shelf, other names included, to its spelling."""
        names: dict[str, str] = {}
        for index in self._indexes():
            for written in index.written.values():
                if _shelf_of(written) == shelf:
                    for name in (written.name, *written.other_names):
                        names.setdefault(fold_entry(name), name)
        return names

    def nearest(self, name: str, sorts: Collection[Sort]) -> list[str]:
        """List the few entries of some sorts whose names are most like a name, best first."""
        from difflib import SequenceMatcher

        typed = fold_entry(name)[:60]

        def likeness(entry: Entry) -> float:
            known = map(fold_entry, (entry.name, *self.written(entry).other_names))
            return max(SequenceMatcher(None, typed, key).ratio() + (typed in key) for key in known)

        fitting = [entry for entry in self.entries() if entry.sort in sorts]
        return [entry.name for entry in sorted(fitting, key=likeness, reverse=True)[:_FEW]]

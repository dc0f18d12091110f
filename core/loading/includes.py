"""Opening the other files that an encounter names, and reading `[rules]` through them."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from fracas.core.errors import FracasError, NoSuchFile, quoted
from fracas.core.loading.document import BUNDLED, Document, Refused
from fracas.core.loading.keys import CommonRules, File
from fracas.core.loading.reader import Given, Keys, Location, Reader
from fracas.core.model.fight.lineup import FOES
from fracas.core.model.game import AnyGame
from fracas.core.model.keys.fields import fold_key

Opener = Callable[[str, Document], Document]
"""Opens an included file, given its name and the document that names it."""

FILE_KEYS = Keys(File)
MAX_INCLUDES = 50
_MOST_HASHES = 10


def top_of(document: Document) -> tuple[dict[str, Any], Location]:
    """Return a document's encounter table and its location, unwrapping a `--json` result."""
    inner = document.tree.get("encounter")
    if isinstance(inner, dict) and "schema" in document.tree:
        return inner, Location(document, ("encounter",))
    return document.tree, Location(document, ())


def top_keys(reader: Reader, document: Document, *names: str) -> dict[str, Given]:
    """Read only the named top-level keys of a file, and ignore the rest."""
    tree, location = top_of(document)
    wanted = {key: raw for key, raw in tree.items() if fold_key(key) in names}
    return reader.table(wanted, location, FILE_KEYS)


class Includes:
    """Opens included files. A method that returns None has already reported the fault."""

    def __init__(self, reader: Reader, system: str, opener: Opener) -> None:
        self._reader = reader
        self._system = system
        self._opener = opener
        self._tops: dict[tuple[str, ...], dict[str, Given] | None] = {}

    def top(self, document: Document, *names: str) -> dict[str, Given] | None:
        """Read the named top-level keys of an included file, which must be for this game."""
        asked = (document.identity, *names)
        if asked not in self._tops:
            top = self._tops[asked] = top_keys(self._reader, document, "system", *names)
            system = top.get("system")
            if system and system.valid and system.value != self._system:
                message = f"this file is for {system.value}, but is used in a {self._system} one."
                self._reader.fault(system.location, message, "include")
                self._tops[asked] = None
        return self._tops[asked]

    def open(self, given: Given, depth: int) -> Document | None:
        opened = self._first_of(given, depth, [(given.value, "")])
        return opened[0] if opened else None

    def bundled_catalog(self) -> Document:
        return self._opener(self._system, BUNDLED)

    def open_with_name(self, given: Given, depth: int) -> tuple[Document, str] | None:
        """Open `FILE` or `FILE#NAME`. Both parts may hold `#`, so try the longest FILE first."""
        parts = given.value.split("#", _MOST_HASHES)
        cuts = range(len(parts), 0, -1)
        return self._first_of(
            given, depth, [("#".join(parts[:n]), "#".join(parts[n:])) for n in cuts]
        )

    def loops(self, given: Given) -> None:
        message = f"{quoted(given.value)} leads back here: includes cannot loop."
        self._reader.fault(given.location, message, "include")

    def _first_of(
        self, given: Given, depth: int, readings: list[tuple[str, str]]
    ) -> tuple[Document, str] | None:
        within = given.location.document
        problem = f"includes go past the limit of {MAX_INCLUDES} levels"
        for file, name in readings if depth <= MAX_INCLUDES else ():
            try:
                return (within if name and not file else self._opener(file, within)), name.strip()
            except Refused as refused:
                self._reader.findings += refused.findings
                return None
            except FracasError as error:
                problem = str(error)
                if not isinstance(error, NoSuchFile):
                    break
        self._reader.fault(given.location, f"{problem}.", "include")
        return None


def read_rules(
    reader: Reader, includes: Includes, table: Given | None, keys: Keys
) -> dict[str, Given]:
    rules: dict[str, Given] = {}
    trail: list[str] = []
    while table and table.valid:
        trail.append(table.location.document.identity)
        own = reader.table(table.value, table.location, keys, " in [rules]")
        source = own.pop("from", None)
        rules = own | rules
        table = _inherited(reader, includes, source, trail) if source and source.valid else None
    return rules


def _inherited(reader: Reader, includes: Includes, source: Given, trail: list[str]) -> Given | None:
    document = includes.open(source, len(trail))
    top = includes.top(document, "rules") if document else None
    if document is None or top is None:
        return None
    if document.identity in trail:
        includes.loops(source)
        return None
    if "rules" not in top:
        reader.fault(source.location, f"{quoted(source.value)} has no [rules].", "include")
    return top.get("rules")


def edition_hints(
    game: AnyGame, rules: Any, party_files: Iterable[Document], opener: Opener
) -> Iterator[str]:
    """Hint at party files of another edition. A file with no foes and no edition suits any."""
    if not hasattr(rules, "edition"):
        return
    for document in party_files:
        # A separate reader keeps that file's faults out of this encounter's findings.
        reader = Reader()
        keys = Keys(CommonRules, game.rules)
        top = top_keys(reader, document, "rules", FOES)
        theirs = read_rules(reader, Includes(reader, game.key, opener), top.get("rules"), keys)
        if reader.findings or not ("edition" in theirs or FOES in top):
            continue
        edition = keys.build(game.rules, theirs).edition
        if edition != rules.edition:
            yield (
                f"the party comes from {document.name}, whose edition is {edition}, but this "
                f"fight's is {rules.edition}. To change that, set edition under [rules]."
            )

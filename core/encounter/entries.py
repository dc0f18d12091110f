"""Gathering a side's sheets, through includes and bestiaries."""

from collections.abc import Callable
from typing import Any, NamedTuple

from fracas.core.encounter.document import MAX_COMBATANTS, TOO_MANY_COMBATANTS, Document
from fracas.core.encounter.findings import Refused
from fracas.core.encounter.keys import File, Member
from fracas.core.encounter.tables import Given, Keys, Place, Reader
from fracas.core.errors import FracasError, quoted, suggestion
from fracas.core.model.encounter import SIDES
from fracas.core.model.fields import fold_key, shown
from fracas.core.model.game import Game
from fracas.core.model.names import fold_name

Opener = Callable[[str, Document], Document]
"""Opens a file by the name that a document gives it."""

FILE_KEYS = Keys(File)
MAX_INCLUDES = 50


class Entry(NamedTuple):
    """A combatant or a group, as written. It is not `whole` if its `from` could not be read."""

    name: str
    given: dict[str, Given]
    place: Place
    whole: bool = True


class _Raw(NamedTuple):
    table: dict[str, Any]
    place: Place

    @property
    def name(self) -> str:
        name = next((raw for key, raw in self.table.items() if fold_key(key) == "name"), "")
        return name.strip() if isinstance(name, str) and name.isprintable() else ""


def top_of(document: Document) -> tuple[dict[str, Any], Place]:
    """The encounter in a document, which may be a whole `--json` result."""
    inner = document.tree.get("encounter")
    if isinstance(inner, dict) and "schema" in document.tree:
        return inner, Place(document, ("encounter",))
    return document.tree, Place(document, ())


class Entries:
    def __init__(self, reader: Reader, game: Game[Any, Any], opener: Opener) -> None:
        self.keys = Keys(Member, game.sheet)
        self._reader, self._game, self._opener = reader, game, opener
        self._tops: dict[str, dict[str, Given] | None] = {}
        self._bestiaries: dict[str, dict[str, _Raw]] = {}
        self._read: dict[tuple[str, object], Entry] = {}

    def side(self, given: Given | None, side: str) -> list[Entry]:
        return [self._entry(raw, ()) for raw in self._raw_side(given, side, ())]

    def party_of(self, document: Document) -> list[Entry]:
        top = self._top(document)
        if top is not None and "party" not in top:
            self._reader.fault(Place(document, ()), "there is no party here.", "include")
        return self.side((top or {}).get("party"), "party")

    def _top(self, document: Document) -> dict[str, Given] | None:
        """Another file's sides. All else in it is its own affair, if it is for this game."""
        if document.identity not in self._tops:
            tree, place = top_of(document)
            wanted = {k: raw for k, raw in tree.items() if fold_key(k) in ("system", *SIDES)}
            top = self._reader.table(wanted, place, FILE_KEYS)
            system = top.get("system")
            self._tops[document.identity] = top
            if system and system.sound and system.value != self._game.key:
                message = f"this file is for {system.value}, but is used in a {self._game.key} one."
                self._reader.fault(system.place, message, "include")
                self._tops[document.identity] = None
        return self._tops[document.identity]

    def _open(self, given: Given, trail: tuple[object, ...]) -> Document | None:
        try:
            if len(trail) > MAX_INCLUDES:
                raise FracasError(f"includes go past the limit of {MAX_INCLUDES} levels")
            return self._opener(given.value, given.place.document)
        except Refused as refused:
            self._reader.findings += refused.findings
        except FracasError as error:
            self._reader.fault(given.place, f"{error}.", "include")
        return None

    def _raw_side(self, given: Given | None, side: str, trail: tuple[str, ...]) -> list[_Raw]:
        if given is None or not given.sound:
            return []
        if isinstance(given.value, dict):
            return [_Raw(given.value, given.place)]
        if isinstance(given.value, str):
            return self._included(given, side, (*trail, given.place.document.identity))
        if len(given.value) > MAX_COMBATANTS:
            self._reader.fault(given.place, TOO_MANY_COMBATANTS, "limit", key=True)
            return []
        raws = []
        for index, table in enumerate(given.value):
            if isinstance(table, dict):
                raws.append(_Raw(table, given.place.at(index)))
            else:
                message = f"each of the {side} must be a table with a name, not {shown(table)}."
                self._reader.fault(given.place.at(index), message, "bad-value")
        return raws

    def _included(self, given: Given, side: str, trail: tuple[str, ...]) -> list[_Raw]:
        document = self._open(given, trail)
        top = self._top(document) if document else None
        if document is None or top is None:
            return []
        if document.identity in trail:
            message = f"{quoted(given.value)} leads back here: includes cannot loop."
            self._reader.fault(given.place, message, "include")
            return []
        if side not in top:
            self._reader.fault(given.place, f"{quoted(given.value)} has no {side}.", "include")
        return self._raw_side(top.get(side), side, trail)

    def _entry(self, raw: _Raw, trail: tuple[object, ...]) -> Entry:
        own = (raw.place.document.identity, raw.place.where)
        if own not in self._read:
            name = raw.name
            given = self._reader.table(raw.table, raw.place, self.keys, owned_by(name))
            source = given.pop("from", None)
            whole = source is None
            if source and source.sound and (base := self._base(name, source, (*trail, own))):
                given, whole = {**base.given, **given}, base.whole
            self._read[own] = Entry(name, given, raw.place, whole)
        return self._read[own]

    def _base(self, name: str, source: Given, trail: tuple[object, ...]) -> Entry | None:
        document = self._open(source, trail) if name else None
        top = self._top(document) if document else None
        if document is None or top is None:
            return None
        if document.identity not in self._bestiaries:
            raws = [raw for side in SIDES for raw in self._raw_side(top.get(side), side, ())]
            self._bestiaries[document.identity] = {fold_name(raw.name): raw for raw in raws[::-1]}
        bestiary = self._bestiaries[document.identity]
        raw = bestiary.get(fold_name(name))
        if raw is None:
            few = len(self._reader.findings) < 20
            hint = suggestion(name, (each.name for each in bestiary.values())) if few else ""
            message = f"{quoted(source.value)} has nobody called {quoted(name)}.{hint}"
        elif (raw.place.document.identity, raw.place.where) in trail:
            message = f"{quoted(source.value)} leads back here: includes cannot loop."
        else:
            return self._entry(raw, trail)
        self._reader.fault(source.place, message, "include")
        return None


def owned_by(name: str) -> str:
    return f" for {name[:200]}" if name else ""

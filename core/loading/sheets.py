"""Collecting a side's sheets, including those from other files (rosters and bestiaries)."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from fracas.core.errors import FracasError, quoted, suggestion
from fracas.core.loading.document import MAX_COMBATANTS, TOO_MANY_COMBATANTS, Document
from fracas.core.loading.includes import Includes, top_keys
from fracas.core.loading.keys import NAME, Member
from fracas.core.loading.overlay import value_in
from fracas.core.loading.reader import Given, Keys, Location, Reader
from fracas.core.loading.sheet_dice import allow_dice
from fracas.core.model.actions.action_keys import sheet_keys
from fracas.core.model.fight.lineup import LISTS, PARTY, SIDES, AnyCombatant
from fracas.core.model.fight.names import fold_name
from fracas.core.model.game import AnyGame, load_game
from fracas.core.model.keys.fields import CatalogName, fold_key, shown

FROM_CATALOG = "@catalog"
"""As the file after `from`, this stands for the catalog's creatures."""


class WrittenSheet(NamedTuple):
    """A combatant or a group, as written. It is not `whole` if its `from` could not be read."""

    name: str
    given: dict[str, Given]
    location: Location
    whole: bool = True
    base: "WrittenSheet | None" = None
    """The sheet as its file or `add` gave it, before a saved fight's changes."""
    skipped: int = 0
    """How far its members' numbers are below those that they have in `base`."""

    @property
    def origin(self) -> "WrittenSheet":
        return self.base or self

    @property
    def first_number(self) -> int:
        number: int = self.given["first_number"].value if "first_number" in self.given else 1
        return number

    def locate(self, key: str, *within: str) -> Location:
        """Return the location of a key, or of its nearest parent that is in the file."""
        location = self.location
        parts = self.given
        for step in (key, *within):
            if step in parts:
                location = parts[step].location
                parts = dict(parts[step].parts)
        return location

    def valid_at(self, key: str, name: str = "", *_: str) -> bool:
        """False if the named entry under `key` already has a fault, and so holds stand-ins."""
        given = self.given.get(key)
        return given is None or name not in given.parts or given.parts[name].valid


class _Unread(NamedTuple):
    """A sheet's table, before its keys are read."""

    table: dict[str, Any]
    location: Location

    @property
    def name(self) -> str:
        """The sheet's name, or "" if missing or invalid. Reading the table reports that."""
        names = (raw for key, raw in self.table.items() if fold_key(key) == "name")
        try:
            return NAME.read(next((raw for raw in names if raw is not None), None))
        except FracasError:
            return ""

    @property
    def identity(self) -> object:
        return self.location.document.identity, self.location.where


@cache
def sheet_keys_of(key: str) -> Keys:
    game = load_game(key)
    return allow_dice(Keys(Member, game.sheet, more=sheet_keys(game.dialect)), game)


def _laid_over(base: dict[str, Given], own: dict[str, Given]) -> dict[str, Given]:
    """Merge a sheet over its base. Named tables merge; `orders` or `plan` replaces both."""
    commands = ("orders", "plan") if "orders" in own or "plan" in own else ()
    given = {key: given_value for key, given_value in base.items() if key not in commands}
    for key, given_value in own.items():
        given[key] = (
            given_value.over(given[key]) if given_value.parts and key in given else given_value
        )
    return given


def _is_mixed(side: Given) -> bool:
    return isinstance(side.value, list) and {str, dict} <= set(map(type, side.value))


class SheetReader:
    def __init__(self, reader: Reader, game: AnyGame, includes: Includes) -> None:
        self.keys = sheet_keys_of(game.key)
        self.party_files: dict[str, Document] = {}
        """The other files that the party came from."""
        self._reader = reader
        self._includes = includes
        self._rosters: dict[tuple[str, str], list[_Unread]] = {}
        self._bestiaries: dict[str, dict[str, _Unread]] = {}
        self._read: dict[object, WrittenSheet] = {}

    def side(self, given: Given | None, side: str) -> list[WrittenSheet]:
        return [self._entry(sheet, ()) for sheet in self._sheets(given, side, ())]

    def own_party(self, given: Given | None) -> list[WrittenSheet]:
        """Read the sheets that a room adds to whichever party comes in."""
        sheets = self._sheets(given, PARTY, (), rosters=False) if given and _is_mixed(given) else []
        return [self._entry(sheet, ()) for sheet in sheets]

    def names_in(self, document: Document) -> list[str]:
        return [sheet.name for sheet in (self._bestiary(document) or {}).values()]

    def named(self, document: Document, name: str) -> WrittenSheet:
        """Read the sheet of one of `names_in` a file."""
        return self._entry((self._bestiary(document) or {})[fold_name(name)], ())

    def _sheets(
        self, given: Given | None, side: str, trail: tuple[str, ...], *, rosters: bool = True
    ) -> list[_Unread]:
        if given is None or not given.valid:
            return []
        items = [given]
        if isinstance(given.value, list):
            most = given.value[: MAX_COMBATANTS + 1]
            items = [Given(item, given.location.at(index)) for index, item in enumerate(most)]
        trail = (*trail, given.location.document.identity)
        sheets: list[_Unread] = []
        for item in items:
            if isinstance(item.value, dict):
                sheets.append(_Unread(item.value, item.location))
            elif not isinstance(item.value, str):
                expected = "a table with a name, or the name of a file"
                message = f"each of the {side} must be {expected}, not {shown(item.value)}."
                self._reader.fault(item.location, message, "bad-value")
            elif rosters:
                sheets += self._roster(item, side, trail)
            if max(len(items), len(sheets)) > MAX_COMBATANTS:
                self._reader.fault(given.location, TOO_MANY_COMBATANTS, "limit", key=True)
                return []
        return sheets

    def _roster(self, given: Given, side: str, trail: tuple[str, ...]) -> list[_Unread]:
        document = self._includes.open(given, len(trail))
        top = self._includes.top(document, *SIDES) if document else None
        if document is None or top is None:
            return []
        if document.identity in trail:
            self._includes.loops(given)
            return []
        if side not in top:
            self._reader.fault(given.location, f"{quoted(given.value)} has no {side}.", "include")
        if side == PARTY:
            self.party_files[document.identity] = document
        if (document.identity, side) not in self._rosters:
            self._rosters[document.identity, side] = self._sheets(top.get(side), side, trail)
        return self._rosters[document.identity, side]

    def _entry(self, sheet: _Unread, trail: tuple[object, ...]) -> WrittenSheet:
        if sheet.identity not in self._read:
            name = sheet.name
            given = self._reader.table(sheet.table, sheet.location, self.keys, owned_by(name))
            source = given.pop("from", None)
            whole = source is None
            trail = (*trail, sheet.identity)
            if source and source.valid and (base := self._base(name, given, source, trail)):
                name = name or base.name
                given = _laid_over(base.given, given)
                whole = base.whole
            self._read[sheet.identity] = WrittenSheet(name, given, sheet.location, whole)
        return self._read[sheet.identity]

    def _base(
        self, own_name: str, own: dict[str, Given], source: Given, trail: tuple[object, ...]
    ) -> WrittenSheet | None:
        """Find the sheet that `from` names. On failure, report why and return None."""
        file, _, name = source.value.partition("#")
        if file.strip() == FROM_CATALOG:
            opened: tuple[Document, str] | None = (source.location.document, name.strip())
            bestiary: dict[str, _Unread] | None = self._creatures(source.location.document)
        else:
            opened = self._includes.open_with_name(source, len(trail))
            bestiary = self._bestiary(opened[0]) if opened else None
        if opened is None or bestiary is None:
            return None
        name = opened[1] or own_name
        if not name:
            if "name" not in own:
                message = "name is missing: add it, to say which sheet of that file is meant."
                self._reader.fault(source.location, message, "missing-key", key=True)
            return None
        sheet = bestiary.get(fold_name(name))
        if sheet is None:
            few = len(self._reader.findings) < 20
            hint = suggestion(name, (known.name for known in bestiary.values())) if few else ""
            file = source.value.rpartition("#")[0] if opened[1] else source.value
            message = f"{quoted(file or opened[0].name)} has nobody called {quoted(name)}.{hint}"
            error = FracasError(
                message, unknown="name", choices=(known.name for known in bestiary.values())
            )
            self._reader.fault(source.location, message, "include", cause=error)
            return None
        if sheet.identity in trail:
            self._includes.loops(source)
            return None
        return self._entry(sheet, trail)

    def _creatures(self, own_file: Document) -> dict[str, _Unread]:
        """Return the creatures of a file's own catalog, and of the bundled one."""
        from fracas.core.loading.catalog.written import CREATURE, WrittenEntry

        creatures = {}
        for document in (self._includes.bundled_catalog(), own_file):
            catalog = top_keys(Reader(), document, "catalog").get("catalog")
            for name, table in catalog.value.items() if catalog and catalog.valid else ():
                assert catalog
                entry = WrittenEntry(name, table, catalog.location.at(name))
                if isinstance(table, dict) and entry.kind == CREATURE:
                    creatures[fold_name(name)] = _Unread(entry.sheet, entry.location)
        return creatures

    def _bestiary(self, document: Document) -> dict[str, _Unread] | None:
        top = self._includes.top(document, *SIDES)
        if top is not None and document.identity not in self._bestiaries:
            sheets = [sheet for side in SIDES for sheet in self._sheets(top.get(side), side, ())]
            self._bestiaries[document.identity] = {
                fold_name(sheet.name): sheet for sheet in sheets[::-1]
            }
        return self._bestiaries.get(document.identity)


def need_a_sheet(combatant: AnyCombatant) -> None:
    """Refuse to change a summons that has no sheet on its side."""
    if combatant.on_call:
        raise FracasError(
            f"{combatant.name} is a summons with no sheet in this file: "
            "to change it, write one on its side, with away = true"
        )


def names_on(sheet: WrittenSheet) -> list[Given]:
    """List the values on a sheet that are looked up in a catalog."""
    return [given for key, given in sheet.given.items() if _has_names(key, given.value)]


def _has_names(key: str, value: object) -> bool:
    if key in LISTS:
        return bool(value)
    items = value if type(value) is tuple else (value,)
    return any(isinstance(item, CatalogName) for item in items)


def needs_a_catalog(side: Sequence[WrittenSheet]) -> bool:
    """Whether a side's sheets name any gear, or summon somebody who is not among them."""
    if any(map(names_on, side)):
        return True
    tables = (sheet.given["actions"].value for sheet in side if "actions" in sheet.given)
    summoned = {fold_name(action.summon or "") for table in tables for action in table.values()}
    return bool(
        summoned - {"", *(fold_name(sheet.name) for sheet in side if "away" in sheet.given)}
    )


def owned_by(name: str) -> str:
    return f" for {name}" if name else ""


def as_written(given: Mapping[str, Given], keys: Keys) -> dict[str, Any]:
    """Return a sheet as a clean table that keeps numbers as typed, such as `"13(12)"`."""
    table = keys.clean_table(given)
    for name, value in table.items():
        document, where = given[name].location
        # A number may come from a shorthand such as `bonuses`, whose text is not that number.
        if type(value) is int and keys.find(str(where[-1])) is keys.by_name[name]:
            raw = value_in(document.tree, where)
            table[name] = raw if isinstance(raw, str) and not raw.lstrip("+-").isdigit() else value
    return table

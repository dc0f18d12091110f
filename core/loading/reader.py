"""Reading a table of a file against its declared keys, collecting every fault."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from fracas.core.errors import Code, FracasError, Severity, TooNew, listed, nearest, quoted
from fracas.core.loading.document import Document, Finding
from fracas.core.loading.keys import NAME, File
from fracas.core.loading.overlay import value_in
from fracas.core.model.keys.fields import (
    CatalogName,
    Field,
    Key,
    NamedTable,
    Record,
    Shorthand,
    declared,
    fold_key,
)

if TYPE_CHECKING:
    from fracas.core.loading.locator import Where

# Finding the nearest key is slow, so only this many different typos get a suggestion.
_MOST_HINTS = 200
_FEW = 5
"""An unknown key that is like no other is answered with at most this many."""

_HEALTH = ("hp", "hit_points", "hitpoints", "health")
# Keys that users often try, each with its equivalents in the different games.
_COUNTERPARTS: dict[str, list[tuple[str, ...]]] = {
    "armor": [("ar", "asdc")],
    "armour": [("ar", "asdc")],
    "protection": [("ar", "asdc")],
    "ar": [("armor",)],
    "asdc": [("armor",)],
    **{key: [("hp",), ("st",)] for key in (*_HEALTH, "con", "mr")},
    **{key: [("weapon",)] for key in ("damage", "attack", "dice")},
    **{
        key: [("foes",)] for key in ("monsters", "monster", "enemies", "enemy", "npcs", "creatures")
    },
    **{key: [("party",)] for key in ("players", "player", "heroes", "pcs", "characters", "allies")},
    "game": [("system",)],
    "number": [("count",)],
    "quantity": [("count",)],
}


class Location(NamedTuple):
    document: Document
    where: "Where"

    def at(self, *steps: str | int) -> "Location":
        return Location(self.document, (*self.where, *steps))


class Given(NamedTuple):
    """A key's value and location. If not `valid`, the value was faulty and is a stand-in."""

    value: Any
    location: Location
    valid: bool = True
    parts: Mapping[str, "Given"] = {}
    """The inner keys, if the field is a `Record` or a `NamedTable`."""

    def over(self, base: "Given") -> "Given":
        """Merge this named table over `base`, replacing entries that have the same name."""
        own = set(map(fold_key, self.parts))
        kept = {name: part for name, part in base.parts.items() if fold_key(name) not in own}
        return _named(self.location, {**kept, **self.parts})


def _named(location: Location, parts: Mapping[str, Given]) -> Given:
    return Given({name: part.value for name, part in parts.items()}, location, parts=parts)


def _clean(field: Field, given: Given) -> object:
    parts = [(name, part) for name, part in given.parts.items() if part.valid]
    if isinstance(field, Record):
        return {name: _clean(field.keys[name].field, part) for name, part in parts}
    if isinstance(field, NamedTable):
        return {name: _clean(field.each, part) for name, part in parts}
    return field.written(given.value)


class Keys:
    """The declared keys of some NamedTuples, plus `more`, looked up by any spelling."""

    def __init__(self, *shapes: type[Any], more: Mapping[str, Key] | None = None) -> None:
        self.shapes = {shape: declared(shape) for shape in shapes}
        self.by_name = {name: key for keys in self.shapes.values() for name, key in keys.items()}
        self.by_name |= more or {}
        self.by_spelling = {
            fold_key(spelling): key
            for key in self.by_name.values()
            for spelling in (key.name, *key.field.also)
        }

    def replace(self, key: Key) -> None:
        """Use another declaration for a key, under all its spellings."""
        self.by_name[key.name] = key
        self.by_spelling |= {
            spelling: key for spelling, old in self.by_spelling.items() if old.name == key.name
        }

    def find(self, spelling: str) -> Key | None:
        return self.by_spelling.get(spelling) or self.by_spelling.get(fold_key(spelling))

    def build(self, shape: type[Any], given: Mapping[str, Given]) -> Any:
        return shape(
            **{
                key.attribute: given[name].value if name in given else key.field.stand_in
                for name, key in self.shapes[shape].items()
                if name in given or key.required
            }
        )

    def clean_table(self, given: Mapping[str, Given]) -> dict[str, Any]:
        """Return the valid keys as a plain table, with normalised names and values."""
        valid = {name: part for name, part in given.items() if part.valid}
        table = {name: _clean(self.by_name[name].field, part) for name, part in valid.items()}
        if any(is_named_armor(part.value) for part in valid.values()):
            # As a plain number, a final DX would lose the armour's penalty a second time.
            for name, part in valid.items():
                table[name] = self.final_text(name, part) or table[name]
        return table

    def final_text(self, name: str, given: Given) -> str | None:
        """Return a number as text that marks it as final, if it was written to count armour."""
        field = self.by_name[name].field
        if not field.overriding or type(given.value) is not int:
            return None
        document, where = given.location
        return field.final_text(str(where[-1]), value_in(document.tree, where))


def is_named_armor(value: object) -> bool:
    return isinstance(value, CatalogName) and value.sort != "weapon"


class Reader:
    def __init__(self) -> None:
        self.findings: list[Finding] = []
        self.warnings: list[Finding] = []
        """Warnings about values that were accepted. Unlike `findings`, they never stop a read."""
        self._meant: dict[tuple[Keys, str], tuple[Key | None, str]] = {}
        self._records: dict[Record, Keys] = {}

    def fault(
        self,
        location: Location,
        message: str,
        code: Code,
        *,
        key: bool = False,
        severity: Severity = "error",
        cause: FracasError | None = None,
    ) -> None:
        """Record a fault. It takes the unknown word, if any, of the error that is its `cause`."""
        found = location.document.finding(location.where, message, code, key=key, severity=severity)
        if cause and cause.unknown:
            found = found._replace(unknown=cause.unknown, choices=cause.choices)
        self.findings.append(found)

    def too_new(self) -> list[Finding]:
        """Return the findings that a format is too new, which may explain all the others."""
        return [found for found in self.findings if found.code == "too-new"]

    def table(
        self, table: Mapping[str, object], location: Location, keys: Keys, owner: str = ""
    ) -> dict[str, Given]:
        """Read a table against `keys`. `owner` follows key names in messages: " for Wren"."""
        given: dict[str, Given] = {}
        misspelt: dict[str, Given] = {}
        for spelling, raw in table.items():
            here = location.at(spelling)
            key = keys.find(spelling)
            if key is None:
                if meant := self._unknown(spelling, here, keys, owner):
                    # Use the value but discard its faults, so that one typo makes one finding.
                    misspelt[meant.name] = Reader().value(raw, here, meant.field, meant.name, owner)
            elif raw is not None:
                new = self.value(raw, here, key.field, key.name, owner)
                first = given.setdefault(key.name, new)
                if first is new or not (first.valid and new.valid):
                    continue
                if _overrides(key.field, first) != _overrides(key.field, new):
                    given[key.name] = new if _overrides(key.field, new) else first
                elif _differ(first, new):
                    spellings = f"{quoted(str(first.location.where[-1]))} and {quoted(spelling)}"
                    message = f"{spellings}{owner} are one key: keep one spelling."
                    self.fault(here, message, "duplicate-key", key=True)
        given = misspelt | given
        for name in [name for name in given if isinstance(keys.by_name[name].field, Shorthand)]:
            self._expand(given, keys.by_name[name], keys, owner)
        return given

    def _expand(self, given: dict[str, Given], key: Key, keys: Keys, owner: str) -> None:
        """Replace a shorthand with the keys that it stands for. Warn of each part left out."""
        assert isinstance(key.field, Shorthand)
        text, location = given.pop(key.name)[:2]
        table: dict[str, Any] = {}
        for part, path, number in key.field.expand(text):
            if path and not _is_given(given, path):
                inner = table.setdefault(path[0], {}) if path[1:] else table
                inner[path[-1]] = inner.get(path[-1], 0) + number
                continue
            why = "is not understood, and does not count: give it by its own key, or in notes"
            if path:
                why = f"does not count, since {'.'.join(path)} is given too: keep one of them"
            self.warn(location, f"{key.name}{owner}: {quoted(part)} {why}.", "dropped-bonus")
        for name, raw in table.items():
            new = self.value(raw, location, keys.by_name[name].field, name, owner)
            given[name] = given[name].over(new) if name in given else new

    def warn(self, location: Location, message: str, code: Code) -> None:
        found = location.document.finding(location.where, message, code, severity="warning")
        self.warnings.append(found)

    def require(
        self, given: Mapping[str, Given], location: Location, keys: Keys, owner: str = ""
    ) -> bool:
        missing = [key for name, key in keys.by_name.items() if key.required and name not in given]
        for key in missing:
            message = f"{key.name} is missing{owner}: add it, as {key.field.expects}."
            self.fault(location, message, "missing-key", key=True)
        return not missing

    def value(self, raw: object, location: Location, field: Field, name: str, owner: str) -> Given:
        try:
            if not isinstance(field, Record | NamedTable):
                value = field.read(raw)
                for code, why in field.warnings(value):
                    self.warn(location, f"{name}{owner}: {why}.", code)
                return Given(value, location)
            if not isinstance(raw, dict):
                raise field.refusal(raw)
            if isinstance(field, NamedTable):
                return self._each(raw, location, field, name, owner)
            if field not in self._records:
                self._records[field] = Keys(more=field.keys)
            parts = self.table(raw, location, self._records[field], f" in {name}{owner}")
            value = field.make({key: part.value for key, part in parts.items()})
            return Given(value, location, all(part.valid for part in parts.values()), parts)
        except FracasError as error:
            code = "too-new" if isinstance(error, TooNew) else "bad-value"
            self.fault(location, f"{name}{owner} {error}", code)
            return Given(field.stand_in, location, valid=False)

    def _each(
        self, table: dict[str, object], location: Location, field: NamedTable, key: str, owner: str
    ) -> Given:
        if len(table) > field.most:
            raise FracasError(f"is past the limit of {field.most:,}.")
        parts: dict[str, Given] = {}
        taken = set()
        for name, raw in table.items():
            here = location.at(name)
            try:
                name = NAME.read(name)
                if fold_key(name) in taken:
                    raise FracasError("is given twice: keep one spelling.")
            except FracasError as error:
                self.fault(here, f"a name in {key}{owner} {error}", "bad-value", key=True)
                continue
            taken.add(fold_key(name))
            if raw is not None:
                parts[name] = self.value(raw, here, field.each, f"{key}.{name}", owner)
        return _named(location, parts)

    def _unknown(self, spelling: str, location: Location, keys: Keys, owner: str) -> Key | None:
        """Report an unknown key, and return the one that was probably meant."""
        meant, hint = self._guess(spelling, keys, owner)
        message = f"unknown key {quoted(spelling)}{owner}. {hint}"
        offered = (name for name, key in keys.by_name.items() if key.field.offered)
        error = FracasError(message, unknown="key", choices=offered)
        self.fault(location, message, "unknown-key", key=True, cause=error)
        return meant

    def _guess(self, spelling: str, keys: Keys, owner: str) -> tuple[Key | None, str]:
        if fold_key(spelling) in File._fields and owner and keys not in self._records.values():
            return None, "It belongs at the top of the file, above the first [table]."
        offered = [name for name, key in keys.by_name.items() if key.field.offered]
        if fold_key(spelling) in _HEALTH and "mr" in offered:
            return None, 'This game uses "mr" for a monster, and "con" for a character.'
        for names in _COUNTERPARTS.get(fold_key(spelling), ()):
            if all(name in offered for name in names):
                only = keys.by_name[names[0]] if len(names) == 1 else None
                return only, f"This game uses {listed(map(quoted, names), 'and')}."
        if (keys, spelling) not in self._meant and len(self._meant) < _MOST_HINTS:
            self._meant[keys, spelling] = _nearest_keys(spelling, keys, offered)
        return self._meant.get((keys, spelling), (None, "`fracas schema` lists the keys."))


def _nearest_keys(spelling: str, keys: Keys, offered: list[str]) -> tuple[Key | None, str]:
    """Find the key that was probably meant and word a hint, or else list the nearest few."""
    from difflib import get_close_matches

    spellings = (spelling for spelling, key in keys.by_spelling.items() if key.field.offered)
    near = nearest(spelling, offered) or nearest(spelling, spellings)
    if near and (meant := keys.find(near)):
        return meant, f"Did you mean {quoted(meant.name)}?"
    if len(offered) <= _FEW:
        return None, f"The keys are {', '.join(offered)}."
    few = get_close_matches(fold_key(spelling[:60]), offered, _FEW, cutoff=0)
    return None, f"The nearest keys are {listed(few, 'and')}."


def _overrides(field: Field, given: Given) -> bool:
    return fold_key(str(given.location.where[-1])) in field.overriding


def _is_given(given: Mapping[str, Given], path: tuple[str, ...]) -> bool:
    """Whether a table has a key, or an entry of a named table under a key."""
    if path[0] not in given:
        return False
    return not path[1:] or fold_key(path[1]) in map(fold_key, given[path[0]].parts)


def _differ(first: Given, second: Given) -> bool:
    # `[[Foes]]` and `[[foes]]` always conflict, even if equal, since their order is lost.
    return isinstance(first.value, list) or bool(first.value != second.value)

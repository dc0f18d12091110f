"""`KEY=VALUE` and `KEY+=N`, as `add` and `set` take them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from fracas.core.errors import FracasError, quoted, suggestion
from fracas.core.loading.document import Document
from fracas.core.loading.keys import for_json, for_toml
from fracas.core.loading.overlay import SheetPath, value_in, with_value
from fracas.core.loading.reader import Keys, Location, Reader, is_named_armor
from fracas.core.loading.settings import path_in, read_value
from fracas.core.model.fight.lineup import LISTS
from fracas.core.model.keys.fields import (
    MAX_NUMBER,
    AmbiguousDecimal,
    Key,
    Number,
    Shorthand,
    Text,
    fold_key,
)

_KEY = r"""(?s)([^\s="'{\[][^="{\[]*?)([-+]?)=(.*)"""
_ADJUSTED = r"[0-9]+ *(?:\( *[0-9]+ *\)|/ *[0-9]+)"
"""A number with its adjusted value, as in `13(12)` or `13/12`."""


class Assignment(NamedTuple):
    key: str
    sign: str
    """`+` or `-` for a change to the present number, or else empty."""
    text: str

    def path_on(
        self, table: Mapping[str, Any], keys: Keys, owner: str, notes: list[str]
    ) -> SheetPath:
        """Find the key on a sheet. A new name that is like an old one adds a warning to `notes`."""
        may_be_new = not self.sign and bool(self.text.strip())
        path = path_in(table, self.key, keys, owner, may_be_new=may_be_new)
        if path[1:] and value_in(table, path[:2]) is None:
            hint = suggestion(path[1], value_in(table, path[:1]) or ())
            warning = f"warning: {quoted(path[1])} is new in {path[0]}.{hint}"
            notes += [warning] if (hint or path[2:]) and warning not in notes else []
        return path

    def value_after(
        self, table: Mapping[str, Any], path: SheetPath, keys: Keys, owner: str
    ) -> object:
        """Return the key's new value on a sheet. None means that no value was given."""
        declared = keys.find(path[0]) if len(path) == 1 else None
        if not self.sign:
            return self._new_value(table, keys, declared)
        present = value_in(table, path)
        if declared and declared.name in LISTS:
            return self._list_after(present, declared.name, owner)
        if present is None:
            present = declared.default if declared else 0
        if isinstance(present, str) and re.fullmatch(_ADJUSTED, present.strip()):
            return re.sub("[0-9]+", lambda number: str(int(number[0]) + self.change), present)
        if isinstance(present, str) and declared:
            present = declared.field.read(present)
        if type(present) is not int:
            raise FracasError(
                f"{owner} has no number at {self.key} to add to: write {self.key}=VALUE"
            )
        return present + self.change

    def _new_value(self, table: Mapping[str, Any], keys: Keys, declared: Key | None) -> object:
        """Read the typed value. An `adj_dx` is marked as final, so armour does not lower it."""
        value = self._typed_value(wants_text=bool(declared and isinstance(declared.field, Text)))
        if declared is None or type(value) is not int or value < 0:
            return value
        final = declared.field.final_text(self.key, value)
        return final if final and _wears_named_armor(table, keys) else value

    def _list_after(self, listed: object, key: str, owner: str) -> object:
        """Add names to `spells` or `equipment`, or take one away."""
        from fracas.core.loading.catalog.list_items import names_in, with_names, without_name

        typed = self._typed_value(wants_text=False)
        if not typed:
            raise FracasError(f"give a name after {key}{self.sign}=")
        if self.sign == "+":
            return with_names(listed, key, typed)
        rest = without_name(listed, str(typed))
        if rest == listed:
            alike = [name for name in names_in(listed) if str(typed).casefold() in name.casefold()]
            hint = f". Did you mean {quoted(alike[0])}?" if alike else ""
            raise FracasError(f"{owner} has no {quoted(str(typed))} in {key}{hint}")
        return rest

    def _typed_value(self, *, wants_text: bool) -> object:
        value = read_value(self.text)
        if value == self.text.strip() and value.startswith("{") and not wants_text:
            raise FracasError(
                f"the value of {self.key} cannot be read. Inside {{ }}, text needs quotes, as in "
                '{kind="spell", cost="2 st", heal=1}'
            )
        # Saved as a number, 1.000 would no longer be known as ambiguous.
        if isinstance(value, AmbiguousDecimal) or (wants_text and not isinstance(value, str)):
            return self.text.strip()
        return for_json(for_toml(value)) if self.text.strip() else None

    @property
    def change(self) -> int:
        try:
            return Number("", -MAX_NUMBER).read(self.text) * (-1 if self.sign == "-" else 1)
        except FracasError as error:
            raise FracasError(f"what follows {self.key}{self.sign}= {error}") from None


def _wears_named_armor(table: Mapping[str, Any], keys: Keys) -> bool:
    given = Reader().table(dict(table), Location(Document("", dict(table)), ()), keys)
    return any(is_named_armor(part.value) for part in given.values())


def split_assignments(words: Sequence[str]) -> tuple[list[str], list[Assignment]]:
    """Return the words before the first `KEY=`, and the assignments. A value ends at a `KEY=`."""
    head: list[str] = []
    found: list[Assignment] = []
    for word in words:
        last = found[-1].text if found else ""
        is_open = sum(map(last.count, "{[")) > sum(map(last.count, "}]"))
        in_a_table = is_open and last[0] in "{["
        if not in_a_table and (word.startswith(("+=", "-=")) or (word == "=" and not found)):
            raise FracasError("write KEY=VALUE with no space round the =, as in st=18 or st+=1")
        if not in_a_table and (parts := re.fullmatch(_KEY, word)):
            found.append(Assignment(*parts.groups()))
        elif found:
            found[-1] = found[-1]._replace(text=f"{last} {word}".lstrip())
        else:
            head.append(word)
    return head, found


def in_order(assignments: Iterable[Assignment], keys: Keys, notes: list[str]) -> list[Assignment]:
    """Order assignments so that the one which a file would prefer comes last, and so wins.

    A shorthand such as `bonuses=` becomes an assignment for each key that it stands for.
    """
    expanded = []
    plain = []
    overriding = []
    for assignment in assignments:
        declared = keys.find(assignment.key)
        if declared and isinstance(declared.field, Shorthand):
            expanded += _expanded(assignment, declared.field, notes)
        elif declared and fold_key(assignment.key) in declared.field.overriding:
            overriding.append(assignment)
        else:
            plain.append(assignment)
    return [*expanded, *plain, *overriding]


def with_assignments(
    sheet: dict[str, Any], assignments: Iterable[Assignment], keys: Keys, notes: list[str]
) -> dict[str, Any]:
    """Return a new sheet with some keys changed. `name=` alone leaves the name as it is."""
    name = sheet["name"]
    for assignment in in_order(assignments, keys, notes):
        path = assignment.path_on(sheet, keys, name, notes)
        sheet = with_value(sheet, path, assignment.value_after(sheet, path, keys, name))
    return {"name": name} | sheet


def _expanded(assignment: Assignment, field: Shorthand, notes: list[str]) -> list[Assignment]:
    key, sign, text = assignment
    if not text.strip():
        raise FracasError(f"{key} stands for other keys, such as strike: set those")
    totals: Counter[str] = Counter()
    for part, path, number in field.expand(field.read(str(read_value(text)))):
        warning = f"warning: {key}: {quoted(part)} is not understood, and does not count."
        if path:
            totals[".".join(path)] += number
        elif warning not in notes:
            notes.append(warning)
    return [Assignment(name, sign, str(total)) for name, total in totals.items()]

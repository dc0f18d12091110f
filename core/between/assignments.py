"""`KEY=VALUE` and `KEY+=N`, as `add` and `set` take them."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from fracas.core.errors import FracasError
from fracas.core.loading.keys import for_json, for_toml
from fracas.core.loading.overlay import SheetPath, value_in
from fracas.core.loading.reader import Keys
from fracas.core.loading.settings import read_value
from fracas.core.model.fields import MAX_NUMBER, Number

_KEY = r"""(?s)([^\s="'{\[][^="{\[]*?)([-+]?)=(.*)"""
_ADJUSTED = r"([0-9]+) *\( *([0-9]+) *\)"
"""A number with its adjusted value, as in `13(12)`."""


class Assignment(NamedTuple):
    key: str
    sign: str
    """`+` or `-` for a change to the present number, or else empty."""
    text: str

    def value_after(self, table: Mapping[str, Any], path: SheetPath, keys: Keys) -> object:
        """Return the key's new value on a sheet. None means that no value was given."""
        if not self.sign:
            return for_json(for_toml(read_value(self.text))) if self.text.strip() else None
        by, declared = self.change, keys.find(path[0])
        present = value_in(table, path)
        if present is None:
            present = declared.default if declared and len(path) == 1 else 0
        if isinstance(present, str) and (found := re.fullmatch(_ADJUSTED, present.strip())):
            return f"{int(found[1]) + by}({int(found[2]) + by})"
        if isinstance(present, str) and declared and len(path) == 1:
            present = declared.field.read(present)
        if type(present) is not int:
            raise FracasError(f"there is no number at {self.key} to add to: write {self.key}=VALUE")
        return present + by

    @property
    def change(self) -> int:
        try:
            return Number("", -MAX_NUMBER).read(self.text) * (-1 if self.sign == "-" else 1)
        except FracasError as error:
            raise FracasError(f"what follows {self.key}{self.sign}= {error}") from None


def split_assignments(words: Sequence[str]) -> tuple[list[str], list[Assignment]]:
    """Return the words before the first `KEY=`, and the assignments. A value ends at a `KEY=`."""
    head: list[str] = []
    found: list[Assignment] = []
    for word in words:
        last = found[-1].text if found else ""
        within_brackets = sum(map(last.count, "{[")) > sum(map(last.count, "}]"))
        if not within_brackets and (parts := re.fullmatch(_KEY, word)):
            found.append(Assignment(*parts.groups()))
        elif found:
            found[-1] = found[-1]._replace(text=f"{last} {word}".lstrip())
        else:
            head.append(word)
    if "=" in head:
        raise FracasError("write KEY=VALUE with no space round the =, as in st=18")
    return head, found

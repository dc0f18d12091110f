"""An entry of a catalog as it is written, before its keys are read."""

from typing import Any, NamedTuple

from fracas.core.loading.reader import Location
from fracas.core.model.keys.fields import fold_key

MAX_OTHER_NAMES = 20
CREATURE = "creature"
"""The `kind` of an entry whose other keys are a sheet's."""


class WrittenEntry(NamedTuple):
    name: str
    table: dict[str, Any]
    location: Location

    def raw(self, key: str) -> Any:
        return next((raw for name, raw in self.table.items() if fold_key(name) == key), None)

    @property
    def kind(self) -> str:
        return fold_key(str(self.raw("kind")))

    @property
    def other_names(self) -> list[str]:
        also = self.raw("also")
        names = also if isinstance(also, list) else [also]
        return [name for name in names[:MAX_OTHER_NAMES] if isinstance(name, str)]

    @property
    def sheet(self) -> dict[str, Any]:
        """A creature's sheet."""
        own = {key: raw for key, raw in self.table.items() if fold_key(key) not in ("kind", "also")}
        return own if self.raw("name") else {"name": self.name, **own}

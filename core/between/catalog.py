"""Reading what `add` was asked for, and finding its sheet in the campaign's files."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from fracas.core.between.assignments import Assignment, split_assignments
from fracas.core.between.events import SheetRolled, TableRolled
from fracas.core.between.newcomers import copied
from fracas.core.between.scene import Scene
from fracas.core.dice.scanner import plain_forms
from fracas.core.errors import FracasError, listed, quoted, suggestion
from fracas.core.loading.bestiaries import open_bestiaries
from fracas.core.loading.document import MAX_COMBATANTS, Document, Refused
from fracas.core.loading.includes import Includes
from fracas.core.loading.overlay import with_value
from fracas.core.loading.reader import Given, Location, Reader
from fracas.core.loading.settings import path_in, read_value
from fracas.core.loading.sheets import SheetReader, as_written
from fracas.core.loading.tables import gather_tables
from fracas.core.model.amounts import Amount
from fracas.core.model.fields import fold_key
from fracas.core.model.lineup import SIDES, SideName
from fracas.core.model.names import fold_name, singulars
from fracas.core.model.random_tables import pick_from

_MOST_PICKS = 100
_COUNT = r"(?i)[0-9]+|[0-9]*d[0-9][\w+*/()-]*|[0-9]+d(?:[-+][0-9]+)?"


class Wanted(NamedTuple):
    """The words after `add`: `[party] [COUNT] NAME [KEY=VALUE...]`."""

    side: SideName | None
    how_many: str | None
    name: str
    keys: list[Assignment]


def read_wanted(words: Sequence[str]) -> Wanted:
    head, keys = split_assignments(words)
    side = next((it for it in SIDES if head and head[0].casefold() == it), None)
    head = head[1:] if side else head
    count = head[0] if head[1:] and re.fullmatch(_COUNT, plain_forms(head[0])) else None
    return Wanted(side, count, " ".join(head[1:] if count else head), keys)


class Catalog:
    """The sheets that `add` can copy: those of some files, and then those added earlier.

    The files are the room, the campaign's file and their bestiaries, in that order.
    """

    def __init__(self, scene: Scene) -> None:
        documents, opener = scene.files.sources(), scene.files.include
        self._scene, self._opener = scene, opener
        # A lost bestiary has been warned of, and only matters to a sheet that is in it.
        self._documents = open_bestiaries(Reader(), documents, opener)
        game, self._reader = scene.encounter.game, Reader()
        self._sheets = SheetReader(self._reader, game, Includes(self._reader, game.key, opener))

    def sheets_for(
        self, wanted: Wanted, *, picked: bool = False
    ) -> list[tuple[dict[str, Any], int]]:
        """Return each sheet to add, with how many. A table's name stands for one of its rows."""
        if not wanted.name:
            raise FracasError("say whom to add, as in: add 2 wolf, or: add Cook mr=12")
        keys = {fold_key(it.key): it for it in wanted.keys}
        source, typed_count = keys.pop("from", None), keys.pop("count", None)
        count = self._count(wanted.how_many or (typed_count.text if typed_count else "1"))
        sheet = self._from(source.text, wanted.name) if source else self._find(wanted.name)
        if sheet is None and not picked and (rows := self._picks(wanted, count)):
            return [each for row in rows for each in self.sheets_for(row, picked=True)]
        if sheet is None and not wanted.keys:
            sheet = self._starting(wanted.name)
        table = copied(sheet or {"name": wanted.name})
        for assignment in keys.values():
            path = path_in(table, assignment.key, self._sheets.keys, table["name"], may_be_new=True)
            table = with_value(table, path, assignment.value_after(table, path, self._sheets.keys))
        return [(table, count)]

    def names(self) -> dict[str, Callable[[], dict[str, Any]]]:
        """Return each name that has a sheet, with a way to read that sheet."""
        found: dict[str, Callable[[], dict[str, Any]]] = {}
        for document in self._documents:
            for name in filter(None, self._sheets.names_in(document)):
                found.setdefault(name, partial(self._read, document, name))
        for side in SIDES:
            for table in self._scene.sheets.overlay.layer(side).added:
                found.setdefault(table["name"], partial(dict, table))
        return found

    def _find(self, typed: str) -> dict[str, Any] | None:
        """Find a sheet by its name or the plural of that."""
        names = self.names()
        for spelling in singulars(fold_name(typed)):
            if name := next((name for name in names if fold_name(name) == spelling), None):
                return names[name]()
        return None

    def _starting(self, typed: str) -> dict[str, Any]:
        names, start = self.names(), fold_name(typed)
        fitting = {fold_name(it): it for it in reversed(names) if fold_name(it).startswith(start)}
        if len(fitting) == 1:
            return names[fitting.popitem()[1]]()
        if fitting:
            raise FracasError(
                f"{quoted(typed)} could be {listed(fitting.values())}: type more of it"
            )
        example = " ".join([typed, *self._scene.referee.least_sheet])
        raise FracasError(
            f"there is no sheet called {quoted(typed)} in the room, the file or a bestiary."
            f"{suggestion(typed, names)} To make one, give its keys, as in: add {example}"
        )

    def _from(self, file: str, name: str) -> dict[str, Any]:
        """Read the sheet that `from=FILE` or `from=FILE#NAME` names."""
        includes = Includes(self._reader, self._scene.encounter.game.key, self._opener)
        given = Given(
            str(read_value(file)),
            Location(self._scene.sheets.loaded.locations["system"].document, ()),
        )
        if (opened := includes.open_with_name(given, 0)) is None:
            raise FracasError(self._reader.findings[-1].message)
        names = self._sheets.names_in(opened[0])
        wanted = singulars(fold_name(opened[1] or name))
        if (found := next((n for it in wanted for n in names if fold_name(n) == it), None)) is None:
            hint = suggestion(opened[1] or name, names)
            raise FracasError(
                f"{opened[0].name} has nobody called {quoted(opened[1] or name)}.{hint}"
            )
        return self._read(opened[0], found) | ({"name": name} if opened[1] else {})

    def _read(self, document: Document, name: str) -> dict[str, Any]:
        self._reader.findings.clear()
        sheet = self._sheets.named(document, name)
        if self._reader.findings:
            raise Refused(self._reader.findings)
        return as_written(sheet.given, self._sheets.keys)

    def _count(self, text: str) -> int:
        try:
            count = self._sheets.keys.by_name["count"].field.read(text)
        except FracasError as error:
            raise FracasError(f"the count {error}") from None
        if not isinstance(count, Amount):
            return int(count)
        roll = self._scene.dice.roll(count.dice.dice, "count")
        amount = max(1, min(MAX_COMBATANTS, roll.total))
        self._scene.events.append(SheetRolled("Newcomers", "count", text, roll, amount))
        return amount

    def _picks(self, wanted: Wanted, times: int) -> list[Wanted]:
        """Roll on the table of that name, if there is one, and read each row as more of `add`."""
        tables, dice = gather_tables(self._documents), self._scene.dice
        if (table := tables.get(fold_key(wanted.name))) is None:
            return []
        if times > _MOST_PICKS:
            raise FracasError(f"add rolls on a table at most {_MOST_PICKS} times")
        rows = []
        for _ in range(times):
            picked = pick_from(dice, tables, table.name)
            self._scene.events.append(TableRolled(table.name, picked.steps[0].roll, picked.text))
            row = read_wanted(picked.text.split())
            rows.append(row._replace(keys=[*row.keys, *wanted.keys]))
        return rows

"""Reading the words after `add`, and working out which sheets they ask for, and how many."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from fracas.core.between.assignments import Assignment, split_assignments
from fracas.core.between.catalog import Catalog
from fracas.core.between.events import SheetRolled, TableRolled
from fracas.core.between.newcomers import copied
from fracas.core.between.scene import Scene
from fracas.core.dice.scanner import plain_forms
from fracas.core.errors import FracasError, quoted, suggestion
from fracas.core.loading.document import MAX_COMBATANTS
from fracas.core.loading.overlay import with_value
from fracas.core.loading.settings import path_in
from fracas.core.loading.sheets import sheet_keys_of
from fracas.core.loading.tables import gather_tables
from fracas.core.model.amounts import Amount
from fracas.core.model.fields import fold_key
from fracas.core.model.lineup import SIDES, SideName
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


def sheets_for(
    scene: Scene, wanted: Wanted, *, picked: bool = False
) -> list[tuple[dict[str, Any], int]]:
    """Return each sheet to add, with how many. A table's name stands for one of its rows."""
    if not wanted.name:
        raise FracasError("say whom to add, as in: add 2 wolf, or: add Cook mr=12")
    catalog, keys = Catalog(scene.sheets, scene.files), {fold_key(it.key): it for it in wanted.keys}
    source, typed_count = keys.pop("from", None), keys.pop("count", None)
    count = _count(scene, wanted.how_many or (typed_count.text if typed_count else "1"))
    sheet = catalog.from_file(source.text, wanted.name) if source else catalog.find(wanted.name)
    if sheet is None and not picked and (rows := _picks(scene, catalog, wanted, count)):
        return [each for row in rows for each in sheets_for(scene, row, picked=True)]
    if sheet is None and not wanted.keys and (sheet := catalog.starting(wanted.name)) is None:
        example = " ".join([wanted.name, *scene.referee.least_sheet])
        raise FracasError(
            f"there is no sheet called {quoted(wanted.name)} in the room, the file or a bestiary."
            f"{suggestion(wanted.name, catalog.names())} "
            f"To make one, give its keys, as in: add {example}"
        )
    table, known = copied(sheet or {"name": wanted.name}), sheet_keys_of(scene.encounter.game.key)
    for assignment in keys.values():
        path = path_in(table, assignment.key, known, table["name"], may_be_new=True)
        table = with_value(table, path, assignment.value_after(table, path, known))
    return [(table, count)]


def _count(scene: Scene, text: str) -> int:
    try:
        count = sheet_keys_of(scene.encounter.game.key).by_name["count"].field.read(text)
    except FracasError as error:
        raise FracasError(f"the count {error}") from None
    if not isinstance(count, Amount):
        return int(count)
    roll = scene.dice.roll(count.dice.dice, "count")
    amount = max(1, min(MAX_COMBATANTS, roll.total))
    scene.events.append(SheetRolled("Newcomers", "count", text, roll, amount))
    return amount


def _picks(scene: Scene, catalog: Catalog, wanted: Wanted, times: int) -> list[Wanted]:
    """Roll on the table of that name, if there is one, and read each row as more of `add`."""
    tables = gather_tables(catalog.documents)
    if (table := tables.get(fold_key(wanted.name))) is None:
        return []
    if times > _MOST_PICKS:
        raise FracasError(f"add rolls on a table at most {_MOST_PICKS} times")
    rows = []
    for _ in range(times):
        picked = pick_from(scene.dice, tables, table.name)
        scene.events.append(TableRolled(table.name, picked.steps[0].roll, picked.text))
        row = read_wanted(picked.text.split())
        rows.append(row._replace(keys=[*row.keys, *wanted.keys]))
    return rows

"""Reading the words after `add`, and working out which sheets they ask for, and how many."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from fracas.core.campaign.assignments import Assignment, in_order, split_assignments
from fracas.core.campaign.events import SheetRolled, TableRolled
from fracas.core.campaign.scene import Scene
from fracas.core.campaign.sheet_library import SheetLibrary
from fracas.core.dice.scanner import plain_forms
from fracas.core.errors import FracasError, quoted
from fracas.core.loading.document import MAX_COMBATANTS, Refused
from fracas.core.loading.overlay import with_value
from fracas.core.loading.sheets import sheet_keys_of
from fracas.core.loading.tables import gather_tables
from fracas.core.model.fight.lineup import FOES, SIDES, SideName
from fracas.core.model.keys.amounts import Amount
from fracas.core.model.keys.fields import fold_key
from fracas.core.model.random_tables import pick_from

_MOST_PICKS = 100
_NOT_COPIED = ("count", "first_number", "arrives", "away", "wounds")
_COUNT = r"(?i)-?[0-9]+|[0-9]*d[0-9][\w+*/()-]*|[0-9]+d(?:[-+][0-9]+)?"


class Wanted(NamedTuple):
    """The words after `add`: `[party] [COUNT] NAME [KEY=VALUE...]`."""

    side: SideName | None
    how_many: str | None
    name: str
    keys: list[Assignment]


class Newcomers(NamedTuple):
    side: SideName
    sheet: dict[str, Any]
    how_many: int


def read_wanted(words: Sequence[str]) -> Wanted:
    head, keys = split_assignments(words)
    side = next((it for it in SIDES if head and head[0].casefold() == it), None)
    head = head[1:] if side else head
    count = plain_forms(head.pop(0)) if head and re.fullmatch(_COUNT, plain_forms(head[0])) else ""
    # A sum may be typed with spaces, as in `1d4 + 1`.
    while count and head and (count[-1] in "+-" or plain_forms(head[0]).startswith(("+", "-"))):
        count += plain_forms(head.pop(0))
    return Wanted(side, count or None, " ".join(head).strip(), keys)


def sheets_for(
    scene: Scene, library: SheetLibrary, wanted: Wanted, *, picked: bool = False
) -> list[Newcomers]:
    """Return each sheet to add, with how many. A table's name stands for one of its rows."""
    if not wanted.name:
        raise FracasError("say whom to add, as in: add 2 wolf, or: add Cook mr=12")
    keys = {fold_key(it.key): it for it in wanted.keys}
    known = sheet_keys_of(scene.encounter.game.key)
    source, typed_count = keys.pop("from", None), keys.pop("count", None)
    count = _count(scene, wanted.how_many or (typed_count.text if typed_count else "1"))
    sheet: dict[str, Any] | None
    if source:
        sheet = library.from_file(source.text, wanted.name, typed=not picked)
    else:
        sheet = library.find(wanted.name)
    if sheet is None and not picked and library.has_table(wanted.name):
        return list(_picks(scene, library, wanted._replace(keys=list(keys.values())), count))
    if sheet is None and not wanted.keys:
        sheet = library.starting(wanted.name)
    if sheet is None:
        sheet = library.creature(wanted.name, keys)
    if sheet is None and not wanted.keys:
        # In `add Orc mr 20`, the name ends at the key that lacks its `=`.
        first, *later = wanted.name.split()
        later = list(takewhile(lambda word: not known.find(word), later))
        example = " ".join([first, *later, *scene.referee.least_sheet])
        raise FracasError(
            f"there is no sheet called {quoted(wanted.name)} in the room, the file or a bestiary."
            f"{library.why_not(wanted.name)} To make one, give its keys, as in: add {example}"
        )
    table = {"name": wanted.name} if sheet is None else sheet
    table = {key: value for key, value in table.items() if key not in _NOT_COPIED}
    name = table["name"]
    for assignment in in_order(keys.values(), known, scene.notes):
        path = assignment.path_on(table, known, name, scene.notes)
        table = with_value(table, path, assignment.value_after(table, path, known, name))
    if "first_number" in table:
        raise FracasError("add numbers the newcomers itself: drop first_number")
    return [Newcomers(wanted.side or FOES, {"name": name} | table, count)]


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


def _picks(scene: Scene, library: SheetLibrary, wanted: Wanted, times: int) -> Iterator[Newcomers]:
    """Roll on a table, and read each row as the rest of an `add`."""
    if times > _MOST_PICKS:
        raise FracasError(f"add rolls on a table at most {_MOST_PICKS} times")
    tables = gather_tables(library.documents)
    name = tables[fold_key(wanted.name)].name
    for _ in range(times):
        picked = pick_from(scene.dice, tables, name)
        scene.events.append(TableRolled(name, picked.steps[0].roll, picked.text))
        if fold_key(picked.text) == "nothing":
            continue
        try:
            row = read_wanted(picked.text.split())
            row = row._replace(side=wanted.side or row.side, keys=[*row.keys, *wanted.keys])
            yield from sheets_for(scene, library, row, picked=True)
        except Refused:
            raise
        except FracasError as error:
            raise FracasError(f"the table {name} gave {quoted(picked.text)}: {error}") from None

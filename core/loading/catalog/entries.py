"""The keys of a catalog's entries, and reading one entry."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from fracas.core.loading.catalog.written import CREATURE, MAX_OTHER_NAMES, WrittenEntry
from fracas.core.loading.keys import NAME, TableField, decimal_or_percent
from fracas.core.loading.reader import Given, Reader
from fracas.core.loading.sheets import sheet_keys_of
from fracas.core.model.actions.action import Action
from fracas.core.model.actions.dialect import numbers_of
from fracas.core.model.audit.actions import faults_of_form
from fracas.core.model.catalog import Entry, Ratio, Sort, catalog_rules
from fracas.core.model.game import AnyGame, load_game
from fracas.core.model.keys.fields import (
    MAX_NUMBER,
    Field,
    Flag,
    Key,
    NamedTable,
    Number,
    Record,
    Schema,
    Several,
    optional,
    optional_keys,
)

MAX_ENTRIES = 1000

_MOST_TIMES = 1000


class _OtherNames(Several):
    def __init__(self) -> None:
        super().__init__(NAME, may_be_empty=True)
        self.help = "Other names for it. Entries that share a name are forms of one thing."

    def read(self, raw: object) -> tuple[Any, ...]:
        if isinstance(raw, list) and len(raw) > MAX_OTHER_NAMES:
            raise self.refusal(raw, f" The limit is {MAX_OTHER_NAMES} names.")
        return super().read(raw)


class _Multiplier(Field):
    expects = f'a number above 0 and up to {_MOST_TIMES:,}, or a fraction such as "2/3"'
    stand_in = (1, 1)

    def read(self, raw: object) -> Ratio:
        fraction = re.fullmatch(r" *([0-9]{1,4}) */ *([0-9]{1,4}) *", str(raw))
        if fraction:
            ratio = int(fraction[1]), int(fraction[2])
        elif 0 < (number := decimal_or_percent(raw)) <= _MOST_TIMES:
            ratio = round(number * MAX_NUMBER), MAX_NUMBER
        else:
            raise self.refusal(raw)
        if not 0 < ratio[0] <= _MOST_TIMES * ratio[1]:
            raise self.refusal(raw)
        return ratio

    def schema(self) -> Schema:
        return {"type": ["number", "string"]}


def _action_field(game: str) -> Record:
    actions = sheet_keys_of(game).by_name["actions"].field
    assert isinstance(actions, NamedTable) and isinstance(actions.each, Record)
    return actions.each


@cache
def catalog_keys(game: str) -> dict[str, Key]:
    """Return the keys that an entry may have, besides those of an action."""
    numbers = numbers_of(load_game(game).dialect)
    rules = catalog_rules(game)
    needs = {}
    times = {}
    for name, key in numbers.items():
        needs[name] = optional(name, Number(f"The least `{name}`.", also=key.field.also))
        times[name] = optional(name, _Multiplier(f"Multiplies `{name}`.", also=key.field.also))
    fields: dict[str, Field] = {}
    for name in rules.protections:
        field = numbers[name].field
        assert isinstance(field, Number)
        fields[name] = Number(f"The `{name}` that it gives.", field.low, also=field.also)
    for name in rules.penalties:
        also = numbers[name].field.also
        fields[name] = Number(f"Added to its wearer's `{name}`.", -MAX_NUMBER, also=also)
    return optional_keys(
        **fields,
        needs=Record("The least of each number that its user, or a kindred, has.", needs, dict),
        price=Number("What it costs to buy or to learn."),
        also=_OtherNames(),
        focus=Flag("It is a magic staff, which makes a T&T wizard's spells cheaper."),
        times=Record("What a kindred multiplies each attribute by.", times, dict),
        points=Number("What a kindred's attributes add up to."),
        sheet=TableField("Keys that `character` gives to everybody of a kindred."),
        hands=Number("The hands that it fills, for `character` to choose by.", 0, 2),
    )


@cache
def entry_field(game: str) -> Record:
    return Record("", {**_action_field(game).keys, **catalog_keys(game)}, dict)


def read_entry(reader: Reader, written: WrittenEntry, game: AnyGame, file: str | None) -> Entry:
    """Read an entry, and report its faults. A faulty one is a `thing`, which does nothing."""
    name, table, location = written
    if written.kind == CREATURE:
        return Entry(name, "creature", table, file)
    given = reader.value(table, location, entry_field(game.key), f"catalog.{name}", "")
    if not given.valid:
        return Entry(name, "thing", table, file)
    values: dict[str, Any] = given.value
    rules = catalog_rules(game.key)
    worn = {key: values[key] for key in (*rules.protections, *rules.penalties) if key in values}
    action = _action(reader, written, given, game)
    return Entry(
        name=name,
        sort=_sort(values, action, worn),
        table=table,
        file=file,
        action=action,
        worn=worn,
        needs=values.get("needs", {}),
        price=values.get("price"),
        focus=values.get("focus", False),
        times=values.get("times", {}),
        points=values.get("points"),
        sheet=values.get("sheet", {}),
        hands=values.get("hands"),
        notes=values.get("notes"),
    )


def _action(reader: Reader, written: WrittenEntry, given: Given, game: AnyGame) -> Action | None:
    """Build the action that an entry's keys describe, if they describe one."""
    field = _action_field(game.key)
    values = {key: value for key, value in given.value.items() if key in field.keys}
    if values.keys() <= {"notes"}:
        return None
    action = field.make(values)
    assert isinstance(action, Action)
    # A comma or a colon would split the name in an order.
    name = " ".join(re.sub("[,:]", " ", written.name).split())
    for key, why in faults_of_form(name, action, game.dialect, game.verbs):
        location = given.parts[key].location if key in given.parts else written.location
        reader.fault(location, f"{written.name} {why}", "bad-action")
    return action._replace(name=name)


def _sort(values: Mapping[str, Any], action: Action | None, worn: Mapping[str, int]) -> Sort:
    if action:
        sorts: dict[str, Sort] = {"melee": "weapon", "ranged": "missile", "spell": "spell"}
        return sorts.get(action.kind, "item")
    if worn:
        return "shield" if "shield" in worn else "armor"
    return "kindred" if "times" in values or "points" in values else "thing"

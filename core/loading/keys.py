"""The keys that an encounter has in every game."""

import math
import re
from collections.abc import Mapping
from datetime import date, time
from typing import Annotated, Any, NamedTuple

from fracas.core.errors import FracasError, TooNew
from fracas.core.games import GAMES
from fracas.core.loading.document import MAX_COMBATANTS
from fracas.core.model.actions.action import Kind
from fracas.core.model.actions.action_keys import KIND
from fracas.core.model.keys.fields import (
    MAX_NUMBER,
    Choice,
    Field,
    Flag,
    NamedTable,
    Number,
    Schema,
    Several,
    Text,
    shown,
)
from fracas.core.model.keys.patterns import text_pattern
from fracas.core.model.orders.parser import split_orders


def for_toml(value: Any) -> Any:
    """Drop or replace what TOML cannot hold: nulls, broken Unicode and huge numbers."""
    if isinstance(value, dict):
        return {for_toml(key): for_toml(item) for key, item in value.items() if item is not None}
    if isinstance(value, list):
        return ["" if item is None else for_toml(item) for item in value]
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if isinstance(value, int) and value.bit_length() >= 2000:
        return hex(value)
    return value


def for_json(value: Any) -> Any:
    """Turn what JSON cannot hold into text: dates, times, inf and nan."""
    if isinstance(value, dict):
        return {key: for_json(item) for key, item in value.items()}
    if isinstance(value, list):
        return [for_json(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    return value.isoformat() if isinstance(value, date | time) else value


FORMAT = 4
"""The newest file format that can be read. Fights are saved in it."""
FIRST_FORMAT = 1
"""The format assumed for an encounter file with no `format` key."""
MAX_NAME = 200
MAX_ORDERS = 60
MAX_PLAN = 1000
MAX_TABLES = 1000
MAX_ROWS = 10_000
MAX_ROW_LENGTH = 10_000
MAX_FACTOR = 1000


class Name(Text):
    def read(self, raw: object) -> str:
        name = super().read(raw).strip(" ")
        control = "[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]"
        if not name.isprintable() and (found := re.search(control, name)):
            raise FracasError(f"holds a control character (U+{ord(found[0]):04X}): retype it.")
        if not name.strip() or len(name) > MAX_NAME:
            raise FracasError(f"must have from 1 to {MAX_NAME} characters.")
        return name


class _Orders(Several):
    def __init__(self, help: str) -> None:
        super().__init__(Text(help, also=("order",)), may_be_empty=True)
        self.stand_in = ()

    def read(self, raw: object) -> tuple[str, ...]:
        orders: list[str] = []
        for text in super().read(raw):
            # In a list, a comma after the colon is part of the target's name.
            whole = isinstance(raw, list) and ":" in text.partition(",")[0]
            orders += [text.strip()] if whole else split_orders(text)
        if len(orders) > MAX_ORDERS:
            raise FracasError(f"has more than {MAX_ORDERS} orders.")
        return tuple(orders)


class _Plan(Several):
    def __init__(self, help: str) -> None:
        super().__init__(_Orders(help))
        self.also = ()
        self.expects = "a list with the orders for each round"

    def read(self, raw: object) -> tuple[tuple[str, ...], ...]:
        if isinstance(raw, list) and len(raw) > MAX_PLAN:
            raise FracasError(f"is past the limit of {MAX_PLAN:,} rounds.")
        if not isinstance(raw, list):
            raise self.refusal(raw, ' Write plan = ["first", "second"], or use orders.')
        return super().read(raw)

    def schema(self) -> Schema:
        return {"type": "array", "items": self.each.schema(), "minItems": 1, "maxItems": MAX_PLAN}


class _Levels(Several):
    def __init__(self, help: str) -> None:
        super().__init__(Number(help, 1, 1000 * MAX_NUMBER), may_be_empty=True)
        self.expects = "a list of numbers, such as [1000, 3000]"

    def read(self, raw: object) -> tuple[int, ...]:
        levels = super().read(raw)
        if list(levels) != sorted(set(levels)):
            raise FracasError("must rise from each number to the next, as in [1000, 3000].")
        return levels


class _Format(Number):
    def read(self, raw: object) -> int:
        number = super().read(raw)
        if number > FORMAT:
            raise TooNew(f"is {raw}, but this fracas reads up to {FORMAT}: use a newer one.")
        return number


def decimal_or_percent(raw: object) -> float:
    """Parse `0.7` or `70%` as 0.7. Anything else gives NaN, which fails every range check."""
    try:
        if isinstance(raw, str) and raw.strip().endswith("%"):
            return float(raw.strip()[:-1]) / 100
        if isinstance(raw, str | int | float) and not isinstance(raw, bool):
            return float(raw)
    except (ValueError, OverflowError):
        pass
    return math.nan


def _decimal_schema(high: int) -> Schema:
    limits = {"minimum": 0, "maximum": high, "pattern": text_pattern("[0-9_.eE+-]+ *%?")}
    return {"type": ["number", "string"], **limits}


class _Span(Field):
    def __init__(self, help: str, high: int) -> None:
        super().__init__(help)
        self.high = high
        self.expects = f"[low, high], two numbers from 0 to {high:,} with the lower first"

    def read(self, raw: object) -> tuple[float, float]:
        if not isinstance(raw, list) or len(raw) != 2:
            raise self.refusal(raw)
        low, high = map(decimal_or_percent, raw)
        if not 0 <= low <= high <= self.high:
            raise FracasError(f"must be {self.expects}, not [{shown(raw[0])}, {shown(raw[1])}].")
        return low, high

    def written(self, value: tuple[float, float]) -> object:
        return list(value)

    def schema(self) -> Schema:
        return {"type": "array", "items": _decimal_schema(self.high), "minItems": 2, "maxItems": 2}


class TableField(Field):
    expects = "a table"

    def read(self, raw: object) -> dict[str, Any]:
        if not isinstance(raw, dict):
            raise self.refusal(raw)
        return raw

    def schema(self) -> Schema:
        return {"type": "object", "additionalProperties": True}


class _Extra(TableField):
    def written(self, value: Any) -> object:
        return for_toml(value)


class _Description(Field):
    def written(self, value: Any) -> object:
        return for_json(for_toml(value))


class _Rate(Text):
    expects = 'points and a time, such as "10 per 1h"'

    def read(self, raw: object) -> str:
        from fracas.core.model.keys.durations import read_rate

        text = " ".join(super().read(raw).lower().split())
        if read_rate(text) is None:
            raise self.refusal(raw)
        return text


class _Factor(Field):
    expects = f"a number from 0 to {MAX_FACTOR:,}, such as 0.5"
    stand_in = 1.0

    def read(self, raw: object) -> float:
        if not 0 <= (factor := decimal_or_percent(raw)) <= MAX_FACTOR:
            raise self.refusal(raw)
        return factor

    def written(self, value: float) -> object:
        return int(value) if value.is_integer() else value

    def schema(self) -> Schema:
        return _decimal_schema(MAX_FACTOR)


class _Side(Field):
    expects = "a list of combatants and files, or the name of a file"

    def read(self, raw: object) -> object:
        if not isinstance(raw, str | list | dict):
            raise self.refusal(raw)
        return raw


class _RandomTable(Field):
    """Checks only a table's shape and size. `tables.py` reads its rows."""

    expects = "a list of rows, or dice and numbered rows"

    def read(self, raw: object) -> object:
        if not isinstance(raw, list | dict):
            raise self.refusal(raw)
        if raw == []:
            raise FracasError("must not be an empty list.")
        own_keys = len(raw.keys() & {"dice", "bonus"}) if isinstance(raw, dict) else 0
        if len(raw) - own_keys > MAX_ROWS:
            raise FracasError(f"is past the limit of {MAX_ROWS:,} rows.")
        return raw

    def schema(self) -> Schema:
        row = {"type": ["string", "number"], "maxLength": MAX_ROW_LENGTH}
        dice = {"description": "The roll that chooses a row.", "type": "string"}
        as_list = {"items": row, "minItems": 1, "maxItems": MAX_ROWS}
        bonus = {"description": "Whether a bonus is added to the roll.", **Flag("").schema()}
        own = {"dice": dice, "bonus": bonus}
        numbered = {"properties": own, "additionalProperties": row, "minProperties": 1}
        numbered["dependencies"] = {"dice": {"minProperties": 2}}
        return {"type": ["array", "object"], **as_list, **numbered}


FORMAT_FIELD = _Format("The version of this file format.", 1)
NAME = Name("Unique, whatever its case.")
_DESCRIPTION = _Description("For the GM. It is kept, and changes nothing.")
_LEVELS = _Levels("The experience that earns each level, from the second.")
SYSTEM = Choice(
    "The game.", tuple(GAMES), {name: key for key, names in GAMES.items() for name in names}
)


class File(NamedTuple):
    system: Annotated[str, SYSTEM]
    format: Annotated[int, FORMAT_FIELD] = FIRST_FORMAT
    title: Annotated[str | None, Text("Heads the output.")] = None
    notes: Annotated[str | None, Text("For the GM.")] = None
    rules: Annotated[object, TableField("The game's switches.")] = None
    party: Annotated[
        object, _Side("The players' side: sheets, a file to take them from, or both.")
    ] = None
    foes: Annotated[object, _Side("The other side: sheets, a file to take them from, or both.")] = (
        None
    )
    bestiary: Annotated[
        object, Several(Text("Files of sheets, tables and catalogs."), may_be_empty=True)
    ] = None
    catalog: Annotated[
        object, TableField("Weapons, armour, spells and creatures, for sheets to name.")
    ] = None
    tables: Annotated[
        object, NamedTable("Random tables, for `pick`.", _RandomTable(""), most=MAX_TABLES)
    ] = None
    expect: Annotated[object, TableField("What `check` holds the encounter's balance to.")] = None
    extra: Annotated[object, _Extra("Anything else. It is carried along untouched.")] = None
    state: Annotated[object, TableField("A fight in progress, as `-o` writes it.")] = None


class Member(NamedTuple):
    name: Annotated[str, NAME]
    count_: Annotated[int, Number("Makes a group: Goblin 1, Goblin 2.", 1, MAX_COMBATANTS)] = 1
    first_number: Annotated[
        int | None,
        Number("Its first member's number, to go on with the group above.", 1, MAX_NUMBER),
    ] = None
    away: Annotated[bool, Flag("It takes no part until `add` brings it in.")] = False
    orders: Annotated[tuple[str, ...], _Orders("Standing orders: `verb` or `verb:TARGET`.")] = ()
    plan: Annotated[
        tuple[tuple[str, ...], ...], _Plan("Its orders round by round. The last entry then stands.")
    ] = ()
    arrives: Annotated[int, Number("The round at whose start it comes in.", 1)] = 1
    pools: Annotated[
        Mapping[str, int], NamedTable("What its actions may cost, by name.", Number(""))
    ] = {}
    natural_weapons: Annotated[bool, Flag("Its weapons cannot be dropped, broken or taken.")] = (
        False
    )
    immune: Annotated[
        tuple[Kind, ...],
        Several(
            Choice("The kinds of attack that do it no damage.", KIND.options), may_be_empty=True
        ),
    ] = ()
    damage_from: Annotated[
        Mapping[str, float],
        NamedTable("What damage to it is multiplied by, for a kind or a word.", _Factor("")),
    ] = {}
    wounds: Annotated[int, Number("Damage already taken.")] = 0
    flee_at: Annotated[int | None, Number("It flees once its health is this low.", -MAX_NUMBER)] = (
        None
    )
    notes: Annotated[str | None, Text("For the GM.")] = None
    from_: Annotated[
        str | None,
        Text("A file whose sheet of this name it starts from, `FILE#NAME` or `@catalog`."),
    ] = None
    kindred: Annotated[object, _DESCRIPTION] = None
    class_: Annotated[object, _DESCRIPTION] = None
    race: Annotated[object, _DESCRIPTION] = None
    occ: Annotated[object, _DESCRIPTION] = None
    alignment: Annotated[object, _DESCRIPTION] = None
    talents: Annotated[object, _DESCRIPTION] = None
    spells: Annotated[object, _Description("Each that the catalog knows is an action.")] = None
    gold: Annotated[object, _Description("Its money, which `give` adds to if it is a number.")] = (
        None
    )
    xp: Annotated[int | None, Number("Experience points.", 0, 1000 * MAX_NUMBER)] = None
    levels: Annotated[tuple[int, ...] | None, _LEVELS] = None
    share: Annotated[int, Number("With 0, it gets no part of the party's rewards.", 0, 1)] = 1
    equipment: Annotated[
        object, _Description('Missile weapons and items are actions, and `"20 arrows"` is a pool.')
    ] = None


class CommonRules(NamedTuple):
    max_rounds: Annotated[int, Number("After this many rounds it is a draw.", 1)] = 100
    rest: Annotated[
        Mapping[str, object],
        NamedTable("How fast `rest` brings back each pool.", _Rate("")),
    ] = {}
    levels: Annotated[tuple[int, ...] | None, _LEVELS] = None
    from_: Annotated[str | None, Text("A file whose rules these start from.")] = None


class Expect(NamedTuple):
    win_rate: Annotated[tuple[float, float] | None, _Span("How often the party wins.", 1)] = None
    duration: Annotated[
        tuple[float, float] | None, _Span("The mean number of rounds.", MAX_NUMBER)
    ] = None
    death_rate: Annotated[
        tuple[float, float] | None, _Span("How often at least one of the party dies.", 1)
    ] = None
    fights: Annotated[int, Number("How many fights to simulate.", 1)] = 2000

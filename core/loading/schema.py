"""The JSON Schema of an encounter file, made from the loader's own declarations."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from fracas.core.games import GAMES
from fracas.core.loading.catalog.entries import MAX_ENTRIES, entry_field
from fracas.core.loading.catalog.written import CREATURE
from fracas.core.loading.keys import CommonRules, Expect, File
from fracas.core.loading.reader import Keys
from fracas.core.loading.sheets import sheet_keys_of
from fracas.core.model.fight.lineup import SIDES
from fracas.core.model.game import AnyGame, load_game
from fracas.core.model.keys.fields import ANYTHING, Schema, table_schema
from fracas.core.model.keys.patterns import words_pattern

_HOLDS_ONE = ("items", "additionalProperties", "then", "else")
"""The keywords whose value is one schema."""
_WORTH_SHARING = 120
"""The length in JSON above which a reference is plainer than a copy."""


def encounter_schema() -> Schema:
    """Build the schema, with each game's keys under an `if`.

    Editors do not complete keys under `if` or beside `allOf`, so the games are chained by `else`
    and their keys are repeated at the top.
    """
    games = {key: load_game(key) for key in GAMES}
    definitions = {key: _sheet(game) for key, game in games.items()}
    definitions["hints"] = _hints({key: sheet_keys_of(game.key) for key, game in games.items()})
    top = _table(File)
    del top["required"]
    top["properties"]["expect"] |= _table(Expect)
    top["properties"]["rules"] |= _hints(
        {key: Keys(CommonRules, game.rules) for key, game in games.items()}
    )
    for side in SIDES:
        top["properties"][side]["items"] = {"$ref": "#/definitions/hints"}

    only_tables = _has_one_of("tables", "catalog") | {"not": _has_one_of(*SIDES)}
    by_game: Schema = {"anyOf": [*_has_one_of("system")["anyOf"], only_tables]}
    for key, game in reversed(games.items()):
        one = {"$ref": f"#/definitions/{key}"}
        sheet_or_file = _open(type=["object", "string"]) | {"if": _open(type="object"), "then": one}
        members = sheet_or_file | {"type": ["array", "object", "string"], "items": sheet_or_file}
        properties = {"rules": _table(CommonRules, game.rules), "party": members, "foes": members}
        properties["catalog"] = _catalog(game)
        named = {"type": "string", "pattern": words_pattern([key, *GAMES[key]], ascii_only=True)}
        chosen = _open(properties={"system": named}, required=["system"])
        by_game = {"if": chosen, "then": _open(properties=properties), "else": by_game}
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "fracas encounter",
        "x-tombi-toml-version": "v1.1.0",
        **top,
        **by_game,
        "definitions": definitions,
    }
    return _with_repeats_shared(schema)


def _with_repeats_shared(original: Schema) -> Schema:
    """Move each large part that comes more than once to `definitions`, and refer to it there."""
    schema: Schema = json.loads(json.dumps(original))  # No two places may share an object.
    definitions = schema["definitions"]
    while True:
        places = defaultdict(list)
        for holder, key in _parts(schema):
            places[json.dumps(holder[key])].append((holder, key))
        repeated = [text for text in places if len(text) > _WORTH_SHARING and places[text][1:]]
        if not repeated:
            return schema
        text = max(repeated, key=len)
        name = f"shared-{len(definitions)}"
        definitions[name] = json.loads(text)
        for holder, key in places[text]:
            holder[key] = {"$ref": f"#/definitions/{name}"}


def _parts(schema: Schema) -> Iterator[tuple[Any, Any]]:
    """Yield the place of each schema within a schema, as its table or list and its key there."""
    places: list[tuple[Any, Any]] = [
        (schema, key) for key in _HOLDS_ONE if isinstance(schema.get(key), dict)
    ]
    for key in ("properties", "patternProperties", "definitions"):
        places += ((schema[key], name) for name in schema.get(key, ()))
    places += ((schema["anyOf"], index) for index in range(len(schema.get("anyOf", ()))))
    for holder, key in places:
        yield holder, key
        yield from _parts(holder[key])


def _sheet(game: AnyGame) -> Schema:
    # With `from`, every other key may come from another file, so none is required.
    sheet = table_schema(sheet_keys_of(game.key).by_name)
    del sheet["required"]
    sheet |= _has_one_of("name", "from")
    sheet["properties"]["orders"]["examples"] = [verb.name for verb in game.verbs if verb.listed]
    return sheet


def _catalog(game: AnyGame) -> Schema:
    """Describe a game's `[catalog]`. The keys of a creature are left to `check`."""
    is_a_creature = _open(
        type="object",
        properties={"kind": {"type": "string", "pattern": words_pattern([CREATURE])}},
        required=["kind"],
    )
    entry = _open(**{"if": is_a_creature, "else": entry_field(game.key).schema()})
    return {"type": "object", "additionalProperties": entry, "maxProperties": MAX_ENTRIES}


def _hints(shapes: dict[str, Keys]) -> Schema:
    """Describe every game's keys for editor completion, without constraining their values."""
    meanings: dict[str, dict[str, list[str]]] = {}
    for game, own in shapes.items():
        for name, key in own.by_name.items():
            meanings.setdefault(name, {}).setdefault(key.field.help, []).append(game)
    properties = {}
    for name, helps in meanings.items():
        lines = (f"{', '.join(games)}: {help}" for help, games in helps.items())
        properties[name] = {"description": "\n".join(lines), **ANYTHING}
    return _open(properties=properties)


def _has_one_of(*keys: str) -> Schema:
    spellings = (spelling for key in keys for spelling in (key, key.title(), key.upper()))
    return {"anyOf": [_open(required=[spelling]) for spelling in spellings]}


def _open(**keywords: object) -> Schema:
    """Make a schema that allows extra keys. That is the default, but Tombi warns if unstated."""
    return {**keywords, "additionalProperties": True}


def _table(*shapes: type[Any]) -> Schema:
    return table_schema(Keys(*shapes).by_name)

"""The JSON Schema of an encounter file, made from the loader's own declarations."""

from typing import Any

from fracas.core.encounter.games import GAMES, load_game
from fracas.core.encounter.keys import Expect, File, Limits, Member
from fracas.core.encounter.tables import Keys
from fracas.core.model.encounter import SIDES
from fracas.core.model.fields import Schema


def encounter_schema() -> Schema:
    top = _table(File)
    top["properties"]["expect"] |= _table(Expect)
    definitions, by_game = {}, []
    for key, spellings in GAMES.items():
        game = load_game(key)
        # With `from`, the rest of a sheet may be in another file.
        sheet = definitions[key] = _table(Member, game.sheet)
        sheet["required"] = ["name"]
        verbs = [verb.name for verb in game.verbs]
        sheet["properties"]["orders"]["examples"] = verbs
        one = {"$ref": f"#/definitions/{key}"}
        side = {"anyOf": [{"type": "array", "items": one}, one, {"type": "string"}]}
        properties = {"rules": _table(Limits, game.rules), **dict.fromkeys(SIDES, side)}
        chosen = {"properties": {"system": {"enum": [key, *spellings]}}, "required": ["system"]}
        by_game.append({"if": chosen, "then": {"properties": properties}})
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "fracas encounter",
        **top,
        "allOf": by_game,
        "definitions": definitions,
    }


def _table(*shapes: type[Any]) -> Schema:
    keys = Keys(*shapes).by_name.values()
    properties: dict[str, Schema] = {}
    for key in keys:
        default = {"default": key.default} if isinstance(key.default, int | str) else {}
        properties[key.name] = {"description": key.field.help, **key.field.schema(), **default}
        for spelling in key.field.also:
            properties[spelling] = {
                "description": f"The same as `{key.name}`.",
                **key.field.schema(),
            }
    required = [key.name for key in keys if key.required]
    table = {"type": "object", "properties": properties, "additionalProperties": False}
    return table | ({"required": required} if required else {})

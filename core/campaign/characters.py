"""Making a character by its game's book, for `character` and for `add --roll`."""

import re
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

from fracas.core.dice.sources import Dice
from fracas.core.errors import FracasError, listed, quoted
from fracas.core.loading.catalog.lists import equipment_in, spells_in
from fracas.core.loading.catalog.lookup import Catalog
from fracas.core.loading.document import OVERLAY, Document
from fracas.core.loading.groups import gold_in
from fracas.core.loading.reader import Given, Location, Reader
from fracas.core.loading.sheets import owned_by, sheet_keys_of
from fracas.core.model.catalog import Entry
from fracas.core.model.draft import Draft, KeyRoll
from fracas.core.model.keys.amounts import Amount
from fracas.core.model.keys.fields import CatalogName

_FIRST_KEYS = ("name", "kindred", "race", "class", "occ", "level")


class Character(NamedTuple):
    sheet: dict[str, Any]
    rolls: list[KeyRoll]
    warnings: list[str]
    """Where the given keys break the book's limits."""


def make_character(catalog: Catalog, given: dict[str, Any], dice: Dice) -> Character:
    """Keep the `given` keys of a sheet, and make up the rest."""
    if catalog.why_not_bundled:
        raise FracasError(f"no character can be rolled, since {catalog.why_not_bundled}")
    maker = import_module(f"fracas.core.games.{catalog.game.key}.character")
    kindred = _kindred(catalog, given)
    sheet = dict(given)
    if kindred:
        key = "race" if "race" in given and "kindred" not in given else "kindred"
        sheet = {**kindred.sheet, **given, key: kindred.name}
    values = _read(catalog, sheet)
    numbers = {key: value.value for key, value in values.items() if type(value.value) is int}
    if (gold := gold_in(sheet.get("gold"))) is not None:
        numbers["gold"] = gold

    def named_by(key: str) -> list[Entry]:
        return _entries_named(catalog, key, values[key]) if key in values else []

    spells_called = partial(catalog.find, shelf="spells")
    draft = Draft(dice, sheet, numbers, kindred, catalog.entries(), named_by, spells_called)
    for key in maker.ATTRIBUTES:
        if key in values:
            _take_attribute(draft, key, values[key].value)
    maker.fill_in(draft)
    order = [key for key in (*_FIRST_KEYS, *maker.ATTRIBUTES) if key in sheet]
    in_order = {key: sheet[key] for key in (*order, *sheet)}
    return Character(in_order, draft.rolls, [f"{sheet['name']}: {why}" for why in draft.warnings])


def _kindred(catalog: Catalog, given: dict[str, Any]) -> Entry | None:
    """Find the kindred that is given. The default is the first in the bundled catalog."""
    kindreds = [entry for entry in catalog.entries() if entry.sort == "kindred"]
    name = given.get("kindred", given.get("race"))
    if name is None or not kindreds:
        return next((entry for entry in kindreds if entry.file is None), None)
    if found := [entry for entry in catalog.find(str(name)) if entry.sort == "kindred"]:
        return found[0]
    names = [entry.name for entry in kindreds]
    raise FracasError(
        f"the catalog has no kindred called {quoted(str(name))}. It has {listed(names, 'and')}.",
        unknown="name",
        choices=names,
    )


def _read(catalog: Catalog, sheet: dict[str, Any]) -> dict[str, Given]:
    reader = Reader()
    location = Location(Document(OVERLAY, sheet), ())
    values = reader.table(sheet, location, sheet_keys_of(catalog.game.key), owned_by(sheet["name"]))
    if reader.findings:
        raise reader.findings[0].as_error()
    return values


def _take_attribute(draft: Draft, key: str, value: object) -> None:
    """Roll an attribute that is given as dice. Of `12(10)`, the book's limits count the 12."""
    if isinstance(value, Amount):
        if value.keys:
            raise FracasError(f"{key} must be a number or plain dice, not {quoted(value.text)}")
        roll = draft.dice.roll(value.dice.dice, key, draft.sheet["name"])
        draft.rolls.append(KeyRoll(key, roll))
        draft.give(key, max(1, roll.total))
    elif first := re.match(r"([0-9]+) *[(/]", str(draft.sheet[key])):
        draft.numbers[key] = int(first[1])


def _entries_named(catalog: Catalog, key: str, given: Given) -> list[Entry]:
    """List the main entry of each name under one key of a sheet."""
    if key in ("spells", "equipment"):
        names = spells_in(catalog, given) if key == "spells" else equipment_in(catalog, given)
        return [name.entries[0] for name in names if name.entries]
    pieces = given.value.pieces if isinstance(given.value, CatalogName) else ()
    return [entry for piece in pieces for entry in catalog.find(piece)[:1]]

"""Looking up the names under a sheet's `spells` and `equipment` in the catalog."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fracas.core.loading.catalog.list_items import (
    SEPARATOR,
    count_and_thing,
    items_of,
    without_remark,
)
from fracas.core.loading.catalog.lookup import Catalog, Shelf, fold_entry
from fracas.core.loading.reader import Given, Location
from fracas.core.model.catalog import Entry
from fracas.core.model.fight.names import singulars

_LONGEST = 200
"""Longer text is a note, and is not looked up."""
_AS_ALIKE_AS_A_SLIP = 0.82


class Listed(NamedTuple):
    """One name of a list. If the catalog does not know it, it has no `entries`."""

    name: str
    how_many: int | None
    entries: list[Entry]
    location: Location


def spells_in(catalog: Catalog, given: Given) -> Iterator[Listed]:
    for text, location in _texts(catalog, given, "spells"):
        name = text if catalog.find(text, "spells") else without_remark(text)
        yield Listed(name, None, catalog.find(name, "spells"), location)


def equipment_in(catalog: Catalog, given: Given) -> Iterator[Listed]:
    for text, location in _texts(catalog, given, "things"):
        name = text
        how_many = None
        if not catalog.find(name):
            how_many, name = count_and_thing(text)
        yield Listed(name, how_many, things_called(catalog, name), location)


def things_called(catalog: Catalog, name: str, shelf: Shelf = "things") -> list[Entry]:
    """Find a thing by its name, or by the plural of that."""
    for singular in singulars(name.casefold()):
        if entries := catalog.find(singular, shelf):
            return entries
    return []


def _texts(catalog: Catalog, given: Given, shelf: Shelf) -> Iterator[tuple[str, Location]]:
    """Yield the items of a list, or the parts of one text with commas. Other values are notes."""
    is_a_list = isinstance(given.value, list)
    for index, item in enumerate(items_of(given.value)):
        if not isinstance(item, str):
            continue
        location = given.location.at(index) if is_a_list else given.location
        # An item such as "rope, 50 feet" is one thing.
        is_one_thing = is_a_list and shelf == "things"
        for text in [item] if is_one_thing else _split(catalog, item, shelf):
            if len(text) <= _LONGEST and (words := text.split()):
                yield " ".join(words), location


def _split(catalog: Catalog, text: str, shelf: Shelf) -> list[str]:
    """Split text at its commas, but for one that is part of a name in the catalog."""
    parts: list[str] = []
    for part in re.split(SEPARATOR, text):
        if parts and part.strip() and catalog.find(joined := f"{parts[-1]},{part}", shelf):
            parts[-1] = joined
        else:
            parts.append(part)
    return parts


def spell_meant(catalog: Catalog, name: str) -> str | None:
    """Return the spell that an unknown name is a slip for. Other books' spells are left alone."""
    from difflib import get_close_matches

    typed = fold_entry(name)
    known = {key: spelt for key, spelt in catalog.names("spells").items() if key[:1] == typed[:1]}
    jumbled = [key for key in known if sorted(key) == sorted(typed)]
    alike = jumbled or get_close_matches(typed, known, 1, _AS_ALIKE_AS_A_SLIP)
    return known[alike[0]] if alike else None

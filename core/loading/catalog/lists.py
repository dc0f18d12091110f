"""Reading the names under a sheet's `spells` and `equipment`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fracas.core.loading.catalog.lookup import Catalog, Shelf, fold_entry
from fracas.core.loading.reader import Given, Location
from fracas.core.model.catalog import Entry
from fracas.core.model.fight.names import singulars

_LONGEST = 200
"""Longer text is a note, and is not looked up."""
_COUNTED = r"([0-9]{1,6}) ?x? +([^\W\d].*)"
_AS_ALIKE_AS_A_SLIP = 0.82


class Listed(NamedTuple):
    """One name of a list. If the catalog does not know it, it has no `entries`."""

    name: str
    how_many: int | None
    entries: list[Entry]
    location: Location


def spells_in(catalog: Catalog, given: Given) -> Iterator[Listed]:
    for text, location in _texts(catalog, given, "spells"):
        name = text if catalog.find(text, "spells") else _without_remark(text)
        yield Listed(name, None, catalog.find(name, "spells"), location)


def equipment_in(catalog: Catalog, given: Given) -> Iterator[Listed]:
    for text, location in _texts(catalog, given, "things"):
        name = text
        how_many = None
        if not catalog.find(name):
            name = re.sub(r"(?i)^an? +", "", _without_remark(text))
            if counted := re.fullmatch(_COUNTED, name):
                how_many = int(counted[1])
                name = counted[2]
        yield Listed(name, how_many, things_called(catalog, name), location)


def things_called(catalog: Catalog, name: str) -> list[Entry]:
    """Find a thing by its name, or by the plural of that."""
    return next(filter(None, map(catalog.find, singulars(name.casefold()))), [])


def _without_remark(text: str) -> str:
    """Drop the brackets that end `Sleep (3 ST)`."""
    return text.rpartition("(")[0].strip() or text if text.endswith(")") else text


def _texts(catalog: Catalog, given: Given, shelf: Shelf) -> Iterator[tuple[str, Location]]:
    """Yield the items of a list, or the parts of one text with commas. Other values are notes."""
    texts: list[tuple[object, Location]] = []
    if isinstance(given.value, list):
        texts = [(item, given.location.at(index)) for index, item in enumerate(given.value)]
    elif isinstance(given.value, str):
        texts = [(part, given.location) for part in _split(catalog, given.value, shelf)]
    for text, location in texts:
        if isinstance(text, str) and len(text) <= _LONGEST and (words := text.split()):
            yield " ".join(words), location


def _split(catalog: Catalog, text: str, shelf: Shelf) -> list[str]:
    """Split text at its commas, but for one that is part of a name in the catalog."""
    parts: list[str] = []
    for part in re.split(r"[;\n]|,(?![0-9]{3})", text):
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

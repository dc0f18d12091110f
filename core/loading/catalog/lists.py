"""Reading the names under a sheet's `spells` and `equipment`."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from fracas.core.loading.catalog.lookup import Catalog, Shelf, fold_entry
from fracas.core.loading.reader import Given, Location
from fracas.core.model.catalog import Entry
from fracas.core.model.fight.names import pool_named, singulars

_LONGEST = 200
"""Longer text is a note, and is not looked up."""
_COUNTED = r"([0-9]{1,6}) ?x? +([^\W\d].*)"
_SEPARATOR = r"[;\n]|,(?![0-9]{3})"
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
            name = _without_article(_without_remark(text))
            if counted := re.fullmatch(_COUNTED, name):
                how_many = int(counted[1])
                name = counted[2]
        yield Listed(name, how_many, things_called(catalog, name), location)


def counts_in(equipment: object) -> Counter[str]:
    """Count the things that are written with a number, such as `20 arrows`."""
    counts: Counter[str] = Counter()
    for item in _all_items(equipment):
        if counted := re.fullmatch(_COUNTED, _without_remark(" ".join(str(item).split()))):
            counts[counted[2]] += int(counted[1])
    return counts


def count_of(thing: str, equipment: object) -> int:
    """Count one thing, in the singular or the plural. An item with no number is one."""
    counted = map(_count_and_thing, names_in(equipment))
    return sum(count for count, name in counted if pool_named(thing, [name]))


def with_counts(equipment: object, counts: Mapping[str, int]) -> tuple[object, set[str]]:
    """Write the pools' counts over those in `equipment`. Also return the pools that it now counts.

    A pool that several items add up to is left alone, since nothing says which of them changed.
    """
    items = list(_all_items(equipment))
    pools = [pool_named(next(iter(counts_in([item])), ""), counts) for item in items]
    times_listed = Counter(pools)
    for index, pool in enumerate(pools):
        if pool and times_listed[pool] == 1:
            items[index] = re.sub("[0-9]+", str(counts[pool]), items[index], count=1)
    counted = {pool for pool in times_listed if pool and count_of(pool, items) == counts[pool]}
    return _in_the_form_of(equipment, items), counted


def things_called(catalog: Catalog, name: str, shelf: Shelf = "things") -> list[Entry]:
    """Find a thing by its name, or by the plural of that."""
    for singular in singulars(name.casefold()):
        if entries := catalog.find(singular, shelf):
            return entries
    return []


def with_names(listed: object, key: str, added: object) -> object:
    """Return the value of `spells` or `equipment`, with some more names at its end."""
    names = _items(added)
    if key == "equipment" and isinstance(added, str):
        names = _parts(added)
    if isinstance(listed, str) and listed.strip():
        return ", ".join([listed.strip(), *map(str, names)])
    return [*_items(listed), *names]


def without_name(listed: object, name: str) -> object:
    """Return the value of `spells` or `equipment`, less a name and any remark that follows it."""
    if isinstance(listed, list):
        kept = (without_name(item, name) for item in listed)
        return [item for item in kept if item != ""]
    if not isinstance(listed, str):
        return listed
    parts = _parts(listed)
    # A name may have commas of its own.
    length = len(_parts(name))
    for start in range(len(parts)):
        written = _without_remark(" ".join(parts[start : start + length]))
        if fold_entry(name) in (fold_entry(written), fold_entry(_without_article(written))):
            return ", ".join([*parts[:start], *parts[start + length :]])
    return "" if fold_entry(listed) == fold_entry(name) else listed


def with_changes_kept(was: object, changed: object, on_file: object) -> object:
    """Merge two changes to one list: that of `set` or `give`, and a later one in the file.

    If both have added or recounted the same thing, the file wins.
    """
    old = Counter(names_in(was))
    ours = Counter(names_in(changed))
    new_on_file = Counter(names_in(on_file)) - old
    items = list(_all_items(on_file))
    for name in (old - ours).elements():
        if name in items:
            items.remove(name)
    for name in (ours - old).elements():
        if not any(_is_the_same_thing(name, other) for other in new_on_file):
            items.append(name)
    return _in_the_form_of(on_file, items)


def _is_the_same_thing(item: str, other: str) -> bool:
    """Whether two items differ only in their counts. A remark in brackets tells things apart."""
    same_remark = item.partition("(")[2] == other.partition("(")[2]
    return same_remark and bool(pool_named(_count_and_thing(item)[1], [_count_and_thing(other)[1]]))


def _all_items(listed: object) -> list[Any]:
    return _parts(listed) if isinstance(listed, str) else _items(listed)


def _in_the_form_of(listed: object, items: list[Any]) -> object:
    """Return new items for a list, as one text with commas if the list was written so."""
    if items == _all_items(listed):
        return listed
    return ", ".join(items) if isinstance(listed, str) else items


def names_in(listed: object) -> list[str]:
    return [item for item in _all_items(listed) if isinstance(item, str)]


def _count_and_thing(item: str) -> tuple[int, str]:
    name = _without_article(_without_remark(item))
    if counted := re.fullmatch(_COUNTED, name):
        return int(counted[1]), counted[2]
    return 1, name


def _items(value: object) -> list[Any]:
    if isinstance(value, list):
        return value
    return [value] if value else []


def _parts(text: str) -> list[str]:
    return [part.strip() for part in re.split(_SEPARATOR, text) if part.strip()]


def _without_article(text: str) -> str:
    return re.sub(r"(?i)^an? +", "", text)


def _without_remark(text: str) -> str:
    """Drop the brackets that end `Sleep (3 ST)`."""
    return text.rpartition("(")[0].strip() or text if text.endswith(")") else text


def _texts(catalog: Catalog, given: Given, shelf: Shelf) -> Iterator[tuple[str, Location]]:
    """Yield the items of a list, or the parts of one text with commas. Other values are notes."""
    is_a_list = isinstance(given.value, list)
    for index, item in enumerate(_items(given.value)):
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
    for part in re.split(_SEPARATOR, text):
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

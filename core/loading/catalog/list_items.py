"""Counting, adding and removing the items of `spells` and `equipment`, as they are written."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from fracas.core.loading.catalog.lookup import fold_entry
from fracas.core.model.fight.names import pool_named

SEPARATOR = r"[;\n]|,(?![0-9]{3})"
_COUNTED = r"([0-9]{1,6}) ?x? +([^\W\d].*)"


def counts_in(equipment: object) -> Counter[str]:
    """Count the things that are written with a number, such as `20 arrows`."""
    counts: Counter[str] = Counter()
    for item in _all_items(equipment):
        if counted := re.fullmatch(_COUNTED, without_remark(" ".join(str(item).split()))):
            counts[counted[2]] += int(counted[1])
    return counts


def count_of(thing: str, equipment: object) -> int:
    """Count one thing, in the singular or the plural. An item with no number is one."""
    counted = map(count_and_thing, names_in(equipment))
    counts = (count for count, name in counted if pool_named(thing, [name]))
    return sum(1 if count is None else count for count in counts)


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


def with_names(listed: object, key: str, added: object) -> object:
    """Return the value of `spells` or `equipment`, with some more names at its end."""
    names = items_of(added)
    if key == "equipment" and isinstance(added, str):
        names = _parts(added)
    if isinstance(listed, str) and listed.strip():
        return ", ".join([listed.strip(), *map(str, names)])
    return [*items_of(listed), *names]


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
        written = without_remark(" ".join(parts[start : start + length]))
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
    return same_remark and bool(pool_named(count_and_thing(item)[1], [count_and_thing(other)[1]]))


def _all_items(listed: object) -> list[Any]:
    return _parts(listed) if isinstance(listed, str) else items_of(listed)


def _in_the_form_of(listed: object, items: list[Any]) -> object:
    """Return new items for a list, as one text with commas if the list was written so."""
    if items == _all_items(listed):
        return listed
    return ", ".join(items) if isinstance(listed, str) else items


def names_in(listed: object) -> list[str]:
    return [item for item in _all_items(listed) if isinstance(item, str)]


def count_and_thing(item: str) -> tuple[int | None, str]:
    """Split an item such as `20 arrows (grey)` into any count and the thing's name."""
    name = _without_article(without_remark(item))
    if counted := re.fullmatch(_COUNTED, name):
        return int(counted[1]), counted[2]
    return None, name


def items_of(value: object) -> list[Any]:
    if isinstance(value, list):
        return value
    return [value] if value else []


def _parts(text: str) -> list[str]:
    return [part.strip() for part in re.split(SEPARATOR, text) if part.strip()]


def _without_article(text: str) -> str:
    return re.sub(r"(?i)^an? +", "", text)


def without_remark(text: str) -> str:
    """Drop the brackets that end `Sleep (3 ST)`."""
    return text.rpartition("(")[0].strip() or text if text.endswith(")") else text

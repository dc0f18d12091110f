"""Overriding keys of an encounter. The result is reloaded, and so is checked like a file."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from fracas.core.errors import FracasError, listed, quoted, suggestion
from fracas.core.loading.document import Document, Refused, read_document
from fracas.core.loading.keys import CommonRules
from fracas.core.loading.loader import Loaded, load
from fracas.core.loading.reader import Keys
from fracas.core.loading.sheets import sheet_keys_of
from fracas.core.model.encounter import Encounter
from fracas.core.model.fields import fold_key
from fracas.core.model.names import Roster

KeyPath = tuple[str | int, ...]
"""The path to a value in `Encounter.document`, such as `("foes", 0, "mr")`."""

RULES = "rules"
_MOST_DOTS = 20
_EITHER = ("orders", "plan")
"""A sheet has only one of these, so a new value for either replaces both."""


def read_value(text: str) -> object:
    """Parse a TOML value, or else take it as unquoted text."""
    with suppress(Refused):
        tree = read_document(f"value = {text}".encode(errors="replace"), "").tree
        if len(tree) == 1:
            return tree["value"]
    return text.strip()


def find_key(encounter: Encounter, key: str) -> KeyPath:
    """Find the path of a key such as `ogre.mr` or `rules.edition`. Names may be shortened."""
    if is_a_rule(encounter, key):
        rest = key.partition(".")[2]
        rule = Keys(CommonRules, encounter.game.rules).find(rest)
        return RULES, rule.name if rule else rest
    roster = encounter.roster()
    places, rest = split_owner(roster, key)
    group = encounter.combatants[places[0]].group
    if places != roster.exact(group):
        example = quoted(f"{group}.{rest}")
        raise FracasError(f"{roster.title(places)} shares its group's sheet: use {example}.")
    return sheet_key(encounter, places[0], rest)


def is_a_rule(encounter: Encounter, key: str) -> bool:
    """Whether a key is `rules.X`. If a combatant is called Rules, X must be a known rule."""
    head, _, rest = key.partition(".")
    if fold_key(head) != RULES:
        return False
    rules = Keys(CommonRules, encounter.game.rules)
    return bool(rules.find(rest)) or not encounter.roster().exact(head)


def split_owner(roster: Roster, key: str) -> tuple[range, str]:
    """Split NAME.KEY into places and key. The longest name wins, as `St. Olaf` has a dot."""
    parts = key.split(".", _MOST_DOTS)
    readings = [(".".join(parts[:n]), ".".join(parts[n:])) for n in range(len(parts) - 1, 0, -1)]
    problem = "a key is written NAME.KEY, as in ogre.mr or rules.max_rounds."
    for name, rest in readings:
        try:
            return roster.find(name, shortened=True), rest
        except FracasError as error:
            problem = str(error)
    raise FracasError(problem)


def sheet_key(encounter: Encounter, place: int, key: str) -> KeyPath:
    """Find the path of a key such as `mr` or `pools.potion` on one combatant's sheet."""
    combatant, keys = encounter.combatants[place], sheet_keys_of(encounter.game.key)
    names = [sheet["name"] for sheet in encounter.document[combatant.side]]
    path: KeyPath = (combatant.side, names.index(combatant.group))
    first, *inner = [key] if keys.find(key) else key.split(".", _MOST_DOTS)
    declared = keys.find(first)
    path += (declared.name if declared else first,)
    for depth, step in enumerate(inner, 1):
        table = value_at(encounter, path) or {}
        if not isinstance(table, dict):
            raise FracasError(f"{path[-1]} for {combatant.group} has no keys of its own.")
        name = next((name for name in table if fold_key(name) == fold_key(step)), None)
        # The loader accepts any name for an action or a pool, so catch typos here.
        hint = suggestion(step, table) if name is None and depth == 1 else ""
        if hint or (name is None and depth < len(inner)):
            hint = hint or (f" It has {listed(table, 'and')}." if table else "")
            raise FracasError(f"{combatant.group} has no {quoted(step)} in {path[-1]}.{hint}")
        path += (name or step,)
    return path


def value_at(encounter: Encounter, path: KeyPath) -> Any:
    """Return the value at a path, or None if the file omits it."""
    value: Any = encounter.document
    for step in path:
        if isinstance(value, dict) and step not in value:
            return None
        value = value[step]
    return value


def with_values(encounter: Encounter, values: Mapping[KeyPath, object]) -> Loaded:
    """Reload the encounter's document with new values. Orders given since loading are lost."""
    tree = dict(encounter.document)
    try:
        for path, value in values.items():
            tree = _replaced(tree, path, value)
        loaded = load(Document("", tree))
    except Refused as refused:
        raise FracasError(refused.findings[0].message) from None
    # A range written where dice belong only warns in a file, but is an error in a new value.
    if values and (ranges := _ranges(loaded)):
        known = _ranges(with_values(encounter, {}))
        if len(ranges) > len(known):
            raise FracasError(min(ranges - known))
    return loaded


def _ranges(loaded: Loaded) -> set[str]:
    return {warning.message for warning in loaded.warnings if warning.code == "dice-range"}


def _replaced(within: Any, path: KeyPath, value: object) -> Any:
    if not path:
        return value
    step, rest = path[0], path[1:]
    if isinstance(step, int):
        return [*within[:step], _replaced(within[step], rest, value), *within[step + 1 :]]
    if not isinstance(within, dict):
        raise FracasError(f"{step} is within a key that is given another value: keep one.")
    if not rest and step in _EITHER:
        within = {key: kept for key, kept in within.items() if key not in _EITHER}
    return {**within, step: _replaced(within.get(step, {}), rest, value)}

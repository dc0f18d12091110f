"""Overriding keys of an encounter. The result is reloaded, and so is checked like a file."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from fracas.core.errors import FracasError, listed, quoted, suggestion
from fracas.core.loading.document import Document, Refused, read_document
from fracas.core.loading.includes import Opener
from fracas.core.loading.keys import CommonRules
from fracas.core.loading.loader import Loaded, load
from fracas.core.loading.overlay import SheetPath, value_in, with_value
from fracas.core.loading.reader import Keys
from fracas.core.loading.sheets import need_a_sheet, sheet_keys_of
from fracas.core.model.fight.encounter import Encounter
from fracas.core.model.fight.names import NameIndex, pool_named
from fracas.core.model.keys.fields import fold_key

KeyPath = tuple[str | int, ...]
"""The path to a value in `Encounter.document`, such as `("foes", 0, "mr")`."""

RULES = "rules"
_MOST_DOTS = 20
_NOT_AS_MEANT = ("dice-range", "dropped-bonus")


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
    name_index = encounter.name_index()
    places, rest = split_owner(name_index, key)
    group = encounter.combatants[places[0]].group
    if places != name_index.exact(group):
        example = quoted(f"{group}.{rest}")
        raise FracasError(f"{name_index.title(places)} shares its group's sheet: use {example}.")
    return sheet_key(encounter, places[0], rest)


def is_a_rule(encounter: Encounter, key: str) -> bool:
    """Whether a key is `rules.X`. If a combatant is called Rules, X must be a known rule."""
    head, _, rest = key.partition(".")
    if fold_key(head) != RULES:
        return False
    rules = Keys(CommonRules, encounter.game.rules)
    return bool(rules.find(rest)) or not encounter.name_index().exact(head)


def split_owner(name_index: NameIndex, key: str) -> tuple[range, str]:
    """Split NAME.KEY into places and key. The longest name wins, as `St. Olaf` has a dot."""
    parts = key.split(".", _MOST_DOTS)
    readings = [(".".join(parts[:n]), ".".join(parts[n:])) for n in range(len(parts) - 1, 0, -1)]
    problem = FracasError("a key is written NAME.KEY, as in ogre.mr or rules.max_rounds.")
    for name, rest in readings:
        try:
            return name_index.find(name, shortened=True), rest
        except FracasError as error:
            problem = error
    raise problem


def sheet_key(encounter: Encounter, place: int, key: str) -> KeyPath:
    """Find the path of a key such as `mr` or `pools.potion` on one combatant's sheet."""
    combatant = encounter.combatants[place]
    need_a_sheet(combatant)
    sheets = encounter.document[combatant.side]
    index = [sheet["name"] for sheet in sheets].index(combatant.group)
    keys = sheet_keys_of(encounter.game.key)
    return combatant.side, index, *path_in(sheets[index], key, keys, combatant.group)


def path_in(
    table: Mapping[str, Any], key: str, keys: Keys, owner: str, *, may_be_new: bool = False
) -> SheetPath:
    """Find the path of a dotted key, with each part spelt as the table has it."""
    first, *inner = [key] if keys.find(key) else key.split(".", _MOST_DOTS)
    declared = keys.find(first)
    path: SheetPath = (declared.name if declared else first,)
    for depth, step in enumerate(inner, 1):
        within = value_in(table, path) or {}
        if not isinstance(within, dict):
            raise FracasError(f"{path[-1]} for {owner} has no keys of its own.")
        if path == ("pools",):
            name = pool_named(step, within)
        else:
            name = next((name for name in within if fold_key(name) == fold_key(step)), None)
        # The loader accepts any name for an action or a pool, so catch typos here.
        hint = suggestion(step, within) if name is None and depth == 1 else ""
        if name is None and not may_be_new and (hint or depth < len(inner)):
            hint = hint or (f" It has {listed(within, 'and')}." if within else "")
            message = f"{owner} has no {quoted(step)} in {path[-1]}.{hint}"
            raise FracasError(message, unknown="key", choices=within)
        path += (name or step,)
    return path


def with_values(encounter: Encounter, values: Mapping[KeyPath, object], opener: Opener) -> Loaded:
    """Reload the encounter's document with new values. Orders given since loading are lost."""
    tree = dict(encounter.document)
    try:
        # A new count may take sheets away, so it comes after the paths that number them.
        for path, value in sorted(
            values.items(), key=lambda item: (item[0][2:] == ("count",), -_index(item[0]))
        ):
            tree = _replaced(tree, path, value)
        loaded = load(Document("", tree), opener)
    except Refused as refused:
        raise refused.findings[0].as_error() from None
    # A range written where dice belong only warns in a file, but is an error in a new value.
    if values and (ranges := _ranges(loaded)):
        known = _ranges(with_values(encounter, {}, opener))
        if len(ranges) > len(known):
            raise FracasError(min(ranges - known))
    return loaded


def _index(path: KeyPath) -> int:
    return path[1] if isinstance(path[1], int) else 0


def _ranges(loaded: Loaded) -> set[str]:
    return {warning.message for warning in loaded.warnings if warning.code in _NOT_AS_MEANT}


def _replaced(tree: dict[str, Any], path: KeyPath, value: object) -> dict[str, Any]:
    """Change a rule, or a key on every sheet of a group. A new count makes the members alike."""
    if path[0] == RULES:
        return with_value(tree, tuple(map(str, path)), value)
    side = str(path[0])
    index = int(path[1])
    inner = tuple(map(str, path[2:]))
    sheets = []
    for number, sheet in enumerate(tree[side]):
        if sheet.get("name") != tree[side][index].get("name"):
            sheets.append(sheet)
        elif number == index or inner != ("count",):
            sheets.append(with_value(sheet, inner, value))
    return tree | {side: sheets}

"""What could come next on a command line: commands, flags, examples, names, keys and orders."""

import os
import shlex
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from fracas.cli.app import LazyGroup, arguments_of, options_of, root
from fracas.cli.files.reading import DocumentCache, example_meant, example_names
from fracas.cli.files.saved_file import SavedFile, party_files
from fracas.core.errors import FracasError
from fracas.core.loading.keys import CommonRules
from fracas.core.loading.loader import load
from fracas.core.loading.reader import Keys
from fracas.core.loading.settings import RULES, split_owner
from fracas.core.loading.sheets import sheet_keys_of
from fracas.core.model.encounter import Encounter
from fracas.core.model.lineup import SIDES, SideName, other_side
from fracas.core.model.orders import FLANKS, possible_orders


def split_line(line: str) -> tuple[list[str], str]:
    """Split a partial line into words (the last may be empty), and return any unclosed quote."""
    for quote in ("", "'", '"'):
        try:
            *words, last = shlex.split(f"{line}\0{quote}")
        except ValueError:
            continue
        return [*words, last[:-1]], quote
    return [""], ""


def candidates(words: list[str]) -> tuple[bool, list[str]]:
    """Return whether a file's name could come next, and the words that could."""
    command: Any = root()
    *before, current = words
    # An alias such as `roll` stands for `fracas roll`.
    if before and before[0] not in command.list_commands(None):
        del before[0]
    while isinstance(command, LazyGroup) and before:
        command = command.get_command(None, before.pop(0))
    if command is None:
        return False, []

    options = options_of(command)
    arguments, given, waiting = [], {}, None
    for word in before:
        if waiting:
            given[waiting.name], waiting = word, None
        elif word in options and not options[word].is_flag:
            waiting = options[word]
        elif word == "-" or not word.startswith("-"):
            arguments.append(word)

    flag, equals, value = current.partition("=")
    prefix = ""
    if not waiting and equals and flag in options:
        waiting, prefix, current = options[flag], f"{flag}=", value
    if not waiting and current.startswith("-"):
        return False, _starting(current, [*options, "--help"])
    if isinstance(command, LazyGroup):
        return False, _starting(current, (n for n in command.list_commands(None) if n[0] != "_"))
    slots = arguments_of(command)
    repeats = slots[-1:] if slots and slots[-1].nargs == -1 else []
    slot = waiting or next(iter(slots[len(arguments) :] or repeats), None)
    kind = (slot.metavar or "").strip("[].") if slot else ""
    if kind in ("FILE", "PATH"):
        bundled = slot and slot.name != "output" and command.name != "new"
        return _files(current, prefix, example_names() if bundled else [])
    if command.name == "examples":
        return False, _starting(current, example_names())
    if kind == "TABLE" and len(arguments) == 1:
        return False, _starting(current, _table_names(arguments[0]))
    if kind == "WHO" and arguments:
        encounter = _encounter(arguments[0], given.get("party"))
        names = [*_names(encounter, "NAME", current), *SIDES] if encounter else []
        earlier = current.removesuffix(current.rpartition(",")[2])
        return False, _starting(current, (earlier + name for name in names))
    if kind.startswith("NAME") and arguments:
        encounter = _encounter(arguments[0], given.get("party"))
        names = _names(encounter, kind, current) if encounter else []
        if encounter and command.name == "advise" and not waiting:
            names += SIDES
        return False, _starting(current, names, prefix)
    if slot and arguments and (kind == "KEY=VALUES" or "--set" in slot.opts):
        encounter = _encounter(arguments[0], given.get("party"))
        return False, _starting(current, settings(encounter, current) if encounter else [], prefix)
    return False, _starting(current, kind.split("|") if "|" in kind else [], prefix)


def _files(current: str, prefix: str, examples: list[str]) -> tuple[bool, list[str]]:
    """Complete a file or an example. Offer an example without `@` only if no file matches."""
    bare = _starting(current, examples, prefix) if current else []
    if bare and not any(name.startswith(current) for name in os.listdir()):
        return False, bare
    marked = _starting(current, (f"@{name}" for name in examples), prefix)
    return not current.startswith("@"), marked


def _starting(start: str, words: Iterable[str], prefix: str = "") -> list[str]:
    return [
        prefix + word
        for word in dict.fromkeys(words)
        if word.casefold().startswith(start.casefold())
    ]


def _encounter(file: str, party: str | None) -> Encounter | None:
    opened = DocumentCache()
    names = [os.path.expanduser(name) for name in (file, party) if name]
    if not all(example_meant(name) or os.path.isfile(name) for name in names):
        return None
    try:
        document, last_room = opened.argument(names[0]), SavedFile(names[-1])
        rooms = party_files(last_room, opened, document) if party else last_room.party_files()
        return load(document, opened.include, *map(opened.argument, rooms)).encounter
    except FracasError:
        return None


def _table_names(file: str) -> list[str]:
    from fracas.cli.commands.pick import tables_for

    file = os.path.expanduser(file)
    try:
        tables = tables_for(file) if example_meant(file) or os.path.isfile(file) else {}
    except FracasError:
        return []
    return [table.name for table in tables.values()]


def _names(encounter: Encounter, kind: str, current: str) -> list[str]:
    def names(side: SideName | None = None) -> list[str]:
        chosen = [each for each in encounter.combatants if side in (None, each.side)]
        return [name for each in chosen for name in (each.group, each.name)]

    who, equals, orders = current.partition("=")
    if kind == "NAME":
        return names()
    if kind != "NAME=ORDERS":
        return [] if equals else [f"{name}=" for name in names()]
    if not equals:
        return [f"{name}=" for name in (*names(), *SIDES)]
    last = orders.rpartition(",")[2].lstrip()
    done = current.removesuffix(last)
    word, colon, _ = last.partition(":")
    try:
        combatant = encounter.combatants[encounter.roster().find(who, shortened=True)[0]]
    except FracasError:
        return []
    verbs, side = encounter.game.verbs, combatant.side
    aims = {it.name: it.aim for it in possible_orders(verbs, combatant.actions)}
    if not colon:
        flanks = FLANKS if "flank" in verbs[0].takes else ()
        return [done + name for name in (*aims, *flanks)]
    if word == "with":
        return [f"{done}with:{name}" for name, it in combatant.actions.items() if it.is_weapon]
    targets = names(side if aims[word] == "ally" else other_side(side)) if aims.get(word) else []
    return [f"{done}{word}:{name}" for name in targets]


_NOT_OFFERED = ("name", "from")


def settings(encounter: Encounter, typed: str) -> list[str]:
    """Complete NAME.KEY= from the keys in use, or from all keys once NAME and a dot are typed."""
    sheets = {it["name"]: it for side in SIDES for it in encounter.document.get(side, ())}
    found = [(name, key) for name, sheet in sheets.items() for key in _written(sheet)]
    found += [(RULES, key) for key in Keys(CommonRules, encounter.game.rules).by_name]
    try:
        places, rest = split_owner(encounter.roster(), typed)
    except FracasError:
        pass
    else:
        sheet = sheets[encounter.combatants[places[0]].group]
        keys = [*_written(sheet), *sheet_keys_of(encounter.game.key).by_name]
        found += [(typed.removesuffix(f".{rest}"), key) for key in keys]
    offers = (f"{owner}.{key}=" for owner, key in found if key not in _NOT_OFFERED)
    return list({offer.casefold(): offer for offer in offers}.values())


def _written(table: Mapping[str, Any]) -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from (f"{key}.{inner}" for inner in _written(value))
        else:
            yield key

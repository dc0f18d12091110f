"""What could come next on a command line: commands, flags, examples, names, keys and orders."""

import os
import shlex
from collections.abc import Iterable
from typing import Any

from fracas.cli.app import LazyGroup, arguments_of, options_of, root
from fracas.cli.output.streams import printable

_CAMPAIGN = ("enter", "add", "set", "give", "order", "pick")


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
    arguments = []
    given = {}
    waiting = None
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
        waiting = options[flag]
        prefix = f"{flag}="
        current = value
    if not waiting and current.startswith("-"):
        return False, _starting(current, [*options, "--help"])
    if isinstance(command, LazyGroup):
        return False, _starting(current, (n for n in command.list_commands(None) if n[0] != "_"))

    # Loading these takes longer than all the rest, and a command's name or a flag needs none.
    from fracas.cli.commands.completion.from_encounter import (
        names_in,
        open_encounter,
        settings,
        spells_and_items,
        who_in,
    )
    from fracas.cli.files.reading import adventure_names, example_names
    from fracas.core.model.fight.lineup import SIDES

    slots = arguments_of(command)
    repeats = slots[-1:] if slots and slots[-1].nargs == -1 else []
    slot = waiting or next(iter(slots[len(arguments) :] or repeats), None)
    kind = (slot.metavar or "").strip("[].") if slot else ""
    if kind in ("FILE", "PATH"):
        bundled = slot and slot.name != "output" and command.name != "new"
        return _files(current, prefix, example_names() if bundled else [])
    if command.name == "examples":
        return False, _starting(current, [*example_names(), *adventure_names()])
    if command.name in _CAMPAIGN and arguments and not waiting:
        from fracas.cli.commands.completion.from_campaign import next_words

        words = next_words(command.name, arguments, current, given.get("party"))
        return False, _starting(current, words)
    if kind == "ORDER" and (encounter := open_encounter(arguments[0], given.get("party"))):
        return False, _starting(current, spells_and_items(encounter, arguments[1], current))
    if kind == "all":
        return False, _starting(current, [kind])
    if kind == "WHO" and arguments:
        encounter = open_encounter(arguments[0], given.get("party"))
        return False, _starting(current, who_in(encounter, current) if encounter else [])
    if kind.startswith("NAME") and arguments:
        encounter = open_encounter(arguments[0], given.get("party"))
        names = names_in(encounter, kind, current) if encounter else []
        if encounter and command.name == "advise" and not waiting:
            names += SIDES
        return False, _starting(current, names, prefix)
    if slot and arguments and (kind == "KEY=VALUES" or "--set" in slot.opts):
        encounter = open_encounter(arguments[0], given.get("party"))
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
        # A room, a pool or a table may have a name that would steer the terminal.
        if word.casefold().startswith(start.casefold()) and printable(word) == word
    ]

"""Joining unquoted words into arguments at the prompt, as in `test orc 2 3/DX -3`."""

import re
from collections.abc import Sequence
from itertools import takewhile

from fracas.cli.command_rows import COMMANDS, Takes
from fracas.cli.prompts.arguments import split_arguments
from fracas.core.campaign.who import length_of_who
from fracas.core.model.fight.encounter import Encounter


def with_file(words: Sequence[str], file: str) -> list[str]:
    """Insert FILE into a typed command, unless the user already typed it."""
    name, *rest = words
    if not COMMANDS[name].takes:
        return list(words)
    path = f"./{file}" if file.startswith("-") else file
    return [name, path, *(rest[1:] if rest[:1] == [file] else rest)]


def grouped(encounter: Encounter, takes: Takes, arguments: Sequence[str]) -> list[str]:
    """Join words into arguments. WHO takes the longest name that leaves enough for the rest."""
    words = list(takewhile(lambda word: not _is_flag(word), arguments))
    if takes not in ("FILE WHO", "FILE WHO TEXT") or len(words) < 2:
        return list(arguments)
    flags = arguments[len(words) :]
    if takes == "FILE WHO":
        length = length_of_who(encounter, words, len(words))
        return [" ".join(words[:length]), *words[length:], *flags]
    length = length_of_who(encounter, words, len(words) - 1)
    return [" ".join(words[:length]), " ".join(words[length:]), *flags]


def _is_flag(word: str) -> bool:
    return word.startswith("--") or (word.startswith("-") and word[1:2].isalpha())


def typed_words(line: str) -> list[str]:
    """Split a typed line into words. A note stays whole, and a key's value keeps its quotes."""
    name, _, rest = line.strip().removeprefix("fracas ").lstrip().partition(" ")
    row = COMMANDS.get(name.casefold())
    if row and row.takes == "FILE TEXT" and rest.strip() not in ("", "-h", "--help"):
        return [name, "--", rest.strip()]
    if not row or row.takes != "FILE KEYS" or "=" not in rest:
        return split_arguments(line)
    words = [name]
    in_values = False
    for word in takewhile(lambda word: word != "#", re.findall(r'(?:"[^"]*"|\S)+', rest)):
        is_quoted = len(word) > 1 and word[0] == word[-1] == '"'
        words.append(word[1:-1] if is_quoted and ("=" in word or not in_values) else word)
        in_values = in_values or "=" in word
    return words

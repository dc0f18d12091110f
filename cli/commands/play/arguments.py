"""Joining unquoted words into arguments at the prompt, as in `hurt orc 2 1d6 + 1`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from fracas.cli.command_rows import COMMANDS, Takes
from fracas.cli.prompts.arguments import split_arguments
from fracas.core.campaign.who import MOST_WORDS_IN_A_NAME, places_of
from fracas.core.errors import FracasError
from fracas.core.model.fight.encounter import Encounter

# Matches dice or a number followed by an operator or a damage unit (M.D., S.D.C.).
_SUM = r"(?i)d?[0-9]\w* ?([-+*/x]|m\.?d|s\.?d\.?c)"
# Matches a sum that starts with a sheet's number, or an amount and then words, as in `2d6 fire`.
_WITH_A_KEY_OR_WORDS = r"(?i)\(*@|d?[0-9]\S* (?!all$|full$)[^0-9]+$"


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
    if not takes.startswith("FILE WHO") or len(words) < 2:
        return list(arguments)
    flags, needs_more = arguments[len(words) :], takes != "FILE WHO"
    length = _length_of_who(encounter, words, len(words) - 1 if needs_more else len(words))
    if takes == "FILE WHO AMOUNT" and not _is_one_amount(words[length:]):
        length = len(words) - 1  # Blame the name, so that the error points at the typo.
    who, rest = " ".join(words[:length]), words[length:]
    return [who, *([" ".join(rest)] if needs_more else rest), *flags]


def _is_flag(word: str) -> bool:
    return word.startswith("--") or (word.startswith("-") and word[1:2].isalpha())


def _is_one_amount(words: Sequence[str]) -> bool:
    """Whether words form one amount. `bors 1d6` does not, though it parses as a named weapon."""
    return len(words) == 1 or any(
        re.match(it, " ".join(words)) for it in (_SUM, _WITH_A_KEY_OR_WORDS)
    )


def _length_of_who(encounter: Encounter, words: Sequence[str], most: int) -> int:
    for length in range(min(most, MOST_WORDS_IN_A_NAME), 1, -1):
        # In `hurt orc 2 + 1d6`, the 2 is part of the sum.
        if not "".join(words[length:]).startswith(("+", "-", "*")):
            with suppress(FracasError):
                places_of(encounter, " ".join(words[:length]))
                return length
    return 1


def typed_words(line: str) -> list[str]:
    """Split a typed line into words. A note stays whole, and a key's value keeps its quotes."""
    name, _, rest = line.strip().removeprefix("fracas ").lstrip().partition(" ")
    row = COMMANDS.get(name.casefold())
    if row and row.takes == "FILE TEXT" and rest.strip() not in ("", "-h", "--help"):
        return [name, "--", rest.strip()]
    if not row or row.takes != "FILE KEYS" or "=" not in rest:
        return split_arguments(line)
    words, in_values = [name], False
    for word in takewhile(lambda word: word != "#", re.findall(r'(?:"[^"]*"|\S)+', rest)):
        is_quoted = len(word) > 1 and word[0] == word[-1] == '"'
        words.append(word[1:-1] if is_quoted and ("=" in word or not in_values) else word)
        in_values = in_values or "=" in word
    return words

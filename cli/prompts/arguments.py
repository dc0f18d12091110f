"""Splitting a typed line into a command's arguments, where there is no shell to do it."""

import os
import re

from fracas.core.errors import FracasError

_KEEP_COMMENTS = ("roll", "odds")
# The pieces of a word, much as a POSIX shell reads them. Anything unmatched is plain text.
_PIECE = r"""
      (?P<gap>\s+)
    | \\(?P<escaped>{escapable})
    | (?P<apostrophe>(?<=\w)(?<!\s-\w)'(?=\w))     # D'Arcy, but not -o'my file'
    | '(?P<single>[^']*)'
    | "(?P<double>(?:[^"\\]|\\.)*+)"
    | (?P<unclosed>['"])
    | (?P<plain>\w+|.)
"""


def split_arguments(line: str, *, windows: bool = os.name == "nt") -> list[str]:
    """Split a line as a shell would, but keep apostrophes in words and backslashes in paths.

    A leading `fracas` is dropped. So is a `# comment`, unless the command is one that shows it.
    """
    # Windows has paths such as `rooms\*.toml`, and nobody there escapes a star.
    escapable, escapable_in_quotes = ("['\"]", '"') if windows else (r"[^\w.]", r'["\\]')
    piece = re.compile(_PIECE.format(escapable=escapable), re.VERBOSE | re.DOTALL)
    words: list[str] = []
    place = 0
    in_word = False
    in_comment = False
    while found := piece.match(line, place):
        kind = str(found.lastgroup)
        text = found[kind]
        end = found.end()
        if in_comment and kind in ("single", "double", "unclosed"):
            if kind == "unclosed" or line[place - 1].isalnum() or line[end : end + 1].isalnum():
                text = line[place]
                end = place + 1
        elif kind == "unclosed":
            raise FracasError(f"the {text} in column {end} is never closed: add another")
        elif kind == "plain" and text == "#":
            if _command(words) in _KEEP_COMMENTS:
                in_comment = True
            elif not in_word and words[-1:] != ["--seed"] and not line[end : end + 1].isdigit():
                break
        if kind == "double":
            text = re.sub(rf"\\({escapable_in_quotes})", r"\1", text)
        if kind != "gap":
            words.append(words.pop() + text if in_word else text)
        place = end
        in_word = kind != "gap"
    return without_program(words)


def without_program(words: list[str]) -> list[str]:
    return words[1:] if words[:1] == ["fracas"] else words


def _command(words: list[str]) -> str:
    return "".join(without_program(words[:2])[:1])

"""Regular expressions that let the JSON Schema accept the same spellings as the loader.

Editors run them in JavaScript and in Rust, so they use no flag and no look-around.
"""

import re
from collections.abc import Iterable

# Accept any non-ASCII text and leave it to `check`: it may be a full-width or typographic form.
_NOT_ASCII = "[^ -~]"


def text_pattern(pattern: str) -> str:
    """Anchor a pattern to the whole value, allowing spaces around it."""
    return f"^ *(?:{pattern}) *$|{_NOT_ASCII}"


def words_pattern(words: Iterable[str], *, ascii_only: bool = False) -> str:
    """Match any of the words, in any case, with spaces, hyphens or underscores anywhere."""
    gap = "[ _-]*"
    spelled = (gap.join(map(_either_case, re.sub(gap, "", word))) for word in words)
    pattern = f"{gap}(?:{'|'.join(dict.fromkeys(spelled))}){gap}"
    return f"^{pattern}$" if ascii_only else text_pattern(pattern)


def keys_pattern(keys: Iterable[str]) -> str:
    """Match any of the keys, in any case, with dots (`S.D.C.`), and spaces or hyphens for `_`."""

    def spelled(word: str) -> str:
        return "".join(rf"{_either_case(letter)}\.?" for letter in word)

    return text_pattern("|".join("[ _-]+".join(map(spelled, key.split("_"))) for key in keys))


def _either_case(character: str) -> str:
    if character.isalpha():
        return f"[{character.upper()}{character.lower()}]"
    return character if character.isdigit() else f"[{character}]"

"""Escaping text for Markdown."""

import re

from fracas.cli.output.streams import printable

_SPECIAL = r"""(?x)
    [\\`*_<&~|#$@^{}]          # Emphasis, code, HTML, tables, headings, formulas and mentions
  | \[(?![-0-9 +]*\](?![(:]))  # A link or a forum's tag, but not plain dice such as [5 4 2]
  | :(?=\S) | (?<=www)\.       # What a forum would make into a link or an emoji
"""


def as_text(text: str) -> str:
    """Escape text for use in the middle of a Markdown line."""
    return re.sub(_SPECIAL, r"\\\g<0>", printable(text), flags=re.IGNORECASE)


def as_paragraph(text: str) -> str:
    """Escape text for the start of a line, where a sign or a number could begin a list."""
    line = as_text(" ".join(text.split()))
    return re.sub(r"^([0-9]*)([-+=>.)])", r"\1\\\2", line)

"""Lines from standard input, in whatever encoding they come."""

import codecs
import io
import sys
from collections.abc import Iterator

from fracas.core.errors import FracasError

_LONGEST_LINE = 1 << 20


def standard_input() -> io.BufferedReader:
    if sys.stdin is None or not isinstance(sys.stdin.buffer, io.BufferedReader):
        raise FracasError("there is no standard input to read")
    return sys.stdin.buffer


def read_line() -> str | None:
    """Read one answer to a prompt, or None at the end of the input."""
    line = standard_input().readline(_LONGEST_LINE)
    return line.decode("utf-8-sig", errors="replace").rstrip("\r\n") if line else None


def numbered_lines() -> Iterator[tuple[int, str]]:
    """Yield numbered lines as they arrive, skipping blanks and comments and cutting huge ones."""
    source = standard_input()
    wide = source.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    text = io.TextIOWrapper(source, "utf-16" if wide else "utf-8-sig", errors="replace")
    for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE), ""), 1):
        rest = line
        while len(rest) == _LONGEST_LINE and not rest.endswith("\n"):
            rest = text.readline(_LONGEST_LINE)
        if (line := line.strip()) and not line.startswith("#"):
            yield number, line

"""Writing lines: results to stdout, all else to stderr, and colour where it is wanted."""

import io
import os
import re
import sys
from typing import TextIO

from fracas.cli.output.style import AS_COLOUR, AS_NOTHING

_UNSAFE = (*range(0x20), *range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
_ESCAPES = {code: ascii(chr(code))[1:-1] for code in _UNSAFE} | {0x09: " ", 0x0A: " "}
_PLAIN = _ESCAPES | AS_NOTHING
_PAINTED = _ESCAPES | AS_COLOUR

# A CI runner obeys a line that starts with `::`, however it is indented, and `##[`, `##vso[` or
# `##teamcity[` anywhere in one. Each pattern matches the first character of such a command.
_LINE_COMMAND = r"^((?:\x1b\[\d+m|[^\w\"])*?):(?=:)"
_INLINE_COMMAND = r"#(?=#[A-Za-z]*\[)"


def prepare_streams() -> None:
    """Make a file or a pipe get the same bytes on every system, and a console show colour."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if chosen else "utf-8", errors="backslashreplace")
            if not stream.isatty():
                stream.reconfigure(newline="\n")
    if sys.platform == "win32" and (sys.stdout.isatty() or sys.stderr.isatty()):
        from colorama import just_fix_windows_console

        just_fix_windows_console()


def printable(text: str) -> str:
    """Escape text that could move the cursor, set colours, reverse a line or command CI."""
    return without_ci_commands(text if text.isprintable() else text.translate(_PLAIN))


def without_ci_commands(text: str) -> str:
    """Escape CI runner commands, in a way that keeps the meaning of JSON and TOML."""
    if "::" in text:
        text = re.sub(_LINE_COMMAND, r"\1\\u003a", text)
    if "##" in text:
        text = re.sub(_INLINE_COMMAND, r"\\u0023", text)
    return text


def is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def in_colour(stream: TextIO) -> bool:
    forced = os.environ.get("FORCE_COLOR", "") not in ("", "0", "false")
    return (forced or is_terminal(stream)) and not os.environ.get("NO_COLOR")


def painted(text: str) -> str:
    """Like `printable`, but turn the marks from `style` into colours."""
    return without_ci_commands(text.translate(_PAINTED))


def say(line: str, stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    stream.write(f"{painted(line) if in_colour(stream) else printable(line)}\n")


def note(line: str) -> None:
    """Print an error or a hint on stderr."""
    sys.stderr.write(f"{printable(line)}\n")
    sys.stderr.flush()


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"

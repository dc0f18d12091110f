"""Writing tables as TOML."""

import io
import re
import sys
from typing import Any

from fracas.cli.output.streams import without_ci_commands

_STEERS_A_TERMINAL = "[\x80-\x9f\u2028-\u202e\u2066-\u2069]"
"""The characters that the TOML writer leaves as they are, and that must not be printed."""


def to_toml(table: dict[str, Any]) -> str:
    import tomli_w

    return tomli_w.dumps(table)


def print_toml(table: dict[str, Any]) -> None:
    # TOML is UTF-8 whatever the locale.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    text = re.sub(_STEERS_A_TERMINAL, lambda found: f"\\u{ord(found[0]):04x}", to_toml(table))
    sys.stdout.write(without_ci_commands(text))

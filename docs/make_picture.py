"""Print the README's picture: what real commands show on a terminal, as SVG."""

import io
import os
import pty
import re
import subprocess
import sys
from contextlib import suppress

from rich.console import Console
from rich.text import Text

COLUMNS = 96
LINES = ("sr --level 3 --stat 13 --dice 6,6,4,5", "round @ford --do tamsin=parry --seed 7")


def on_a_terminal(line: str) -> str:
    master, slave = pty.openpty()
    environment = {"TERM": "xterm", "COLUMNS": str(COLUMNS), "PYTHONUTF8": "1"}
    command = [sys.executable, "-m", "fracas.cli", *line.split()]
    with subprocess.Popen(command, stdout=slave, stderr=slave, env=environment):
        os.close(slave)
        shown = b""
        # Linux signals the end of a terminal's output with an error.
        with suppress(OSError):
            while chunk := os.read(master, 4096):
                shown += chunk
    os.close(master)
    return shown.decode().replace("\r\n", "\n")


def picture() -> str:
    console = Console(record=True, width=COLUMNS, file=io.StringIO())
    for number, line in enumerate(LINES):
        console.print(Text("\n" * bool(number) + f"$ fracas {line}", "bold"))
        console.print(Text.from_ansi(on_a_terminal(line).rstrip("\n")))
    svg = console.export_svg(title="fracas", unique_id="fracas")
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    # A picture in a README may not fetch fonts.
    return re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)


if __name__ == "__main__":
    sys.stdout.buffer.write(picture().encode())

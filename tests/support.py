"""Ways to run fracas from a test."""

import io
import json
import re
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import NamedTuple

import tomli_w

from fracas.cli.main import main

ROOT = Path(__file__).resolve().parent.parent
FRACAS = str(Path(sysconfig.get_path("scripts"), "fracas"))


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code in (0, 1), self.err
        return json.loads(self.out)


def words(line):
    return shlex.split(line) if isinstance(line, str) else list(line)


def run(line, stdin=""):
    """Run a command line in this process."""
    typed = stdin.encode() if isinstance(stdin, str) else stdin
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in "12")
    real = sys.stdin, sys.stdout, sys.stderr
    sys.stdin = io.TextIOWrapper(io.BufferedReader(io.BytesIO(typed)))
    sys.stdout, sys.stderr = out, err
    try:
        code = main(words(line))
    finally:
        sys.stdin, sys.stdout, sys.stderr = real
    return Ran(code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def spawn(line, stdin="", **options):
    """Run a command line as a process of its own."""
    done = subprocess.run(
        [FRACAS, *words(line)], input=stdin, capture_output=True, text=True, timeout=60, **options
    )
    return Ran(done.returncode, done.stdout, done.stderr)


def answer(line, stdin=""):
    return run([*words(line), "--json"], stdin).json


def refusal(line, stdin=""):
    """The message of a command that must exit 2 and print no result."""
    ran = run(line, stdin)
    assert (ran.code, ran.out) == (2, ""), ran
    return ran.err


def subset(got, want):
    """`got`, cut down to the keys of `want` at every level, so that the two can be compared."""
    if isinstance(want, dict) and isinstance(got, dict):
        return {key: subset(got[key], value) for key, value in want.items() if key in got}
    return got


def weapon_shown(file, name):
    """The dice of a TFT figure's weapon, or of a T&T one, as `show WHO` gives them."""
    return re.search(
        r"^  Fights +[^;,\n]*?([0-9]+d[^;,\n]*)", run(["show", file, name]).out, re.MULTILINE
    )[1]


def check_row(line, faces, want):
    """A rules test: it fails on faces that are missing or left over."""
    assert subset(answer([*words(line), "--dice", faces]), want) == want


def write(name, tree):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(tree if isinstance(tree, str) else tomli_w.dumps(tree), encoding="utf-8")
    return path


DUEL = {
    "system": "tnt",
    "title": "Duel",
    "party": [{"name": "Bo", "con": 40, "dex": 15, "lk": 12, "adds": 4, "weapon": "3d"}],
    "foes": [{"name": "Goblin", "count": 2, "mr": 30}],
}

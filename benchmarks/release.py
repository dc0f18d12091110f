"""CPU time against the third release, on its own example files."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from cells import Row
from measure import HERE, HEROES, Job, fracas, least_cpu_seconds, output_of

_BASELINE = "0464bd5"


def release() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        baseline = _install_baseline(Path(folder))
        simulate = ["simulate", "--jobs", "1", "--seed", "1", "-n"]
        lines = {
            "`round --json`, three heroes": ["round", HEROES, "--json", "--seed", "1"],
            "`simulate`, three heroes": [*simulate, "5000", HEROES],
        }
        for example in ("mire", "watchtower", "ossuary"):
            file = Path(folder, f"{example}.toml")
            file.write_text(output_of(Job([baseline, "examples", example])))
            lines[f"`simulate @{example}`"] = [*simulate, "1000", str(file)]
        for work, line in lines.items():
            ours, theirs = least_cpu_seconds([fracas(*line), Job([baseline, *line])], 41)
            yield (
                f"{work}, CPU",
                f"{ours * 1000:.0f} ms",
                f"the third release: {theirs * 1000:.0f} ms",
                f"{ours / theirs:.2f} of its time",
            )


def _install_baseline(folder: Path) -> str:
    archive = folder / "source.tar"
    programs = folder / "venv" / "bin"
    commands: list[list[str | Path]] = [
        ["git", "-C", HERE.parent, "archive", "--prefix=source/", "-o", archive, _BASELINE],
        [sys.executable, "-m", "venv", programs.parent],
        [programs / "pip", "install", "-q", archive],
    ]
    for command in commands:
        subprocess.run(command, check=True, capture_output=True)
    return str(programs / "fracas")

"""What it costs that a round can be interrupted: in a simulation, and for each answer."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from cells import Row
from measure import HERE, Job, fracas, least_cpu_seconds, output_of, python

# The last commit in which no round could take a ruling.
_BASELINE = "d6a300d"


def turns() -> Iterator[Row]:
    yield _slowest_answer()
    with TemporaryDirectory() as folder:
        baseline = _install_baseline(Path(folder))
        for example in ("@watchtower", "@ossuary"):
            # Both play the baseline's file, since the bundled example has changed.
            file = Path(folder, "example.toml")
            file.write_text(output_of(Job([baseline, "examples", example.removeprefix("@")])))
            line = ["simulate", str(file), "-n", "1000", "--jobs", "1", "--seed", "1"]
            ours, theirs = least_cpu_seconds([fracas(*line), Job([baseline, *line])], 61)
            yield (
                f"`simulate {example}`, 1,000 fights, CPU",
                f"{ours * 1000:.0f} ms",
                f"with no turns (`{_BASELINE}`): {theirs * 1000:.0f} ms",
                f"{ours / theirs:.2f} of its time",
            )


def _slowest_answer() -> Row:
    """Take each answer's least CPU time over several runs of one round, and then the slowest."""
    job = python(str(HERE / "timed_answers.py"))
    runs = [list(map(float, output_of(job).split())) for _ in range(9)]
    slowest = max(map(min, zip(*runs, strict=True)))
    return (
        f"the slowest of {len(runs[0])} answers in a Palladium round of ten, CPU",
        f"{slowest * 1000:.0f} ms",
        "a limit of 50 ms",
        f"{slowest / 0.05:.2f} of it",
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

"""Timing whole processes, in turns, so that a noisy machine slows each alike."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryFile
from typing import NamedTuple

HERE = Path(__file__).parent
BIN = Path(sys.executable).parent
COMPILED_BIN = HERE.parent / ".venv-compiled" / "bin"
HEROES = str(HERE / "heroes.toml")

# Without its bytecode cache every Python program starts slowly, and unbuffered it prints slowly.
_UNFAIR = ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
_ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in _UNFAIR}


class Job(NamedTuple):
    command: Sequence[str]
    stdin: str = ""
    before: Callable[[], object] | None = None
    """Sets each run up, and is not timed."""


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of the largest process."""
    cpu_seconds: float


def fracas(*arguments: str, stdin: str = "") -> Job:
    return Job([str(BIN / "fracas"), *arguments], stdin)


def compiled(*arguments: str) -> Job:
    return Job([str(COMPILED_BIN / "fracas"), *arguments])


def python(*arguments: str) -> Job:
    return Job([sys.executable, *arguments])


def once(job: Job) -> Cost:
    if job.before:
        job.before()
    with TemporaryFile("w+") as stdin:
        stdin.write(job.stdin)
        stdin.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen(
            job.command,
            stdin=stdin,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=_ENVIRONMENT,
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"exit {process.returncode} from {' '.join(job.command)}")
    return Cost(seconds, usage.ru_maxrss / 1024, usage.ru_utime + usage.ru_stime)


def output_of(job: Job) -> str:
    return subprocess.check_output(job.command, input=job.stdin, env=_ENVIRONMENT, text=True)


def least_cpu_seconds(jobs: Sequence[Job], runs: int) -> list[float]:
    """The least CPU time of each job, which noise moves less than it does a median."""
    turns = [[once(job).cpu_seconds for job in jobs] for _ in range(runs)]
    return [min(times) for times in zip(*turns, strict=True)]


def interleaved(jobs: Sequence[Job], runs: int) -> list[Cost]:
    """The median cost of each job."""
    turns = [[once(job) for job in jobs] for _ in range(runs)]
    return [Cost(*map(median, zip(*costs, strict=True))) for costs in zip(*turns, strict=True)]

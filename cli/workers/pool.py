"""Sharing fights out among processes."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple, Self

from fracas.cli.workers.interrupts import ctrl_c_held
from fracas.cli.workers.processes import start_pool, stop_pool
from fracas.core.analysis.simulation import Task, Trial, simulate
from fracas.core.analysis.tally import Tally
from fracas.core.errors import FracasError

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor

_BATCH_SECONDS = 0.1
"""Long enough to dwarf the cost of handing a batch over, and short enough to show progress."""
_WORTH_A_POOL = 0.25
_MOST_ON_WINDOWS = 61
"""A `ProcessPoolExecutor` there refuses more."""


def worker_count(jobs: int | None) -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    wanted = jobs or (len(affinity(0)) if affinity else os.cpu_count() or 1)
    return min(wanted, _MOST_ON_WINDOWS) if sys.platform == "win32" else wanted


class _Batch(NamedTuple):
    trial: Trial
    fights: range
    left: int
    """How many of its task's fights come after it."""


class _Played(NamedTuple):
    tally: Tally
    work: int
    seconds: float
    ends_task: bool


def _heads(trial: Trial) -> int:
    """A measure of the work in one fight, so that a pace holds from one trial to the next."""
    return sum(len(room.combatants) for room in (trial.encounter, *trial.later))


def _play(batch: _Batch) -> _Played:
    start = perf_counter()
    tally = simulate(batch.trial, batch.fights)
    seconds = max(1e-6, perf_counter() - start)
    return _Played(tally, len(batch.fights) * _heads(batch.trial), seconds, not batch.left)


class Workers:
    """Plays fights here, and starts other processes once there is enough work to pay for them."""

    def __init__(self, jobs: int | None, advance: Callable[[Tally], None]) -> None:
        """`advance` is given the result of each batch of fights, in order."""
        self._jobs = worker_count(jobs)
        self._advance = advance
        self._pool: ProcessPoolExecutor | None = None
        self._spent = 0.0
        self._work = 1
        """How much makes a batch, going by the fights that were played last."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if self._pool:
            stop_pool(self._pool, at_once=error is not None)

    def run(self, trial: Trial, fights: range) -> Tally:
        (tally,) = self.run_many([(trial, fights)])
        return tally

    def run_many(self, tasks: Iterable[Task]) -> Iterator[Tally]:
        """A tally for each task, in order. No worker waits for the end of one to start the next."""
        tally = Tally()
        for played in self._results(self._batches(tasks)):
            self._spent += played.seconds
            if played.seconds > _BATCH_SECONDS or not played.ends_task:
                fitting = int(played.work * _BATCH_SECONDS / played.seconds)
                self._work = max(1, min(20 * played.work, fitting))
            else:
                # A task's last batch may be small, and so slow for its size.
                self._work = max(self._work, played.work)
            self._advance(played.tally)
            tally.add(played.tally)
            if played.ends_task:
                yield tally
                tally = Tally()

    def _batches(self, tasks: Iterable[Task]) -> Iterator[_Batch]:
        for trial, fights in tasks:
            share = -(-len(fights) // self._jobs)
            while True:
                size = max(1, self._work // _heads(trial))
                if self._pool:
                    # A short task is shared out too, unless the parts would be tiny.
                    size = min(size, max(share, size // 2))
                batch = fights[:size]
                fights = fights[size:]
                yield _Batch(trial, batch, len(fights))
                if not fights:
                    break

    def _results(self, batches: Iterator[_Batch]) -> Iterator[_Played]:
        while not self._pool and (batch := next(batches, None)):
            yield _play(batch)
            ahead = batch.left * _heads(batch.trial) / self._work * _BATCH_SECONDS
            # The first batches are mostly setting up, and say little of the pace.
            timed = self._spent > _BATCH_SECONDS / 5
            if self._jobs > 1 and timed and self._spent + ahead > _WORTH_A_POOL:
                # A pool that is interrupted as it forks, or holds a lock, loses the Ctrl-C or
                # hangs.
                with ctrl_c_held():
                    self._pool = start_pool(self._jobs)
                if not self._pool:
                    self._jobs = 1
        if self._pool:
            yield from self._shared_out(self._pool, batches)

    def _shared_out(
        self, pool: "ProcessPoolExecutor", batches: Iterator[_Batch]
    ) -> Iterator[_Played]:
        from concurrent.futures import BrokenExecutor, wait

        waiting: deque[Future[_Played]] = deque()
        try:
            while True:
                while len(waiting) < 3 * self._jobs and (batch := next(batches, None)):
                    with ctrl_c_held():
                        waiting.append(pool.submit(_play, batch))
                if not waiting:
                    return
                with ctrl_c_held():
                    done = wait([waiting[0]], timeout=_BATCH_SECONDS).done
                    played = waiting.popleft().result() if done else None
                if played:
                    yield played
        except BrokenExecutor:
            raise FracasError("a worker process was killed: try again, or use --jobs 1") from None

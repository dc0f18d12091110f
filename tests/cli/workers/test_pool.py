import errno
import os
import threading
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import active_children, get_context

import pytest

from fracas.cli.workers import pool

from support import answer


@pytest.mark.parametrize(
    "line",
    [
        "simulate @ford -n 300",
        "simulate @duel --within 6%",
        "simulate @alley -n 300",
        "simulate @ford @tollbridge -n 200",
        "sweep @ford ogre.mr=60..90:10 -n 60",
        "tune @ford ogre --win 0.5 -n 60",
        "advise @duel isaura -n 50",
        "advise @ford foes -n 50",
    ],
)
def test_the_result_is_the_same_for_any_jobs(line, monkeypatch):
    monkeypatch.setattr(pool, "_WORTH_A_POOL", 0)
    monkeypatch.setattr(pool, "_BATCH_SECONDS", 0.002)
    one, two, three = (answer(f"{line} --seed 1 --jobs {jobs}") for jobs in (1, 2, 3))
    assert one == two == three


@pytest.mark.parametrize("example", ["mire", "watchtower", "ossuary"])
def test_spawned_workers_give_the_same_result(example, monkeypatch):
    """Windows and macOS start a worker afresh, so it has only what was pickled."""
    started = []

    def spawning(*arguments, **options):
        started.append(ProcessPoolExecutor(*arguments, mp_context=get_context("spawn"), **options))
        return started[-1]

    monkeypatch.setattr("concurrent.futures.ProcessPoolExecutor", spawning)
    monkeypatch.setattr(pool, "_WORTH_A_POOL", 0)
    monkeypatch.setattr(pool, "_BATCH_SECONDS", 0.0001)
    one, two = (answer(f"simulate @{example} -n 40 --seed 1 --jobs {jobs}") for jobs in (1, 2))
    assert started
    assert one == two


@pytest.mark.parametrize(
    "error",
    [
        OSError(errno.ENOSYS, "Function not implemented"),
        OSError(errno.EROFS, "Read-only file system"),
        NotImplementedError("system provides too few semaphores"),
        ImportError("This platform lacks a functioning sem_open implementation"),
    ],
    ids=str,
)
def test_with_no_semaphores_one_process_plays_every_fight(error, monkeypatch):
    tries = []

    def refuse(*_, **__):
        tries.append(error)
        raise error

    monkeypatch.setattr("multiprocessing.synchronize.SemLock.__init__", refuse)
    monkeypatch.setattr(pool, "_WORTH_A_POOL", 0)
    monkeypatch.setattr(pool, "_BATCH_SECONDS", 0.0001)
    one, two = (answer(f"simulate @duel -n 40 --seed 1 --jobs {jobs}") for jobs in (1, 2))
    assert (one, len(tries)) == (two, 1)


@pytest.mark.posix("fork")
@pytest.mark.parametrize("allowed", [0, 1])
@pytest.mark.parametrize(
    ("owner", "name", "error"),
    [
        (os, "fork", OSError(errno.EAGAIN, "Resource temporarily unavailable")),
        (os, "fork", OSError(errno.ENOMEM, "Cannot allocate memory")),
        (threading.Thread, "start", RuntimeError("can't start new thread")),
    ],
    ids=["processes", "memory", "threads"],
)
def test_if_a_worker_cannot_start_one_process_goes_on(owner, name, error, allowed, monkeypatch):
    start = getattr(owner, name)
    tries = []

    def limited(*arguments):
        tries.append(name)
        if len(tries) > allowed:
            raise error
        return start(*arguments)

    forking = partial(ProcessPoolExecutor, mp_context=get_context("fork"))
    monkeypatch.setattr("concurrent.futures.ProcessPoolExecutor", forking)
    monkeypatch.setattr(owner, name, limited)
    monkeypatch.setattr(pool, "_WORTH_A_POOL", 0)
    monkeypatch.setattr(pool, "_BATCH_SECONDS", 0.0001)
    one, two = (answer(f"simulate @duel -n 40 --seed 1 --jobs {jobs}") for jobs in (1, 2))
    assert (two, len(tries), active_children()) == (one, allowed + 1, [])


@pytest.mark.parametrize(("platform", "workers"), [("win32", 61), ("linux", 100)])
def test_windows_gets_no_more_workers_than_it_allows(platform, workers, monkeypatch):
    monkeypatch.setattr(pool.sys, "platform", platform)
    assert (pool.worker_count(100), pool.worker_count(3)) == (workers, 3)

"""Ctrl-C, which a terminal sends to a command and all its workers at once."""

import contextlib
import os
import signal
import subprocess
import sys

import pytest

from support import DUEL, write

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs process groups")

ENDLESS = """
import multiprocessing, os, signal, sys
from concurrent.futures import Future, ProcessPoolExecutor
from fracas.cli.main import process

def press():
    os.killpg(0, signal.SIGINT)

def press_before(owner, name):
    real = getattr(owner, name)
    setattr(owner, name, lambda *given, **options: press() or real(*given, **options))

{moment}

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    multiprocessing.set_start_method("{start}")
    sys.exit(process())
"""
MOMENTS = {
    "before a fork": ("fork", "os.register_at_fork(before=press)"),
    "after a fork": ("fork", "os.register_at_fork(after_in_parent=press)"),
    "in a forked worker": ("fork", "os.register_at_fork(after_in_child=press)"),
    "in a spawned worker": ("spawn", "if __name__ != '__main__': press()"),
    "in a served worker": ("forkserver", "if __name__ != '__main__': press()"),
    "as a batch comes back": ("fork", "press_before(Future, 'result')"),
    "again as the pool stops": (
        "spawn",
        "press_before(Future, 'result'); press_before(ProcessPoolExecutor, 'shutdown')",
    ),
}


@pytest.mark.parametrize(("start", "moment"), MOMENTS.values(), ids=MOMENTS)
def test_ctrl_c_ends_a_simulation_in_silence(start, moment):
    interrupt("simulate @ford", start, moment)


@pytest.mark.parametrize("command", ["sweep @ford ogre.mr=60,70", "advise @ford"])
def test_ctrl_c_ends_many_trials_in_silence(command):
    interrupt(command, *MOMENTS["as a batch comes back"])


# No worker reads, so the first batch overfills the pipe. A spare copy of the pipe's reading end
# makes any Python behave as 3.11.2 does.
FULL_PIPE = """
import time
from fracas.cli.workers import processes
processes._WAITS_ON_A_FULL_PIPE = True
processes._start_worker = lambda: time.sleep(600)
real_submit = ProcessPoolExecutor.submit

def submit(pool, *task):
    os.dup(pool._call_queue._reader.fileno())
    future = real_submit(pool, *task)
    while not future.running():
        time.sleep(0.01)
    ProcessPoolExecutor.submit = real_submit
    {then}
    return future

ProcessPoolExecutor.submit = submit
"""
HALF_A_RESULT = """
import time
from multiprocessing.queues import SimpleQueue

def put(queue, _):
    # This is more than a pipe holds, so the write ends only once the pool is reading it.
    os.write(queue._writer.fileno(), (10**7).to_bytes(4) + bytes(10**6))
    press()
    time.sleep(600)

SimpleQueue.put = put
"""
# The thread that sends work ends after the pool has stopped. If that leaves it a semaphore to
# free, it is still doing so when Python exits, and Python warns of a leak.
LATE_SENDER = """
import atexit, threading, time
from multiprocessing import queues, synchronize
from fracas.cli.workers import processes
processes._WAITS_ON_A_FULL_PIPE = True
processes._SENDER_SECONDS = 600
real_feed, real_unlink = queues.Queue._feed, synchronize.sem_unlink

def feed(*given):
    real_feed(*given)
    time.sleep(0.1)

def unlink(name):
    real_unlink(name)
    if threading.current_thread().daemon:
        time.sleep(600)

queues.Queue._feed = staticmethod(feed)
synchronize.sem_unlink = unlink
atexit.register(time.sleep, 0.3)
press_before(Future, 'result')
"""


def test_ctrl_c_ends_a_simulation_whose_work_has_filled_the_pipe():
    write("e.toml", DUEL | {"extra": {"lore": "x" * 10**6}})
    interrupt("simulate e.toml", "fork", FULL_PIPE.format(then="press()"))


def test_a_killed_worker_is_reported_when_its_work_has_filled_the_pipe():
    write("e.toml", DUEL | {"extra": {"lore": "x" * 10**6}})
    moment = FULL_PIPE.format(then="multiprocessing.active_children()[0].kill()")
    said = "fracas: error: a worker process was killed: try again, or use --jobs 1\n"
    assert ending("simulate e.toml", "fork", moment) == (2, "", said)


def test_ctrl_c_ends_a_simulation_halfway_through_a_result():
    interrupt("simulate @ford", "fork", HALF_A_RESULT)


def test_ctrl_c_leaks_no_semaphore_when_the_sending_thread_ends_late():
    interrupt("simulate @ford", "spawn", LATE_SENDER)


def interrupt(command, start, moment):
    assert ending(command, start, moment) == (-signal.SIGINT, "", "")


def ending(command, start, moment):
    script = write("endless.py", ENDLESS.format(start=start, moment=moment))
    line = [sys.executable, script, *command.split(), "-n", "100000000", "--jobs", "2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(line, start_new_session=True, text=True, **pipes) as process:
        try:
            # The pipes only close when every worker has gone too.
            out, err = process.communicate(timeout=60)
            return process.returncode, out, err
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)

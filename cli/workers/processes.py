"""Starting a pool of processes, and stopping it without a hang."""

import os
import signal
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from fracas.cli.workers.interrupts import ctrl_c_held

if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor

_WAITS_ON_A_FULL_PIPE = sys.version_info < (3, 12)
"""An early 3.11 goes on sending work to workers that have died, for ever: cpython#94777."""
_SENDER_SECONDS = 0.5
"""How long to wait for the thread that sends work. It ends at once, unless the pipe is full."""


def start_pool(jobs: int) -> "ProcessPoolExecutor | None":
    """Start a pool, or return None if the system refuses its semaphores, processes or threads."""
    try:
        from concurrent.futures import ProcessPoolExecutor

        pool = ProcessPoolExecutor(jobs, initializer=_start_worker)
    except (ImportError, NotImplementedError, OSError):
        return None
    if _WAITS_ON_A_FULL_PIPE:
        pool._call_queue.cancel_join_thread()  # type: ignore[attr-defined]
    try:
        # Making a pool can clear the signal mask, so workers start under another hold.
        with ctrl_c_held():
            _launch(pool)
    except (OSError, RuntimeError, EOFError):
        return None
    return pool


def _launch(pool: "ProcessPoolExecutor") -> None:
    """Start all of a pool's processes and threads. If one cannot start, stop the rest and raise.

    Left to itself, a pool starts them as work arrives, and may hang if that fails.
    """
    from multiprocessing import active_children

    try:
        pool._launch_processes()  # type: ignore[attr-defined]
        pool._call_queue._start_thread()  # type: ignore[attr-defined]
        pool._start_executor_manager_thread()
    except BaseException:
        for child in active_children():
            child.terminate()
            child.join()
        pool.shutdown(wait=False)
        raise


def stop_pool(pool: "ProcessPoolExecutor", *, at_once: bool) -> None:
    from multiprocessing import active_children

    work = pool._call_queue  # type: ignore[attr-defined]
    with ctrl_c_held():
        if at_once:
            for child in active_children():
                child.terminate()
            # A worker may die halfway through sending a result. The pool would wait for the rest
            # for as long as this process keeps its own copy of that end of the pipe.
            pool._result_queue._writer.close()  # type: ignore[attr-defined]
        pool.shutdown(cancel_futures=True)
        if _WAITS_ON_A_FULL_PIPE and work._thread:
            # The pool did not wait for the thread that sends work. If that thread is left to free
            # the queue's semaphores, Python may exit halfway through and warn of a leak.
            work._thread.join(_SENDER_SECONDS)


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""
    from multiprocessing import parent_process
    from threading import Thread

    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    # A worker that is refused a thread can still play its fights.
    with suppress(RuntimeError):
        Thread(target=follow_parent, daemon=True).start()

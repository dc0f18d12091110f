"""Starting a pool of processes, and stopping it without a hang."""

import errno
import os
import signal
import sys
from typing import TYPE_CHECKING

from fracas.cli.workers.interrupts import ctrl_c_held

if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor

_WAITS_ON_A_FULL_PIPE = sys.version_info < (3, 12)
"""An early 3.11 goes on sending work to workers that have died, for ever: cpython#94777."""
_SENDER_SECONDS = 0.5
"""How long to wait for the thread that sends work. It ends at once, unless the pipe is full."""


def start_pool(jobs: int) -> "ProcessPoolExecutor | None":
    """Make a pool, or return None on a system that cannot make the semaphores for one."""
    try:
        from concurrent.futures import ProcessPoolExecutor

        pool = ProcessPoolExecutor(jobs, initializer=_start_worker)
    except (ImportError, NotImplementedError):
        return None
    except OSError as error:
        if error.errno in (errno.EMFILE, errno.ENFILE):
            raise
        return None
    if _WAITS_ON_A_FULL_PIPE:
        pool._call_queue.cancel_join_thread()  # type: ignore[attr-defined]
    return pool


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

    Thread(target=follow_parent, daemon=True).start()

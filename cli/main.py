"""The entry point, and the one place where errors become messages and exit codes."""

import atexit
import errno
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from fracas.cli.output.errors import BAD_INPUT, INTERRUPTED, PIPE_CLOSED, report
from fracas.cli.output.streams import note, prepare_streams
from fracas.cli.shortcuts import run_shortcut
from fracas.core.errors import FracasError

_WRITE_ERRORS = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF, errno.EAGAIN}


def process() -> int:
    """Run `main` as a whole process, with garbage collection tuned and Ctrl-C passed on."""
    # Imported objects are never garbage, yet the collector would scan them many times while loading
    # and again at exit. That is about a sixth of a short command's time.
    gc.set_threshold(50_000)
    # The first handler to be registered runs last, after any that a library adds.
    exit_status: list[int] = []
    atexit.register(_exit_at_once, exit_status)
    status = main()
    gc.freeze()
    if status == INTERRUPTED and os.name == "posix":
        # A shell stops a loop only if its command died by SIGINT. Python does that, after its
        # usual clean-up, when a KeyboardInterrupt is left uncaught.
        sys.excepthook = lambda *_: None
        raise KeyboardInterrupt
    exit_status.append(status)
    return status


def _exit_at_once(status: list[int]) -> None:
    """End the process without freeing every module, which takes a twentieth of a short command."""
    if status:
        with suppress(OSError, ValueError):
            sys.stdout.flush()
        with suppress(OSError, ValueError):
            sys.stderr.flush()
        os._exit(status[0])


def main(arguments: Sequence[str] | None = None) -> int:
    prepare_streams()
    words = list(sys.argv[1:] if arguments is None else arguments)
    try:
        status = _dispatch(words.copy())
        sys.stdout.flush()
    except FracasError as error:
        flags = words[: words.index("--")] if "--" in words else words
        report(error, as_json="--json" in flags)
        return BAD_INPUT
    except KeyboardInterrupt:
        if sys.stderr.isatty():
            note("")
        return INTERRUPTED
    except OSError as error:
        return _system_failure(error)
    return status


def _system_failure(error: OSError) -> int:
    # Python flushes stdout again as it exits, which would fail a second time.
    with suppress(OSError):
        sys.stdout.close()
    closed = _is_closed_pipe(error)
    with suppress(OSError):
        if not closed:
            note(f"fracas: error: {_cause(error)}")
        for line in getattr(error, "__notes__", ()):
            note(line)
    return PIPE_CLOSED if closed else BAD_INPUT


def _is_closed_pipe(error: OSError) -> bool:
    if sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None:
        return True
    return isinstance(error, BrokenPipeError)


def _cause(error: OSError) -> str:
    if error.errno in (errno.EMFILE, errno.ENFILE):
        return "there are too many open files: raise the limit with `ulimit -n`"
    what = error.filename or ("cannot write the output" if error.errno in _WRITE_ERRORS else None)
    return f"{what}: {error.strerror}" if what else str(error.strerror or error)


def _dispatch(arguments: list[str]) -> int:
    if (status := run_shortcut(arguments)) is not None:
        return status
    from fracas.cli.app import invoke

    return invoke(arguments)

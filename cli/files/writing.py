"""Writing a file so that a kill, a race or a full disk cannot damage it."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from fracas.cli.files.reading import reason
from fracas.core.errors import FracasError

_PATIENCE = 10.0
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 1.0)


def write_atomically(path: str, content: bytes, *, replace: bool = True) -> None:
    target = os.path.realpath(path)
    folder, name = os.path.split(target)
    temporary = os.path.join(folder, f".{name[:100]}.{os.urandom(4).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if not replace:
            _move_to_new_name(temporary, target)
        else:
            _copy_permissions(target, temporary)
            _replace(temporary, target)
    except OSError as error:
        raise FracasError(f'cannot write "{path}": {reason(error)}. Nothing was changed') from None
    finally:
        with suppress(OSError):
            os.unlink(temporary)
    # Not every system can sync a folder, and the file is whole either way.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _copy_permissions(target: str, temporary: str) -> None:
    # Windows would copy only "read-only", which stops the temporary file from being deleted.
    if os.name == "posix":
        with suppress(OSError):
            os.chmod(temporary, os.stat(target).st_mode)


def _replace(temporary: str, target: str) -> None:
    """Replace a file, retrying because Windows refuses while a virus scanner has it open."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return os.replace(temporary, target)
        time.sleep(pause)
    return os.replace(temporary, target)


def _move_to_new_name(temporary: str, target: str) -> None:
    """Move a file without overwriting. A hard link, unlike a rename, fails if the name is taken."""
    try:
        os.link(temporary, target)
    except OSError:
        if os.path.lexists(target):
            raise
        _replace(temporary, target)


@contextmanager
def locked(path: str) -> Iterator[None]:
    """Keep other commands from writing a file, by locking a hidden file beside it.

    The lock needs a file of its own: NFS locks only a file that is open for writing, and SMB
    lets nobody read a locked one.
    """
    folder, name = os.path.split(os.path.realpath(path))
    lock, deadline = os.path.join(folder, f".{name[:100]}.lock"), time.monotonic() + _PATIENCE
    while True:
        try:
            descriptor = os.open(lock, os.O_RDWR | os.O_CREAT, 0o666)
        except (OSError, ValueError):
            # Go on unlocked: the write reports any fault in the folder, and checks for a race.
            yield
            return
        if _try_lock(descriptor) and _is_still_at(lock, descriptor):
            break
        os.close(descriptor)
        if time.monotonic() > deadline:
            raise FracasError(f'another command is still saving "{path}": try again')
        time.sleep(0.01)
    try:
        yield
    finally:
        # Windows cannot delete an open file. Elsewhere it must go while it is still locked.
        if sys.platform == "win32":
            os.close(descriptor)
        with suppress(OSError):
            os.unlink(lock)
        if sys.platform != "win32":
            os.close(descriptor)


def _is_still_at(path: str, descriptor: int) -> bool:
    """Whether the open file is still at `path`. The lock's last holder may have deleted it."""
    try:
        return os.path.samestat(os.stat(path), os.fstat(descriptor))
    except FileNotFoundError:
        return False


def _try_lock(descriptor: int) -> bool:
    """Try to lock. Return False if another process holds it, and True if locks are unsupported."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return not isinstance(error, BlockingIOError | PermissionError)
    return True

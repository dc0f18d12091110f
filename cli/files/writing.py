"""Writing a file so that a kill, a race or a full disk cannot damage it."""

import os
import re
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from fracas.cli.files.reading import reason
from fracas.core.errors import FracasError

_PATIENCE = 10.0
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 1.0)


def write_atomically(path: str, content: bytes, *, replace: bool = True) -> None:
    """Write a file whole or not at all. A replaced file keeps its owner, group and mode."""
    target = os.path.realpath(path)
    folder, name = os.path.split(target)
    temporary = os.path.join(folder, f".{name[:100]}.{os.urandom(4).hex()}.tmp")
    try:
        old = os.stat(target) if replace and os.path.exists(target) else None
        # A rename asks only whether the folder can be written, and root may write any file.
        if old and not (old.st_mode & 0o222 and os.access(target, os.W_OK)):
            raise PermissionError("the file is read-only for this account")
        # Nobody else may open the new file until it has the old one's mode.
        with open(temporary, "xb", opener=partial(os.open, mode=0o600 if old else 0o666)) as file:
            if old:
                _copy_permissions(old, file.fileno())
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if replace:
            _replace(temporary, target)
        else:
            _move_to_new_name(temporary, target)
    except OSError as error:
        raise FracasError(f'cannot write "{path}": {reason(error)}. Nothing was changed') from None
    finally:
        with suppress(OSError):
            os.unlink(temporary)
    _delete_leftovers(folder, name)
    # Not every system can sync a folder, and the file is whole either way.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _copy_permissions(old: os.stat_result, descriptor: int) -> None:
    """Give an open file another's group, owner and mode, as far as the system allows.

    Only root may give a file away, but any member of a group may choose that group.
    """
    if sys.platform != "win32":
        with suppress(OSError):
            os.fchown(descriptor, -1, old.st_gid)
        with suppress(OSError):
            os.fchown(descriptor, old.st_uid, -1)
        with suppress(OSError):
            os.fchmod(descriptor, stat.S_IMODE(old.st_mode))


def _delete_leftovers(folder: str, name: str) -> None:
    """Delete the temporary files that killed commands left while they wrote the file `name`."""
    leftover = rf"\.{re.escape(name[:100])}\.[0-9a-f]{{8}}\.tmp"
    with suppress(OSError):
        for other in os.listdir(folder):
            if other.endswith(".tmp") and re.fullmatch(leftover, other):
                os.unlink(os.path.join(folder, other))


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
    lock = os.path.join(folder, f".{name[:100]}.lock")
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            descriptor = _open_lock(lock)
        except (OSError, ValueError):
            # No file can be made in this folder, so the write will fail too, and say why.
            yield
            return
        if descriptor is not None:
            if _try_lock(descriptor) and _is_still_at(lock, descriptor):
                break
            os.close(descriptor)
        if time.monotonic() > deadline:
            raise FracasError(
                f'another command is still saving "{path}": try again. '
                f'If no command is running, delete "{lock}"'
            )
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


def _open_lock(lock: str) -> int | None:
    """Make a lock file that every account can open, or else open the one that is there.

    Return None if it is there but cannot be opened, since its maker may be about to change that.
    """
    try:
        descriptor = os.open(lock, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o666)
    except FileExistsError:
        # On a local disk, another account's file can be locked even if it can only be read.
        for access in (os.O_RDWR, os.O_RDONLY):
            with suppress(OSError):
                return os.open(lock, access)
        return None
    if sys.platform != "win32":
        with suppress(OSError):
            os.fchmod(descriptor, 0o666)  # The umask has taken some of these bits away.
    return descriptor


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

"""Finding the files that paths, wildcards and folders stand for."""

import glob
import os
from collections.abc import Callable, Iterator, Sequence

from fracas.cli.files.confinement import is_near, too_far
from fracas.cli.files.exclusions import Exclusions
from fracas.cli.files.reading import SAVED_SUFFIX, is_on_disk, no_such_file_hint
from fracas.cli.files.repository import Tracked, ignored_in
from fracas.core.errors import FracasError

OnError = Callable[[OSError], None]


def files_in(
    paths: Sequence[str], excluded: Exclusions, tracked: Tracked | None, on_error: OnError
) -> dict[str, bool]:
    """Each file once, and whether it was named, not found in a folder."""
    files: dict[str, tuple[str, bool]] = {}
    for path in (match for typed in paths for match in _expanded(typed)):
        if excluded.cover(path) or (tracked and is_on_disk(path) and path not in tracked):
            continue
        for file in _search(path, excluded, tracked, on_error) if os.path.isdir(path) else [path]:
            if not file.lower().endswith(SAVED_SUFFIX):
                real = os.path.realpath(file)
                files[real] = (file, file == path or files.get(real, ("", False))[1])
    return dict(files.values())


def refuse_far_matches(paths: Sequence[str]) -> None:
    """Refuse a wildcard that leads away from the first path, which `batch` takes as FILE."""
    for typed in paths[1:]:
        if not all(is_near(match, paths[0]) for match in _expanded(typed)):
            raise too_far(typed)


def _expanded(path: str) -> list[str]:
    """Windows' shells, and `batch`, leave `*` and `?` to the program."""
    if not is_on_disk(path) or not _is_missing(path):
        return [path]
    wild = "*" in path or "?" in path
    if wild and (matches := glob.glob(path.replace("[", "[[]"), recursive=True)):
        return sorted(matches)
    raise FracasError(f'cannot check "{path}": no such file or folder{no_such_file_hint(path)}')


def _is_missing(path: str) -> bool:
    """A file in a folder that is shut may well be there."""
    try:
        os.stat(path)
    except (OSError, ValueError) as error:
        return not isinstance(error, PermissionError)
    return False


def _search(
    top: str, excluded: Exclusions, tracked: Tracked | None, on_error: OnError
) -> Iterator[str]:
    ignored = set() if tracked else ignored_in(top)

    def wanted(path: str) -> bool:
        kept = path in tracked if tracked else os.path.normpath(path) not in ignored
        return kept and not excluded.match(path, top)

    for folder, folders, names in os.walk(top, onerror=on_error):
        ours = (name for name in folders if not name.startswith(".") and name != "node_modules")
        folders[:] = sorted(name for name in ours if wanted(os.path.join(folder, name)))
        for name in sorted(names):
            path = os.path.join(folder, name)
            # `._NAME` is the metadata that macOS leaves beside a file on other disks, and
            # `.#NAME` is the lock that Emacs does.
            if (
                name.lower().endswith(".toml")
                and not name.startswith(("._", ".#"))
                # One that cannot even be looked at is reported when it is opened.
                and (os.path.isfile(path) or not os.path.exists(path))
                and wanted(path)
            ):
                yield path.removeprefix(f".{os.sep}")

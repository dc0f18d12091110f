"""Finding rooms and saved fights on disk."""

import os
from collections.abc import Iterator, Sequence

from fracas.cli.files.confinement import is_near, too_far
from fracas.cli.files.reading import SAVED_SUFFIX, example_meant
from fracas.core.errors import FracasError, listed, quoted, suggestion


def saved_path(path: str) -> str:
    return (path[:-5] if path.lower().endswith(".toml") else path) + SAVED_SUFFIX


def owner_of(saved: str) -> str:
    """Return the path of the encounter file that a saved fight belongs to."""
    stem = saved.removesuffix(SAVED_SUFFIX)
    return stem if os.path.isfile(stem) else f"{stem}.toml"


def _entries(folder: str, *, below: bool) -> list[str]:
    """List the paths in a folder, but for hidden ones. `below` adds those of its own folders."""
    try:
        names = sorted(name for name in os.listdir(folder or os.curdir) if name[0] != ".")
    except (OSError, ValueError):
        return []
    paths = [os.path.join(folder, name) for name in names]
    folders = filter(os.path.isdir, paths) if below else ()
    return [*paths, *(path for inner in folders for path in _entries(inner, below=False))]


def toml_files(folder: str, *, below: bool = False) -> list[str]:
    """List the paths of a folder's TOML files, but for saved fights."""
    paths = _entries(folder, below=below)
    return [path for path in paths if path.endswith(".toml") and not path.endswith(SAVED_SUFFIX)]


def saved_fights_in(folder: str, *, below: bool = False) -> list[str]:
    return [path for path in _entries(folder, below=below) if path.endswith(SAVED_SUFFIX)]


def campaigns_in(folder: str) -> list[str]:
    """List the encounter files in a folder that have a saved fight."""
    return list(filter(os.path.isfile, map(owner_of, saved_fights_in(folder))))


def ownerless_fights(folder: str, rosters: list[str]) -> Iterator[tuple[str, str]]:
    """Yield each saved fight whose own file has gone, with advice. It may be one of `rosters`."""
    for path in saved_fights_in(folder):
        if os.path.exists(owner := owner_of(path)):
            continue
        advice = f"If that is now NAME.toml, rename {path} to {saved_path('NAME.toml')}."
        if len(rosters) == 1:
            advice = f"If that is now {rosters[0]}, rename {path} to {saved_path(rosters[0])}."
        yield path, f"{path} is the saved fight of {owner}, which has gone. {advice}"


def find_room(name: str, beside: Sequence[str], *, near: str | None = None) -> str:
    """Find a room in the working folder, or `beside` some files. `.toml` may be left off.

    `near` is the FILE of a line of `batch`, which confines the search.
    """
    folders = ["", *map(os.path.dirname, beside)]
    paths = [os.path.join(folder, name) + end for folder in folders for end in ("", ".toml")]
    allowed = [path for path in paths if near is None or is_near(path, near)]
    if found := next(filter(os.path.isfile, allowed), None):
        return found
    if name == "-" or example_meant(name):
        return name
    if allowed != paths:
        raise too_far(name)
    rooms = [os.path.basename(path).removesuffix(".toml") for path in toml_files(folders[-1])]
    hint = suggestion(name.removesuffix(".toml"), rooms)
    hint = hint or (f" The files here are {listed(rooms, 'and')}." if rooms else "")
    raise FracasError(f"there is no room {quoted(name)}.{hint}", unknown="room", choices=rooms)

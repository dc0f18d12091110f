"""Finding rooms and campaigns on disk."""

import glob
import os
from collections.abc import Sequence

from fracas.cli.files.confinement import is_near, too_far
from fracas.cli.files.reading import SAVED_SUFFIX, example_meant
from fracas.cli.files.saved_file import is_campaign
from fracas.core.errors import FracasError, listed, quoted, suggestion


def toml_files(folder: str) -> list[str]:
    """List the paths of a folder's TOML files, but for saved fights."""
    names = sorted(glob.glob("*.toml", root_dir=folder or None))
    return [os.path.join(folder, name) for name in names if not name.endswith(SAVED_SUFFIX)]


def campaigns_in(folder: str) -> list[str]:
    return [file for file in toml_files(folder) if is_campaign(file)]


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

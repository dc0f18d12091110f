"""Matching paths against `--exclude`, as git matches them against a .gitignore."""

import os
import re
from collections.abc import Sequence
from pathlib import Path


class _Pattern:
    def __init__(self, typed: str) -> None:
        self.excludes = not typed.startswith("!")
        bare = typed.removeprefix("!")
        self._path = os.path.abspath(bare)
        # A backslash separates folders on Windows. Elsewhere it escapes the next character.
        line = bare.replace(os.sep, "/")
        if not line.endswith("\\ "):
            line = line.rstrip(" ")
        self._only_folders = line.endswith("/")
        line = line.removesuffix("/")
        if "/" in line:
            self._glob = line.removeprefix("./").removeprefix("/")
        else:
            self._glob = f"**/{line}"

    def matches(self, path: str, names: Sequence[str]) -> bool:
        from wcmatch import glob

        if self._only_folders and not os.path.isdir(path):
            return False
        if os.path.abspath(path) == self._path:
            return True
        if self._glob.startswith("**/"):
            # To wcmatch, `**` does not stand for the `..` of a path that leads upwards.
            names = [re.sub(r"^(\.\.[/\\])+", "", name) for name in names]
        flags = glob.GLOBSTAR | glob.DOTGLOB | glob.CASE
        return any(glob.globmatch(name, self._glob, flags=flags) for name in names)


class Exclusions:
    """What `--exclude` names: paths, or patterns as in a .gitignore."""

    def __init__(self, patterns: Sequence[str]) -> None:
        self._last_first = [_Pattern(typed) for typed in reversed(patterns) if typed.strip("!/ ")]

    def match(self, path: str, top: str = "") -> bool:
        """Whether the last pattern that matches the path itself leaves it out.

        A pattern may start from the current folder, or from `top`, the one being searched.
        """
        if not self._last_first:
            return False
        names = [os.path.normpath(path), *([os.path.relpath(path, top)] if top else [])]
        names = [name for name in names if os.path.basename(name) not in ("", ".", "..")]
        return next(
            (pattern.excludes for pattern in self._last_first if pattern.matches(path, names)),
            False,
        )

    def cover(self, path: str) -> bool:
        """Whether the path is left out, or any folder that it names on the way."""
        return any(
            self.match(str(folder)) for folder in (path, *Path(os.path.normpath(path)).parents)
        )

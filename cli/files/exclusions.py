"""Matching paths against `--exclude`, as git matches them against a .gitignore."""

import os
import re
import warnings
from collections.abc import Sequence
from pathlib import Path

from fracas.core.errors import FracasError, quoted

# pathspec lets a pattern match all that is under a folder, and lets `X/**` match X. Either would
# override a `!`. With this after both the pattern and the path, it matches whole paths only.
_END = "\0"


class _Pattern:
    def __init__(self, typed: str) -> None:
        from pathspec import GitIgnoreSpec

        self.excludes = not typed.startswith("!")
        bare = typed.removeprefix("!")
        self._path = os.path.abspath(bare)
        line = bare.replace("\\", "/").removeprefix("./").rstrip(" ")
        self._only_folders = line.endswith("/")
        line = re.sub(r"(^|/)\*\*$", r"\1**/*", line.removesuffix("/"))
        try:
            if not bare:
                raise ValueError("put a name after the !")
            # Python warns of `[[]`, which is the way to match a bracket.
            with warnings.catch_warnings(action="ignore", category=FutureWarning):
                self._spec = GitIgnoreSpec.from_lines([line + _END])
        except (ValueError, re.error) as error:
            why = f"{error.msg}. Put the lower end first" if isinstance(error, re.error) else error
            raise FracasError(f"--exclude {quoted(typed)} is no pattern: {why}.") from None

    def matches(self, path: str, names: Sequence[str]) -> bool:
        if self._only_folders and not os.path.isdir(path):
            return False
        is_the_path = os.path.abspath(path) == self._path
        return is_the_path or any(self._spec.match_file(name + _END) for name in names)


class Exclusions:
    """What `--exclude` names: paths, or patterns as in a .gitignore."""

    def __init__(self, patterns: Sequence[str]) -> None:
        self._last_first = [_Pattern(typed) for typed in reversed(patterns) if typed]

    def match(self, path: str, top: str = "") -> bool:
        """Whether the last pattern that matches the path itself leaves it out.

        A pattern may start from the current folder, or from `top`, the one being searched.
        """
        if not self._last_first:
            return False
        names = [os.path.normpath(path), *([os.path.relpath(path, top)] if top else [])]
        names = [name for name in names if os.path.basename(name) not in ("", ".", "..")]
        return next((it.excludes for it in self._last_first if it.matches(path, names)), False)

    def cover(self, path: str) -> bool:
        """Whether the path is left out, or any folder that it names on the way."""
        return any(self.match(str(each)) for each in (path, *Path(os.path.normpath(path)).parents))

"""Keeping the paths on a line of `batch`, which other people may have typed, near its FILE."""

import os
from pathlib import Path

from fracas.core.errors import FracasError, quoted


def is_near(path: str, file: str) -> bool:
    """Whether a path is under the working folder or `file`'s folder, once links are followed.

    `file` may itself be a folder, as it is for `check`.
    """
    folder = file if os.path.isdir(file) else os.path.dirname(file)
    try:
        real = Path(os.path.realpath(path))
        return any(real.is_relative_to(os.path.realpath(top)) for top in (os.curdir, folder))
    except ValueError:  # No file can have such a name.
        return False


def too_far(typed: str) -> FracasError:
    return FracasError(
        f"batch takes only paths under the working folder or FILE's folder, not {quoted(typed)}"
    )

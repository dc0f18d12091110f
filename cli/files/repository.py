"""What the git repository round a file says of it."""

import os
import subprocess
from pathlib import Path

from fracas.cli.files.reading import reason
from fracas.core.errors import FracasError, quoted

# A repository's own settings could name a program for git to run as its file monitor.
_GIT = "git -c core.fsmonitor="
_LIST_IGNORED = "ls-files -z --others --ignored --exclude-standard --directory"
_LIST_TRACKED = "ls-files -z --cached --recurse-submodules -- :/"
# git sets these for a hook, and they hold only in the folder where the hook starts.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
# These change how git reads the paths in our commands. Magit sets the first for its hooks.
_PATHSPEC_VARIABLES = (
    "GIT_LITERAL_PATHSPECS",
    "GIT_GLOB_PATHSPECS",
    "GIT_NOGLOB_PATHSPECS",
    "GIT_ICASE_PATHSPECS",
)


def ignored_in(folder: str) -> set[str]:
    """The files and folders in it that git ignores. None if it is itself ignored, or has no git."""
    if not _root(Path(os.path.realpath(folder))):
        return set()
    try:
        listing = _git(_LIST_IGNORED, folder)
        # The listing also fails in a folder that lies within an ignored one.
        refused = listing.returncode and _git("check-ignore -q .", folder).returncode
    except OSError:
        return set()
    if refused and b"not a git repository" not in listing.stderr:
        raise FracasError(
            f"cannot tell what git ignores in {quoted(folder)}. Name the files to check, or mend "
            f"what git says: {_complaint(listing)}"
        )
    return {os.path.normpath(os.path.join(folder, name)) for name in _names(listing)}


class Tracked:
    """The files in the index of this folder's repository, and the folders that hold them.

    They are known by their inodes, since a path may reach one through a link or in another case.
    """

    def __init__(self) -> None:
        try:
            listing = _git(_LIST_TRACKED)
        except FileNotFoundError:
            raise FracasError("--tracked needs git, which cannot be run: install it.") from None
        except OSError as error:
            raise FracasError(f"--tracked needs git, which cannot start: {reason(error)}") from None
        if listing.returncode:
            raise FracasError(f"--tracked needs a repository, but git says: {_complaint(listing)}")
        files = list(map(Path, _names(listing)))
        folders = {folder for file in files for folder in file.parents}
        self._inodes = {_inode(path) for path in (*files, *folders)} - {None}

    def __contains__(self, path: str) -> bool:
        """A link counts only if what it leads to is tracked too."""
        return {_inode(path), _inode(os.path.realpath(path))} <= self._inodes

    def require(self, path: str) -> None:
        if path in self:
            return
        real = Path(os.path.realpath(path))
        root = _root(Path.cwd())
        if root and not real.is_relative_to(root):
            raise FracasError(
                f"{quoted(str(real))} is outside the repository: move it in, and use `git add`"
            )
        missing = os.path.relpath(real if _inode(path) in self._inodes else path)
        raise FracasError(f"git does not track {quoted(missing)}: add it with `git add`")


def from_root(path: str) -> str:
    """The path from the root of its repository, if it is in one, with `/` on any system."""
    whole = Path(os.path.abspath(path))
    root = _root(whole.parent)
    return (whole.relative_to(root) if root else Path(path)).as_posix()


def _root(folder: Path) -> Path | None:
    return next(
        (parent for parent in (folder, *folder.parents) if os.path.exists(parent / ".git")), None
    )


def _inode(path: str | Path) -> tuple[int, int] | None:
    try:
        found = os.lstat(path)
    except OSError:
        return None
    return found.st_dev, found.st_ino


def _git(arguments: str, folder: str | None = None) -> subprocess.CompletedProcess[bytes]:
    """Run git in English. With no `folder`, it sees the index that a commit gives its hook."""
    dropped = set(_PATHSPEC_VARIABLES)
    if folder:
        dropped.update(_HOOK_VARIABLES)
    env = {name: value for name, value in os.environ.items() if name not in dropped}
    return subprocess.run(
        f"{_GIT} {arguments}".split(),
        cwd=folder,
        env=env | {"LC_ALL": "C"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )


def _names(listing: subprocess.CompletedProcess[bytes]) -> list[str]:
    return [name for name in os.fsdecode(listing.stdout).split("\0") if name]


def _complaint(run: subprocess.CompletedProcess[bytes]) -> str:
    return " ".join(run.stderr.decode(errors="replace").split()).removeprefix("fatal: ")

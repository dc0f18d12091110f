"""Reading and writing the saved fight beside an encounter file."""

import gc
import os
from typing import TYPE_CHECKING, Any, ClassVar

from fracas.cli.files.reading import (
    SAVED_SUFFIX,
    is_on_disk,
    read_bytes,
)
from fracas.cli.files.rooms import saved_path
from fracas.cli.output.toml import to_toml
from fracas.core.errors import FracasError
from fracas.core.loading.document import Document, Refused, read_document
from fracas.core.loading.keys import FORMAT
from fracas.core.loading.loader import game_of

if TYPE_CHECKING:
    from fracas.core.campaign.campaign import Files
    from fracas.core.saving.saved_fight import SavedFight


LOST_BY_DELETING = (
    "Deleting it starts again, and loses the wounds, the rewards, the changes to sheets, whoever "
    "was added, the rooms that were visited, and the log."
)
_BYTES_BETWEEN_COLLECTIONS = 10_000_000


def check_new_name(path: str) -> None:
    """Refuse a name under which a new encounter file could not be written, or would not work."""
    if path.lower().endswith(SAVED_SUFFIX):
        raise FracasError(f"names that end in {SAVED_SUFFIX} are for saved fights: choose another")
    if not path or (os.path.exists(path) and not os.path.isfile(path)):
        raise FracasError(f'"{path}" is not an ordinary file: name one, or give - to print it')
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise FracasError(f'cannot write "{path}": there is no such folder')
    if os.path.exists(saved_path(path)):
        raise FracasError(
            f"{path} would go on from the old saved fight {saved_path(path)}: "
            f"choose another name. {LOST_BY_DELETING}"
        )


def check_output_name(path: str, *, force: bool) -> None:
    """Refuse a name for `-o` that would not work, or whose file only `--force` may replace."""
    check_new_name(path)
    if os.path.lexists(path) and not force:
        raise FracasError(f"{path} exists: add --force to replace it, or choose another name")


class SavedFile:
    """The saved fight beside a file, as it was when it was read."""

    _bytes_opened: ClassVar[int] = 0

    def __init__(self, argument: str) -> None:
        self.path = saved_path(argument) if is_on_disk(argument) else None
        self._content = self._read()
        self._free_earlier_copies(len(self._content or b""))

    @classmethod
    def _free_earlier_copies(cls, size: int) -> None:
        """Collect garbage now and then, since `play` and `batch` open the file for each command.

        Python's collector counts objects and not bytes, so it would let the copies pile up.
        """
        cls._bytes_opened += size
        if cls._bytes_opened > _BYTES_BETWEEN_COLLECTIONS:
            cls._bytes_opened = 0
            gc.collect()

    def _read(self) -> bytes | None:
        return read_bytes(self.path, -1) if self.path and os.path.exists(self.path) else None

    def read(self, files: "Files", *, to_write: bool) -> "SavedFight | None":
        """Parse the saved fight, or return None if there is none. An old format is migrated."""
        if self.path is None or self._content is None:
            return None
        from fracas.core.saving.saved_fight import read_saved

        game = game_of(files.document)
        try:
            document = _read_saved_text(self._content, self.path)
            if document.tree.get("format") not in range(1, FORMAT):
                return read_saved(document, game)
            from fracas.core.saving.migration import migrate

            return migrate(document, game, files, to_write=to_write)
        except Refused as refused:
            found = refused.findings[0]
            raise FracasError(
                f"the saved fight {found.path} is damaged or too new, at line {found.line}: "
                f"{found.message} It was left as it is: mend it. {LOST_BY_DELETING}"
            ) from None

    def write(self, table: dict[str, Any]) -> None:
        from fracas.cli.files.writing import write_atomically

        assert self.path
        if self._read() != self._content:
            raise FracasError(f"another command has changed {self.path}, so this was not saved")
        try:
            content = _saved_text(table).encode()
        except UnicodeEncodeError:
            raise FracasError(
                "a file of this fight has a name that is not UTF-8: rename it"
            ) from None
        write_atomically(self.path, content)
        self._content = content


def _read_saved_text(content: bytes, path: str) -> Document:
    """Parse a saved fight. For speed, cut out packed lines first if they are as we wrote them."""
    from fracas.core.saving.saved_fight import PACKED

    packed = {}
    for key in PACKED:
        before, opening, rest = content.partition(f"\n{key} = '''".encode())
        block, closing, after = rest.partition(b"'")
        if closing and block.isascii():
            packed[key] = tuple(block.decode().split())
            # Keep the newlines, so that messages have the right line numbers.
            content = before + opening + b"\n" * block.count(b"\n") + closing + after
    document = read_document(content, path)
    document.tree |= packed
    return document


def _saved_text(table: dict[str, Any]) -> str:
    """Format a saved fight as TOML. For speed, packed lines bypass the TOML writer."""
    from fracas.core.saving.saved_fight import PACKED

    head: dict[str, Any] = {key: table[key] for key in ("format", "system")}
    rest = {key: value for key, value in table.items() if key not in (*head, *PACKED)}
    blocks = ("\n".join([f"{key} = '''", *table[key], "'''\n"]) for key in PACKED)
    notice = "# A campaign saved by fracas. Its rewards, changes and log are nowhere else.\n"
    return "".join([notice, to_toml(head), *blocks, to_toml(rest)])

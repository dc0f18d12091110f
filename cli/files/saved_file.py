"""The saved fight beside an encounter file, and the files that its party came from."""

import math
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from fracas.cli.files.reading import (
    SAVED_SUFFIX,
    DocumentCache,
    example_meant,
    is_on_disk,
    is_same_file,
    read_bytes,
    relative,
)
from fracas.core.errors import FracasError
from fracas.core.loading.document import Document, Refused, read_document
from fracas.core.loading.sheets import mixes_roster_and_sheets
from fracas.core.saving.saved_fight import PACKED, SavedFight, party_from, read_saved, visit_of

if TYPE_CHECKING:
    from fracas.core.model.game import AnyGame


LOST_BY_DELETING = (
    "Deleting it starts again, and loses all wounds and the log; in a campaign, also the "
    "rewards, the changes to sheets, whoever was added, and the rooms that were visited."
)


def saved_path(path: str) -> str:
    return (path[:-5] if path.lower().endswith(".toml") else path) + SAVED_SUFFIX


def is_campaign(file: str) -> bool:
    """Whether a file's saved fight is a campaign. Only its first lines are read."""
    try:
        head = read_bytes(saved_path(file), 1000) if is_on_disk(file) else b""
    except (FracasError, ValueError):
        return False
    return re.search(rb"(?m)^campaign *= *true", head.replace(b"\0", b"")) is not None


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


class SavedFile:
    """The saved fight beside a file, as it was when it was read."""

    def __init__(self, argument: str, *, ignore: bool = False) -> None:
        self.owner = argument
        self.path = saved_path(argument) if is_on_disk(argument) and not ignore else None
        self.content = self._read()
        self.document = None
        if self.path and self.content is not None:
            with self._damage_reported():
                self.document = _read_saved_text(self.content, self.path)
        self._party_from = party_from(self.document) if self.document else ()

    @property
    def visit(self) -> int:
        return visit_of(self.document)

    @property
    def roster(self) -> str:
        """The file that this fight's party first came from."""
        return [self.owner, *self._party_files()][-1]

    def _read(self) -> bytes | None:
        return read_bytes(self.path, -1) if self.path and os.path.exists(self.path) else None

    @contextmanager
    def _damage_reported(self) -> Iterator[None]:
        try:
            yield
        except Refused as refused:
            found = refused.findings[0]
            raise FracasError(
                f"the saved fight {found.path} is damaged or too new, at line {found.line}: "
                f"{found.message} It was left as it is: mend it. {LOST_BY_DELETING}"
            ) from None

    def party_files(self) -> list[str]:
        """List the files that `--party` brought into this fight. Raise if one is gone."""
        if gone := self.missing_party_file():
            own = f". For its own party, FILE is {self.owner}" if is_campaign(self.owner) else ""
            raise FracasError(
                f"the saved fight {self.path} took its party from {gone}, which is gone: "
                f"say where it is now, by giving {self.owner} --party FILE{own}"
            )
        return self._party_files()

    def missing_party_file(self) -> str | None:
        files = self._party_files()
        return next((it for it in files if is_on_disk(it) and not os.path.exists(it)), None)

    def _party_files(self) -> list[str]:
        return [resolved_name(name, self.owner) for name in self._party_from]

    def fight(self, game: "AnyGame") -> SavedFight | None:
        with self._damage_reported():
            return read_saved(self.document, game) if self.document else None

    def write(self, table: dict[str, Any]) -> None:
        from fracas.cli.files.writing import write_atomically

        assert self.path
        if self._read() != self.content:
            raise FracasError(f"another command has changed {self.path}, so this was not saved")
        try:
            content = _saved_text(table).encode()
        except UnicodeEncodeError:
            raise FracasError(
                "a file of this fight has a name that is not UTF-8: rename it"
            ) from None
        write_atomically(self.path, content)
        self.content = content
        self._party_from = tuple(table.get("party_from", ()))


def _read_saved_text(content: bytes, path: str) -> Document:
    """Parse a saved fight. For speed, cut out packed lines first if they are as we wrote them."""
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
    first = ("format", "system", "campaign")
    head: dict[str, Any] = {key: table[key] for key in first if key in table}
    rest = {key: value for key, value in table.items() if key not in (*head, *PACKED)}
    blocks = ("\n".join([f"{key} = '''", *table[key], "'''\n"]) for key in PACKED)
    notice = "# A fight saved by fracas. Delete this file to start again.\n"
    if "campaign" in head:
        notice = "# A campaign saved by fracas. Its rewards, changes and log are nowhere else.\n"
    return "".join([notice, to_toml(head), *blocks, to_toml(rest)])


def to_toml(table: dict[str, Any]) -> str:
    import tomli_w

    return tomli_w.dumps(table)


def party_files(last_room: SavedFile, documents: DocumentCache, here: Document) -> list[str]:
    """List the files that make up the last room's party. Each replaces the previous roster."""
    if is_same_file(last_room.owner, here.identity) and last_room.missing_party_file():
        return []
    files = last_room.party_files()
    if not files or mixes_roster_and_sheets(documents.argument(last_room.owner)):
        files.insert(0, last_room.owner)
    if all(is_same_file(file, here.identity) for file in files):
        return []
    # Leave out this room, whose own sheets stay anyway, so that revisits do not grow the list.
    return [file for file in files[:-1] if not is_same_file(file, here.identity)] + files[-1:]


def has_moved_on(last_room: SavedFile, here: SavedFile) -> bool:
    """Whether the party of `last_room` has since come to `here`."""
    return here.visit > last_room.visit and is_same_file(here.roster, last_room.roster)


def where_the_party_is(file: str) -> str | None:
    """Find the room that a file's party has gone on to, or None if it has not left.

    It searches the file's folder, its roster's and the working folder, and one level below each.
    """
    import glob

    newest = start = SavedFile(file)
    for folder in {os.path.dirname(file), os.path.dirname(start.roster), ""}:
        for pattern in ("*", "*/*"):
            for path in glob.glob(os.path.join(glob.escape(folder), pattern + SAVED_SUFFIX)):
                owner = path.removesuffix(SAVED_SUFFIX)
                with suppress(FracasError):
                    room = SavedFile(owner if os.path.isfile(owner) else f"{owner}.toml")
                    if os.path.isfile(room.owner) and has_moved_on(newest, room):
                        newest = room
    return None if newest is start else newest.owner


def stored_names(files: list[str], owner: str) -> tuple[str, ...]:
    """Make paths relative to `owner`'s folder for saving, so that the folder can be moved."""
    folder = os.path.realpath(os.path.dirname(owner))

    def stored(file: str) -> str:
        if file == "-":
            return file
        if example := example_meant(file):
            return f"@{example}"
        name = relative(os.path.realpath(file), folder).replace(os.sep, "/")
        return f"./{name}" if name.startswith("@") else name

    return tuple(map(stored, files))


def resolved_name(stored: str, owner: str) -> str:
    """Turn one of `stored_names` back into a path from the working folder."""
    folder = os.path.realpath(os.path.dirname(owner))
    return stored if stored.startswith("@") else relative(os.path.join(folder, stored))


def written_at(saved_file: SavedFile) -> float:
    """Return when a fight was last written. A fight from stdin counts as the newest."""
    path = saved_file.path if saved_file.document else saved_file.owner
    if path == "-":
        return math.inf
    return os.stat(path).st_mtime_ns if path and os.path.exists(path) else 0

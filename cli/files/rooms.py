"""The files that a party's sheets come from, as it goes from room to room."""

import math
import os
from contextlib import suppress

from fracas.cli.files.reading import (
    SAVED_SUFFIX,
    DocumentCache,
    example_meant,
    is_same_file,
    relative,
)
from fracas.cli.files.saved_file import SavedFile
from fracas.core.encounter.document import Document
from fracas.core.encounter.entries import mixes_roster_and_sheets
from fracas.core.errors import FracasError


def party_files(last_room: SavedFile, documents: DocumentCache, here: Document) -> list[str]:
    """The files that make up the last room's party. Each replaces the roster of the one before."""
    files = last_room.party_files()
    if not files or mixes_roster_and_sheets(documents.argument(last_room.owner)):
        files.insert(0, last_room.owner)
    if all(is_same_file(file, here.identity) for file in files):
        return []
    # A room's own sheets stay in it anyway, so going to and fro does not lengthen the list.
    return [file for file in files[:-1] if not is_same_file(file, here.identity)] + files[-1:]


def has_moved_on(last_room: SavedFile, here: SavedFile) -> bool:
    """Whether the party of `last_room` has since come to `here`."""
    return here.visit > last_room.visit and is_same_file(here.roster, last_room.roster)


def where_the_party_is(file: str) -> str | None:
    """The room that a file's party has gone on to, if it has left.

    Saved fights are looked for beside the file and its roster, here, and one folder down.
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
    """As the saved fight of `owner` names them, so that the campaign's folder can be moved."""
    folder = os.path.realpath(os.path.dirname(owner))

    def stored(file: str) -> str:
        if file == "-":
            return file
        if example := example_meant(file):
            return f"@{example}"
        name = relative(os.path.realpath(file), folder).replace(os.sep, "/")
        return f"./{name}" if name.startswith("@") else name

    return tuple(map(stored, files))


def written_at(saved_file: SavedFile) -> float:
    """When a fight was last written. One from a pipe is being written now."""
    path = saved_file.path if saved_file.document else saved_file.owner
    if path == "-":
        return math.inf
    return os.stat(path).st_mtime_ns if path and os.path.exists(path) else 0

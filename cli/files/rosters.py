"""Telling rosters from rooms, and finding the roster whose party will enter each room."""

import os
from collections.abc import Sequence
from contextlib import suppress

from fracas.cli.files.reading import DocumentCache, is_on_disk
from fracas.cli.output.streams import note
from fracas.core.errors import FracasError, listed
from fracas.core.loading.includes import top_keys
from fracas.core.loading.loader import load
from fracas.core.loading.reader import Given, Reader
from fracas.core.model.fight.lineup import FOES, PARTY, SIDES


def _outline(file: str, documents: DocumentCache) -> dict[str, Given]:
    """Read a file's game, sides and bestiaries. A file that cannot be read has none."""
    try:
        return top_keys(Reader(), documents.argument(file), "system", "bestiary", *SIDES)
    except FracasError:
        return {}


def has_a_party(file: str) -> bool:
    return PARTY in _outline(file, DocumentCache())


def is_a_roster(file: str, documents: DocumentCache | None = None) -> bool:
    """Whether a file has a party and no foes."""
    outline = _outline(file, documents or DocumentCache())
    return PARTY in outline and FOES not in outline


def rosters_of_rooms(files: Sequence[str], documents: DocumentCache) -> dict[str, str]:
    """Map each file with no party to its game's one roster, in its folder or the nearest above.

    A bestiary is no room, and a roster that has an error is not used.
    """
    outlines = {file: _outline(file, documents) for file in files if is_on_disk(file)}
    games = {
        file: outline["system"].value for file, outline in outlines.items() if "system" in outline
    }
    rosters: dict[tuple[str, str], list[str]] = {}
    for file, game in games.items():
        if is_a_roster(file, documents):
            rosters.setdefault((_folders_up_from(file)[0], game), []).append(file)
    if not rosters:
        return {}
    usable = {
        found[0] for found in rosters.values() if len(found) == 1 and _loads(found[0], documents)
    }
    bestiaries = {path for file in outlines for path in _bestiaries_of(file, outlines[file])}
    chosen = {}
    rivals: dict[str, None] = {}
    for file, game in games.items():
        if PARTY in outlines[file] or os.path.realpath(file) in bestiaries:
            continue
        above = (rosters.get((folder, game)) for folder in _folders_up_from(file))
        nearest = next(filter(None, above), None)
        if nearest and nearest[0] in usable:
            chosen[file] = nearest[0]
        elif nearest and nearest[1:]:
            rivals[listed(nearest, "and")] = None
    for names in rivals:
        note(f"hint: {names} each have a party, so rooms are checked without one: use --party.")
    return chosen


def _folders_up_from(file: str) -> list[str]:
    folders = [os.path.dirname(os.path.abspath(file))]
    while (parent := os.path.dirname(folders[-1])) != folders[-1]:
        folders.append(parent)
    return folders


def _bestiaries_of(file: str, outline: dict[str, Given]) -> list[str]:
    given = outline.get("bestiary")
    names = given.value if given and given.valid else ()
    return [os.path.realpath(os.path.join(os.path.dirname(file), name)) for name in names]


def _loads(file: str, documents: DocumentCache) -> bool:
    with suppress(FracasError):
        load(documents.argument(file), documents.include)
        return True
    return False

"""Warnings about the other saved fights near a file, one of which may be the game that is meant."""

import os
import re
import shlex
from collections.abc import Iterator
from contextlib import suppress

from fracas.cli.fight.saving.campaign_files import CampaignFiles
from fracas.cli.fight.saving.saved_file import SavedFile
from fracas.cli.files.reading import is_same_file, read_bytes
from fracas.cli.files.rooms import (
    campaigns_in,
    owner_of,
    ownerless_fights,
    saved_fights_in,
    saved_path,
)
from fracas.cli.files.rosters import has_a_party
from fracas.core.errors import FracasError
from fracas.core.loading.loader import Loaded
from fracas.core.model.fight.lineup import PARTY


def warnings_about(file: str, loaded: Loaded, *, is_saved: bool) -> Iterator[str]:
    folder = os.path.dirname(file)
    if not loaded.encounter.places(PARTY):
        campaigns = [other for other in campaigns_in(folder) if has_a_party(other)]
    else:
        rosters = (document.name for document in loaded.party_files)
        campaigns = [roster for roster in rosters if os.path.exists(saved_path(roster))]
        if not is_saved and not loaded.party_files:
            yield from (f"warning: {words}" for _, words in ownerless_fights(folder, [file]))
        if room := _where_the_party_is(file):
            yield (
                f"warning: the party has gone on to {room}, whose saved fight has its wounds and "
                f"points. To go on from there: fracas play {shlex.quote(room)}"
            )
    if campaigns and not loaded.overlay.party_from:
        yield (
            f"hint: {campaigns[0]} is a campaign, and what happens here is no part of it. To bring "
            f"its party here: fracas enter {shlex.quote(campaigns[0])} {shlex.quote(file)}"
        )


def _where_the_party_is(file: str) -> str | None:
    """Find the latest room whose saved fight took its party from this file, if it is later still.

    Rooms are looked for in the file's folder, and one level below.
    """
    own = saved_path(file)
    others = [path for path in saved_fights_in(os.path.dirname(file), below=True) if path != own]
    if not others:
        return None
    takers = []
    for path in others:
        with suppress(FracasError, OSError):
            content = read_bytes(path, -1)
            if b"party_from" in content and _takes_its_party_from(owner_of(path), file):
                takers.append((_lateness(path), owner_of(path)))
    if not takers or (os.path.exists(own) and _lateness(own) > max(takers)[0]):
        return None
    return max(takers)[1]


def _takes_its_party_from(room: str, file: str) -> bool:
    files = CampaignFiles(room)
    saved = SavedFile(room).read(files, to_write=False)
    rosters = files.load(saved.snapshot.now.overlay).party_files if saved else []
    return any(is_same_file(roster.identity, file) for roster in rosters)


def _lateness(path: str) -> tuple[int, int, float]:
    """Order saved fights by their format, then by the party's moves, and then by the clock."""
    content = read_bytes(path, -1)
    found = [
        re.search(rb"(?m)^%b *= *([0-9]{1,9})" % key, content) for key in (b"format", b"visit")
    ]
    format, moves = (int(number[1]) if number else 0 for number in found)
    return format, moves or int(b"party_from" in content), os.path.getmtime(path)

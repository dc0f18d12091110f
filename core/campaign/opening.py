"""Opening a saved campaign against its files, which the GM may have edited or moved since."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from fracas.core.campaign.campaign import Campaign, Files
from fracas.core.campaign.hand_edits import follow_hand_edits, with_recruits_on_file
from fracas.core.campaign.sheets import Sheets
from fracas.core.errors import FracasError
from fracas.core.loading.document import OVERLAY, Refused
from fracas.core.loading.loader import Loaded
from fracas.core.loading.overlay import NOWHERE, Layer, Overlay, SheetPath
from fracas.core.model.fight.encounter import build_battle
from fracas.core.model.fight.lineup import FOES, PARTY, SIDES, SideName
from fracas.core.model.fight.names import fold_name
from fracas.core.model.fight.state import State
from fracas.core.saving.file_records import FileRecord, record_of
from fracas.core.saving.rooms_left import room_moved
from fracas.core.saving.snapshot import Snapshot

_MOST_LAPSES = 20


def open_campaign(
    snapshot: Snapshot, rooms: tuple[str, ...], files: Files, *, tolerant: bool
) -> Campaign:
    """Load a campaign's sheets, and follow what has changed in its files.

    If `tolerant`, a campaign whose room cannot be loaded is opened without that room.
    """
    snapshot = with_recruits_on_file(snapshot, files)
    overlay = _with_joiners_as_on_file(snapshot.now.overlay, files)
    notes: list[str] = []
    unsaved_rooms = []
    if new_room := _where_the_room_went(snapshot, files):
        notes.append(f"hint: the room {overlay.room} is {new_room} now.")
        unsaved_rooms.append(room_moved(overlay.room, new_room))
        start_overlay = snapshot.start.overlay.with_room_renamed(overlay.room, new_room)
        snapshot = snapshot._replace(start=snapshot.start._replace(overlay=start_overlay))
        overlay = overlay.with_room_renamed(overlay.room, new_room)
    fault = ""
    try:
        sheets = Sheets(load_what_fits(overlay, files, notes), files.load)
    except FracasError as error:
        fault = _fault_words(error)
        if not tolerant:
            raise error if fault == str(error) else FracasError(fault) from None
        load_party = partial(_load_without_the_room, files)
        sheets = Sheets(load_party(overlay), load_party)
    snapshot = snapshot._replace(now=snapshot.now._replace(overlay=sheets.overlay))
    campaign = Campaign(sheets, snapshot, rooms, tuple(unsaved_rooms), tuple(notes), fault=fault)
    campaign = follow_hand_edits(campaign, campaign.loaded_sides)
    return campaign._replace(sheets=campaign.sheets._replace(load=files.load))


def restarted(campaign: Campaign, files: Files, *, tolerant: bool) -> Campaign:
    """Take an open campaign back to the start of its present fight."""
    snapshot = campaign.snapshot.restarted()
    again = open_campaign(snapshot._replace(records={}), campaign.rooms, files, tolerant=tolerant)
    snapshot = again.snapshot._replace(records=snapshot.records)
    return campaign._replace(sheets=again.sheets, snapshot=snapshot, fault=again.fault)


def ready_to_save(campaign: Campaign, state: State, files: Files) -> Campaign:
    """Put a state in a campaign, and record what the files say, for `open_campaign` to compare."""
    loaded = campaign.sheets.loaded
    snapshot = campaign.snapshot._replace(now=campaign.snapshot.now.with_state(loaded, state))
    battle = build_battle(loaded.encounter, state)
    records = dict(snapshot.records)
    for side in campaign.loaded_sides:
        records[side] = record_of(loaded, battle, side, records.get(side, FileRecord()))
    contents = files.contents_of(loaded.overlay.room) or snapshot.room_contents
    return campaign._replace(snapshot=snapshot._replace(records=records, room_contents=contents))


def _with_joiners_as_on_file(overlay: Overlay, files: Files) -> Overlay:
    """Copy again each sheet that joined from a room. If it has gone, the last copy stays."""
    added = list(overlay.party.added)
    sources = dict(overlay.party.sources)
    for index, copy in enumerate(added):
        name = fold_name(str(copy.get("name")))
        if name not in sources:
            continue
        with suppress(FracasError):
            sheets = files.joiners_in(sources[name])
            named = [sheet for sheet in sheets if fold_name(sheet["name"]) == name]
            alike = [sheet for sheet in sheets if _but_for_name(sheet) == _but_for_name(copy)]
            unlinked = [sheet for sheet in alike if fold_name(sheet["name"]) not in sources]
            if len(found := named or unlinked) == 1:
                # Whoever came late to its room is with the party from the next room on.
                arrives = {"arrives"} - copy.keys()
                added[index] = {key: found[0][key] for key in found[0] if key not in arrives}
                sources[fold_name(found[0]["name"])] = sources.pop(name)
    return overlay._replace(party=overlay.party._replace(added=tuple(added), sources=sources))


def _but_for_name(sheet: Any) -> dict[str, Any]:
    return {key: value for key, value in sheet.items() if key not in ("name", "arrives")}


def _where_the_room_went(snapshot: Snapshot, files: Files) -> str | None:
    """If the file of the party's room has gone, find one with the same contents."""
    if not snapshot.room_contents or files.contents_of(snapshot.now.overlay.room) is not None:
        return None
    return files.room_with(snapshot.room_contents)


def load_what_fits(
    overlay: Overlay, files: Files, notes: list[str], sides: tuple[SideName, ...] = SIDES
) -> Loaded:
    """Load the files under an overlay. Drop any change by `set` that the files make impossible."""
    try:
        return files.load(overlay)
    except Refused:
        fitting = overlay
    dropped: list[str] = []
    for side in sides:
        # The party's changes are tried apart from the room, whose faults must not cost it any.
        trial = fitting._replace(room=NOWHERE, foes=Layer()) if side == PARTY else fitting
        layer = _fitting_layer(trial, side, files, dropped)
        fitting = fitting.with_layer(side, layer)
    loaded = files.load(fitting)
    notes += dropped
    return loaded


def _fitting_layer(overlay: Overlay, side: SideName, files: Files, dropped: list[str]) -> Layer:
    """Drop a side's changes one by one, for as long as that leaves fewer errors."""
    errors = _errors_under(overlay, files)
    for _ in range(_MOST_LAPSES):
        for change, layer in _without_each_change(overlay.layer(side), " ".join(errors)):
            fewer = _errors_under(overlay.with_layer(side, layer), files)
            if len(fewer) < len(errors):
                why = next(error for error in errors if error not in fewer)
                dropped.append(f"warning: set {change} no longer fits the files, and lapses. {why}")
                overlay = overlay.with_layer(side, layer)
                errors = fewer
                break
        else:
            break
    return overlay.layer(side)


def _errors_under(overlay: Overlay, files: Files) -> list[str]:
    try:
        files.load(overlay)
    except Refused as refused:
        return [finding.message for finding in refused.findings if finding.severity == "error"]
    return []


def _without_each_change(layer: Layer, errors: str) -> Iterator[tuple[str, Layer]]:
    """For each change that the errors may be about, yield its name and the layer without it."""
    changes: dict[tuple[str, SheetPath], None] = {}
    for (name, _), edits in layer.edits.items():
        if name in fold_name(errors) or (errors and ("name",) in edits):
            changes |= {(name, path): None for path in edits}
    for name, path in reversed(changes):
        edits_left = {
            who: {at: edit for at, edit in edits.items() if (who[0], at) != (name, path)}
            for who, edits in layer.edits.items()
        }
        yield f"{name} {'.'.join(path)}", layer._replace(edits=edits_left)
    for path in layer.rules if errors else ():
        rules_left = {at: edit for at, edit in layer.rules.items() if at != path}
        yield f"rules {'.'.join(path)}", layer._replace(rules=rules_left)


def _fault_words(error: FracasError) -> str:
    if not isinstance(error, Refused) or error.findings[0].path != OVERLAY:
        return str(error)
    return (
        f"what add or set gave no longer fits the files: {error.findings[0].message} "
        "Take back your last edit of them, or use undo."
    )


def _load_without_the_room(files: Files, overlay: Overlay) -> Loaded:
    """Load the party alone, or even its file alone. The overlay is kept whole, to be saved."""
    try:
        loaded = files.load(overlay._replace(room=NOWHERE).with_layer(FOES, Layer()))
    except Refused as refused:
        if refused.findings[0].path != OVERLAY:
            raise
        loaded = files.load(Overlay(room=NOWHERE, party_from=overlay.party_from))
    return loaded._replace(overlay=overlay)

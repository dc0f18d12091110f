"""Taking the party from one room to the next: `enter` and `leave`."""

from fracas.core.campaign.campaign import Campaign, Files
from fracas.core.campaign.events import Entered
from fracas.core.campaign.hand_edits import follow_hand_edits
from fracas.core.campaign.lost_names import lost_name_warnings
from fracas.core.campaign.opening import load_what_fits
from fracas.core.campaign.resting import rest_the_foes
from fracas.core.campaign.scene import Scene
from fracas.core.campaign.sheets import Sheets
from fracas.core.errors import FracasError
from fracas.core.loading.keys import CommonRules
from fracas.core.loading.overlay import NOWHERE, OWN_ROOM, Overlay
from fracas.core.loading.reader import Keys
from fracas.core.model.fight.encounter import build_battle
from fracas.core.model.fight.lineup import FOES, PARTY
from fracas.core.model.fight.names import fold_name
from fracas.core.saving.file_records import FileRecord, record_of
from fracas.core.saving.lasting import foe_stays_behind
from fracas.core.saving.rooms_left import (
    MAX_DEPARTURES,
    LeftRoom,
    RoomTables,
    latest_visits,
    read_left_room,
    room_moved,
)
from fracas.core.saving.snapshot import Snapshot


def go_to(scene: Scene, room: str, *, again: bool = False) -> None:
    """Begin a new fight in a room, or in none. `again` fills a visited room afresh."""
    old_room = scene.sheets.overlay.room
    if len(scene.campaign.rooms) >= MAX_DEPARTURES:
        raise FracasError(
            f"a campaign has at most {MAX_DEPARTURES:,} rooms: start another with roster -o"
        )
    if room == old_room != NOWHERE and not again:
        raise FracasError("the party is in that room already: add --again to fill it afresh")
    old_battle = scene.battle
    unfinished = old_battle.winner is None and old_battle.has_foes and old_battle.round > 0
    told = len(scene.events)

    old_battle.leave()
    if old_room != NOWHERE:
        scene.unsaved_rooms.append(as_left(scene.as_campaign()).table())
    last_visit = None if room == NOWHERE else _last_visit(scene, room)
    overlay = with_party_in(room, scene.sheets, scene.files)
    if last_visit and not again:
        _return_to(scene, overlay, last_visit)
    else:
        moment = scene.next_fight(foes={})._replace(overlay=overlay)
        scene.snapshot = _with_room_recorded(scene, room, FileRecord())
        scene.go_on(moment)
    scene.campaign = scene.campaign._replace(fault="")
    scene.save_as_the_start()

    entered = Entered(
        room=None if room == NOWHERE else room,
        title=None if room == NOWHERE else scene.encounter.title,
        first_visit=room != NOWHERE and last_visit is None,
        again=again,
        unfinished=unfinished,
        rules=_own_rules(scene.sheets),
        notes=scene.encounter.document.get("notes"),
    )
    scene.events.insert(told, entered)


def as_left(campaign: Campaign) -> LeftRoom:
    """Describe the party's room as it will be when the party has gone."""
    snapshot = campaign.snapshot
    loaded = campaign.sheets.loaded
    game = loaded.encounter.game
    record = snapshot.records.get(FOES, FileRecord())
    if not campaign.fault:
        record = record_of(loaded, build_battle(loaded.encounter, campaign.state), FOES, record)
    return LeftRoom(
        room=loaded.overlay.room,
        layer=loaded.overlay.foes,
        marks={who: foe_stays_behind(game, marked) for who, marked in snapshot.now.foes.items()},
        record=record,
        contents=snapshot.room_contents,
        rested=loaded.overlay.rested,
    )


def visited_as(room: str, visits: RoomTables, files: Files) -> str | None:
    """Return the name under which the party last left a room, or None if it was never there.

    A room with the same contents as a visited one whose file has gone is that room.
    """
    if room in visits:
        return room
    contents = files.contents_of(room)
    alike = [
        name for name, visit in visits.items() if contents and visit.get("contents") == contents
    ]
    gone = [name for name in alike if files.contents_of(name) is None]
    same_file_name = [name for name in gone if name.rpartition("/")[2] == room.rpartition("/")[2]]
    return next(iter(same_file_name or gone), None)


def _last_visit(scene: Scene, room: str) -> LeftRoom | None:
    visits = latest_visits(scene.campaign.rooms, scene.unsaved_rooms)
    name = visited_as(room, visits, scene.files)
    if name is None:
        # A party that came from another file was played with a saved fight for each room.
        return scene.files.fight_saved_in(room) if scene.sheets.overlay.party_from else None
    if name != room:
        scene.notes.append(f"hint: this room was {name}.")
        scene.unsaved_rooms.append(room_moved(name, room))
    return read_left_room(visits[name], scene.encounter.game)._replace(room=name)


def _return_to(scene: Scene, overlay: Overlay, visit: LeftRoom) -> None:
    """Go on with a room's foes as they were left, but for any edits and the time since."""
    game = scene.encounter.game
    overlay = overlay._replace(foes=visit.layer).with_room_renamed(visit.room, overlay.room)
    loaded = load_what_fits(overlay, scene.files, scene.notes, sides=(FOES,))
    overlay = loaded.overlay.without_ambush(loaded.written_rules[1])
    foes = {who: foe_stays_behind(game, marked) for who, marked in visit.marks.items()}
    moment = scene.next_fight(foes)._replace(overlay=overlay)
    snapshot = _with_room_recorded(scene, overlay.room, visit.record)._replace(now=moment)
    found = follow_hand_edits(Campaign(scene.reloaded(overlay), snapshot), [FOES])
    scene.notes += (*found.notes, *lost_name_warnings(found, [FOES]))
    scene.snapshot = found.snapshot
    scene.go_on(found.snapshot.now, found.sheets)
    if visit.rested is not None and overlay.rested > visit.rested:
        rest_the_foes(scene, overlay.rested - visit.rested)


def _with_room_recorded(scene: Scene, room: str, foes: FileRecord) -> Snapshot:
    records = {**scene.snapshot.records, FOES: foes}
    contents = scene.files.contents_of(room) or ""
    return scene.snapshot._replace(records=records, room_contents=contents)


def with_party_in(room: str, sheets: Sheets, files: Files) -> Overlay:
    """Return the overlay for a room with fresh foes. Sheets that the room adds join the party."""
    overlay = sheets.overlay.moved(room)
    if room in (NOWHERE, OWN_ROOM):
        return overlay
    names = {fold_name(sheet.name) for sheet in sheets.loaded.unedited[PARTY]}
    names |= {fold_name(str(sheet.get("name"))) for sheet in overlay.party.added}
    joiners = [sheet for sheet in files.joiners_in(room) if fold_name(sheet["name"]) not in names]
    party = overlay.party._replace(
        added=(*overlay.party.added, *joiners),
        sources={**overlay.party.sources, **{fold_name(sheet["name"]): room for sheet in joiners}},
    )
    return overlay._replace(party=party)


def _own_rules(sheets: Sheets) -> dict[str, object]:
    """Return the switches that the present room has and the campaign does not."""
    encounter = sheets.loaded.encounter
    usual = sheets.campaign_rules()
    keys = Keys(CommonRules, encounter.game.rules).by_name
    rules = encounter.document.get("rules", {}).items()
    return {key: value for key, value in rules if value != usual.get(key, keys[key].default)}

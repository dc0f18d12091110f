"""Taking the party of a campaign from one room to the next."""

from collections.abc import Mapping

from fracas.core.campaign.events import Entered
from fracas.core.campaign.resting import rest_the_foes
from fracas.core.campaign.scene import Scene
from fracas.core.campaign.sheets import Sheets
from fracas.core.errors import FracasError
from fracas.core.loading.keys import CommonRules
from fracas.core.loading.overlay import NOWHERE, Layer, Overlay
from fracas.core.loading.reader import Keys
from fracas.core.loading.sheets import as_written, sheet_keys_of
from fracas.core.model.fight.battle import AnyBattle
from fracas.core.model.fight.encounter import Encounter
from fracas.core.model.fight.lineup import PARTY, Identity
from fracas.core.model.fight.names import fold_name
from fracas.core.model.fight.state import Marked, State
from fracas.core.saving.party import carried
from fracas.core.saving.rooms_left import MAX_DEPARTURES, placed, recall, remember, without_ambush


def go_to(scene: Scene, room: str, *, again: bool = False) -> None:
    """Begin a new fight in a room, or in none. `again` fills a room afresh."""
    leaving, overlay, was = scene.battle, scene.sheets.overlay, scene.encounter
    rooms_left = scene.files.rooms_left
    if len(rooms_left) >= MAX_DEPARTURES:
        raise FracasError(
            f"a campaign has at most {MAX_DEPARTURES:,} rooms: start another with roster -o"
        )
    if room == overlay.room != NOWHERE and not again:
        raise FracasError("the party is in that room already: add --again to fill it afresh")
    leaving.leave()
    if overlay.room != NOWHERE:
        scene.room_left = remember(was, leaving.state(), overlay).table()
    visited_before = None if room == NOWHERE else recall(rooms_left, room, was.game)
    memory = None if again else visited_before

    sheets = scene.reloaded(overlay.moved(room)._replace(foes=memory.layer if memory else Layer()))
    arrived = _with_those_who_join(sheets)
    arrived = without_ambush(arrived, sheets.loaded.written_rules[1]) if memory else arrived
    if arrived != sheets.overlay:
        sheets = scene.reloaded(arrived)

    place = len(scene.events)
    scene.stage(
        sheets, lambda encounter: next_fight(encounter, leaving, memory.marks if memory else {})
    )
    if memory and memory.rested is not None and overlay.rested > memory.rested:
        rest_the_foes(scene, overlay.rested - memory.rested)
    scene.begin_fight()
    scene.snapshot = scene.snapshot._replace(visit=(scene.snapshot.visit or 0) + 1)
    entered = Entered(
        room=None if room == NOWHERE else room,
        title=None if room == NOWHERE else scene.encounter.title,
        first_visit=room not in (NOWHERE, overlay.room) and visited_before is None,
        again=again,
        unfinished=leaving.winner is None and leaving.has_foes and leaving.round > 0,
        rules=_own_rules(scene.sheets),
    )
    scene.events.insert(place, entered)


def next_fight(encounter: Encounter, last: AnyBattle, foes: Mapping[Identity, Marked]) -> State:
    """Return the state at round 0 of a campaign's next fight."""
    combatants = carried(encounter, last, campaign=True) | placed(foes, encounter)
    return State(seed=last.opening.seed, combatants=combatants, fight=last.opening.fight + 1)


def _with_those_who_join(sheets: Sheets) -> Overlay:
    """Copy into the party the sheets that a room adds to it, unless the party has their names."""
    overlay, encounter = sheets.overlay, sheets.loaded.encounter
    names = {encounter.combatants[place].identity[0] for place in encounter.places(PARTY)}
    keys = sheet_keys_of(encounter.game.key)
    new = (
        as_written(it.given, keys)
        for it in sheets.loaded.joining
        if fold_name(it.name) not in names
    )
    return overlay._replace(party=overlay.party._replace(added=(*overlay.party.added, *new)))


def _own_rules(sheets: Sheets) -> dict[str, object]:
    """Return the switches that the present room has and the campaign does not."""
    encounter, usual = sheets.loaded.encounter, sheets.campaign_rules()
    keys = Keys(CommonRules, encounter.game.rules).by_name
    rules = encounter.document.get("rules", {}).items()
    return {key: value for key, value in rules if value != usual.get(key, keys[key].default)}

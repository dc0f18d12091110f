"""What `set` and `remove` do to names and sides."""

from collections.abc import Sequence

from fracas.core.campaign.events import Forgotten, SheetSet
from fracas.core.campaign.hand_edits import changed_totals, follow_hand_edits
from fracas.core.campaign.lost_names import LostName, lost_as
from fracas.core.campaign.moving_marks import (
    with_members_moved,
    with_names_changed,
    with_new_totals,
    without_members,
    without_orders_at,
)
from fracas.core.campaign.scene import Scene
from fracas.core.errors import FracasError
from fracas.core.loading.overlay import Edit, Edits, Overlay
from fracas.core.loading.sheets import as_written, sheet_keys_of
from fracas.core.model.actions.summoning import dismiss
from fracas.core.model.fight.lineup import Identity, SideName, other_side
from fracas.core.model.fight.names import FOE_SUFFIX, fold_name
from fracas.core.model.fight.state import Marked
from fracas.core.saving.file_records import FileRecord, groups_on_file
from fracas.core.saving.snapshot import Moment

_OF_ITS_OLD_SIDE = ("ordered", "ordered_once", "tallied", "joined")
"""The marks that somebody who changes sides leaves behind."""
_OF_ITS_GROUP = ("count", "first_number", "arrives")


def join(scene: Scene, lost: Sequence[LostName], new_name: str) -> None:
    """Give the state of those whose sheet has gone to a sheet that the files have now."""
    loaded = scene.sheets.loaded
    side = lost[0].side
    places = scene.encounter.name_index().find(new_name, shortened=True)
    if scene.encounter.combatants[places[0]].side != side:
        raise FracasError(f"{lost[0].name} was of the {side}, and {new_name} is not")
    if len(places) < len(lost):
        raise FracasError(f"{lost[0].group} is a group: name one member, as in {lost[0].group} 1")
    name = loaded.sheets[places[0]].origin.name
    heirs = {one.who: loaded.origins[place] for one, place in zip(lost, places, strict=False)}
    if len(places) > 1 and {one.who[1] for one in lost} <= {loaded.origins[at][1] for at in places}:
        heirs = {one.who: (fold_name(name), one.who[1]) for one in lost}
    snapshot = scene.snapshot._replace(now=scene.now)
    before = snapshot.records.get(side, FileRecord()).groups.get(lost[0].who[0])
    after = groups_on_file(loaded, side)[fold_name(name)]
    if before:
        # A number that the new sheet gives differently was copied there as the total.
        for total in changed_totals(before, after):
            snapshot = with_new_totals(snapshot, side, after._replace(name=before.name), total)
    snapshot = with_members_moved(snapshot, side, lambda who: heirs.get(who, who), name)
    snapshot = snapshot._replace(now=with_names_changed(snapshot.now, {lost[0].group: name}))
    sheets = scene.reloaded(snapshot.now.overlay)
    dead = snapshot.records[side].dead & set(heirs.values())
    only_the_dead = snapshot._replace(records={side: FileRecord(dead=dead)})
    followed = follow_hand_edits(
        scene.campaign._replace(sheets=sheets, snapshot=only_the_dead), [side]
    )
    scene.events.append(SheetSet(name, "name", lost[0].name, name))
    scene.snapshot = snapshot
    scene.go_on(followed.snapshot.now, sheets)


def forget(scene: Scene, name: str) -> bool:
    """Drop the state of a name that has left the files. Return False if there is no such name.

    If a new name has just taken over that state, the new name starts afresh.
    """
    snapshot = scene.snapshot._replace(now=scene.now)
    lost = lost_as(name, snapshot, scene.sheets.loaded)
    if lost:
        side = lost[0].side
        members = {one.who for one in lost}
        name = lost[0].name if len(lost) == 1 else lost[0].group
    elif fold_name(name) in scene.campaign.renamed:
        side, new = scene.campaign.renamed[fold_name(name)]
        departed = snapshot.now.overlay.layer(side).departed
        members = {who for who in (*scene.sheets.loaded.origins, *departed) if who[0] == new}
    else:
        return False
    scene.snapshot = without_members(snapshot, side, members)
    scene.events.append(Forgotten(name))
    scene.go_on(scene.snapshot.now)
    return True


def change_sides(scene: Scene, places: Sequence[int]) -> None:
    """Move combatants to the other side, with their sheets as they stand, wounds and effects."""
    movers = {scene.encounter.combatants[place].name for place in places}
    for fighter in scene.battle.summonable:
        if fighter.summons and fighter.summons.by in movers:
            dismiss(scene.battle, fighter, "dropped")
    moment = scene.now
    for place in places:
        combatant = scene.encounter.combatants[place]
        moment = without_orders_at(_on_the_other_side(scene, moment, place), combatant.name)
        scene.events.append(
            SheetSet(combatant.name, "side", combatant.side, other_side(combatant.side))
        )
    scene.go_on(moment)


def _on_the_other_side(scene: Scene, moment: Moment, place: int) -> Moment:
    """Copy a combatant's sheet to the other side under its own name, and take it off its own."""
    combatant = scene.encounter.combatants[place]
    origin = scene.sheets.loaded.origins[place]
    side = combatant.side
    new_side = other_side(side)
    name = _free_name(scene, moment, new_side, combatant.name.replace(FOE_SUFFIX, ""))
    who = (fold_name(name), 1)
    written = scene.sheets.written(place).items()
    sheet = {key: value for key, value in written if key not in _OF_ITS_GROUP} | {"name": name}

    marks = dict(moment.marks(side))
    own = marks.pop(origin).marks
    kept = {mark: value for mark, value in own.items() if mark not in _OF_ITS_OLD_SIDE}
    moment = moment.with_marks(side, marks)
    moment = moment.with_marks(new_side, {**moment.marks(new_side), who: Marked(name, kept)})

    layer = moment.overlay.layer(side)
    overlay = moment.overlay.with_layer(side, layer._replace(departed=(*layer.departed, origin)))
    return moment._replace(overlay=_with_sheet(scene, overlay, new_side, who, sheet))


def _free_name(scene: Scene, moment: Moment, side: SideName, name: str) -> str:
    """Return a name that nobody on a side has: the given one, or that with a letter after it."""
    loaded = scene.sheets.loaded
    departed = moment.overlay.layer(side).departed
    taken = {who[0] for who in moment.marks(side) if who not in departed}
    taken |= {
        fold_name(loaded.encounter.combatants[at].name) for at in loaded.encounter.places(side)
    }
    letters = (f"{name} {chr(code)}" for code in range(ord("B"), ord("Z") + 1))
    free = next((option for option in (name, *letters) if fold_name(option) not in taken), None)
    if free is None:
        raise FracasError(f"the {side} has too many called {name}: first set another name")
    return free


def _with_sheet(
    scene: Scene, overlay: Overlay, side: SideName, who: Identity, sheet: dict[str, object]
) -> Overlay:
    """Put a sheet on a side. One who comes back gets its old sheet, with any changes as edits."""
    layer = overlay.layer(side)
    old = (one for one in scene.sheets.loaded.unedited[side] if fold_name(one.name) == who[0])
    if who not in layer.departed or (base := next(old, None)) is None:
        departed = tuple(member for member in layer.departed if member != who)
        layer = layer._replace(added=(*layer.added, sheet), departed=departed)
        return overlay.with_layer(side, layer)
    was = as_written(base.given, sheet_keys_of(scene.encounter.game.key))
    changed = (key for key in {**was, **sheet} if was.get(key) != sheet.get(key))
    edits: Edits = {
        (key,): Edit(sheet.get(key), was.get(key)) for key in changed if key not in _OF_ITS_GROUP
    }
    layer = layer._replace(
        edits={**layer.edits, who: edits},
        departed=tuple(member for member in layer.departed if member != who),
    )
    return overlay.with_layer(side, layer)

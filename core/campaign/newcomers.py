"""Combatants who come into a fight, step out of it, and come back."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from fracas.core.campaign.events import Added
from fracas.core.campaign.lost_names import lost_names
from fracas.core.campaign.scene import Scene
from fracas.core.campaign.sheet_library import SheetLibrary
from fracas.core.campaign.sheets import Sheets
from fracas.core.campaign.situation import Situation
from fracas.core.campaign.wanted import (
    Newcomers,
    Wanted,
    read_characters,
    read_groups,
    rolled_sheets_for,
    sheets_for,
)
from fracas.core.campaign.who import places_of
from fracas.core.errors import FracasError
from fracas.core.loading.document import MAX_COMBATANTS, TOO_MANY_COMBATANTS
from fracas.core.loading.overlay import Layer, Overlay
from fracas.core.model.actions.affecting import end_effect
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.lineup import AWAY, DEAD, FLED, FOES, PARTY, SIDES, Identity, SideName
from fracas.core.model.fight.names import fold_name, singulars
from fracas.core.model.fight.state import Marked
from fracas.core.model.orders.order import FLEE
from fracas.core.saving.lasting import foe_stays_behind


def add(scene: Scene, words: Sequence[str]) -> list[str]:
    """Bring back those who are named or, if none is out, add fresh ones. Return their names."""
    library = SheetLibrary(scene.sheets, scene.files)
    names = []
    groups = []
    for wanted in read_groups(words, library.knows):
        if not wanted.how_many and not wanted.keys and (out := _those_out(scene, library, wanted)):
            _bring_back(scene, out)
            names += [fighter.name for fighter in out]
        else:
            fresh = sheets_for(scene, library, wanted)
            if not (wanted.how_many or wanted.keys or wanted.side):
                _refuse_the_partys_dead(scene, fresh)
            groups += fresh
    scene.notes += library.dropped
    return names + add_groups(scene, groups, library.entries)


def _refuse_the_partys_dead(scene: Scene, groups: Sequence[Newcomers]) -> None:
    """Refuse to answer `add bran`, for a dead Bran, with a copy of him among the foes."""
    names = {fold_name(group.sheet["name"]) for group in groups}
    for member in scene.battle.party.members:
        if member.status == DEAD and fold_name(member.name) in names:
            raise FracasError(
                f"{member.name} is dead. For a fresh copy, give a count: add party 1 {member.name}"
            )


def add_rolled(scene: Scene, words: Sequence[str]) -> list[str]:
    """Make new characters by the book, add them, and return their names."""
    library = SheetLibrary(scene.sheets, scene.files)
    characters = read_characters(words)
    groups: list[Newcomers] = []
    for wanted in characters:
        side = wanted.side or characters[0].side
        groups += rolled_sheets_for(scene, library, wanted._replace(side=side))
    return add_groups(scene, groups, {})


def add_groups(scene: Scene, groups: Sequence[Newcomers], entries: Mapping[str, Any]) -> list[str]:
    """Add fresh combatants, and return their names. `entries` are a catalog that they may need."""
    if len(scene.battle.fighters) + sum(group.how_many for group in groups) > MAX_COMBATANTS:
        raise FracasError(TOO_MANY_COMBATANTS)
    names = []
    for side in SIDES:
        if own := [group for group in groups if group.side == side]:
            names += _add_to(scene, side, own, entries)
    return names


def _add_to(
    scene: Scene, side: SideName, groups: Sequence[Newcomers], entries: Mapping[str, Any]
) -> list[str]:
    """Add fresh combatants to a side. A new foe begins a new fight, unless one is going on."""
    battle = scene.battle
    overlay = scene.sheets.overlay
    overlay = overlay._replace(catalog={**entries, **overlay.catalog})
    layer = overlay.layer(side)
    known = {*_origins(scene.sheets, side), *layer.departed}
    overlay = overlay.with_layer(side, _with_added(layer, groups, known))
    new_fight = side == FOES and (battle.winner == PARTY or not battle.has_foes)
    sheets = scene.reloaded(_ambush_over(scene, overlay) if new_fight else overlay)
    new = {who: place for who, place in _origins(sheets, side).items() if who not in known}
    names = [sheets.loaded.encounter.combatants[place].name for place in new.values()]
    _refuse_lost_names(scene, side, new.keys())
    scene.events.append(Added(names, side, new_fight))

    moment = scene.next_fight(_beaten(scene)) if new_fight else scene.now
    # A foe of the same name who has left the file may have left its wounds behind.
    fresh = {who: Marked(sheets.loaded.sheets[place].origin.name, {}) for who, place in new.items()}
    scene.go_on(moment.with_marks(side, {**moment.marks(side), **fresh}), sheets)
    if new_fight:
        scene.save_as_the_start()
    return names


def _refuse_lost_names(scene: Scene, side: SideName, new: Collection[Identity]) -> None:
    """Refuse a new member of the party who would overwrite the state that is kept for its name."""
    for lost in lost_names(scene.snapshot, scene.sheets.loaded) if side == PARTY else ():
        if lost.side == PARTY and lost.who in new:
            raise FracasError(
                f"{lost.name} left the file, and the state is kept: put that sheet back, "
                f"or first drop the state with remove {lost.name}"
            )


def _origins(sheets: Sheets, side: SideName) -> dict[Identity, int]:
    """Return the place of each on a side, under the name and number that its own sheet gives."""
    encounter = sheets.loaded.encounter
    places = (place for place in encounter.places(side) if not encounter.combatants[place].on_call)
    return {sheets.loaded.origins[place]: place for place in places}


def _with_added(layer: Layer, groups: Sequence[Newcomers], known: Iterable[Identity]) -> Layer:
    """Copy sheets into a layer. Each is numbered after the last `known` of its name."""
    added = list(layer.added)
    edits = layer.edits
    last = dict(sorted(known))
    for _, sheet, count in groups:
        key = fold_name(sheet["name"])
        first = last.get(key, 0) + 1
        last[key] = first + count - 1
        numbers = {"count": count, "first_number": first}
        added.append(sheet | {name: number for name, number in numbers.items() if number > 1})
        edits = {who: own for who, own in edits.items() if who[0] != key or who[1] < first}
    return layer._replace(added=tuple(added), edits=edits)


def _ambush_over(scene: Scene, overlay: Overlay) -> Overlay:
    """Take away a room's ambush once a fight there has been won."""
    if scene.battle.winner != PARTY or "ambush" not in scene.encounter.document.get("rules", {}):
        return overlay
    scene.notes.append("hint: the ambush is over. For another, use: set rules ambush=foes")
    return overlay.without_ambush(scene.sheets.loaded.written_rules[1])


def _beaten(scene: Scene) -> dict[Identity, Marked]:
    """Return the marks of the last fight's foes, who take no part in the next."""
    for foe in scene.battle.foes.members:
        if foe.status != AWAY:
            foe.dead = foe.status == DEAD
            foe.whereabouts = "beaten"
    game = scene.encounter.game
    return {who: foe_stays_behind(game, marked) for who, marked in scene.now.foes.items()}


def _those_out(scene: Scene, library: SheetLibrary, wanted: Wanted) -> list[AnyFighter]:
    """Find those who are wanted and are away or have fled. A whole name beats first letters."""
    who = wanted.name or wanted.side or ""
    name_index = scene.encounter.name_index()
    places: Sequence[int] | None = next(
        filter(None, map(name_index.exact, singulars(fold_name(who)))), None
    )
    if places is None and not library.has(who):
        try:
            places = places_of(scene.encounter, who)
        except FracasError:
            return []
    fighters = (scene.battle.fighters[place] for place in places or ())
    out = (
        fighter
        for fighter in fighters
        if fighter.status in (AWAY, FLED) and fighter.whereabouts != "beaten"
    )
    return [
        fighter
        for fighter in out
        if wanted.side in (None, fighter.side) and not fighter.is_uncalled
    ]


def _bring_back(scene: Scene, fighters: Sequence[AnyFighter]) -> None:
    for fighter in fighters:
        fighter.fled = False
        fighter.whereabouts = "here" if fighter.combatant.away else None
        if FLEE in fighter.ordered:
            fighter.ordered = ()
        for name in [name for name, effect in fighter.active.items() if effect.effect.flees]:
            end_effect(scene.battle, fighter, name)
        scene.battle.refresh(fighter)
        flee_at = fighter.combatant.flee_at
        if flee_at is not None and fighter.health <= flee_at:
            scene.notes.append(
                f"warning: {fighter.name} has flee_at = {flee_at}, and will flee again."
            )
    side = "party " if fighters[0].side == PARTY else ""
    group = fighters[0].combatant.group
    scene.notes.append(f"hint: this brings {group} back. For a fresh one, use add {side}1 {group}")


def remove(scene: Situation, who: str) -> None:
    """Send combatants away. If the last of the party steps out, the party has not lost."""
    battle = scene.battle
    chosen = scene.choose(who, left_out=(DEAD, FLED, AWAY))
    was_up = bool(battle.party.standing or battle.party.absent)
    for fighter in chosen.fighters:
        if fighter.status in (DEAD, AWAY):
            raise FracasError(f"{fighter.name} is {fighter.status} already")
        fighter.fled = False
        fighter.whereabouts = "away"
        battle.refresh(fighter)
    # A summons leaves with its summoner, so it does not keep the party in the fight.
    if (
        was_up
        and all(member.summons for member in battle.party.standing)
        and not battle.party.absent
    ):
        for fighter in chosen.fighters:
            fighter.whereabouts = "withdrew" if fighter.side == PARTY else "away"

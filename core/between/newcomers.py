"""Combatants who come into a fight, step out of it, and come back."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from fracas.core.between.events import Added
from fracas.core.between.rooms import next_fight
from fracas.core.between.scene import Scene, same_fight
from fracas.core.between.who import places_of
from fracas.core.errors import FracasError
from fracas.core.model.affecting import end_effect
from fracas.core.model.fighter import AnyFighter
from fracas.core.model.lineup import AWAY, DEAD, FLED, FOES, PARTY, Identity, SideName
from fracas.core.model.names import FOE_SUFFIX, fold_name
from fracas.core.model.orders import FLEE
from fracas.core.model.state import Marked
from fracas.core.saving.room_memory import remember, without_ambush

_NOT_COPIED = ("count", "first_number", "arrives", "away", "wounds")


def add(scene: Scene, side: SideName, sheets: Sequence[tuple[dict[str, Any], int]]) -> list[str]:
    """Add so many of each sheet. A new foe begins a new fight, unless one is going on."""
    battle, overlay = scene.battle, scene.sheets.overlay
    new_fight = side == FOES and (battle.winner == PARTY or not battle.has_foes)
    last: dict[str, int] = {}
    for place in scene.encounter.places(side):
        who = scene.encounter.combatants[place]
        last[who.identity[0].removesuffix(FOE_SUFFIX)] = who.number
    known = {(it.side, it.combatant.identity) for it in battle.fighters}

    added = list(overlay.layer(side).added)
    edits = dict(overlay.layer(side).edits)
    for sheet, count in sheets:
        key = fold_name(str(sheet["name"]))
        first = last.get(key, 0) + 1
        last[key] = first + count - 1
        numbers = {
            "count": count if count > 1 else None,
            "first_number": first if first > 1 else None,
        }
        added.append(sheet | {name: number for name, number in numbers.items() if number})
        edits = {who: it for who, it in edits.items() if who[0] != key or who[1] < first}
    if (
        battle.winner == PARTY
        and new_fight
        and overlay.foes.rules == scene.snapshot.start_overlay.foes.rules
    ):
        overlay = without_ambush(overlay, scene.sheets.loaded.written_rules[1])
    overlay = overlay.with_layer(
        side, overlay.layer(side)._replace(added=tuple(added), edits=edits)
    )

    told = len(scene.events)
    if new_fight:
        foes = _beaten(scene)
        scene.stage(scene.reloaded(overlay), lambda encounter: next_fight(encounter, battle, foes))
        scene.begin_fight()
    else:
        _reopen(scene, side)
        state, before = battle.state(), scene.encounter
        scene.stage(scene.reloaded(overlay), partial(same_fight, before, state))
    members = scene.battle.sides[side].members
    names = [it.name for it in members if (side, it.combatant.identity) not in known]
    scene.events.insert(told, Added(names, side, new_fight))
    return names


def copied(sheet: Mapping[str, Any]) -> dict[str, Any]:
    """Return a sheet without the keys that belong to its own encounter."""
    return {key: value for key, value in sheet.items() if key not in _NOT_COPIED}


def _beaten(scene: Scene) -> dict[Identity, Marked]:
    """Return the marks of the last fight's foes, who take no part in the next."""
    for foe in scene.battle.foes.members:
        if foe.status != AWAY:
            foe.whereabouts = "beaten"
    return dict(remember(scene.encounter, scene.battle.state(), scene.sheets.overlay).marks)


def _reopen(scene: Scene, side: SideName) -> None:
    for fighter in scene.battle.sides[side].members:
        if fighter.whereabouts == "withdrew":
            fighter.whereabouts = "away"


def those_out(scene: Scene, who: str, side: SideName | None) -> list[AnyFighter]:
    """Find those of WHO who are away or have fled, and so could come back."""
    try:
        fighters = [scene.battle.fighters[place] for place in places_of(scene.encounter, who)]
    except FracasError:
        return []
    out = (it for it in fighters if it.status in (AWAY, FLED) and it.whereabouts != "beaten")
    return [fighter for fighter in out if side in (None, fighter.side)]


def bring_back(scene: Scene, fighters: Sequence[AnyFighter]) -> None:
    for fighter in fighters:
        _reopen(scene, fighter.side)
        fighter.fled, fighter.whereabouts = False, "here" if fighter.combatant.away else None
        if FLEE in fighter.ordered:
            fighter.ordered = ()
        for name in [name for name, it in fighter.active.items() if it.effect.flees]:
            end_effect(scene.battle, fighter, name)
        scene.battle.refresh(fighter)
        flee_at = fighter.combatant.flee_at
        if flee_at is not None and fighter.health <= flee_at:
            scene.notes.append(
                f"warning: {fighter.name} has flee_at = {flee_at}, and will flee again."
            )


def remove(scene: Scene, who: str) -> None:
    """Send combatants away. If the last of the party steps out of a fight, nobody wins it."""
    battle, chosen = scene.battle, scene.choose(who, left_out=(DEAD, FLED, AWAY))
    was_fighting = battle.winner is None and battle.has_foes
    for fighter in chosen.fighters:
        if fighter.status in (DEAD, AWAY):
            raise FracasError(f"{fighter.name} is {fighter.status} already")
        fighter.fled, fighter.whereabouts = False, "away"
        battle.refresh(fighter)
    # A summons leaves with its summoner, so it does not keep the party in the fight.
    if was_fighting and all(it.summons for it in battle.party.standing) and not battle.party.absent:
        for fighter in chosen.fighters:
            fighter.whereabouts = "withdrew" if fighter.side == PARTY else "away"

"""What lasts from one fight to the next."""

from collections.abc import Mapping
from typing import Any

from fracas.core.model.fight.battle import AnyBattle
from fracas.core.model.fight.encounter import Encounter
from fracas.core.model.fight.lineup import DEAD, PARTY, Identity
from fracas.core.model.fight.state import Marked, MarkName, State
from fracas.core.model.game import AnyGame

_LASTING: tuple[MarkName, ...] = (
    "damage", "spent", "dead", "perished", "whereabouts", "gifts", "rested",
)  # fmt: skip


def lasting_marks(game: AnyGame) -> tuple[str, ...]:
    return (*_LASTING, *game.lasting)


def member_moves_on(game: AnyGame, marked: Marked) -> Marked:
    """Keep what one of the party takes to its next fight, such as effects with rounds left."""
    if marked.mark("summons"):
        return Marked(marked.group, {})
    effects = (marked.mark("effects") or {}).items()
    kept = {name: active for name, active in effects if active.travels or active.rounds}
    return _only(marked, lasting_marks(game), {"effects": kept})


def foe_stays_behind(game: AnyGame, marked: Marked) -> Marked:
    """Keep what a foe still has when the party comes back. Its effects end, unless they last.

    An effect that was given for a time lasts too.
    """
    if marked.mark("summons"):
        return Marked(marked.group, {})
    effects = {
        name: active
        for name, active in (marked.mark("effects") or {}).items()
        if not active.kept_by
        and (active.round_seconds or (active.travels and active.rounds is None))
    }
    has_arrived = int(bool(marked.mark("joined")))
    return _only(
        marked, (*lasting_marks(game), "fled"), {"effects": effects, "joined": has_arrived}
    )


def _only(marked: Marked, names: tuple[str, ...], more: Mapping[str, Any]) -> Marked:
    kept = {name: mark for name, mark in marked.marks.items() if name in names}
    return Marked(marked.group, kept | {name: mark for name, mark in more.items() if mark})


def state_at_the_end(battle: AnyBattle) -> State:
    """Freeze a fight that is being left. The party's dead stay dead under any other rules."""
    state = battle.state()
    combatants = dict(state.combatants)
    for fighter in battle.party.members:
        if fighter.status == DEAD:
            who = fighter.combatant.identity
            combatants[who] = combatants[who]._replace(
                marks={**combatants[who].marks, "dead": True}
            )
    return state._replace(combatants=combatants)


def carried(encounter: Encounter, earlier: AnyBattle) -> dict[Identity, Marked]:
    """Return the marks that the party of an encounter brings from an earlier fight."""
    marks = state_at_the_end(earlier).combatants
    members = {fighter.combatant.identity for fighter in earlier.party.members} & marks.keys()
    party = (encounter.combatants[place].identity for place in encounter.places(PARTY))
    return {who: member_moves_on(encounter.game, marks[who]) for who in party if who in members}

"""Carrying the party's state from one room (encounter) to the next."""

from typing import NamedTuple

from fracas.core.model.fight.battle import AnyBattle
from fracas.core.model.fight.encounter import Encounter
from fracas.core.model.fight.lineup import DEAD, PARTY, Identity
from fracas.core.model.fight.state import UNMARKED, Marked, MarkName, State
from fracas.core.model.game import AnyGame
from fracas.core.saving.saved_fight import Snapshot, marks_in

_LASTING: tuple[MarkName, ...] = (
    "damage",
    "spent",
    "dead",
    "perished",
    "whereabouts",
    "gifts",
    "rested",
)


def lasting_marks(game: AnyGame, *, campaign: bool) -> tuple[str, ...]:
    return (*_LASTING, *game.lasting, *(game.campaign_marks if campaign else ()))


def carried(
    encounter: Encounter, earlier: AnyBattle, *, campaign: bool = False
) -> dict[Identity, Marked]:
    """Return the marks that each party member carries from an earlier fight into this one.

    In a `campaign`, every effect that has rounds left goes along too.
    """
    party, names = {}, lasting_marks(encounter.game, campaign=campaign)
    state = earlier.state()
    dead = {it.combatant.identity for it in earlier.party.members if it.status == DEAD}
    for place in encounter.places(PARTY):
        combatant = encounter.combatants[place]
        marked = state.combatants.get(combatant.identity, UNMARKED)
        if marked.mark("summons"):
            party[combatant.identity] = Marked(combatant.group, {})
            continue
        lasting = {name: mark for name, mark in marked.marks.items() if name in names}
        effects = (marked.mark("effects") or {}).items()
        if kept := {n: it for n, it in effects if it.travels or (campaign and it.rounds)}:
            lasting["effects"] = kept
        if combatant.identity in dead:
            lasting["dead"] = True
        party[combatant.identity] = Marked(combatant.group, lasting)
    return party


class LastRoom(NamedTuple):
    """The fight that a party is brought from."""

    battle: AnyBattle
    """The party as that room left it, under that room's rules."""
    campaign: bool
    party_from: tuple[str, ...]
    """The files that hold the party's sheets, as the next room names them."""
    visit: int | None
    """As `Snapshot.visit`: None for a `[state]` in an encounter file."""
    written_later: bool
    """Whether that room's file is newer than the next room's. Used if `visit` cannot decide."""


def bring_party(encounter: Encounter, here: Snapshot, last: LastRoom) -> Snapshot:
    """Update a snapshot with the party's newest state. Doing it twice changes nothing."""
    party = carried(encounter, last.battle, campaign=last.campaign)
    state, start = here.state, party
    # An unplayed room takes the party's state from the room before it, but not from an older one.
    if not here.begun and (here.visit or 0) <= (last.visit or 0) + 1:
        arriving = party
    elif _is_newer(last, here, State(combatants=party)):
        # A member who never left this room is missing from the last room's state.
        left = last.battle.opening.combatants if here.begun else party
        arriving = {who: each for who, each in party.items() if who in left}
    elif last.party_from == here.party_from:
        return here
    else:
        came = {who: each for who, each in here.start.combatants.items() if who in party}
        staying = {*came, *marks_in(state)}
        arriving = {who: each for who, each in party.items() if who not in staying}
        start = party | came
    if not here.begun:
        kept = {who: each for who, each in state.combatants.items() if who in party}
        state = State(seed=state.seed, combatants=kept)
    if here.overlay.is_campaign:
        start = {**here.start.combatants, **start}
    return here._replace(
        state=state._replace(combatants={**state.combatants, **arriving}),
        start=State(combatants=start, fight=state.fight),
        party_from=last.party_from,
        visit=max(here.visit or 0, (last.visit or 0) + 1),
    )


def _is_newer(last: LastRoom, here: Snapshot, brought: State) -> bool:
    if last.campaign and last.written_later:
        return True
    if last.visit is not None and here.visit is not None and last.visit != here.visit:
        return last.visit > here.visit
    already_brought = bool(here.visit) and marks_in(brought) == marks_in(here.start)
    return last.written_later and not already_brought


def missing_from_file(encounter: Encounter, state: State) -> list[str]:
    """List the combatants that have saved state but are no longer in the encounter."""
    present = {combatant.identity for combatant in encounter.combatants}
    return [
        marked.group if identity[1] == 1 else f"{marked.group} {identity[1]}"
        for identity, marked in state.combatants.items()
        if identity not in present
    ]

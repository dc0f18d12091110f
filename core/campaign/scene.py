"""A fight between rounds, while the GM changes it."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any, NamedTuple, Protocol

from fracas.core.campaign.orders import apply_standing_orders, standing_orders_in
from fracas.core.campaign.sheets import Sheets
from fracas.core.campaign.who import read_who
from fracas.core.dice.sources import Dice
from fracas.core.errors import FracasError, listed, quoted
from fracas.core.loading.document import OVERLAY, Document, Refused
from fracas.core.loading.overlay import OWN_ROOM, Overlay
from fracas.core.model.actions import summoning
from fracas.core.model.audit.actions import unknown_key
from fracas.core.model.fight import events
from fracas.core.model.fight.encounter import Encounter, build_battle
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.lineup import FLED, GONE, PARTY, Status
from fracas.core.model.fight.names import FOE_SUFFIX
from fracas.core.model.fight.referee import referee_of
from fracas.core.model.fight.state import Marked, State
from fracas.core.saving.saved_fight import Snapshot


class PoolChange(NamedTuple):
    name: str
    pool: str
    before: int
    after: int


class Chosen(NamedTuple):
    fighters: list[AnyFighter]
    """In file order, without duplicates."""
    by_name: set[AnyFighter]
    """The fighters that were named individually, not through a group or a side."""


class Files(Protocol):
    """What a campaign's commands need of the files, which only `cli` can open."""

    @property
    def rooms_left(self) -> Sequence[str]: ...

    def sources(self) -> list[Document]:
        """List the files that sheets and tables are looked for in, before any bestiary."""

    def include(self, name: str, within: Document) -> Document: ...

    def include_typed(self, name: str, within: Document) -> Document:
        """Open a file that a command names, and that no file of the GM's vouches for."""

    def room_named(self, name: str) -> str:
        """Find a room, and return its path from the campaign's file."""


class Scene:
    """A battle between rounds, with the sheets that it is built from and all that the GM did."""

    def __init__(
        self,
        sheets: Sheets,
        snapshot: Snapshot,
        dice: Dice,
        sheet_dice: Dice | None,
        files: Files,
        *,
        campaign: bool = False,
        leaving: bool = False,
    ) -> None:
        """`sheet_dice` roll the numbers that sheets give as dice. With none, means are used.

        Nothing is rolled for a room that the party is `leaving`.
        """
        self.dice, self._sheet_dice, self.files = dice, sheet_dice, files
        if campaign and not sheets.overlay.is_campaign:
            overlay = sheets.overlay._replace(room=OWN_ROOM)
            sheets = sheets._replace(loaded=sheets.loaded._replace(overlay=overlay))
        self.events: list[object] = []
        self.changes: list[PoolChange] = []
        self.notes: list[str] = []
        """Warnings and hints for the GM."""
        self.file_warnings: list[str] = []
        """Warnings about the files that this step has opened."""
        self.room_left: dict[str, Any] | None = None
        """What the campaign is to remember of the room that the party has just left."""
        self._seat(sheets if leaving else self._rolled(sheets), lambda _: snapshot.state)
        self.snapshot = snapshot.with_rolls(self.sheets.overlay)
        """As the step found it, but for its rolls and the start of any new fight."""

    def stage(self, sheets: Sheets, state_for: Callable[[Encounter], State]) -> None:
        """Go on with other sheets, and with the state that `state_for` gives their encounter."""
        self._seat(self._rolled(sheets), state_for)

    def _rolled(self, sheets: Sheets) -> Sheets:
        sheets, rolls = sheets.rolled(self._sheet_dice)
        self.events += rolls
        return sheets

    def _seat(self, sheets: Sheets, state_for: Callable[[Encounter], State]) -> None:
        self.sheets, encounter = sheets, sheets.loaded.encounter
        state = state_for(encounter)
        self.encounter = apply_standing_orders(encounter, standing_orders_in(state))[0]
        self.battle = build_battle(self.encounter, state)
        self.referee = referee_of(encounter.game, self.battle)
        self.battle.emit = self.events.append

    def reloaded(self, overlay: Overlay) -> Sheets:
        """Load the sheets under a changed overlay. Refuse it, or warn of it, as `check` would."""
        try:
            sheets = self.sheets.under(overlay)
        except Refused as refused:
            first = refused.findings[0]
            # A fault in a room's file is reported at its place there.
            if overlay.room != self.sheets.overlay.room and first.path != OVERLAY:
                raise
            raise first.as_error() from None
        known = {warning.message for warning in self.sheets.loaded.warnings}
        for warning in sheets.loaded.warnings:
            if warning.message in known:
                continue
            if warning.path == OVERLAY and warning.code == "dice-range":
                raise FracasError(warning.message)
            typed = warning.path == OVERLAY
            lines = self.notes if typed else self.file_warnings
            line = f"warning: {warning.message}" if typed else str(warning)
            lines += [] if line in lines else [line]
        return sheets

    def change_sheets(self, overlay: Overlay) -> None:
        """Go on under another overlay. Everybody keeps their marks, and any new status is told."""
        state, before = self.battle.state(), self.encounter
        was = {it.combatant.identity: it.status for it in self.battle.fighters}
        self.stage(self.reloaded(overlay), partial(same_fight, before, state))
        for fighter in self.battle.fighters:
            if (old := was.get(fighter.combatant.identity)) not in (None, fighter.status):
                self.events.append(events.Status(fighter.name, fighter.status, old))

    def begin_fight(self) -> None:
        """Make the scene as it stands the start that `reset` goes back to."""
        start = self.battle.state()
        marked = {who: each for who, each in start.combatants.items() if each.marks}
        start = start._replace(seed=None, combatants=marked)
        self.snapshot = self.snapshot._replace(start=start, start_overlay=self.sheets.overlay)

    def choose(self, who: str, left_out: Collection[Status] = GONE) -> Chosen:
        """Find the fighters that WHO names. A group or a side omits those who are `left_out`."""
        fighters, by_name = self.battle.fighters, set()
        regrouped = self.sheets.overlay.is_campaign and self.battle.winner is not None
        places: set[int] = set()
        for named in read_who(self.encounter, self.encounter.name_index(), who):
            if named.kind == "one":
                by_name.add(fighters[named.places[0]])
                places.update(named.places)
            for fighter in (fighters[place] for place in named.places):
                back = regrouped and fighter.side == PARTY and fighter.status == FLED
                if back or fighter.status not in left_out:
                    places.add(fighter.index)
        if not places:
            raise FracasError(f"{quoted(who)} has nobody who is not {listed(left_out)}")
        return Chosen([fighters[place] for place in sorted(places)], by_name)

    def value_of(self, fighter: AnyFighter, key: str) -> int:
        """Return a fighter's own value of an `@` key that the GM typed, or raise if it has none."""
        if fault := unknown_key(key, fighter.combatant, self.encounter.game.dialect):
            raise FracasError(f"{fighter.name}: the sum {fault}")
        return fighter.value_of(key)

    def close(self) -> Snapshot:
        summoning.settle(self.battle)
        self.battle.end_round()
        return self.snapshot._replace(state=self.battle.state(), overlay=self.sheets.overlay)


def same_fight(before: Encounter, state: State, after: Encounter) -> State:
    """Keep each combatant's marks, even if a change gives it another name."""
    state = _with_casters_renamed(before, state, after)
    old, new = ({it.identity: it.side for it in each.combatants} for each in (before, after))
    if all(new.get(who) == side for who, side in old.items()):
        return state
    from fracas.core.saving.rooms_left import foes_marks, placed

    party = {
        who: it for who, it in state.combatants.items() if old.get(who) == new.get(who) == PARTY
    }
    return state._replace(combatants=party | placed(foes_marks(before, state), after))


def _with_casters_renamed(before: Encounter, state: State, after: Encounter) -> State:
    """Update who keeps up each effect and summons, as when a lone Witch becomes Witch 1."""

    def names(encounter: Encounter) -> dict[object, str]:
        return {
            (it.side, it.group.removesuffix(FOE_SUFFIX), it.number): it.name
            for it in encounter.combatants
        }

    new = names(after)
    renamed = {name: new[who] for who, name in names(before).items() if new.get(who, name) != name}
    if not renamed:
        return state

    def updated(marked: Marked) -> Marked:
        marks = dict(marked.marks)
        if summons := marked.mark("summons"):
            marks["summons"] = summons._replace(by=renamed.get(summons.by, summons.by))
        if effects := marked.mark("effects"):
            marks["effects"] = {
                name: it._replace(kept_by=renamed.get(it.kept_by, it.kept_by))
                for name, it in effects.items()
            }
        return marked._replace(marks=marks)

    return state._replace(combatants={who: updated(it) for who, it in state.combatants.items()})

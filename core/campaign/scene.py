"""A campaign between rounds, while one command of the GM's changes it."""

from fracas.core.campaign.campaign import Campaign, Files
from fracas.core.campaign.moving_marks import with_names_changed
from fracas.core.campaign.orders import apply_standing_orders, standing_orders_in
from fracas.core.campaign.sheets import Sheets
from fracas.core.campaign.situation import Situation
from fracas.core.dice.sources import Dice
from fracas.core.errors import FracasError
from fracas.core.loading.document import OVERLAY, Finding, Refused
from fracas.core.loading.loader import Loaded
from fracas.core.loading.overlay import Overlay
from fracas.core.model.actions import summoning
from fracas.core.model.fight import events
from fracas.core.model.fight.encounter import build_battle
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.lineup import DEAD, Identity, SideName
from fracas.core.model.fight.round import announce_level
from fracas.core.model.fight.state import State
from fracas.core.saving.lasting import member_moves_on, state_at_the_end
from fracas.core.saving.snapshot import Moment, SideMarks


class Scene(Situation):
    """A battle between rounds, with the sheets that it is built from and the campaign round it."""

    def __init__(
        self,
        campaign: Campaign,
        dice: Dice,
        sheet_dice: Dice | None,
        files: Files,
        *,
        leaving: bool = False,
    ) -> None:
        """`sheet_dice` roll the numbers that sheets give as dice. With none, those stay dice.

        Nothing is rolled for a room that the party is `leaving`.
        """
        super().__init__(dice)
        self.campaign = campaign
        """The campaign as the command found it."""
        self.sheet_dice = sheet_dice
        self.files = files
        self.file_warnings: list[str] = []
        """Warnings about the files that this step has opened."""
        self.unsaved_rooms = list(campaign.unsaved_rooms)
        sheets = campaign.sheets if leaving else self._with_dice_rolled(campaign.sheets)
        self.snapshot = campaign.snapshot.with_rolls(sheets.overlay)
        """The campaign when the battle was last built. For the battle as it stands, use `now`."""
        self._build_battle(sheets)
        party = self.battle.party.members
        self._levels_due = {self.origin_of(member): member.level_due() for member in party}

    @property
    def now(self) -> Moment:
        return self.snapshot.now.with_state(self.sheets.loaded, self.battle.state())

    def go_on(self, moment: Moment, sheets: Sheets | None = None) -> None:
        """Go on from another moment. Load its `sheets`, unless the caller has them."""
        sheets = self._with_dice_rolled(sheets or self.reloaded(moment.overlay))
        if new_names := _changed_names(self.sheets.loaded, sheets.loaded):
            moment = with_names_changed(moment, new_names)
        self.snapshot = self.snapshot._replace(now=moment._replace(overlay=sheets.overlay))
        self._build_battle(sheets)

    def go_on_from(self, state: State) -> None:
        """Go on with the same sheets, and another state."""
        self.go_on(self.snapshot.now.with_state(self.sheets.loaded, state), self.sheets)

    def change_sheets(self, overlay: Overlay) -> None:
        """Go on under another overlay. Everybody keeps their marks, and any new status is told."""
        before = {self.origin_of(fighter): fighter.status for fighter in self.battle.fighters}
        self.go_on(self.now._replace(overlay=overlay))
        for fighter in self.battle.fighters:
            was = before.get(self.origin_of(fighter), fighter.status)
            if was != fighter.status:
                self.events.append(events.Status(fighter.name, fighter.status, was))

    def origin_of(self, fighter: AnyFighter) -> tuple[SideName, Identity]:
        """Return what a fighter is known by, however `set` renames it or its place shifts."""
        return fighter.side, self.sheets.loaded.origins[fighter.index]

    def _with_dice_rolled(self, sheets: Sheets) -> Sheets:
        if self.sheet_dice is None:
            return sheets
        sheets, rolls = sheets.rolled(self.sheet_dice)
        self.events += rolls
        return sheets

    def _build_battle(self, sheets: Sheets) -> None:
        self.sheets = sheets
        state = self.snapshot.now.state_for(sheets.loaded)
        encounter = apply_standing_orders(sheets.loaded.encounter, standing_orders_in(state))[0]
        self.use_battle(encounter, build_battle(encounter, state))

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
            if warning.message not in known:
                self._warn(warning)
        return sheets

    def _warn(self, warning: Finding) -> None:
        if warning.path != OVERLAY:
            lines = self.file_warnings
            line = str(warning)
        elif warning.code == "dice-range":
            raise FracasError(warning.message)
        else:
            lines = self.notes
            line = f"warning: {warning.message}"
        if line not in lines:
            lines.append(line)

    def next_fight(self, foes: SideMarks) -> Moment:
        """Return round 0 of the campaign's next fight, with what lasts of the party."""
        game = self.encounter.game
        ended = self.snapshot.now.with_state(self.sheets.loaded, state_at_the_end(self.battle))
        party = {who: member_moves_on(game, marked) for who, marked in ended.party.items()}
        progress = State(seed=ended.progress.seed, fight=ended.progress.fight + 1)
        return Moment(progress, party, foes, ended.overlay)

    def save_as_the_start(self) -> None:
        """Make the scene as it stands the start that `reset` goes back to."""
        start = self.now
        dead = {self.origin_of(foe)[1] for foe in self.battle.foes.members if foe.status == DEAD}
        foes = {
            who: marked._replace(marks={**marked.marks, "perished": True})
            if who in dead
            else marked
            for who, marked in start.foes.items()
        }
        start = start._replace(progress=start.progress._replace(seed=None), foes=foes)
        self.snapshot = self.snapshot._replace(start=start.without_the_unmarked())

    def as_campaign(self) -> Campaign:
        """Return the campaign as it stands."""
        snapshot = self.snapshot._replace(now=self.now)
        return self.campaign._replace(
            sheets=self.sheets, snapshot=snapshot, unsaved_rooms=tuple(self.unsaved_rooms)
        )

    def close(self) -> Campaign:
        """Settle what the step has brought about, such as a win, and return the campaign."""
        summoning.settle(self.battle)
        self.battle.end_round()  # A game pays for a win here, as it does after a round.
        for member in self.battle.party.members:
            announce_level(self.battle, member, self._levels_due.get(self.origin_of(member)))
        return self.as_campaign()


def _changed_names(before: Loaded, after: Loaded) -> dict[str, str]:
    """Map each name that changes to its new one, as when a lone Witch becomes Witch 1."""

    def names(loaded: Loaded) -> dict[object, str]:
        members = zip(loaded.encounter.combatants, loaded.origins, strict=True)
        return {(combatant.side, origin): combatant.name for combatant, origin in members}

    new = names(after)
    return {name: new[who] for who, name in names(before).items() if new.get(who, name) != name}

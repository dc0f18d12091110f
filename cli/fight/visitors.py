"""The party that `--party` brings from another file."""

from collections.abc import Mapping

from fracas.cli.fight.opening import Opened
from fracas.cli.files.saved_file import (
    SavedFile,
    stored_names,
    written_at,
)
from fracas.core.loading.includes import rules_of
from fracas.core.loading.loader import Loaded, embedded_state, game_of
from fracas.core.loading.overlay import NO_OVERLAY, Overlay
from fracas.core.loading.reader import Keys
from fracas.core.model.encounter import Encounter, build_battle
from fracas.core.model.lineup import Identity
from fracas.core.model.state import Marked, State
from fracas.core.saving.party import LastRoom
from fracas.core.saving.room_memory import Memory, placed, recall, remember, without_ambush
from fracas.core.saving.saved_fight import Snapshot


class Visitors:
    """The party that `--party` names, and the changes that come along with it."""

    def __init__(
        self, host: Opened, saved_file: SavedFile, own: Overlay, *, remembers: bool
    ) -> None:
        """If it `remembers`, a campaign's party finds the foes as it left them."""
        self.saved_file, self._documents = saved_file, host.documents
        self.saved = saved_file.document and saved_file.fight(game_of(host.document))
        theirs = self.saved.now.overlay if self.saved else NO_OVERLAY
        self._campaign = None
        self._foes: Mapping[Identity, Marked] = {}
        if theirs.is_campaign:
            self._campaign = Opened(
                saved_file.owner, None, fresh=False, writing=False, tolerant=True
            )
            theirs = self._campaign.travelling()
        if own.is_campaign:
            party = theirs.party._replace(rules=own.party.rules) if theirs.visiting else own.party
            self.overlay = own._replace(party=party)
        else:
            self.overlay = own._replace(party=theirs.party, visiting=theirs.visiting)
        if self._campaign and remembers:
            self._recall(self._campaign, host)

    def _recall(self, campaign: Opened, host: Opened) -> None:
        room = stored_names([host.file], campaign.file)[0]
        encounter = campaign.sheets.loaded.encounter
        if room == campaign.sheets.overlay.room:
            memory: Memory | None = remember(encounter, campaign.now.state, campaign.sheets.overlay)
        else:
            memory = recall(campaign.saved.rooms, room, encounter.game)
        if memory:
            self.overlay, self._foes = self.overlay._replace(foes=memory.layer), memory.marks
            rules = rules_of(host.document, encounter.game, host.documents.include)
            self.overlay = without_ambush(
                self.overlay, {key: it.value for key, it in rules.items()}
            )

    def last_room(
        self, encounter: Encounter, party_from: tuple[str, ...], here: SavedFile
    ) -> LastRoom:
        game, document = encounter.game, self._documents.argument(self.saved_file.owner)
        state = self.saved.now.state if self.saved else embedded_state(document, game)
        if self._campaign:
            rules = self._campaign.sheets.loaded.encounter.rules
        else:
            written = rules_of(document, game, self._documents.include)
            rules = Keys(game.rules).build(game.rules, written)
        later = written_at(self.saved_file) > written_at(here) and bool(
            self.saved or state != State()
        )
        battle = build_battle(encounter._replace(rules=rules), state)
        visit = self.saved.now.visit if self.saved else None
        return LastRoom(battle, self._campaign is not None, party_from, visit, later)

    def settled_in(self, now: Snapshot, loaded: Loaded) -> Snapshot:
        """Add this party's overlay to the snapshot that has its wounds, and any foes it recalls."""
        start = now.start_overlay._replace(
            party=loaded.overlay.party, visiting=loaded.overlay.visiting
        )
        now = now._replace(overlay=loaded.overlay, start_overlay=start)
        if not self._foes:
            return now
        state = now.state._replace(
            combatants={**now.state.combatants, **placed(self._foes, loaded.encounter)}
        )
        return now._replace(state=state, start=state, start_overlay=loaded.overlay)

"""The party that `--party` brings from another file."""

from collections.abc import Mapping

from fracas.cli.files.reading import DocumentCache
from fracas.cli.files.saved_file import SavedFile, stored_names, written_at
from fracas.core.campaign.sheets import Sheets
from fracas.core.errors import FracasError
from fracas.core.loading.document import Document
from fracas.core.loading.includes import rules_of
from fracas.core.loading.loader import Loaded, embedded_state, game_of
from fracas.core.loading.overlay import NO_OVERLAY, Overlay
from fracas.core.loading.reader import Keys
from fracas.core.model.fight.encounter import Encounter, build_battle
from fracas.core.model.fight.lineup import Identity
from fracas.core.model.fight.state import Marked, State
from fracas.core.saving.party import LastRoom
from fracas.core.saving.rooms_left import Memory, placed, recall, remember, without_ambush
from fracas.core.saving.saved_fight import Snapshot


class Visitors:
    """The party that `--party` names, and the changes that come along with it."""

    def __init__(
        self,
        saved_file: SavedFile,
        campaign: Sheets | None,
        host: Document,
        documents: DocumentCache,
    ) -> None:
        """`saved_file` is where the party comes from, and `campaign` its sheets if it is one."""
        self.saved_file, self._campaign = saved_file, campaign
        self._host, self._documents = host, documents
        game = game_of(host)
        if campaign and (theirs := campaign.loaded.encounter.game.key) != game.key:
            raise FracasError(f"{saved_file.owner} is for {theirs}, and {host.name} for {game.key}")
        self.saved = saved_file.document and saved_file.fight(game)
        self._foes: Mapping[Identity, Marked] = {}

    def laid_over(self, own: Overlay) -> Overlay:
        """Return the host's overlay, with this party's changes in place of its own party's."""
        theirs = self.saved.now.overlay if self.saved else NO_OVERLAY
        theirs = self._campaign.travelling() if self._campaign else theirs
        if not own.is_campaign:
            return own._replace(party=theirs.party, visiting=theirs.visiting)
        party = theirs.party._replace(rules=own.party.rules) if theirs.visiting else own.party
        return own._replace(party=party)

    def with_remembered_foes(self, overlay: Overlay, file: str) -> Overlay:
        """If a campaign's party has been to this room, it finds the foes as it left them."""
        if not self._campaign or not self.saved:
            return overlay
        room = stored_names([file], self.saved_file.owner)[0]
        encounter = self._campaign.loaded.encounter
        if room == self._campaign.overlay.room:
            memory: Memory | None = remember(
                encounter, self.saved.now.state, self._campaign.overlay
            )
        else:
            memory = recall(self.saved.rooms, room, encounter.game)
        if memory is None:
            return overlay
        self._foes = memory.marks
        rules = rules_of(self._host, encounter.game, self._documents.include)
        written = {key: it.value for key, it in rules.items()}
        return without_ambush(overlay._replace(foes=memory.layer), written)

    def last_room(
        self, encounter: Encounter, party_from: tuple[str, ...], here: SavedFile
    ) -> LastRoom:
        game, document = encounter.game, self._documents.argument(self.saved_file.owner)
        state = self.saved.now.state if self.saved else embedded_state(document, game)
        if self._campaign:
            rules = self._campaign.loaded.encounter.rules
        else:
            written = rules_of(document, game, self._documents.include)
            rules = Keys(game.rules).build(game.rules, written)
        is_newer = written_at(self.saved_file) > written_at(here)
        later = is_newer and bool(self.saved or state != State())
        battle = build_battle(encounter._replace(rules=rules), state)
        visit = self.saved.now.visit if self.saved else None
        return LastRoom(battle, self._campaign is not None, party_from, visit, later)

    def settled_in(self, now: Snapshot, loaded: Loaded) -> Snapshot:
        """Add this party's overlay to the snapshot that has its wounds, and any foes it recalls."""
        overlay = loaded.overlay
        start = now.start_overlay._replace(party=overlay.party, visiting=overlay.visiting)
        now = now._replace(overlay=overlay, start_overlay=start)
        if not self._foes:
            return now
        foes = placed(self._foes, loaded.encounter)
        state = now.state._replace(combatants={**now.state.combatants, **foes})
        return now._replace(state=state, start=state, start_overlay=overlay)

"""Making the combatants of an encounter whose sheets name things from a catalog."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from fracas.core.errors import listed
from fracas.core.loading.bestiaries import open_bestiaries
from fracas.core.loading.catalog.keeping import entries_to_keep
from fracas.core.loading.catalog.lookup import Catalog, saved_entries
from fracas.core.loading.catalog.outfit import Outfit, Outfitter
from fracas.core.loading.catalog.summons import Creatures, on_call, wanted_by, with_plain_name
from fracas.core.loading.document import MAX_COMBATANTS, Document
from fracas.core.loading.groups import expand_groups
from fracas.core.loading.includes import Opener
from fracas.core.loading.keys import for_json
from fracas.core.loading.overlay import Overlay
from fracas.core.loading.reader import Reader
from fracas.core.loading.sheets import WrittenSheet, names_on
from fracas.core.model.fight.lineup import FOES, PARTY, SIDES, AnyCombatant, SideName
from fracas.core.model.fight.names import FOE_SUFFIX, SUMMONED_PREFIX, NameIndex, fold_name
from fracas.core.model.game import AnyGame

Member = tuple[WrittenSheet, AnyCombatant]
Sides = Mapping[SideName, list[WrittenSheet]]

MAX_SUMMONS_DEPTH = 10


class Equipped(NamedTuple):
    members: list[Member]
    """Each combatant, with its sheet as it was written."""
    catalog: dict[str, Any]
    """The `[catalog]` that these sheets need, to be loaded without any other file."""
    overlay: Overlay
    """The overlay, with copies of the entries that it now names."""


def equip(
    reader: Reader,
    sides: Sides,
    game: AnyGame,
    rules: Any,
    files: Sequence[Document],
    opener: Opener,
    overlay: Overlay,
) -> Equipped:
    """Do as `expand_groups`, for sheets that may hold names.

    `files` are searched in their order, then any others that the names are written in, then
    the bestiaries of them all, and then the overlay. Every entry of `files` is checked and kept.
    """
    sheets = [sheet for side in SIDES for sheet in sides[side]]
    homes = [given.location.document for sheet in sheets for given in names_on(sheet)]
    sources = list({document.identity: document for document in (*files, *homes)}.values())
    # The loader reports a bestiary that is lost, where that matters.
    documents = open_bestiaries(Reader(), sources, opener)
    catalog = Catalog(reader, game, rules, [*documents, saved_entries(overlay.catalog)], opener)
    creatures = Creatures(reader, catalog, documents[len(sources) :], opener)
    muster = _Muster(Outfitter(reader, catalog), creatures)
    for entry in catalog.entries_in(files):
        if entry.sort == "creature":
            muster.expand({PARTY: [], FOES: [creatures.of_entry(entry)]})
    members = muster.with_summons(muster.expand(sides))
    overlay = overlay._replace(catalog=entries_to_keep(members, catalog, creatures.copied))
    return Equipped(members, for_json(catalog.used() | creatures.copied), overlay)


class _Muster:
    def __init__(self, outfitter: Outfitter, creatures: Creatures) -> None:
        self._outfitter = outfitter
        self._creatures = creatures
        self._members: list[Member] = []

    def expand(self, sides: Sides, *, checks_needs: bool = True) -> list[Member]:
        outfitter = self._outfitter
        with_numbers: dict[SideName, list[WrittenSheet]] = {PARTY: [], FOES: []}
        outfits: dict[int, tuple[WrittenSheet, Outfit]] = {}
        for side in SIDES:
            for written in sides[side]:
                outfit = Outfit(outfitter, written, checks_needs=checks_needs and side == PARTY)
                with_numbers[side].append(outfit.with_numbers())
                outfits[id(with_numbers[side][-1])] = written, outfit
        members = []
        game = outfitter.catalog.game
        for sheet, combatant in expand_groups(outfitter.reader, with_numbers, outfitter.keys, game):
            written, outfit = outfits[id(sheet)]
            members.append((written, outfit.worn_by(combatant)))
        return members

    def with_summons(self, members: list[Member]) -> list[Member]:
        """Add, at the end of each side, the creatures that its actions call and that it lacks."""
        self._members = list(members)
        for side in SIDES:
            self._add_summons([member for member in members if member[1].side == side], side, ())
        return sorted(self._members, key=lambda member: member[1].side != PARTY)

    def _add_summons(self, summoners: list[Member], side: SideName, trail: tuple[str, ...]) -> None:
        """Add what some members call. `trail` names the summons through which they came."""
        if trail and self._goes_too_far(summoners[0], trail):
            return
        callers = [combatant for _, combatant in summoners]
        for name, count in wanted_by(callers, self._side(side)).items():
            # An earlier creature's own summons may have brought this one in.
            if any(fold_name(member.on_call) == fold_name(name) for member in self._side(side)):
                continue
            if called := self._call(name, count, callers, side):
                self._members += called
                self._add_summons(called, side, (*trail, name))

    def _side(self, side: SideName) -> list[AnyCombatant]:
        return [combatant for _, combatant in self._members if combatant.side == side]

    def _goes_too_far(self, summoned: Member, trail: tuple[str, ...]) -> bool:
        """Report a summons that calls one of those that it came through, or a very long chain."""
        written, combatant = summoned
        calls = {fold_name(action.summon or "") for action in combatant.actions.values()}
        if calls & set(map(fold_name, trail)):
            message = f"the summons of {listed(trail, 'and')} go round in a circle: drop one."
        elif len(trail) > MAX_SUMMONS_DEPTH:
            message = f"summons call others past the limit of {MAX_SUMMONS_DEPTH} levels."
        else:
            return False
        if any(action.summon and not action.named_in for action in combatant.actions.values()):
            self._outfitter.reader.fault(written.locate("actions"), message, "include")
        else:
            self._outfitter.reader.warn(written.locate("spells"), message, "include")
        return True

    def _call(
        self, name: str, count: int, callers: list[AnyCombatant], side: SideName
    ) -> list[Member]:
        actions = (action for caller in callers for action in caller.actions.values())
        needed = any(action.summon == name and not action.named_in for action in actions)
        sheet = self._creatures.find(name, needed=needed)
        count = min(count, MAX_COMBATANTS - len(self._members))
        if sheet is None or count < 1:
            return []
        others = NameIndex((member.name, member.group) for _, member in self._members)
        group = SUMMONED_PREFIX + sheet.name
        if side == FOES and others.exact(group):
            group += FOE_SUFFIX
        if others.exact(group):
            return []
        sides: Sides = {PARTY: [], FOES: [], side: [on_call(sheet, group, count)]}
        # It is whole at each calling, so any dice on its sheet keep their means.
        return [
            (written, with_plain_name(member._replace(on_call=name, dice=()), sheet.name, others))
            for written, member in self.expand(sides, checks_needs=False)
        ]

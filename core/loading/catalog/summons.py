"""Finding the sheet of a summons that is not on its summoner's side."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from fracas.core.loading.catalog.lookup import Catalog
from fracas.core.loading.catalog.written import CREATURE
from fracas.core.loading.document import OVERLAY, Document
from fracas.core.loading.includes import Includes, Opener
from fracas.core.loading.reader import Given, Reader
from fracas.core.loading.sheets import SheetReader, WrittenSheet, as_written, owned_by
from fracas.core.model.catalog import Entry
from fracas.core.model.fight.lineup import AnyCombatant
from fracas.core.model.fight.names import NameIndex, fold_name

_NOT_COPIED = ("count", "first_number", "arrives", "away", "wounds")


class Creatures:
    """The sheets that can be summoned: those of catalogs, and those of some bestiaries."""

    def __init__(
        self, reader: Reader, catalog: Catalog, bestiaries: Sequence[Document], opener: Opener
    ) -> None:
        game = catalog.game
        self._reader = reader
        self._catalog = catalog
        self._bestiaries = bestiaries
        self._bestiary_reader = Reader()
        includes = Includes(self._bestiary_reader, game.key, opener)
        self._sheets = SheetReader(self._bestiary_reader, game, includes)
        self.copied: dict[str, Any] = {}
        """The sheets that were taken from bestiaries, as entries of a catalog."""

    def of_entry(self, entry: Entry) -> WrittenSheet:
        written = self._catalog.written(entry)
        keys = self._sheets.keys
        given = self._reader.table(written.sheet, written.location, keys, owned_by(entry.name))
        if source := given.pop("from", None):
            message = f"{entry.name} is in a catalog, so it cannot have from: write its keys out."
            self._reader.fault(source.location, message, "bad-value", key=True)
        return WrittenSheet(given["name"].value, given, written.location)

    def find(self, name: str, *, needed: bool) -> WrittenSheet | None:
        """Find a sheet. One that has faults is left out, and is an error only if it is `needed`."""
        entries = self._catalog.find(name, "creatures")
        if entries and entries[0].file not in (None, OVERLAY):
            return self.of_entry(entries[0])
        for bestiary in self._bestiaries:
            for known in self._sheets.names_in(bestiary):
                if fold_name(known) == fold_name(name):
                    return self._copy(bestiary, known, needed=needed)
        return self.of_entry(entries[0]) if entries else None

    def _copy(self, bestiary: Document, name: str, *, needed: bool) -> WrittenSheet | None:
        self._bestiary_reader.findings.clear()
        sheet = self._sheets.named(bestiary, name)
        is_sound = all(given.valid for given in sheet.given.values())
        if self._bestiary_reader.findings or not is_sound:
            self._reader.findings += self._bestiary_reader.findings if needed else ()
            return None
        table = as_written(sheet.given, self._sheets.keys)
        self.copied[copy_name(name)] = {"kind": CREATURE, "also": name, **table}
        return sheet


def copy_name(creature: str) -> str:
    """Name the entry for a bestiary's sheet, so that it is no weapon's or spell's name."""
    return f"{creature} ({CREATURE})"


def wanted_by(summoners: Iterable[AnyCombatant], side: Iterable[AnyCombatant]) -> Counter[str]:
    """Count the creatures that some combatants could call, and that their side has no sheet of."""
    waiting = {name for combatant in side if combatant.away for name in combatant.names}
    spellings: dict[str, str] = {}
    wanted: Counter[str] = Counter()
    for summoner in summoners:
        for action in summoner.actions.values():
            if action.summon and fold_name(action.summon) not in waiting:
                name = spellings.setdefault(fold_name(action.summon), action.summon)
                wanted[name] += action.max_strength
    return wanted


def on_call(sheet: WrittenSheet, group: str, count: int) -> WrittenSheet:
    """Turn a creature's sheet into that of a group which is away until it is summoned."""
    given = {key: value for key, value in sheet.given.items() if key not in _NOT_COPIED}
    for key, value in (("name", group), ("count", count), ("away", True)):
        given[key] = Given(value, sheet.location)
    written = sheet._replace(name=group, given=given)
    return written._replace(base=written)


def with_plain_name(member: AnyCombatant, creature: str, others: NameIndex) -> AnyCombatant:
    """Call a summoned wolf just Wolf, unless typing that would find somebody else."""
    if others.matches(creature):
        return member
    return member._replace(name=creature + member.name.removeprefix(member.group))

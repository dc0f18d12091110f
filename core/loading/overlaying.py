"""Laying a saved fight's changes over the sheets and the rules that the files give."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from fracas.core.loading.document import MAX_COMBATANTS, OVERLAY, Document
from fracas.core.loading.groups import is_numbered
from fracas.core.loading.overlay import (
    Edit,
    Edits,
    Layer,
    Overlay,
    value_in,
    with_edit,
    with_value,
)
from fracas.core.loading.reader import Given, Keys, Location, Reader
from fracas.core.loading.sheets import WrittenSheet, as_written, owned_by
from fracas.core.model.fight.lineup import FOES, PARTY, SideName
from fracas.core.model.fight.names import FOE_SUFFIX, fold_name
from fracas.core.model.keys.amounts import Amount

Sides = dict[SideName, list[WrittenSheet]]
Rules = dict[str, Given]


def apply_overlay(
    overlay: Overlay,
    sides: Sides,
    rules: tuple[Rules, Rules],
    reader: Reader,
    sheet_keys: Keys,
    rule_keys: Keys,
) -> tuple[Overlay, Sides, Rules, list[str]]:
    """Return what is left of the overlay, the changed sides and rules, and notes on what lapsed.

    `rules` are the file's and then the room's, which are the same table for the file's own foes.
    """
    work, (own, room) = _Overlaying(reader, sheet_keys), rules
    everywhere, party_rules = work.rules(own, overlay.party.rules, rule_keys)
    party = sides[PARTY]
    if overlay.visiting and not overlay.is_campaign:
        work.lapsed.clear()  # A room's own rules are meant to overrule its visitors'.
        party = _without_those_who_joined(party, overlay.party)
    party, party_layer = work.side(party, overlay.party._replace(rules=party_rules))
    here, room_rules = work.rules(room, overlay.foes.rules, rule_keys)
    if room is own:
        here = {name: it for name, it in here.items() if it is not own.get(name)}
    removed = {path[0] for path, edit in room_rules.items() if edit.value is None}
    merged = {name: it for name, it in everywhere.items() if name not in removed}
    for name, given in here.items():
        merged[name] = given.over(merged[name]) if given.parts and name in merged else given

    foes, foes_layer = work.side(sides[FOES], overlay.foes._replace(rules=room_rules))
    if overlay.is_campaign or overlay.visiting:
        foes = _renamed_foes(foes, party)
    overlay = overlay._replace(party=party_layer, foes=foes_layer)
    return overlay, {PARTY: party, FOES: foes}, merged, [f"{it}." for it in work.lapsed]


class _Overlaying:
    """Applies layers, and drops from them what the files have since overruled."""

    def __init__(self, reader: Reader, keys: Keys) -> None:
        self.lapsed: dict[str, None] = {}
        """A note for each change that was dropped."""
        self._reader, self._keys = reader, keys

    def rules(
        self, given: dict[str, Given], edits: Edits, keys: Keys
    ) -> tuple[dict[str, Given], Edits]:
        """Return the rules with the edits that still hold, and those edits."""
        written = keys.clean_table(given)
        live = self._live(edits, written, "the rule ")
        return self._edited(given, written, live, keys, " in [rules]"), live

    def side(self, sheets: list[WrittenSheet], layer: Layer) -> tuple[list[WrittenSheet], Layer]:
        """Return a side's sheets with its layer applied, and what is left of the layer."""
        added: dict[str, list[tuple[Mapping[str, Any], WrittenSheet]]] = {}
        for table in layer.added:
            name = str(table.get("name"))
            given, location = self._read(table, self._keys, owned_by(name))
            added.setdefault(fold_name(name), []).append(
                (table, WrittenSheet(name, given, location))
            )
        touched = {*added, *(name for name, _ in layer.edits)}
        groups = [(key, list(run)) for key, run in groupby(sheets, lambda it: fold_name(it.name))]
        in_file = {key for key, _ in groups}
        self._edits, self._replaced = dict(layer.edits), list[Mapping[str, Any]]()
        result: list[WrittenSheet] = []
        for key, own in (*groups, *((key, []) for key in added if key not in in_file)):
            result += self._group(key, own, added.pop(key, [])) if key in touched else own
        kept = tuple(
            table for table in layer.added if not any(table is it for it in self._replaced)
        )
        edits = {who: edits for who, edits in self._edits.items() if edits}
        return result, layer._replace(added=kept, edits=edits)

    def _group(
        self, key: str, own: list[WrittenSheet], added: list[tuple[Mapping[str, Any], WrittenSheet]]
    ) -> list[WrittenSheet]:
        """Make a sheet for each run of a group's members who are alike."""
        members: dict[int, WrittenSheet] = {}
        unrolled: list[WrittenSheet] = []
        numbered, free_from = False, 1
        for table, base in (*((None, it) for it in own), *added):
            first = _first_number(base)
            whole = self._member(base, self._edits_of(key, first, base))
            count = whole.given["count"].value if "count" in whole.given else 1
            numbered = numbered or is_numbered(base) or is_numbered(whole)
            if isinstance(count, Amount):
                # Its members are not known until the count is rolled, which the next write does.
                unrolled.append(whole)
                free_from = first + int(min(count.dice.high, MAX_COMBATANTS))
                continue
            new = [n for n in range(first, first + count) if n not in members]
            members |= dict.fromkeys(new, base)
            if table is not None and not new:
                self._replaced.append(table)
                self._lapse(f"the file now has {base.name}, in place of the one that was added")
        numbered = numbered or len(members) + len(unrolled) > 1

        def likeness(item: tuple[int, int]) -> object:
            index, number = item
            edits = with_edit(self._edits_of(key, number, members[number]), ("count",), None)
            return number - index, id(members[number]), edits

        runs = []
        numbers = sorted(n for n in members if n >= free_from or n < _first_number(unrolled[0]))
        for _, items in groupby(enumerate(numbers), likeness):
            run = [number for _, number in items]
            edits = with_edit(self._edits.get((key, run[0]), {}), ("count",), None)
            needs_number = numbered and (run[0] > 1 or len(run) == 1)
            edits[("count",)] = Edit(len(run) if len(run) > 1 else None, None)
            edits[("first_number",)] = Edit(run[0] if needs_number else None, None)
            runs.append(self._member(members[run[0]], edits))
        return sorted([*unrolled, *runs], key=_first_number)

    def _edits_of(self, key: str, number: int, base: WrittenSheet) -> Edits:
        if edits := self._edits.get((key, number)):
            written = as_written(base.given, self._keys)
            edits = self._edits[key, number] = self._live(edits, written, f"{base.name}'s ")
        return edits or {}

    def _member(self, base: WrittenSheet, edits: Edits) -> WrittenSheet:
        written = as_written(base.given, self._keys)
        given = self._edited(base.given, written, edits, self._keys, owned_by(base.name))
        return base._replace(given=given, base=base)

    def _live(self, edits: Edits, written: Mapping[str, Any], whose: str) -> Edits:
        live = {path: it for path, it in edits.items() if value_in(written, path) == it.was}
        for path in (path for path in edits if path not in live):
            what = whose + ".".join(path)
            self._lapse(f"{what} has changed in the file, so what was set or rolled is dropped")
        return live

    def _lapse(self, note: str) -> None:
        self.lapsed[note] = None

    def _edited(
        self, given: dict[str, Given], written: dict[str, Any], edits: Edits, keys: Keys, owner: str
    ) -> dict[str, Given]:
        """Read again only the keys that are edited, so that the others keep their places."""
        table = written
        for path, edit in edits.items():
            table = with_value(table, path, edit.value)
        changed = {path[0]: table[path[0]] for path in edits if path[0] in table}
        kept = {name: it for name, it in given.items() if name in table or not it.valid}
        return kept | self._read(changed, keys, owner)[0]

    def _read(
        self, table: Mapping[str, Any], keys: Keys, owner: str
    ) -> tuple[dict[str, Given], Location]:
        location = Location(Document(OVERLAY, dict(table)), ())
        return self._reader.table(table, location, keys, owner), location


def _without_those_who_joined(party: list[WrittenSheet], layer: Layer) -> list[WrittenSheet]:
    """Leave out a room's own sheets for the party, if its visitors have copies of them."""
    copied = {fold_name(str(it.get("name"))) for it in layer.added if "first_number" not in it}
    return [sheet for sheet in party if fold_name(sheet.name) not in copied]


def _first_number(sheet: WrittenSheet) -> int:
    number: int = sheet.given["first_number"].value if "first_number" in sheet.given else 1
    return number


def _renamed_foes(foes: list[WrittenSheet], party: list[WrittenSheet]) -> list[WrittenSheet]:
    """Add "(foe)" to the name of each foe whose name the party has."""
    taken = {fold_name(sheet.name) for sheet in party}

    def renamed(sheet: WrittenSheet) -> WrittenSheet:
        name = Given(sheet.name + FOE_SUFFIX, sheet.locate("name"))
        return sheet._replace(
            name=name.value, given=sheet.given | {"name": name}, base=sheet.base or sheet
        )

    return [renamed(sheet) if fold_name(sheet.name) in taken else sheet for sheet in foes]

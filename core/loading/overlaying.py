"""Laying a saved fight's changes over the sheets and the rules that the files give."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from fracas.core.loading.document import MAX_COMBATANTS, OVERLAY, Document
from fracas.core.loading.groups import is_numbered
from fracas.core.loading.overlay import (
    Edit,
    Edits,
    Layer,
    Overlay,
    SheetPath,
    value_in,
    with_edit,
    with_value,
)
from fracas.core.loading.reader import Given, Keys, Location, Reader
from fracas.core.loading.sheets import WrittenSheet, as_written, owned_by
from fracas.core.model.fight.lineup import FOES, LISTS, PARTY, SideName
from fracas.core.model.fight.names import FOE_SUFFIX, fold_name
from fracas.core.model.keys.amounts import Amount

Sides = dict[SideName, list[WrittenSheet]]
Rules = dict[str, Given]
_COUNT: SheetPath = ("count",)
_NAME: SheetPath = ("name",)


class Overlaid(NamedTuple):
    overlay: Overlay
    """The overlay, less the changes that the files have since overruled."""
    sides: Sides
    unedited: Sides
    """The files' sheets and the added ones, before any edit."""
    rules: Rules
    lapsed: list[str]
    """A note for each change that was dropped."""


def apply_overlay(
    overlay: Overlay,
    sides: Sides,
    rules: tuple[Rules, Rules],
    reader: Reader,
    sheet_keys: Keys,
    rule_keys: Keys,
) -> Overlaid:
    """Lay an overlay over the sheets and rules of the files.

    `rules` are the file's and then the room's, which are the same table for the file's own foes.
    """
    work = _Overlaying(reader, sheet_keys)
    own, room = rules
    everywhere, party_rules = work.rules(own, overlay.party.rules, rule_keys)
    here, room_rules = work.rules(room, overlay.foes.rules, rule_keys)
    if room is own:
        here = {name: given for name, given in here.items() if given is not own.get(name)}
    removed = {path[0] for path, edit in room_rules.items() if edit.value is None}
    merged = {name: given for name, given in everywhere.items() if name not in removed}
    for name, given in here.items():
        merged[name] = given.over(merged[name]) if given.parts and name in merged else given
    party = work.side(sides[PARTY], overlay.party._replace(rules=party_rules))
    foes = work.side(sides[FOES], overlay.foes._replace(rules=room_rules))
    return Overlaid(
        overlay._replace(party=party.layer, foes=foes.layer),
        {PARTY: party.sheets, FOES: _renamed_foes(foes.sheets, party.sheets)},
        {PARTY: party.unedited, FOES: foes.unedited},
        merged,
        [f"{note}." for note in work.lapsed],
    )


class _Side(NamedTuple):
    sheets: list[WrittenSheet]
    unedited: list[WrittenSheet]
    layer: Layer


class _Added(NamedTuple):
    table: Mapping[str, Any]
    sheet: WrittenSheet


class _Overlaying:
    """Applies layers, and drops from them what the files have since overruled."""

    def __init__(self, reader: Reader, keys: Keys) -> None:
        self.lapsed: dict[str, None] = {}
        """A note for each change that was dropped."""
        self._reader = reader
        self._keys = keys

    def rules(
        self, given: dict[str, Given], edits: Edits, keys: Keys
    ) -> tuple[dict[str, Given], Edits]:
        """Return the rules with the edits that still hold, and those edits."""
        written = keys.clean_table(given)
        live = self._live(edits, written, "the rule ")
        return self._edited(given, written, live, keys, " in [rules]"), live

    def side(self, sheets: list[WrittenSheet], layer: Layer) -> _Side:
        """Apply a layer to a side's sheets."""
        self._edits = dict(layer.edits)
        self._departed = set(layer.departed)
        self._replaced: set[int] = set()
        """The ids of the added tables whose members the file now has."""
        added = []
        waiting: dict[str, list[_Added]] = {}
        for table in layer.added:
            name = str(table.get("name"))
            given, location = self._read(table, self._keys, owned_by(name))
            added.append(_Added(table, WrittenSheet(name, given, location)))
            waiting.setdefault(fold_name(name), []).append(added[-1])
        touched = {*waiting, *(name for name, _ in (*layer.edits, *layer.departed))}
        result: list[WrittenSheet] = []
        for key, own in groupby(sheets, lambda sheet: fold_name(sheet.name)):
            group = list(own)
            if key in touched:
                group = self._group(key, group, waiting.pop(key, []))
            result += group
        for key, newcomers in waiting.items():
            result += self._group(key, [], newcomers)
        kept = [addition for addition in added if id(addition.table) not in self._replaced]
        names = {fold_name(addition.sheet.name) for addition in kept}
        layer = layer._replace(
            added=tuple(addition.table for addition in kept),
            edits={who: edits for who, edits in self._edits.items() if edits},
            sources={name: room for name, room in layer.sources.items() if name in names},
        )
        return _Side(result, [*sheets, *(addition.sheet for addition in kept)], layer)

    def _group(self, key: str, own: list[WrittenSheet], added: list[_Added]) -> list[WrittenSheet]:
        """Return the sheets of one name, with their edits. Members who are alike share a sheet."""
        members: dict[int, WrittenSheet] = {}
        unrolled: list[WrittenSheet] = []
        reserved: set[int] = set()
        numbered = False
        for table, base in (*((None, sheet) for sheet in own), *added):
            first = base.first_number
            whole = self._member(base, self._edits_of(key, first, base))
            count = whole.given["count"].value if "count" in whole.given else 1
            numbered = numbered or is_numbered(base) or is_numbered(whole)
            if isinstance(count, Amount):
                # Its members are not known until the count is rolled, which the next write does.
                unrolled.append(whole)
                reserved.update(range(first, first + int(min(count.dice.high, MAX_COMBATANTS))))
                continue
            new = [number for number in range(first, first + count) if number not in members]
            if table is None and len(new) < count:
                # Two sheets in the files have one name, which `expand_groups` reports.
                return own
            members |= dict.fromkeys(new, base)
            if table is not None and not new:
                self._replaced.add(id(table))
                self._lapse(f"the file now has {base.name}, in place of the one that was added")
        numbered = numbered or len(members) + len(unrolled) > 1
        present = {
            number: members[number]
            for number in sorted(members)
            if number not in reserved and (key, number) not in self._departed
        }
        sheets = [*unrolled, *self._runs(key, present, numbered=numbered)]
        # The members of a group must stand together, so those with new names go after the rest.
        return sorted(
            sheets,
            key=lambda sheet: (sheet.name != sheet.origin.name, sheet.name, sheet.first_number),
        )

    def _runs(
        self, key: str, members: Mapping[int, WrittenSheet], *, numbered: bool
    ) -> Iterator[WrittenSheet]:
        """Make a sheet for each run of members who have the same sheet and the same edits."""
        edits = {
            number: with_edit(self._edits_of(key, number, base), _COUNT, None)
            for number, base in members.items()
        }
        new_names = Counter(str(own[_NAME].value) for own in edits.values() if _NAME in own)

        def likeness(item: tuple[int, int]) -> object:
            index, number = item
            return number - index, id(members[number]), edits[number]

        for _, items in groupby(enumerate(members), likeness):
            first, *rest = (number for _, number in items)
            own = edits[first]
            has_own_name = _NAME in own and new_names[str(own[_NAME].value)] == 1
            needs_number = numbered and not has_own_name and (first > 1 or not rest)
            own[_COUNT] = Edit(len(rest) + 1 if rest else None, None)
            own[("first_number",)] = Edit(first if needs_number else None, None)
            sheet = self._member(members[first], own)
            yield sheet._replace(skipped=first - sheet.first_number)

    def _edits_of(self, key: str, number: int, base: WrittenSheet) -> Edits:
        if edits := self._edits.get((key, number)):
            written = as_written(base.given, self._keys)
            edits = {path: _merged_list(path, edit, written) for path, edit in edits.items()}
            edits = self._edits[key, number] = self._live(edits, written, f"{base.name}'s ")
        return edits or {}

    def _member(self, base: WrittenSheet, edits: Edits) -> WrittenSheet:
        written = as_written(base.given, self._keys)
        given = self._edited(base.given, written, edits, self._keys, owned_by(base.name))
        name = given["name"].value if _NAME in edits and given["name"].valid else base.name
        return base._replace(name=name, given=given, base=base)

    def _live(self, edits: Edits, written: Mapping[str, Any], whose: str) -> Edits:
        live = {path: edit for path, edit in edits.items() if value_in(written, path) == edit.was}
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
        kept = {
            name: value_given
            for name, value_given in given.items()
            if name in table or not value_given.valid
        }
        return kept | self._read(changed, keys, owner)[0]

    def _read(
        self, table: Mapping[str, Any], keys: Keys, owner: str
    ) -> tuple[dict[str, Given], Location]:
        location = Location(Document(OVERLAY, dict(table)), ())
        return self._reader.table(table, location, keys, owner), location


def _merged_list(path: SheetPath, edit: Edit, written: Mapping[str, Any]) -> Edit:
    """Keep the names that were added to `spells` or `equipment`, if the file's list has changed."""
    on_file = value_in(written, path)
    if path[0] not in LISTS or on_file == edit.was:
        return edit
    from fracas.core.loading.catalog.list_items import with_changes_kept

    return Edit(with_changes_kept(edit.was, edit.value, on_file), on_file)


def _renamed_foes(foes: list[WrittenSheet], party: list[WrittenSheet]) -> list[WrittenSheet]:
    """Add "(foe)" to the name of each group of foes whose name, or a member's, the party has."""
    taken = {fold_name(sheet.name) for sheet in party}
    for name, _, number in [name.rpartition(" ") for name in taken]:
        namesakes = (sheet for sheet in foes if fold_name(sheet.name) == name)
        if number.isdecimal() and any(_has_member(sheet, int(number)) for sheet in namesakes):
            taken.add(name)

    def renamed(sheet: WrittenSheet) -> WrittenSheet:
        name = Given(sheet.name + FOE_SUFFIX, sheet.locate("name"))
        return sheet._replace(
            name=name.value, given=sheet.given | {"name": name}, base=sheet.origin
        )

    return [renamed(sheet) if fold_name(sheet.name) in taken else sheet for sheet in foes]


def _has_member(sheet: WrittenSheet, number: int) -> bool:
    count = sheet.given["count"].value if "count" in sheet.given else 1
    most = count.dice.high if isinstance(count, Amount) else count
    return is_numbered(sheet) and bool(0 <= number - sheet.first_number < most)

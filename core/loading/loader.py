"""Loading a document as a typed encounter, and collecting every fault in it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from fracas.core.errors import FracasError, quoted
from fracas.core.loading.document import Document, Finding, Refused
from fracas.core.loading.groups import expand_groups
from fracas.core.loading.includes import (
    FILE_KEYS,
    Includes,
    Opener,
    edition_hints,
    read_rules,
    top_keys,
    top_of,
)
from fracas.core.loading.keys import FIRST_FORMAT, CommonRules, Expect
from fracas.core.loading.overlay import NO_OVERLAY, Overlay
from fracas.core.loading.plans import Plans, used_in
from fracas.core.loading.reader import Given, Keys, Location, Reader
from fracas.core.loading.sheets import SheetReader, WrittenSheet, needs_a_catalog
from fracas.core.loading.state_table import read_state
from fracas.core.model.audit.encounter import problems
from fracas.core.model.audit.problems import Problem
from fracas.core.model.fight.encounter import Encounter
from fracas.core.model.fight.lineup import FOES, PARTY, SIDES, AnyCombatant, SideName
from fracas.core.model.fight.rolled_sheets import Roller, sheet_numbers, with_numbers
from fracas.core.model.fight.state import State
from fracas.core.model.game import AnyGame, load_game
from fracas.core.model.keys.fields import fold_key


class Loaded(NamedTuple):
    encounter: Encounter
    state: State
    """The file's own `[state]`."""
    warnings: list[Finding]
    hints: list[str]
    """Advice shown when the fight is opened. `check` does not report it."""
    locations: dict[str, Location]
    """Where the sides, `expect` and its keys are written, for faults that are found later."""
    sheets: list[WrittenSheet]
    """Each combatant's sheet, by its place."""
    overlay: Overlay
    """The overlay that was applied, less what the files have overruled."""
    written_rules: tuple[dict[str, Any], dict[str, Any]]
    """The file's rules and those of the party's room, before the overlay."""
    party_files: list[Document]
    """The other files that the party came from."""
    joining: list[WrittenSheet]
    """The sheets that a campaign's room adds to the party."""


def no_includes(name: str, _: Document) -> Document:
    raise FracasError(f"cannot include {quoted(name)} from here")


def load(
    document: Document,
    opener: Opener = no_includes,
    *party_from: Document,
    overlay: Overlay = NO_OVERLAY,
    room: Document | None = None,
) -> Loaded:
    """Load an encounter, with the party of `party_from[0]`, which had that of the next, and so on.

    A campaign's `room` gives the foes, the title, the notes and any rules of its own.
    """
    reader = Reader()
    loaded = _Loader(reader, document, opener, party_from).load(overlay, room)
    findings = sorted(
        {*reader.findings, *reader.warnings},
        key=lambda it: (it.severity, it.path != document.name, it),
    )
    if loaded is None or any(finding.severity == "error" for finding in findings):
        raise Refused(findings)
    return loaded._replace(warnings=findings)


def game_of(document: Document) -> AnyGame:
    """Read only which game a file is for. If it does not say, refuse it as `load` would."""
    system = top_keys(Reader(), document, "system").get("system")
    return load_game(system.value) if system and system.valid else load(document).encounter.game


def is_an_encounter(document: Document) -> bool:
    """Whether a file has `system` or a side, and so is meant as an encounter, valid or not."""
    return any(fold_key(key) in ("system", *SIDES) for key in document.tree)


def embedded_state(document: Document, game: AnyGame) -> State:
    reader = Reader()
    state = _state(reader, top_keys(reader, document, "state"), game)
    if reader.findings:
        raise Refused(reader.findings)
    return state


def _state(reader: Reader, top: dict[str, Given], game: AnyGame) -> State:
    if "state" not in top or not top["state"].valid:
        return State()
    return read_state(reader, top["state"].value, top["state"].location, game)


def _problems_at_the_extremes(encounter: Encounter) -> Iterator[Problem]:
    """Audit the encounter again with every die on its sheets at its least, and at its greatest."""
    if not any(combatant.dice for combatant in encounter.combatants):
        return
    ends: tuple[Roller, ...] = (lambda _, dice: dice.low, lambda _, dice: dice.high)
    for end in ends:
        combatants = list(encounter.combatants)
        for place, each in enumerate(combatants):
            if not each.leads:
                combatants[place] = each._replace(sheet=combatants[place - 1].sheet)
                continue
            try:
                values = sheet_numbers(each.dice, each.sheet, end)
                combatants[place] = with_numbers(each, values)
            except FracasError as error:
                yield Problem(place, each.dice[0].key, f"{error}.", "bad-value")
        yield from problems(encounter._replace(combatants=tuple(combatants)))


def _in_room(top: dict[str, Given], room: dict[str, Given]) -> dict[str, Given]:
    """Return a campaign's top-level keys, but with the room's foes, title and notes."""
    own = (FOES, "notes", "expect", *(["title"] if room else []))
    kept = {name: it for name, it in top.items() if name not in own}
    return kept | {name: room[name] for name in (FOES, "notes", "title") if name in room}


class _Loader:
    def __init__(
        self, reader: Reader, document: Document, opener: Opener, rooms: Sequence[Document]
    ) -> None:
        self.reader, self.document, self.opener, self.rooms = reader, document, opener, rooms

    def load(self, overlay: Overlay, room: Document | None) -> Loaded | None:
        reader, location = self.reader, top_of(self.document)[1]
        if (top := self._top(self.document)) is None:
            return None
        game = load_game(top["system"].value)
        includes = Includes(reader, game.key, self.opener)
        entries, rule_keys = SheetReader(reader, game, includes), Keys(CommonRules, game.rules)
        rules = room_rules = read_rules(reader, includes, top.get("rules"), rule_keys)
        joining = []
        if room is not None:
            here = (room.tree and includes.top(room) is not None and self._top(room)) or {}
            rules = {name: it for name, it in rules.items() if name not in game.room_rules}
            room_rules = read_rules(reader, includes, here.get("rules"), rule_keys)
            joining, top = entries.own_party(here.get(PARTY)), _in_room(top, here)
        written_rules = rule_keys.clean_table(rules), rule_keys.clean_table(room_rules)
        expect_keys = Keys(Expect)
        expect = self._inner(top, "expect", expect_keys)

        faults = len(reader.findings)
        sides: dict[SideName, list[WrittenSheet]] = {
            PARTY: entries.side(top.get(PARTY), PARTY, self.rooms)
        }
        party_files = list(entries.party_files.values())
        sides[FOES] = entries.side(top.get(FOES), FOES)
        only_house_rules = "rules" in top and not any(side in top for side in SIDES)
        only_lists = "tables" in top or "catalog" in top
        may_be_empty = only_house_rules or only_lists or overlay != NO_OVERLAY
        if not any(sides.values()) and len(reader.findings) == faults and not may_be_empty:
            message = "nobody is here: add a [[party]] or a [[foes]] table."
            reader.fault(location, message, "missing-key")
        hints: list[str] = []
        if overlay != NO_OVERLAY:
            from fracas.core.loading.overlaying import apply_overlay

            overlay, sides, rules, hints = apply_overlay(
                overlay, sides, (rules, room_rules), reader, entries.keys, rule_keys
            )
        # Reading a sheet's orders rewrites them, so each gets a table of its own.
        sides = {
            side: [it._replace(given=dict(it.given), base=it.base or it) for it in sheets]
            for side, sheets in sides.items()
        }
        catalog: dict[str, Any] = {}
        if "catalog" in top or any(map(needs_a_catalog, sides.values())):
            from fracas.core.loading.catalog.members import equip

            files = [*([room] if room else []), self.document, *party_files]
            switches = rule_keys.build(game.rules, rules)
            members, catalog, overlay = equip(
                reader, sides, game, switches, files, self.opener, overlay
            )
        else:
            members = expand_groups(reader, sides, entries.keys, game)
        combatants = self._give_plans(members, game, overlay)

        clean = {
            "format": FIRST_FORMAT,
            **FILE_KEYS.clean_table(top),
            "rules": rule_keys.clean_table(rules),
        }
        clean |= {
            side: [entries.keys.clean_table(each.given) for each in sides[side]] for side in SIDES
        }
        clean |= {"expect": expect_keys.clean_table(expect), "state": None, "catalog": catalog}
        if "tables" in top or "bestiary" in top:
            from fracas.core.loading.tables import self_contained_tables

            # A campaign has copied the sheets that it needs, so a lost bestiary must not stop it.
            tables_reader = Reader() if overlay.is_campaign else reader
            tables = self_contained_tables(tables_reader, self.document, self.opener)
            if tables_reader is not reader and tables_reader.findings:
                reader.warnings += (
                    it._replace(severity="warning") for it in tables_reader.findings
                )
                tables = {}
            clean |= {"tables": tables, "bestiary": None}
        encounter = Encounter(
            game,
            top["title"].value if "title" in top else None,
            rule_keys.build(game.rules, rules),
            rule_keys.build(CommonRules, rules).max_rounds,
            combatants,
            expect_keys.build(Expect, expect)._asdict() if expect else {},
            {key: value for key, value in clean.items() if value},
        )
        sheets = [sheet for sheet, _ in members]
        self._audit(encounter, sheets)
        if not (overlay.is_campaign or overlay.visiting):
            hints += edition_hints(game, encounter.rules, party_files, self.opener)
        hints += game.hints(encounter)
        locations = {name: each.location for name, each in (top | expect).items()}
        state = _state(reader, top, game)
        return Loaded(
            encounter,
            state,
            [],
            hints,
            locations,
            sheets,
            overlay,
            written_rules,
            party_files,
            joining,
        )

    def _top(self, document: Document) -> dict[str, Given] | None:
        """Read a file's top-level keys; None if it names no game."""
        reader, (tree, location) = self.reader, top_of(document)
        if not tree:
            reader.fault(
                location, "this is empty: `fracas new` starts an encounter.", "missing-key"
            )
            return None
        top = reader.table(tree, location, FILE_KEYS)
        if too_new := reader.too_new():
            raise Refused(too_new)
        return top if reader.require(top, location, FILE_KEYS) and top["system"].valid else None

    def _give_plans(
        self, members: list[tuple[WrittenSheet, AnyCombatant]], game: AnyGame, overlay: Overlay
    ) -> tuple[AnyCombatant, ...]:
        everybody = [combatant for _, combatant in members]
        plans = Plans(self.reader, self.document, game, everybody, overlay, moved=bool(self.rooms))
        combatants: list[AnyCombatant] = []
        for entry, combatant in members:
            plan = plans.read(entry, combatant) if combatant.leads else combatants[-1].plan
            combatants.append(combatant._replace(plan=plan))
        return tuple(combatants)

    def _inner(self, top: dict[str, Given], name: str, keys: Keys) -> dict[str, Given]:
        if name not in top or not top[name].valid:
            return {}
        return self.reader.table(top[name].value, top[name].location, keys, f" in [{name}]")

    def _audit(self, encounter: Encounter, entries: list[WrittenSheet]) -> None:
        for problem in (*problems(encounter), *_problems_at_the_extremes(encounter)):
            entry = entries[problem.place]
            if not entry.whole or not entry.valid_at(problem.key, *problem.within):
                continue
            message = f"{encounter.combatants[problem.place].group}: {problem.message}"
            planned = problem.key == "orders" and "plan" in entry.given
            location = entry.locate("plan" if planned else problem.key, *problem.within)
            if problem.key == "orders" or problem.within[1:] == ("save",):
                message += used_in(self.document, location)
            self.reader.fault(location, message, problem.code, severity=problem.severity)

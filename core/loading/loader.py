"""Loading a document as a typed encounter, and collecting every fault in it."""

from collections.abc import Iterator, Mapping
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
from fracas.core.loading.sheets import SheetReader, WrittenSheet, as_written, needs_a_catalog
from fracas.core.loading.state_table import read_state
from fracas.core.model.audit.encounter import problems
from fracas.core.model.audit.problems import Problem
from fracas.core.model.fight.encounter import Encounter
from fracas.core.model.fight.lineup import FOES, PARTY, SIDES, AnyCombatant, Identity, SideName
from fracas.core.model.fight.names import fold_name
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
    origins: list[Identity]
    """Each combatant's name and number as its file or `add` gave them, by its place."""
    unedited: Mapping[SideName, list[WrittenSheet]]
    """Each side's sheets as its files and `add` gave them."""
    overlay: Overlay
    """The overlay that was applied, less what the files have overruled."""
    written_rules: tuple[dict[str, Any], dict[str, Any]]
    """The file's rules and those of the party's room, before the overlay."""
    party_files: list[Document]
    """The other files that the party came from."""


def no_includes(name: str, _: Document) -> Document:
    raise FracasError(f"cannot include {quoted(name)} from here")


def load(
    document: Document,
    opener: Opener = no_includes,
    *,
    overlay: Overlay | None = None,
    room: Document | None = None,
    party: Document | None = None,
) -> Loaded:
    """Load an encounter, or raise `Refused` with all its faults.

    A campaign gives its `overlay`, with the files that the overlay names. The `room` has the foes,
    the title, the notes and any rules of its own, and `party` has the party.
    """
    reader = Reader()
    loaded = _Loader(reader, document, opener).load(overlay, room, party)
    findings = sorted(
        {*reader.findings, *reader.warnings},
        key=lambda finding: (finding.severity, finding.path != document.name, finding),
    )
    if loaded is None or any(finding.severity == "error" for finding in findings):
        raise Refused(findings)
    return loaded._replace(warnings=findings)


def joiners_in(room: Document, game: AnyGame, opener: Opener) -> list[dict[str, Any]]:
    """Return the sheets that a room adds to whichever party comes in, or raise `Refused`."""
    reader = Reader()
    sheets = SheetReader(reader, game, Includes(reader, game.key, opener))
    joiners = sheets.own_party(top_keys(reader, room, PARTY).get(PARTY))
    if reader.findings:
        raise Refused(reader.findings)
    return [as_written(sheet.given, sheets.keys) for sheet in joiners]


def game_of(document: Document) -> AnyGame:
    """Read only which game a file is for. If it does not say, refuse it as `load` would."""
    system = top_keys(Reader(), document, "system").get("system")
    return load_game(system.value) if system and system.valid else load(document).encounter.game


def is_an_encounter(document: Document) -> bool:
    """Whether a file has `system` or a side, and so is meant as an encounter, valid or not."""
    return any(fold_key(key) in ("system", *SIDES) for key in document.tree)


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
        for place, member in enumerate(combatants):
            if not member.leads:
                combatants[place] = member._replace(sheet=combatants[place - 1].sheet)
                continue
            try:
                values = sheet_numbers(member.dice, member.sheet, end)
                combatants[place] = with_numbers(member, values)
            except FracasError as error:
                yield Problem(place, member.dice[0].key, f"{error}.", "bad-value")
        yield from problems(encounter._replace(combatants=tuple(combatants)))


def _with_levels(
    combatants: tuple[AnyCombatant, ...], levels: tuple[int, ...]
) -> tuple[AnyCombatant, ...]:
    """Give the rules' table of levels to each of the party whose sheet has none of its own."""
    return tuple(
        member._replace(levels=levels) if member.side == PARTY and member.levels is None else member
        for member in combatants
    )


def _in_room(top: dict[str, Given], room: dict[str, Given]) -> dict[str, Given]:
    """Return a campaign's top-level keys, but with the room's foes, title, notes and `expect`."""
    of_a_room = (FOES, "notes", "expect", "title") if room else (FOES, "notes", "expect")
    kept = {name: given for name, given in top.items() if name not in of_a_room}
    return kept | {name: room[name] for name in of_a_room if name in room}


class _Loader:
    def __init__(self, reader: Reader, document: Document, opener: Opener) -> None:
        self.reader = reader
        self.document = document
        self.opener = opener

    def load(
        self, overlay: Overlay | None, room: Document | None, party: Document | None
    ) -> Loaded | None:
        reader = self.reader
        if (top := self._top(self.document)) is None:
            return None
        game = load_game(top["system"].value)
        includes = Includes(reader, game.key, self.opener)
        sheet_reader = SheetReader(reader, game, includes)
        rule_keys = Keys(CommonRules, game.rules)
        rules = room_rules = read_rules(reader, includes, top.get("rules"), rule_keys)
        if room is not None:
            here = (room.tree and includes.top(room) is not None and self._top(room)) or {}
            rules = {name: given for name, given in rules.items() if name not in game.room_rules}
            room_rules = read_rules(reader, includes, here.get("rules"), rule_keys)
            top = _in_room(top, here)
        if party is not None:
            top = {name: given for name, given in top.items() if name != PARTY}
            top |= includes.top(party, PARTY) or {}
            sheet_reader.party_files[party.identity] = party
        written_rules = rule_keys.clean_table(rules), rule_keys.clean_table(room_rules)
        expect_keys = Keys(Expect)
        expect = self._inner(top, "expect", expect_keys)

        faults = len(reader.findings)
        sides: dict[SideName, list[WrittenSheet]] = {
            PARTY: sheet_reader.side(top.get(PARTY), PARTY)
        }
        party_files = list(sheet_reader.party_files.values())
        sides[FOES] = sheet_reader.side(top.get(FOES), FOES)
        if overlay is None and not any(sides.values()) and len(reader.findings) == faults:
            self._report_if_empty(top)
        unedited = sides
        hints: list[str] = []
        applied = overlay or NO_OVERLAY
        if applied != NO_OVERLAY:
            from fracas.core.loading.overlaying import apply_overlay

            applied, sides, unedited, rules, hints = apply_overlay(
                applied, sides, (rules, room_rules), reader, sheet_reader.keys, rule_keys
            )
        # Reading a sheet's orders rewrites them, so each gets a table of its own.
        sides = {
            side: [sheet._replace(given=dict(sheet.given), base=sheet.origin) for sheet in sheets]
            for side, sheets in sides.items()
        }
        catalog: dict[str, Any] = {}
        if "catalog" in top or any(map(needs_a_catalog, sides.values())):
            from fracas.core.loading.catalog.members import equip

            files = [*([room] if room else []), self.document, *party_files]
            switches = rule_keys.build(game.rules, rules)
            equipped = equip(reader, sides, game, switches, files, self.opener, applied)
            members, catalog, applied = equipped
        else:
            members = expand_groups(reader, sides, sheet_reader.keys, game)
        game_rules = rule_keys.build(game.rules, rules)
        common_rules = rule_keys.build(CommonRules, rules)
        levels = game.levels(game_rules) if common_rules.levels is None else common_rules.levels
        combatants = _with_levels(self._give_plans(members, game, applied), levels)

        clean = {"format": FIRST_FORMAT, **FILE_KEYS.clean_table(top)}
        clean["rules"] = rule_keys.clean_table(rules)
        for side in SIDES:
            clean[side] = [sheet_reader.keys.clean_table(sheet.given) for sheet in sides[side]]
        clean |= {"expect": expect_keys.clean_table(expect), "state": None, "catalog": catalog}
        if "tables" in top or "bestiary" in top:
            clean |= {"tables": self._tables(in_a_campaign=overlay is not None), "bestiary": None}
        encounter = Encounter(
            game,
            top["title"].value if "title" in top else None,
            game_rules,
            common_rules.max_rounds,
            combatants,
            expect_keys.build(Expect, expect)._asdict() if expect else {},
            {key: value for key, value in clean.items() if value},
        )
        sheets = [sheet for sheet, _ in members]
        self._audit(encounter, sheets)
        if room is None:
            hints += edition_hints(game, encounter.rules, party_files, self.opener)
        return Loaded(
            encounter=encounter,
            state=_state(reader, top, game),
            warnings=[],
            hints=[*hints, *game.hints(encounter)],
            locations={name: given.location for name, given in (top | expect).items()},
            sheets=sheets,
            origins=[
                (fold_name(sheet.origin.name), combatant.number + sheet.skipped)
                for sheet, combatant in members
            ],
            unedited=unedited,
            overlay=applied,
            written_rules=written_rules,
            party_files=party_files,
        )

    def _report_if_empty(self, top: dict[str, Given]) -> None:
        """Report a file with nobody in it, unless it is there for its rules, lists or notes."""
        names_a_side = any(side in top for side in SIDES)
        if "tables" in top or "catalog" in top:
            return
        if not names_a_side and ("rules" in top or "notes" in top):
            return
        message = "nobody is here: add a [[party]] or a [[foes]] table."
        self.reader.fault(top_of(self.document)[1], message, "missing-key")

    def _tables(self, *, in_a_campaign: bool) -> dict[str, Any]:
        """Read the file's tables, and those that they name in its bestiaries.

        A campaign has copied the sheets that it needs, so a fault here only warns it.
        """
        from fracas.core.loading.tables import self_contained_tables

        if not in_a_campaign:
            return self_contained_tables(self.reader, self.document, self.opener)
        reader = Reader()
        tables = self_contained_tables(reader, self.document, self.opener)
        self.reader.warnings += (fault._replace(severity="warning") for fault in reader.findings)
        return {} if reader.findings else tables

    def _top(self, document: Document) -> dict[str, Given] | None:
        """Read a file's top-level keys; None if it names no game."""
        reader = self.reader
        (tree, location) = top_of(document)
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
        plans = Plans(self.reader, self.document, game, members, overlay)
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

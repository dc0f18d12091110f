"""Loading a document as a typed encounter, and collecting every fault in it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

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
from fracas.core.loading.plans import Plans, used_in
from fracas.core.loading.reader import Given, Keys, Location, Reader
from fracas.core.loading.sheets import SheetReader, WrittenSheet
from fracas.core.loading.state_table import read_state
from fracas.core.model.audit import Problem
from fracas.core.model.encounter import Encounter
from fracas.core.model.encounter_audit import problems
from fracas.core.model.fields import fold_key
from fracas.core.model.game import AnyGame, load_game
from fracas.core.model.lineup import FOES, PARTY, SIDES, AnyCombatant, SideName
from fracas.core.model.rolled_sheets import Roller, sheet_numbers, with_numbers
from fracas.core.model.state import State


class Loaded(NamedTuple):
    encounter: Encounter
    state: State
    """The file's own `[state]`."""
    warnings: list[Finding]
    hints: list[str]
    """Advice shown when the fight is opened. `check` does not report it."""
    locations: dict[str, Location]
    """Where the sides, `expect` and its keys are written, for faults that are found later."""


def no_includes(name: str, _: Document) -> Document:
    raise FracasError(f"cannot include {quoted(name)} from here")


def is_an_encounter(document: Document) -> bool:
    """Whether a file has `system` or a side, and so is meant as an encounter, valid or not."""
    return any(fold_key(key) in ("system", *SIDES) for key in document.tree)


def load(document: Document, opener: Opener = no_includes, *rooms: Document) -> Loaded:
    """Load an encounter. Its party comes from `rooms[0]`, whose party came from `rooms[1]`, etc."""
    reader = Reader()
    loaded = _Loader(reader, document, opener, rooms).load()
    findings = sorted(
        {*reader.findings, *reader.warnings},
        key=lambda it: (it.severity, it.path != document.name, it),
    )
    if loaded is None or any(finding.severity == "error" for finding in findings):
        raise Refused(findings)
    return loaded._replace(warnings=findings)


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


class _Loader:
    def __init__(
        self, reader: Reader, document: Document, opener: Opener, rooms: Sequence[Document]
    ) -> None:
        self.reader, self.document, self.opener, self.rooms = reader, document, opener, rooms

    def load(self) -> Loaded | None:
        reader = self.reader
        tree, location = top_of(self.document)
        if not tree:
            reader.fault(
                location, "this is empty: `fracas new` starts an encounter.", "missing-key"
            )
            return None
        top = reader.table(tree, location, FILE_KEYS)
        if too_new := reader.too_new():
            raise Refused(too_new)
        if not reader.require(top, location, FILE_KEYS) or not top["system"].valid:
            return None
        game = load_game(top["system"].value)
        rule_keys, expect_keys = Keys(CommonRules, game.rules), Keys(Expect)
        includes = Includes(reader, game.key, self.opener)
        rules = read_rules(reader, includes, top.get("rules"), rule_keys)
        expect = self._inner(top, "expect", expect_keys)

        entries = SheetReader(reader, game, includes)
        faults = len(reader.findings)
        sides: dict[SideName, list[WrittenSheet]] = {
            PARTY: entries.side(top.get(PARTY), PARTY, self.rooms)
        }
        party_files = list(entries.party_files.values())
        sides[FOES] = entries.side(top.get(FOES), FOES)
        only_house_rules = "rules" in top and not any(side in top for side in SIDES)
        if not any(sides.values()) and len(reader.findings) == faults and not only_house_rules:
            message = "nobody is here: add a [[party]] or a [[foes]] table."
            reader.fault(location, message, "missing-key")
        enrolled = expand_groups(reader, sides, entries.keys, game)
        combatants = self._give_plans(enrolled, game)

        clean = {
            "format": FIRST_FORMAT,
            **FILE_KEYS.clean_table(top),
            "rules": rule_keys.clean_table(rules),
        }
        clean |= {
            side: [entries.keys.clean_table(each.given) for each in sides[side]] for side in SIDES
        }
        clean |= {"expect": expect_keys.clean_table(expect), "state": None}
        encounter = Encounter(
            game,
            top["title"].value if "title" in top else None,
            rule_keys.build(game.rules, rules),
            rule_keys.build(CommonRules, rules).max_rounds,
            combatants,
            expect_keys.build(Expect, expect)._asdict() if expect else {},
            {key: value for key, value in clean.items() if value},
        )
        self._audit(encounter, [entry for entry, _ in enrolled])
        hints = list(edition_hints(game, encounter.rules, party_files, self.opener))
        hints += game.hints(encounter)
        locations = {name: each.location for name, each in (top | expect).items()}
        return Loaded(encounter, _state(reader, top, game), [], hints, locations)

    def _inner(self, top: dict[str, Given], name: str, keys: Keys) -> dict[str, Given]:
        if name not in top or not top[name].valid:
            return {}
        return self.reader.table(top[name].value, top[name].location, keys, f" in [{name}]")

    def _give_plans(
        self, enrolled: list[tuple[WrittenSheet, AnyCombatant]], game: AnyGame
    ) -> tuple[AnyCombatant, ...]:
        everybody = [combatant for _, combatant in enrolled]
        plans = Plans(self.reader, self.document, game, everybody, moved=bool(self.rooms))
        combatants: list[AnyCombatant] = []
        for entry, combatant in enrolled:
            plan = plans.read(entry, combatant) if combatant.leads else combatants[-1].plan
            combatants.append(combatant._replace(plan=plan))
        return tuple(combatants)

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

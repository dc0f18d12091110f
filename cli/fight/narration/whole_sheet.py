"""All that is known of one combatant, for `show WHO` and for Markdown."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from itertools import groupby
from typing import Any

from fracas.cli.fight.narration.action_words import action_words, effect_lines, trait_words
from fracas.cli.fight.narration.lines import words_of
from fracas.cli.fight.narration.status_text import left_words, loot_of, state_words
from fracas.cli.output import style
from fracas.cli.output.results import bare
from fracas.cli.output.tables import Table
from fracas.core.campaign.sheets import Sheets
from fracas.core.errors import listed
from fracas.core.loading.catalog.list_items import without_name
from fracas.core.model.fight.encounter import Encounter
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.lineup import DEAD
from fracas.core.model.orders.order import orders_text
from fracas.core.model.working import Working

Row = tuple[str, list[str]]
"""A heading, and the lines under it."""

CHOICES = "Type one"
"""The heading of the `set` lines for a new level, which are for the GM alone."""

_WHAT_IT_IS = ("kindred", "race", "class", "occ", "alignment")


def alike_sheets(sheets: Sheets, fighters: Sequence[AnyFighter]) -> Iterator[tuple[str, list[Row]]]:
    """Yield a name and the rows of each fighter. Members of a group who are alike come once."""

    def rows_of(fighter: AnyFighter) -> tuple[str, list[Row]]:
        written = sheets.written(fighter.index)
        return fighter.combatant.group, sheet_rows(sheets.loaded.encounter, fighter, written)

    called = (fighter for fighter in fighters if not fighter.is_uncalled)
    for (group, rows), run in groupby(called, rows_of):
        first, *rest = run
        if any(number.key == "count" for number in first.combatant.dice):
            yield group, rows
        else:
            yield f"{first.name} to {rest[-1].combatant.number}" if rest else first.name, rows


def sheet_blocks(sheets: Sheets, fighters: Sequence[AnyFighter]) -> Iterator[str | Table]:
    for number, (name, rows) in enumerate(alike_sheets(sheets, fighters)):
        if number:
            yield ""
        yield style.total(name)
        cells = [
            ("" if n else heading, line) for heading, lines in rows for n, line in enumerate(lines)
        ]
        yield Table(cells)


def sheet_rows(encounter: Encounter, fighter: AnyFighter, written: Mapping[str, Any]) -> list[Row]:
    """Describe a fighter as it stands. `written` is its sheet as a table."""
    combatant = fighter.combatant
    words = words_of(encounter.game.key)
    game = f"fracas.core.games.{encounter.game.key}"
    workings = import_module(f"{game}.workings").workings(fighter, encounter.rules, written)
    attributes = import_module(f"{game}.character").ATTRIBUTES
    level = [f"level {fighter.level}"] if "level" in written or combatant.levels else []
    about = [*(_as_text(written[key]) for key in _WHAT_IT_IS if key in written), *level]
    gold = fighter.earnings().get("gold", written.get("gold"))
    level_due = level_lines(encounter, fighter)
    rows = [
        ("Is", [", ".join(about)]),
        ("Now", [f"{left_words(fighter)}; {state_words(fighter)}"]),
        ("Attributes", [", ".join(_attribute_words(fighter, attributes, written))]),
        ("Rolled", [f"{number.key} {number.amount.text}" for number in combatant.dice]),
        ("Fights", [words.arms(fighter), *map(_working_words, workings)]),
        ("Traits", list(_trait_lines(fighter, words.round))),
        ("Spells", list(_action_lines(fighter, words.round, spells=True))),
        ("Other spells", [_unknown_spells(fighter, written.get("spells"))]),
        ("Actions", list(_action_lines(fighter, words.round, spells=False))),
        ("Effects", effect_lines(fighter)),
        ("Orders", [orders_text(orders) for orders in combatant.plan]),
        ("Talents", [_as_text(written.get("talents"))]),
        ("Equipment", [_as_text(written.get("equipment")), *_gear_notes(fighter)]),
        ("Carries", [", ".join(f"{pool} {n}" for pool, n in loot_of(fighter).items() if n)]),
        ("Gold", [_as_text(gold)]),
        ("Experience", [_experience_words(fighter), *level_due[:1]]),
        (CHOICES, [line.strip() for line in level_due[1:]]),
        ("Notes", written.get("notes", "").splitlines()),
    ]
    return [(heading, list(filter(None, lines))) for heading, lines in rows if any(lines)]


def level_lines(encounter: Encounter, fighter: AnyFighter) -> list[str]:
    """Say that a level is due, and give a `set` line for each of the book's choices."""
    due = fighter.level_due()
    if due is None or fighter.status == DEAD:
        return []
    earned = f"{fighter.name} has earned level {due}."
    command = f"set {shlex.quote(fighter.name)} level={fighter.level + 1}"
    choices = encounter.game.level_choices(fighter.combatant.sheet, encounter.rules)
    if not choices:
        return [earned, f"  {command}"]
    gains = (" ".join(f"{key}+={gain}" for key, gain in choice.items()) for choice in choices)
    return [earned, *(f"  {command} {gain}" for gain in gains)]


def _as_text(value: object) -> str:
    if isinstance(value, list):
        return "; ".join(map(_as_text, value))
    if isinstance(value, dict):
        return "; ".join(f"{key} {_as_text(item)}" for key, item in value.items())
    return " ".join(bare(value).split())


def _attribute_words(
    fighter: AnyFighter, attributes: Sequence[str], written: Mapping[str, Any]
) -> Iterator[str]:
    """Give each attribute as it is written, and as armour, effects and spending leave it."""
    for key in dict.fromkeys((*attributes, "wiz", "ma")):
        now = getattr(fighter.sheet, key, None)
        if now is None:
            continue
        own = written.get(key)
        if type(own) is int and own != now:
            yield f"{key.upper()} {own} (now {now})"
        else:
            yield f"{key.upper()} {now}"


def _working_words(working: Working) -> str:
    terms = ", ".join(f"{amount:+} {name}" for name, amount in working.terms)
    return f"{working.name} {working.total}: {terms}" if terms else ""


def _trait_lines(fighter: AnyFighter, unit: str) -> Iterator[str]:
    combatant = fighter.combatant
    yield from trait_words(fighter, unit)
    if combatant.natural_weapons:
        yield "natural weapons"
    if combatant.immune:
        yield f"immune to {listed(combatant.immune, 'and')}"
    if combatant.arrives > 1:
        yield f"arrives in {unit} {combatant.arrives}"
    if combatant.flee_at is not None:
        yield f"flees at {combatant.flee_at}"
    if not combatant.has_a_share:
        yield "has no share of the party's rewards"


def _action_lines(fighter: AnyFighter, unit: str, *, spells: bool) -> Iterator[str]:
    for action in fighter.combatant.actions.values():
        if (action.kind == "spell") == spells:
            yield ". ".join(filter(None, (action_words(action, unit), action.notes)))


def _unknown_spells(fighter: AnyFighter, written: object) -> str:
    """List what is under `spells` and is no action, and so is only a note."""
    combatant = fighter.combatant
    for name in (*(gear.written for gear in combatant.gear), *combatant.actions):
        written = without_name(written, name)
    return _as_text(written)


def _gear_notes(fighter: AnyFighter) -> Iterator[str]:
    for key, _, entry in fighter.combatant.gear:
        if entry.notes and key != "spells" and entry.name not in fighter.combatant.actions:
            yield f"{entry.name}: {entry.notes}"


def _experience_words(fighter: AnyFighter) -> str:
    points = fighter.earnings().get("xp")
    if points is None:
        return ""
    levels = enumerate(fighter.combatant.levels or (), 2)
    ahead = (
        f"; level {level} at {at:,}"
        for level, at in levels
        if at > points and level > fighter.level
    )
    return f"{points:,}{next(ahead, '')}"

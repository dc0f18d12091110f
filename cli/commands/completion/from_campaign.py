"""The rooms, sheets, keys, gifts and tables that Tab offers to a campaign's commands."""

import io
import os
from collections.abc import Sequence
from contextlib import redirect_stderr

from fracas.cli.commands.campaign.rooms import rooms_beside
from fracas.cli.commands.completion.from_encounter import names_in, open_quietly, settings, who_in
from fracas.cli.commands.pick import tables_for
from fracas.cli.fight.saving.fight_file import FightFile
from fracas.cli.files.reading import example_meant, example_names
from fracas.core.campaign.sheet_library import SheetLibrary
from fracas.core.campaign.wanted import read_wanted
from fracas.core.campaign.who import places_of
from fracas.core.errors import FracasError
from fracas.core.loading.settings import RULES
from fracas.core.loading.sheets import sheet_keys_of
from fracas.core.model.fight.encounter import Encounter
from fracas.core.model.fight.lineup import PARTY

_NOT_OFFERED = ("name=", "first_number=")


def next_words(
    command: str, arguments: Sequence[str], current: str, party: str | None
) -> list[str]:
    """List the words that could follow a command's arguments, of which the first is FILE."""
    try:
        with redirect_stderr(io.StringIO()):
            words = _next_words(command, arguments[0], arguments[1:], current, party)
    except FracasError:
        return []
    return [word for word in words if not word.endswith(_NOT_OFFERED)]


def _next_words(
    command: str, file: str, typed: Sequence[str], current: str, party: str | None
) -> list[str]:
    if command == "pick":
        return [] if typed else _tables(os.path.expanduser(file))
    if (fight := open_quietly(file, party)) is None:
        return []
    if command == "enter":
        examples = [f"@{name}" for name in example_names()] if current.startswith("@") else []
        return [] if typed else [*(room.name for room in rooms_beside(fight)), *examples]
    if command == "add":
        return _newcomers(fight, typed)
    if typed:
        return _after_who(command, fight.encounter, typed[0], current)
    if command == "set" and "." in current:
        return settings(fight.encounter, current)
    return [*who_in(fight.encounter, current), *([RULES] if command == "set" else [])]


def _tables(file: str) -> list[str]:
    tables = tables_for(file) if example_meant(file) or os.path.isfile(file) else {}
    return [table.name for table in tables.values()]


def _newcomers(fight: FightFile, typed: Sequence[str]) -> list[str]:
    if read_wanted(typed).name:
        return [f"{key}=" for key in sheet_keys_of(fight.encounter.game.key).by_name]
    library = SheetLibrary(fight.sheets, fight.files)
    return [*library.names, *library.tables, *([] if typed else [PARTY])]


def _after_who(command: str, encounter: Encounter, who: str, current: str) -> list[str]:
    if command == "give":
        return [
            "gold",
            "xp",
            *(pool for combatant in encounter.combatants for pool in combatant.pools),
        ]
    # A side or a list takes the orders and the keys of its first member.
    owner = RULES
    if who.casefold() != RULES:
        if not (places := places_of(encounter, who)):
            return []
        owner = encounter.combatants[places[0]].name
    if command == "order":
        orders = names_in(encounter, "NAME=ORDERS", f"{owner}={current}")
        return [order.removeprefix(f"{owner}=") for order in orders]
    keys = settings(encounter, f"{owner}.{current}")
    return [key.removeprefix(f"{owner}.") for key in keys if key.startswith(f"{owner}.")]

"""The rooms, sheets, keys, gifts and tables that Tab offers to a campaign's commands."""

import os
from collections.abc import Sequence

from fracas.cli.commands.between.rooms import rooms_beside
from fracas.cli.commands.completion.from_encounter import names_in, open_quietly, settings
from fracas.cli.commands.pick import tables_for
from fracas.cli.fight.fight_file import FightFile
from fracas.cli.files.reading import example_meant
from fracas.core.between.catalog import Catalog
from fracas.core.errors import FracasError
from fracas.core.loading.settings import RULES
from fracas.core.loading.sheets import sheet_keys_of
from fracas.core.model.lineup import PARTY, SIDES


def next_words(
    command: str, arguments: Sequence[str], current: str, party: str | None
) -> list[str]:
    """List the words that could follow a command's arguments, of which the first is FILE."""
    file, *typed = arguments
    try:
        if command == "pick":
            return [] if typed else _tables(os.path.expanduser(file))
        if (fight := open_quietly(file, party)) is None:
            return []
        if command == "enter":
            return [] if typed else [room.name for room in rooms_beside(fight)]
        if command == "add":
            return _newcomers(fight, typed)
        if typed:
            return _after_who(command, fight, typed, current)
    except FracasError:
        return []
    names = [*names_in(fight.encounter, "NAME", current), *SIDES]
    if command != "set":
        return names
    return settings(fight.encounter, current) if "." in current else [*names, RULES]


def _tables(file: str) -> list[str]:
    tables = tables_for(file) if example_meant(file) or os.path.isfile(file) else {}
    return [table.name for table in tables.values()]


def _newcomers(fight: FightFile, typed: Sequence[str]) -> list[str]:
    if any(word not in SIDES and not any(map(str.isdigit, word[:2])) for word in typed):
        return [f"{key}=" for key in sheet_keys_of(fight.encounter.game.key).by_name]
    sheets = Catalog(fight.sheets, fight).names()
    return [*sheets, *_tables(fight.file), *([] if typed else [PARTY])]


def _after_who(command: str, fight: FightFile, typed: Sequence[str], current: str) -> list[str]:
    encounter, who = fight.encounter, typed[0]
    if command == "give":
        return ["gold", "xp", *(pool for each in encounter.combatants for pool in each.pools)]
    if command == "order":
        orders = names_in(encounter, "NAME=ORDERS", f"{who}={current}")
        return [each.removeprefix(f"{who}=") for each in orders]
    owner = encounter.combatants[encounter.places(who)[0]].name if who in SIDES else who
    keys = (each.partition(".") for each in settings(encounter, f"{owner}.{current}"))
    return [key for name, _, key in keys if name.casefold() == owner.casefold()]

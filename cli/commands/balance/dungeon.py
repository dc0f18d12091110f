"""Opening several rooms. A name in `--set` or `--do` counts in each room that has it."""

from collections.abc import Iterator, Sequence

from fracas.cli.fight.order_flags import apply_do
from fracas.cli.fight.saving.fight_file import FightFile
from fracas.cli.fight.set_flag import apply_set, errors_about, split_set
from fracas.cli.output.streams import note
from fracas.core.errors import quoted
from fracas.core.loading.settings import is_a_rule, split_owner
from fracas.core.model.fight.battle import need_both_sides, need_the_party
from fracas.core.model.fight.encounter import Encounter, build_battle
from fracas.core.model.fight.names import NameIndex
from fracas.core.model.fight.state import State


def _everybody(rooms: Sequence[Encounter]) -> NameIndex:
    """Build one roster for all the rooms, so that a shortened name means the same in each."""
    members = {each.identity: each for room in rooms for each in room.combatants}
    return NameIndex((members[who].name, members[who].group) for who in sorted(members))


def open_rooms(
    first: FightFile, files: Sequence[str], settings: Sequence[str], do: Sequence[str]
) -> list[Encounter]:
    rooms, said = [first.unrolled], set()
    for loaded in first.opened.later_rooms(files):
        rooms.append(loaded.encounter)
        # Skip unknown targets: a party's orders will name foes that some room lacks.
        warnings = [str(each) for each in loaded.warnings if each.code != "unknown-target"]
        for line in (*warnings, *(f"hint: {hint}" for hint in loaded.hints)):
            if line not in said:
                note(line)
                said.add(line)
    cast = _everybody(rooms)
    for number, file in enumerate((first.file, *files)):
        own = list(_settings_for(rooms[number], cast, settings))
        with errors_about(file):
            rooms[number] = apply_set(rooms[number], own)
    _check_sides(rooms, (first.file, *files), first.state)
    cast = _everybody(rooms)
    for number, file in enumerate((first.file, *files)):
        with errors_about(file):
            rooms[number] = apply_do(rooms[number], do, all_rooms=cast)
    return rooms


def _check_sides(rooms: Sequence[Encounter], files: Sequence[str], start: State) -> None:
    """Refuse a room that cannot be fought. One with no foes is passed over, unless all are so."""
    battles = [build_battle(room, State() if n else start) for n, room in enumerate(rooms)]
    need_the_party(battles[0])
    some_foes = any(battle.has_foes for battle in battles)
    for file, battle in zip(files, battles, strict=True):
        if some_foes and not battle.has_foes:
            note(f"{file} has no foes, so the party passes through it.")
            continue
        with errors_about(file):
            need_both_sides(battle)


def _settings_for(room: Encounter, cast: NameIndex, settings: Sequence[str]) -> Iterator[str]:
    for text in settings:
        key, value = split_set(text)
        if is_a_rule(room, key):
            yield text
            continue
        with errors_about(f"--set {quoted(key)}"):
            places, rest = split_owner(cast, key)
        if room.name_index().exact(name := cast.name_of(places)):
            yield f"{name}.{rest}={value}"

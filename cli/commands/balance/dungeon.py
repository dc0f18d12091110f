"""Opening several rooms. A name in `--set` or `--do` counts in each room that has it."""

from collections.abc import Iterator, Sequence

from fracas.cli.fight.order_flags import apply_do
from fracas.cli.fight.saving.fight_file import FightFile
from fracas.cli.fight.saving.what_if import after_setting, errors_about, in_a_fresh_room
from fracas.cli.output.streams import note
from fracas.core.errors import quoted
from fracas.core.loading.document import OVERLAY
from fracas.core.loading.settings import is_a_rule, split_owner
from fracas.core.model.fight.battle import need_both_sides, need_the_party
from fracas.core.model.fight.encounter import Encounter, build_battle
from fracas.core.model.fight.lineup import SIDES
from fracas.core.model.fight.names import NameIndex, fold_name
from fracas.core.model.fight.state import State


def _everybody(rooms: Sequence[Encounter]) -> NameIndex:
    """Index the names of all the rooms, so that a shortened name means the same in each."""
    members = {member.identity: member for room in rooms for member in room.combatants}
    return NameIndex((members[who].name, members[who].group) for who in sorted(members))


def open_rooms(
    first: FightFile, files: Sequence[str], settings: Sequence[str], do: Sequence[str]
) -> list[Encounter]:
    """Open the first room as it stands, and each later one as `enter --again` would."""
    campaigns = [first.campaign]
    said = set()
    for file in files:
        campaigns.append(in_a_fresh_room(campaigns[-1], first.files, file))
        sheets = campaigns[-1].sheets
        warnings = (str(warning) for warning in sheets.loaded.warnings if warning.path != OVERLAY)
        for line in (*warnings, *(f"hint: {hint}" for hint in sheets.loaded.hints)):
            if line not in said:
                note(line)
                said.add(line)

    cast = _everybody([campaign.sheets.loaded.encounter for campaign in campaigns])
    rooms: list[Encounter] = []
    for file, campaign in zip((first.file, *files), campaigns, strict=True):
        own = list(_settings_for(campaign.sheets.loaded.encounter, cast, settings))
        with errors_about(file):
            campaign = after_setting(campaign, first.files, own)
        if not rooms:
            first.adopt(campaign)
        rooms.append(campaign.sheets.loaded.encounter if rooms else first.unrolled)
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
    """Yield the settings that a room can take: for its rules, a side, or somebody in it."""
    for text in settings:
        key, equals, value = text.partition("=")
        dotted = key if "." in key else ".".join(key.strip().rsplit(" ", 1))
        if not equals or is_a_rule(room, dotted) or fold_name(dotted.partition(".")[0]) in SIDES:
            yield text
            continue
        with errors_about(f"--set {quoted(key)}"):
            places, rest = split_owner(cast, dotted)
        if room.name_index().exact(name := cast.name_of(places)):
            yield f"{name}.{rest}={value}" if "." in key else f"{name} {rest}={value}"

"""`set`: changing sheets and switches for the rest of a campaign."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from fracas.core.campaign.assignments import Assignment, in_order
from fracas.core.campaign.events import SheetRolled, SheetSet
from fracas.core.campaign.lost_names import lost_as
from fracas.core.campaign.renaming import change_sides, join
from fracas.core.campaign.scene import Scene
from fracas.core.campaign.set_words import Change
from fracas.core.campaign.sheet_sums import holds_a_number, worked_out
from fracas.core.dice.weapons import parse_weapon
from fracas.core.errors import FracasError, quoted, suggestion
from fracas.core.loading.keys import CommonRules
from fracas.core.loading.overlay import OWN_ROOM, Edit, SheetPath, value_in, with_edit, with_value
from fracas.core.loading.reader import Keys
from fracas.core.loading.settings import read_value
from fracas.core.loading.sheets import need_a_sheet, sheet_keys_of
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.lineup import AWAY, DEAD, FOES, PARTY, SIDES, Identity, SideName
from fracas.core.model.fight.names import fold_name
from fracas.core.model.keys.fields import Choice, NamedTable, fold_key

_NEVER_SET = ("from", "first_number")
_SIDE: Choice[SideName] = Choice("", SIDES, {"foe": FOES})
_EARNED = ("gold", "xp", "ap")
_COUNT: SheetPath = ("count",)
_EQUIPMENT: SheetPath = ("equipment",)
_DICE = r"(?i)(?<![a-z])d[0-9]|[0-9)]d\b"


def set_keys(scene: Scene, changes: Iterable[Change]) -> None:
    """Change sheets and rules. Counts come first, so that a group's new members get the rest."""
    counts = []
    others = []
    sides = []
    for who, assignment in list(changes):
        if who is None:
            _set_rule(scene, assignment)
        elif fold_key(assignment.key) == "side":
            sides += [(scene.origin_of(one), _read_side(assignment)) for one in _owners(scene, who)]
        elif fold_key(assignment.key) == "count":
            counts.append((who, assignment))
        elif not _joins_a_lost_name(scene, who, assignment):
            others.append((who, assignment))
    # The other changes are checked together, since one may need another.
    for together in filter(None, (counts, others)):
        by_place = defaultdict(list)
        for who, assignment in together:
            for fighter in _owners(scene, who):
                by_place[fighter.index].append(assignment)
        _set_on_sheets(scene, by_place)
    if sides:
        _set_sides(scene, dict(sides))


def _owners(scene: Scene, who: str) -> list[AnyFighter]:
    """Find whose sheets change. A group's absent and fled members share its sheet."""
    chosen = scene.choose(who, left_out=(DEAD, AWAY)).fighters
    owners = [fighter for fighter in chosen if not fighter.combatant.on_call]
    if not owners:
        need_a_sheet(chosen[0].combatant)
    return owners


def _set_sides(scene: Scene, new_sides: Mapping[tuple[SideName, Identity], SideName]) -> None:
    moving = [
        fighter.index
        for fighter in scene.battle.fighters
        if new_sides.get(scene.origin_of(fighter), fighter.side) != fighter.side
    ]
    if not moving:
        raise FracasError(f"they are on the side of the {next(iter(new_sides.values()))} already")
    change_sides(scene, moving)


def _read_side(assignment: Assignment) -> SideName:
    try:
        return _SIDE.read(assignment.text)
    except FracasError as error:
        raise FracasError(f"side {error}") from None


def _joins_a_lost_name(scene: Scene, who: str, assignment: Assignment) -> bool:
    """Take `OLD name=NEW` for an OLD that has left the files. Return False for any other change."""
    if fold_key(assignment.key) != "name":
        return False
    if lost := lost_as(who, scene.snapshot, scene.sheets.loaded):
        join(scene, lost, str(read_value(assignment.text)))
        return True
    _, followed_to = scene.campaign.renamed.get(fold_name(who), (None, None))
    return followed_to == fold_name(assignment.text)


def _set_on_sheets(scene: Scene, assignments: Mapping[int, Sequence[Assignment]]) -> None:
    keys = sheet_keys_of(scene.encounter.game.key)
    sizes = _group_sizes(scene)
    values: list[tuple[int, SheetPath, object]] = []
    before: dict[tuple[object, SheetPath], tuple[str, object]] = {}
    """For each changed key, under its owner's origin, the owner's name and the old value."""
    counted: set[str] = set()
    for place, own in assignments.items():
        fighter = scene.battle.fighters[place]
        table = _present_sheet(scene, place, sizes)
        changed_keys: set[str] = set()
        for assignment in _for_each_entry(in_order(own, keys, scene.notes), table, keys):
            path, value = _new_value(scene, fighter, table, assignment)
            name = fighter.combatant.group if path == _COUNT else fighter.name
            if path != _COUNT or name not in counted:
                old = name if path == ("name",) else _shown(table, path, keys)
                before.setdefault((scene.origin_of(fighter), path), (name, old))
            if path == _COUNT and name not in counted:
                _need_one_sheet(scene, name)
                counted.add(name)
            scene.referee.keep_wounds(fighter, path, value)
            if not assignment.sign or path[0] in _EARNED:
                scene.referee.renew(fighter, path)
            changed = {path: value}
            if path == _EQUIPMENT and value is not None:
                adds = bool(assignment.sign)
                changed |= _recounted_pools(scene, fighter, table, value, adds=adds)
            for changed_path, new_value in changed.items():
                table = with_value(table, changed_path, new_value)
                values.append((place, changed_path, new_value))
            changed_keys.add(path[0])
        scene.notes += scene.referee.hints_for_set(fighter, table, changed_keys)

    told = len(scene.events)
    scene.change_sheets(scene.sheets.with_values(values))
    sizes = _group_sizes(scene)
    # A new count may have taken a member away.
    fighters = {scene.origin_of(fighter): fighter for fighter in scene.battle.fighters}
    changes = []
    for (origin, path), (name, old) in before.items():
        if origin in fighters:
            new = _shown(_present_sheet(scene, fighters[origin].index, sizes), path, keys)
            new = fighters[origin].name if path == ("name",) else new
            changes.append(SheetSet(name, ".".join(path), old, new))
    scene.events[told:told] = changes


def _recounted_pools(
    scene: Scene, fighter: AnyFighter, table: Mapping[str, Any], equipment: object, *, adds: bool
) -> dict[SheetPath, object]:
    """Return the sheet's own pools whose counts a new `equipment` changes, with their new sizes.

    An own pool hides the count in `equipment`, so without this `+=10 arrows` would add nothing.
    """
    from fracas.core.loading.catalog.list_items import count_of

    sizes: dict[SheetPath, object] = {}
    for pool in scene.sheets.written(fighter.index).get("pools", {}):
        old = count_of(pool, table.get("equipment"))
        new = count_of(pool, equipment)
        if adds and new != old:
            sizes["pools", pool] = max(0, table["pools"].get(pool, 0) + new - old)
        elif new and new != old:
            sizes["pools", pool] = new
            scene.referee.renew(fighter, ("pools", pool))
    return sizes


def _for_each_entry(
    assignments: Iterable[Assignment], table: Mapping[str, Any], keys: Keys
) -> Iterator[Assignment]:
    """Turn a change to a whole table of numbers, such as `skills+=5`, into one for each entry."""
    for assignment in assignments:
        declared = keys.find(assignment.key)
        entries = table.get(declared.name) if declared else None
        if assignment.sign and declared and entries and isinstance(declared.field, NamedTable):
            yield from (assignment._replace(key=f"{declared.name}.{name}") for name in entries)
        else:
            yield assignment


def _new_value(
    scene: Scene, fighter: AnyFighter, table: Mapping[str, Any], assignment: Assignment
) -> tuple[SheetPath, object]:
    """Work out the key that an assignment changes, and its value. None is the file's value."""
    keys = sheet_keys_of(scene.encounter.game.key)
    path = assignment.path_on(table, keys, fighter.name, scene.notes)
    if path[0] in _NEVER_SET:
        raise FracasError(f"{path[0]} cannot be set: add another combatant, and remove this one")
    if path[0] in _EARNED and assignment.sign:
        table = {path[0]: 0, **table}
    if path == ("level",) and assignment.sign:
        table = {"level": fighter.level, **table}
    if "@" in assignment.text and holds_a_number(path, keys):
        assignment = assignment._replace(
            text=worked_out(assignment.text, table, keys, fighter.name)
        )
    if assignment.sign and re.search(_DICE, assignment.text):
        if scene.sheet_dice is None and path[0] not in _EARNED:
            present = assignment._replace(text="0").value_after(table, path, keys, fighter.name)
            return path, f"{present}{assignment.sign}({assignment.text})"
        assignment = _with_dice_rolled(scene, fighter.name, assignment)
    value = assignment.value_after(table, path, keys, fighter.name)
    if value is None and keys.find(path[0]) is None:
        raise _unknown(path[0], keys)
    if path == ("name",) and fold_name(str(value)) in SIDES:
        raise FracasError(f"{quoted(str(value))} names a whole side: choose another name")
    if path == ("gold",) and type(value) is int and value < 0:
        raise FracasError(f"gold for {fighter.name} must be 0 or more, not {value}")
    return path, value


def _with_dice_rolled(scene: Scene, who: str, assignment: Assignment) -> Assignment:
    """Roll the dice of a change such as `hp+=1d6`."""
    roll = scene.dice.roll(parse_weapon(assignment.text, printed=False).dice, assignment.key, who)
    scene.events.append(SheetRolled(who, assignment.key, assignment.text, roll, roll.total))
    return assignment._replace(text=str(roll.total))


def _unknown(key: str, keys: Keys) -> FracasError:
    message = f"unknown key {quoted(key)}.{suggestion(key, keys.by_name)}"
    return FracasError(message, unknown="key", choices=keys.by_name)


def _group_sizes(scene: Scene) -> Counter[str]:
    return Counter(combatant.group for combatant in scene.encounter.combatants)


def _present_sheet(scene: Scene, place: int, sizes: Counter[str]) -> dict[str, Any]:
    """Return a combatant's sheet with its gifts added in, and its whole group's count."""
    fighter = scene.battle.fighters[place]
    count = {"count": sizes[fighter.combatant.group]}
    written = scene.sheets.written(place)
    # Some pools come from `equipment`.
    pools = {"pools": {**fighter.combatant.pools, **written.get("pools", {})}}
    return written | pools | fighter.earnings() | count


def _shown(table: Mapping[str, Any], path: SheetPath, keys: Keys) -> object:
    """Return a key's value, or else its default if that is a number."""
    value = value_in(table, path)
    declared = keys.find(path[0])
    if value is None and declared and type(declared.default) is int:
        return declared.default
    return value


def _need_one_sheet(scene: Scene, group: str) -> None:
    members = scene.encounter.name_index().exact(group) or ()
    if len({id(scene.sheets.loaded.sheets[place].origin) for place in members}) > 1:
        raise FracasError(f"{group} has several sheets, and so no one count: use add or remove")


def _set_rule(scene: Scene, assignment: Assignment) -> None:
    """Change a switch for the campaign or, if the switch is the room's own, for this room."""
    game = scene.encounter.game
    overlay = scene.sheets.overlay
    keys = Keys(CommonRules, game.rules)
    rules = scene.encounter.document.get("rules", {})
    path = assignment.path_on(rules, keys, "[rules]", scene.notes)
    if path[0] == "from":
        raise FracasError("from cannot be set: set each switch, or edit the file")
    everywhere, here = scene.sheets.loaded.written_rules
    in_a_room = overlay.room != OWN_ROOM and value_in(here, path) is not None
    side: SideName = FOES if in_a_room or path[0] in game.room_rules else PARTY
    value = assignment.value_after(rules, path, keys, "[rules]")
    if value is None and keys.find(path[0]) is None:
        raise _unknown(path[0], keys)
    written = here if side == FOES else everywhere
    edit = None if value is None else Edit(value, value_in(written, path))
    layer = overlay.layer(side)
    place = len(scene.events)
    scene.change_sheets(
        overlay.with_layer(side, layer._replace(rules=with_edit(layer.rules, path, edit)))
    )
    after = value_in(scene.encounter.document.get("rules", {}), path)
    scene.events.insert(place, SheetSet(None, ".".join(path), value_in(rules, path), after))

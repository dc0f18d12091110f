"""`set`: changing sheets and switches for the rest of a campaign."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from fracas.core.campaign.assignments import Assignment, in_order, split_assignments
from fracas.core.campaign.events import SheetRolled, SheetSet
from fracas.core.campaign.scene import Scene
from fracas.core.campaign.who import places_of
from fracas.core.dice.weapons import parse_weapon
from fracas.core.errors import FracasError, quoted, suggestion
from fracas.core.loading.keys import CommonRules
from fracas.core.loading.overlay import OWN_ROOM, Edit, SheetPath, value_in, with_edit, with_value
from fracas.core.loading.reader import Keys
from fracas.core.loading.settings import RULES, is_a_rule, split_owner
from fracas.core.loading.sheets import sheet_keys_of
from fracas.core.model.fight.lineup import AWAY, DEAD, FOES, PARTY, SideName
from fracas.core.model.keys.fields import fold_key

_NEVER_SET = ("name", "from", "first_number")
_EARNED = ("gold", "xp", "ap")
_COUNT: SheetPath = ("count",)


def set_keys(scene: Scene, words: Sequence[str]) -> None:
    """Take `WHO KEY=VALUE...`, `rules KEY=VALUE...`, or `NAME.KEY=VALUE...` as `--set` does."""
    head, assignments = split_assignments(words)
    # In `set mir actions.call lightning=...`, the key starts at the word with the dot.
    dotted = next((n for n, word in enumerate(head) if n and "." in word[1:-1]), 0)
    if dotted and assignments and not _is_owner(scene, " ".join(head)):
        key = " ".join([*head[dotted:], assignments[0].key])
        head, assignments[0] = head[:dotted], assignments[0]._replace(key=key)
    who, name_index = " ".join(head), scene.encounter.name_index()
    if not assignments or not (who or "." in assignments[0].key):
        raise FracasError("say whom and what to set, as in: set bran st=18")
    rest_of_name, dot, _ = assignments[0].key.partition(".")
    # In `set orc 2.mr=9`, the name runs on to the dot.
    if who and dot and (_is_somebody(scene, f"{who} {rest_of_name}") or not _is_owner(scene, who)):
        who, assignments[0] = "", assignments[0]._replace(key=f"{who} {assignments[0].key}")

    on_sheets: defaultdict[int, list[Assignment]] = defaultdict(list)
    for assignment in assignments:
        key = assignment.key
        if is_a_rule(scene.encounter, f"{who}.{key}" if who else key):
            _set_rule(scene, assignment if who else assignment._replace(key=key.partition(".")[2]))
        elif who:
            # A group's absent and fled members share its sheet.
            for fighter in scene.choose(who, left_out=(DEAD, AWAY)).fighters:
                on_sheets[fighter.index].append(assignment)
        else:
            places, rest = split_owner(name_index, key)
            for place in places:
                on_sheets[place].append(assignment._replace(key=rest))
    if on_sheets:
        _set_on_sheets(scene, on_sheets)


def _is_owner(scene: Scene, who: str) -> bool:
    return fold_key(who) == RULES or _is_somebody(scene, who)


def _is_somebody(scene: Scene, who: str) -> bool:
    try:
        return bool(places_of(scene.encounter, who))
    except FracasError:
        return False


def _set_on_sheets(scene: Scene, assignments: Mapping[int, Sequence[Assignment]]) -> None:
    keys, sizes = sheet_keys_of(scene.encounter.game.key), _group_sizes(scene)
    tables = {place: _present_sheet(scene, place, sizes) for place in assignments}
    values: list[tuple[int, SheetPath, object]] = []
    before: dict[tuple[str, SheetPath], object] = {}
    ordered = (
        (place, it) for place, own in assignments.items() for it in in_order(own, keys, scene.notes)
    )
    for place, typed in ordered:
        fighter, table = scene.battle.fighters[place], tables[place]
        assignment = _with_dice_rolled(scene, fighter.name, typed)
        path = assignment.path_on(table, keys, fighter.name, scene.notes)
        if path[0] in _NEVER_SET:
            raise FracasError(
                f"{path[0]} cannot be set: add another combatant, and remove this one"
            )
        if path[0] in _EARNED and assignment.sign:
            table = {path[0]: 0} | table
        value = assignment.value_after(table, path, keys, fighter.name)
        if value is None and keys.find(path[0]) is None:
            raise _unknown(path[0], keys)
        if path == ("gold",) and type(value) is int and value < 0:
            raise FracasError(f"gold for {fighter.name} must be 0 or more, not {value}")
        name = fighter.combatant.group if path == _COUNT else fighter.name
        if (name, path) not in before:
            if path == _COUNT:
                _need_one_sheet(scene, name)
            before[name, path] = _shown(tables[place], path, keys)
        scene.referee.keep_wounds(fighter, path, value)
        if not assignment.sign or path[0] in _EARNED:
            scene.referee.renew(fighter, path)
        tables[place] = with_value(table, path, value)
        values.append((place, path, value))

    told = len(scene.events)
    scene.change_sheets(scene.sheets.with_values(values))
    name_index, sizes, changes = scene.encounter.name_index(), _group_sizes(scene), []
    for (name, path), old in before.items():
        # A new count may have taken a member away.
        if members := name_index.exact(name):
            new = _shown(_present_sheet(scene, members[0], sizes), path, keys)
            changes.append(SheetSet(name, ".".join(path), old, new))
    scene.events[told:told] = changes


def _with_dice_rolled(scene: Scene, who: str, assignment: Assignment) -> Assignment:
    """Roll the dice of a change such as `hp+=1d6`."""
    if not assignment.sign or not re.match(r"(?i)[0-9]*d[0-9]|[0-9]+d\b", assignment.text):
        return assignment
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
    return scene.sheets.written(place) | fighter.earnings() | count


def _shown(table: Mapping[str, Any], path: SheetPath, keys: Keys) -> object:
    """Return a key's value, or else its default if that is a number."""
    value, declared = value_in(table, path), keys.find(path[0])
    if value is None and declared and type(declared.default) is int:
        return declared.default
    return value


def _need_one_sheet(scene: Scene, group: str) -> None:
    members = scene.encounter.name_index().exact(group) or ()
    if len({id(scene.sheets.base(place)) for place in members}) > 1:
        raise FracasError(f"{group} has several sheets, and so no one count: use add or remove")


def _set_rule(scene: Scene, assignment: Assignment) -> None:
    """Change a switch for the campaign or, if the switch is the room's own, for this room."""
    game, overlay = scene.encounter.game, scene.sheets.overlay
    keys, rules = Keys(CommonRules, game.rules), scene.encounter.document.get("rules", {})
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
    layer, place = overlay.layer(side), len(scene.events)
    scene.change_sheets(
        overlay.with_layer(side, layer._replace(rules=with_edit(layer.rules, path, edit)))
    )
    after = value_in(scene.encounter.document.get("rules", {}), path)
    scene.events.insert(place, SheetSet(None, ".".join(path), value_in(rules, path), after))

"""`set`: changing sheets and switches for the rest of a campaign."""

from collections.abc import Sequence

from fracas.core.between.assignments import Assignment, split_assignments
from fracas.core.between.events import SheetSet
from fracas.core.between.scene import Scene
from fracas.core.between.who import places_of
from fracas.core.errors import FracasError, quoted, suggestion
from fracas.core.loading.keys import CommonRules
from fracas.core.loading.overlay import OWN_ROOM, Edit, value_in, with_edit, with_value
from fracas.core.loading.reader import Keys
from fracas.core.loading.settings import RULES, is_a_rule, path_in, split_owner
from fracas.core.loading.sheets import sheet_keys_of
from fracas.core.model.fields import fold_key
from fracas.core.model.fighter import AnyFighter
from fracas.core.model.lineup import AWAY, DEAD, FOES, PARTY, SideName

_NEVER_SET = ("name", "from", "first_number")


def set_keys(scene: Scene, words: Sequence[str]) -> None:
    """Take `WHO KEY=VALUE...`, `rules KEY=VALUE...`, or `NAME.KEY=VALUE...` as `--set` does."""
    head, assignments = split_assignments(words)
    if not assignments:
        raise FracasError("say whom and what to set, as in: set bran st=18")
    who, roster = " ".join(head), scene.encounter.roster()
    if who and "." in assignments[0].key and not _is_somebody(scene, who):
        who, assignments[0] = "", assignments[0]._replace(key=f"{who} {assignments[0].key}")

    on_sheets: list[tuple[int, Assignment]] = []
    for assignment in assignments:
        key = assignment.key
        if is_a_rule(scene.encounter, f"{who}.{key}" if who else key):
            _set_rule(scene, assignment if who else assignment._replace(key=key.partition(".")[2]))
        elif who:
            on_sheets += ((it.index, assignment) for it in _chosen(scene, who))
        else:
            places, rest = split_owner(roster, key)
            on_sheets += ((place, assignment._replace(key=rest)) for place in places)
    if on_sheets:
        _set_on_sheets(scene, on_sheets)


def _is_somebody(scene: Scene, who: str) -> bool:
    try:
        return fold_key(who) == RULES or bool(places_of(scene.encounter, who))
    except FracasError:
        return False


def _chosen(scene: Scene, who: str) -> list[AnyFighter]:
    """A group's absent and fled members share its sheet, so only the dead and away are left out."""
    return scene.choose(who, left_out=(DEAD, AWAY)).fighters


def _set_on_sheets(scene: Scene, assignments: Sequence[tuple[int, Assignment]]) -> None:
    sheets, keys = scene.sheets, sheet_keys_of(scene.encounter.game.key)
    tables = {place: sheets.written(place) for place, _ in assignments}
    values, told = [], []
    for place, assignment in assignments:
        fighter, table = scene.battle.fighters[place], tables[place]
        path = path_in(table, assignment.key, keys, fighter.name, may_be_new=True)
        if path[0] in _NEVER_SET:
            raise FracasError(
                f"{path[0]} cannot be set: add another combatant, and remove this one"
            )
        before = fighter.earnings().get(path[0], value_in(table, path))
        if before is None and len(path) == 1 and (declared := keys.find(path[0])):
            before = declared.default if type(declared.default) is int else None
        if assignment.sign and path[0] in ("gold", "xp", "ap"):
            # Gifts count towards the total that is added to.
            table = with_value(table, path, 0 if before is None else before)
        value = assignment.value_after(table, path, keys)
        if value is None and keys.find(path[0]) is None:
            raise FracasError(f"unknown key {quoted(path[0])}.{suggestion(path[0], keys.by_name)}")
        if not assignment.sign or path[0] in ("gold", "xp", "ap"):
            scene.referee.renew(fighter, path)
        tables[place] = with_value(tables[place], path, value)
        after = value_in(sheets.written(place, edited=False), path) if value is None else value
        values.append((place, path, value))
        told.append(SheetSet(fighter.name, ".".join(path), before, after))
    scene.events += told
    scene.change_sheets(sheets.with_values(values))


def _set_rule(scene: Scene, assignment: Assignment) -> None:
    """Change a switch for the campaign or, if the switch is the room's own, for this room."""
    game, overlay = scene.encounter.game, scene.sheets.overlay
    keys, rules = Keys(CommonRules, game.rules), scene.encounter.document.get("rules", {})
    path = path_in(rules, assignment.key, keys, "[rules]", may_be_new=True)
    if path[0] == "from":
        raise FracasError("from cannot be set: set each switch, or edit the file")
    everywhere, here = scene.sheets.loaded.written_rules
    in_a_room = overlay.room != OWN_ROOM and value_in(here, path) is not None
    side: SideName = FOES if in_a_room or path[0] in game.room_rules else PARTY
    value = assignment.value_after(rules, path, keys)
    edit = (
        None if value is None else Edit(value, value_in(here if side == FOES else everywhere, path))
    )
    layer, place = overlay.layer(side), len(scene.events)
    scene.change_sheets(
        overlay.with_layer(side, layer._replace(rules=with_edit(layer.rules, path, edit)))
    )
    after = value_in(scene.encounter.document.get("rules", {}), path)
    scene.events.insert(place, SheetSet(None, ".".join(path), value_in(rules, path), after))

"""Moving what a campaign has saved of somebody to another name, or dropping part of it."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from fracas.core.loading.overlay import Edits, with_edit
from fracas.core.model.fight.lineup import SIDES, Identity, SideName
from fracas.core.model.fight.names import fold_name, pool_named
from fracas.core.model.fight.state import Marked
from fracas.core.saving.file_records import FileRecord, GroupRecord, Total
from fracas.core.saving.snapshot import Moment, Snapshot

_ADDED_UP = ("damage", "ap", "armor_damage", "mdc_damage", "hp_damage")
_ADDED_UP_BY_NAME = ("gifts", "spent")


def _in_both_moments(snapshot: Snapshot, change: Callable[[Moment], Moment]) -> Snapshot:
    """Change the fight as it stands, and also the start that `reset` goes back to."""
    return snapshot._replace(now=change(snapshot.now), start=change(snapshot.start))


def with_group_renamed(snapshot: Snapshot, side: SideName, old: str, new: str) -> Snapshot:
    """Give a new name all that is saved under an old one. Each member keeps its number."""
    old_key = fold_name(old)
    new_key = fold_name(new)

    def renamed(who: Identity) -> Identity:
        return (new_key, who[1]) if who[0] == old_key else who

    def rename_sheets(moment: Moment) -> Moment:
        layer = moment.overlay.layer(side)
        added = tuple(
            {**sheet, "name": new} if fold_name(str(sheet.get("name"))) == old_key else sheet
            for sheet in layer.added
        )
        overlay = moment.overlay.with_layer(side, layer._replace(added=added))
        return with_names_changed(moment._replace(overlay=overlay), {old: new})

    snapshot = _in_both_moments(with_members_moved(snapshot, side, renamed, new), rename_sheets)
    record = snapshot.records.get(side, FileRecord())
    groups = {new_key if key == old_key else key: group for key, group in record.groups.items()}
    new_names = {was: new_key if now == old_key else now for was, now in record.renamed.items()}
    record = record._replace(groups=groups, renamed={**new_names, old_key: new_key})
    return snapshot._replace(records={**snapshot.records, side: record})


def with_members_moved(
    snapshot: Snapshot, side: SideName, moved: Callable[[Identity], Identity], name: str
) -> Snapshot:
    """Move members' marks and changes to the sheet called `name`, on top of any that it has."""

    def move(moment: Moment) -> Moment:
        marks = {who: marked for who, marked in moment.marks(side).items() if moved(who) == who}
        for who, marked in moment.marks(side).items():
            if (new := moved(who)) != who:
                marks[new] = Marked(
                    name, _merged(marked.marks, marks[new].marks if new in marks else {})
                )
        layer = moment.overlay.layer(side)
        edits = {who: own for who, own in layer.edits.items() if moved(who) == who}
        for who, own in layer.edits.items():
            if (new := moved(who)) != who:
                edits[new] = {**with_edit(own, ("name",), None), **edits.get(new, {})}
        layer = layer._replace(edits=edits, departed=tuple(map(moved, layer.departed)))
        overlay = moment.overlay.with_layer(side, layer)
        return moment.with_marks(side, marks)._replace(overlay=overlay)

    record = snapshot.records.get(side, FileRecord())
    records = {**snapshot.records, side: record._replace(dead=frozenset(map(moved, record.dead)))}
    return _in_both_moments(snapshot, move)._replace(records=records)


def with_member_replaced(snapshot: Snapshot, side: SideName, who: Identity, name: str) -> Snapshot:
    """Take one member off its side, and give all that is saved of it to the sheet called `name`."""
    heir = (fold_name(name), 1)
    snapshot = with_members_moved(snapshot, side, lambda one: heir if one == who else one, name)

    def take_off(moment: Moment) -> Moment:
        layer = moment.overlay.layer(side)
        layer = layer._replace(departed=(*layer.departed, who))
        return moment._replace(overlay=moment.overlay.with_layer(side, layer))

    # The heir gets the member's record too, so that a total which is copied in is noticed.
    record = snapshot.records[side]
    totals = record.groups[who[0]].totals if who[0] in record.groups else {}
    own = {(1, key, pool): n for (first, key, pool), n in sorted(totals.items()) if first <= who[1]}
    record = record._replace(groups={**record.groups, heir[0]: GroupRecord(name, "", own)})
    return _in_both_moments(snapshot, take_off)._replace(records={**snapshot.records, side: record})


def _merged(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """Join the marks of two names for one combatant. Wounds, points and gifts add up."""
    marks = {**old, **new}
    for name in old.keys() & new.keys():
        if name in _ADDED_UP:
            marks[name] = old[name] + new[name]
        elif name in _ADDED_UP_BY_NAME:
            both = {**old[name], **new[name]}
            marks[name] = {key: old[name].get(key, 0) + new[name].get(key, 0) for key in both}
        elif name == "effects":
            marks[name] = {**old[name], **new[name]}
    return marks


def without_members(snapshot: Snapshot, side: SideName, members: Collection[Identity]) -> Snapshot:
    """Forget some members' marks and changes, and that they were dead."""

    def forget(moment: Moment) -> Moment:
        marks = {who: marked for who, marked in moment.marks(side).items() if who not in members}
        layer = moment.overlay.layer(side)
        layer = layer._replace(
            edits={who: own for who, own in layer.edits.items() if who not in members},
            departed=tuple(who for who in layer.departed if who not in members),
        )
        overlay = moment.overlay.with_layer(side, layer)
        return moment.with_marks(side, marks)._replace(overlay=overlay)

    record = snapshot.records.get(side, FileRecord())
    records = {**snapshot.records, side: record._replace(dead=record.dead.difference(members))}
    return _in_both_moments(snapshot, forget)._replace(records=records)


def with_new_totals(
    snapshot: Snapshot, side: SideName, group: GroupRecord, total: Total
) -> Snapshot:
    """Forget what was gained, spent or set of a total, so that the sheet's own number stands."""
    first, key, pool = total
    next_sheet = min((start for start, _, _ in group.totals if start > first), default=None)

    def is_of_the_sheet(who: Identity) -> bool:
        in_range = first <= who[1] and (next_sheet is None or who[1] < next_sheet)
        return who[0] == fold_name(group.name) and in_range

    def forget(moment: Moment) -> Moment:
        marks = {
            who: _without_gains(marked, key, pool) if is_of_the_sheet(who) else marked
            for who, marked in moment.marks(side).items()
        }
        layer = moment.overlay.layer(side)
        edits = {
            who: _without_total(own, key, pool) if is_of_the_sheet(who) else own
            for who, own in layer.edits.items()
        }
        overlay = moment.overlay.with_layer(side, layer._replace(edits=edits))
        return moment.with_marks(side, marks)._replace(overlay=overlay)

    return _in_both_moments(snapshot, forget)


def _without_total(edits: Edits, key: str, pool: str) -> Edits:
    """Drop what was set of a total. A pool may have been set in the singular or the plural."""
    return {
        path: edit
        for path, edit in edits.items()
        if path[0] != key or (pool and not pool_named(pool, path[1:]))
    }


def _without_gains(marked: Marked, key: str, pool: str) -> Marked:
    marks = dict(marked.marks)
    if key == "ap":
        marks.pop("ap", None)
    else:
        mark, entry = ("spent", pool) if pool else ("gifts", key)
        entries = marks.pop(mark, {}).items()
        left = {name: points for name, points in entries if not pool_named(entry, [name])}
        marks |= {mark: left} if left else {}
    return marked._replace(marks=marks)


def with_names_changed(moment: Moment, new_names: Mapping[str, str]) -> Moment:
    """Update the names that marks hold: of those who keep up spells, and of orders' targets."""

    def current(name: str) -> str:
        group, _, number = name.rpartition(" ")
        if name not in new_names and number.isdecimal() and group in new_names:
            return f"{new_names[group]} {number}"
        return new_names.get(name, name)

    def retargeted(order: str) -> str:
        verb, colon, targets = order.partition(":")
        return verb + colon + "+".join(map(current, targets.split("+")))

    def updated(marked: Marked) -> Marked:
        marks = dict(marked.marks)
        if summons := marked.mark("summons"):
            marks["summons"] = summons._replace(by=current(summons.by))
        if effects := marked.mark("effects"):
            marks["effects"] = {
                name: active._replace(kept_by=active.kept_by and current(active.kept_by))
                for name, active in effects.items()
            }
        return _with_orders_changed(marked._replace(marks=marks), retargeted)

    for side in SIDES:
        marks = {who: updated(marked) for who, marked in moment.marks(side).items()}
        moment = moment.with_marks(side, marks)
    return moment


def without_orders_at(moment: Moment, name: str) -> Moment:
    """Take one target out of everybody's saved orders, and keep the rest of those orders."""

    def unaimed(order: str) -> str:
        verb, _, targets = order.partition(":")
        others = [target for target in targets.split("+") if target and target != name]
        return f"{verb}:{'+'.join(others)}" if others else verb

    for side in SIDES:
        marks = {who: _with_orders_changed(one, unaimed) for who, one in moment.marks(side).items()}
        moment = moment.with_marks(side, marks)
    return moment


def _with_orders_changed(marked: Marked, change: Callable[[str], str]) -> Marked:
    marks = dict(marked.marks)
    for mark in marks.keys() & {"ordered", "ordered_once"}:
        marks[mark] = tuple(map(change, marks[mark]))
    return marked._replace(marks=marks)

"""Following the GM's edits of sheets since the last write: the latest change wins."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from fracas.core.campaign.campaign import Campaign, Files
from fracas.core.campaign.moving_marks import (
    with_group_renamed,
    with_member_replaced,
    with_new_totals,
)
from fracas.core.errors import FracasError
from fracas.core.loading.overlay import NOWHERE, Overlay
from fracas.core.model.fight.encounter import build_battle
from fracas.core.model.fight.lineup import DEAD, PARTY, SideName
from fracas.core.model.fight.names import fold_name
from fracas.core.model.fight.state import UNMARKED
from fracas.core.saving.file_records import FileRecord, GroupRecord, Total, groups_on_file
from fracas.core.saving.snapshot import Snapshot


def follow_hand_edits(campaign: Campaign, sides: Sequence[SideName]) -> Campaign:
    """Let the state follow mended names, take changed totals, and keep the dead dead."""
    overlay = campaign.snapshot.now.overlay
    recorded = [side for side in sides if side in campaign.snapshot.records]
    for side in recorded:
        on_file = groups_on_file(campaign.sheets.loaded, side)
        record = campaign.snapshot.records[side]
        known_pairs = {**record.renamed, **_names_from_set(campaign, side)}
        for old, new in _mended_names(record, on_file, known_pairs):
            campaign = _follow_name(campaign, side, old, on_file[new])
        campaign = _take_new_totals(campaign, side, on_file)
    if campaign.snapshot.now.overlay != overlay:
        sheets = campaign.sheets.under(campaign.snapshot.now.overlay)
        now = campaign.snapshot.now._replace(overlay=sheets.overlay)
        campaign = campaign._replace(sheets=sheets, snapshot=campaign.snapshot._replace(now=now))
    campaign = campaign._replace(notes=(*campaign.notes, *_unreadable_gold(campaign)))
    return _with_the_dead_dead(campaign, recorded)


def _unreadable_gold(campaign: Campaign) -> Iterator[str]:
    """Warn if somebody was given gold in play, and the sheet's `gold` is now no number."""
    loaded = campaign.sheets.loaded
    for combatant, sheet, who in zip(
        loaded.encounter.combatants, loaded.sheets, loaded.origins, strict=True
    ):
        if "gold" not in sheet.given or "gold" in combatant.purse:
            continue
        marked = campaign.snapshot.now.marks(combatant.side).get(who, UNMARKED)
        if "gold" in (marked.mark("gifts") or ()):
            yield (
                f"warning: {combatant.name}'s gold in the file is no whole number, so only what "
                "was given in play counts. Write the total there, such as gold = 70."
            )


def with_recruits_on_file(snapshot: Snapshot, files: Files) -> Snapshot:
    """Pass on the state of each renamed recruit whose new name the party's file now has."""
    overlay = snapshot.now.overlay
    added = {fold_name(str(sheet.get("name"))) for sheet in overlay.party.added}
    new_names = {
        who: str(edits["name",].value)
        for who, edits in overlay.party.edits.items()
        if who[0] in added and ("name",) in edits
    }
    if not new_names:
        return snapshot
    with suppress(FracasError):
        loaded = files.load(Overlay(room=NOWHERE, party_from=overlay.party_from))
        on_file = {fold_name(sheet.name) for sheet in loaded.unedited[PARTY]}
        for who, name in new_names.items():
            recorded = snapshot.records.get(PARTY, FileRecord()).groups
            if fold_name(name) in on_file and fold_name(name) not in recorded:
                snapshot = with_member_replaced(snapshot, PARTY, who, name)
    return snapshot


def _names_from_set(campaign: Campaign, side: SideName) -> dict[str, str]:
    """Map each folded name that `set` has changed on a side to its new one, folded."""
    edits = campaign.snapshot.now.overlay.layer(side).edits
    return {
        name: fold_name(str(own["name",].value))
        for (name, _), own in edits.items()
        if ("name",) in own
    }


def _mended_names(
    record: FileRecord, on_file: Mapping[str, GroupRecord], known_pairs: Mapping[str, str]
) -> list[tuple[str, str]]:
    """Pair each name that went with the one that came with the same sheet, if there is only one.

    The names of `known_pairs` are paired whatever their sheets.
    """
    went = {
        name: group.fingerprint
        for name, group in record.groups.items()
        if group.fingerprint and not (name in on_file and on_file[name].fingerprint)
    }
    came = {
        name: group.fingerprint
        for name, group in on_file.items()
        if group.fingerprint and name not in record.groups
    }
    pairs = {old: known_pairs[old] for old in went if known_pairs.get(old) in came}
    went = {name: sheet for name, sheet in went.items() if name not in pairs}
    came = {name: sheet for name, sheet in came.items() if name not in pairs.values()}
    sharing = Counter([*went.values(), *came.values()])
    new_names = {sheet: name for name, sheet in came.items() if sharing[sheet] == 2}
    pairs |= {old: new_names[sheet] for old, sheet in went.items() if sheet in new_names}
    return list(pairs.items())


def _follow_name(campaign: Campaign, side: SideName, old: str, new: GroupRecord) -> Campaign:
    old_name = campaign.snapshot.records[side].groups[old].name
    note = (
        f"hint: {new.name} has {old_name}'s sheet, and so takes over the saved state. "
        f"If {new.name} is somebody else, undo any steps since, and type: remove {old_name}"
    )
    return campaign._replace(
        snapshot=with_group_renamed(campaign.snapshot, side, old_name, new.name),
        notes=(*campaign.notes, note),
        renamed={**campaign.renamed, old: (side, fold_name(new.name))},
    )


def _take_new_totals(
    campaign: Campaign, side: SideName, on_file: Mapping[str, GroupRecord]
) -> Campaign:
    snapshot = campaign.snapshot
    notes = list(campaign.notes)
    for name, before in snapshot.records[side].groups.items():
        if name not in on_file:
            continue
        for total in changed_totals(before, on_file[name]):
            changed = with_new_totals(snapshot, side, on_file[name], total)
            if changed.now != snapshot.now:
                what = f"{on_file[name].name}'s {total[2] or total[1]}"
                number = on_file[name].totals[total]
                notes.append(f"hint: {what} is {number} in the file, so that is the new total.")
            snapshot = changed
    return campaign._replace(snapshot=snapshot, notes=tuple(notes))


def changed_totals(before: GroupRecord, after: GroupRecord) -> list[Total]:
    """List the totals that a file now gives differently. A key that is only new counts too."""
    return [total for total, number in after.totals.items() if before.totals.get(total) != number]


def _with_the_dead_dead(campaign: Campaign, sides: Sequence[SideName]) -> Campaign:
    """Mark as perished anybody who was dead, and whom the files' new numbers would revive."""
    records = campaign.snapshot.records
    if not any(records[side].dead for side in sides):
        return campaign
    loaded = campaign.sheets.loaded
    battle = build_battle(loaded.encounter, campaign.state)
    revived = [
        fighter
        for side in sides
        for fighter in battle.sides[side].members
        if fighter.status != DEAD and loaded.origins[fighter.index] in records[side].dead
    ]
    if not revived:
        return campaign
    for fighter in revived:
        fighter.perished = True
    now = campaign.snapshot.now.with_state(loaded, battle.state())
    return campaign._replace(snapshot=campaign.snapshot._replace(now=now))

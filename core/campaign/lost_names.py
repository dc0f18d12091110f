"""Names whose sheets have left the files. Their state is kept until `set` or `remove` says."""

from collections.abc import Collection
from typing import NamedTuple

from fracas.core.campaign.campaign import Campaign
from fracas.core.errors import listed
from fracas.core.loading.loader import Loaded
from fracas.core.model.fight.lineup import SIDES, Identity, SideName
from fracas.core.model.fight.names import fold_name
from fracas.core.saving.snapshot import Snapshot


class LostName(NamedTuple):
    side: SideName
    who: Identity
    group: str

    @property
    def name(self) -> str:
        return self.group if self.who[1] == 1 else f"{self.group} {self.who[1]}"


def lost_names(snapshot: Snapshot, loaded: Loaded) -> list[LostName]:
    """List those who have marks or changes saved, but no sheet."""
    lost: list[LostName] = []
    for side in SIDES:
        marks = snapshot.now.without_a_sheet(loaded, side)
        groups = {who: marked.group for who, marked in marks.items()}
        edits = loaded.overlay.layer(side).edits
        if edits and side in snapshot.records:
            on_file = {fold_name(sheet.name) for sheet in loaded.unedited[side]}
            known = snapshot.records[side].groups
            gone = (who for who in edits if who[0] in known and who[0] not in on_file)
            groups = {who: known[who[0]].name for who in gone} | groups
        lost += (LostName(side, who, group) for who, group in groups.items())
    return lost


def lost_as(typed: str, snapshot: Snapshot, loaded: Loaded) -> list[LostName]:
    """Find the lost member, or the lost members of a group, that a whole name stands for."""
    name = fold_name(typed)
    if loaded.encounter.name_index().exact(name):
        return []
    lost = lost_names(snapshot, loaded)
    return [one for one in lost if name in (one.who[0], f"{one.who[0]} {one.who[1]}")]


def lost_name_warnings(campaign: Campaign, sides: Collection[SideName] = SIDES) -> list[str]:
    lost = lost_names(campaign.snapshot, campaign.sheets.loaded)
    lost = [one for one in lost if one.side in sides]
    if not lost:
        return []
    names = listed((one.name for one in lost), "and")
    return [
        f"warning: {names} left the file, but the state is kept. To pass it to a new name: "
        f"set {lost[0].name} name=NEW. To drop it: remove {lost[0].name}"
    ]

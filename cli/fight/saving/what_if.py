"""`--party` and `--set`: an `enter` and a `set` that are not saved."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from fracas.cli.fight.saving.campaign_files import CampaignFiles
from fracas.cli.output.streams import note
from fracas.core.campaign.campaign import Campaign
from fracas.core.campaign.scene import Scene
from fracas.core.campaign.set_words import read_flag
from fracas.core.campaign.setting import set_keys
from fracas.core.campaign.travel import go_to, with_party_in
from fracas.core.dice.sources import SeededDice
from fracas.core.errors import FracasError
from fracas.core.model.fight.lineup import PARTY
from fracas.core.saving.snapshot import Moment, Snapshot


def after_entering(campaign: Campaign, files: CampaignFiles, file: str, *, again: bool) -> Campaign:
    """Take the party to a room. The fight there has dice of its own, and not the campaign's.

    `again` is as for `enter`.
    """
    if not campaign.sheets.loaded.encounter.places(PARTY):
        raise FracasError(f"--party: there is no party in {files.file}")
    room = files.room_at(file)
    files.hint_at_own_fight(room)
    if again or room != campaign.sheets.overlay.room:
        scene = Scene(campaign, SeededDice("what if"), None, files)
        go_to(scene, room, again=again)
        campaign = scene.close()
        for line in scene.notes:
            note(line)
    elif campaign.fault:
        raise FracasError(campaign.fault)
    now = campaign.snapshot.now
    now = now._replace(progress=now.progress._replace(seed=None, fight=1))
    return campaign._replace(snapshot=campaign.snapshot._replace(now=now))


def in_a_fresh_room(campaign: Campaign, files: CampaignFiles, file: str) -> Campaign:
    """Put the party's sheets in a room with fresh foes, and leave all marks behind."""
    sheets = campaign.sheets
    sheets = sheets.under(with_party_in(files.room_at(file), sheets, files))
    return Campaign(sheets, Snapshot(Moment(overlay=sheets.overlay)))


def after_setting(campaign: Campaign, files: CampaignFiles, settings: Sequence[str]) -> Campaign:
    """Change sheets and rules as `set` does, but leave any dice on the sheets unrolled."""
    if not settings:
        return campaign
    scene = Scene(campaign, SeededDice("what if"), None, files)
    with errors_about("--set"):
        set_keys(scene, [change for text in settings for change in read_flag(scene, text)])
    for line in scene.notes:
        note(line.replace("warning:", "warning: --set:", 1))
    campaign = scene.close()
    now = campaign.snapshot.now.without_the_unmarked()
    return campaign._replace(snapshot=campaign.snapshot._replace(now=now))


@contextmanager
def errors_about(what: str) -> Iterator[None]:
    """Prefix any error raised in the block with `what`, such as a flag's name."""
    try:
        yield
    except FracasError as error:
        raise error.reworded(f"{what}: {error}") from None

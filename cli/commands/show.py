"""`show`."""

from collections.abc import Iterator
from typing import Annotated

import typer

from fracas.cli.fight.narration.showing import MEANS, Shown, print_fight
from fracas.cli.fight.narration.status_text import on_the_table, sheet_table
from fracas.cli.fight.narration.whole_sheet import level_lines, sheet_blocks
from fracas.cli.fight.saving.fight_file import FightFile, open_fight
from fracas.cli.options import File, Fresh, Json, Party, Quiet, Settings, refuse_in_batch, switch
from fracas.cli.output.results import bare
from fracas.cli.output.streams import note
from fracas.cli.output.tables import Table
from fracas.core.campaign.who import places_of
from fracas.core.errors import FracasError
from fracas.core.games import GAMES
from fracas.core.model.fight.battle import AnyBattle
from fracas.core.model.fight.encounter import build_battle


def show(
    ctx: typer.Context,
    file: File,
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[WHO]", help="Whose whole sheet to print. With --markdown, or more rooms."
        ),
    ] = None,
    *,
    markdown: Annotated[
        bool,
        switch("Print the party's sheets to hand out, or rooms as an adventure.", "--markdown"),
    ] = False,
    settings: Settings = None,
    party: Party = None,
    fresh: Fresh = False,
    as_json: Json = False,
    quiet: Quiet = False,
) -> int:
    """Show the sheets as they were understood, or all that is known of somebody.

    fracas show @ford
    fracas show @ford wren
    fracas show @ford --markdown
    fracas show @ford @crypt --markdown
    """
    refuse_in_batch(ctx, {"--markdown": markdown})
    if markdown and (as_json or quiet):
        raise FracasError(
            f"--markdown and {'--json' if as_json else '-q'} are two formats: choose one"
        )
    if words and all(word.lower().endswith(".toml") or word.startswith("@") for word in words):
        if not markdown:
            raise FracasError(
                "show takes one file. To print several as an adventure, add --markdown"
            )
        from fracas.cli.fight.narration.handouts import print_adventure

        print_adventure([file, *words], party, settings or ())
        return 0

    fight = open_fight(ctx, file, party=party, fresh=fresh, settings=settings)
    battle = build_battle(fight.encounter, fight.state)
    places = places_of(fight.encounter, " ".join(words)) if words else None
    if fight.sheets.have_dice:
        note(MEANS)
    if markdown:
        from fracas.cli.fight.narration.handouts import print_handouts

        print_handouts(fight, battle, places)
        return 0
    if places is None:
        shown = Shown(fight, fight.state, list(_overview(fight, battle)), by_group=True)
    else:
        sheets = {battle.fighters[at].name: fight.sheets.written(at) for at in places}
        head = list(sheet_blocks(fight.sheets, [battle.fighters[at] for at in places]))
        shown = Shown(fight, fight.state, head, {"sheets": sheets}, with_table=False)
    print_fight(ctx, shown, as_json=as_json, quiet=quiet)
    return 0


def _overview(fight: FightFile, battle: AnyBattle) -> Iterator[str | Table]:
    encounter = fight.encounter
    switches = encounter.document.get("rules", {}).items()
    about = [GAMES[encounter.game.key][0], *(f"{key} = {bare(value)}" for key, value in switches)]
    yield f"{fight.title} ({', '.join(about)})"
    if notes := encounter.document.get("notes", "").split():
        yield " ".join(notes)
    yield sheet_table(battle, fight.words)
    for member in on_the_table(battle.party.members):
        yield from level_lines(encounter, member)

"""`show`."""

import typer

from fracas.cli.fight.narration.lines import words_of
from fracas.cli.fight.narration.showing import MEANS, Shown, print_fight
from fracas.cli.fight.narration.status_text import sheet_table
from fracas.cli.fight.saving.fight_file import FightFile, open_fight
from fracas.cli.options import (
    File,
    Fresh,
    Json,
    Party,
    Quiet,
    Settings,
    wants_text,
)
from fracas.cli.output.results import bare
from fracas.cli.output.streams import note
from fracas.cli.output.tables import Table
from fracas.core.games import GAMES
from fracas.core.model.fight.encounter import build_battle


def show(
    ctx: typer.Context,
    file: File,
    *,
    settings: Settings = None,
    party: Party = None,
    fresh: Fresh = False,
    as_json: Json = False,
    quiet: Quiet = False,
) -> int:
    """Show the sheets as they were understood, with their wounds.

    fracas show @ford
    """
    fight = open_fight(ctx, file, party=party, fresh=fresh, settings=settings)
    head = _sheets(fight) if wants_text(ctx, as_json or quiet) else []
    if fight.sheets.have_dice:
        note(MEANS)
    print_fight(ctx, Shown(fight, fight.state, head, by_group=True), as_json=as_json, quiet=quiet)
    return 0


def _sheets(fight: FightFile) -> list[str | Table]:
    encounter = fight.encounter
    switches = encounter.document.get("rules", {}).items()
    about = [GAMES[encounter.game.key][0], *(f"{key} = {bare(it)}" for key, it in switches)]
    head: list[str | Table] = [f"{fight.title} ({', '.join(about)})"]
    if notes := encounter.document.get("notes", "").split():
        head.append(" ".join(notes))
    return [*head, sheet_table(build_battle(encounter, fight.state), words_of(encounter.game.key))]

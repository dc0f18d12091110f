"""`set`, `give` and `roster`."""

import os
import shlex
from typing import Annotated, Any

import typer

from fracas.cli.answers import print_answer
from fracas.cli.fight.gm_step import (
    WHO_HELP,
    Done,
    GmStep,
    Who,
    changes_of,
    plain_text,
    take_step,
)
from fracas.cli.fight.saving.fight_file import FightFile, open_fight
from fracas.cli.files.reading import is_same_file
from fracas.cli.options import (
    File,
    Force,
    Json,
    Party,
    switch,
    with_options_of,
)
from fracas.cli.output.streams import note
from fracas.cli.output.toml import print_toml, to_toml
from fracas.core.campaign import giving, setting
from fracas.core.campaign.roster import roster_table
from fracas.core.campaign.scene import Scene
from fracas.core.campaign.set_words import read_words
from fracas.core.errors import FracasError, listed
from fracas.core.loading.includes import FILE_KEYS, top_keys
from fracas.core.loading.overlay import with_value
from fracas.core.loading.reader import Reader


@with_options_of(take_step)
def set_keys(
    file: File,
    who: Annotated[
        str, typer.Argument(metavar="WHO", help=f"{WHO_HELP} Write `rules` to change a rule.")
    ],
    changes: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="KEY=VALUE...",
            help="KEY+=N adds a number or dice, and KEY= alone goes back to the file's value.",
        ),
    ] = None,
) -> GmStep:
    """Change a sheet or a rule, and keep the change. Wounds stay.

    fracas new tnt forge.toml
    fracas set forge.toml brannoc weapon=falchion level+=1
    fracas set forge.toml rules edition=5.5
    """
    words = plain_text([who, *(changes or ())])

    def take(scene: Scene) -> Done:
        setting.set_keys(scene, read_words(scene, words))
        return Done(lasting=f"set {' '.join(words)}")

    return GmStep(file, take)


@with_options_of(take_step)
def give(
    file: File,
    who: Who,
    gift: Annotated[
        list[str],
        typer.Argument(
            metavar="[AMOUNT] THING",
            help="A number or dice, with a minus to take away; and gold, xp or a thing. "
            "Join several with `and`, or name a random table.",
        ),
    ],
    share: Annotated[
        bool, switch("Divide one amount, in place of giving it to each.", "--share")
    ] = False,
) -> GmStep:
    """Give or take gold, experience, arrows, potions and the like.

    fracas new tnt hoard.toml
    fracas give hoard.toml party 2d6x10 gold --share
    fracas give hoard.toml brannoc a crossbow and 20 bolts
    """
    words = plain_text([who, *gift])

    def take(scene: Scene) -> Done:
        amounts = giving.give(scene, words, share=share)
        return Done({"result": amounts, **changes_of(scene)}, lasting=f"give {' '.join(words)}")

    return GmStep(file, take)


def roster(
    ctx: typer.Context,
    file: File,
    *,
    output: Annotated[
        str | None,
        typer.Option("-o", "--output", metavar="FILE", help="Write it to a new file."),
    ] = None,
    force: Force = False,
    party: Party = None,
    as_json: Json = False,
) -> int:
    """Print the living party, rested and with its rewards, as a file to start again from.

    fracas new tnt veterans.toml
    fracas give veterans.toml party 700 xp
    fracas roster veterans.toml
    """
    fight = open_fight(ctx, file, party=party, tolerant=True)
    table = roster_table(fight.campaign) | _notes_of(fight)
    to_a_file = output not in (None, "-")
    if to_a_file:
        _write_roster(fight, table, str(output), force=force)
    print_answer(
        ctx,
        as_json=as_json,
        print_text=lambda: None if to_a_file else print_toml(table),
        keys={"roster": table, **fight.json_keys(), "written": output},
    )
    return 0


def _notes_of(fight: FightFile) -> dict[str, Any]:
    """Return the `notes` of the party's own file, if it has any."""
    return FILE_KEYS.clean_table(top_keys(Reader(), fight.files.document, "notes"))


def _write_roster(fight: FightFile, table: dict[str, Any], output: str, *, force: bool) -> None:
    from fracas.cli.files.writing import write_atomically

    if any(is_same_file(output, path) for path in fight.files.documents.paths):
        raise FracasError(
            f"{output} is your own file, which is never written to: choose another name"
        )
    fight.files.check_output(output, force=force)
    named = FILE_KEYS.clean_table(top_keys(Reader(), fight.files.document, "bestiary", "tables"))
    why = _why_tables_would_fail(fight, output) if named else None
    if named and not why:
        table = _without_the_bestiaries_entries(fight, table) | named
    write_atomically(output, to_toml(table).encode(), replace=force)
    if why:
        keys = listed((f"`{key}`" for key in named), "and")
        note(f"The roster leaves out {keys}, because {why}.")
    note(f"Wrote {output}. Go on with: fracas play {shlex.quote(output)}")


def _without_the_bestiaries_entries(fight: FightFile, table: dict[str, Any]) -> dict[str, Any]:
    """Drop the copies of the bestiaries' catalog entries, which would hide later edits there."""
    from fracas.core.loading.bestiaries import catalogs_in, open_bestiaries

    theirs = catalogs_in(open_bestiaries(Reader(), [fight.files.document], fight.files.include)[1:])
    entries = table.get("catalog", {}).items()
    own = {name: entry for name, entry in entries if theirs.get(name) != entry}
    return with_value(table, ("catalog",), own or None)


def _why_tables_would_fail(fight: FightFile, output: str) -> str | None:
    """Say why the file's `bestiary` and `tables` cannot go into a roster at `output`."""
    from fracas.core.loading.tables import self_contained_tables

    if not is_same_file(*(os.path.dirname(path) or "." for path in (output, fight.files.file))):
        return f"{output} is not in the same folder as {fight.files.file}"
    reader = Reader()
    self_contained_tables(reader, fight.files.document, fight.files.documents.include)
    return "a bestiary or a table is missing or has an error" if reader.findings else None

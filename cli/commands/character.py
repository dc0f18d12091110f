"""`character`: a roster of new characters, made by the book."""

import shlex
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

import typer

from fracas.cli.fight.gm_step import plain_text
from fracas.cli.fight.saving.saved_file import check_output_name
from fracas.cli.files.bundled import open_bundled
from fracas.cli.options import (
    Faces,
    Force,
    Json,
    Seed,
    caller_of,
    game_of,
    number,
    refuse_in_batch,
    wants_json,
)
from fracas.cli.output.results import envelope, json_line
from fracas.cli.output.roll_text import working
from fracas.cli.output.streams import note, printable
from fracas.cli.output.toml import print_toml_text, to_toml
from fracas.cli.prompts.sources import dice_source, fresh_seed
from fracas.core.campaign.assignments import with_assignments
from fracas.core.campaign.characters import Character, make_character
from fracas.core.campaign.wanted import MOST_CHARACTERS, read_characters
from fracas.core.errors import FracasError
from fracas.core.loading.catalog.one_liners import bundled_catalog
from fracas.core.loading.document import OVERLAY, Document, Refused
from fracas.core.loading.loader import load
from fracas.core.loading.sheets import sheet_keys_of
from fracas.core.model.draft import KeyRoll
from fracas.core.model.fight.lineup import PARTY

_DEFAULT_NAME = "Hero"


def character(
    ctx: typer.Context,
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[NAME] [KEY=VALUE]...",
            help="The keys to keep. The rest are made up. Part two characters with `and`.",
        ),
    ] = None,
    *,
    times: Annotated[
        int | None, number("Make this many.", 1, MOST_CHARACTERS, "-n", "--times")
    ] = None,
    output: Annotated[
        str | None,
        typer.Option("-o", "--output", metavar="FILE", help="Write the roster to a new file."),
    ] = None,
    force: Force = False,
    as_json: Json = False,
    seed: Seed = None,
    faces: Faces = None,
) -> int:
    """Make characters by the book, and print them as a roster.

    fracas tnt character Grim kindred=dwarf class=warrior
    fracas tft character Odile st=12 dx=12 weapon=shortsword armor=chainmail
    fracas palladium character Sable ps=17
    fracas palladium character -n 6 --json
    """
    game = game_of(ctx)
    given = _given_sheets(game, words or [], times or 1)
    refuse_in_batch(ctx, {"more than one character": given[1:], "-o -": output == "-"})
    dice = dice_source(fresh_seed() if seed is None else seed, faces, most=caller_of(ctx).max_dice)
    catalog = bundled_catalog(game, open_bundled)
    made = [(make_character(catalog, sheet, dice), *dice.take_records()) for sheet in given]
    dice.finish()
    characters = [one for one, _, _ in made]
    for warning in _warnings(game, characters):
        note(f"warning: {warning}")

    seed_used = next((used for _, _, used in made if used is not None), None)
    roster = _roster_text(game, characters, seed_used)
    if output not in (None, "-"):
        _write(str(output), roster, force=force)
    elif not wants_json(ctx, as_json):
        print_toml_text(roster)
    if wants_json(ctx, as_json):
        for one, records, used in made:
            keys = {"sheet": one.sheet, "text": _roster_text(game, [one], used).rstrip()}
            print(json_line(envelope(f"{game} character", keys, used, records)))
    return 0


def _given_sheets(game: str, words: Sequence[str], times: int) -> list[dict[str, Any]]:
    """Read the keys that are typed for each character. Several of one name get numbers."""
    sheets: list[dict[str, Any]] = []
    notes: list[str] = []
    for wanted in read_characters(plain_text(words)):
        if wanted.how_many and not wanted.how_many.isdecimal():
            raise FracasError(f"how many must be a number, as in -n 4, not {wanted.how_many}")
        named = {"name": wanted.name or _DEFAULT_NAME}
        sheet = with_assignments(named, wanted.keys, sheet_keys_of(game), notes)
        count = times * int((wanted.how_many or "1")[:9])
        if len(sheets) + count > MOST_CHARACTERS:
            raise FracasError(f"at most {MOST_CHARACTERS:,} characters are made at once")
        names = [f"{sheet['name']} {n}" for n in range(1, count + 1)]
        sheets += [sheet] if count == 1 else [sheet | {"name": name} for name in names]
    for line in notes:
        note(line)
    return sheets


def _warnings(game: str, characters: Sequence[Character]) -> Iterator[str]:
    """Yield what the book or the loader says against the given keys. Refuse what cannot load."""
    tree = {"system": game, PARTY: [one.sheet for one in characters]}
    try:
        loaded = load(Document(OVERLAY, tree), open_bundled)
    except Refused as refused:
        raise refused.findings[0].as_error() from None
    for one in characters:
        yield from one.warnings
    yield from (warning.message for warning in loaded.warnings)


def _roster_text(game: str, characters: Sequence[Character], seed: str | None) -> str:
    lines = [] if seed is None else [f"# Made with --seed {printable(shlex.quote(seed))}\n"]
    lines.append(to_toml({"system": game}))
    for one in characters:
        lines.append("\n[[party]]\n")
        apart = (roll for roll in one.rolls if roll.key not in one.sheet)
        lines += (f"# {roll.key} {_roll_words(roll)}\n" for roll in apart)
        tables = []
        for key, value in one.sheet.items():
            line = to_toml({key: value})
            if line.startswith("["):
                tables.append(to_toml({PARTY: {key: value}}))
            elif rolls := [_roll_words(roll) for roll in one.rolls if roll.key == key]:
                lines.append(f"{line.rstrip()}  # {'; '.join(rolls)}\n")
            else:
                lines.append(line)
        lines += tables
    return "".join(lines)


def _roll_words(made: KeyRoll) -> str:
    dice = made.roll.expression.text if made.roll.expression else ""
    return ", ".join(filter(None, (f"{dice}: {printable(working(made.roll))}", made.remark)))


def _write(output: str, roster: str, *, force: bool) -> None:
    from fracas.cli.files.writing import write_atomically

    check_output_name(output, force=force)
    write_atomically(output, roster.encode(), replace=force)
    note(f"Wrote {output}. Go on with: fracas play {shlex.quote(output)}")

"""Sheets to hand to players, and whole adventures, as Markdown."""

import re
from collections.abc import Iterator, Sequence

from fracas.cli.fight.narration.whole_sheet import CHOICES, alike_sheets
from fracas.cli.fight.saving.campaign_files import CampaignFiles
from fracas.cli.fight.saving.fight_file import FightFile
from fracas.cli.fight.saving.what_if import as_written
from fracas.cli.files.reading import SAVED_SUFFIX, DocumentCache
from fracas.cli.files.rosters import is_a_roster, rosters_of_rooms
from fracas.cli.output.markdown import as_paragraph, as_text
from fracas.core.campaign.sheets import Sheets
from fracas.core.dice.bounds import bounds
from fracas.core.dice.tree import Expression
from fracas.core.loading.bestiaries import with_bestiaries
from fracas.core.loading.document import Document
from fracas.core.loading.loader import is_an_encounter
from fracas.core.loading.tables import gather_tables
from fracas.core.model.fight.battle import AnyBattle
from fracas.core.model.fight.encounter import build_battle
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.lineup import DEAD
from fracas.core.model.fight.state import State
from fracas.core.model.random_tables import Piece, Product, RandomTable, TableName, Tables


def print_handouts(fight: FightFile, battle: AnyBattle, places: Sequence[int] | None) -> None:
    """Print some sheets, or else the living party's. A file with no party is printed as a room."""
    if places is not None:
        blocks = _sheets(fight.sheets, [battle.fighters[place] for place in places], "#")
    elif battle.party.members:
        blocks = _sheets(fight.sheets, _living_party(battle), "#")
    else:
        tables = _tables(fight.files.sources(fight.sheets.overlay), fight.files.documents)
        blocks = [*_room(fight.title, fight.sheets, battle.fighters), *tables]
    print("\n\n".join(blocks))


def print_adventure(files: Sequence[str], party: str | None, settings: Sequence[str]) -> None:
    """Print each room as its file has it, any roster's party as it stands, and every table."""
    files = [file for file in files if not file.lower().endswith(SAVED_SUFFIX)]
    documents = DocumentCache()
    rosters = rosters_of_rooms(files, documents)
    blocks: list[str] = []
    for file in files:
        if not is_an_encounter(documents.argument(file)):
            continue
        if is_a_roster(file, documents):
            fight = FightFile(file, tolerant=True)
            living = _living_party(build_battle(fight.encounter, fight.state))
            blocks += [f"# {as_text(fight.files.own_title)}", *_sheets(fight.sheets, living, "##")]
            continue
        roster = party or rosters.get(file)
        sheets = as_written(CampaignFiles(roster or file, documents), roster and file, settings)
        foes = build_battle(sheets.loaded.encounter, State()).foes.members
        blocks += _room(CampaignFiles(file, documents).own_title, sheets, foes)
    blocks += _tables(list(map(documents.argument, files)), documents)
    print("\n\n".join(blocks))


def _living_party(battle: AnyBattle) -> list[AnyFighter]:
    return [member for member in battle.party.members if member.status != DEAD]


def _room(title: str, sheets: Sheets, fighters: Sequence[AnyFighter]) -> Iterator[str]:
    yield f"# {as_text(title)}"
    notes = sheets.loaded.encounter.document.get("notes", "")
    yield from filter(None, map(as_paragraph, re.split(r"\n\s*\n", notes)))
    yield from _sheets(sheets, fighters, "##")


def _sheets(sheets: Sheets, fighters: Sequence[AnyFighter], level: str) -> list[str]:
    blocks = []
    for name, rows in alike_sheets(sheets, fighters):
        items = []
        for heading, lines in rows:
            if heading == CHOICES:
                continue
            if len(lines) == 1:
                items.append(f"- **{heading}:** {as_text(lines[0])}")
            else:
                items += [f"- **{heading}:**", *(f"  - {as_paragraph(line)}" for line in lines)]
        blocks += [f"{level} {as_text(name)}", "\n".join(items)]
    return blocks


def _tables(files: Sequence[Document], documents: DocumentCache) -> Iterator[str]:
    tables = gather_tables(with_bestiaries(files, documents.include))
    if tables:
        yield "# Tables"
    for table in tables.values():
        yield f"## {as_text(table.name)}"
        yield "\n".join(
            [f"| {as_text(table.dice.text)} | Result |", "| --- | --- |", *_rows(table, tables)]
        )


def _rows(table: RandomTable, tables: Tables) -> Iterator[str]:
    reach = bounds(table.dice)
    for row in table.rows:
        # A row such as `9+` has no end of its own.
        low = int(max(row.low, min(reach.low, row.high)))
        high = int(min(row.high, max(reach.high, row.low)))
        text = "".join(_piece_text(piece, tables) for piece in row.pieces)
        yield f"| {low if low == high else f'{low} to {high}'} | {as_text(text)} |"


def _piece_text(piece: Piece, tables: Tables) -> str:
    """Write a piece of a row. What is to be rolled goes in brackets."""

    def name_of(part: str | Expression | TableName) -> str:
        if isinstance(part, TableName):
            return tables[part.key].name
        return part if isinstance(part, str) else part.text

    if isinstance(piece, str):
        return piece
    return f"({' x '.join(map(name_of, piece.factors if isinstance(piece, Product) else [piece]))})"

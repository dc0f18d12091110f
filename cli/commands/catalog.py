"""`catalog`: the names that a game comes with."""

from typing import Annotated, Any, get_args

import typer

from fracas.cli.answers import print_answer
from fracas.cli.fight.narration.action_words import action_words
from fracas.cli.fight.narration.lines import words_of
from fracas.cli.files.bundled import open_bundled
from fracas.cli.options import Json, Quiet, game_of
from fracas.cli.output.tables import Table, show
from fracas.core.errors import FracasError, listed, quoted
from fracas.core.games import GAMES
from fracas.core.loading.catalog.lookup import Catalog, Shelf, fold_entry
from fracas.core.loading.catalog.one_liners import bundled_catalog
from fracas.core.model.catalog import Entry, Sort

_HEADINGS: dict[Sort, str] = {
    "weapon": "Weapons",
    "missile": "Missiles",
    "item": "Items",
    "armor": "Armour",
    "shield": "Shields",
    "kindred": "Kindreds",
    "creature": "Creatures",
    "spell": "Spells",
    "thing": "Things",
}
_LEFT_TO_YOU = "* Something is left to the GM. To read what, give the name: fracas {} catalog NAME"
_NOT_LISTED = ("kind", "also", "notes", "needs", "price")


def catalog(
    ctx: typer.Context,
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[WORD]", help="A name, a part of one, or a heading such as spells."
        ),
    ] = None,
    as_json: Json = False,
    quiet: Quiet = False,
) -> int:
    """List the bundled weapons, armour and spells, or print one as TOML to copy.

    fracas tft catalog weapons
    fracas tft catalog sleep
    fracas tnt catalog sword
    fracas palladium catalog
    """
    game = game_of(ctx)
    bundled = bundled_catalog(game, open_bundled)
    typed = " ".join(words or ())
    named = [entry for shelf in get_args(Shelf) for entry in bundled.find(typed, shelf)]
    entries = named or _matching(bundled, typed)

    def print_text() -> None:
        if not entries:
            title = GAMES[game][0]
            print(
                f"Nothing is bundled for {title}. `fracas new {game}` shows a catalog of your own."
            )
        elif named or len(entries) == 1:
            _print_toml(entries)
        else:
            show(_listing(game, entries))

    print_answer(
        ctx,
        as_json=as_json,
        quiet=quiet,
        print_text=print_text,
        keys={"entries": list(map(_json, entries))},
        quiet_lines=(entry.name for entry in entries),
    )
    return 0


def _matching(bundled: Catalog, typed: str) -> list[Entry]:
    """List the entries under a heading, or else those with some text in their name."""
    key = fold_entry(typed)
    entries = bundled.entries()
    for sort, heading in _HEADINGS.items():
        if key in (sort, fold_entry(heading)):
            return [entry for entry in entries if entry.sort == sort] or _refuse(bundled, typed)
    if not typed:
        return entries
    return [entry for entry in entries if key in fold_entry(entry.name)] or _refuse(bundled, typed)


def _refuse(bundled: Catalog, typed: str) -> list[Entry]:
    nearest = bundled.nearest(typed, _HEADINGS)
    hint = f" Did you mean {listed(map(quoted, nearest))}?" if nearest else " It is empty."
    raise FracasError(f"the bundled catalog has no {quoted(typed)}.{hint}")


def _print_toml(entries: list[Entry]) -> None:
    import tomli_w

    print(tomli_w.dumps({"catalog": {entry.name: entry.table for entry in entries}}), end="")


def _listing(game: str, entries: list[Entry]) -> list[str | Table]:
    blocks: list[str | Table] = []
    unit = words_of(game).round
    for sort, heading in _HEADINGS.items():
        rows = [_row(entry, unit) for entry in entries if entry.sort == sort]
        if rows:
            blocks += [Table(rows, (heading, "Needs", "Numbers")), ""]
    if any(map(_notes, entries)):
        return [*blocks, _LEFT_TO_YOU.format(game)]
    return blocks[:-1]


def _row(entry: Entry, unit: str) -> tuple[str, str, str]:
    if entry.action:
        numbers = action_words(entry.action, unit).removeprefix(f"{entry.action.name}: ")
        numbers = numbers.removeprefix(entry.action.kind).removeprefix(", ")
    else:
        shown = {key: raw for key, raw in entry.table.items() if raw and key not in _NOT_LISTED}
        numbers = _pairs(shown)
    price = "" if entry.price is None else f"price {entry.price:,}"
    name = f"{entry.name} *" if _notes(entry) else entry.name
    return name, _pairs(entry.needs), ", ".join(filter(None, (numbers, price)))


def _pairs(table: Any) -> str:
    """Word a table of a file as `key value, key value`."""
    if not isinstance(table, dict):
        return str(table)
    pairs = (key if value is True else f"{key} {_pairs(value)}" for key, value in table.items())
    return ", ".join(pairs)


def _notes(entry: Entry) -> str | None:
    return entry.table.get("notes")


def _json(entry: Entry) -> dict[str, object]:
    return {
        "name": entry.name,
        "sort": entry.sort,
        "in_full": not _notes(entry),
        "keys": entry.table,
    }

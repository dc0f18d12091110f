"""`pick`: rolling on a random table."""

import os
from functools import partial
from typing import Annotated

import typer

from fracas.cli.files.reading import DocumentCache, is_on_disk
from fracas.cli.files.rooms import saved_path
from fracas.cli.options import (
    Faces,
    File,
    Json,
    Quiet,
    Seed,
    caller_of,
    number,
    refuse_in_batch,
    signed,
    wants_json,
    wants_text,
)
from fracas.cli.output import style
from fracas.cli.output.results import envelope, json_line
from fracas.cli.output.roll_text import summed
from fracas.cli.output.streams import counted, note, say
from fracas.cli.output.tables import Table, show
from fracas.cli.single.operation import Operation, OperationRunner, ResultKeys
from fracas.core.errors import FracasError
from fracas.core.loading.bestiaries import open_bestiaries, with_bestiaries
from fracas.core.loading.reader import Reader
from fracas.core.loading.tables import gather_tables
from fracas.core.model.random_tables import Picked, Step, Tables, pick_from

_KEYS: ResultKeys[Picked] = {
    "result": lambda picked: picked.text,
    "table": lambda picked: picked.steps[0].label,
    "total": lambda picked: picked.steps[0].total,
}


def pick(
    ctx: typer.Context,
    file: File,
    table: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TABLE]", help="A table's name, or its first letters."),
    ] = None,
    times: Annotated[
        int | None, number("Repeat, one result a line.", 1, 10**15, "-n", "--times")
    ] = None,
    bonus: Annotated[int, signed("Added to the roll on TABLE.")] = 0,
    seed: Seed = None,
    faces: Faces = None,
    as_json: Json = False,
    quiet: Quiet = False,
) -> int:
    """Roll on a random table. With no TABLE, list the tables.

    echo 'tables.loot = ["{2d6x10} gold", "a potion"]' > loot.toml
    fracas pick loot.toml loot
    fracas pick loot.toml loot -n 3 -q
    fracas pick loot.toml
    """
    refuse_in_batch(ctx, {"-n": times, "-": file == "-"})
    if not (tables := tables_for(file)):
        raise FracasError(f'{file} has no tables: add one under [tables], as in gem = ["an opal"]')
    if not table:
        _list(ctx, tables, as_json=as_json, quiet=quiet)
        return 0
    rule = partial(pick_from, tables=tables, name=" ".join(table), bonus=bonus)
    runner = OperationRunner(
        "pick",
        as_json=wants_json(ctx, as_json),
        quiet=quiet,
        seed=seed,
        faces=faces,
        max_dice=caller_of(ctx).max_dice,
    )
    runner.roll([Operation(rule, _KEYS, picked_words)], times or 1)
    runner.finish()
    return 0


def tables_for(file: str) -> Tables:
    """Gather the tables that `pick FILE` can roll on. In a campaign, its room's come first."""
    if not is_on_disk(file) or not os.path.exists(saved_path(file)):
        cache = DocumentCache()
        return gather_tables(with_bestiaries([cache.argument(file)], cache.include))
    from fracas.cli.fight.saving.fight_file import FightFile

    fight = FightFile(file)
    reader = Reader()
    sources = fight.files.sources(fight.sheets.overlay)
    documents = open_bestiaries(reader, sources, fight.files.include)
    for lost in reader.findings:
        note(str(lost._replace(severity="warning")))
    return gather_tables(documents)


def picked_words(picked: Picked) -> str:
    """Give a pick's text, and then its dice: `70 gold  (loot: [1]; 2d6x10: [3 4]x10 = 70)`."""
    return f"{style.total(picked.text)}  ({'; '.join(map(_step_words, picked.steps))})"


def _step_words(step: Step) -> str:
    working = summed(step.roll, (step.bonus, ""))
    is_one_die = style.unmarked(working) == f"[{step.total}]"
    return f"{step.label}: {working}{'' if is_one_die else f' = {step.total}'}"


def _list(ctx: typer.Context, tables: Tables, *, as_json: bool, quiet: bool) -> None:
    names = [table.name for table in tables.values()]
    if wants_text(ctx, as_json or quiet):
        rows = [(it.name, it.dice.text, counted(len(it.rows), "row")) for it in tables.values()]
        show([Table(rows)])
    if wants_json(ctx, as_json):
        print(json_line(envelope("pick", {"tables": names})))
    elif quiet:
        for name in names:
            say(name)

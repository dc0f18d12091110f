"""`pick`: rolling on a random table."""

import os
from collections.abc import Sequence
from typing import Annotated

import typer

from fracas.cli.answers import print_answer
from fracas.cli.files.reading import DocumentCache, is_on_disk
from fracas.cli.files.rooms import saved_path
from fracas.cli.options import (
    Faces,
    Json,
    Quiet,
    Seed,
    caller_of,
    in_play,
    refuse_in_batch,
    signed,
    switch,
    wants_json,
)
from fracas.cli.output import style
from fracas.cli.output.roll_text import summed, working
from fracas.cli.output.streams import counted, note
from fracas.cli.output.tables import Table, show
from fracas.cli.single.operation import Operation, OperationRunner, ResultKeys
from fracas.core.dice.sources import Dice
from fracas.core.errors import FracasError, quoted
from fracas.core.loading.bestiaries import open_bestiaries, with_bestiaries
from fracas.core.loading.document import Document
from fracas.core.loading.reader import Reader
from fracas.core.loading.table_rows import read_dice
from fracas.core.loading.tables import gather_tables
from fracas.core.model.keys.fields import Number
from fracas.core.model.random_tables import (
    Picked,
    Step,
    Tables,
    different_rows,
    find_table,
    pick_from,
)

_TIMES = Number("", 1, 10**15)
_MOST_LOGGED = 100
"""More picks than this at once are a study of the table, and not part of the game."""
_KEYS: ResultKeys[Picked] = {
    "result": lambda picked: picked.text,
    "table": lambda picked: picked.steps[0].label,
    "total": lambda picked: picked.steps[0].total,
}


def pick(
    ctx: typer.Context,
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A file with tables, or - for stdin.")
    ],
    table: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TABLE]", help="A table's name, or its first letters."),
    ] = None,
    times: Annotated[
        str | None,
        typer.Option(
            "-n", "--times", metavar="N", help="Repeat, one result a line. N may be dice."
        ),
    ] = None,
    unique: Annotated[bool, switch("With -n, give no row twice.", "--unique")] = False,
    bonus: Annotated[int, signed("Added to the roll on TABLE.")] = 0,
    seed: Seed = None,
    faces: Faces = None,
    as_json: Json = False,
    quiet: Quiet = False,
) -> int:
    """Roll on a random table. With no TABLE, list the tables.

    FILE may also be one table in Markdown, CSV or plain lines, which needs no TABLE.

    echo 'tables.loot = ["{2d6x10} gold", "a potion"]' > loot.toml
    fracas pick loot.toml loot
    fracas pick loot.toml loot -n 1d2 --unique -q
    fracas pick loot.toml
    """
    refuse_in_batch(ctx, {"-n": times, "-": file == "-"})
    documents = _documents_for(file)
    if not (tables := gather_tables(documents)):
        raise FracasError(f'{file} has no tables: add one under [tables], as in gem = ["an opal"]')
    name = " ".join(table) if table else documents[0].table
    if name is None:
        _list(ctx, tables, as_json=as_json, quiet=quiet)
        return 0
    runner = OperationRunner(
        "pick",
        as_json=wants_json(ctx, as_json),
        quiet=quiet,
        seed=seed,
        faces=faces,
        max_dice=caller_of(ctx).max_dice,
    )
    chosen = find_table(tables, name)
    most = different_rows(chosen, bonus) if unique else _TIMES.high
    picks: list[Picked] = []
    taken: set[object] = set()

    def rule(dice: Dice) -> Picked:
        picked = pick_from(dice, tables, name, bonus=bonus, but=taken)
        if unique:
            taken.add(picked.row.pieces)
        if len(picks) <= _MOST_LOGGED:
            picks.append(picked)
        return picked

    if count := _count(runner.dice, times or "1", most):
        runner.roll([Operation(rule, _KEYS, picked_words)], count)
    runner.finish()
    has_a_log = is_on_disk(file) and (in_play(ctx) or os.path.exists(saved_path(file)))
    if has_a_log and not caller_of(ctx).at_a_question and 0 < len(picks) <= _MOST_LOGGED:
        _log(file, picks)
    return 0


def _count(dice: Dice, text: str, most: int) -> int:
    """Read or roll `-n`. Dice that come to more than `most` give that many."""
    try:
        rolled = read_dice(text) if "d" in text.lower() else None
        count = 0 if rolled else _TIMES.read(text)
    except FracasError:
        raise FracasError(
            f"-n takes a number from 1, or dice such as 1d4, not {quoted(text)}"
        ) from None
    if rolled:
        roll = dice.roll(rolled, "times")
        note(f"{rolled.text}: {working(roll)} = {roll.total}")
        if roll.total > most:
            note(f"hint: the table has only {counted(most, 'row')} to give.")
        return max(0, min(most, roll.total))
    if count > most:
        raise FracasError(
            f"the table has only {counted(most, 'row')} to give: lower -n, or drop --unique"
        )
    return count


def _log(file: str, picks: Sequence[Picked]) -> None:
    """Write the rows in the log of FILE's saved fight. They stand even if that fails."""
    from fracas.cli.fight.narration.campaign_words import with_between
    from fracas.cli.fight.saving.fight_file import FightFile
    from fracas.cli.fight.saving.log_entries import entry_of
    from fracas.core.campaign.events import table_rolled

    try:
        with FightFile(file, "write") as fight:
            events = list(map(table_rolled, picks))
            words = with_between(fight.words)
            records = [
                (step.label, thrown)
                for picked in picks
                for step in picked.steps
                for thrown in step.roll.thrown
            ]
            fight.commit(
                fight.state, entry_of("pick", fight.state.round, words, events, records, None)
            )
    except FracasError as error:
        note(f"warning: the pick is not in the log: {error}")


def tables_for(file: str) -> Tables:
    """Gather the tables that `pick FILE` can roll on. In a campaign, its room's come first."""
    return gather_tables(_documents_for(file))


def _documents_for(file: str) -> list[Document]:
    if not is_on_disk(file) or not os.path.exists(saved_path(file)):
        cache = DocumentCache(for_tables=True)
        return with_bestiaries([cache.argument(file)], cache.include)
    from fracas.cli.fight.saving.fight_file import FightFile

    fight = FightFile(file)
    reader = Reader()
    sources = fight.files.sources(fight.sheets.overlay)
    documents = open_bestiaries(reader, sources, fight.files.include)
    for lost in reader.findings:
        note(str(lost._replace(severity="warning")))
    return documents


def picked_words(picked: Picked) -> str:
    """Give a pick's text, and then its dice: `70 gold  (loot: [1]; 2d6x10: [3 4]x10 = 70)`."""
    return f"{style.total(picked.text)}  ({'; '.join(map(_step_words, picked.steps))})"


def _step_words(step: Step) -> str:
    working = summed(step.roll, (step.bonus, ""))
    is_one_die = style.unmarked(working) == f"[{step.total}]"
    return f"{step.label}: {working}{'' if is_one_die else f' = {step.total}'}"


def _list(ctx: typer.Context, tables: Tables, *, as_json: bool, quiet: bool) -> None:
    names = [table.name for table in tables.values()]
    rows = [
        (table.name, table.dice.text, counted(len({row.written for row in table.rows}), "row"))
        for table in tables.values()
    ]
    print_answer(
        ctx,
        as_json=as_json,
        quiet=quiet,
        print_text=lambda: show([Table(rows)]),
        keys={"tables": names},
        quiet_lines=names,
    )

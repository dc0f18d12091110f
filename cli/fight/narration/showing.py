"""Printing a fight's status, for `show` and the commands between rounds."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import redirect_stdout
from typing import Any, NamedTuple

import typer

from fracas.cli.answers import print_answer
from fracas.cli.fight.narration.report import seed_note
from fracas.cli.fight.narration.status_text import combatant_keys, status_table, verdict_words
from fracas.cli.fight.saving.fight_file import FightFile
from fracas.cli.options import wants_json
from fracas.cli.output import tables
from fracas.core.dice.sources import Record
from fracas.core.model.fight.encounter import build_battle
from fracas.core.model.fight.state import State

MEANS = "hint: dice on the sheets count as their means here. The first write rolls them."


class Shown(NamedTuple):
    fight: FightFile
    state: State
    head: Sequence[str | tables.Table]
    """The text above the table of combatants."""
    keys: Mapping[str, Any] = {}
    """JSON keys added to those of `show`. `result` defaults to the winner."""
    records: Iterable[Record] = ()
    seed: str | None = None
    with_table: bool = True
    by_group: bool = False
    """Whether like members of a group share a line of the table."""


def print_fight(
    ctx: typer.Context, shown: Shown, *, as_json: bool, quiet: bool, to_stderr: bool = False
) -> None:
    fight = shown.fight
    battle = build_battle(fight.encounter, shown.state)
    blocks = list(shown.head)
    if shown.with_table:
        verdict = verdict_words(battle, fight.words) + seed_note(fight, shown.seed)
        blocks += ["", status_table(battle, by_group=shown.by_group), "", verdict]
    keys = {"result": battle.winner, "winner": battle.winner, **fight.json_keys(), **shown.keys}
    if wants_json(ctx, as_json):
        keys["round"] = shown.state.round
        keys["combatants"] = combatant_keys(battle, derived=True)
        keys["encounter"] = fight.encounter_json(shown.state)
    with redirect_stdout(sys.stderr if to_stderr else sys.stdout):
        print_answer(
            ctx,
            as_json=as_json,
            quiet=quiet,
            print_text=lambda: tables.show(blocks),
            keys=keys,
            quiet_lines=keys["result"] if isinstance(keys["result"], list) else None,
            seed=shown.seed,
            records=shown.records,
        )

"""Printing a fight's status, for `show` and the commands between rounds."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import typer

from fracas.cli.fight.narration.status_text import combatant_keys, status_table, verdict_words
from fracas.cli.fight.saving.fight_file import FightFile
from fracas.cli.options import command_name, wants_json, wants_text
from fracas.cli.output import style, tables
from fracas.cli.output.results import bare, envelope, json_line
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


def seed_note(fight: FightFile, seed: str | None) -> str:
    """Format the seed for the end of a text. A saved game's would tell players the coming dice."""
    if seed is None or fight.is_a_saved_game:
        return ""
    return style.seed(seed)


def print_fight(
    ctx: typer.Context, shown: Shown, *, as_json: bool, quiet: bool, to_stderr: bool = False
) -> None:
    fight, state, out = shown.fight, shown.state, sys.stderr if to_stderr else sys.stdout
    battle = build_battle(fight.encounter, state)
    result = shown.keys.get("result", battle.winner)
    if wants_text(ctx, as_json or quiet):
        blocks = list(shown.head)
        if shown.with_table:
            last = verdict_words(battle, fight.words)
            seed = seed_note(fight, shown.seed)
            blocks += ["", status_table(battle, by_group=shown.by_group), "", last + seed]
        tables.show(blocks, out)
    if wants_json(ctx, as_json):
        keys = {"result": result, "winner": battle.winner, **fight.json_keys(), **shown.keys}
        keys |= {"round": state.round, "combatants": combatant_keys(battle, derived=True)}
        keys["encounter"] = fight.encounter_json(state)
        print(json_line(envelope(command_name(ctx), keys, shown.seed, shown.records)), file=out)
    elif quiet:
        for value in result if isinstance(result, list) else [result]:
            print(bare(value), file=out)

"""One step between rounds: open the fight, change it, save it with its log entry, and show it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, NamedTuple

import typer

from fracas.cli.fight.between_words import is_printed, with_between
from fracas.cli.fight.fight_file import FightFile, mode_for, open_fight
from fracas.cli.fight.log_entries import entry_of
from fracas.cli.fight.narration import narrate
from fracas.cli.fight.showing import Shown, print_fight
from fracas.cli.fight.status_text import verdict_words
from fracas.cli.options import (
    Ask,
    Faces,
    Force,
    Fresh,
    Json,
    Output,
    Party,
    Quiet,
    Seed,
    caller_of,
    command_name,
    in_play,
    refuse_in_batch,
)
from fracas.cli.output.streams import note
from fracas.cli.output.tables import Table
from fracas.cli.prompts.sources import dice_source, fresh_seed
from fracas.core.between.scene import Scene

Who = Annotated[
    str,
    typer.Argument(
        metavar="WHO",
        help="A name or its first letters, a group, party or foes; or several, with commas.",
    ),
]
Pool = Annotated[
    str | None,
    typer.Option("--pool", metavar="POOL", help="A pool such as wiz, in place of health."),
]
Armor = Annotated[bool, typer.Option("--armor", "--armour", help="Let armour count.")]


class Done(NamedTuple):
    keys: Mapping[str, Any] = {}
    """The command's own JSON keys, added to `events` and the keys of `show`."""
    text: Sequence[str | Table] = ()
    """Text that, if not empty, is printed in place of the events and the combatants."""
    status: int = 0


class GmStep(NamedTuple):
    file: str
    take: Callable[[Scene], Done]
    writes: bool = True
    """Whether the step updates the saved fight when there is no `-o`."""


def changes_of(scene: Scene) -> dict[str, Any]:
    return {"changes": [change._asdict() for change in scene.changes]}


def take_step(
    step: GmStep,
    ctx: typer.Context,
    *,
    party: Party = None,
    fresh: Fresh = False,
    output: Output = None,
    force: Force = False,
    as_json: Json = False,
    quiet: Quiet = False,
    seed: Seed = None,
    faces: Faces = None,
    ask: Ask = False,
) -> int:
    write = step.writes and output is None
    refuse_in_batch(ctx, {"--ask": ask})
    mode = mode_for(write=write, ask=ask, inputs=(step.file, party))
    with open_fight(
        ctx, step.file, mode, party=party, fresh=fresh, output=output, force=force
    ) as fight:
        seed, caller = _own_seed(fight, write) if seed is None else seed, caller_of(ctx)
        dice = dice_source(seed, faces, ask=ask, asker=caller.asker, most=caller.max_dice)
        scene = Scene(fight.encounter, fight.state, dice)
        undecided = scene.battle.winner is None
        done = step.take(scene)
        for line in scene.notes:
            note(line)
        dice.finish()
        state, (records, seed) = scene.close(), dice.take_records()

        words = with_between(fight.words)
        entry = entry_of(command_name(ctx), state.round, words, scene.events, records, seed)
        entry = entry._replace(lines=[narrate(words, it) for it in scene.events if is_printed(it)])
        if undecided and scene.battle.winner:
            entry = entry._replace(verdict=verdict_words(scene.battle, words))
        fight.commit(state, entry)

        text = done.text or [f"{who}: {what.rstrip('.')}." for who, what, _ in entry.lines]
        keys = {**done.keys, "events": entry.events}
        with_table = not done.text and not in_play(ctx)
        shown = Shown(fight, state, text, keys, records, seed, with_table)
        print_fight(ctx, shown, as_json=as_json, quiet=quiet, to_stderr=output == "-")
    return done.status


def _own_seed(fight: FightFile, write: bool) -> str:
    """Derive a seed from the fight's when saving, so undo rerolls nothing. Else make a new one."""
    if write and fight.state.seed is not None:
        return f"{fight.state.seed}/{len(fight.log) + 1}"
    return fresh_seed()

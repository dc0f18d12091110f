"""One step between rounds: open the fight, change it, save it with its log entry, and show it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, NamedTuple

import typer

from fracas.cli.fight.narration.campaign_words import is_printed, room_notes, with_between
from fracas.cli.fight.narration.lines import narrate
from fracas.cli.fight.narration.showing import MEANS, Shown, print_fight
from fracas.cli.fight.narration.status_text import verdict_words
from fracas.cli.fight.saving.fight_file import FightFile, mode_for, open_fight, sheet_dice
from fracas.cli.fight.saving.log_entries import entry_of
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
from fracas.core.campaign.scene import Scene
from fracas.core.campaign.situation import Situation
from fracas.core.dice.sources import RealDice, seed_of_fight
from fracas.core.errors import FracasError
from fracas.core.model.keys.fields import Text

WHO_HELP = "A name or its first letters, a group, `party` or `foes`. Join several with commas."
Who = Annotated[str, typer.Argument(metavar="WHO", help=WHO_HELP)]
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
    lasting: str = ""
    """The command as typed, if it changed a sheet or gave something. `reset` lists these."""


class GmStep(NamedTuple):
    file: str
    take: Callable[[Scene], Done]
    writes: bool = True
    """Whether the step updates the saved fight when there is no `-o`."""
    leaves: bool = False
    """Whether it takes the party out of its room, and so works when that cannot be loaded."""
    logged: bool = True
    """Whether it is an entry of the log."""
    rolls_sheets: bool = True
    """If not, a number that a sheet gives as dice counts as its mean."""


def changes_of(scene: Situation) -> dict[str, Any]:
    return {"changes": [change._asdict() for change in scene.changes]}


def plain_text(words: Sequence[str]) -> Sequence[str]:
    """Refuse words that a saved fight could not hold."""
    try:
        Text("").read(" ".join(words))
    except FracasError as error:
        raise FracasError(f"what was typed {error}") from None
    return words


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
    """Open the fight, let the step change it, save that with a log entry, and print it."""
    write = step.writes and output is None
    refuse_in_batch(ctx, {"--ask": ask})
    mode = mode_for(write=write, ask=ask, inputs=(step.file, party))
    flags = {"party": party, "fresh": fresh, "output": output, "force": force}
    with open_fight(ctx, step.file, mode, tolerant=step.leaves, **flags) as fight:
        caller = caller_of(ctx)
        if caller.game_seed is not None:
            fight.use_seed(caller.game_seed)
        seed = _own_seed(fight, write) if seed is None else seed
        dice = dice_source(seed, faces, ask=ask, asker=caller.asker, most=caller.max_dice)
        scene = _open_scene(step, fight, dice, sheet_dice(seed, caller.max_dice))
        was_undecided = scene.battle.winner is None
        sheet_rolls = len(scene.events)

        done = step.take(scene)
        # `play` prints a file's warnings itself, when it reads the file again.
        for line in (*(() if in_play(ctx) else scene.file_warnings), *scene.notes):
            note(line)
        dice.finish()
        fight.adopt(scene.close())

        records, seed_used = dice.take_records()
        if isinstance(scene.sheet_dice, RealDice) and scene.sheet_dice.seed:
            seed_used = seed
        words = with_between(fight.words)
        state = fight.state
        entry = entry_of(command_name(ctx), state.round, words, scene.events, records, seed_used)
        lines = [narrate(words, event) for event in scene.events if is_printed(event)]
        entry = entry._replace(lines=[*lines, *room_notes(scene.events)], lasting=done.lasting)
        if was_undecided and scene.battle.winner:
            entry = entry._replace(verdict=verdict_words(scene.battle, words))
        fight.commit(state, *([entry] if step.logged or lines else []))

        told = lines[:sheet_rolls] if done.text else lines
        text = [*(f"{who}: {_sentence(what)}" for who, what, _ in told), *done.text]
        keys = {**done.keys, "events": entry.events}
        with_table = not done.text and not in_play(ctx)
        shown = Shown(fight, state, text, keys, records, seed_used, with_table)
        print_fight(ctx, shown, as_json=as_json, quiet=quiet, to_stderr=output == "-")
    return done.status


def _open_scene(step: GmStep, fight: FightFile, dice: RealDice, for_sheets: RealDice) -> Scene:
    campaign = fight.campaign
    if not step.rolls_sheets and campaign.sheets.have_dice:
        note(MEANS)
        campaign = campaign._replace(sheets=campaign.sheets.rolled(None)[0])
    return Scene(campaign, dice, for_sheets, fight.files, leaving=step.leaves)


def _sentence(text: str) -> str:
    return text if text.endswith(("!", "?")) else f"{text.rstrip('.')}."


def _own_seed(fight: FightFile, write: bool) -> str:
    """Derive a seed from the fight's when saving, so undo rerolls nothing. Else make a new one."""
    if write and fight.state.seed is not None:
        return f"{seed_of_fight(fight.state.seed, fight.state.fight)}/{len(fight.log) + 1}"
    return fresh_seed(for_a_saved_game=fight.is_a_saved_game)

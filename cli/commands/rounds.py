"""`round` and `fight`."""

import sys
from collections.abc import Sequence
from typing import Annotated, NamedTuple

import typer

from fracas.cli.fight.loop import Rounds
from fracas.cli.fight.opening import OpenFight, need_both_sides
from fracas.cli.fight.orders import apply_do, read_rolled
from fracas.cli.fight.report import JsonReport, Report, TextReport
from fracas.cli.fight.saving import Saving, writing_lock
from fracas.cli.options import (
    Do,
    ExitStatus,
    Faces,
    File,
    Force,
    Fresh,
    Json,
    Output,
    Party,
    Quiet,
    Seed,
    Settings,
    command_name,
    max_dice,
    refuse_in_batch,
    switch,
    wants_json,
    wants_text,
    with_options_of,
)
from fracas.cli.output.streams import note
from fracas.cli.table.sources import dice_source, fresh_seed
from fracas.core.encounter.fight import look
from fracas.core.errors import FracasError
from fracas.core.model.lineup import PARTY


class Plan(NamedTuple):
    file: str
    to_the_end: bool
    rolled: Sequence[str] = ()


def play(
    plan: Plan,
    ctx: typer.Context,
    *,
    do: Do = None,
    settings: Settings = None,
    party: Party = None,
    fresh: Fresh = False,
    write: Annotated[bool, switch("Save the fight beside the file.", "-w", "--write")] = False,
    output: Output = None,
    force: Force = False,
    as_json: Json = False,
    quiet: Quiet = False,
    seed: Seed = None,
    faces: Faces = None,
    ask: Annotated[bool, switch("Ask for the party's orders, dice and choices.", "--ask")] = False,
    ask_all: Annotated[bool, switch("Ask for the foes' too.", "--ask-all")] = False,
    exit_status: ExitStatus = False,
) -> int:
    command, ask, piped = command_name(ctx), ask or ask_all, "-" in (plan.file, party)
    refuse_in_batch(ctx, {"--ask": ask, "-": piped or output == "-"})
    if ask and piped:
        raise FracasError("--ask needs stdin for its answers, so give the encounter as a file")
    # A live game would hold the lock for hours, so it only takes it for each save.
    with writing_lock(plan.file, needed=write and not ask):
        with writing_lock(plan.file, needed=write and ask):
            fight = OpenFight(plan.file, party, fresh=fresh, writing=write, settings=settings)
        game, (under, _, name) = fight.encounter.game.key, command.rpartition(" ")
        if under and under != game:
            raise FracasError(
                f"{plan.file} is a {game} encounter: use `fracas {game} {ctx.info_name}`"
            )
        need_both_sides(fight.encounter)

        encounter = apply_do(fight.encounter, do, fight.state)
        rolled = read_rolled(encounter, plan.rolled)
        saving = Saving(fight, write=write, output=output, force=force, lock_each=ask, command=name)

        out = sys.stderr if output == "-" else sys.stdout
        report = Report(fight, out)
        if wants_text(ctx, as_json or quiet):
            may_yet_fail = not ask and (faces is not None or bool(saving.written))
            report = TextReport(fight, out, hold=may_yet_fail, live=ask)
        if wants_json(ctx, as_json):
            text = report if isinstance(report, TextReport) else None
            report = JsonReport(fight, out, command, whole_fight=plan.to_the_end, text=text)
        if (battle := look(encounter, fight.state)).over:
            note(f"The fight is already over{', so nothing is written' * bool(write or output)}.")
            report.end(battle, fight.state, [])
            return 1

        table = None
        if ask:
            from fracas.cli.fight.live import LiveTable

            table = LiveTable(encounter, report.words, everyone=ask_all)
        seed = next(each for each in (seed, fight.state.seed, fresh_seed()) if each is not None)
        only = table.names if table else None
        dice = dice_source(seed, faces, ask=ask, only=only, most=max_dice(ctx))
        rounds = Rounds(encounter, dice, report, saving, table, rolled)
        with fight.reporting():
            winner = rounds.play(fight.state._replace(seed=seed), to_the_end=plan.to_the_end)
    return int(exit_status and winner not in (None, PARTY))


@with_options_of(play)
def one_round(
    file: File,
    rolled: Annotated[
        list[str] | None,
        typer.Option(
            "--rolled",
            metavar="NAME=TOTAL",
            help="A total rolled at the table, adds included; 31/2 has two sixes. Repeatable.",
        ),
    ] = None,
) -> Plan:
    """Play one round of an encounter.

    fracas round @ford --do wren=parry --rolled brannoc=24
    """
    return Plan(file, to_the_end=False, rolled=rolled or ())


@with_options_of(play)
def whole_fight(file: File) -> Plan:
    """Play an encounter to its end.

    fracas fight @ford --seed 7
    """
    return Plan(file, to_the_end=True)


COMMANDS = {"round": one_round, "fight": whole_fight}

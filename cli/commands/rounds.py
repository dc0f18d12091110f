"""`round` and `fight`."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import typer

from fracas.cli.commands.round_runner import RoundRequest, play_rounds
from fracas.cli.options import (
    Do,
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
    caller_of,
    command_name,
    switch,
    with_options_of,
)


class RoundsWanted(NamedTuple):
    file: str
    rolled: Sequence[str] = ()


def run_rounds(
    plan: RoundsWanted,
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
    ask: Annotated[bool, switch("Ask for the party's dice, as play does.", "--ask")] = False,
    ask_all: Annotated[bool, switch("Like --ask, but for both sides.", "--ask-all")] = False,
    exit_status: Annotated[
        bool, switch("Exit with 1 if the fight is lost or drawn.", "-e", "--exit-status")
    ] = False,
) -> int:
    request = RoundRequest(
        command_name(ctx),
        plan.file,
        rolled=plan.rolled,
        do=do or (),
        settings=settings or (),
        party=party,
        fresh=fresh,
        write=write,
        output=output,
        force=force,
        as_json=as_json,
        quiet=quiet,
        seed=seed,
        faces=faces,
        ask=ask or ask_all,
        ask_all=ask_all,
        exit_status=exit_status,
    )
    return play_rounds(request, caller_of(ctx))


@with_options_of(run_rounds)
def one_round(
    file: File,
    rolled: Annotated[
        list[str] | None,
        typer.Option(
            "--rolled",
            metavar="NAME=TOTAL",
            help="A total rolled at the table, with adds. 31/2 is 31 with two sixes. Repeatable.",
        ),
    ] = None,
) -> RoundsWanted:
    """Play one round of an encounter.

    fracas round @ford --do wren=parry --rolled brannoc=24
    """
    return RoundsWanted(file, rolled=rolled or ())


@with_options_of(run_rounds)
def whole_fight(file: File) -> RoundsWanted:
    """Play an encounter to its end.

    fracas fight @ford --seed 7
    """
    return RoundsWanted(file)

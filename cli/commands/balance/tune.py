"""`tune`: the value of one number that gives a wanted win rate."""

from typing import Annotated, Any

import typer

from fracas.cli.commands.balance.study import (
    Answer,
    Study,
    StudyContext,
    fights_option,
    rate,
    run_study,
    win_rate_words,
)
from fracas.cli.options import File, reader, with_options_of
from fracas.cli.output.odds import percent
from fracas.cli.output.streams import counted
from fracas.core.analysis import tuning
from fracas.core.analysis.tally import Tally
from fracas.core.errors import FracasError, quoted
from fracas.core.loading.keys import decimal_or_percent


def _read_rate(text: str) -> float:
    wanted = decimal_or_percent(text)
    if not 0 <= wanted <= 1:
        raise FracasError(f"must be from 0 to 1, as in 0.7 or 70%, not {quoted(text)}")
    return wanted


def _rough_rate(tally: Tally, full: int) -> str:
    """Format a win rate, as a rough one if the value was stopped before its `full` fights."""
    if tally.fights == full:
        return rate(tally.win_rate)
    return f"about {percent(tally.win_rate, digits=0)}"


@with_options_of(run_study)
def tune(
    file: File,
    name: Annotated[
        str,
        typer.Argument(metavar="NAME", help="A combatant or a group; its first letters will do."),
    ],
    win: Annotated[
        float, typer.Option(metavar="RATE", help="The party's win rate.", parser=reader(_read_rate))
    ],
    vary: Annotated[
        str | None,
        typer.Option(
            metavar="KEY",
            help="The number to vary, such as count. By default, NAME's MR, CON, ST or HP.",
        ),
    ] = None,
    times: Annotated[
        int, fights_option("How many fights to play at the value that is found.")
    ] = 5000,
) -> Study:
    """Find the MR, ST, HP or head count for a wanted win rate.

    fracas tune @ford ogre --win 0.7 -n 500
    """

    def answer(context: StudyContext) -> Answer:
        encounter = context.trial.encounter
        place = encounter.name_index().find(name, shortened=True)[0]
        dial = tuning.find_dial(context.trial, place, vary)
        with context.working("Tuning") as workers:
            found = tuning.tune(context.trial, dial, win, times, context.revised, workers.run)
        tally = found.tally
        beside = found.neighbours.items()
        keys: dict[str, Any] = {
            "value": found.value,
            "key": dial.key,
            "win_rate": tally.win_rate,
            "interval": tally.interval(),
            "near": found.near,
            "was": dial.was,
            "fights": tally.fights,
            "neighbors": [
                {"value": value, "win_rate": tally.win_rate, "fights": tally.fights}
                for value, tally in beside
            ],
        }
        lines = [
            f"{dial.key} = {found.value} (now {dial.was}): the party wins {win_rate_words(tally)} "
            f"of {counted(tally.fights, 'fight')}."
        ]
        if beside and not found.no_difference:
            rates = (f"{_rough_rate(tally, times)} at {value}" for value, tally in beside)
            lines.append(f"It wins {' and '.join(rates)}.")
        caveat = ""
        if found.no_difference:
            low, high = found.no_difference
            caveat = (
                f"{dial.key} changes nothing: the party wins as often at {low} as at {high}. "
                "Try another key with --vary."
            )
        elif not found.near:
            caveat = f"No {dial.key} comes near {rate(win)}: this is the nearest."
        if caveat:
            lines.append(caveat)
        heading = f"{encounter.combatants[place].group}, for a win rate of {rate(win)}"
        return Answer(keys, heading, lines, caveat)

    return Study([file], answer)

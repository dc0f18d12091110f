"""`tune`: the value of one number that gives a wanted win rate."""

from typing import Annotated, Any

import typer

from fracas.cli.commands.balance.study import (
    Answer,
    Study,
    StudyContext,
    fights_option,
    interval,
    rate,
    run_study,
)
from fracas.cli.options import File, reader, with_options_of
from fracas.cli.output.streams import counted
from fracas.core.analysis import tuning
from fracas.core.errors import FracasError, quoted
from fracas.core.loading.keys import decimal_or_percent


def _read_rate(text: str) -> float:
    wanted = decimal_or_percent(text)
    if not 0 <= wanted <= 1:
        raise FracasError(f"must be from 0 to 1, as in 0.7 or 70%, not {quoted(text)}")
    return wanted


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
        typer.Option(metavar="KEY", help="A number on the sheet, or count. Its health by default."),
    ] = None,
    times: Annotated[int, fights_option("How many fights for each close value.")] = 5000,
) -> Study:
    """Find the MR, ST, HP or head count for a wanted win rate.

    fracas tune @ford ogre --win 0.7 -n 500
    """

    def answer(context: StudyContext) -> Answer:
        encounter = context.trial.encounter
        place = encounter.roster().find(name, shortened=True)[0]
        dial = tuning.find_dial(context.trial, place, vary)
        with context.working("Tuning") as workers:
            found = tuning.tune(context.trial, dial, win, times, context.revised, workers.run)
        tally, beside = found.tally, found.neighbours.items()
        keys: dict[str, Any] = {
            "value": found.value,
            "key": dial.key,
            "win_rate": tally.win_rate,
            "interval": tally.interval(),
            "near": found.near,
            "was": dial.was,
            "fights": tally.fights,
            "neighbors": [{"value": value, "win_rate": it.win_rate} for value, it in beside],
        }
        lines = [
            f"{dial.key} = {found.value} (now {dial.was}): the party wins {rate(tally.win_rate)} "
            f"(95% interval {interval(tally.interval())}) of {counted(tally.fights, 'fight')}."
        ]
        if beside:
            rates = (f"{rate(it.win_rate)} at {value}" for value, it in beside)
            lines.append(f"It wins {' and '.join(rates)}.")
        caveat = ""
        if not found.near:
            caveat = f"No {dial.key} comes near {rate(win)}: this is the nearest."
            lines.append(caveat)
        heading = f"{encounter.combatants[place].group}, for a win rate of {rate(win)}"
        return Answer(keys, heading, lines, caveat)

    return Study([file], answer)

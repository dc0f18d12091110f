"""`sweep`: the same dice at each value of one key, or at each pair of values of two."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import Annotated, Any, NamedTuple

import typer

from fracas.cli.commands.balance.charts import chart
from fracas.cli.commands.balance.study import Answer, Study, StudyContext, fights_option, run_study
from fracas.cli.fight.saving.what_if import errors_about
from fracas.cli.options import File, switch, with_options_of
from fracas.cli.output.results import bare
from fracas.cli.output.streams import counted
from fracas.core.analysis.simulation import Trial
from fracas.core.analysis.sweep import MAX_POINTS, TOO_MANY_POINTS, read_values
from fracas.core.errors import FracasError, quoted
from fracas.core.loading.settings import find_key

_CHECKED_FIRST = 200
"""Up to this many points are loaded before the first fight, so that a bad one fails early."""

Point = tuple[int, ...]
"""For each key, an index into its values."""


class Axis(NamedTuple):
    key: str
    values: list[object]


def _read_axes(texts: Sequence[str]) -> list[Axis]:
    usage = "a sweep takes NAME.KEY=VALUES, as in ogre.mr=60..100:10 or goblin.count=2,3,4"
    pairs = [_split_setting(text, usage) for text in texts]
    if len(pairs) > 2:
        raise FracasError("a sweep takes one key or two: give the others one value, with --set")
    axes = []
    for key, values in pairs:
        with errors_about(quoted(key)):
            axes.append(Axis(key, read_values(values)))
    if (points := prod(len(axis.values) for axis in axes)) > MAX_POINTS:
        raise FracasError(f"{points:,} is {TOO_MANY_POINTS}")
    return axes


def _trials(context: StudyContext, axes: Sequence[Axis]) -> Callable[[Point], Trial]:
    paths = []
    for axis in axes:
        with errors_about(quoted(axis.key)):
            paths.append(find_key(context.trial.encounter, axis.key))
    if len(set(paths)) < len(paths):
        raise FracasError(f"{quoted(axes[0].key)} is given twice: list all its values once")

    @lru_cache(_CHECKED_FIRST)
    def trial_at(point: Point) -> Trial:
        values = _values(axes, point)
        with errors_about(
            ", ".join(quoted(f"{key}={bare(value)}") for key, value in values.items())
        ):
            encounter = context.revised(dict(zip(paths, values.values(), strict=True)))
        return context.trial._replace(encounter=encounter)

    return trial_at


def _values(axes: Sequence[Axis], point: Point) -> dict[str, object]:
    return {axis.key: axis.values[index] for axis, index in zip(axes, point, strict=True)}


@with_options_of(run_study)
def sweep(
    file: File,
    keys: Annotated[
        list[str],
        typer.Argument(
            metavar="KEY=VALUES...", help="One key or two, each with FIRST..LAST:STEP or A,B,C."
        ),
    ],
    times: Annotated[int, fights_option("How many fights for each point.")] = 2000,
    as_csv: Annotated[bool, switch("Print a table for a spreadsheet.", "--csv")] = False,
) -> Study:
    """Chart the win rate over the values of one key, or of two.

    fracas sweep @ford ogre.mr=60..100:10 -n 200
    fracas sweep @ford ogre.mr=60,80 goblin.count=2..4 -n 100 --csv
    """
    axes = _read_axes(keys)

    def answer(context: StudyContext) -> Answer:
        trial_at = _trials(context, axes)
        points = list(product(*(range(len(axis.values)) for axis in axes)))
        corners = product(*((0, len(axis.values) - 1) for axis in axes))
        for point in points if len(points) <= _CHECKED_FIRST else corners:
            trial_at(point)
        with context.working("Sweeping", times * len(points)) as workers:
            tallies = workers.run_many((trial_at(point), range(times)) for point in points)
            results = [
                {
                    "values": _values(axes, point),
                    "win_rate": tally.win_rate,
                    "interval": tally.interval(),
                    "death_rate": tally.death_rate,
                    "duration": tally.duration,
                }
                for point, tally in zip(points, tallies, strict=True)
            ]
        heading = f"{counted(len(points), 'point')}, {counted(times, 'fight')} each"
        blocks = chart(results, columns=len(axes[1].values) if axes[1:] else None)
        return Answer({"points": results, "fights": times}, heading, blocks)

    return Study([file], answer, _csv if as_csv else None)


def _csv(answer: Answer) -> str:
    points = answer.keys["points"]
    out = io.StringIO()
    table = csv.writer(out, lineterminator="\n")
    figures = ["win_rate", "interval_low", "interval_high", "death_rate", "duration"]
    table.writerow([*map(_cell, points[0]["values"]), *figures])
    for point in points:
        measured = point["win_rate"], *point["interval"], point["death_rate"], point["duration"]
        table.writerow([*map(_cell, point["values"].values()), *measured])
    return out.getvalue()


def _cell(value: Any) -> str:
    """Format a CSV cell. Text that looks like a formula gets a `'`, so no spreadsheet runs it."""
    text = bare(value)
    is_formula = isinstance(value, str) and text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if is_formula else text


def _split_setting(text: str, usage: str) -> tuple[str, str]:
    """Split NAME.KEY=VALUES. The name may hold an equals sign, and so may the values."""
    if not (found := re.fullmatch(r"(?s)([^.]+\.[^=]+)=(.*\S.*)", text)):
        raise FracasError(f"{usage}, not {quoted(text)}")
    return found[1].strip(), found[2].strip()

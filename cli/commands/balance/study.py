"""What the commands that play many fights share: their flags, and printing their answer."""

import io
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr
from typing import Any, NamedTuple

import typer

from fracas.cli.answers import print_answer
from fracas.cli.fight.narration.report import seed_note
from fracas.cli.fight.order_flags import apply_do
from fracas.cli.fight.saving.fight_file import open_fight
from fracas.cli.files.bundled import open_bundled
from fracas.cli.options import (
    Do,
    Fresh,
    Jobs,
    Json,
    Party,
    Quiet,
    Seed,
    Settings,
    caller_of,
    in_play,
    number,
    refuse_in_batch,
    wants_json,
)
from fracas.cli.output import style
from fracas.cli.output.odds import percent
from fracas.cli.output.progress import Progress
from fracas.cli.output.streams import note
from fracas.cli.output.tables import Table, show
from fracas.cli.prompts.sources import fresh_seed
from fracas.cli.workers.interrupts import ctrl_c_held
from fracas.cli.workers.pool import Workers
from fracas.core.analysis.simulation import Trial
from fracas.core.analysis.tally import Tally
from fracas.core.campaign.orders import apply_standing_orders, standing_orders_in
from fracas.core.errors import FracasError
from fracas.core.loading.settings import KeyPath, with_values
from fracas.core.model.fight.battle import need_both_sides
from fracas.core.model.fight.encounter import Encounter, build_battle
from fracas.core.model.fight.lineup import PARTY

MOST_FIGHTS = 10**12


def fights_option(help: str) -> Any:
    return number(help, 1, MOST_FIGHTS, "-n", "--times")


class Answer(NamedTuple):
    keys: dict[str, Any]
    heading: str
    blocks: Sequence[str | Table]
    caveat: str = ""
    """A warning for stderr, printed only when the text is not."""
    verbatim: Sequence[str] = ()
    """Lines to be copied, which are never wrapped."""


class Stopped(KeyboardInterrupt):
    """Ctrl-C stopped a study that has part of its answer."""

    def __init__(self, so_far: Answer) -> None:
        self.so_far = so_far


class StudyContext(NamedTuple):
    """The trial that a balance command studies, with its `--do` and `--jobs` flags."""

    trial: Trial
    do: Sequence[str] | None
    jobs: int | None
    at_the_table: bool = False
    """Whether the command was typed at `play`'s prompt on a terminal, where players are waiting."""
    at_the_prompt: bool = False

    def revised(self, values: Mapping[KeyPath, object]) -> Encounter:
        encounter = with_values(self.trial.encounter, values, open_bundled).encounter
        encounter, _ = apply_standing_orders(encounter, standing_orders_in(self.trial.state))
        # Hide warnings about --do, which were printed when the fight was opened.
        with redirect_stderr(io.StringIO()):
            return apply_do(encounter, self.do, self.trial.state)

    @contextmanager
    def working(
        self, label: str, fights: int | None = None, so_far: Tally | None = None
    ) -> Iterator[Workers]:
        """Start workers under a progress bar. Fights add up in `so_far`, which the bar shows."""
        bar = Progress(label, fights, delay=0.3)
        if so_far is not None:
            bar.label = lambda: f"The party wins {win_rate_words(so_far)} so far"

        def advance(batch: Tally) -> None:
            if so_far is not None:
                with ctrl_c_held():
                    so_far.add(batch)
            bar.advance(batch.fights)

        with bar, Workers(self.jobs, advance) as workers:
            yield workers


class Study(NamedTuple):
    files: Sequence[str]
    answer: Callable[[StudyContext], Answer]
    csv: Callable[[Answer], str] | None = None


def run_study(
    study: Study,
    ctx: typer.Context,
    *,
    do: Do = None,
    settings: Settings = None,
    party: Party = None,
    fresh: Fresh = False,
    jobs: Jobs = None,
    as_json: Json = False,
    quiet: Quiet = False,
    seed: Seed = None,
) -> int:
    refuse_in_batch(ctx, {"-": "-" in (*study.files, party), "--csv": study.csv})
    if caller_of(ctx).max_dice is not None:
        raise FracasError("a simulation's dice are not counted, so batch --max-dice runs none")
    if study.csv and (as_json or quiet):
        raise FracasError(f"--csv and {'--json' if as_json else '-q'} are two formats: keep one")
    first, *others = study.files
    fight = open_fight(ctx, first, party=party, fresh=fresh, settings=None if others else settings)
    if others:
        from fracas.cli.commands.balance.dungeon import open_rooms

        encounter, *later = open_rooms(fight, others, settings or (), do or ())
    else:
        need_both_sides(build_battle(fight.encounter, fight.state))
        encounter = apply_do(fight.unrolled, do, fight.state)
        later = []
    if seed is None:
        seed = fresh_seed()
        seed_text = style.seed(seed)
    elif in_play(ctx):
        seed_text = ""  # `play` makes this seed from the game's own.
    else:
        seed_text = seed_note(fight, seed)
    trial = Trial(encounter, fight.state, seed, tuple(later))

    def text(answer: Answer) -> list[str | Table]:
        return [f"{fight.title}: {answer.heading}{seed_text}", *answer.blocks]

    try:
        at_the_table = in_play(ctx) and sys.stdin.isatty()
        answer = study.answer(StudyContext(trial, do, jobs, at_the_table, in_play(ctx)))
    except Stopped as stopped:
        # This stays off stdout, so that no script takes it for the whole answer.
        if sys.stderr.isatty():
            show(["", *text(stopped.so_far)], sys.stderr)
        raise

    def print_text() -> None:
        show(text(answer))
        for line in answer.verbatim:
            print(line)

    if study.csv and not (quiet or wants_json(ctx, as_json)):
        print(study.csv(answer), end="")
    else:
        keys = answer.keys | fight.json_keys()
        print_answer(ctx, as_json=as_json, quiet=quiet, print_text=print_text, keys=keys, seed=seed)
    if answer.caveat and (quiet or as_json):
        note(answer.caveat)
    battle = build_battle(encounter, fight.state)
    if over := battle.over and not (later and battle.winner == PARTY):
        note("The fight is already over: --fresh starts from the file.")
    return int(over)


def rate(share: float) -> str:
    return percent(share, digits=1)


def interval(ends: Sequence[float]) -> str:
    return f"{100 * ends[0]:.1f} to {100 * ends[1]:.1f}"


def win_rate_words(tally: Tally) -> str:
    return f"{rate(tally.win_rate)} (95% interval {interval(tally.interval())})"

"""`round` and `fight`."""

import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from fracas.cli.fight.narration.report import JsonReport, Report, TextReport
from fracas.cli.fight.order_flags import apply_do, read_rolled
from fracas.cli.fight.saving.fight_file import FightFile, mode_for, open_fight
from fracas.cli.fight.saving.log_entries import LogEntry, round_entry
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
    refuse_in_batch,
    switch,
    wants_json,
    with_options_of,
)
from fracas.cli.output.progress import Progress
from fracas.cli.output.streams import note
from fracas.cli.prompts.sources import dice_source, fresh_seed
from fracas.core.campaign.orders import (
    OrderChange,
    for_the_coming_round,
    one_round_orders_in,
    standing_orders_in,
    with_changed_orders,
)
from fracas.core.dice.sources import RealDice
from fracas.core.errors import FracasError
from fracas.core.model.fight.battle import TableTotal, need_both_sides
from fracas.core.model.fight.encounter import Encounter, Played, build_battle, play_round
from fracas.core.model.fight.lineup import PARTY
from fracas.core.model.fight.state import State

if TYPE_CHECKING:
    from fracas.cli.commands.play.asked_rounds import AskedRounds


class RoundsWanted(NamedTuple):
    file: str
    to_the_end: bool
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
    command, ask = command_name(ctx), ask or ask_all
    refuse_in_batch(ctx, {"--ask": ask})
    mode = mode_for(write=write, ask=ask, inputs=(plan.file, party))
    with open_fight(
        ctx,
        plan.file,
        mode,
        party=party,
        fresh=fresh,
        settings=settings,
        output=output,
        force=force,
    ) as fight:
        game, under = fight.encounter.game.key, command.rpartition(" ")[0]
        if under and under != game:
            raise FracasError(
                f"{plan.file} is a {game} encounter: use `fracas {game} {ctx.info_name}`"
            )
        need_both_sides(build_battle(fight.encounter, fight.state))
        typed_seed = seed
        if seed is None:
            seed = fight.state.seed
        if seed is None:
            # A fight can go on from its JSON too, with the seed that is in it.
            seed = fresh_seed(for_a_saved_game=fight.is_a_saved_game or as_json)
        # An order may name somebody whom the dice then leave out.
        possible = fight.unrolled.name_index() if fight.sheets.have_dice else None
        sheets_rolled = fight.roll_sheets(seed, caller_of(ctx).max_dice)
        for who, what, _ in (line for entry in sheets_rolled for line in entry.lines):
            note(f"{who}: {what}.")
        encounter = apply_do(fight.encounter, do, fight.state, possible)
        rolled = read_rolled(encounter, plan.rolled)

        asked = _asked_rounds(plan.file, encounter, everyone=ask_all) if ask else None
        words = asked.words if asked else fight.words
        out = sys.stderr if output == "-" else sys.stdout
        report = Report(fight, words, out)
        if wants_json(ctx, as_json):
            report = JsonReport(fight, words, out, command, whole_fight=plan.to_the_end)
            report.tells_the_seed = typed_seed is not None or not as_json
        elif not quiet:
            may_yet_fail = not ask and (faces is not None or bool(fight.destinations))
            report = TextReport(fight, words, out, hold=may_yet_fail, live=ask)
        if (battle := build_battle(encounter, fight.state)).over:
            note(f"The fight is already over{', so nothing is written' * bool(write or output)}.")
            report.end(battle, fight.state, [])
            return 1

        asker = asked.answers if asked else None
        dice = dice_source(seed, faces, ask=ask, asker=asker, most=caller_of(ctx).max_dice)
        rounds = Rounds(fight, encounter, dice, report, asked, rolled, str(ctx.info_name))
        report.seed = seed if sheets_rolled else None
        state = _without_orders_that_do_replaces(fight, encounter)._replace(seed=seed)
        winner = rounds.run(state, sheets_rolled, to_the_end=plan.to_the_end)
    return int(exit_status and winner not in (None, PARTY))


def _without_orders_that_do_replaces(fight: FightFile, with_do: Encounter) -> State:
    """Drop the saved one-round orders of anybody to whom `--do` gives others."""
    once = one_round_orders_in(fight.state)
    if not once:
        return fight.state
    for before, after in zip(fight.encounter.combatants, with_do.combatants, strict=True):
        if before.plan is not after.plan:
            once.pop(before.identity, None)
    change = OrderChange(standing_orders_in(fight.state), once)
    return with_changed_orders(fight.encounter, fight.state, change)


def _asked_rounds(file: str, encounter: Encounter, *, everyone: bool) -> "AskedRounds":
    from fracas.cli.commands.play.asked_rounds import AskedRounds

    return AskedRounds(file, encounter, everyone=everyone)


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
    return RoundsWanted(file, to_the_end=False, rolled=rolled or ())


@with_options_of(run_rounds)
def whole_fight(file: File) -> RoundsWanted:
    """Play an encounter to its end.

    fracas fight @ford --seed 7
    """
    return RoundsWanted(file, to_the_end=True)


class Rounds(NamedTuple):
    fight: FightFile
    encounter: Encounter
    """The fight's encounter, with `--do` applied."""
    dice: RealDice
    report: Report
    asked: "AskedRounds | None"
    rolled: Mapping[int, TableTotal]
    command: str

    def run(self, state: State, entries: list[LogEntry], *, to_the_end: bool) -> str | None:
        """Play and report rounds, and return the winner. Only live play saves after each round."""
        fight, last = self.fight, False
        with Progress("Fighting", self.encounter.max_rounds) as progress:
            while not last:
                self.report.begin_round(state.round + 1)
                state, events, battle = played = self._round(state)
                last = battle.over or not to_the_end
                if last:
                    self.dice.finish()
                records, seed = self.dice.take_records()
                if fight.saves:
                    entries.append(
                        round_entry(self.command, self.report.words, played, records, seed)
                    )
                if last or self.asked:
                    fight.commit(state, *entries, last=last)
                    entries.clear()
                self.report.end_round(battle, events, records, seed, last=last)
                if not self.asked and not self.report.on_screen:
                    progress.advance()
        self.report.end(battle, state, fight.destinations)
        for place in battle.rolled:
            name = battle.fighters[place].name
            note(f"warning: {name} made no combat roll, so its --rolled total is not used.")
        return battle.winner

    def _round(self, state: State) -> Played:
        if self.asked:
            return self.asked.play(state, self.dice, self.rolled)
        self.dice.start_round(state.round + 1, state.fight)
        encounter = for_the_coming_round(self.encounter, state)
        return play_round(encounter, state, self.dice, rolled=self.rolled)

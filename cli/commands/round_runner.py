"""Playing one round or a whole fight, and reporting it."""

import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from fracas.cli.caller import SHELL, Caller
from fracas.cli.fight.narration.lines import AnyWords
from fracas.cli.fight.narration.report import JsonReport, Report, TextReport
from fracas.cli.fight.order_flags import apply_do, read_rolled
from fracas.cli.fight.saving.fight_file import FightFile, mode_for, open_fight_for
from fracas.cli.fight.saving.log_entries import LogEntry, round_entry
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


class RoundRequest(NamedTuple):
    """The arguments of `round` or `fight`."""

    command: str
    """As it was typed, such as `round` or `tnt fight`."""
    file: str
    rolled: Sequence[str] = ()
    do: Sequence[str] = ()
    settings: Sequence[str] = ()
    party: str | None = None
    fresh: bool = False
    write: bool = False
    output: str | None = None
    force: bool = False
    as_json: bool = False
    quiet: bool = False
    seed: str | None = None
    faces: str | None = None
    ask: bool = False
    ask_all: bool = False
    exit_status: bool = False

    @property
    def to_the_end(self) -> bool:
        return self.command.endswith("fight")


def play_rounds(request: RoundRequest, caller: Caller = SHELL) -> int:
    """Open the fight, play it, and return the exit code."""
    caller.refuse_in_batch({"--ask": request.ask})
    with open_fight_for(
        caller,
        request.file,
        mode_for(write=request.write, ask=request.ask, inputs=(request.file, request.party)),
        quiet=request.quiet,
        party=request.party,
        fresh=request.fresh,
        settings=request.settings,
        output=request.output,
        force=request.force,
    ) as fight:
        return _play(request, caller, fight)


def _play(request: RoundRequest, caller: Caller, fight: FightFile) -> int:
    game = fight.encounter.game.key
    typed_game, _, name = request.command.rpartition(" ")
    if typed_game and typed_game != game:
        raise FracasError(f"{request.file} is a {game} encounter: use `fracas {game} {name}`")
    need_both_sides(build_battle(fight.encounter, fight.state))
    seed = fight.state.seed if request.seed is None else request.seed
    if seed is None:
        # A fight can go on from its JSON too, with the seed that is in it.
        seed = fresh_seed(for_a_saved_game=fight.is_a_saved_game or request.as_json)
    # An order may name somebody whom the dice then leave out.
    possible = fight.unrolled.name_index() if fight.sheets.have_dice else None
    sheets_rolled = fight.roll_sheets(seed, caller.max_dice)
    for who, what, _ in (line for entry in sheets_rolled for line in entry.lines):
        note(f"{who}: {what}.")
    encounter = apply_do(fight.encounter, request.do, fight.state, possible)
    rolled = read_rolled(encounter, request.rolled)

    asked = (
        _asked_rounds(request.file, encounter, everyone=request.ask_all) if request.ask else None
    )
    report = _report_for(request, caller, fight, asked.words if asked else fight.words)
    if (battle := build_battle(encounter, fight.state)).over:
        writes = request.write or request.output
        note(f"The fight is already over{', so nothing is written' if writes else ''}.")
        report.end(battle, fight.state, [])
        return 1

    asker = asked.answers if asked else None
    dice = dice_source(seed, request.faces, ask=request.ask, asker=asker, most=caller.max_dice)
    rounds = Rounds(fight, encounter, dice, report, asked, rolled, name)
    report.seed = seed if sheets_rolled else None
    state = _without_orders_that_do_replaces(fight, encounter)._replace(seed=seed)
    winner = rounds.run(state, sheets_rolled, to_the_end=request.to_the_end)
    return int(request.exit_status and winner not in (None, PARTY))


def _report_for(request: RoundRequest, caller: Caller, fight: FightFile, words: AnyWords) -> Report:
    out = sys.stderr if request.output == "-" else sys.stdout
    if request.as_json or caller.kind == "batch":
        report = JsonReport(fight, words, out, request.command, whole_fight=request.to_the_end)
        report.tells_the_seed = request.seed is not None or not request.as_json
        return report
    if request.quiet:
        return Report(fight, words, out)
    may_yet_fail = not request.ask and (request.faces is not None or bool(fight.destinations))
    return TextReport(fight, words, out, hold=may_yet_fail, live=request.ask)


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
        fight = self.fight
        last = False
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

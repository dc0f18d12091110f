"""The round being played. It is replayed from its start whenever an answer or order changes."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from fracas.cli.commands.play.orders import RoundOrders
from fracas.cli.commands.play.session import Session
from fracas.cli.fight.live.table import LiveTable, Prompts, asked_names
from fracas.cli.fight.narration.blows import round_lines
from fracas.cli.fight.narration.round_log import round_table
from fracas.cli.fight.saving.log_entries import round_entry
from fracas.cli.output import style
from fracas.cli.output.tables import show
from fracas.cli.prompts.asker import Answers, Asker
from fracas.cli.prompts.sources import dice_source
from fracas.core.dice.sources import RealDice
from fracas.core.errors import FracasError
from fracas.core.model.fight.battle import AnyBattle, need_both_sides
from fracas.core.model.fight.encounter import Played, build_battle


class PlayOptions(NamedTuple):
    """The flags of `play` that control dice and questions."""

    seed: str | None
    ask: bool
    everyone: bool
    choose: bool


class _InitiativeKnown(Exception):
    def __init__(self, event: object) -> None:
        self.event = event


class PendingRound:
    def __init__(self, session: Session, options: PlayOptions, asker: Asker) -> None:
        self.place = session.file, session.fight.state.round
        self.orders = RoundOrders(session)
        self.answers = Answers(asker)
        self._session, self.options = session, options
        self._table: LiveTable | None = None
        self._settled = 0
        # A pipe is always asked afresh, since a script sends the same lines every time.
        self._keeps_answers = sys.stdin.isatty()
        if self._keeps_answers:
            self.answers.restore(session.fight.state.answers)

    @property
    def battle(self) -> AnyBattle | None:
        """The fight as it stands in mid-round."""
        return self._table.battle if self._table else None

    def initiative(self) -> object | None:
        """Play the round only until initiative is first rolled, and return that event."""

        def listen(event: object) -> None:
            if self.battle and self.battle.initiative() is not None:
                raise _InitiativeKnown(event)

        self._settled = 0
        table = self._seat()
        self.answers.before_asking = self._save_answers
        try:
            self._play(table, listen, None)
        except _InitiativeKnown as known:
            self._settled = self.answers.count
            self._save_answers()
            return known.event
        return None

    def _save_answers(self) -> None:
        """Save what has been typed before the round's prompt, with the seed of the other dice."""
        session, typed = self._session, self.answers.typed
        if self._keeps_answers and typed != session.fight.state.answers:
            # If another command has just saved the fight, the next line reads it again.
            with suppress(FracasError):
                session.save(
                    session.fight.state._replace(answers=typed, seed=session.seed), step=False
                )

    def play(self) -> None:
        """Play the round, save it, and print its log unless that was shown live."""
        fight, table = self._session.fight, self._seat()
        need_both_sides(build_battle(fight.encounter, fight.state))
        heading = style.total(f"{fight.words.round.capitalize()} {fight.state.round + 1}")
        live = self.options.ask or self.options.choose
        if live:
            show(["", heading])
        played, dice = self._play(table, table.emit if live else None, self._settled)
        fight.commit(played.state, round_entry("round", fight.words, played, *dice.take_records()))
        if not live:
            lines = round_lines(fight.words, played.events)
            show(["", heading, round_table(fight.words, lines, sys.stdout)])

    def _seat(self) -> LiveTable:
        fight, options = self._session.fight, self.options
        self.answers.rollers = asked_names(fight.encounter, everyone=options.everyone)
        prompts = Prompts(defences=options.choose, attacks=options.choose)
        self._table = LiveTable(self.answers, fight.words, prompts, sys.stdout)
        return self._table

    def _play(
        self, table: LiveTable, listen: Callable[[object], None] | None, settled: int | None
    ) -> tuple[Played, RealDice]:
        seed = self._session.seed
        dice = dice_source(seed, None, ask=self.options.ask, asker=self.answers)
        state = self._session.fight.state._replace(seed=seed)
        return table.play_round(self.orders.encounter, state, dice, listen, settled=settled), dice

"""The round being played. It is replayed from its start whenever an answer or order changes."""

import sys
from collections.abc import Callable
from contextlib import suppress

from fracas.cli.commands.play.asides import AskerWithAsides
from fracas.cli.commands.play.options import PlayOptions
from fracas.cli.commands.play.orders import RoundOrders
from fracas.cli.commands.play.rulings import RulingReader
from fracas.cli.commands.play.session import Session
from fracas.cli.fight.live.round import LiveRound, asked_names
from fracas.cli.fight.narration.blows import screen_lines
from fracas.cli.fight.narration.campaign_words import with_rulings
from fracas.cli.fight.narration.round_log import round_table
from fracas.cli.fight.saving.log_entries import round_entry
from fracas.cli.output import style
from fracas.cli.output.tables import show
from fracas.cli.prompts.asker import Answers
from fracas.cli.prompts.sources import dice_source
from fracas.core.dice.sources import RealDice
from fracas.core.errors import FracasError
from fracas.core.model.fight.battle import need_both_sides
from fracas.core.model.fight.encounter import Played, build_battle


class _InitiativeKnown(Exception):
    def __init__(self, event: object) -> None:
        self.event = event


class PendingRound:
    def __init__(self, session: Session, options: PlayOptions, asker: AskerWithAsides) -> None:
        self.place = session.file, session.fight.state.round
        self.orders = RoundOrders(session)
        self.answers = Answers(asker)
        self.options = options
        self._session = session
        self._asker = asker
        self._settled = 0
        """How many answers came before the round's prompt."""
        self._initiative: object = None
        """The event that was shown before the round's prompt."""
        # A pipe is always asked afresh, since a script sends the same lines every time.
        self._keeps_answers = sys.stdin.isatty()
        if self._keeps_answers:
            self.answers.restore(session.fight.state.answers)

    def initiative(self) -> object | None:
        """Play the round only until initiative is first rolled, and return that event."""
        live_round = self._live_round()

        def listen(event: object) -> None:
            if live_round.battle.initiative() is not None:
                raise _InitiativeKnown(event)

        self._settled = 0
        self._initiative = None
        self.answers.before_asking = self._save_answers
        try:
            with self._asker.during(live_round, before_prompt=True):
                self._play(live_round, listen, None)
        except _InitiativeKnown as known:
            self._settled = self.answers.count
            self._initiative = known.event
            self._save_answers()
        return self._initiative

    def _save_answers(self) -> None:
        """Save what has been typed before the round's prompt, with the seed of the other dice."""
        session = self._session
        typed = self.answers.typed
        if self._keeps_answers and typed != session.fight.state.answers:
            # If another command has just saved the fight, the next line reads it again.
            with suppress(FracasError):
                session.save(
                    session.fight.state._replace(answers=typed, seed=session.seed), step=False
                )

    def play(self) -> None:
        """Play the round and save it. A round with questions is printed as it goes."""
        fight = self._session.fight
        need_both_sides(build_battle(fight.encounter, fight.state))
        live_round = self._live_round()
        words = live_round.words
        heading = style.total(f"{words.round.capitalize()} {fight.state.round + 1}")
        has_questions = self.options.ask or self.options.choose

        def listen(event: object) -> None:
            if has_questions and event != self._initiative:
                live_round.commentary.add(event)

        if has_questions:
            show(["", heading])
        with self._asker.during(live_round):
            played, dice = self._play(live_round, listen, self._settled)
        fight.commit(played.state, round_entry("round", words, played, *dice.take_records()))
        if not has_questions:
            news = [event for event in played.events if event != self._initiative]
            show(["", heading, round_table(words, screen_lines(words, news), sys.stdout)])

    def _live_round(self) -> LiveRound:
        fight = self._session.fight
        self.answers.rollers = asked_names(fight.encounter, everyone=self.options.everyone)
        choosers: set[str] = set()
        if self.options.choose:
            choosers = asked_names(fight.encounter, everyone=self.options.foes_choose)
        return LiveRound(
            fight.encounter,
            with_rulings(fight.words),
            self.answers,
            choosers=choosers,
            read_ruling=RulingReader(self._session.file).read,
            out=sys.stdout,
        )

    def _play(
        self, live_round: LiveRound, listen: Callable[[object], None], settled: int | None
    ) -> tuple[Played, RealDice]:
        seed = self._session.seed
        dice = dice_source(seed, None, ask=self.options.ask, asker=self.answers)
        state = self._session.fight.state._replace(seed=seed)
        return live_round.play(state, dice, listen, settled=settled), dice

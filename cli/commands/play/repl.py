"""`play`'s loop: show how things stand, read a line, and do what it says."""

import sys
from collections.abc import Sequence
from contextlib import suppress

from fracas.cli.commands.play import help
from fracas.cli.commands.play.arguments import typed_words
from fracas.cli.commands.play.asides import CommandFirst, print_error
from fracas.cli.commands.play.board import Board, heading, is_fighting, who_is_there
from fracas.cli.commands.play.commands import ANY_TIME, EVERY, SWITCHES, Commands
from fracas.cli.commands.play.input import ReplInput
from fracas.cli.commands.play.options import PlayOptions
from fracas.cli.commands.play.orders import RoundOrders, orders_given, remarks_on
from fracas.cli.commands.play.round import PendingRound
from fracas.cli.commands.play.session import Session
from fracas.cli.fight.narration.blows import screen_lines, sentence
from fracas.cli.fight.narration.status_text import (
    earnings_words,
    orders_table,
    verdict_words,
)
from fracas.cli.output.streams import note
from fracas.cli.output.tables import show
from fracas.cli.prompts.asker import AtTheStart, InputEnded
from fracas.core.campaign.who import able_to_follow_orders, split_name
from fracas.core.errors import FracasError, listed, quoted
from fracas.core.model.fight.battle import AnyBattle
from fracas.core.model.fight.encounter import build_battle
from fracas.core.model.fight.lineup import DEAD, DYING, UNCONSCIOUS, Identity

_HOW = "Enter plays the {}, NAME ORDERS changes an order, and help lists the rest."


class Repl:
    def __init__(self, session: Session, options: PlayOptions, *, editing: bool) -> None:
        self._session = session
        self._options = options
        self._editing = editing
        self._input = ReplInput(session, self._run, editing=editing)
        self._commands = Commands(session, options, self._input)
        self._round = PendingRound(session, options, self._input)
        self._board_is_due = True
        self._board = Board()
        self._unreadable = False
        self._room = (session.fight.room, session.fight.state.fight)
        self._on_the_board: list[Identity] = []
        self._outcome_said: object = None

    def run(self) -> None:
        show(heading(self._session.fight))
        with suppress(InputEnded):
            while True:
                try:
                    self._obey(self._next_line())
                except InputEnded:
                    raise
                except FracasError as error:
                    print_error(error)

    @property
    def _battle(self) -> AnyBattle:
        return build_battle(self._round.orders.encounter, self._session.fight.state)

    def _next_line(self) -> str:
        if self._unreadable:
            return self._input.command_line("Mend the file, and press Enter>")
        if self._board_is_due:
            self._board_is_due = False
            try:
                self._show_board()
            except CommandFirst as typed:
                self._board_is_due = True
                return str(typed)
        battle = self._battle
        if battle.over or not (is_fighting(battle) or (battle.dying and battle.winner)):
            return self._input.command_line(">")
        if is_fighting(battle):
            self._outcome_said = None  # `add` or `undo` may have reopened the fight.
        unit = self._session.fight.words.round
        self._input.explain(_HOW.format(unit))
        return self._input.command_line(f"{unit.capitalize()} {battle.round + 1}>")

    def _show_board(self) -> None:
        encounter = self._round.orders.encounter
        battle = self._battle
        show(["", *self._board.blocks(encounter, battle), ""])
        self._on_the_board = who_is_there(battle)
        if not is_fighting(battle):
            self._show_outcome()
            if battle.over or not battle.dying:
                self._input.explain("enter ROOM goes on to another room, and help lists the rest.")
        else:
            self._show_initiative(battle)

    def _show_initiative(self, battle: AnyBattle) -> None:
        """Roll initiative if that is due, or else show it once. A round tells of any newcomer."""
        order = battle.initiative()
        if order is None:
            if event := self._round.initiative():
                show(map(sentence, screen_lines(self._session.fight.words, [event])))
        elif order and not self._board.initiative_is_shown:
            show([f"Initiative: {', '.join(fighter.name for fighter in order)}"])
        self._board.initiative_is_shown = True

    def _show_outcome(self) -> None:
        """Say how the fight has ended, once for each fight."""
        battle = self._battle
        fight = self._session.fight
        said = (fight.file, fight.state.fight, battle.winner, battle.over)
        if said != self._outcome_said:
            self._outcome_said = said
            outcome = (
                verdict_words(battle, fight.words) if battle.winner else earnings_words(battle)
            )
            show([outcome.strip()] if outcome else [])

    def _obey(self, line: str) -> None:
        words = typed_words(line)
        if "\0" in line:
            raise FracasError("a line cannot hold a null character")
        if line and not words:
            return
        name = words[0].casefold() if words else ""
        if name in (*ANY_TIME, "?") and name != "show":
            self._input.run_at_any_time([name, *words[1:]], at_a_question=False)
            return
        was_unreadable = self._unreadable
        self._catch_up(by_others=True)
        if name in EVERY:
            self._command(name, words[1:])
        elif name.strip():
            self._change_orders(" ".join(words))
        elif not words and not was_unreadable:
            self._play_round()

    def _catch_up(self, *, by_others: bool = False) -> None:
        """Reread the files, and start a new pending round if the fight or round has changed."""
        session = self._session
        was_unreadable = self._unreadable
        self._unreadable = True
        changed = session.refresh()
        self._unreadable = False
        if "sheets" in changed and by_others:
            note("The file has been edited, and is read again.")
        if "fight" in changed and by_others:
            note("Another command has changed the saved fight, and play goes on from there.")
        room = (session.fight.room, session.fight.state.fight)
        if room[0] != self._room[0]:
            show(["", *heading(session.fight)])
        if room != self._room:
            self._board = Board()
        if room != self._room or self._round.place != (session.file, session.fight.state.round):
            self._room, self._round = room, PendingRound(session, self._options, self._input)
            self._board_is_due = True
        came_or_went = who_is_there(self._battle) != self._on_the_board
        self._board_is_due |= was_unreadable or came_or_went or (by_others and bool(changed))

    def _play_round(self) -> bool:
        """Return whether a round was played."""
        battle = self._battle
        if fault := self._session.fight.campaign.fault:
            raise FracasError(fault)
        if battle.over or not battle.has_foes:
            why = "The fight is over" if battle.over else "There are no foes here"
            note(f"  {why}: enter ROOM goes on, add brings somebody in, and quit stops.")
            return False
        try:
            self._round.play()
        except AtTheStart:
            self._board_is_due = True
        except InputEnded:
            note("The round in hand is not saved. All before it is.")
            raise
        except FracasError as error:
            print_error(error)
            self._catch_up(by_others=True)
            if self._round.answers.count:
                note("Enter plays the round again, with the answers that you have given.")
        else:
            self._catch_up()
            return True
        return False

    def _fight_on(self) -> None:
        """Play rounds until the fight ends or one of the party falls."""
        standing = {fighter.name for fighter in self._battle.party.standing}
        while self._play_round() and not (battle := self._battle).over:
            down = (
                member
                for member in battle.party.members
                if member.status in (UNCONSCIOUS, DYING, DEAD)
            )
            if any(fighter.name in standing for fighter in down):
                return
            standing = {fighter.name for fighter in battle.party.standing}

    def _command(self, name: str, arguments: Sequence[str]) -> None:
        session = self._session
        if name == "back":
            if not (self._round.orders.take_back() or self._round.answers.take_back()):
                note("  This is the start of the round: undo goes further back.")
                return
            self._board_is_due = True
        elif name == "fight":
            if arguments:
                raise FracasError("fight plays on by itself. Orders start with a name")
            self._fight_on()
        elif name in SWITCHES:
            self._switch(name, " ".join(arguments).casefold())
        elif name == "order" and arguments[1:]:
            self._change_orders(" ".join(arguments))
        else:
            self._run([name, *arguments])
            if name in ("undo", "reset"):
                self._round.orders = RoundOrders(session)
                self._board_is_due = True
                self._outcome_said = None
            self._catch_up()
            if not self._board_is_due and self._battle.winner:
                self._show_outcome()

    def _switch(self, name: str, word: str) -> None:
        """Turn real dice or choices on or off."""
        if word not in SWITCHES[name]:
            raise FracasError(f"type {listed(f'{name} {setting}' for setting in SWITCHES[name])}")
        if name == "ask":
            self._options = self._options._replace(ask=word != "off", everyone=word == "all")
        else:
            self._options = self._options._replace(choose=word != "off", foes_choose=word == "all")
        self._commands.options = self._round.options = self._options
        show([f"  {name} is {word}."])

    def _change_orders(self, line: str) -> None:
        encounter = self._session.fight.encounter
        try:
            places, orders = split_name(encounter, line)
        except FracasError:
            if (word := line.split()[0])[0] in "0123456789+=":
                raise FracasError("no roll is being asked for. To make one: roll 2d6") from None
            if word.casefold() == "next":
                room = line.partition(" ")[2].strip() or "ROOM"
                raise FracasError(f"next is no command. To go on, type: enter {room}") from None
            if advice := help.advice_for(word, encounter):
                raise FracasError(f"{quoted(word)} is no name and no command.{advice}") from None
            raise
        if places and orders in ("", "?"):
            words = self._session.fight.words
            show([orders_table(encounter, encounter.combatants[places[0]], words)])
            return
        places = able_to_follow_orders(self._battle, places)
        self._round.orders.change(places, orders)
        encounter = self._round.orders.encounter
        battle = self._battle
        fighters = [battle.fighters[place] for place in places]
        show([orders_given(encounter, battle, fighters)])
        show(remarks_on(orders, encounter, battle, fighters), sys.stderr)
        if battle.over or not battle.has_foes:
            note("  Orders stay in their room: give them after enter ROOM.")

    def _run(self, words: Sequence[str], at_a_question: bool = False) -> None:
        """Run a command. On a terminal, Ctrl-C stops only the command, not `play`."""
        try:
            self._commands.run(words, at_a_question)
        except KeyboardInterrupt:
            if not self._editing:
                raise
            self._input.drop_pasted_lines()
            note("  Stopped.")

"""`play`, and its loop: show how things stand, read a line, and do what it says."""

import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import Annotated

import typer

from fracas.cli.commands.play import help
from fracas.cli.commands.play.board import board, heading, is_fighting, orders_words
from fracas.cli.commands.play.commands import ANY_TIME, EVERY, OWN, Commands
from fracas.cli.commands.play.input import ReplInput, print_error
from fracas.cli.commands.play.orders import RoundOrders, split_name
from fracas.cli.commands.play.round import PendingRound, PlayOptions
from fracas.cli.commands.play.session import Session
from fracas.cli.fight.narration import narrate, words_of
from fracas.cli.fight.status_text import earnings_words, orders_table, status_table, verdict_words
from fracas.cli.files.stdin import standard_input
from fracas.cli.options import Party, Seed, refuse_in_batch, switch
from fracas.cli.output.streams import is_terminal, note
from fracas.cli.output.tables import Table, show
from fracas.cli.prompts.arguments import split_arguments
from fracas.cli.prompts.asker import AtTheStart, InputEnded
from fracas.core.dice.sources import stream
from fracas.core.errors import FracasError, quoted
from fracas.core.model.battle import AnyBattle
from fracas.core.model.encounter import build_battle
from fracas.core.model.lineup import DEAD, FLED

_HOW = "Enter plays the {}, NAME ORDERS changes an order, and help lists the rest."


def play(
    ctx: typer.Context,
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="An encounter file, or @NAME for an example.")
    ],
    party: Party = None,
    fresh: Annotated[bool, switch("Start the fight again. This can be undone.", "--fresh")] = False,
    seed: Seed = None,
    ask: Annotated[bool, switch("Ask for the party's dice.", "--ask")] = False,
    ask_all: Annotated[bool, switch("Ask for the foes' too.", "--ask-all")] = False,
    choose: Annotated[
        bool, switch("Ask how each blow is met, and for each Palladium attack.", "--choose")
    ] = False,
) -> int:
    """Run an evening in one window, saving as it goes.

    Enter plays a round, `NAME ORDERS` changes somebody's orders, and commands such as `hurt`,
    `test` and `undo` work without FILE. `next FILE` goes on to another room, and `help` lists the
    rest. From a pipe it reads plain lines.

    echo | fracas play @ford --seed 7
    """
    refuse_in_batch(ctx, {"play": True})
    if seed is not None:
        stream(seed)  # Refuse a seed that cannot be saved, before the session starts.
    options = PlayOptions(seed, ask=ask or ask_all, everyone=ask_all, choose=choose)
    with closing(Session(seed)) as session:
        session.enter(file, party, fresh=fresh)
        Repl(session, options, editing=can_edit()).run()
    return 0


def can_edit() -> bool:
    """Whether the line editor can run. On Windows it needs stdout's console too."""
    screens = (sys.stderr, sys.stdout) if sys.platform == "win32" else (sys.stderr,)
    return standard_input().isatty() and all(map(is_terminal, screens))


class _Quit(Exception):
    pass


class _CommandFirst(Exception):
    """A command was typed at a question that comes before the round's prompt."""


class Repl:
    def __init__(self, session: Session, options: PlayOptions, *, editing: bool) -> None:
        self._session, self._options, self._editing = session, options, editing
        self._input = ReplInput(session, self._aside, editing=editing)
        self._commands = Commands(session, options, self._input)
        self._round = PendingRound(session, options, self._input)
        self._board_is_due = True
        self._before_prompt = self._unreadable = False

    def run(self) -> None:
        show(heading(self._session.fight))
        with suppress(_Quit, InputEnded):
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
            except _CommandFirst as typed:
                self._board_is_due = True
                return str(typed)
        battle = self._battle
        if battle.over or not (is_fighting(battle) or battle.dying):
            return self._input.command_line(">")
        unit = self._session.fight.words.round
        self._input.explain(_HOW.format(unit))
        return self._input.command_line(f"{unit.capitalize()} {battle.round + 1}>")

    def _show_board(self) -> None:
        encounter, battle = self._round.orders.encounter, self._battle
        words = words_of(encounter.game.key)
        show(["", board(encounter, battle), ""])
        if not is_fighting(battle):
            if outcome := verdict_words(battle, words) if battle.winner else earnings_words(battle):
                show([outcome.strip()])
            if battle.over or not battle.dying:
                self._input.explain("next FILE goes on to another room, and help lists the rest.")
        elif order := battle.initiative():
            show([f"Initiative: {', '.join(fighter.name for fighter in order)}"])
        elif order is None:
            self._before_prompt = True
            try:
                event = self._round.initiative()
            finally:
                self._before_prompt = False
            if event:
                line = narrate(words, event)
                show([f"{line.who}: {line.text}"])

    def _obey(self, line: str) -> None:
        words = split_arguments(line)
        if "\0" in line:
            raise FracasError("a line cannot hold a null character")
        if line and not words:
            return
        name = words[0].casefold() if words else ""
        if name in (*ANY_TIME, "?") and name != "show":
            self._at_any_time([name, *words[1:]], help.AT_THE_PROMPT)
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
        """Reread the files, and start a new pending round if the room or round has changed."""
        session, was_unreadable, self._unreadable = self._session, self._unreadable, True
        changed = session.refresh()
        self._unreadable = False
        if "sheets" in changed:
            note("The file has been edited, and is read again.")
        if by_others and "fight" in changed:
            note("Another command has changed the saved fight, and play goes on from there.")
        if self._round.place != (session.file, session.fight.state.round):
            self._round = PendingRound(session, self._options, self._input)
            self._board_is_due = True
        self._board_is_due |= was_unreadable or bool(changed)

    def _play_round(self) -> None:
        battle = self._battle
        if battle.over or not battle.foes.members:
            why = "The fight is over" if battle.over else "There are no foes here"
            note(f"  {why}: next FILE goes on, and quit stops.")
            return
        try:
            self._round.play()
        except AtTheStart:
            self._board_is_due = True
        except (InputEnded, _Quit):
            note("The round in hand is not saved. All before it is.")
            raise
        except FracasError as error:
            print_error(error)
            self._catch_up(by_others=True)
            if self._round.answers.count:
                note("Enter plays the round again, with the answers that you have given.")
        else:
            self._catch_up()

    def _command(self, name: str, arguments: Sequence[str]) -> None:
        if name == "back":
            if not (self._round.orders.take_back() or self._round.answers.take_back()):
                note("  This is the start of the round: undo goes further back.")
                return
            self._board_is_due = True
        elif name == "next":
            if not arguments:
                raise FracasError("next takes the room to go on to, as in: next cave.toml")
            self._session.go_on(" ".join(arguments))
            self._catch_up()
            show(["", *heading(self._session.fight)])
        else:
            self._run([name, *arguments])
            if name in ("undo", "reset"):
                self._round.orders = RoundOrders(self._session)
                self._board_is_due = True
                self._session.refresh()  # Undo may restore an earlier party: do not report an edit.
            self._catch_up()

    def _run(self, words: Sequence[str]) -> None:
        """Run a command. On a terminal, Ctrl-C stops only the command, not `play`."""
        try:
            self._commands.run(words)
        except KeyboardInterrupt:
            if not self._editing:
                raise
            note("  Stopped.")

    def _change_orders(self, line: str) -> None:
        encounter = self._session.fight.encounter
        try:
            places, orders = split_name(encounter, line)
        except FracasError:
            if (word := line.split()[0])[0] in "0123456789+=":
                raise FracasError("no roll is being asked for. To make one: roll 2d6") from None
            if advice := help.advice_for(word, encounter):
                raise FracasError(f"{quoted(word)} is no name and no command.{advice}") from None
            raise
        if not places:
            raise FracasError("that side has nobody here")
        if orders in ("", "?"):
            words = words_of(encounter.game.key)
            show([orders_table(encounter, encounter.combatants[places[0]], words)])
            return
        everybody = self._battle.fighters
        first = everybody[places[0]]
        places = [place for place in places if everybody[place].status not in (DEAD, FLED)]
        if not places:
            raise FracasError(f"{first.name} {'is dead' if first.status == DEAD else 'has fled'}")
        self._round.orders.change(places, orders)
        encounter, battle = self._round.orders.encounter, self._battle
        fighters, roster = (battle.fighters[place] for place in places), encounter.roster()
        show([Table([(it.name, orders_words(encounter, roster, battle, it)) for it in fighters])])
        if battle.over or not battle.foes.members:
            note("  Orders stay in their room: give them after next FILE.")

    def _aside(self, line: str) -> bool:
        """Handle a command that was typed at a question. Return False if the line is not one."""
        name = line.partition(" ")[0].casefold()
        if name not in EVERY or name == "back":
            return False
        if name not in (*ANY_TIME, "?"):
            if self._before_prompt:
                raise _CommandFirst(line)
            note(f"  {name} works at the round's prompt: answer this, or go back to it with back.")
            return True
        try:
            self._at_any_time([name, *split_arguments(line)[1:]], help.IN_A_ROUND)
        except InputEnded:
            raise
        except FracasError as error:
            print_error(error)
        return True

    def _at_any_time(self, words: Sequence[str], about: Table) -> None:
        name, *rest = words
        if name in ("quit", "exit"):
            raise _Quit
        if name in ("help", "?") and rest and rest[0] in EVERY and rest[0] not in OWN:
            self._commands.run([*rest, "-h"])
        elif name in ("help", "?"):
            show([about])
        elif name == "show" and self._round.battle and not rest:
            show([status_table(self._round.battle)])
        else:
            self._run(words)

"""The commands of fracas, as they are typed in `play`: without FILE."""

from collections.abc import Sequence
from typing import Any

from fracas.cli.app import invoke, options_of, root
from fracas.cli.caller import Caller
from fracas.cli.command_rows import COMMANDS
from fracas.cli.commands.play.arguments import grouped, with_file
from fracas.cli.commands.play.options import PlayOptions
from fracas.cli.commands.play.session import Session
from fracas.cli.fight.live.round import asked_names
from fracas.cli.output.streams import note
from fracas.cli.prompts.asker import Answers, Asker, AtTheStart
from fracas.cli.prompts.sources import fresh_seed
from fracas.core.errors import FracasError
from fracas.core.games import GAMES

SWITCHES = {"ask": ("on", "all", "off"), "choose": ("on", "all", "off")}
OWN = ("back", "help", "?", "quit", "exit", "fight", *SWITCHES)
"""The words that only `play` has."""
EVERY = (*(name for name, row in COMMANDS.items() if row.at_prompt != "never"), *OWN)
ANY_TIME = (
    *(n for n, row in COMMANDS.items() if row.at_prompt == "any time"),
    "help",
    "quit",
    "exit",
)


class Commands:
    def __init__(self, session: Session, options: PlayOptions, asker: Asker) -> None:
        self._root = root()
        self._session = session
        self.options = options
        self._asker = asker
        self._seeded = 0

    def run(self, words: Sequence[str], at_a_question: bool = False) -> None:
        if "-" in words and COMMANDS[words[0]].takes not in ("FILE KEYS", "FILE TEXT"):
            raise FracasError("play is using stdin and stdout, so a command cannot: drop the -")
        session = self._session
        answers = Answers(self._asker)
        row = COMMANDS[words[0]]
        arguments = with_file(words, session.file)
        arguments[2:] = grouped(session.fight.encounter, row.takes, arguments[2:])
        flags = self._flags(words)
        # After the typed words, a flag that lacks its value would put the seed in an error message.
        after_name = 2 if words[0] in GAMES else 1
        arguments[after_name:after_name] = flags
        if "--ask" in flags:
            answers.rollers = asked_names(session.fight.encounter, everyone=self.options.everyone)
        try:
            caller = Caller(
                "play", asker=answers, game_seed=session.seed, at_a_question=at_a_question
            )
            answers.run(lambda: invoke(arguments.copy(), self._root, caller), settled=0)
        except AtTheStart:
            note("  Taken back: nothing is saved.")

    def _flags(self, words: Sequence[str]) -> list[str]:
        """Return the flags that `play` adds to a command, unless the command overrides them."""
        row = COMMANDS[words[0]]
        given = {word.partition("=")[0] for word in words}
        if given & {"--odds", "-h", "--help"}:
            return []
        flags = list(row.prompt_flags)
        if self.options.ask and row.dice == "players'" and not given & {"--dice", "--ask"}:
            flags.append("--ask")
        if row.dice == "own" and "--seed" in self._taken_by(words) - given:
            seed = self.options.seed
            self._seeded += 1
            # A command that is rerun after `back` needs a seed, to roll the same dice again.
            if seed is not None or "--ask" in given:
                flags += ["--seed", f"{fresh_seed() if seed is None else seed}/roll/{self._seeded}"]
        return flags

    def _taken_by(self, words: Sequence[str]) -> set[str]:
        command: Any = self._root.get_command(None, words[0])
        if words[0] in GAMES and words[1:]:
            command = command.get_command(None, words[1])
        return set(options_of(command)) if command else set()

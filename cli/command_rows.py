"""Every command, as one row. `-h`, completion, and `play`'s prompt and help all read the rows.

They are plain data, so a command's module is imported only when the command is used.
"""

from typing import Any, Literal, NamedTuple

from fracas.core.games import GAMES

Takes = Literal["", "FILE", "FILE WHO", "FILE WHO TEXT", "FILE WHO AMOUNT"]


class CommandRow(NamedTuple):
    name: str
    function: str
    """`MODULE:FUNCTION` under `fracas.cli`; or the package of a game, for a group of commands."""
    takes: Takes = ""
    """The command's first arguments. At `play`'s prompt, FILE is omitted and quotes optional."""
    at_prompt: Literal["never", "between rounds", "any time"] = "never"
    """When `play`'s prompt accepts the command."""
    hint: str = ""
    """The command's line in `play`'s help. Commands with the same hint share a line."""
    dice: Literal["own", "GM's", "players'"] = "own"
    """Who rolls in `play`. All but "own" use the fight's seed; `--ask` asks for the players'."""
    prompt_flags: tuple[str, ...] = ()
    """Flags that are always added at `play`'s prompt."""


def _on_a_fight(name: str, function: str, takes: Takes = "FILE", **keys: Any) -> CommandRow:
    return CommandRow(name, f"commands.{function}", takes, "between rounds", **keys)


_ROLL = "Any dice, and their odds"
_HEALTH = "hurt party 1d6 --armor; heal party all"
_LOOK = "The sheets; all that has happened here"
_STUDY = "The best orders for NAME; the chance of winning"

GROUPS = {
    "Dice": (
        CommandRow("roll", "commands.roll:roll", at_prompt="any time", hint=_ROLL),
        CommandRow("odds", "commands.roll:odds", at_prompt="any time", hint=_ROLL),
    ),
    "One game's rules": (
        CommandRow("sr", "games.tnt.saves:sr", at_prompt="any time"),
        *(CommandRow(game, f"games.{game}", at_prompt="any time") for game in GAMES),
    ),
    "A fight": (
        CommandRow("play", "commands.play.repl:play", "FILE"),
        CommandRow("round", "commands.rounds:one_round", "FILE"),
        CommandRow("fight", "commands.rounds:whole_fight", "FILE"),
        CommandRow("show", "commands.show:show", "FILE", "any time", _LOOK),
    ),
    "Between fights": (
        _on_a_fight(
            "test",
            "between.test:call_for_roll",
            "FILE WHO TEXT",
            hint="test party ROLL --hurt 2d6, for a trap",
            dice="players'",
            prompt_flags=("-w",),
        ),
        _on_a_fight("hurt", "between.health:hurt", "FILE WHO AMOUNT", hint=_HEALTH, dice="GM's"),
        _on_a_fight("heal", "between.health:heal", "FILE WHO AMOUNT", hint=_HEALTH, dice="GM's"),
        _on_a_fight(
            "affect",
            "between.effects:affect",
            "FILE WHO",
            hint="affect NAME KEY=VALUE --name dazzled --rounds 3",
        ),
        _on_a_fight(
            "use",
            "between.effects:use",
            "FILE WHO TEXT",
            hint="use NAME ORDER, for a spell or an item outside a round",
            dice="players'",
        ),
        _on_a_fight("log", "between.log:log", hint=_LOOK),
        _on_a_fight("undo", "between.undo:undo"),
        _on_a_fight("reset", "between.undo:reset"),
    ),
    "Balance": (
        _on_a_fight("simulate", "balance.simulate:simulate", hint=_STUDY),
        _on_a_fight("sweep", "balance.sweep:sweep"),
        _on_a_fight("tune", "balance.tune:tune"),
        _on_a_fight("advise", "balance.advise:advise", "FILE WHO", hint=_STUDY),
    ),
    "Files and scripts": (
        CommandRow("new", "commands.examples:new"),
        CommandRow("examples", "commands.examples:examples"),
        _on_a_fight("check", "check:check"),
        CommandRow("schema", "commands.examples:schema"),
        CommandRow("batch", "commands.batch:batch"),
        CommandRow("completion", "commands.completion.scripts:completion"),
        CommandRow("_complete", "commands.completion.scripts:complete"),
    ),
}
"""The commands under the headings of `fracas -h`, which leaves out a name that starts with `_`."""

COMMANDS = {row.name: row for rows in GROUPS.values() for row in rows}

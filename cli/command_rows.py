"""Every command, as one row. `-h`, completion, and `play`'s prompt and help all read the rows.

They are plain data, so a command's module is imported only when the command is used.
"""

from typing import Any, Literal, NamedTuple

from fracas.core.games import GAMES

Takes = Literal["", "FILE", "FILE WHO", "FILE WHO TEXT", "FILE KEYS", "FILE TEXT"]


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


def _in_a_campaign(name: str, function: str, takes: Takes = "FILE", hint: str = "") -> CommandRow:
    return _on_a_fight(name, f"campaign.{function}", takes, hint=hint, dice="GM's")


_ROOMS = "enter cave; enter alone lists the rooms"
_NEWCOMERS = "add 1d4 wolf; add party Bram KEY=VALUE...; remove WHO"
_ROLL = "Any dice, and their odds"
_HEALTH = "hurt party 1d6 --armor; heal party all"
_LOOK = "All that has happened here; the sheets"
_STUDY = "The chance of winning; the best orders for NAME"

GROUPS = {
    "Dice": (
        CommandRow("roll", "commands.roll:roll", at_prompt="any time", hint=_ROLL),
        CommandRow("odds", "commands.roll:odds", at_prompt="any time", hint=_ROLL),
        CommandRow(
            "pick", "commands.pick:pick", "FILE", "any time", "pick TABLE, for a random row"
        ),
    ),
    "One game's rules": (
        CommandRow("sr", "games.tnt.saves:sr", at_prompt="any time"),
        *(CommandRow(game, f"games.{game}", at_prompt="any time") for game in GAMES),
    ),
    "A fight": (
        CommandRow("play", "commands.play.start:play", "FILE"),
        CommandRow("round", "commands.rounds:one_round", "FILE"),
        CommandRow("fight", "commands.rounds:whole_fight", "FILE"),
        CommandRow("show", "commands.show:show", "FILE", "any time", _LOOK),
    ),
    "Between fights": (
        _on_a_fight(
            "test",
            "campaign.test:call_for_roll",
            "FILE WHO TEXT",
            hint="test party ROLL --hurt 2d6, for a trap",
            dice="players'",
            prompt_flags=("-w",),
        ),
        _on_a_fight("hurt", "campaign.health:hurt", hint=_HEALTH, dice="GM's"),
        _on_a_fight("heal", "campaign.health:heal", hint=_HEALTH, dice="GM's"),
        _on_a_fight(
            "affect",
            "campaign.effects:affect",
            "FILE WHO",
            hint="affect NAME KEY=VALUE --name dazzled --rounds 3",
        ),
        _on_a_fight(
            "use",
            "campaign.effects:use",
            "FILE WHO TEXT",
            hint="use NAME ORDER, for a spell or an item outside a round",
            dice="players'",
        ),
        _on_a_fight("log", "campaign.log:log", hint=_LOOK),
        _on_a_fight("undo", "campaign.undo:undo"),
        _on_a_fight("reset", "campaign.undo:reset"),
    ),
    "A campaign": (
        _in_a_campaign("enter", "rooms:enter", hint=_ROOMS),
        _in_a_campaign("leave", "rooms:leave", hint=_ROOMS),
        _in_a_campaign("add", "newcomers:add", "FILE KEYS", _NEWCOMERS),
        _in_a_campaign("remove", "newcomers:remove", hint=_NEWCOMERS),
        _in_a_campaign(
            "set", "sheets:set_keys", "FILE KEYS", "set WHO KEY=VALUE; set WHO level+=1"
        ),
        _in_a_campaign("give", "sheets:give", hint="give party 2d6x10 gold; give WHO 100 xp"),
        _in_a_campaign("rest", "downtime:rest", hint="rest 8h, to let time pass"),
        _in_a_campaign("note", "downtime:write_note", "FILE TEXT", "Writes a line in the log"),
        _on_a_fight("order", "campaign.downtime:order"),
        _on_a_fight("roster", "campaign.sheets:roster"),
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

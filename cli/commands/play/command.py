"""The flags of `play`."""

import sys
from contextlib import closing
from typing import Annotated

import typer

from fracas.cli.commands.play.evening import Evening
from fracas.cli.commands.play.room import Room
from fracas.cli.commands.play.round import Manner
from fracas.cli.files.stdin import standard_input
from fracas.cli.options import Party, Seed, refuse_in_batch, switch
from fracas.cli.output.streams import is_terminal
from fracas.core.dice.sources import stream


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
        stream(seed)  # A seed that no file could hold is refused before the evening starts.
    manner = Manner(seed, ask=ask or ask_all, everyone=ask_all, choose=choose)
    with closing(Room(seed)) as room:
        room.enter(file, party, fresh=fresh)
        Evening(room, manner, editing=can_edit()).run()
    return 0


def can_edit() -> bool:
    """Whether the line editor can run. On Windows it needs stdout's console too."""
    screens = (sys.stderr, sys.stdout) if sys.platform == "win32" else (sys.stderr,)
    return standard_input().isatty() and all(map(is_terminal, screens))


COMMANDS = {"play": play}

"""The `play` command: its flags, and opening the game that the prompt will run."""

import sys
from contextlib import closing
from typing import Annotated

import typer

from fracas.cli.commands.play.options import PlayOptions
from fracas.cli.commands.play.repl import Repl
from fracas.cli.commands.play.session import Session
from fracas.cli.fight.saving.fight_file import FightFile
from fracas.cli.files.rooms import campaigns_in, ownerless_fights
from fracas.cli.files.rosters import is_a_roster
from fracas.cli.files.stdin import standard_input
from fracas.cli.options import Party, Seed, refuse_in_batch, switch
from fracas.cli.output.streams import is_terminal, note
from fracas.core.dice.sources import stream
from fracas.core.errors import FracasError, listed
from fracas.core.model.fight.lineup import FOES


def play(
    ctx: typer.Context,
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="[FILE]",
            help="An encounter file, or @NAME. By default, this folder's campaign.",
        ),
    ] = None,
    party: Party = None,
    fresh: Annotated[bool, switch("Start the fight again. This can be undone.", "--fresh")] = False,
    seed: Seed = None,
    ask: Annotated[bool, switch("Ask for the party's dice.", "--ask")] = False,
    ask_all: Annotated[bool, switch("Like --ask, but for both sides.", "--ask-all")] = False,
    choose: Annotated[
        bool, switch("Ask for the party's choices, at each turn and each blow.", "--choose")
    ] = False,
    choose_all: Annotated[
        bool, switch("Like --choose, but for both sides.", "--choose-all")
    ] = False,
) -> int:
    """Run a game from one prompt, saving as it goes.

    Enter plays a round, and `NAME ORDERS` changes somebody's orders. Commands such as `enter`,
    `hurt`, `give` and `undo` work without FILE, and `help` lists them. With --choose or --ask,
    orders and rulings such as `hurt` also work at a fighter's turn. From a pipe it reads plain
    lines.

    echo | fracas play @ford --seed 7
    """
    refuse_in_batch(ctx, {"play": True})
    if seed is not None:
        stream(seed)  # Refuse a seed that cannot be saved, before the session starts.
    options = PlayOptions(
        seed,
        ask=ask or ask_all,
        everyone=ask_all,
        choose=choose or choose_all,
        foes_choose=choose_all,
    )
    with closing(Session(seed)) as session:
        session.open(_the_campaign_here() if file is None else file, party, fresh=fresh)
        options = _asking_as_before(options, session.fight)
        Repl(session, options, editing=can_edit()).run()
    return 0


def _asking_as_before(options: PlayOptions, fight: FightFile) -> PlayOptions:
    """Turn `ask` on if rolls were typed for the coming round, which would otherwise be lost."""
    typed = fight.state.answers
    if options.ask or not typed or not standard_input().isatty():
        return options
    foes = tuple(
        f"{combatant.name}:" for combatant in fight.encounter.combatants if combatant.side == FOES
    )
    everyone = any(answer.startswith(foes) for answer in typed)
    note(f"Rolls were typed for this round, so ask is {'all' if everyone else 'on'}.")
    return options._replace(ask=True, everyone=everyone)


def _the_campaign_here() -> str:
    """Find this folder's campaign. Of several, take the one that is only a party, if one is."""
    campaigns = campaigns_in("")
    if not campaigns:
        lost = "".join(f". {words.removesuffix('.')}" for _, words in ownerless_fights("", []))
        raise FracasError(
            f"this folder has no campaign: give a file, as in fracas play heroes.toml{lost}"
        )
    rosters = [file for file in campaigns if campaigns[1:] and is_a_roster(file)]
    if campaigns[1:] and len(rosters) != 1:
        raise FracasError(f"this folder has several campaigns: give {listed(campaigns)}")
    return (rosters or campaigns)[0]


def can_edit() -> bool:
    """Whether the line editor can run. On Windows it needs stdout's console too."""
    screens = (sys.stderr, sys.stdout) if sys.platform == "win32" else (sys.stderr,)
    return standard_input().isatty() and all(map(is_terminal, screens))

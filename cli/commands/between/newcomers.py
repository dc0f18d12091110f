"""`add` and `remove`."""

from typing import Annotated

import typer

from fracas.cli.fight.between_step import WHO_HELP, Done, GmStep, plain_text, take_step
from fracas.cli.options import File, with_options_of
from fracas.core.between import newcomers
from fracas.core.between.scene import Scene
from fracas.core.between.wanted import read_wanted, sheets_for
from fracas.core.model.lineup import FOES, PARTY


@with_options_of(take_step)
def add(
    file: File,
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="[party] [COUNT] NAME [KEY=VALUE]...",
            help="A sheet or table in the room, FILE or a bestiary; or a new name with keys.",
        ),
    ],
) -> GmStep:
    """Bring in new foes or party members, or bring back those who are away.

    fracas new tnt crypt.toml
    fracas add crypt.toml 1d4+1 goblin
    fracas add crypt.toml Cook mr=12
    fracas add crypt.toml party Bram class=warrior st=17 con=15 weapon=3+4
    """
    wanted = read_wanted(plain_text(words))

    def take(scene: Scene) -> Done:
        if not wanted.how_many and not wanted.keys:
            who = wanted.name or wanted.side or ""
            if out := newcomers.those_out(scene, who, wanted.side):
                newcomers.bring_back(scene, out)
                scene.notes.append(f"hint: for a fresh one, use add 1 {out[0].combatant.group}")
                return Done({"added": [fighter.name for fighter in out]})
        names = newcomers.add(scene, wanted.side or FOES, sheets_for(scene, wanted))
        return Done({"added": names}, lasting=f"add {' '.join(words)}" * (wanted.side == PARTY))

    return GmStep(file, take, campaign=True)


@with_options_of(take_step)
def remove(
    file: File,
    who: Annotated[list[str], typer.Argument(metavar="WHO", help=WHO_HELP)],
) -> GmStep:
    """Send somebody away, until `add` brings them back.

    fracas new tnt gate.toml
    fracas remove gate.toml goblin 2
    """

    def take(scene: Scene) -> Done:
        newcomers.remove(scene, " ".join(who))
        return Done()

    return GmStep(file, take, campaign=True)

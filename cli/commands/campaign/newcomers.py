"""`add` and `remove`."""

from typing import Annotated

import typer

from fracas.cli.fight.gm_step import WHO_HELP, Done, GmStep, plain_text, take_step
from fracas.cli.options import File, with_options_of
from fracas.core.campaign import newcomers
from fracas.core.campaign.renaming import forget
from fracas.core.campaign.scene import Scene
from fracas.core.campaign.situation import Situation


@with_options_of(take_step)
def add(
    file: File,
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="[party] [COUNT] NAME [KEY=VALUE]...",
            help="A monster or a random table from your files, or a new foe: Cook mr=12.",
        ),
    ],
) -> GmStep:
    """Bring in new foes or party members, or bring back those who are away.

    fracas new tnt crypt.toml
    fracas add crypt.toml 1d4+1 goblin
    fracas add crypt.toml Cook mr=12 and 2 Rats mr=4
    fracas add crypt.toml party Bram class=warrior st=17 con=15 weapon=3+4
    """
    plain_text(words)

    def take(scene: Scene) -> Done:
        party = scene.sheets.overlay.party.added
        names = newcomers.add(scene, words)
        joined = scene.sheets.overlay.party.added != party
        return Done({"added": names}, lasting=f"add {' '.join(words)}" if joined else "")

    return GmStep(file, take)


@with_options_of(take_step)
def remove(
    file: File,
    who: Annotated[list[str], typer.Argument(metavar="WHO", help=WHO_HELP)],
) -> GmStep:
    """Send somebody away, until `add` brings them back.

    fracas new tnt gate.toml
    fracas remove gate.toml goblin 2
    """

    def take(scene: Situation) -> Done:
        if not (isinstance(scene, Scene) and forget(scene, " ".join(who))):
            newcomers.remove(scene, " ".join(who))
        return Done()

    return GmStep(file, take)

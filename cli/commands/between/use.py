"""`use`."""

from typing import Annotated

import typer

from fracas.cli.fight.narration import event_keys, words_of
from fracas.cli.fight.stepping import Done, Step, changes_of, take_step
from fracas.cli.options import File, with_options_of
from fracas.core.encounter.between import using
from fracas.core.encounter.between.scene import Scene
from fracas.core.errors import FracasError


@with_options_of(take_step)
def use(
    file: File,
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="Who uses it; the first letters will do.")
    ],
    order: Annotated[
        str, typer.Argument(metavar="ORDER", help="A spell or an item, as in mend:hakon,x3.")
    ],
) -> Step:
    """Cast a spell or use an item outside a round, and save the fight.

    fracas new tnt camp.toml
    fracas hurt camp.toml brannoc 5
    fracas use camp.toml brannoc drink
    """

    def take(scene: Scene) -> Done:
        if impossible := using.use(scene, name, order):
            reason = event_keys(words_of(scene.encounter.game.key), impossible)["reason"]
            raise FracasError(f"{impossible.actor} cannot use {impossible.order}, since {reason}")
        return Done(changes_of(scene))

    return Step(file, take)

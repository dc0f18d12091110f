"""`heal`."""

from typing import Annotated

import typer

from fracas.cli.fight.stepping import Done, Pool, Step, Who, changes_of, take_step
from fracas.cli.options import File, with_options_of
from fracas.core.encounter.between import health
from fracas.core.encounter.between.scene import Scene


@with_options_of(take_step)
def heal(
    file: File,
    who: Who,
    amount: Annotated[
        str,
        typer.Argument(
            metavar="AMOUNT", help="A number, dice to roll for each, or all for a full rest."
        ),
    ],
    pool: Pool = None,
) -> Step:
    """Heal or refill a pool, and save the fight. The dead stay dead.

    fracas new tnt inn.toml
    fracas hurt inn.toml brannoc 5
    fracas heal inn.toml brannoc 3
    fracas heal inn.toml party all
    """

    def take(scene: Scene) -> Done:
        everything = amount.strip().lower() in ("all", "full")
        points = None if everything else health.read_amount(scene, amount)
        health.heal(scene, scene.choose(who), points, pool)
        return Done(changes_of(scene))

    return Step(file, take)

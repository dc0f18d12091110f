"""`hurt` and `heal`."""

from typing import Annotated

import typer

from fracas.cli.fight.gm_step import Armor, Done, GmStep, Pool, Who, changes_of, take_step
from fracas.cli.options import File, with_options_of
from fracas.core.campaign import health
from fracas.core.campaign.situation import Situation
from fracas.core.errors import FracasError


@with_options_of(take_step)
def hurt(
    file: File,
    who: Who,
    amount: Annotated[
        list[str],
        typer.Argument(
            metavar="AMOUNT", help="A number or dice to roll for each, and any word such as fire."
        ),
    ],
    armor: Armor = False,
    pool: Pool = None,
) -> GmStep:
    """Deal damage or spend from a pool, and save the fight.

    fracas new tnt cave.toml
    fracas hurt cave.toml brannoc 3
    fracas hurt cave.toml party 2d6 --armor
    """
    if armor and pool is not None:
        raise FracasError("armour protects no pool: drop --armor or --pool")

    def take(scene: Situation) -> Done:
        names, text = health.who_and_amount(scene, [who, *amount])
        chosen = scene.choose(names)
        amounts = health.hurt(scene, chosen, health.read_amount(scene, text), pool, armor=armor)
        return Done({"result": amounts, **changes_of(scene)})

    return GmStep(file, take)


@with_options_of(take_step)
def heal(
    file: File,
    who: Who,
    amount: Annotated[
        list[str],
        typer.Argument(
            metavar="AMOUNT", help="A number, dice to roll for each, or all for a full rest."
        ),
    ],
    pool: Pool = None,
) -> GmStep:
    """Heal wounds, or refill WIZ, arrows or the like. The dead stay dead.

    fracas new tnt inn.toml
    fracas hurt inn.toml brannoc 5
    fracas heal inn.toml brannoc 3
    fracas heal inn.toml party all
    """

    def take(scene: Situation) -> Done:
        names, text = health.who_and_amount(scene, [who, *amount])
        everything = text.strip().lower() in ("all", "full")
        points = None if everything else health.read_amount(scene, text)
        amounts = health.heal(scene, scene.choose(names), points, pool)
        return Done({"result": amounts, **changes_of(scene)})

    return GmStep(file, take)

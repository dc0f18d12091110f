"""`test`."""

import re
from functools import partial
from math import prod
from typing import Annotated

import typer

from fracas.cli.fight.gm_step import Armor, Done, GmStep, Who, changes_of, take_step
from fracas.cli.options import File, signed, switch, with_options_of
from fracas.cli.output.streams import note
from fracas.cli.output.tables import Table
from fracas.core.campaign.called_rolls import Penalty, read_called_roll, roll_for
from fracas.core.campaign.health import read_amount
from fracas.core.campaign.situation import Situation
from fracas.core.errors import FracasError

# A roll and then a signed number, as in `3/DX -2`.
_WITH_MODIFIER = r"(.+) ([-+][0-9]{1,6})"


@with_options_of(take_step)
def call_for_roll(
    file: File,
    who: Who,
    roll: Annotated[
        list[str],
        typer.Argument(metavar="ROLL", help="A save such as L2 lk, 3/DX or magic 12; or a skill."),
    ],
    bonus: Annotated[int, signed("Makes the roll easier or, with a minus, harder.")] = 0,
    hurt: Annotated[
        str | None,
        typer.Option(
            "--hurt",
            metavar="AMOUNT",
            help="Damage on a failure: a number, dice or `shortfall`. It saves the fight.",
        ),
    ] = None,
    armor: Armor = False,
    odds: Annotated[bool, switch("Give each one's exact chance instead.", "--odds")] = False,
    write: Annotated[
        bool, switch("Save the fight, even if nobody is hurt.", "-w", "--write")
    ] = False,
    exit_status: Annotated[bool, switch("Exit 1 if any fails.", "-e", "--exit-status")] = False,
) -> GmStep:
    """Call for a save or a skill, with the numbers on the sheets.

    fracas new tnt trap.toml
    fracas test trap.toml party "L2 lk" --hurt shortfall --armor
    fracas test @ford party "L1 dex" --odds
    """
    text = " ".join(roll)
    writes = write or hurt is not None
    if modified := re.fullmatch(_WITH_MODIFIER, text):
        text = modified[1]
        bonus = bonus + int(modified[2])
    if armor and hurt is None:
        raise FracasError("--armor counts against the damage of --hurt: add that, or drop --armor")
    if odds and (writes or exit_status):
        raise FracasError("--odds rolls nothing, so it cannot go with --hurt, -w or -e")

    def take(scene: Situation) -> Done:
        chosen = scene.choose(who)
        called_roll = read_called_roll(scene, chosen, text)
        penalty = _penalty(scene, hurt, armor=armor)
        made = [
            roll_for(scene, fighter, called_roll, bonus, penalty) for fighter in chosen.fighters
        ]
        if not writes and any(test.ap for test in made):
            note("hint: add -w to keep the adventure points.")
        success = all(test.success for test in made)
        tests = {test.actor: {"success": test.success, "margin": test.margin} for test in made}
        keys = {"result": success, "success": success, "tests": tests, **changes_of(scene)}
        return Done(keys, status=int(exit_status and not success))

    return GmStep(
        file, partial(_odds, who, text, bonus) if odds else take, writes, rolls_sheets=not odds
    )


def _penalty(scene: Situation, hurt: str | None, *, armor: bool) -> Penalty | None:
    if hurt is None:
        return None
    shortfall = hurt.strip().lower() == "shortfall"
    return Penalty("shortfall" if shortfall else read_amount(scene, hurt), armor)


def _odds(who: str, text: str, bonus: int, scene: Situation) -> Done:
    from fracas.cli.output.odds import percent
    from fracas.core.analysis.called_roll_odds import chances

    chosen = scene.choose(who)
    called_roll = read_called_roll(scene, chosen, text)
    by_name = chances(called_roll, chosen.fighters, bonus, scene.dice.most)
    together = prod(by_name.values())
    table = Table(
        [(name, percent(chance)) for name, chance in by_name.items()],
        head=("Name", "Chance"),
        right=(1,),
        bars=list(by_name.values()),
    )
    title = f"Odds of {called_roll.text} {bonus:+}." if bonus else f"Odds of {called_roll.text}."
    last = [f"All make it: {percent(together)}."] if len(by_name) > 1 else []
    tests = {name: {"chance": chance} for name, chance in by_name.items()}
    keys = {"result": together, "success": None, "chance": together, "tests": tests}
    return Done(keys, [title, table, *last])

"""Saves and skill rolls that the GM calls for between rounds, such as for a trap."""

from typing import Literal, NamedTuple

from fracas.core.between.events import Tested
from fracas.core.between.health import TypedAmount, hurt_one
from fracas.core.between.scene import Chosen, Scene
from fracas.core.errors import FracasError
from fracas.core.model.fighter import AnyFighter
from fracas.core.model.lineup import DEAD
from fracas.core.model.referee import CalledRoll


class Penalty(NamedTuple):
    """The damage that a failed roll deals."""

    amount: TypedAmount | Literal["shortfall"]
    armor: bool


def read_called_roll(scene: Scene, chosen: Chosen, text: str) -> CalledRoll[AnyFighter]:
    for fighter in chosen.fighters:
        if fighter.status == DEAD:
            raise FracasError(f"{fighter.name} is dead, and makes no more rolls")
    called_roll = scene.referee.called_roll(text, chosen.fighters)
    scene.notes += (f"hint: {hint}" for hint in called_roll.hints)
    return called_roll


def roll_for(
    scene: Scene,
    fighter: AnyFighter,
    called_roll: CalledRoll[AnyFighter],
    bonus: int,
    penalty: Penalty | None,
) -> Tested:
    attempt = called_roll.attempt(scene.dice, fighter, bonus)
    made, had = attempt.made, fighter.earnings().get("ap", 0)
    scene.referee.reward(fighter, made)
    tested = Tested(
        actor=fighter.name,
        test=called_roll.text,
        stat=attempt.stat,
        bonus=attempt.bonus,
        roll=made.roll,
        needed=attempt.needed,
        under=attempt.under,
        success=made.success,
        margin=made.margin,
        ap=fighter.earnings().get("ap", 0) - had,
    )
    scene.events.append(tested)
    if penalty and not made.success:
        # An automatic failure can have a margin of 0, and still deals one point.
        amount = max(1, -made.margin) if isinstance(penalty.amount, str) else penalty.amount
        hurt_one(scene, fighter, amount, armor=penalty.armor)
    return tested

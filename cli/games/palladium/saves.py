"""`palladium save` and `palladium skill`."""

from typing import Annotated

import typer

from fracas.cli.games.palladium.rolls import reaction_words, skill_words
from fracas.cli.options import reader, signed
from fracas.cli.single.flags import Rolled, operation, with_roll
from fracas.cli.single.operation import Operation
from fracas.core.games.palladium.saves import (
    PERCENT,
    SavingThrow,
    SkillRoll,
    saving_throw,
    skill_roll,
)
from fracas.core.model.keys.fields import Number


@operation
def save(
    target: Annotated[
        int,
        typer.Argument(
            metavar="TARGET",
            help="The number that the save must reach.",
            parser=reader(Number("").read),
        ),
    ],
    bonus: Annotated[int, signed("Added to the d20.")] = 0,
    roll: Rolled = None,
) -> Operation[SavingThrow]:
    """Make a saving throw: a d20 and a bonus, to equal a target.

    fracas palladium save 12 --bonus 2
    """
    return Operation(
        lambda dice: saving_throw(
            with_roll(dice, roll), "saving throw", target=target, bonus=bonus
        ),
        {
            "total": lambda made: made.total,
            "natural": lambda made: made.roll.total,
            "success": lambda made: made.success,
        },
        lambda made: f"Save {reaction_words(made.roll, made.total, target, success=made.success)}.",
        assumes=("bonus",),
    )


@operation
def skill(
    skill: Annotated[
        int, typer.Argument(metavar="PERCENT", help="The skill.", parser=reader(PERCENT.read))
    ],
    bonus: Annotated[int, signed("Added to the skill, after its cap of 98.")] = 0,
    roll: Rolled = None,
) -> Operation[SkillRoll]:
    """Roll d% for a skill.

    fracas palladium skill 55 --bonus -10
    """
    return Operation(
        lambda dice: skill_roll(with_roll(dice, roll), "skill", skill=skill, bonus=bonus),
        {
            "roll": lambda made: made.roll.total,
            "target": lambda made: made.target,
            "success": lambda made: made.success,
        },
        lambda made: f"Skill {skill_words(made.roll, made.target, made.success)}.",
        assumes=("bonus",),
    )

"""Saves and skill rolls that the GM calls for between rounds, such as for a trap."""

import re
from functools import cache
from typing import Literal, NamedTuple

from fracas.core.campaign.events import Tested
from fracas.core.campaign.health import TypedAmount, hurt_one
from fracas.core.campaign.situation import Chosen, Situation
from fracas.core.dice.scanner import plain_forms
from fracas.core.errors import FracasError
from fracas.core.model.actions.dialect import numbers_of
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.lineup import DEAD
from fracas.core.model.fight.referee import CalledRoll
from fracas.core.model.keys.amounts import is_on_the_sheet
from fracas.core.model.keys.fields import MAX_NUMBER, Number
from fracas.core.model.keys.sums import SUM, NumberOrSum

_LONGEST = 300


class Penalty(NamedTuple):
    """The damage that a failed roll deals."""

    amount: TypedAmount | Literal["shortfall"]
    armor: bool


def read_called_roll(scene: Situation, chosen: Chosen, text: str) -> CalledRoll[AnyFighter]:
    for fighter in chosen.fighters:
        if fighter.status == DEAD:
            raise FracasError(f"{fighter.name} is dead, and makes no more rolls")
    if "@" in text and len(text) < _LONGEST:
        called_roll = _with_sums(scene, chosen, text)
    else:
        called_roll = scene.referee.called_roll(text, chosen.fighters)
    scene.notes += (f"hint: {hint}" for hint in called_roll.hints)
    return called_roll


def _with_sums(scene: Situation, chosen: Chosen, text: str) -> CalledRoll[AnyFighter]:
    """Read a roll whose `@` keys are each target's own, as in `L5 (@lk+@iq)/2`."""
    referee = scene.referee
    dialect = scene.encounter.game.dialect
    field = NumberOrSum(Number("", -MAX_NUMBER), numbers_of(dialect), dice=False)
    plain = " ".join(plain_forms(text).lower().split())
    read_sum = cache(field.read)
    read_roll = cache(lambda filled: referee.called_roll(filled, chosen.fighters))

    def roll_of(fighter: AnyFighter) -> CalledRoll[AnyFighter]:
        def lookup(key: str) -> int:
            lacking = is_on_the_sheet(key) and fighter.lacks(key)
            stand_in = referee.stand_in(fighter, key) if lacking else None
            return scene.value_of(fighter, key) if stand_in is None else stand_in

        def filled(part: str) -> str:
            return re.sub(
                SUM,
                lambda found: (
                    str(read_sum(found[0]).value(lookup)) if "@" in found[0] else found[0]
                ),
                part,
            )

        # A sum at the end stands for the attribute, if the game would take an attribute there.
        found = re.fullmatch(f"(.+?[ /])(?=.*@)({SUM})", plain)
        if found and (save := dialect.save.parse(f"{filled(found[1])}st")):
            stat = int(filled(found[2]))
            return referee.as_called(save._replace(text=text, attribute=found[2], stat=stat))
        return read_roll(filled(plain))

    rolls = {fighter: roll_of(fighter) for fighter in chosen.fighters}
    hints = dict.fromkeys(hint for roll in rolls.values() for hint in roll.hints)
    return CalledRoll(
        text, lambda dice, fighter, bonus: rolls[fighter].attempt(dice, fighter, bonus), (*hints,)
    )


def roll_for(
    scene: Situation,
    fighter: AnyFighter,
    called_roll: CalledRoll[AnyFighter],
    bonus: int,
    penalty: Penalty | None,
) -> Tested:
    attempt = called_roll.attempt(scene.dice, fighter, bonus)
    made = attempt.made
    had = fighter.earnings().get("ap", 0)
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

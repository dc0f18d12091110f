"""The commands for the target of a strike: parry, dodge, entangle, and roll with impact."""

from collections.abc import Callable
from typing import Annotated

from fracas.cli.games.palladium.rolls import d20_words, lone_damage_words, reaction_sentence
from fracas.cli.options import arms, signed, switch
from fracas.cli.output.streams import counted
from fracas.cli.single.flags import Rolled, operation, with_roll
from fracas.cli.single.operation import Operation, ResultKeys, with_unknown
from fracas.core.dice.sources import Dice
from fracas.core.dice.weapons import Weapon
from fracas.core.games.palladium import rolls, single
from fracas.core.games.palladium.rolls import ReactionKind
from fracas.core.games.palladium.single import LoneReaction

_KEYS: ResultKeys[LoneReaction] = {
    "total": lambda lone: lone.made and lone.made.total,
    "natural": lambda lone: lone.made and lone.made.roll.total,
    "success": lambda lone: bool(lone.made and lone.made.success),
    "blunted": lambda lone: bool(lone.made and lone.made.blunts),
    "disarmed": lambda lone: bool(lone.made and lone.made.disarms),
    "damage": lambda lone: lone.damage,
}
_BARRED = "There is no rolling with a critical blow. Failure."


def _words(lone: LoneReaction) -> str:
    parts = [reaction_sentence(lone.made) if lone.made else _BARRED]
    if lone.blow:
        parts.append(f"Damage {lone_damage_words(lone.blow)}.")
        if lone.damage != lone.blow.points:
            parts.append(f"{counted(lone.damage or 0, 'point')} left.")
    return " ".join(parts)


def _total_words(lone: LoneReaction) -> str:
    """Describe a reaction to a strike that is not known."""
    if lone.made is None:
        return _BARRED
    rolled = d20_words(lone.made.roll, lone.made.total)
    return f"{lone.made.kind.capitalize()} {rolled}. --strike would say whether that is enough."


def _reaction_command(kind: ReactionKind, summary: str) -> Callable[..., int]:
    def command(
        strike: Annotated[int | None, signed("The attacker's total, to be equalled.")] = None,
        bonus: Annotated[int, signed("Added to the d20.")] = 0,
        roll: Rolled = None,
        critical: Annotated[bool, switch("The strike was critical.", "--critical")] = False,
        damage: Annotated[
            Weapon | None,
            arms("The blow's damage, before a critical adds to it.", printed=False, fixed=True),
        ] = None,
    ) -> Operation[LoneReaction]:
        def rule(dice: Dice) -> LoneReaction:
            d20 = with_roll(dice, roll)
            made = rolls.react(d20, kind, bonus=bonus, strike=strike or 0, critical=critical)
            weapon = None if strike is None else damage
            return single.after_reaction(dice, made, weapon, critical=critical)

        if strike is None:
            keys = with_unknown(_KEYS, "success", "blunted", "disarmed")
            return Operation(rule, keys, _total_words, assumes=("bonus",))
        return Operation(rule, _KEYS, _words, assumes=("bonus",))

    example = f"fracas palladium {kind.replace(' ', '-')} --strike 15 --bonus 3"
    command.__doc__ = f"{summary}\n\n{example}"
    return operation(command)


parry = _reaction_command("parry", "Parry a strike, which costs no time.")
dodge = _reaction_command("dodge", "Dodge a strike or a breath.")
entangle = _reaction_command(
    "entangle", "Entangle an attacker: pin it, or disarm it on a natural 19 or 20."
)
roll_with_impact = _reaction_command("roll with impact", "Roll with a blow, for half the damage.")

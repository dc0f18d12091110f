"""The single operations of The Fantasy Trip."""

from typing import Annotated, Any, get_args

import typer

from fracas.cli.games.tft.rolls import check_words, hits_words
from fracas.cli.options import (
    armour,
    arms,
    choice,
    protection,
    read_weapon,
    reader,
    signed,
    switch,
)
from fracas.cli.single.flags import Rolled, operation, with_roll
from fracas.cli.single.operation import Operation, ResultKeys
from fracas.core.dice.sources import Dice
from fracas.core.dice.weapons import Weapon
from fracas.core.errors import FracasError
from fracas.core.games.tft import switches
from fracas.core.games.tft.exchange import Blow, Guard, Hits, blow, no_defence
from fracas.core.games.tft.rolls import Check, Deed, Grade
from fracas.core.games.tft.single import adjusted_dx
from fracas.core.games.tft.switches import CRITICAL_PARRY, EDITION
from fracas.core.model.keys.fields import Choice, Number

_DEED: Choice[Deed] = Choice("", get_args(Deed))

Dx = Annotated[int, signed("Adjusted DX, before penalties for several actions.")]
Armor = Annotated[int, armour("Hits that the target's armour stops.")]
Shield = Annotated[int, protection("Hits that the target's shield stops.", "shield")]
Edition = Annotated[switches.Edition, choice(EDITION)]
Before = Annotated[
    str,
    typer.Option(
        metavar="ACTIONS", help="Earlier actions this turn, as in attack,parry.", show_default=False
    ),
]
TwoWeapons = Annotated[bool, switch("The figure fights with two weapons.", "--two-weapons")]
AttackerDx = Annotated[int | None, signed("Roll the attack first, at this adjDX.")]
AttackGrade = Annotated[
    Grade | None, choice(Choice("The grade that the attack rolled.", get_args(Grade)))
]
CriticalParry = Annotated[switches.CriticalParry, choice(CRITICAL_PARRY)]


def _read_blow(text: str) -> Any:
    return Number("").read(text) if text.strip().lstrip("+-").isdigit() else read_weapon(text)


Incoming = Annotated[
    Any,
    typer.Option(
        "--hits",
        "--attack",
        metavar="HITS",
        help="The blow, as hits (8) or as dice (2d+1).",
        parser=reader(_read_blow),
    ),
]


def _adj_dx(dx: int, deed: Deed, before: str, two_weapons: bool, talent: bool = True) -> int:
    try:
        earlier = [_DEED.read(word) for word in before.replace(",", " ").split()]
    except FracasError as error:
        raise FracasError(f"each action in --before {error}") from None
    adj_dx = adjusted_dx(dx, deed, earlier, two_weapons=two_weapons, talent=talent)
    if [*earlier, deed].count("attack") == 2 and not two_weapons:
        raise FracasError("two attacks in a turn need two weapons: add --two-weapons")
    return adj_dx


def _keys(keys: ResultKeys[Blow], *, damage_known: bool) -> ResultKeys[Blow]:
    """Choose the JSON keys. If the damage cannot be rolled, `result` is the grade instead."""
    return keys if damage_known else {"result": keys["grade"], **keys}


def _check(made: Check, times: int | None = None) -> str:
    return check_words(made.roll, made.adj_dx, made.grade, times)


def _hits(label: str, hits: Hits | None) -> str:
    return f" {label} {hits_words(hits.roll, hits.times, hits.plus, hits.total)}." if hits else ""


def _damage(outcome: Blow, **stopped: int | None) -> str:
    if outcome.hits is None or outcome.damage is None:
        return ""
    less = "".join(f" - {points} {name}" for name, points in stopped.items() if points)
    return (
        f" Damage {outcome.hits.total}{less} = {outcome.damage}."
        if less
        else f" Damage = {outcome.damage}."
    )


@operation
def attack(
    dx: Dx = 10,
    weapon: Annotated[Weapon | None, arms("The damage, as in 2d+1 or 2+1.")] = None,
    roll: Rolled = None,
    armor: Armor = 0,
    shield: Shield = 0,
    defending: Annotated[
        bool, switch("The target defends: roll four dice.", "--defending")
    ] = False,
    before: Before = "",
    two_weapons: TwoWeapons = False,
    edition: Edition = EDITION.default,
) -> Operation[Blow]:
    """Roll to hit, and for damage if the weapon is given.

    fracas tft attack --dx 12 --weapon 2d+1 --armor 2
    fracas tft attack --dx 12 --weapon broadsword --armor chainmail
    """
    adj_dx = _adj_dx(dx, "attack", before, two_weapons)

    def rule(dice: Dice) -> Blow:
        return blow(
            with_roll(dice, roll),
            "",
            adj_dx,
            weapon,
            meet=no_defence,
            armor=armor,
            shield=shield,
            four_dice=defending,
            edition=edition,
        )

    def words(outcome: Blow) -> str:
        assert outcome.check
        damage = _damage(outcome, armour=armor, shield=shield)
        return f"Attack {_check(outcome.check)}.{_hits('Hits', outcome.hits)}{damage}"

    on_a_miss = 0 if weapon else None
    keys: ResultKeys[Blow] = {
        "damage": lambda outcome: outcome.damage if outcome.success else on_a_miss,
        "adj_dx": lambda _: adj_dx,
        "grade": lambda outcome: outcome.grade,
        "hits": lambda outcome: outcome.hits.total if outcome.hits else on_a_miss,
        "success": lambda outcome: outcome.success,
        "roll": lambda outcome: outcome.check and outcome.check.roll.total,
    }
    assumes = ["dx", *(["armor", "shield"] if weapon else []), *(["edition"] if defending else [])]
    return Operation(rule, _keys(keys, damage_known=weapon is not None), words, assumes)


def _defence(
    guard: Guard,
    incoming: Weapon | int | None,
    attacker_dx: int | None,
    attack_grade: Grade | None,
    armor: int,
    shield: int,
    roll: int | None,
) -> Operation[Blow]:
    """Build a parry or block operation. `incoming` is dice, a number of hits, or None."""
    if attacker_dx is not None and attack_grade:
        raise FracasError("give --attacker-dx to roll the attack, or --attack-grade, not both")
    to_hit = (attack_grade or "success") if attacker_dx is None else attacker_dx
    attacked = incoming is not None

    def rule(dice: Dice) -> Blow:
        what = "attacker's roll to hit"
        dice = with_roll(dice, roll, guard.kind)
        return blow(
            dice, "", to_hit, incoming, meet=lambda: guard, armor=armor, shield=shield, what=what
        )

    def words(outcome: Blow) -> str:
        line = f"The attack {_check(outcome.check)}. " if outcome.check else ""
        if outcome.defence is None:
            return f"{line}There is nothing to {guard.kind}."
        line += f"{guard.kind.capitalize()} {_check(outcome.defence.check, outcome.defence.times)}."
        line += _hits("Hits", outcome.hits) + _hits("Stops", outcome.stop)
        line += _damage(outcome, stopped=outcome.stopped, armour=armor, shield=outcome.shielded)
        if outcome.hits and outcome.damage is None:
            line += " --weapon would say how much it stops."
        if outcome.defence.disarms:
            line += " The attacker drops the weapon."
        if outcome.defence.opening:
            line += " It leaves an opening for a free attack."
        return line

    def stopped(outcome: Blow) -> int | None:
        if not outcome.success:
            return on_a_miss
        return outcome.stopped if attacked or guard.weapon else None

    on_a_miss = 0 if attacked else None
    keys: ResultKeys[Blow] = {
        "damage": lambda outcome: outcome.damage if outcome.success else on_a_miss,
        "grade": lambda outcome: outcome.defence and outcome.defence.check.grade,
        "hits": lambda outcome: outcome.hits.total if outcome.hits else on_a_miss,
        "stopped": stopped,
        "attack_grade": lambda outcome: outcome.grade if outcome.check else attack_grade,
        "success": lambda outcome: outcome.defence is None or outcome.defence.check.success,
        "adj_dx": lambda _: guard.adj_dx,
        "roll": lambda outcome: outcome.defence and outcome.defence.check.roll.total,
        "disarmed": lambda outcome: bool(outcome.defence and outcome.defence.disarms),
        "opening": lambda outcome: bool(outcome.defence and outcome.defence.opening),
    }
    known = attacked and (guard.kind == "block" or guard.weapon is not None)
    assumes = ["dx", "armor", "shield"] if attacked else ["dx"]
    return Operation(rule, _keys(keys, damage_known=known), words, assumes)


@operation
def parry(
    dx: Dx = 10,
    weapon: Annotated[Weapon | None, arms("The parrying weapon's damage.")] = None,
    incoming: Incoming = None,
    roll: Rolled = None,
    attacker_dx: AttackerDx = None,
    attack_grade: AttackGrade = None,
    armor: Armor = 0,
    shield: Shield = 0,
    critical_parry: CriticalParry = CRITICAL_PARRY.default,
    before: Before = "",
    two_weapons: TwoWeapons = False,
    edition: Edition = EDITION.default,
) -> Operation[Blow]:
    """Parry a blow: the weapon's damage comes off the hits.

    fracas tft parry --dx 12 --weapon 2d --hits 8
    fracas tft parry --dx 12 --before attack,parry
    """
    guard = Guard("", "parry", _adj_dx(dx, "parry", before, two_weapons), weapon, critical_parry)
    return _defence(guard, incoming, attacker_dx, attack_grade, armor, shield, roll)


@operation
def block(
    dx: Dx = 10,
    incoming: Incoming = None,
    roll: Rolled = None,
    attacker_dx: AttackerDx = None,
    attack_grade: AttackGrade = None,
    armor: Armor = 0,
    shield: Annotated[int, protection("Hits that the shield usually stops.", "shield", low=1)] = 1,
    no_talent: Annotated[bool, switch("Without the Shield talent: -4.", "--no-talent")] = False,
    critical_parry: CriticalParry = CRITICAL_PARRY.default,
    before: Before = "",
    two_weapons: TwoWeapons = False,
    edition: Edition = EDITION.default,
) -> Operation[Blow]:
    """Block a blow: the shield stops 1d6 more than usual.

    fracas tft block --dx 12 --shield 2 --hits 9
    """
    adj_dx = _adj_dx(dx, "block", before, two_weapons, talent=not no_talent)
    guard = Guard("", "block", adj_dx, None, critical_parry)
    return _defence(guard, incoming, attacker_dx, attack_grade, armor, shield, roll)

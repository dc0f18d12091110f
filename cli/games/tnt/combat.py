"""The commands of base combat."""

from typing import Annotated

import typer

from fracas.cli.games.tnt.flags import Adds, Arms, Edition, Luck
from fracas.cli.games.tnt.rolls import attack_words
from fracas.cli.options import arms, number, reader, switch
from fracas.cli.output.roll_text import working
from fracas.cli.single.flags import operation
from fracas.cli.single.operation import Operation, ResultKeys
from fracas.core.dice.sources import Dice
from fracas.core.dice.tree import plain
from fracas.core.dice.weapons import Weapon
from fracas.core.errors import FracasError
from fracas.core.games.tnt import combat, single, tricks
from fracas.core.games.tnt.combat import Attack, weapon_attack
from fracas.core.games.tnt.editions import EDITIONS
from fracas.core.games.tnt.switches import (
    EDITION,
    MONSTER_RATING,
)


@operation
def monster(
    mr: Annotated[
        int,
        typer.Argument(metavar="MR", help="A monster rating.", parser=reader(MONSTER_RATING.read)),
    ],
    edition: Edition = EDITION.default,
) -> Operation[tricks.Might]:
    """Give the dice and adds of a monster rating.

    fracas tnt monster 80
    """
    might = tricks.monster_might(mr)
    attack = plain(might.dice, 6, might.adds).text
    keys: ResultKeys[tricks.Might] = {
        "attack": lambda _: attack,
        "dice": lambda it: it.dice,
        "adds": lambda it: it.adds,
    }
    return Operation(lambda _: might, keys, lambda _: f"MR {mr} rolls {attack}.")


@operation
def adds(
    st: Annotated[int, number("Strength.")],
    dex: Annotated[int, number("Dexterity.")],
    lk: Luck,
    spd: Annotated[int | None, number("Speed, which counts in editions 7 and deluxe.")] = None,
    edition: Edition = EDITION.default,
) -> Operation[combat.Adds]:
    """Work out personal adds.

    fracas tnt adds --st 15 --dex 16 --lk 15
    """
    return Operation(
        lambda _: combat.personal_adds(EDITIONS[edition], st=st, dex=dex, lk=lk, spd=spd),
        {"adds": lambda it: it.adds, "missile_adds": lambda it: it.missile_adds},
        lambda it: f"Personal adds {it.adds:+}, and {it.missile_adds:+} with missiles.",
        assumes=("edition",),
    )


@operation
def attack(
    weapon: Annotated[Weapon | None, arms("Dice and flat adds, as in 3d+4 or 3+4.")] = None,
    adds: Adds = 0,
    mr: Annotated[int | None, number("A monster rating, in place of a weapon and adds.", 1)] = None,
    edition: Edition = EDITION.default,
) -> Operation[Attack]:
    """Roll one fighter's combat total.

    fracas tnt attack --weapon 4+3 --adds 12
    fracas tnt attack --mr 80
    """
    if (weapon is None) == (mr is None) or (mr and adds):
        raise FracasError("give either --weapon, with any --adds, or --mr")

    def rule(dice: Dice) -> Attack:
        if weapon:
            return weapon_attack(dice, weapon, adds, by_face=True)
        return single.monster_attack(dice, mr or 0)

    return Operation(
        rule,
        {"total": lambda it: it.total, "sixes": lambda it: it.sixes},
        lambda it: f"Attack: {attack_words(it)} Sixes: {it.sixes}.",
        assumes=("adds",) if weapon else (),
    )


@operation
def berserk(
    weapon: Arms,
    later_round: Annotated[
        bool, switch("Force a match if the first roll has none.", "--later-round")
    ] = False,
    edition: Edition = EDITION.default,
) -> Operation[combat.Berserk]:
    """Roll for a berserker: no adds, but matches roll again.

    fracas tnt berserk --weapon 4+3
    """

    def words(it: combat.Berserk) -> str:
        lowered = f" -{it.lowered_by} to force a match" if it.lowered_by else ""
        throws = " ".join(map(working, it.throws))
        return f"Berserk: {throws}{lowered} = {it.total}. Sixes: {it.sixes}.{flat}"

    flat = (
        f" A berserker gets no adds, not even the weapon's {weapon.flat_adds:+}."
        if weapon.flat_adds
        else ""
    )
    return Operation(
        lambda dice: combat.berserk(dice, weapon, later_round=later_round),
        {"total": lambda it: it.total, "sixes": lambda it: it.sixes},
        words,
    )

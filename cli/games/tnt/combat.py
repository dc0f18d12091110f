"""The commands of base combat."""

from typing import Annotated, Any

import typer

from fracas.cli.games.tnt.flags import REALLY_STOPS, Adds, Arms, Edition, Luck
from fracas.cli.games.tnt.rolls import attack_words, wound_words
from fracas.cli.options import arms, number, reader, switch
from fracas.cli.output.roll_text import working
from fracas.cli.output.streams import counted
from fracas.cli.single.flags import operation
from fracas.cli.single.operation import Operation, ResultKeys
from fracas.core.dice.sources import Dice
from fracas.core.dice.tree import plain
from fracas.core.dice.weapons import Weapon
from fracas.core.errors import FracasError, listed
from fracas.core.games.tnt import combat, single, tricks
from fracas.core.games.tnt.combat import Attack, weapon_attack
from fracas.core.games.tnt.editions import EDITIONS
from fracas.core.games.tnt.switches import (
    EDITION,
    MONSTER_RATING,
)
from fracas.core.model.keys.fields import Number

_MOST_LOSERS = 10_000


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
        "dice": lambda monster: monster.dice,
        "adds": lambda monster: monster.adds,
    }
    return Operation(lambda _: might, keys, lambda _: f"MR {mr} rolls {attack}.")


@operation
def adds(
    st: Annotated[int | None, number("Strength.")] = None,
    dex: Annotated[int | None, number("Dexterity.")] = None,
    lk: Luck = None,
    spd: Annotated[int | None, number("Speed, which counts in editions 7 and deluxe.")] = None,
    edition: Edition = EDITION.default,
) -> Operation[combat.Adds]:
    """Work out personal adds.

    fracas tnt adds --st 15 --dex 16 --lk 15
    """
    attributes = {"--st": st, "--dex": dex, "--lk": lk}
    if EDITIONS[edition].speed_adds:
        attributes["--spd"] = spd
    missing = [flag for flag, value in attributes.items() if value is None]
    if len(missing) == len(attributes):
        raise FracasError("give the attributes, as in --st 15 --dex 16 --lk 15")
    left_out = f" Nothing is counted for {listed(missing)}." if missing else ""

    def words(found: combat.Adds) -> str:
        return f"Personal adds {found.adds:+}, and {found.missile_adds:+} with missiles.{left_out}"

    return Operation(
        lambda _: combat.personal_adds(EDITIONS[edition], st=st, dex=dex, lk=lk, spd=spd),
        {"adds": lambda found: found.adds, "missile_adds": lambda found: found.missile_adds},
        words,
        assumes=("edition",),
    )


@operation
def attack(
    weapon: Arms = None,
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
        {"total": lambda attack: attack.total, "sixes": lambda attack: attack.sixes},
        lambda attack: f"Attack: {attack_words(attack)} Sixes: {attack.sixes}.",
        assumes=("adds",) if weapon else (),
    )


def _read_armors(text: str) -> list[int]:
    return [Number("").read(armor) for armor in text.split(",")]


@operation
def hits(
    hits: Annotated[
        list[int],
        typer.Argument(
            metavar="TOTAL TOTAL",
            help="The two sides' totals, in either order; or only their difference.",
            parser=reader(Number("").read),
        ),
    ],
    among: Annotated[int | None, number("How many losers there are.", 1, _MOST_LOSERS)] = None,
    armor: Annotated[
        list[Any] | None,
        typer.Option(
            metavar="N,N...",
            help=f"""{REALLY_STOPS.format("each loser's")} One number does for all.""",
            parser=reader(_read_armors),
        ),
    ] = None,
) -> Operation[single.SharedHits]:
    """Split the difference of two totals among the losers, and take off their armour.

    fracas tnt hits 31 48 --among 3
    fracas tnt hits 31 48 --armor 0,4,10
    """
    if len(hits) > 2:
        raise FracasError("give two totals, and commas between the armours: 31 48 --armor 0,4,10")
    difference = abs(hits[0] - sum(hits[1:]))
    armors = [points for given in armor or [[0]] for points in given]
    if among and len(armors) == 1:
        armors *= among
    if among and len(armors) != among:
        raise FracasError(f"--among says {among} losers, but --armor lists {len(armors)}")

    def words(shared: single.SharedHits) -> str:
        if not difference:
            return "A tie: nobody takes any hits."
        wounds = "; ".join(map(wound_words, shared.shares, armors, shared.damage))
        return f"{counted(difference, 'hit')} for {counted(len(armors), 'loser')}: {wounds}."

    keys: ResultKeys[single.SharedHits] = {
        "damage": lambda shared: shared.damage,
        "shares": lambda shared: shared.shares,
        "hits": lambda _: difference,
    }
    return Operation(lambda _: single.share_hits(difference, armors), keys, words)


@operation
def berserk(
    weapon: Annotated[Weapon, arms("The weapon, as in 3d+4 or 3+4.")],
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
        {"total": lambda rage: rage.total, "sixes": lambda rage: rage.sixes},
        words,
    )

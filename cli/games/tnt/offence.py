"""The commands of the tricks that change a fighter's total: parry and all-out attack."""

from typing import Annotated

from fracas.cli.games.tnt.flags import Adds, Armor, Arms, Edition, Hits, Luck, Total
from fracas.cli.games.tnt.rolls import attack_words, save_words, wound_words
from fracas.cli.options import choice, number
from fracas.cli.single.flags import Rolled, operation, with_roll
from fracas.cli.single.operation import Operation, ResultKeys, with_unknown
from fracas.core.dice.sources import Dice
from fracas.core.errors import FracasError
from fracas.core.games.tnt import single, tricks
from fracas.core.games.tnt.editions import EDITIONS
from fracas.core.games.tnt.single import save_made
from fracas.core.games.tnt.switches import EDITION, PARRY_HOLDS, ParryHolds
from fracas.core.model.keys.fields import MAX_NUMBER


@operation
def parry(
    weapon: Arms = None,
    adds: Adds = 0,
    total: Total = None,
    hits: Hits = 0,
    armor: Armor = 0,
    parry_holds: Annotated[ParryHolds, choice(PARRY_HOLDS)] = PARRY_HOLDS.default,
    edition: Edition = EDITION.default,
) -> Operation[single.LoneParry]:
    """Hold a weapon's roll back as armour for this round.

    fracas tnt parry --weapon 2+5 --adds 6 --hits 12
    """
    if weapon is None and total is None:
        raise FracasError("give the --weapon to roll, as in --weapon 2+5, or the --total rolled")
    if weapon is None and parry_holds == "adds":
        raise FracasError("this parry holds back the weapon's own adds: give --weapon too")

    def rule(dice: Dice) -> single.LoneParry:
        attack = single.attack_of(dice, weapon, adds, total)
        return single.parry(attack, holds=parry_holds, hits=hits, armor=armor)

    def words(made: single.LoneParry) -> str:
        held = f"{made.guard} held back as guard, and {made.total} to the side."
        wound = f" {wound_words(hits, armor, made.damage, made.guard)}." if hits else ""
        return f"Parry: {attack_words(made.attack)} {held}{wound}"

    keys: ResultKeys[single.LoneParry] = {
        "guard": lambda made: made.guard,
        "total": lambda made: made.total,
        "damage": lambda made: made.damage,
    }
    return Operation(rule, keys, words, assumes=("adds", "hits", "armor", "parry_holds"))


@operation
def all_out(
    st: Annotated[int, number("Strength.")],
    weapon: Arms = None,
    adds: Adds = 0,
    total: Total = None,
    lk: Luck = None,
    roll: Rolled = None,
    armor: Armor = 0,
    level: Annotated[int, number("The level of the Luck roll: the enemy's cunning.", 1)] = 1,
    enemy: Annotated[
        int | None,
        number(
            "The enemy's total, to work out the damage.", 0, MAX_NUMBER, "--foe-total", "--enemy"
        ),
    ] = None,
    hits: Annotated[int | None, number("The attacker's share of a loss, before armour.")] = None,
    edition: Edition = EDITION.default,
) -> Operation[tricks.AllOut]:
    """Attack all out: more hits, less armour, and a Luck roll.

    fracas tnt all-out --weapon 4+3 --adds 12 --st 20 --lk 14 --armor 10 --foe-total 45
    """
    if enemy is not None and hits is not None:
        raise FracasError("--foe-total and --hits both give the damage: keep one")
    attacks = weapon is not None or total is not None
    if not attacks:
        enemy = None

    def rule(dice: Dice) -> tricks.AllOut:
        attack = single.attack_of(dice, weapon, adds, total)
        floor = EDITIONS[edition].floor
        dice = with_roll(dice, roll)
        return tricks.all_out(dice, attack, st=st, lk=lk, armor=armor, cunning=level, floor=floor)

    def damage(charge: tricks.AllOut) -> int | None:
        return single.all_out_damage(charge, enemy=enemy, hits=hits)

    def words(charge: tricks.AllOut) -> str:
        attack = f"{charge.bonus:+} for ST."
        if attacks:
            attack = attack_words(charge.attack, (charge.bonus, "for ST"), total=charge.total)
        parts = [f"All out: {attack} Armour {armor} -> {charge.armor}."]
        if charge.save:
            mishap = f": loses {charge.mishap} CON" if charge.mishap else ""
            parts.append(f"{save_words(charge.save, edition=edition)}{mishap}.")
        if enemy is not None:
            parts.append(f"Against {enemy}: {damage(charge)} damage.")
        if hits is not None:
            parts.append(f"{wound_words(hits, charge.armor, damage(charge) or 0)}.")
        if not attacks:
            parts.append("--weapon or --total would give the attack.")
        if lk is None:
            parts.append("--lk would make the Luck roll.")
        return " ".join(parts)

    keys: ResultKeys[tricks.AllOut] = {
        "total": lambda charge: charge.total,
        "bonus": lambda charge: charge.bonus,
        "armor": lambda charge: charge.armor,
        "mishap": lambda charge: charge.mishap,
        "damage": damage,
        "save": lambda charge: charge.save,
        "success": save_made,
    }
    assumes = ["adds", "armor", "level"]
    if not attacks:
        keys = with_unknown(keys, "total", result=keys["bonus"])
    if weapon is None or total is not None:
        assumes.remove("adds")
    if lk is None:
        keys = with_unknown(keys, "mishap", "success")
        assumes.remove("level")
    return Operation(rule, keys, words, assumes)

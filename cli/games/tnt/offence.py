"""The commands of the tricks that change an attack."""

from collections.abc import Callable
from typing import Annotated

from fracas.cli.games.tnt.flags import REALLY_STOPS, Adds, Armor, Arms, Edition, Hits, Luck
from fracas.cli.games.tnt.rolls import attack_words, save_words, wound_words
from fracas.cli.options import armour, arms, choice, number, signed, switch
from fracas.cli.single.flags import operation
from fracas.cli.single.operation import Operation, ResultKeys
from fracas.core.dice.sources import Dice
from fracas.core.dice.weapons import Weapon
from fracas.core.errors import FracasError
from fracas.core.games.tnt import single, tricks
from fracas.core.games.tnt.combat import weapon_attack
from fracas.core.games.tnt.editions import EDITIONS, EditionName
from fracas.core.games.tnt.single import save_made
from fracas.core.games.tnt.switches import (
    EDITION,
    PARRY_HOLDS,
    TOUGHNESS,
    ParryHolds,
    Toughness,
)

ShotStat = Annotated[int, number("The attribute that the shot is rolled on, usually DEX.")]
FoeMr = Annotated[int | None, number("The foe's monster rating.", 1)]
FoeAdds = Annotated[int | None, signed("The foe's flat and personal adds.")]
FoeArmor = Annotated[int, armour(REALLY_STOPS.format("the foe's"), "foe-")]
Modifier = Annotated[int, signed("Added to the level.")]
ToughnessRule = Annotated[Toughness, choice(TOUGHNESS)]


@operation
def parry(
    weapon: Arms,
    adds: Adds = 0,
    hits: Hits = 0,
    armor: Armor = 0,
    parry_holds: Annotated[ParryHolds, choice(PARRY_HOLDS)] = PARRY_HOLDS.default,
    edition: Edition = EDITION.default,
) -> Operation[single.LoneParry]:
    """Hold a weapon's roll back as armour for this round.

    fracas tnt parry --weapon 2+5 --adds 6 --hits 12
    """

    def words(it: single.LoneParry) -> str:
        held = f"{it.guard} held back as guard, and {it.total} to the side."
        wound = f" {wound_words(hits, armor, it.damage, it.guard)}." if hits else ""
        return f"Parry: {attack_words(it.attack)} {held}{wound}"

    return Operation(
        lambda dice: single.parry(
            weapon_attack(dice, weapon, adds), holds=parry_holds, hits=hits, armor=armor
        ),
        {
            "guard": lambda it: it.guard,
            "total": lambda it: it.total,
            "damage": lambda it: it.damage,
        },
        words,
        assumes=("adds", "hits", "armor", "parry_holds"),
    )


@operation
def all_out(
    weapon: Arms,
    st: Annotated[int, number("Strength.")],
    lk: Luck,
    adds: Adds = 0,
    armor: Armor = 0,
    level: Annotated[int, number("The level of the Luck roll: the enemy's cunning.", 1)] = 1,
    enemy: Annotated[int | None, number("The enemy's total, to work out the damage.")] = None,
    edition: Edition = EDITION.default,
) -> Operation[tricks.AllOut]:
    """Attack all out: more hits, less armour, and a Luck roll.

    fracas tnt all-out --weapon 4+3 --adds 12 --st 20 --lk 14 --armor 10 --enemy 45
    """

    def rule(dice: Dice) -> tricks.AllOut:
        attack, floor = weapon_attack(dice, weapon, adds), EDITIONS[edition].floor
        return tricks.all_out(dice, attack, st=st, lk=lk, armor=armor, cunning=level, floor=floor)

    def words(it: tricks.AllOut) -> str:
        total = attack_words(it.attack, (it.bonus, "for ST"), total=it.total)
        mishap = f": loses {it.mishap} CON" if it.mishap else ""
        luck = f"{save_words(it.save, edition=edition)}{mishap}" if it.save else ""
        damage = single.all_out_damage(it, enemy)
        against = "" if enemy is None else f" Against {enemy}: {damage} damage."
        return f"All out: {total} Armour {armor} -> {it.armor}. {luck}.{against}"

    keys: ResultKeys[tricks.AllOut] = {
        "total": lambda it: it.total,
        "bonus": lambda it: it.bonus,
        "armor": lambda it: it.armor,
        "mishap": lambda it: it.mishap,
        "damage": lambda it: single.all_out_damage(it, enemy),
        "save": lambda it: it.save,
        "success": save_made,
    }
    return Operation(rule, keys, words, assumes=("adds", "armor", "level"))


_SHOT_KEYS: ResultKeys[single.LoneShot | single.LoneMess] = {
    "damage": lambda it: it.damage,
    "level": lambda it: it.shot.save.level,
    "save": lambda it: it.shot.save,
    "success": lambda it: it.success,
}


def _foe(mr: int | None, adds: int | None, weapon: Weapon | None = None) -> tricks.Might:
    if (mr is not None and adds is not None) or (mr is None and adds is None and not weapon):
        raise FracasError("say how tough the foe is, with either --foe-mr or --foe-adds")
    return single.foe_might(mr=mr, adds=adds, weapon=weapon)


def _shot_rule(
    trick: Callable[..., tricks.Shot],
    weapon: Weapon,
    adds: int,
    stat: int,
    level: int,
    foe_armor: int,
    edition: EditionName,
) -> Callable[[Dice], single.LoneShot]:
    def rule(dice: Dice) -> single.LoneShot:
        attack, floor = weapon_attack(dice, weapon, adds), EDITIONS[edition].floor
        shot = trick(dice, attack, level=level, attribute=stat, floor=floor)
        return single.LoneShot(shot, foe_armor)

    return rule


def _shot_words(name: str, shot: tricks.Shot, armor: int, damage: int, edition: EditionName) -> str:
    doubled = "doubled to " if shot.times > 1 else ""
    landed = (
        doubled + wound_words(shot.hits, armor, damage) if shot.save.success else "it does nothing"
    )
    return (
        f"{name}: {attack_words(shot.attack)} {save_words(shot.save, edition=edition)}: {landed}."
    )


@operation
def called_shot(
    stat: ShotStat,
    weapon: Arms,
    adds: Adds = 0,
    foe_mr: FoeMr = None,
    foe_adds: FoeAdds = None,
    foe_armor: FoeArmor = 0,
    modifier: Modifier = 0,
    toughness: ToughnessRule = TOUGHNESS.default,
    edition: Edition = EDITION.default,
) -> Operation[single.LoneShot]:
    """Try to hit one foe with the whole total.

    fracas tnt called-shot --stat 20 --weapon 2+3 --adds 10 --foe-mr 80
    """
    foe = _foe(foe_mr, foe_adds)
    level = tricks.shot_level(
        tricks.Might(weapon, 0, adds), foe, modifier=modifier, toughness=toughness
    )
    rule = _shot_rule(tricks.called_shot, weapon, adds, stat, level, foe_armor, edition)
    return Operation(
        rule,
        _SHOT_KEYS,
        lambda it: _shot_words("Called shot", it.shot, foe_armor, it.damage, edition),
        assumes=("adds", "foe_armor", "toughness"),
    )


@operation
def killing_blow(
    stat: ShotStat,
    weapon: Arms,
    adds: Adds = 0,
    foe_mr: FoeMr = None,
    foe_adds: FoeAdds = None,
    foe_weapon: Annotated[
        Weapon | None, arms("The foe's weapon. With it, --foe-adds is personal adds only.")
    ] = None,
    foe_armor: FoeArmor = 0,
    armor: Armor = 0,
    mutual: Annotated[bool, switch("The foe aims a killing blow back.", "--mutual")] = False,
    modifier: Modifier = 0,
    toughness: ToughnessRule = TOUGHNESS.default,
    edition: Edition = EDITION.default,
) -> Operation[single.LoneShot]:
    """Try for double hits. On a miss, suffer the foe's best possible roll.

    fracas tnt killing-blow --stat 24 --weapon 3+4 --adds 14 --foe-mr 30 --armor 6
    """
    foe = _foe(foe_mr, foe_adds, foe_weapon)
    level = tricks.shot_level(
        tricks.Might(weapon, 0, adds), foe, modifier=modifier, toughness=toughness
    )
    rule = _shot_rule(tricks.killing_blow, weapon, adds, stat, level, foe_armor, edition)

    def forfeit(it: single.LoneShot) -> int | None:
        return single.forfeit(it.shot, foe, armor=armor, mutual=mutual)

    def words(it: single.LoneShot) -> str:
        line = _shot_words("Killing blow", it.shot, foe_armor, it.damage, edition)
        if it.success or mutual:
            return line
        if (damage := forfeit(it)) is None:
            return f"{line} The forfeit is the foe's best roll: --foe-weapon would give it."
        return f"{line} Forfeit: {wound_words(foe.most, armor, damage)}."

    assumes = ("adds", "foe_armor", "armor", "toughness")
    return Operation(rule, {**_SHOT_KEYS, "forfeit": forfeit}, words, assumes)


@operation
def mess_with_mage(
    spd: Annotated[int, number("The attacker's speed.")],
    mage_spd: Annotated[int, number("The mage's speed.")],
    weapon: Arms,
    adds: Adds = 0,
    mage_armor: Annotated[int, armour(REALLY_STOPS.format("the mage's"), "mage-")] = 0,
    mage_con: Annotated[
        int | None, number("The mage's CON, for the roll to keep the spell.", 1)
    ] = None,
    edition: Edition = EDITION.default,
) -> Operation[single.LoneMess]:
    """Try to hit a mage before the spell is cast.

    fracas tnt mess-with-mage --spd 13 --mage-spd 17 --weapon 2d --adds 4 --mage-con 15
    """

    def rule(dice: Dice) -> single.LoneMess:
        attack, floor = weapon_attack(dice, weapon, adds), EDITIONS[edition].floor
        return single.mess_with_mage(
            dice, attack, spd=spd, mage_spd=mage_spd, armor=mage_armor, con=mage_con, floor=floor
        )

    def disrupted(it: single.LoneMess) -> bool:
        return it.mage is not None and it.mage.disrupted

    def words(it: single.LoneMess) -> str:
        save = (
            f" The mage: {save_words(it.mage.save, edition=edition)}."
            if it.mage and it.mage.save
            else ""
        )
        spell = "is lost" if disrupted(it) else "is cast"
        shot = _shot_words("Mess with the mage", it.shot, mage_armor, it.damage, edition)
        return f"{shot}{save} The spell {spell}."

    keys: ResultKeys[single.LoneMess] = {
        **_SHOT_KEYS,
        "disrupted": disrupted,
        "mage_save": lambda it: it.mage and it.mage.save,
    }
    return Operation(rule, keys, words, assumes=("adds", "mage_armor"))

"""The keys of an encounter in Tunnels & Trolls: its sheets, switches, marks and actions."""

import re
from typing import Annotated, Literal, NamedTuple, get_args

from fracas.core.dice.weapons import Weapon
from fracas.core.games.tnt.editions import EDITIONS, EditionName, Missiles
from fracas.core.games.tnt.switches import (
    EDITION,
    MONSTER_RATING,
    PARRY_HOLDS,
    SUBDUAL_ROUNDS,
    TOUGHNESS,
    ParryHolds,
    SubdualRounds,
    Toughness,
)
from fracas.core.model.actions.action import Action, SaveToMake
from fracas.core.model.actions.dialect import Dialect, Phrase, attribute_named
from fracas.core.model.fight.state import MAX_DAMAGE
from fracas.core.model.keys.amounts import ARMOR_SPELLINGS, Armor, Arms, NamedArms
from fracas.core.model.keys.fields import MAX_NUMBER, Choice, Flag, Number, Text, declared

Attribute = Literal["st", "iq", "lk", "con", "dex", "chr", "spd", "wiz"]


class Sheet(NamedTuple):
    con: Annotated[
        int | None, Number("A character's Constitution.", 1, also=("cn", "constitution"))
    ] = None
    mr: Annotated[int | None, MONSTER_RATING] = None
    weapon: Annotated[
        Weapon | None,
        NamedArms("Melee dice and flat adds. A monster's replaces all its own."),
    ] = None
    st: Annotated[int | None, Number("Strength.", also=("str", "strength"))] = None
    dex: Annotated[int | None, Number("Dexterity.", also=("dx", "dexterity"))] = None
    lk: Annotated[int | None, Number("Luck.", also=("luck", "lck"))] = None
    iq: Annotated[int | None, Number("Intelligence.", also=("int", "intelligence"))] = None
    spd: Annotated[int | None, Number("Speed.", also=("sp", "speed"))] = None
    adds: Annotated[
        int | None, Number("Personal adds, in place of the derived ones.", -MAX_NUMBER)
    ] = None
    armor: Annotated[
        int, Armor("Hits that armour stops, before a warrior's doubling.", also=ARMOR_SPELLINGS)
    ] = 0
    class_: Annotated[
        str, Text("A warrior doubles armour, and a wizard takes leftover hits last.")
    ] = ""
    level: Annotated[int, Number("A warrior's level counts in editions 7 and deluxe.", 1)] = 1
    spell: Annotated[
        Weapon | None, Arms("What `cast` rolls. Without it a spell does IQ hits.", fixed=True)
    ] = None
    casts: Annotated[int, Number("How often it can cast in a fight.")] = 1
    missile: Annotated[Weapon | None, NamedArms("What `shoot` rolls.")] = None
    range_level: Annotated[int, Number("The level of the roll to hit with a missile.", 1)] = 2
    shot_modifier: Annotated[
        int, Number("Added to the level of its called shots.", -MAX_NUMBER)
    ] = 0
    cunning: Annotated[
        int, Number("The level of the Luck roll for going all out against it.", 1)
    ] = 1
    chr: Annotated[int | None, Number("Charisma.", also=("cha", "charisma"))] = None
    wiz: Annotated[
        int | None, Number("Wizardry, which spells may cost.", also=("wizardry", "pow"))
    ] = None
    ap: Annotated[
        int, Number("The adventure points that it starts with.", 0, 1000 * MAX_NUMBER, also=("xp",))
    ] = 0


class Rules(NamedTuple):
    edition: Annotated[EditionName, EDITION] = EDITION.default
    spite: Annotated[
        bool | None, Flag("Each six hurts, whoever wins. On in every edition but 5.")
    ] = None
    parry_holds: Annotated[ParryHolds, PARRY_HOLDS] = PARRY_HOLDS.default
    all_out_luck: Annotated[bool, Flag("Going all out calls for a Luck roll.")] = True
    toughness: Annotated[Toughness, TOUGHNESS] = TOUGHNESS.default
    shot_attribute: Annotated[
        Literal["dex", "lk"],
        Choice("What a called shot is rolled on.", ("dex", "lk"), {"dx": "dex", "luck": "lk"}),
    ] = "dex"
    punch_attribute: Annotated[
        Literal["dex", "con"],
        Choice(
            "What rolling with the punch is rolled on.", ("dex", "con"), {"dx": "dex", "cn": "con"}
        ),
    ] = "dex"
    mage_save: Annotated[bool, Flag("A mage who is messed with may save to keep the spell.")] = True
    deaths_door: Annotated[
        bool, Flag("Characters fall unconscious and bleed before they die.", also=("death's_door",))
    ] = True
    subdual_rounds: Annotated[SubdualRounds, SUBDUAL_ROUNDS] = SUBDUAL_ROUNDS.default
    missiles: Annotated[
        Missiles | None,
        Choice("When a shot counts in its side's total. `edition` sets it.", get_args(Missiles)),
    ] = None
    share: Annotated[
        Literal["even", "strongest"],
        Choice(
            "Hits are split evenly, or go to those best able to take them.", ("even", "strongest")
        ),
    ] = "even"


def spite_is_on(rules: Rules) -> bool:
    return EDITIONS[rules.edition].spite if rules.spite is None else rules.spite


def when_shots_count(rules: Rules) -> Missiles:
    return rules.missiles or EDITIONS[rules.edition].missiles


class Marks(NamedTuple):
    casts_made: Annotated[int, Number("Spells cast, lost ones included.")] = 0
    punch_penalty: Annotated[int, Number("What comes off its next attack.", 0, MAX_DAMAGE)] = 0
    knocked_out: Annotated[int, Number("Rounds until it wakes.", 0, MAX_DAMAGE)] = 0
    berserk: Annotated[int, Number("1 if it was berserk in the last round.", 0, 2)] = 0
    ap: Annotated[int, Number("Adventure points earned or given.", -MAX_DAMAGE, MAX_DAMAGE)] = 0
    tallied: Annotated[bool, Flag("Whether the party has had its points for this foe.")] = False


# "L2 con", "L2SR on CON", "level 2 saving roll on luck", "SR2 lk".
_SAVE = r"(?:l(?:evel)?|sr) ?([1-9][0-9]{0,5})[ -]*(?:sr\b|saving roll)? ?(?:on |vs\.? )?(.+)"


class ActionKeys(NamedTuple):
    level: Annotated[
        int | None, Number("The level of a shot's SR on DEX, or of a spell's on IQ.", 1)
    ] = None


def level_of(action: Action) -> int | None:
    assert isinstance(action.own, ActionKeys)
    return action.own.level


def _save(text: str) -> SaveToMake | None:
    found = re.fullmatch(_SAVE, text)
    attribute = found and attribute_named(found[2], DIALECT.sheet, get_args(Attribute))
    return (
        SaveToMake(f"L{found[1]} {attribute}", int(found[1]), attribute)
        if found and attribute
        else None
    )


def _can_save(sheet: Sheet, save: SaveToMake) -> bool:
    return sheet.mr is not None or getattr(sheet, save.attribute) is not None


DIALECT = Dialect(
    sheet=declared(Sheet),
    printed=True,
    pools=("st", "wiz"),
    fixed=("con", "mr", "wiz", "ap"),
    save=Phrase(
        "The target's roll to resist.", 'a level and an attribute, such as "L2 con"', _save
    ),
    can_save=_can_save,
    own_keys=ActionKeys,
    own_kinds={"level": ("ranged", "spell")},
    round_seconds=120,
    attributes=get_args(Attribute),
    derived=("adds",),
    rolls_to_hit=False,
    counts_sixes=True,
)

"""The keys of an encounter in The Fantasy Trip: its sheets, switches, marks and actions."""

import re
from typing import Annotated, Literal, NamedTuple, get_args

from fracas.core.dice.scanner import plain_forms
from fracas.core.dice.weapons import Weapon
from fracas.core.games.tft.saves import read_save
from fracas.core.games.tft.switches import CRITICAL_PARRY, EDITION, CriticalParry, Edition
from fracas.core.model.actions.action import Action, SaveToMake
from fracas.core.model.actions.dialect import BEHIND, Dialect, Phrase
from fracas.core.model.keys.amounts import ARMOR_SPELLINGS, Armor, NamedArms
from fracas.core.model.keys.fields import (
    UNUSED,
    Choice,
    Flag,
    Number,
    Several,
    Text,
    declared,
    fold_key,
)

WeaponKey = Literal["weapon", "off_weapon", "spare"]

# A number, or the one in brackets after another, as in 12(10).
_ADJUSTED = r"(?:[0-9]+ *\( *(?=[0-9]+ *\)$)|(?=[^()]*$))(NUMBER)(?: *\))?"

# The same, or the second of two, as in 13/11.
_ADJUSTED_DX = rf"(?:[0-9]+ */ *(?=[0-9]+$))?{_ADJUSTED}"


def is_final_dx(raw: object) -> bool:
    """Whether a DX is written with its adjusted value, as in `13(11)` or `13/11`."""
    return isinstance(raw, str) and re.search("[(/]", plain_forms(raw)) is not None


class _Dexterity(Number):
    def __init__(self, help: str) -> None:
        super().__init__(help, also=("dex", "dexterity", "adj_dx", "adjdx"), pattern=_ADJUSTED_DX)
        self.overriding = ("adj_dx", "adjdx")

    def final_text(self, spelling: str, raw: object) -> str | None:
        if is_final_dx(raw):
            return str(raw)
        if fold_key(spelling) in self.overriding:
            return f"{self.read(raw)}({self.read(raw)})"
        return None


class Sheet(NamedTuple):
    st: Annotated[int, Number("Strength, which wounds come off.", 1, also=("str", "strength"))]
    dx: Annotated[
        int, _Dexterity('DX, which named armour lowers. `"12(10)"` and `"12/10"` are a final 10.')
    ]
    weapon: Annotated[
        Weapon | None,
        NamedArms("The main weapon. An archer or a caster may have only fists."),
    ] = None
    armor: Annotated[int, Armor("Hits that armour stops.", also=ARMOR_SPELLINGS)] = 0
    shield: Annotated[int, Armor("Hits that the shield stops.", sort="shield")] = 0
    shield_talent: Annotated[bool, Flag("Without it a block is at -4.")] = True
    off_weapon: Annotated[Weapon | None, NamedArms("A second weapon, in the other hand.")] = None
    spare: Annotated[Weapon | None, NamedArms("Replaces the first weapon that breaks.")] = None
    behind: Annotated[bool, BEHIND] = False
    iq: Annotated[
        int | None, Number("Intelligence, for saves on it.", also=("int", "intelligence"))
    ] = None
    level: Annotated[int | None, Number("For a campaign with `levels` of its own.", 1)] = None
    ma: Annotated[int | None, Number(UNUSED, pattern=f"{_ADJUSTED}(?: */ *[0-9]+)?")] = None


class Rules(NamedTuple):
    edition: Annotated[Edition, EDITION] = EDITION.default
    critical_parry: Annotated[CriticalParry, CRITICAL_PARRY] = CRITICAL_PARRY.default
    prone_bonus: Annotated[int, Number("Added to DX against a figure that is knocked down.")] = 4


class Marks(NamedTuple):
    reeling: Annotated[int, Number("Turns left at -2 DX.", 0, 2)] = 0
    down: Annotated[int, Number("Turns left on the ground.", 0, 2)] = 0
    rearming: Annotated[int, Number("Turns left getting a weapon in hand.", 0, 2)] = 0
    readying_spare: Annotated[
        int, Number("The same, if that weapon is its spare and need not be picked up.", 0, 2)
    ] = 0
    broken: Annotated[
        tuple[WeaponKey, ...],
        Several(
            Choice("The weapons that broke, in order.", get_args(WeaponKey)),
            may_be_empty=True,
        ),
    ] = ()
    broken_actions: Annotated[
        tuple[str, ...], Several(Text("The ranged actions that broke."), may_be_empty=True)
    ] = ()
    shield_lost: Annotated[bool, Flag("Whether its shield is gone.")] = False


class ActionKeys(NamedTuple):
    first: Annotated[bool, Flag("It acts before all others, as a pole weapon in a charge.")] = False
    twice_at: Annotated[int, Number("The least adjDX at which it shoots twice in a turn.")] = 0


def goes_first(action: Action) -> bool:
    assert isinstance(action.own, ActionKeys)
    return action.own.first


def shoots_twice(action: Action, adj_dx: int) -> bool:
    assert isinstance(action.own, ActionKeys)
    return not action.own.twice_at or adj_dx >= action.own.twice_at


def is_missile_spell(action: Action) -> bool:
    """Whether an action is a cast (not triggered) spell that damages one enemy."""
    cast = action.kind == "spell" and action.when is None
    return cast and action.damage is not None and action.on == "enemy"


def _can_save(sheet: Sheet, save: SaveToMake) -> bool:
    return save.attribute != "iq" or sheet.iq is not None


SAVE = Phrase("The target's roll to resist.", 'dice and ST, DX or IQ, such as "3/DX"', read_save)
DIALECT = Dialect(
    sheet=declared(Sheet),
    printed=True,
    pools=("st",),
    fixed=("st",),
    save=SAVE,
    can_save=_can_save,
    own_keys=ActionKeys,
    own_kinds={"first": ("melee", "ranged", "spell", "item"), "twice_at": ("ranged",)},
    round_seconds=5,
    attributes=("st", "dx", "iq"),
    knocks_down=True,
    drops_weapons=True,
)

"""What The Fantasy Trip puts into the keys of actions and effects."""

from typing import Annotated, NamedTuple

from fracas.core.games.tft.saves import read_save
from fracas.core.games.tft.sheet import Sheet
from fracas.core.model.action_keys import Dialect, Phrase
from fracas.core.model.actions import Action, Save
from fracas.core.model.fields import Flag, declared


class ActionKeys(NamedTuple):
    first: Annotated[bool, Flag("It acts before all others, as a pole weapon in a charge.")] = False


def goes_first(action: Action) -> bool:
    assert isinstance(action.own, ActionKeys)
    return action.own.first


def is_missile_spell(action: Action) -> bool:
    """Whether it is a spell that is cast to do damage to one enemy."""
    cast = action.kind == "spell" and action.when is None
    return cast and action.damage is not None and action.on == "enemy"


def _can_save(sheet: Sheet, save: Save) -> bool:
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
    own_kinds={"first": ("melee", "ranged", "spell", "item")},
)

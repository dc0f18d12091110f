"""`sr`."""

import re
from typing import Annotated

import typer

from fracas.cli.games.tnt.rolls import save_words
from fracas.cli.options import choice, number, signed
from fracas.cli.single.flags import Rolled, operation, with_roll
from fracas.cli.single.operation import Operation
from fracas.core.errors import FracasError, quoted
from fracas.core.games.tnt.editions import EDITIONS, EditionName
from fracas.core.games.tnt.saves import Save, saving_roll
from fracas.core.games.tnt.switches import EDITION
from fracas.core.model.keys.fields import Number

# "L3SR", "level 3" or "SR3", then "on", then the attribute. Each part may be missing.
_PRINTED = (
    r"(?:l(?:evel)?\s*(\d{1,6})\s*-?\s*(?:sr)?(?:\s+|$)|sr\s*(\d{1,6})(?:\s+|$))?(?:on\s+)?(.*)"
)


@operation
def sr(
    printed: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[L3SR STAT]", help="The level and the attribute's value, as in L3SR 13."
        ),
    ] = None,
    stat: Annotated[int | None, signed("The value of the attribute, such as Luck.")] = None,
    level: Annotated[int, number("The level of the roll.", 1)] = 1,
    bonus: Annotated[int, signed("Added to the attribute.")] = 0,
    roll: Rolled = None,
    edition: Annotated[EditionName, choice(EDITION)] = EDITION.default,
) -> Operation[Save]:
    """Make a Tunnels & Trolls saving roll.

    fracas sr --level 3 --stat 13
    fracas sr --level 2 --luck 14 --roll 9
    fracas sr L3SR 13 --odds
    """
    text = " ".join(printed or ())
    found = re.fullmatch(_PRINTED, text, re.IGNORECASE | re.DOTALL)
    assert found
    printed_level = found[1] or found[2]
    if (printed_level and level not in (1, int(printed_level))) or (found[3] and stat is not None):
        raise FracasError(f"{quoted(text)} and the flags say the same thing twice: keep one")
    try:
        level = Number("", 1).read(printed_level or level)
        stat = Number("").read(found[3]) if found[3] else stat
    except FracasError:
        raise FracasError(
            f"cannot read {quoted(text)}: write a level and a stat, as in L3SR 13"
        ) from None
    if stat is None:
        raise FracasError("say which stat the roll is made on, as in --stat 13 or L3SR 13")
    attribute = stat + bonus
    floor = EDITIONS[edition].floor

    def words(save: Save) -> str:
        on = f"{stat}{bonus:+}" if bonus else str(stat)
        return f"{save_words(save, 'saving roll', on, edition=edition)} ({save.ap} AP)."

    return Operation(
        lambda dice: saving_roll(
            with_roll(dice, roll), "saving roll", level=level, attribute=attribute, floor=floor
        ),
        {
            "margin": lambda save: save.margin,
            "level": lambda save: save.level,
            "target": lambda save: save.target,
            "total": lambda save: save.total,
            "success": lambda save: save.success,
            "ap": lambda save: save.ap,
            "level_made": lambda save: save.level_made,
        },
        words,
        assumes=() if printed_level else ("level",),
    )

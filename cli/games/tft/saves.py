"""`tft save`."""

from typing import Annotated

import typer

from fracas.cli.games.tft.rolls import save_words
from fracas.cli.options import reader, signed
from fracas.cli.single.flags import operation
from fracas.cli.single.operation import Operation
from fracas.core.errors import FracasError
from fracas.core.games.tft.saves import SavingRoll, saving_roll
from fracas.core.games.tft.sheet import SAVE
from fracas.core.model.keys.fields import Number

_ROLL = "So many dice against ST, DX or IQ, as in 3/DX."
_STAT = "The attribute, as it is now."


@operation
def save(
    printed: Annotated[
        str | None, typer.Argument(metavar="[ROLL]", help=_ROLL, show_default=False)
    ] = None,
    value: Annotated[
        int | None, typer.Argument(metavar="[STAT]", help=_STAT, parser=reader(Number("").read))
    ] = None,
    roll: Annotated[str | None, typer.Option("--roll", metavar="ROLL", help=_ROLL)] = None,
    stat: Annotated[int | None, signed(_STAT)] = None,
) -> Operation[SavingRoll]:
    """Make a saving roll such as 3/DX: roll the attribute or less.

    fracas tft save 3/DX 12
    fracas tft save --roll 4/IQ --stat 13 --odds
    """
    if (printed and roll) or (value is not None and stat is not None):
        raise FracasError("the arguments and the flags say the same thing twice: keep one")
    written, attribute = printed or roll, stat if value is None else value
    if written is None or attribute is None:
        raise FracasError("give the roll and the attribute, as in: fracas tft save 3/DX 12")
    try:
        wanted = SAVE.read(written)
    except FracasError as error:
        raise FracasError(f"the roll {error}") from None
    return Operation(
        lambda dice: saving_roll(dice, save=wanted, stat=attribute),
        {
            "margin": lambda it: it.margin,
            "roll": lambda it: it.roll.total,
            "success": lambda it: it.success,
        },
        lambda it: f"{wanted.text} on {attribute} {save_words(it.roll, it.needed, it.success)}.",
    )

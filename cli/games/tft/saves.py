"""`tft save`."""

import re
from typing import Annotated

import typer

from fracas.cli.games.tft.rolls import save_words
from fracas.cli.options import reader, signed
from fracas.cli.single.flags import operation, with_roll
from fracas.cli.single.operation import Operation, ResultKeys
from fracas.core.dice.sources import Dice
from fracas.core.errors import FracasError
from fracas.core.games.tft.saves import SavingRoll, saving_roll
from fracas.core.games.tft.sheet import SAVE
from fracas.core.model.actions.action import SaveToMake
from fracas.core.model.keys.fields import Number

_ROLL = "So many dice against ST, DX or IQ, as in 3/DX. Three dice by default."
_STAT = "The attribute, as it is now."
_USUAL_ROLL = SaveToMake("3d6", 3, "")


@operation
def save(
    printed: Annotated[
        str | None, typer.Argument(metavar="[ROLL]", help=_ROLL, show_default=False)
    ] = None,
    value: Annotated[
        int | None, typer.Argument(metavar="[STAT]", help=_STAT, parser=reader(Number("").read))
    ] = None,
    roll: Annotated[
        list[str] | None,
        typer.Option(
            metavar="N", help="What the dice came to, if they are already thrown; or ROLL itself."
        ),
    ] = None,
    stat: Annotated[int | None, signed(_STAT)] = None,
) -> Operation[SavingRoll]:
    """Make a saving roll such as 3/DX: roll the attribute or less.

    fracas tft save 3/DX 12
    fracas tft save 4/IQ --stat 13 --odds
    """
    written = [printed] if printed else []
    totals = []
    for text in roll or ():
        if re.fullmatch("[0-9]{1,6}", text.strip()):
            totals.append(int(text))
        else:
            written.append(text)
    if len(written) > 1 or len(totals) > 1 or (value is not None and stat is not None):
        raise FracasError("the arguments and the flags say the same thing twice: keep one")
    attribute = stat if value is None else value
    if attribute is None:
        raise FracasError("give the roll and the attribute, as in: fracas tft save 3/DX 12")
    try:
        wanted = SAVE.read(written[0]) if written else _USUAL_ROLL
    except FracasError as error:
        raise FracasError(f"the roll {error}") from None

    def rule(dice: Dice) -> SavingRoll:
        return saving_roll(with_roll(dice, next(iter(totals), None)), save=wanted, stat=attribute)

    def words(made: SavingRoll) -> str:
        return f"{wanted.text} on {attribute} {save_words(made.roll, made.needed, made.success)}."

    keys: ResultKeys[SavingRoll] = {
        "margin": lambda made: made.margin,
        "roll": lambda made: made.roll.total,
        "success": lambda made: made.success,
    }
    return Operation(rule, keys, words)

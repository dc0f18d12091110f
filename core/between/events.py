"""Events that happen only between rounds."""

from typing import Literal, NamedTuple

from fracas.core.dice.evaluation import Roll
from fracas.core.model.modifiers import Terms


class Tested(NamedTuple):
    """A roll that the GM called for. The dice `needed` at most that if `under`, else at least."""

    actor: str
    test: str
    stat: int | None
    bonus: int
    roll: Roll
    needed: int
    under: bool
    success: bool
    margin: int
    ap: int


class ByHand(NamedTuple):
    """The GM hurts or heals. `amount` is null for `all`. The target `had` what is now `left`."""

    target: str
    amount: int | None
    what: Literal["damage", "healing"]
    roll: Roll | None
    stopped: Terms
    had: dict[str, int]
    left: dict[str, int]

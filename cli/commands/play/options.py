"""The flags of `play` that control dice and questions."""

from typing import NamedTuple


class PlayOptions(NamedTuple):
    seed: str | None
    ask: bool
    everyone: bool
    """Whether `ask` is for the foes' dice too."""
    choose: bool
    foes_choose: bool = False
    """Whether `choose` is for the foes too."""

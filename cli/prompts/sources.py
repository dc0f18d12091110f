"""Choosing a source of dice from `--seed`, `--dice` and `--ask`."""

import os
from typing import TYPE_CHECKING

from fracas.core.dice.sources import RealDice, ScriptedDice, SeededDice
from fracas.core.errors import FracasError, quoted

if TYPE_CHECKING:
    from fracas.cli.prompts.asker import Asker


def fresh_seed(*, for_a_saved_game: bool = False) -> str:
    """Choose a seed: one that is quick to type, or one that players cannot find by trying all."""
    return os.urandom(16 if for_a_saved_game else 4).hex()


def dice_source(
    seed: str,
    faces: str | None,
    *,
    ask: bool = False,
    asker: "Asker | None" = None,
    most: int | None = None,
) -> RealDice:
    """Make the source of dice. `ask` prompts through `asker` or stdin; `most` caps other dice."""
    # Even unused, a seed is saved with a fight, so it must be text that a file can hold.
    dice: RealDice = SeededDice(seed)
    if faces is not None:
        if ask:
            raise FracasError("--dice and --ask both say where the dice come from: choose one")
        from fracas.cli.prompts.typed_dice import read_numbers

        numbers = read_numbers(faces)
        if numbers is None:
            raise FracasError(f"--dice takes faces, as in --dice 6,6,4,5, not {quoted(faces)}")
        dice = ScriptedDice(numbers)
    if ask:
        from fracas.cli.prompts.asked_dice import AskedDice

        return AskedDice(seed, asker)
    dice.most = most
    return dice

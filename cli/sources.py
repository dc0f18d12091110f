"""Choosing a source of dice from `--seed`, `--dice` and `--ask`."""

import os
from collections.abc import Container

from fracas.core.dice.scanner import plain_forms
from fracas.core.dice.sources import RealDice, ScriptedDice, SeededDice
from fracas.core.errors import FracasError, quoted


def fresh_seed() -> str:
    return os.urandom(4).hex()


def read_numbers(text: str) -> list[int] | None:
    """Numbers with commas or spaces between them; None if the text holds anything else."""
    words = plain_forms(text).strip("[] ").replace(",", " ").split()
    if all(word.isascii() and word.isdigit() and len(word) < 20 for word in words):
        return list(map(int, words))
    return None


def dice_source(
    seed: str, faces: str | None, *, ask: bool = False, only: Container[str] | None = None
) -> RealDice:
    """With `ask`, the user is asked for every roll, or for those of the names in `only`."""
    # Even unused, a seed is saved with a fight, so it must be text that a file can hold.
    seeded = SeededDice(seed)
    if faces is not None:
        if ask:
            raise FracasError("--dice and --ask both say where the dice come from: choose one")
        numbers = read_numbers(faces)
        if numbers is None:
            raise FracasError(f"--dice takes faces, as in --dice 6,6,4,5, not {quoted(faces)}")
        return ScriptedDice(numbers)
    if ask:
        from fracas.cli.asking import AskedDice

        return AskedDice(seed, only)
    return seeded

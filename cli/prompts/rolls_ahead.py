"""Rolls that a player types before they are asked for, at the end of an earlier answer."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from fracas.cli.prompts.typed_dice import Call, Throw, read_call
from fracas.core.dice.scanner import plain_forms
from fracas.core.dice.sources import Deed
from fracas.core.errors import FracasError

T = TypeVar("T")

_ROLL = r"=?[0-9]+(/[0-9]+)?,?"
_MOST_WORDS = 100


def split_rolls(answer: str, read: Callable[[str], T], *, allowed: bool) -> tuple[T, list[str]]:
    """Read the longest start of an answer that `read` accepts, and return the rolls after it.

    The whole answer is tried first, so `cook 2` is Cook 2 wherever there is one.
    """
    try:
        return read(answer), []
    except FracasError as error:
        refusal = error
    words = answer.split() if allowed else []
    for kept in reversed(range(len(words))[-_MOST_WORDS:]):
        if not re.fullmatch(_ROLL, plain_forms(words[kept])):
            break
        try:
            return read(" ".join(words[:kept]).rstrip(",")), words[kept:]
        except FracasError as error:
            # The words are at fault, and the numbers after them would only cloud the message.
            refusal = error if kept else refusal
    raise refusal


class RollsAhead:
    """Holds one fighter's typed rolls until their exchange needs them, and drops the rest."""

    def __init__(self, in_a_round: Callable[[], bool]) -> None:
        self.in_a_round = in_a_round
        """Whether the sides are trading blows, and not in the steps before or after that."""
        self.keep("", [], rolls=0)

    def keep(self, who: str, words: list[str], *, rolls: int, for_a_deed: bool = False) -> None:
        """Keep words for `who`'s next so many `rolls`: in this exchange, or in their next deed."""
        self._who, self._words, self._rolls, self._for_a_deed = who, words, rolls, for_a_deed

    def start_roll(self, who: str, deed: Deed | None) -> bool:
        """Return whether a roll has been typed. A `deed` means that it starts something new."""
        if self._for_a_deed and deed == "resist" and who != self._who:
            return False  # A target saves before the caster rolls for damage.
        own_deed = who == self._who and deed not in (None, "resist")
        expected = own_deed if self._for_a_deed else deed is None
        if not (expected and self.in_a_round()) or (who == self._who and not self._rolls):
            self.drop()
        if who != self._who or not self._words:
            return False
        self._rolls, self._for_a_deed = self._rolls - 1, False
        return True

    def drop(self) -> None:
        self._words = []

    def take(self, throw: Throw, *, ends_the_roll: bool) -> Call | None:
        """Read a throw's faces, or else its sum. Return None if no words are left."""
        words, self._words = self._words, []
        if not words:
            return None
        if ends_the_roll and not self._rolls:
            return self._read(words, len(words), throw)
        with suppress(FracasError):
            return self._read(words, throw.dice, throw)
        return self._read(words, 1, throw)

    def _read(self, words: list[str], count: int, throw: Throw) -> Call:
        call = read_call(" ".join(words[:count]).rstrip(","), throw)
        self._words = words[count:]
        return call

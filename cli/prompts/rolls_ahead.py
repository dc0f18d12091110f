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

HOW_ROLLS_FOLLOW = "Rolls may follow a choice on its line. Rolls alone take the choice in brackets."
ATTACKS: tuple[Deed, ...] = ("attack", "shoot", "strike", "breathe")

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


class _Typed:
    """The words that one fighter has typed ahead."""

    def __init__(self, words: list[str], rolls: int, awaits_an_attack: bool) -> None:
        self.words = words
        self.rolls = rolls
        """How many more rolls the words may be used for."""
        self.awaits_an_attack = awaits_an_attack
        """Whether they are for an action that has not begun."""


class RollsAhead:
    """Holds typed rolls until their exchange needs them, and drops the rest."""

    def __init__(self, in_a_round: Callable[[], bool]) -> None:
        self.in_a_round = in_a_round
        """Whether the sides are trading blows, and not in the steps before or after that."""
        self._by_name: dict[str, _Typed] = {}
        self._current = _Typed([], 0, False)

    def keep(self, who: str, words: list[str], *, rolls: int, for_an_action: bool = False) -> None:
        """Queue typed dice for a fighter's next so many `rolls`."""
        self._by_name[who] = _Typed(words, rolls, for_an_action)

    def has_rolls(self, who: str) -> bool:
        return who in self._by_name and bool(self._by_name[who].words)

    def clear(self) -> None:
        self._by_name.clear()

    def start_roll(self, who: str, deed: Deed | None) -> bool:
        """Return whether a roll has been typed. What is left of an earlier exchange is dropped."""
        typed = self._by_name.get(who)
        starts_an_exchange = deed in ATTACKS and not (typed and typed.awaits_an_attack)
        if starts_an_exchange or not self.in_a_round():
            self.clear()
            return False
        if typed is None or not typed.words or not typed.rolls or deed == "resist":
            return False
        typed.rolls -= 1
        typed.awaits_an_attack = False
        self._current = typed
        return True

    def drop(self) -> None:
        self._current.words = []

    def take(self, throw: Throw, *, ends_the_roll: bool) -> Call | None:
        """Read a throw's faces, or else its sum. Return None if no words are left."""
        words = self._current.words
        self.drop()
        if not words:
            return None
        if ends_the_roll and not self._current.rolls:
            return self._read(words, len(words), throw)
        with suppress(FracasError):
            return self._read(words, throw.dice, throw)
        return self._read(words, 1, throw)

    def _read(self, words: list[str], count: int, throw: Throw) -> Call:
        call = read_call(" ".join(words[:count]).rstrip(","), throw)
        self._current.words = words[count:]
        return call

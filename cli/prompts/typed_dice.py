"""Parsing what players type for a roll: faces, a sum, a total, or a modifier."""

import re
from typing import NamedTuple

from fracas.cli.output.streams import counted
from fracas.core.dice.scanner import plain_forms
from fracas.core.dice.sources import DOUBLE_ZERO, face_of
from fracas.core.errors import FracasError


def read_numbers(text: str) -> list[int] | None:
    """Parse numbers separated by commas or spaces. Return None if there is anything else."""
    words = plain_forms(text).strip("[] ").replace(",", " ").split()
    if all(word.isascii() and word.isdigit() and len(word) < 20 for word in words):
        return [DOUBLE_ZERO if word == "00" else int(word) for word in words]
    return None


_MODIFIER = r"[+-] ?[0-9]{1,6}"
# 22/1 is a sum with one six. =31 is a total, which may have its sixes too.
_SUM = r"([0-9]{1,15}) ?/ ?([0-9]{1,7})"
_TOTAL = r"= ?(-?[0-9]{1,15})(?: ?/ ?([0-9]{1,7}))?"


class Throw(NamedTuple):
    """Identical dice that one question asks for."""

    dice: int
    sides: int
    sum_will_do: bool = False
    counts_sixes: bool = False
    """Whether a sum is accepted if it comes with its number of sixes."""
    odd_sum_will_do: bool = False
    """Whether an odd sum is accepted: it rules out doubles, which are all that matter."""


class Sum(NamedTuple):
    points: int
    sixes: int = 0


class Total(NamedTuple):
    """A typed total that already includes the roll's bonuses."""

    points: int
    sixes: int | None


class Modifier(NamedTuple):
    by: int


Call = list[int] | Sum | Total | Modifier
"""A parsed answer. An empty list of faces means that fracas rolls."""


def read_call(text: str, throw: Throw) -> Call:
    plain = plain_forms(text).strip()
    if re.fullmatch(_MODIFIER, plain) and int(plain.replace(" ", "")):
        return Modifier(int(plain.replace(" ", "")))
    if found := re.fullmatch(_TOTAL, plain):
        return Total(int(found[1]), int(found[2]) if found[2] else None)
    if found := re.fullmatch(_SUM, plain):
        return _with_sixes(int(found[1]), int(found[2]), throw)
    numbers = read_numbers(plain)
    if numbers is not None:
        if len(numbers) in (0, throw.dice) and _are_faces(numbers, throw):
            return [face_of(number, throw.sides) for number in numbers]
        if len(numbers) == 1 and throw.dice <= numbers[0] <= throw.dice * throw.sides:
            if throw.sum_will_do or (throw.odd_sum_will_do and numbers[0] % 2):
                return Sum(numbers[0])
        elif len(numbers) == 1 and plain.isdigit():
            digits = list(map(int, plain))
            if len(digits) == throw.dice and _are_faces(digits, throw):
                return digits
    raise FracasError(_how_to_answer(throw))


def _are_faces(numbers: list[int], throw: Throw) -> bool:
    return all(1 <= face_of(number, throw.sides) <= throw.sides for number in numbers)


def _with_sixes(points: int, sixes: int, throw: Throw) -> Sum:
    if not (throw.sum_will_do or throw.counts_sixes) or (sixes and throw.sides != 6):
        raise FracasError(_how_to_answer(throw))
    others = throw.dice - sixes
    best = 5 if throw.sides == 6 else throw.sides
    if others < 0 or not others <= points - 6 * sixes <= others * best:
        with_sixes = "1 six" if sixes == 1 else f"{sixes} sixes"
        raise FracasError(f"{throw.dice}d{throw.sides} cannot make {points} with {with_sixes}.")
    return Sum(points, sixes)


def _how_to_answer(throw: Throw) -> str:
    dice = throw.dice
    sides = throw.sides
    otherwise = ""
    if throw.sum_will_do and dice > 1:
        otherwise = f", or a sum from {dice} to {dice * sides}"
    elif throw.counts_sixes and dice > 1 and sides == 6:
        otherwise = f", or their sum and how many sixes, as in {3 * dice + 3}/1"
    elif throw.odd_sum_will_do:
        otherwise = ", since doubles roll again"
    return f"Type {counted(dice, 'face')} from 1 to {sides}{otherwise}."

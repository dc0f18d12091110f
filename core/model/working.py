"""How a derived number is reached. Each game's `workings.py` lists those of a fighter."""

from typing import NamedTuple

from fracas.core.model.fight.lineup import AnyCombatant
from fracas.core.model.fight.modifiers import Terms, total


class Working(NamedTuple):
    name: str
    total: int
    terms: Terms
    """They add up to the total."""


def working(name: str, number: int, terms: Terms, *, rest: str = "sheet") -> Working:
    """Explain a number by some terms. What they leave over comes first, under the name `rest`."""
    all_terms = ((rest, number - total(terms)), *terms)
    return Working(name, number, tuple(term for term in all_terms if term[1]))


def worn(combatant: AnyCombatant, key: str) -> Terms:
    """List what each named piece of armour that is worn adds to one number."""
    pieces = (gear.entry for gear in combatant.gear if gear.key in ("armor", "shield"))
    return tuple((piece.name, piece.worn[key]) for piece in pieces if key in piece.worn)

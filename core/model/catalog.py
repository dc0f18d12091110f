"""The entries of a catalog, which give names their numbers, and what a game does with them."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any, Literal, NamedTuple

from fracas.core.model.actions.action import Action, Discounts

Sort = Literal[
    "weapon", "missile", "item", "armor", "shield", "spell", "kindred", "creature", "thing"
]

Ratio = tuple[int, int]
"""A numerator and a denominator."""


class Entry(NamedTuple):
    """One entry of a catalog. An entry that is a `creature` has only a name and a table."""

    name: str
    sort: Sort
    table: Mapping[str, Any]
    """The entry as it is written."""
    file: str | None
    """The file that it is in. None is the game's bundled catalog."""
    action: Action | None = None
    """What a weapon, a spell or an item does."""
    worn: Mapping[str, int] = {}
    """What armour or a shield gives the sheet, such as `armor`, and takes off it, such as `dx`."""
    needs: Mapping[str, int] = {}
    """The least value of each of its user's numbers. A kindred's are what it starts with."""
    price: int | None = None
    focus: bool = False
    times: Mapping[str, Ratio] = {}
    """What a kindred multiplies each attribute by."""
    points: int | None = None
    """What a kindred's attributes add up to."""
    notes: str | None = None


class Gear(NamedTuple):
    """An entry that a sheet has named."""

    key: str
    """The sheet's key that names it, such as `armor` or `spells`."""
    written: str
    """The name as the sheet has it."""
    entry: Entry


class CatalogRules(NamedTuple):
    """One game's rules for its catalog: `CATALOG_RULES` in its `catalog` module."""

    protections: Mapping[str, Callable[[list[int]], int]]
    """The sheet's numbers that armour gives, each with the way that several pieces combine."""
    penalties: tuple[str, ...] = ()
    """The sheet's numbers that armour adds to."""
    why_not_bundled: Callable[[Any], str | None] = lambda rules: None
    """Says why the bundled catalog does not suit these switches, if it does not."""
    why_no_spells: Callable[[Any], str | None] = lambda sheet: None
    """Says why a character with this sheet should know no spell, if so."""
    discounts: Callable[[Any, Entry, Entry | None], Discounts] = lambda sheet, spell, focus: ()
    """Lists what comes off the cost of a spell, for a caster who may have a focus."""


def catalog_rules(game: str) -> CatalogRules:
    rules: CatalogRules = import_module(f"fracas.core.games.{game}.catalog").CATALOG_RULES
    return rules

"""The numbers of a weapon or of armour that is given by name."""

from collections.abc import Callable
from typing import NamedTuple

from fracas.core.dice.weapons import Weapon, parse_weapon
from fracas.core.errors import FracasError, listed, quoted
from fracas.core.loading.catalog.lookup import Catalog
from fracas.core.model.catalog import Entry, Sort, catalog_rules
from fracas.core.model.keys.fields import CatalogName, Held, is_only_a_name

_SORTS: dict[Held, tuple[Sort, ...]] = {
    "weapon": ("weapon", "missile"),
    "armor": ("armor", "shield"),
    "shield": ("shield",),
}
_NOUNS: dict[Held, str] = {"weapon": "weapon", "armor": "armour", "shield": "shield"}


class Piece(NamedTuple):
    """One of the names that a `+` joins, with the entry that gives its numbers."""

    written: str
    entry: Entry


class UnknownName(FracasError):
    """A name that gives no weapon or armour. `hint` is slow, so it is worked out on demand."""

    def __init__(self, catalog: Catalog, name: str, sort: Held) -> None:
        super().__init__(f"the catalog has no {_NOUNS[sort]} called {quoted(name)}.")
        self._catalog = catalog
        self._name = name
        self._sort = sort

    def hint(self, *, in_a_file: bool = True) -> str:
        remedy = "write its dice" if self._sort == "weapon" else "write the hits that it stops"
        if self._sort not in ("weapon", *catalog_rules(self._catalog.game.key).protections):
            remedy = "give ar and asdc"
        if in_a_file:
            remedy += ", or add it under [catalog]"
        nearest = self._catalog.nearest(self._name, _SORTS[self._sort])
        if not nearest:
            return f" To use it, {remedy}."
        return f" Did you mean {listed(map(quoted, nearest))}? If not, {remedy}."


def _fits(entry: Entry, sort: Held) -> bool:
    if sort == "weapon":
        return entry.sort in _SORTS[sort] and bool(entry.action and entry.action.damage)
    return "shield" in entry.worn if sort == "shield" else bool(entry.worn)


def _find(catalog: Catalog, name: str, sort: Held, *, missile: bool = False) -> Piece:
    fitting = [entry for entry in catalog.find(name) if _fits(entry, sort)]
    if fitting:
        thrown = [entry for entry in fitting if missile and entry.sort == "missile"]
        return Piece(name, (thrown or fitting)[0])
    if catalog.why_not_bundled and catalog.is_bundled(name):
        raise FracasError(
            f"{quoted(name)} cannot be looked up, since {catalog.why_not_bundled}. "
            "Write its numbers, or add it under a file's [catalog]."
        )
    raise UnknownName(catalog, name, sort)


def weapon_named(
    catalog: Catalog, name: CatalogName, read: Callable[[str], Weapon], *, missile: bool = False
) -> tuple[Weapon, list[Piece]]:
    """Return the dice of some weapons together. `read` is for any that has dice of its own."""
    weapons = []
    pieces = []
    for text in name.pieces:
        if is_only_a_name(text):
            pieces.append(_find(catalog, text, "weapon", missile=missile))
            weapons.append(_dice_of(pieces[-1]))
        else:
            weapons.append(read(text))
    if len(weapons) == 1:
        return weapons[0], pieces
    dice = "+".join(weapon.dice.text for weapon in weapons)
    together = parse_weapon(dice, printed=False, fixed=True)
    text = " + ".join(weapon.text for weapon in weapons)
    names = " + ".join(weapon.name for weapon in weapons if weapon.name)
    return together._replace(text=text, name=names), pieces


def _dice_of(piece: Piece) -> Weapon:
    written, entry = piece
    assert entry.action and entry.action.damage
    damage = entry.action.damage
    if damage.keys:
        raise FracasError(
            f"{entry.name} has @ in its damage, which only an action may have: "
            "copy the entry under actions."
        )
    return damage.dice._replace(text=f"{entry.name} {damage.text}", name=written, misreadings=())


def armor_named(
    catalog: Catalog, name: CatalogName, read: Callable[[str], int]
) -> tuple[list[Piece], int]:
    """Return the pieces of armour that are named, and the hits of any that have a number."""
    pieces = [_find(catalog, text, name.sort) for text in name.pieces if is_only_a_name(text)]
    return pieces, sum(read(text) for text in name.pieces if not is_only_a_name(text))

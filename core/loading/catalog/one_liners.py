"""The bundled catalog by itself, for commands that take no file."""

from functools import partial

from fracas.core.dice.weapons import Weapon, parse_weapon
from fracas.core.errors import FracasError
from fracas.core.loading.catalog.arms import UnknownName, armor_named, weapon_named
from fracas.core.loading.catalog.lookup import Catalog
from fracas.core.loading.includes import Opener
from fracas.core.loading.reader import Reader
from fracas.core.model.game import load_game
from fracas.core.model.keys.amounts import Armor
from fracas.core.model.keys.fields import CatalogName


def bundled_catalog(game_key: str, opener: Opener, edition: str | None = None) -> Catalog:
    game = load_game(game_key)
    rules = game.rules(edition=edition) if edition else game.rules()
    return Catalog(Reader(), game, rules, (), opener)


def numbers_of_name(catalog: Catalog, name: CatalogName) -> Weapon | int:
    """Return a weapon's dice, or all the hits that some armour and shields stop."""
    try:
        if name.sort == "weapon":
            read = partial(parse_weapon, printed=catalog.game.dialect.printed)
            return weapon_named(catalog, name, read)[0]
        pieces, hits = armor_named(catalog, name, Armor("").hits)
    except UnknownName as error:
        raise FracasError(f"{error}{error.hint(in_a_file=False)}") from None
    worn = [piece.entry.worn for piece in pieces]
    return hits + sum(numbers.get("armor", 0) + numbers.get("shield", 0) for numbers in worn)

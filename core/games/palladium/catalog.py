"""What Palladium does with a catalog. Pieces of armour add their points, and the best AR counts."""

from fracas.core.model.catalog import CatalogRules

CATALOG_RULES = CatalogRules(protections={"ar": max, "asdc": sum, "mdc": sum})

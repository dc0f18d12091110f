"""What The Fantasy Trip does with a catalog: armour and shields stop hits, and cost DX."""

from fracas.core.model.catalog import CatalogRules

CATALOG_RULES = CatalogRules(protections={"armor": sum, "shield": sum}, penalties=("dx",))

"""Reading the catalogs that come with fracas."""

from functools import cache
from pkgutil import get_data

from fracas.core.errors import FracasError, quoted
from fracas.core.loading.document import BUNDLED, Document, read_document


def open_bundled(name: str, within: Document) -> Document:
    """Open a game's catalog. This is the opener for a document that includes no file."""
    if within is not BUNDLED:
        raise FracasError(f"cannot include {quoted(name)} from here")
    return _catalog_of(name)


@cache
def _catalog_of(game: str) -> Document:
    content = get_data(f"fracas.core.games.{game}", "catalog.toml") or b""
    return read_document(content, "the catalog")

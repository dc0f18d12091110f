"""Opening the files that the top-level key `bestiary` names."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from fracas.core.loading.document import Document, Refused
from fracas.core.loading.includes import Includes, Opener, top_keys
from fracas.core.loading.reader import Given, Reader

MAX_BESTIARIES = 1000


def with_bestiaries(documents: Sequence[Document], opener: Opener) -> list[Document]:
    """Return the documents, then their bestiaries, then those files' bestiaries, each file once."""
    reader = Reader()
    found = open_bestiaries(reader, documents, opener)
    if reader.findings:
        raise Refused(reader.findings)
    return found


def open_bestiaries(
    reader: Reader, documents: Sequence[Document], opener: Opener
) -> list[Document]:
    """Do as `with_bestiaries`, but report faults to `reader` and go on."""
    systems = (top_keys(Reader(), source, "system").get("system") for source in documents)
    system = next((given.value for given in systems if given and given.valid), "")
    includes = Includes(reader, system, opener)
    found = list({source.identity: source for source in documents}.values())
    # `found` grows during the loop, so the names in each bestiary are reached too.
    names = (name for document in found for name in _names(reader, document))
    for count, name in enumerate(names, 1):
        if count > MAX_BESTIARIES:
            reader.fault(
                name.location, f"past the limit of {MAX_BESTIARIES:,} bestiaries.", "limit"
            )
            break
        opened = includes.open(name, depth=1)
        if opened and all(opened.identity != known.identity for known in found):
            found.append(opened)
            if system:
                includes.top(opened)  # Reports a file that is for another game.
    return found


def catalogs_in(documents: Iterable[Document]) -> dict[str, Any]:
    """Merge some files' `[catalog]` tables as they are written. The earlier file's entry wins."""
    entries: dict[str, Any] = {}
    for document in documents:
        catalog = top_keys(Reader(), document, "catalog").get("catalog")
        if catalog and catalog.valid:
            entries = catalog.value | entries
    return entries


def _names(reader: Reader, document: Document) -> Iterator[Given]:
    given = top_keys(reader, document, "format", "bestiary").get("bestiary")
    if given and given.valid:
        for index, name in enumerate(given.value):
            yield Given(name, given.location.at(index) if len(given.value) > 1 else given.location)

"""Reading `[rules]`, which may start from those of another file."""

from collections.abc import Iterable, Iterator
from typing import Any

from fracas.core.encounter.document import Document
from fracas.core.encounter.includes import Includes, Opener, top_keys
from fracas.core.encounter.keys import CommonRules
from fracas.core.encounter.tables import Given, Keys, Reader
from fracas.core.errors import quoted
from fracas.core.model.game import AnyGame
from fracas.core.model.lineup import FOES


def read_rules(
    reader: Reader, includes: Includes, table: Given | None, keys: Keys
) -> dict[str, Given]:
    rules: dict[str, Given] = {}
    trail: list[str] = []
    while table and table.sound:
        trail.append(table.location.document.identity)
        own = reader.table(table.value, table.location, keys, " in [rules]")
        source = own.pop("from", None)
        rules = own | rules
        table = _inherited(reader, includes, source, trail) if source and source.sound else None
    return rules


def _inherited(reader: Reader, includes: Includes, source: Given, trail: list[str]) -> Given | None:
    document = includes.open(source, len(trail))
    top = includes.top(document, "rules") if document else None
    if document is None or top is None:
        return None
    if document.identity in trail:
        includes.loops(source)
        return None
    if "rules" not in top:
        reader.fault(source.location, f"{quoted(source.value)} has no [rules].", "include")
    return top.get("rules")


def rules_of(document: Document, game: AnyGame, opener: Opener) -> dict[str, Given]:
    """The sound keys of another file's `[rules]`. Its faults are not this encounter's."""
    reader, keys = Reader(), Keys(CommonRules, game.rules)
    table = top_keys(reader, document, "rules").get("rules")
    rules = read_rules(reader, Includes(reader, game.key, opener), table, keys)
    return {name: given for name, given in rules.items() if given.sound}


def edition_hints(
    game: AnyGame, rules: Any, party_files: Iterable[Document], opener: Opener
) -> Iterator[str]:
    """A roster that names no edition suits any. A room that names none is played by the default."""
    if not hasattr(rules, "edition"):
        return
    for document in party_files:
        # Faults in that file's rules are not this encounter's.
        reader, keys = Reader(), Keys(CommonRules, game.rules)
        top = top_keys(reader, document, "rules", FOES)
        theirs = read_rules(reader, Includes(reader, game.key, opener), top.get("rules"), keys)
        if reader.findings or not ("edition" in theirs or FOES in top):
            continue
        edition = keys.build(game.rules, theirs).edition
        if edition != rules.edition:
            yield (
                f"the party comes from {document.name}, whose edition is {edition}, but this "
                f"fight's is {rules.edition}. To change that, set edition under [rules]."
            )

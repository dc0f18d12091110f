"""Checking a file of house rules or random tables that names no game."""

from copy import copy

from fracas.core.games import GAMES
from fracas.core.loading.document import Document, Finding, Refused
from fracas.core.loading.includes import Opener
from fracas.core.loading.loader import is_an_encounter, load
from fracas.core.model.keys.fields import fold_key

SHARED_TABLES = ("rules", "tables", "catalog")
"""What a file may hold for encounters to include, with no `system` of its own."""


def is_house_rules(document: Document) -> bool:
    shares = any(fold_key(key) in SHARED_TABLES for key in document.tree)
    return shares and not is_an_encounter(document)


def house_rules_findings(document: Document, opener: Opener) -> list[Finding]:
    """Load the file for each game, and return the findings of the game that it fits best."""
    game_matters = any(fold_key(key) in ("rules", "bestiary", "catalog") for key in document.tree)
    systems = list(GAMES) if game_matters else list(GAMES)[:1]
    return min((_findings(document, opener, system) for system in systems), key=_misfit)


def _findings(document: Document, opener: Opener, system: str) -> list[Finding]:
    document = copy(document)
    document.tree = {"system": system, **document.tree}
    try:
        return load(document, opener).warnings
    except Refused as refused:
        return list(refused.findings)


def _misfit(findings: list[Finding]) -> tuple[int, int, int]:
    """Rank a game by the keys that it cannot even guess at, and then by all its faults."""
    unguessed = [finding for finding in findings if "Did you mean" not in finding.message]
    return (
        sum(finding.code == "unknown-key" for finding in unguessed),
        len(findings),
        len(unguessed),
    )

"""Checking each file of a folder, as its campaign would load it."""

import os
from collections.abc import Iterable, Iterator, Sequence

from fracas.cli.fight.saving.campaign_files import CampaignFiles
from fracas.cli.fight.saving.what_if import as_written
from fracas.cli.files.reading import DocumentCache, is_on_disk, reason
from fracas.cli.files.repository import Tracked
from fracas.cli.files.rooms import ownerless_fights, saved_path
from fracas.cli.files.rosters import is_a_roster, rosters_of_rooms
from fracas.core.analysis.review import review
from fracas.core.analysis.simulation import Runner
from fracas.core.errors import Unreadable
from fracas.core.loading.document import OVERLAY, Document, Finding, Refused
from fracas.core.loading.house_rules import house_rules_findings, is_house_rules
from fracas.core.loading.loader import Loaded, is_an_encounter
from fracas.core.loading.reader import Reader
from fracas.core.model.keys.fields import fold_key


class Checker:
    """Collects the findings of one run. `party` and `settings` are `--party` and `--set`."""

    def __init__(self, tracked: Tracked | None, party: str | None, settings: Sequence[str]) -> None:
        self._documents = _TrackedDocuments(tracked) if tracked else DocumentCache()
        self._party = party
        self._settings = settings
        self._rosters: dict[str, str] = {}
        self._tables = _TableChecks(self._documents)
        self._findings: list[Finding] = []
        self.files: list[str] = []
        """Those that have been checked."""
        self.balance: dict[str, dict[str, float]] = {}

    def report_shut_folder(self, error: OSError) -> None:
        folder = error.filename.removeprefix(f".{os.sep}")
        self._findings.append(_unreadable(folder, f"cannot look in this folder: {reason(error)}."))

    def find_rosters(self, files: Sequence[str]) -> None:
        if self._party is None:
            self._rosters = rosters_of_rooms(files, self._documents)

    def check(self, file: str, run: Runner | None, *, named: bool) -> None:
        """Check a file, unless it is no encounter and was only found in a folder."""
        try:
            document = _open(self._documents, file)
            if not named and not is_an_encounter(document):
                return
            if is_house_rules(document):
                self._findings += house_rules_findings(document, self._documents.include)
                self._tables.check_dice([document])
            else:
                self._check_encounter(file, document, run)
        except Refused as refused:
            self._findings += _located(refused.findings, file)
        self.files.append(file)

    def _check_encounter(self, file: str, document: Document, run: Runner | None) -> None:
        roster = self._party or self._rosters.get(file)
        files = CampaignFiles(roster or file, self._documents)
        loaded = as_written(files, file if roster else None, self._settings).loaded
        self._tables.check_encounter(document, loaded, files)
        reviewed = review(loaded, run)
        self._findings += _located(reviewed.findings, document.name)
        if reviewed.balance:
            self.balance[file] = reviewed.balance

    def findings(self, paths: Sequence[str]) -> list[Finding]:
        """Return each finding once, in order. `paths` are those that the command was given."""
        saved_fights = _ownerless_fights(paths, self.files, self._documents)
        return sorted({*self._findings, *self._tables.findings(), *saved_fights})


def _located(findings: Iterable[Finding], file: str) -> Iterator[Finding]:
    """Point at the file itself for a fault in what `--set` gave, or in a sheet that joined."""
    for finding in findings:
        yield finding._replace(path=file, line=1, column=1) if finding.path == OVERLAY else finding


def _ownerless_fights(
    paths: Sequence[str], files: Sequence[str], documents: DocumentCache
) -> Iterator[Finding]:
    """Warn of each saved fight whose own file has gone, in a folder that is searched."""
    folders = {os.path.dirname(file) for file in files if is_on_disk(file)}
    for folder in folders:
        beside = [file for file in files if os.path.dirname(file) == folder]
        unsaved = (file for file in beside if not os.path.exists(saved_path(file)))
        rosters = [file for file in unsaved if is_a_roster(file, documents)]
        if rosters or not set(beside) <= set(paths):
            for path, advice in ownerless_fights(folder, rosters):
                yield Finding(path, 1, 1, "warning", "saved-fight", advice)


class _TableChecks:
    """Checks the random tables of each file."""

    def __init__(self, documents: DocumentCache) -> None:
        self._include = documents.include
        self._warnings: list[Finding] = []
        self._row_faults: dict[str, list[Finding]] = {}
        self._bestiaries: set[str] = set()

    def check_dice(self, sources: Sequence[Document]) -> None:
        from fracas.core.analysis.table_review import table_warnings

        self._warnings += table_warnings(sources, self._include)

    def check_encounter(self, document: Document, loaded: Loaded, files: CampaignFiles) -> None:
        """Check the tables that an encounter can roll on, and try their rows as `add` would."""
        sources = files.sources(loaded.overlay)
        keys = {fold_key(key) for source in sources for key in source.tree}
        if not keys & {"tables", "bestiary"}:
            return
        from fracas.core.analysis.table_review import newcomer_faults
        from fracas.core.loading.bestiaries import open_bestiaries

        self.check_dice(sources)
        self._row_faults[document.identity] = list(newcomer_faults(loaded, files))
        if document.identity not in self._bestiaries:
            named = open_bestiaries(Reader(), [document], self._include)[1:]
            self._bestiaries.update(bestiary.identity for bestiary in named)

    def findings(self) -> Iterator[Finding]:
        """A bestiary's rows may name sheets that only the files which use it can see."""
        yield from self._warnings
        for file, faults in self._row_faults.items():
            if file not in self._bestiaries:
                yield from faults


class _TrackedDocuments(DocumentCache):
    """Refuses a file on disk that a commit would lack."""

    def __init__(self, tracked: Tracked) -> None:
        super().__init__()
        self._tracked = tracked

    def _open(self, path: str, name: str) -> Document:
        if os.path.exists(path) and is_on_disk(name):
            self._tracked.require(path)
        return super()._open(path, name)


def _open(opened: DocumentCache, file: str) -> Document:
    try:
        return opened.argument(file)
    except Unreadable as error:
        raise Refused([_unreadable(file, f"{error}.")]) from None


def _unreadable(path: str, message: str) -> Finding:
    return Finding(path, 1, 1, "error", "unreadable", message)

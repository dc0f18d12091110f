"""`check`: every fault in every file, in one run."""

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

import typer

from fracas.cli.fight.saving.campaign_files import CampaignFiles
from fracas.cli.files.exclusions import Exclusions
from fracas.cli.files.reading import STDIN, DocumentCache, is_on_disk, reason
from fracas.cli.files.repository import Tracked, from_root
from fracas.cli.files.rooms import ownerless_fights, saved_path
from fracas.cli.files.rosters import is_a_roster, rosters_of_rooms
from fracas.cli.files.searching import files_in, refuse_far_matches
from fracas.cli.options import (
    Jobs,
    Json,
    Quiet,
    Settings,
    choice,
    in_batch,
    refuse_in_batch,
    switch,
    wants_json,
    wants_text,
)
from fracas.cli.output.progress import Progress
from fracas.cli.output.results import envelope, json_line
from fracas.cli.output.streams import counted, note, printable, say
from fracas.cli.workers.pool import Workers
from fracas.core.analysis.review import review
from fracas.core.campaign.campaign import Campaign
from fracas.core.campaign.sheets import Sheets
from fracas.core.errors import FracasError, Unreadable, listed
from fracas.core.loading.document import OVERLAY, Document, Finding, Refused
from fracas.core.loading.house_rules import house_rules_findings, is_house_rules
from fracas.core.loading.loader import Loaded, is_an_encounter, load
from fracas.core.loading.reader import Reader
from fracas.core.model.keys.fields import Choice, fold_key
from fracas.core.saving.snapshot import Snapshot

_FORMAT = Choice("How to print the findings.", ("text", "json", "github"))


def check(
    ctx: typer.Context,
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH]...", help="Files and folders; this folder by default."),
    ] = None,
    format: Annotated[str, choice(_FORMAT)] = "text",
    strict: Annotated[bool, switch("Fail on warnings too.", "--strict")] = False,
    exclude: Annotated[
        list[str] | None,
        typer.Option(
            "--exclude",
            metavar="PATTERN",
            help="Leave out what matches, as a line of .gitignore would. Repeatable.",
        ),
    ] = None,
    only_tracked: Annotated[
        bool,
        switch(
            "Check only files that git tracks. Referring to any other is an error.", "--tracked"
        ),
    ] = False,
    allow_empty: Annotated[
        bool, switch("Pass if there is no encounter file to check.", "--allow-empty")
    ] = False,
    party: Annotated[
        str | None,
        typer.Option("--party", metavar="FILE", help="Check each room with this file's party."),
    ] = None,
    settings: Settings = None,
    no_expect: Annotated[bool, switch("Skip the simulations of [expect].", "--no-expect")] = False,
    jobs: Jobs = None,
    as_json: Json = False,
    quiet: Quiet = False,
) -> int:
    """Report every fault in encounter files.

    fracas check @ford
    fracas new tnt vault.toml
    fracas check . --strict --format github
    """
    paths = paths or ["."]
    refuse_in_batch(ctx, {"-": "-" in (*paths, party)})
    if in_batch(ctx):
        refuse_far_matches(paths)
    findings: list[Finding] = []
    tracked = Tracked() if only_tracked else None
    documents = _TrackedDocuments(tracked) if tracked else DocumentCache()
    found = files_in(
        paths, Exclusions(exclude or ()), tracked, lambda error: findings.append(_shut(error))
    )
    rosters = {} if party else rosters_of_rooms(list(found), documents)
    files = []
    balance = {}
    tables = _TableChecks(documents)
    with (
        Progress("Checking", len(found)) as progress,
        Workers(jobs, lambda _: progress.advance(0)) as workers,
    ):
        for file, named in found.items():
            try:
                document = _open(documents, file)
                if not named and not is_an_encounter(document):
                    continue
                if is_house_rules(document):
                    findings += house_rules_findings(document, documents.include)
                    tables.check_dice([document])
                else:
                    campaign_files = CampaignFiles(party or rosters.get(file) or file, documents)
                    room = file if party or file in rosters else None
                    loaded = _load(campaign_files, room, settings or ())
                    tables.check_encounter(document, loaded, campaign_files)
                    reviewed = review(loaded, None if no_expect else workers.run)
                    findings += _located(reviewed.findings, document.name)
                    if reviewed.balance:
                        balance[file] = reviewed.balance
            except Refused as refused:
                findings += _located(refused.findings, file)
            finally:
                progress.advance()
            files.append(file)
    findings += _ownerless_fights(paths, files, documents)
    if not (files or findings or allow_empty):
        raise FracasError(f"found no encounter file in {listed(paths, 'and')}")

    findings = sorted({*findings, *tables.findings()})
    errors = sum(finding.severity == "error" for finding in findings)
    as_json = as_json or format == "json"
    if wants_text(ctx, as_json or quiet):
        for finding in findings:
            if format == "github":
                print(_annotation(finding))
            else:
                say(str(finding))
        counts = f"{counted(errors, 'error')}, {counted(len(findings) - errors, 'warning')}"
        summary = f"Checked {counted(len(files), 'file')}: {counts if findings else 'no faults'}."
        (say if in_batch(ctx) else note)(summary)
    if wants_json(ctx, as_json):
        keys = {"files": files, "findings": list(map(_finding_keys, findings))}
        print(json_line(envelope("check", {**keys, "balance": balance})))
    return int(bool(findings if strict else errors))


def _load(files: CampaignFiles, room: str | None, settings: Sequence[str]) -> Loaded:
    """Load a file, or a `room` as that file's party would find it. No saved fight counts."""
    loaded = load(files.document, files.include)
    if room is None and not settings:
        return loaded
    from fracas.cli.fight.saving.what_if import after_setting, in_a_fresh_room

    campaign = Campaign(Sheets(loaded, files.load), Snapshot())
    if room is not None:
        campaign = in_a_fresh_room(campaign, files, room)
    return after_setting(campaign, files, settings).sheets.loaded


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


def _finding_keys(finding: Finding) -> dict[str, object]:
    keys = finding._asdict()
    if not finding.unknown:
        del keys["unknown"], keys["choices"]
    return keys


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


def _shut(error: OSError) -> Finding:
    folder = error.filename.removeprefix(f".{os.sep}")
    return _unreadable(folder, f"cannot look in this folder: {reason(error)}.")


def _annotation(finding: Finding) -> str:
    """A workflow command, escaped as GitHub specifies."""

    def escaped(text: str, special: str) -> str:
        return printable("".join(f"%{ord(c):02X}" if c in special else c for c in text))

    file = finding.path
    if file != STDIN and is_on_disk(file):
        file = from_root(file)
    # GitHub pins only ten annotations a step to their lines, and logs the bare message of the rest.
    message = escaped(f"{file}:{finding.line}:{finding.column}: {finding.message}", "%\r\n")
    path = escaped(file, "%\r\n:,")
    place = f"file={path},line={finding.line},col={finding.column}"
    return f"::{finding.severity} {place},title={finding.code}::{message}"

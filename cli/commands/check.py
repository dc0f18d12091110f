"""`check`: every fault in every file, in one run."""

from typing import Annotated

import typer

from fracas.cli.answers import print_answer
from fracas.cli.commands.checker import Checker
from fracas.cli.files.exclusions import Exclusions
from fracas.cli.files.reading import STDIN, is_on_disk
from fracas.cli.files.repository import Tracked, from_root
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
)
from fracas.cli.output.progress import Progress
from fracas.cli.output.streams import counted, note, printable, say
from fracas.cli.workers.pool import Workers
from fracas.core.errors import FracasError, listed
from fracas.core.loading.document import Finding
from fracas.core.model.keys.fields import Choice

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
    tracked = Tracked() if only_tracked else None
    checker = Checker(tracked, party, settings or ())
    found = files_in(paths, Exclusions(exclude or ()), tracked, checker.report_shut_folder)
    checker.find_rosters(list(found))
    with (
        Progress("Checking", len(found)) as progress,
        Workers(jobs, lambda _: progress.advance(0)) as workers,
    ):
        for file, named in found.items():
            checker.check(file, None if no_expect else workers.run, named=named)
            progress.advance()
    findings = checker.findings(paths)
    if not (checker.files or findings or allow_empty):
        raise FracasError(f"found no encounter file in {listed(paths, 'and')}")

    as_json = as_json or format == "json"
    errors = sum(finding.severity == "error" for finding in findings)
    counts = f"{counted(errors, 'error')}, {counted(len(findings) - errors, 'warning')}"
    summary = (
        f"Checked {counted(len(checker.files), 'file')}: {counts if findings else 'no faults'}."
    )

    def print_text() -> None:
        for finding in findings:
            if format == "github":
                print(_annotation(finding))
            else:
                say(str(finding))
        if wants_json(ctx, as_json):
            say(summary)
        else:
            note(summary)

    keys = {
        "files": checker.files,
        "findings": list(map(_finding_keys, findings)),
        "balance": checker.balance,
    }
    print_answer(
        ctx, as_json=as_json, quiet=quiet, print_text=print_text, keys=keys, quiet_lines=()
    )
    return int(bool(findings if strict else errors))


def _finding_keys(finding: Finding) -> dict[str, object]:
    keys = finding._asdict()
    if not finding.unknown:
        del keys["unknown"], keys["choices"]
    return keys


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

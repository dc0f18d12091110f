"""Faults in a file, each at its line and column."""

from collections.abc import Sequence
from typing import NamedTuple

from fracas.core.errors import Code, FracasError, Severity


class Finding(NamedTuple):
    path: str
    line: int
    column: int
    severity: Severity
    code: Code
    message: str

    def __str__(self) -> str:
        place = f"{self.path}:{self.line}:{self.column}"
        return f"{place}: {self.severity}: {self.message} [{self.code}]"


class Refused(FracasError):
    """A file that cannot be used. Its message is the first of its errors."""

    located = True

    def __init__(self, findings: Sequence[Finding]) -> None:
        more = f" (and {len(findings) - 1:,} more: `fracas check` lists them all)"
        super().__init__(f"{findings[0]}{more if len(findings) > 1 else ''}")
        self.findings = findings

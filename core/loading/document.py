"""Parsing a file into a tree of values, and placing faults in it by line and column."""

import json
import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, NoReturn

import tomli

from fracas.core.errors import Code, FracasError, Severity, Unknown, quoted
from fracas.core.model.keys.fields import read_decimal


class Finding(NamedTuple):
    path: str
    line: int
    column: int
    severity: Severity
    code: Code
    message: str
    unknown: Unknown | Literal[""] = ""
    choices: tuple[str, ...] = ()

    def as_error(self) -> FracasError:
        """Make an error of the message alone, for a fault in what was typed."""
        return FracasError(self.message, unknown=self.unknown or None, choices=self.choices)

    def __str__(self) -> str:
        place = f"{self.path}:{self.line}:{self.column}"
        return f"{place}: {self.severity}: {self.message} [{self.code}]"


class Refused(FracasError):
    """The error for a file that cannot be used. Its message shows the first finding."""

    located = True

    def __init__(self, findings: Sequence[Finding]) -> None:
        more = f" (and {len(findings) - 1:,} more: `fracas check` lists them all)"
        first = findings[0]
        message = f"{first}{more if len(findings) > 1 else ''}"
        super().__init__(message, unknown=first.unknown or None, choices=first.choices)
        self.code = first.code
        self.findings = findings


if TYPE_CHECKING:
    from fracas.core.loading.locator import Offsets, Where

MAX_BYTES = 4 * 1024 * 1024
MAX_NESTING = 50
MAX_COMBATANTS = 10_000
TOO_MANY_COMBATANTS = f"past the limit of {MAX_COMBATANTS:,} combatants."

OVERLAY = "(the saved changes)"
"""The name of the documents that hold what `add` and `set` gave."""

_TOO_DEEP = f"past the limit of {MAX_NESTING} levels of nesting."
_DOTTED_KEY = r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){8,}+[=\]]?"""
_CURLY = "[\u201c\u201d\u2018\u2019]"
_CURLY_HINT = ' Replace the curly quotes with straight ones (").'
_TABLE_HEADER = r"(?m)^[ \t]*+\["
_TABLE_OF_A_SIDE = r"(?im)^\[\[(?:party|foes)\]\]"
_LIST_OF_A_SIDE = r"(?im)^(?:party|foes) *= *\[(?:[\s,]*+\{[^{}]*+\})++"


class Document:
    """A parsed file. `name` is for messages; `identity` is the same by any path to the file."""

    table: str | None = None
    """For a file that is one random table, and not TOML, the table's name."""

    def __init__(self, name: str, tree: dict[str, Any], text: str = "", identity: str = "") -> None:
        self.name = name
        self.tree = tree
        self.text = text
        self.identity = identity or name

    def finding(
        self,
        where: "Where",
        message: str,
        code: Code,
        *,
        key: bool = False,
        severity: Severity = "error",
    ) -> Finding:
        """Make a finding at a value or its `key`, or at the nearest parent that is in the file."""
        while where and where not in self._offsets:
            where = where[:-1]
            key = True
        offset = self._offsets.get(where, (0, 0))[not key]
        line = bisect_right(self._line_starts, offset)
        column = offset - self._line_starts[line - 1] + 1
        return Finding(self.name, line, column, severity, code, message)

    @cached_property
    def _offsets(self) -> "Offsets":
        from fracas.core.loading.locator import offsets

        return offsets(self.text, is_json=_is_json(self.text))

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]


BUNDLED = Document("the bundled catalogs", {})
"""Including a game's key from this document gives that game's bundled catalog."""


def read_document(content: bytes, name: str, identity: str = "") -> Document:
    text = decode(content, name)
    tree = _parse_json(text, name) if _is_json(text) else _parse_toml(text, name)
    level: list[Any] = [tree]
    for _ in range(MAX_NESTING):
        values = (v for node in level for v in (node.values() if isinstance(node, dict) else node))
        level = [value for value in values if isinstance(value, dict | list)]
    if level:
        _refuse(name, _TOO_DEEP, "limit")
    return Document(name, tree, text, identity)


def decode(content: bytes, name: str) -> str:
    """Turn a file's bytes into text, from UTF-8 or the UTF-16 that Windows' own shell writes."""
    try:
        return _with_newlines(content.decode(json.detect_encoding(content)))
    except UnicodeDecodeError as error:
        before = _with_newlines(error.object[: error.start].decode(error.encoding, "replace"))
        message = "this line is not UTF-8: save the file as UTF-8."
        _refuse(name, message, "encoding", before.count("\n") + 1)


def _with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _is_json(text: str) -> bool:
    return text.lstrip()[:1] == "{"


def _refuse(name: str, message: str, code: Code, line: int = 1, column: int = 1) -> NoReturn:
    raise Refused([Finding(name, line, column, "error", code, message)])


def _is_overcrowded(text: str) -> bool:
    """Check cheaply, before parsing, for too many combatants. The loader counts exactly."""
    if text.count("[[") + text.count("{") <= MAX_COMBATANTS:
        return False
    top_level = re.split(_TABLE_HEADER, text, maxsplit=1)[0]
    inline = sum(side.count("{") for side in re.findall(_LIST_OF_A_SIDE, top_level))
    return inline + len(re.findall(_TABLE_OF_A_SIDE, text)) > MAX_COMBATANTS


def _parse_toml(text: str, name: str) -> dict[str, Any]:
    # The parser is slow on a long file and quadratic on a long dotted key: refuse those first.
    if _is_overcrowded(text):
        _refuse(name, TOO_MANY_COMBATANTS, "limit")
    if text.count(".") > MAX_NESTING:
        for key in re.finditer(_DOTTED_KEY, text):
            if key[0].count(".") > (MAX_NESTING if key[0][-1] in "=]" else 20 * MAX_NESTING):
                _refuse(name, _TOO_DEEP, "limit", text.count("\n", 0, key.start()) + 1)
    try:
        return tomli.loads(text, parse_float=read_decimal)
    except tomli.TOMLDecodeError as error:
        lines = text.split("\n")
        message = error.msg
        line = error.lineno
        column = error.colno
        message = f"not valid TOML: {message[:1].lower()}{message[1:200]}."
        findings = [
            Finding(
                name, line, column, "error", "syntax", message + _hint(lines[line - 1], message)
            )
        ]
        if _CURLY_HINT in findings[0].message:
            # The parser stops at the first curly quote, so report those on later lines too.
            later = enumerate(
                (re.search(rf"=\s*({_CURLY})", text) for text in lines[line:]), line + 1
            )
            first = findings[0]
            findings += [first._replace(line=n, column=at.start(1) + 1) for n, at in later if at]
        raise Refused(findings) from None
    except RecursionError:
        _refuse(name, _TOO_DEEP, "limit")
    except ValueError:
        _refuse_long_number(text, name)


def _parse_json(text: str, name: str) -> dict[str, Any]:
    def table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if found.setdefault(key, value) is not value and found[key] != value:
                line = text.count("\n", 0, max(0, text.rfind(f'"{key}"'))) + 1
                _refuse(name, f"the key {quoted(key)} is given twice.", "syntax", line)
        return found

    try:
        tree: dict[str, Any] = json.loads(text, object_pairs_hook=table, parse_float=read_decimal)
    except json.JSONDecodeError as error:
        message = f"not valid JSON: {error.msg[:1].lower()}{error.msg[1:].removesuffix(' at')}."
        _refuse(name, message, "syntax", error.lineno, error.colno)
    except RecursionError:
        _refuse(name, _TOO_DEEP, "limit")
    except ValueError:
        _refuse_long_number(text, name)
    return tree


def _refuse_long_number(text: str, name: str) -> NoReturn:
    long = re.search(r"[0-9_]{600}", text)
    line = text.count("\n", 0, long.start()) + 1 if long else 1
    _refuse(name, "a number here is far past the limit of 1,000,000.", "limit", line)


def _hint(line: str, message: str) -> str:
    if re.search(_CURLY, line):
        return _CURLY_HINT
    if re.search("[\u00a0\u3000\u200b\ufeff]", line):
        return " The line holds a no-break or invisible space: retype it."
    if line.lstrip().startswith("```"):
        return " Delete the ``` lines that were copied with it."
    if "cannot overwrite" in message or "cannot declare" in message:
        return " Start each combatant with [[party]] or [[foes]], and give each key once."
    if re.match(r"\s*[\w.-]+(?: +[\w.-]+)+ *=|\s*(?:\w\.)+ *=", line):
        return ' A key with spaces or dots needs quotes, as in "flee at" = 3.'
    if re.match(r"\s*[\w-]+\s*:", line):
        return " Write key = value, not key: value."
    if re.match(r"\s*[\w-]+\s*=\s*0\d+\s*$", line):
        return " A number cannot start with 0."
    if re.match(r"""\s*[\w-]+\s*=\s*[^\s"'\[{]""", line):
        return ' Text and dice need quotes, as in weapon = "3d+4".'
    if "\\" in line:
        return " For a backslash, write two, or use 'single quotes'."
    return ""

"""Opening encounter files: by path, from stdin, as bundled examples, and as includes."""

import os
import re
import stat

import fracas.encounters
from fracas.cli.files.confinement import is_near, too_far
from fracas.cli.files.stdin import standard_input
from fracas.core.errors import FracasError, NoSuchFile, Unreadable, listed, quoted, suggestion
from fracas.core.loading.document import (
    BUNDLED,
    MAX_BYTES,
    Document,
    Finding,
    Refused,
    decode,
    read_document,
)

STDIN = "<stdin>"
SAVED_SUFFIX = ".state.toml"
EXAMPLES = os.path.dirname(fracas.encounters.__file__)

_CSV = (".csv", ".tsv")
_TABLES = (*_CSV, ".md", ".markdown")
# A JSON object, or a line that gives a key its value.
_TOML_OR_JSON = r"""(?m)\A\s*+\{\s*+["}]|^[ \t]*+(?:[^\W\d][\w."'-]*+|"[^"\n]*+")[ \t]*+="""


def example_names() -> list[str]:
    return sorted(name[:-5] for name in os.listdir(EXAMPLES) if name.endswith(".toml"))


def adventure_names() -> list[str]:
    """List the bundled adventures, each of which is a folder."""
    return sorted(name for name in os.listdir(EXAMPLES) if name.isalpha())


def is_on_disk(argument: str) -> bool:
    """Whether a FILE argument is a path, and neither stdin nor a bundled example."""
    return argument != "-" and example_meant(argument) is None


def example_meant(argument: str) -> str | None:
    """Return the example that `@ford` names. Bare `ford` works too, as PowerShell eats the `@`."""
    if os.path.lexists(argument):
        return None
    if argument.startswith("@"):
        return argument[1:].lower().removesuffix(".toml")
    # If the GM has a ford.toml here, `ford` is more likely a typo for that.
    if argument.lower() in example_names() and not os.path.exists(f"{argument}.toml"):
        return argument.lower()
    return None


def no_such_file_hint(path: str) -> str:
    meant = f"{path}.toml"
    return f". Did you mean {quoted(meant)}?" if os.path.isfile(meant) else ""


def relative(path: str, start: str = os.curdir) -> str:
    """Return `path` relative to `start`, or absolute if it is on another drive."""
    try:
        return os.path.relpath(path, start)
    except ValueError:
        return os.path.abspath(path)


def is_same_file(first: str, second: str) -> bool:
    """Compare files on disk, not by name, so that case and links do not matter."""
    try:
        return os.path.samefile(first, second)
    except (OSError, ValueError):
        return False


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def read_bytes(path: str, limit: int = MAX_BYTES + 1) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(limit)
    except OSError as error:
        kind = Unreadable if os.path.lexists(path) else NoSuchFile
        hint = no_such_file_hint(path)
        raise kind(f'cannot read "{path[:300]}": {reason(error)}{hint}') from None


class DocumentCache:
    """Opens each file once, however many others include it."""

    def __init__(self, *, for_tables: bool = False) -> None:
        """If `for_tables`, stdin and any file but a .toml or .json may be plain lines."""
        self._for_tables = for_tables
        self._documents: dict[str, Document | Refused] = {}
        self._folders: dict[str, str] = {}
        self._stdin: bytes | None = None

    @property
    def paths(self) -> list[str]:
        """The real path of every file that was opened."""
        return list(self._documents)

    def argument(self, argument: str) -> Document:
        if argument == "-":
            if self._stdin is None:
                self._stdin = standard_input().read(MAX_BYTES + 1)
            return self._parse(self._stdin, STDIN, STDIN)
        if (name := example_meant(argument)) is None:
            return self._open(argument, argument)
        if name not in (names := example_names()):
            hint = suggestion(name, names) or f" There are {listed(names, 'and')}."
            raise FracasError(f"no bundled example is called {quoted(name)}.{hint}")
        return self._open(os.path.join(EXAMPLES, f"{name}.toml"), f"@{name}")

    def include(self, name: str, within: Document, near: str | None = None) -> Document:
        """Open an included file, relative to the document that names it.

        `near` is the FILE of a line of `batch`, if `name` was typed on that line.
        """
        if within is BUNDLED:
            from fracas.cli.files.bundled import open_bundled

            return open_bundled(name, within)
        path = os.path.join(self._folders.get(within.identity, ""), name)
        if not os.path.exists(path):
            path = path.replace("\\", "/")
        if near is not None and not is_near(path, near):
            raise too_far(name)
        # Reading a device or a pipe could block for ever.
        if os.path.exists(path) and not stat.S_ISREG(os.stat(path).st_mode):
            raise FracasError(f"cannot read {quoted(name)}: not an ordinary file")
        return self._open(path, os.path.normpath(path))

    def _open(self, path: str, name: str) -> Document:
        if "\0" in path or not _encodable(path):
            raise FracasError(f"{quoted(path)} is not a possible name for a file")
        identity = os.path.realpath(path)
        if identity not in self._documents:
            self._folders[identity] = os.path.dirname(path)
            try:
                self._documents[identity] = self._parse(read_bytes(path), name, identity)
            except Refused as refused:
                self._documents[identity] = refused
        document = self._documents[identity]
        if isinstance(document, Refused):
            raise document
        return document

    def _parse(self, content: bytes, name: str, identity: str) -> Document:
        if len(content) > MAX_BYTES:
            message = f"past the limit of {MAX_BYTES >> 20} MB for a file."
            raise Refused([Finding(name, 1, 1, "error", "limit", message)])
        stem, suffix = os.path.splitext(os.path.basename(name))
        suffix = suffix.lower()
        if suffix in (".toml", ".json") or not (self._for_tables or suffix in (*_TABLES, ".txt")):
            return read_document(content, name, identity)
        text = decode(content, name)
        # Notepad saves an encounter as cave.toml.txt.
        if suffix not in _TABLES and re.search(_TOML_OR_JSON, text):
            return read_document(content, name, identity)
        from fracas.core.loading.table_files import TableDocument

        table = "table" if name == STDIN else stem
        return TableDocument(name, table, text, identity, is_csv=suffix in _CSV)


def _encodable(path: str) -> bool:
    try:
        os.fsencode(path)
    except UnicodeEncodeError:
        return False
    return True

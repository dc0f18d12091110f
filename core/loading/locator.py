"""Finding each key's offset in a file's text, which the TOML and JSON parsers do not report."""

import json
import re
from collections import Counter

import tomli

Where = tuple[str | int, ...]
"""The keys and list indexes that lead to a value."""
Offsets = dict[Where, tuple[int, int]]
"""For each path, the offset of its key and the offset of its value."""

_STRING = (
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}'
    r"|'''(?:[^']++|'(?!''))*+'{3,5}"
    r'|"(?:[^"\\]++|\\.)*+"'
    r"|'[^']*+'"
)
_TOKEN = re.compile(rf"#[^\n]*|({_STRING}|[\[\]{{}},=:.\n]|[^\s\[\]{{}},=:.#\"']+)", re.DOTALL)


def offsets(text: str, *, is_json: bool) -> Offsets:
    """Find the offset of every key and value in well-formed TOML or JSON."""
    walk = _Walk(text, is_json)
    if is_json:
        walk.skip("\n")
        walk.value((), walk.offset)
    else:
        walk.toml()
    return walk.found


class _Walk:
    def __init__(self, text: str, is_json: bool) -> None:
        self._tokens = ((m[1], m.start()) for m in _TOKEN.finditer(text) if m[1])
        self._is_json = is_json
        self.found: Offsets = {}
        self.advance()

    def advance(self) -> None:
        self.token, self.offset = next(self._tokens, ("", 0))

    def skip(self, *tokens: str) -> None:
        while self.token in tokens:
            self.advance()

    def toml(self) -> None:
        table: Where = ()
        lengths: Counter[Where] = Counter()
        while self.token:
            if self.token == "\n":
                self.advance()
            elif self.token != "[":
                self.pair(table)
            else:
                start = self.offset
                self.advance()
                is_list = self.token == "["
                self.skip("[")
                *parents, last = self.key()
                table = ()
                for part in parents:
                    table += (part,)
                    self.found.setdefault(table, (start, start))
                    table += (lengths[table] - 1,) if lengths[table] else ()
                table += (last,)
                self.found.setdefault(table, (start, start))
                if is_list:
                    lengths[table] += 1
                    table += (lengths[table] - 1,)
                    self.found[table] = (start, start)
                self.skip("]")

    def key(self) -> list[str]:
        parts = []
        while self.token not in ("=", ":", "]", ""):
            if self.token not in (".", "\n"):
                parts.append(self._unquoted(self.token))
            self.advance()
        return parts

    def _unquoted(self, token: str) -> str:
        if "\\" in token and token[0] == '"':
            return str(json.loads(token) if self._is_json else tomli.loads(f"k={token}")["k"])
        return token[1:-1] if token[0] in "\"'" else token

    def pair(self, table: Where) -> None:
        start = self.offset
        for part in self.key():
            table += (part,)
            self.found.setdefault(table, (start, start))
        self.advance()
        self.skip("\n")
        self.value(table, start)

    def value(self, where: Where, key_start: int) -> None:
        self.found[where] = (key_start, self.offset)
        closing = {"[": "]", "{": "}"}.get(self.token)
        if closing is None:
            while self.token not in (",", "]", "}", "\n", ""):
                self.advance()
            return
        self.advance()
        self.skip("\n")
        index = 0
        while self.token not in (closing, ""):
            if closing == "}":
                self.pair(where)
            else:
                self.value((*where, index), self.offset)
            index += 1
            self.skip(",", "\n")
        self.advance()

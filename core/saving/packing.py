"""Packing each table into one line of text, which a saved fight can keep without parsing it."""

import binascii
import re
from collections.abc import Iterator, Sequence
from typing import Any

from fracas.core.errors import FracasError
from fracas.core.model.keys.fields import Field

_RATIO = 60
"""Packed lines unpack to at most this many times their length, and `_SLACK` bytes more."""
_SLACK = 16 << 20


def pack(table: dict[str, Any]) -> str:
    """Encode a table as JSON, compress it with zlib, and return it in Base64."""
    import json
    import zlib

    text = json.dumps(table, separators=(",", ":")).encode()
    packed = zlib.compress(text)
    if len(text) > _RATIO * len(packed):
        # Compress less, or enough lines like this would exceed the limit in `unpack_all`.
        packer = zlib.compressobj(strategy=zlib.Z_HUFFMAN_ONLY)
        packed = packer.compress(text) + packer.flush()
    return binascii.b2a_base64(packed, newline=False).decode()


def unpack(line: str) -> dict[str, Any] | None:
    return next(unpack_all([line]))


def unpack_all(lines: Sequence[str]) -> Iterator[dict[str, Any] | None]:
    """Yield each line's table, or None if the line is damaged or unpacks past the limit."""
    import json
    import zlib

    room = _SLACK + _RATIO * sum(map(len, lines))
    for line in lines:
        try:
            unpacker = zlib.decompressobj()
            text = unpacker.decompress(binascii.a2b_base64(line), max(1, room))
            room -= len(text)
            table = json.loads(text) if unpacker.eof else None
        except (ValueError, RecursionError, zlib.error):
            table = None
        yield table if isinstance(table, dict) else None


class PackedLines(Field):
    expects = "lines of Base64"
    stand_in = ()

    def read(self, raw: object) -> tuple[str, ...]:
        if isinstance(raw, tuple):
            return raw  # The file's reader has already split the lines.
        # The Base64 alphabet, and the space between lines.
        if not isinstance(raw, str) or not re.fullmatch(r"[A-Za-z0-9+/= \t\n]*+", raw):
            raise FracasError(f"must be {self.expects}, as fracas wrote them.")
        return tuple(raw.split())

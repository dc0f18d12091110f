"""A long session keeps few copies of its saved fight in memory."""

import gc

import pytest

from fracas.cli.fight.saving import saved_file

from campaigns import start
from support import run


@pytest.mark.parametrize(
    ("command", "line"),
    [("play h.toml", "give party 1 gold"), ("batch", "give h.toml party 1 gold")],
)
def test_the_copies_that_earlier_commands_read_are_freed(command, line, monkeypatch):
    start("tnt", "note hello")
    monkeypatch.setattr(saved_file, "_BYTES_BETWEEN_COLLECTIONS", 15_000)
    gc.collect()
    gc.disable()
    try:
        assert run(command, f"{line}\n" * 30).code == 0
        copies = sum(type(thing) is saved_file.SavedFile for thing in gc.get_objects())
    finally:
        gc.enable()
    assert copies < 10

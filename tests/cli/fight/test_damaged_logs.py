"""A saved fight's packed lines, when they are damaged or too large."""

import base64
import json
import tomllib
import zlib
from pathlib import Path

import pytest

from support import DUEL, answer, refusal, run, write

SAVED = Path("e.state.toml")


def packed(text):
    return base64.b64encode(zlib.compress(text.encode(), 9)).decode()


def swap(line, new):
    SAVED.write_text(SAVED.read_text().replace(f"{line}\n", f"{new}\n" if new else ""))


@pytest.fixture
def lines():
    write("e.toml", DUEL)
    for points in "123":
        run(f"hurt e.toml bo {points}")
    return tomllib.loads(SAVED.read_text())["log"].split()


def entry(line):
    return json.loads(zlib.decompress(base64.b64decode(line)))


def test_a_line_that_unpacks_past_the_limit_is_refused(lines):
    swap(lines[1], packed(json.dumps(entry(lines[1]) | {"verdict": " " * 30_000_000})))
    assert "entry 2" in refusal("log e.toml")


@pytest.mark.parametrize("key", ["command", "round", "events", "seed", "lines", "verdict"])
@pytest.mark.parametrize("wrong", [{"a": 1}, 1.5])
def test_an_entry_with_a_wrong_type_is_refused(lines, key, wrong):
    swap(lines[1], packed(json.dumps(entry(lines[1]) | {key: wrong})))
    assert "entry 2" in refusal("log e.toml")


@pytest.mark.parametrize("wrong", [[["Bo"]], [1], [["Bo", 2, ""]]])
def test_an_entry_with_a_wrong_line_is_refused(lines, wrong):
    swap(lines[1], packed(json.dumps(entry(lines[1]) | {"lines": wrong})))
    assert "entry 2" in refusal("log e.toml --markdown")


@pytest.mark.parametrize(("deleted", "left"), [(0, [2]), (1, [1]), (2, [1, 2])])
def test_undo_finds_its_place_after_a_line_is_deleted(lines, deleted, left):
    swap(lines[deleted], "")
    run("hurt e.toml bo 4")
    run("undo e.toml")
    run("undo e.toml")
    assert [each["events"][0]["amount"] for each in answer("log e.toml")["log"]] == left

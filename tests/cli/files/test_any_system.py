"""What Windows and its shells do to a file's name, and to a save."""

import errno
import os
from pathlib import Path

import pytest

from support import DUEL, answer, refusal, run, write

ROOM = {"system": "tnt", "foes": [{"name": "Imp", "mr": 5}]}


def test_an_example_needs_no_at_sign_unless_a_file_has_its_name():
    assert answer("show Ford")["title"] == answer("show @ford")["title"]
    assert run("check ford --no-expect").code == 0
    assert "use -o" in refusal("round ford -w")
    assert "no such file" in refusal("show ford.toml").replace("file not found", "no such file")
    write("ford.toml", DUEL)
    assert 'Did you mean "ford.toml"?' in refusal("show ford")
    write("ford", DUEL)
    assert answer("show ford")["title"] == "Duel"


def test_a_room_that_is_a_bare_example_is_found_again_from_anywhere():
    write("rooms/heroes.toml", DUEL)
    run("enter rooms/heroes.toml crypt")
    title = answer("show @crypt")["title"]
    write("crypt", DUEL)
    assert answer("show rooms/heroes.toml")["title"] == title


def test_a_room_on_another_drive_is_saved_by_its_whole_path(monkeypatch):
    def no_way(*_):
        raise ValueError("path is on mount 'D:', start on mount 'C:'")

    cave = write("far/cave.toml", ROOM).resolve()
    write("heroes.toml", DUEL)
    with monkeypatch.context() as patched:
        patched.setattr("os.path.relpath", no_way)
        assert run(["enter", "heroes.toml", str(cave)]).code == 0
        assert ROOM["foes"][0]["name"] in answer("show heroes.toml")["combatants"]
    assert cave.as_posix() in Path("heroes.state.toml").read_text(encoding="utf-8")


def refuse_to_replace(monkeypatch, times):
    replace, refusals = os.replace, [PermissionError(errno.EACCES, "Access is denied")] * times

    def held(*names):
        if refusals:
            raise refusals.pop()
        replace(*names)

    monkeypatch.setattr("os.replace", held)
    monkeypatch.setattr("time.sleep", lambda _: None)


@pytest.mark.parametrize(("times", "code", "con"), [(3, 0, 38), (99, 2, 39)])
def test_a_save_waits_a_while_for_a_scanner(monkeypatch, times, code, con):
    write("e.toml", DUEL)
    run("hurt e.toml bo 1")
    refuse_to_replace(monkeypatch, times)
    assert run("hurt e.toml bo 1").code == code
    assert answer("show e.toml")["combatants"]["Bo"]["con"] == con
    assert sorted(path.name for path in Path().iterdir()) == ["e.state.toml", "e.toml"]

"""A line of `batch` may hold other people's words, so it reaches only the files near FILE."""

import json
import os
import shlex
from pathlib import Path

import pytest

from support import DUEL, answer, run, write

PRIVATE = DUEL | {"title": "Private", "foes": [{"name": "Lich", "mr": 77}]}
ROOM = {"system": "tnt", "foes": [{"name": "Imp", "mr": 5}]}


@pytest.fixture(autouse=True)
def _in_the_bots_folder(monkeypatch):
    for name in ("private.toml", "bot-private/private.toml", "far/private.toml"):
        write(name, PRIVATE)
    for folder in ("bot", "game"):
        write(f"{folder}/e.toml", DUEL)
        write(f"{folder}/rooms/cave.toml", ROOM)
    monkeypatch.chdir("bot")


def reply(line):
    return json.loads(run("batch", json.dumps(shlex.split(line))).out)


def files():
    return {path: path.read_bytes() for path in Path("..").rglob("*") if path.is_file()}


def assert_too_far(line):
    before = files()
    assert "only paths under the working folder" in reply(line)["text"]
    assert files() == before


@pytest.mark.parametrize(
    "line", ["note e.toml hi", "round e.toml", "tnt fight e.toml", "roster e.toml"]
)
def test_no_file_is_replaced(line):
    kept = write("keep.txt", "mine")
    assert "drop --force" in reply(f"{line} --output=keep.txt --force")["text"]
    assert "another name" in reply(f"{line} --output=keep.txt")["text"]
    assert kept.read_text() == "mine"


@pytest.mark.parametrize(
    "line",
    [
        *("note e.toml hi --output=../x", "note e.toml hi -o../x", "round e.toml -qo ../x"),
        *("note -o ../x e.toml hi", "tnt round e.toml -o rooms/../../x", "roster e.toml -o ../x"),
        *("show e.toml --party ../private.toml", "show e.toml --party=../gone.toml"),
        *("check --party ../private.toml", "check e.toml ../far", "check e.toml **/../p*.toml"),
        *("simulate e.toml ../private.toml", "enter e.toml ../private", "enter e.toml ../gone"),
        *("add e.toml Lich from=../private.toml", "add e.toml Bob FROM=../private.toml#Lich"),
        *(r"add e.toml Lich 'from=..\private.toml'", "add e.toml Lich from=../gone.toml"),
        *("show e.toml --party ../bot-private/private.toml", "enter ../game/e.toml ../private"),
        *("note @ford hi -o ../x", "show ../game/e.toml --party ../far/private.toml"),
    ],
)
def test_a_path_that_leads_away_is_refused(line):
    assert_too_far(line)


def test_a_whole_path_that_leads_away_is_refused():
    private = shlex.quote(os.path.abspath("../private.toml"))
    for start in ("enter e.toml ", "show e.toml --party=", "add e.toml Lich from="):
        assert_too_far(start + private)


@pytest.mark.posix("symbolic links")
@pytest.mark.parametrize(
    "line",
    [
        *("note e.toml hi -o link/x", "note e.toml hi -o link/../x", "enter e.toml alias"),
        *("show e.toml --party alias.toml", "add e.toml Lich from=link/private.toml"),
        "check e.toml li*/*.toml",
    ],
)
def test_links_are_followed(line):
    os.symlink("../far", "link")
    os.symlink("../private.toml", "alias.toml")
    assert_too_far(line)


@pytest.mark.parametrize(
    "line",
    [
        *(
            "show e.toml --set goblin.from=../private.toml#Lich",
            "set e.toml bo from=../private.toml",
        ),
        *("show e.toml --set rules.from=../private.toml", "set e.toml rules from=../private.toml"),
        "sweep e.toml goblin.from=../private.toml#Lich,x -n 1",
    ],
)
def test_no_other_key_opens_a_file(line):
    assert "error" in reply(line)


@pytest.mark.parametrize("folder", [".", "../game"])
@pytest.mark.parametrize(
    "line",
    [
        *("note {0}/e.toml hi -o {0}/rooms/x.toml", "note {0}/e.toml hi -o x.toml"),
        *(
            "enter {0}/e.toml rooms/cave",
            "enter {0}/e.toml @crypt",
            "show {0}/e.toml --party @ford",
        ),
        *(
            "add {0}/e.toml Imp from=rooms/cave.toml",
            "simulate {0}/e.toml {0}/rooms/cave.toml -n 5",
        ),
        *("check {0}", "check {0} {0}/rooms/*.toml", "show {0}/e.toml --party e.toml"),
    ],
)
def test_paths_under_either_folder_are_taken(line, folder):
    assert "error" not in reply(line.format(folder))


def test_the_gms_own_files_may_name_any_path():
    tables = {"horrors": ["Lich from=../private.toml"]}
    write("e.toml", DUEL | {"party": "../private.toml", "tables": tables})
    assert answer("enter e.toml ../game/rooms/cave")["room"]
    assert set(reply("add e.toml horrors")["combatants"]) == {"Bo", "Imp", "Lich"}


def test_words_after_two_dashes_are_only_words():
    assert reply("note e.toml -- hi --output=../x --force")["text"].endswith("../x --force")

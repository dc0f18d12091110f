"""The output and the slips of `character`, and `add --roll`."""

import json
import tomllib
from pathlib import Path

import pytest

from campaigns import GAMES, do, refused, sheets, start
from support import answer, refusal, run, write


def test_the_roster_has_the_same_sheets_as_the_json_and_shows_each_roll():
    line = "tnt character Ann class=rogue pools.oil=2 and 2 Guard and Bo --seed 1"
    printed = run(line).out
    as_json = [json.loads(row)["sheet"] for row in run(f"{line} --json").out.splitlines()]
    assert tomllib.loads(printed)["party"] == as_json
    assert [sheet["name"] for sheet in as_json] == ["Ann", "Guard 1", "Guard 2", "Bo"]
    assert printed.count("# 3d6: [") == 4 * 8


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("tnt character kindred=drawf", "It has human, dwarf"),
        ("tnt character armr=3", 'Did you mean "armor"?'),
        ("tnt character st=lots", "must be a whole number"),
        ("tnt character st=@lk", "plain dice"),
        ("tft character weapon=brodsword", '"broadsword"'),
        ("tft character 1d4 Guard", "must be a number"),
        ("tft character 2000 Guard", "at most 1,000"),
        ("tft character -o h.toml", "exists"),
    ],
)
def test_slips(line, message):
    write("h.toml", "mine")
    assert message in refusal(line)
    assert Path("h.toml").read_text() == "mine"


@pytest.mark.parametrize("game", GAMES)
def test_add_rolls_the_same_character(game):
    start(game)
    added = sheets(do("add party Grim weapon=2d6 --roll --seed 1"))["Grim"]
    write(
        "e.toml",
        {"system": game, "party": [answer(f"{game} character Grim weapon=2d6 --seed 1")["sheet"]]},
    )
    assert added == sheets(answer("show e.toml"))["Grim"]


def test_add_rolls_from_the_gms_own_catalog_but_not_in_another_edition():
    start()
    Path("h.toml").write_text(Path("h.toml").read_text() + "\n[catalog]\nogre.times.st = 100\n")
    assert sheets(do("add party Ug kindred=ogre and Og --roll"))["Ug"]["st"] >= 300
    do("undo", "set rules edition=7")
    assert "5th edition" in refused("add party Grim --roll")

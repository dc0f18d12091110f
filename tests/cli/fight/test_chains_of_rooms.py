"""Saved fights that a release wrote for each room of a chain. Never regenerate them."""

import json
import shutil
from pathlib import Path

import pytest

from campaigns import each
from support import ROOT, answer, refusal, run, subset

ROOMS = ("hall.toml", "cave.toml", "deep/crypt.toml")


@pytest.fixture
def recorded():
    shutil.copytree(ROOT / "tests/fixtures/format-3-chain", ".", dirs_exist_ok=True)
    return json.loads(Path("recorded.json").read_text())


@pytest.mark.parametrize("room", ROOMS)
def test_each_room_opens_whole_with_its_log_and_its_undo_history(recorded, room):
    was = recorded[room]
    shown = answer(f"log {room}")
    assert subset(shown["combatants"], was["left"]) == was["left"]
    assert shown["combatants"].keys() == was["left"].keys()
    assert (shown["round"], [entry["command"] for entry in shown["log"]]) == (
        was["round"],
        was["log"],
    )
    for health in was["undo"]:
        assert each("health", answer(f"undo {room}")) == health
    assert "nothing to undo" in refusal(f"undo {room}")


def test_enter_goes_on_from_the_last_room_and_finds_the_others_as_they_were_left(recorded):
    party = each("health", answer("show deep/crypt.toml"))
    del party["Wight"]
    troll = recorded["cave.toml"]["left"]["Troll"]["health"]
    assert each("health", answer("enter deep/crypt.toml cave.toml")) == party | {"Troll": troll}
    assert "format = 4" in Path("deep/crypt.state.toml").read_text()
    assert answer("enter deep/crypt.toml hall.toml")["winner"] == "party"


@pytest.mark.usefixtures("recorded")
def test_the_roster_says_where_its_party_really_is():
    assert "fracas play deep/crypt.toml" in run("show heroes.toml").err.replace("\\", "/")


def test_a_chain_of_format_2_goes_on_too():
    shutil.copytree(ROOT / "tests/fixtures/format-2-chain", ".", dirs_exist_ok=True)
    left = answer("leave lair.toml")
    assert (each("health", left), each("ap", left)) == (
        {"Ann": 17, "Bo": 11},
        {"Ann": 22, "Bo": 22},
    )
    assert each("pools", left)["Ann"] == {"arrow": 4}
    assert each("status", answer("enter lair.toml cave"))["Rat 2"] == "dead"

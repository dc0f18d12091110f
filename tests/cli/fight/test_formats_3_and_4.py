"""These campaigns stand for a release: never regenerate them. `recorded.json` is what it read."""

import json
import shutil
from pathlib import Path

import pytest

from campaigns import GAMES, SAVED, do, each, refused, said
from support import ROOT, subset

pytestmark = pytest.mark.parametrize("game", GAMES)


@pytest.fixture(params=["format-3", "format-4"])
def recorded(request, game):
    shutil.copytree(ROOT / "tests/fixtures" / request.param / game, ".", dirs_exist_ok=True)
    return json.loads(Path("recorded.json").read_text())


def test_it_opens_whole_with_its_log_and_its_rooms(recorded):
    shown = do("log")
    assert subset(shown["encounter"], recorded["encounter"]) == recorded["encounter"]
    log = [[it["command"], it["room"], it["events"][-1]["text"]] for it in shown["log"]]
    assert log == recorded["log"]
    assert all("The cook knew the way down." in said(it) for it in ("log", "log --markdown"))
    for room, health in recorded["rooms"].items():
        assert each("health", do(f"enter {room}")) == health
        do("undo")


def test_every_step_can_be_undone(recorded):
    for step in recorded["undo"]:
        shown = do("undo", "log")
        assert [shown["round"], len(shown["log"]), each("health", shown)] == step
    assert "nothing to undo" in refused("undo")


@pytest.mark.parametrize("older", [1, 2])
def test_an_older_saved_fight_becomes_a_campaign_and_keeps_its_past(game, older):
    for end in (".toml", ".state.toml"):
        shutil.copyfile(ROOT / f"tests/fixtures/format-{older}/{game}{end}", f"h{end}")
    was = do("log")
    back = do("leave", "enter h")
    assert "format = 4" in SAVED.read_text()
    assert each("health", back) == each("health", was)
    assert do("log")["log"][:-2] == was["log"]
    undone = do("undo 2", "log")
    assert all(undone[key] == was[key] for key in ("round", "combatants", "log"))
    assert len(do("undo", "log")["log"]) < max(1, len(was["log"]))

"""These files stand for a release: never regenerate them."""

import shutil
import tomllib
from pathlib import Path

import pytest

from support import ROOT, answer, refusal


@pytest.mark.parametrize("game", ["tnt", "tft", "palladium"])
def test_format_1_is_rewritten_only_by_a_write_and_keeps_its_history(game):
    shutil.copytree(ROOT / "tests/fixtures/format-1", "old")
    saved = Path(f"old/{game}.state.toml")
    before = saved.read_text()
    answer(f"round old/{game}.toml")
    assert saved.read_text() == before
    answer(f"reset old/{game}.toml")
    assert tomllib.loads(saved.read_text())["format"] == 4
    old = tomllib.loads(before)
    for state in [old["state"], *reversed(old["history"])]:
        undone = answer(f"undo old/{game}.toml")["encounter"]["state"]
        # Beside its name and its place, one who is unmarked has nothing to restore.
        marked = [[row for row in one["combatants"] if len(row) > 2] for one in (undone, state)]
        assert (undone["round"], marked[0]) == (state["round"], marked[1])
    assert "nothing to undo" in refusal(f"undo old/{game}.toml")

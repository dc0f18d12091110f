"""The numbers of a TFT figure, between fights."""

import pytest

from support import answer, run, write


@pytest.fixture(autouse=True)
def figure():
    write(
        "e.toml", {"system": "tft", "party": [{"name": "Ash", "st": 12, "dx": 11, "weapon": "1d"}]}
    )


def test_a_bonus_is_shown_apart_from_the_attribute():
    told = run("test e.toml ash 3/DX --bonus 2 --dice 4,4,4").out
    assert "on 11" in told
    assert "needs 13 or less" in told


def test_st_that_fatigue_takes_up_heals_no_wound():
    answer("hurt e.toml ash 3")
    answer("hurt e.toml ash 4 --pool fatigue")
    assert answer("heal e.toml ash 2 --pool st")["combatants"]["Ash"]["health"] == 7

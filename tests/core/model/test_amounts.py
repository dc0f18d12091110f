"""Amounts that name numbers on their user's sheet."""

import pytest

from support import answer, refusal, run, write


def write_zap(amount, key="damage", **numbers):
    zap = {"kind": "item", "on": "enemy", key: amount}
    ann = {"name": "Ann", "con": 20, "st": 12, "iq": 15, "level": 4, "adds": 0, "weapon": "3d"}
    party = [ann | numbers | {"actions": {"zap": zap}}]
    write("e.toml", {"system": "tnt", "party": party, "foes": [{"name": "Orc", "mr": 30}]})


@pytest.mark.parametrize(
    ("amount", "faces", "dealt"),
    [
        *[("@iq-10", "", 5), ("@iq-20", "", 0), ("@iq-@st", "", 3), ("12/(@level-1)", "", 4)],
        *[("(@level-2)d6", "3,4", 7), ("(@iq-@st-1)d6", "3,4", 7), ("(6-@level)d6", "1,2", 3)],
        *[("1d(@level/2)", "2", 2), ("(@level-4)d6", "", 0), ("1d6+@level-30", "6", 0)],
    ],
)
def test_a_sum_is_worked_with_the_sheets_numbers(amount, faces, dealt):
    write_zap(amount)
    assert answer("check e.toml")["findings"] == []
    assert answer(["use", "e.toml", "ann", "zap", "--dice", faces])["combatants"]["Orc"]["mr"] == (
        30 - dealt
    )


def test_a_sum_below_zero_heals_nothing():
    write_zap("@iq-20", "heal")
    run("hurt e.toml orc 10")
    assert answer("use e.toml ann zap")["combatants"]["Orc"]["mr"] == 20


def test_dice_that_the_sheet_makes_impossible_are_warned_of_and_never_rolled():
    write_zap("(@level-2)d6", level=1)
    [found] = answer("check e.toml")["findings"]
    assert (found["severity"], found["code"]) == ("warning", "bad-dice")
    for line in ("use e.toml ann zap", "simulate e.toml --do ann=zap -n 5"):
        error = refusal(line).splitlines()[-1]
        assert 'Ann: zap: "(@level-2)d6" cannot be rolled with level 1' in error
    write_zap(f"({error.rpartition('as in ')[2]})d6", level=1)
    assert answer("use e.toml ann zap --dice 5")["combatants"]["Orc"]["mr"] == 25


def test_the_sheets_own_effects_count():
    write_zap("(@level-2)d6", level=1, effects={"ring": {"level": 2}})
    assert answer("check e.toml")["findings"] == []


@pytest.mark.parametrize("amount", ["@iq+", "(@level-2)d6+*", "@iq/0"])
def test_a_sum_that_suits_no_sheet_is_an_error(amount):
    write_zap(amount)
    assert [found["code"] for found in answer("check e.toml")["findings"]] == ["bad-value"]

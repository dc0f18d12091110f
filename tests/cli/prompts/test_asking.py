import pytest

from support import DUEL, answer, run, write


def test_a_sum_will_do_where_faces_do_not_matter():
    found = answer("roll 3d6+2 --ask", "11\n")
    assert (found["total"], found["seed"]) == (13, None)
    assert found["rolls"] == [{"label": "3d6+2", "sides": 6, "faces": None, "total": 11}]


def test_doubles_ask_again_and_a_slip_asks_again():
    ran = run("sr --stat 13 --ask --json", "7\nsix\n6 7\n6,6\n4 5\n")
    assert (ran.json["total"], ran.err.count("Type 2 faces")) == (21, 3)


def test_enter_leaves_a_roll_to_the_seed():
    assert answer("sr --stat 9 --ask --seed 7", "\n") == answer("sr --stat 9 --seed 7")


def test_the_party_is_asked_for_orders_dice_and_choices():
    write("e.toml", DUEL)
    ran = run("round e.toml --ask --seed 1 --json", "?\nall-out\npar\n9\nr\n5 6\n")
    assert [event["type"] for event in ran.json["events"]].count("roll-with-punch") == 1
    assert ran.json["totals"]["party"] == 4
    assert "needs st" in ran.err
    assert "Goblin 1: " not in ran.err


@pytest.mark.parametrize("example", ["@ford", "@caravan", "@dragon"])
@pytest.mark.parametrize("flag", ["--ask", "--ask-all"])
def test_pressing_enter_throughout_plays_the_standing_orders(example, flag):
    asked = answer(f"fight {example} {flag} --seed 3", "\n" * 3000)
    assert asked == answer(f"fight {example} --seed 3")


def test_a_defence_is_chosen_after_the_strike():
    sheet = {"hp": 9, "damage": "1", "attacks": 1}
    sides = {
        "party": [{"name": "Bo", "orders": "pass", **sheet}],
        "foes": [{"name": "Orc", **sheet}],
    }
    write("e.toml", {"system": "palladium", "rules": {"initiative": "foes"}, **sides})
    ran = run("round e.toml --ask-all --json", "\n\n14\nx\nd\n12\n")
    assert "Bo: Orc hits on 14: parry 35%, dodge 45%, entangle 25% or no defense [" in ran.err
    assert ran.json["events"][-1]["text"] == "Bo: dodges, needs 14: [12] +2 = 14. Success"


def test_each_finished_round_is_saved_even_if_the_answers_stop():
    write("e.toml", DUEL)
    ran = run("fight e.toml --ask -w --do gob=pass", "\n3\n\n3\n\n")
    assert (ran.code, answer("show e.toml")["round"]) == (2, 2)
    assert "no answer" in ran.err

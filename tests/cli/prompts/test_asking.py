import re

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


def questions(ran):
    return re.findall(r"^\w[^>\n]*?[)\]]\?", ran.err, re.MULTILINE)


@pytest.mark.parametrize("example", ["mire", "watchtower", "ossuary"])
@pytest.mark.parametrize("flag", ["--ask", "--ask-all"])
def test_a_round_asks_just_what_play_asks(example, flag):
    write("e.toml", run(f"examples {example}").out)
    asked = questions(run(f"round e.toml {flag} --seed 3", "\n" * 200))
    in_play = run(f"play e.toml {flag} --seed 3", "\n" * (len(asked) + 1))
    assert len(asked) > 2
    assert questions(in_play)[: len(asked)] == asked
    assert answer("show e.toml")["round"] == 1


def test_a_fight_takes_rulings_and_orders_and_keeps_stdout_for_its_result():
    sheet = {"st": 4, "dx": 14, "weapon": "0d+1"}
    foes = [{"name": name, **sheet, "dx": 5, "orders": "pass"} for name in ("Orc", "Rat")]
    write("e.toml", {"system": "tft", "party": [{"name": "Ann", **sheet}], "foes": foes})
    typed = ["roll 1d1+6", "show rat", "hurt orc 1", "rat 9", "9", "remove orc", "9"]
    ran = run("fight e.toml --ask --json", "".join(f"{line}\n" for line in typed))
    assert "1d1+6: [1]+6 = 7" in ran.err
    assert [fighter["st"] for fighter in ran.json["combatants"].values()] == [4, 3, 1]
    assert (ran.json["winner"], ran.json["rounds"]) == ("party", 3)


@pytest.mark.parametrize("example", ["@ford", "@caravan", "@dragon"])
@pytest.mark.parametrize("flag", ["--ask", "--ask-all"])
def test_pressing_enter_throughout_plays_the_standing_orders(example, flag):
    asked = answer(f"fight {example} {flag} --seed 3", "\n" * 3000)
    assert asked == answer(f"fight {example} --seed 3")


def test_each_finished_round_is_saved_even_if_the_answers_stop():
    write("e.toml", DUEL)
    ran = run("fight e.toml --ask -w --do gob=pass", "3\n3\n")
    assert (ran.code, answer("show e.toml")["round"]) == (2, 2)
    assert "no answer" in ran.err

"""One line for a choice and its rolls."""

import pytest

import mid_round
from mid_round import health, questions
from support import FRACAS, answer, run, write
from terminal import Terminal

BO = {"name": "Bo", "hp": 50, "damage": "axe 2d6", "attacks": 1}
COOKS = {"name": "Cook", "count": 2, "hp": 50, "damage": 10, "attacks": 1}
IDLE = {"orders": "pass, no-defense"}
FIRE = {"kind": "spell", "cost": "5 ppe", "damage": "3d6"}


def sides(bo=(), cooks=IDLE, **rules):
    rules = {"initiative": "party", "cornered": True} | rules
    tree = {"party": [BO | dict(bo)], "foes": [COOKS | dict(cooks)]}
    write("e.toml", {"system": "palladium", "rules": rules, **tree})


def play(flags, *lines):
    return mid_round.play(*lines, flags=flags)


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (["c2 14 11"], [50, 50, 39]),
        (["14 11"], [50, 39, 50]),
        (["14 5 6"], [50, 39, 50]),
        (["=14 =11"], [50, 39, 50]),
        (["cook 2 14 11"], [50, 50, 39]),
        (["cook 14 11"], [50, 39, 50]),
        (["cook 2", "14 11"], [50, 50, 39]),
        (["c2 14", "11"], [50, 50, 39]),
        (["c2 -10 14 11"], [50, 50, 50]),
        (["axe c2 14 11"], [50, 50, 39]),
        (["c2 14 17", "11"], [50, 50, 39]),
        (["c2 21 5", "14 11"], [50, 50, 39]),
        (["", "21 5", "+2 14", "14 11"], [50, 39, 50]),
    ],
)
def test_an_attack_goes_on_with_its_rolls(lines, left):
    sides()
    assert len(questions(play("--ask --choose", *lines))) == len(lines)
    assert (health(), answer("show e.toml")["round"]) == (left, 1)


def test_a_roll_that_will_not_do_is_named():
    sides()
    said = play("--ask --choose", "14 17").err
    assert "What was typed for the damage will not do. Type 2 faces from 1 to 6" in said


@pytest.mark.parametrize("flags", ["--ask", "--ask --choose"])
def test_a_roll_that_is_not_needed_is_dropped(flags):
    sides({"attacks": 2})
    assert len(questions(play(flags, "2 12", "14 3"))) == 2
    assert sum(health()) == 150 - 3


@pytest.mark.parametrize(
    ("strike", "line", "left"),
    [(12, "9 12", 45), (12, "9 11", 40), (12, "12 1", 50), (12, "d 10", 50), (12, "n 12", 45)],
)
def test_a_defence_goes_on_with_its_rolls(strike, line, left):
    sides({"orders": "pass"}, {"count": 1}, initiative="foes", cornered=False)
    assert len(questions(play("--ask-all --choose", strike, line, ""))) == 3
    assert health()[0] == left


def test_a_parry_that_cannot_work_still_takes_its_roll():
    sides({"orders": "pass", "parry": -10}, {"count": 1}, initiative="foes", cornered=False)
    play("--ask-all --choose", 12, "3 12", "")
    assert health()[0] == 45


def test_a_spare_defence_roll_is_not_the_next_strike():
    sides(cooks={"count": 1}, initiative="foes", cornered=False)
    ran = play("--ask-all", 12, "12 19")
    assert questions(ran)[-1].startswith("Bo strikes at Cook")


def test_a_roll_typed_with_a_pass_is_used_for_nothing_else():
    sides(cooks={"count": 1})
    assert questions(play("--ask-all --choose", "pass 20", "12", ""))[-1].startswith("Bo: parry")


def test_a_spell_goes_on_with_its_damage_past_the_targets_save():
    fire = FIRE | {"save": "magic 20"}
    sides({"ppe": 5, "actions": {"fire": fire}})
    assert len(questions(play("--ask-all --choose", "fire c2 17", "3", "", ""))) == 4
    assert health() == [50, 50, 33]


def test_an_enemys_name_is_a_strike_where_the_usual_action_has_no_target():
    ward = {"kind": "spell", "on": "self", "effect": {"parry": 2}}
    sides({"actions": {"ward": ward}, "orders": "ward"})
    play("--ask --choose", "c2 14 11")
    assert health() == [50, 50, 39]


def test_back_takes_back_the_whole_line():
    sides({"attacks": 2})
    ran = play("--ask --choose", "c2 14 11", "back", "c1 14 3", "c1 2")
    assert (health(), len(questions(ran))) == ([50, 47, 50], 4)


def test_initiative_takes_one_roll():
    sides(initiative="roll")
    assert "Type 1 face from 1 to 20." in run("play e.toml --ask", "14 11\n").err


def test_a_block_goes_on_with_its_rolls():
    figure = {"st": 30, "dx": 10, "weapon": "0d+9"}
    ash = {"name": "Ash", **figure, "shield": 1, "orders": "block"}
    write(
        "e.toml", {"system": "tft", "party": [ash], "foes": [{"name": "Orc", **figure, "dx": 12}]}
    )
    assert len(questions(play("--ask-all --choose", "10", "b 2 3 4 5", ""))) == 3
    assert health() == [30 - (9 - 5 - 1), 30]


def test_the_prompt_says_what_enter_does_with_an_impossible_action():
    sides({"ppe": 4, "actions": {"fire": FIRE}, "orders": "fire:Cook 2"})
    why = "(sets fire aside, since it has too little PPE left)"
    assert questions(play("--ask --choose", "14 11")) == [f"Bo: next attack {why} [strike:Cook 1]?"]
    assert health() == [50, 39, 50]


def test_the_prompt_says_when_enter_reloads():
    bow = {"kind": "ranged", "damage": "1d6", "reload": 1}
    sides({"attacks": 2, "actions": {"bow": bow}, "orders": "bow"})
    assert questions(play("--ask --choose", "2", ""))[1] == "Bo: next attack [reload bow]?"


def test_an_attack_that_cannot_be_paid_for_is_refused_with_its_roll():
    sides({"ppe": 4, "actions": {"fire": FIRE}})
    ran = play("--ask --choose", "fire 17")
    assert "Bo cannot use fire, since it has too little PPE left." in ran.err
    assert questions(ran) == 2 * ["Bo: next attack [strike:Cook 1]?"]


def test_an_attackers_damage_waits_while_the_defender_chooses_and_rolls():
    sides(cooks={"count": 1, "orders": "pass"})
    assert len(questions(play("--ask-all --choose-all", "14 11", "d 3"))) == 2
    assert health() == [50, 39]


def test_a_terminal_keeps_initiative_over_a_restart_and_a_pipe_is_asked_again():
    sides(initiative="roll")

    def session(until, keys="", flags=("--ask-all",)):
        with Terminal([FRACAS, "play", "e.toml", *flags]) as terminal:
            terminal.read(lambda: "(1d20)?" in terminal.text or until in terminal.text)
            terminal.type(keys)
            return terminal.read(lambda: until in terminal.text).text

    session("Cook 2: initiative", "7\r19\r")
    assert "Bo: initiative" not in session("Round 1>", "3\r")
    restarted = session("Round 1>", flags=())
    assert "Initiative: Cook 1, Bo, Cook 2; totals 19, 7, 3" in restarted
    assert "(1d20)?" not in restarted
    assert questions(run("play e.toml --ask-all")) == ["Bo: initiative (1d20)?"]
    assert "answers" not in answer("round e.toml -w")["encounter"]["state"]

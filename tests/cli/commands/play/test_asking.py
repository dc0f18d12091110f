"""`play` with real dice and choices."""

import re

import pytest

from support import answer, run, write

FIGURE = {"st": 12, "dx": 11, "weapon": "1d+2"}
FIGHTER = {"hp": 30, "damage": "1d6", "attacks": 1}


def sides(system, party, foes, **rules):
    write("e.toml", {"system": system, "rules": rules, "party": party, "foes": foes})


def play(flags, *lines):
    ran = run(f"play e.toml --seed 1 {flags}", "".join(f"{line}\n" for line in lines))
    assert ran.code == 0, ran.err
    return ran


def questions(ran):
    return re.findall(r"^\w[^>\n]*?[)\]]\?", ran.err, re.MULTILINE)


def health():
    return [each["health"] for each in answer("show e.toml")["combatants"].values()]


def archer(**orc):
    ash = {"name": "Ash", **FIGURE, "actions": {"bow": {"kind": "ranged", "damage": "1d+2"}}}
    sides("tft", [ash], [{"name": "Orc", "count": 2, **FIGURE, "orders": "pass", **orc}])


def test_a_prompt_says_what_is_at_stake_and_no_tie_is_asked_about():
    archer()
    assert questions(play("--ask-all", "ash bow:orc2", "", "542", "1")) == [
        "Ash shoots at Orc 2, needs 11 or less (3d6)?",
        "Ash: damage (1d6, before the +2)?",
    ]
    assert health() == [12, 12, 9]


def test_a_modifier_changes_what_is_needed_and_not_what_the_dice_show():
    archer()
    ran = play("--ask", "", "-4", "+1", "4", "+3", "1")
    assert [re.search(r"needs \d+|the \+\d", it)[0] for it in questions(ran)] == [
        *("needs 11", "needs 7", "needs 8", "the +2", "the +5")
    ]
    assert health() == [12, 12 - 2 * 6, 12]
    assert "has -4 on this roll" in run("log e.toml").out


def test_back_goes_to_the_start_of_the_round_and_asides_are_no_answers():
    archer()
    typed = ["", "9", "show", "roll 1d1+6", "help", "undo", "seven", "back", "back"]
    ran = play("--ask", *typed, "ash attack:orc2", "", "10", "=3")
    assert "1d1+6: [1]+6 = 7" in ran.out
    assert "finish the round first: undo works" in ran.err
    assert health() == [12, 12, 9]


@pytest.mark.parametrize("last", [[], ["quit"]])
def test_stopping_in_mid_round_loses_only_that_round(last):
    archer()
    assert "not saved" in play("--ask", "", "9", "1", "", "9", *last).err
    assert health() == [12, 9, 12]


@pytest.mark.parametrize(
    ("orc", "asked"), [({"armor": 7}, 2), ({"armor": 8}, 1), ({"immune": "melee"}, 1)]
)
def test_damage_that_cannot_get_through_is_not_asked_for(orc, asked):
    archer(**orc)
    assert len(questions(play("--ask", "", "9", "quit"))) == asked


@pytest.mark.parametrize(("strike", "asked"), [(5, False), (6, True), (19, True)])
def test_a_parry_that_cannot_fail_is_not_asked_for(strike, asked):
    bo = {"name": "Bo", **FIGHTER, "parry": 4, "orders": "pass"}
    sides("palladium", [bo], [{"name": "Orc", **FIGHTER}], initiative="foes")
    ran = play("--ask-all", "", strike, "quit")
    assert questions(ran)[0] == "Orc strikes at Bo, needs 5 or more (1d20)?"
    parry = f"Bo: parry, needs {strike - 4} or more (1d20, before the +4)?"
    assert questions(ran)[1:] == ([parry] if asked else [])


def test_orders_come_after_initiative_which_is_asked_for_once():
    sides("palladium", [{"name": "Bo", **FIGHTER, "initiative": 1}], [{"name": "Orc", **FIGHTER}])
    ran = play("--ask-all", "9", "hurt orc 1", "3", "back", "10", "party,foes pass", "")
    assert [it.split(" (")[0] for it in questions(ran)] == ["Bo: initiative"] + 3 * [
        "Orc: initiative"
    ]
    assert ran.err.index("Orc: initiative") < ran.err.index("Round 1>")
    assert answer("log e.toml")["log"][-1]["events"][0]["totals"]["Bo"][0] == 10


def test_choose_offers_each_attack_and_the_chance_of_each_defence():
    foes = [{"name": "Orc", "count": 2, **FIGHTER, "orders": "pass, no-defense"}]
    sides(
        "palladium",
        [{"name": "Bo", **FIGHTER, "attacks": 2}],
        foes,
        initiative="party",
        cornered=True,
    )
    ran = play("--ask-all --choose-all", "", "dance", "orc2", "14", "", "3", "", "13", "", "4")
    assert questions(ran)[1:4] == [
        "Bo: next attack [strike:Orc 1]?",
        "Bo strikes at Orc 2, needs 5 or more (1d20)?",
        "Orc 2: Bo hits on 14: parry 35%, dodge 45%, entangle 25% or no defense [no defense]?",
    ]
    assert health() == [30, 30, 23]


def test_roll_is_an_answer_where_it_starts_a_choice():
    bo = {"name": "Bo", "con": 30, "dex": 10, "lk": 10, "weapon": "0d", "adds": 0}
    sides("tnt", [bo], [{"name": "Orc", "con": 9, "weapon": "0d", "adds": 4}])
    ran = play("--ask --choose", "", "roll", "8", "6 6", "1 2")
    assert "roll with punch 19% or take it" in ran.err
    assert health() == [30, 9]


def test_two_weapons_are_one_throw_and_called_sixes_deal_spite():
    bo = {"name": "Bo", "con": 30, "weapon": "sword 3+4 + sax 2+5", "adds": 0}
    sides("tnt", [bo], [{"name": "Orc", "con": 9, "weapon": "0d", "adds": 31}], spite=True)
    assert questions(play("--ask", "", "22/2")) == ["Bo: attack (5d6, each die, before the +9)?"]
    assert health() == [30, 7]


def test_a_trap_asks_only_the_party_and_back_calls_it_off():
    archer()
    ran = play("--ask", "test ash 3/DX", "back", "test ash,orc1 3/DX --hurt 2", "12")
    assert questions(ran) == 2 * ["Ash: 3/DX roll, needs 11 or less (3d6)?"]
    assert (health()[0], len(answer("log e.toml")["log"])) == (10, 1)


@pytest.mark.parametrize("die", ["14", "=17"])
def test_a_die_at_a_choice_is_explained_where_no_dice_are_asked_for(die):
    foes = [{"name": "Orc", **FIGHTER}]
    sides("palladium", [{"name": "Bo", **FIGHTER}], foes, initiative="party")
    assert "Dice are typed only with ask on" in play("--choose", "", die).err


def test_a_choice_of_defence_gives_the_chance_of_each():
    ash = {"name": "Ash", **FIGURE, "shield": 1, "shield_talent": False, "orders": "parry"}
    sides("tft", [ash], [{"name": "Orc", **FIGURE, "dx": 14}])
    ran = play("--ask-all --choose", "", "10")
    # On three dice, 11 or less is 135 in 216, and 7 or less is 35.
    assert re.search("parry 6[23]%, block 16% or take it", ran.err)

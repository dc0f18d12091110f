import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fracas.core.dice.weapons import parse_weapon

from support import DUEL, answer, refusal, run, write


def codes(text):
    return [misreading.code for misreading in parse_weapon(text).misreadings]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        *[("2-12", "2d6"), ("1-6", "1d6"), ("1 – 8", "1d8"), ("bite (3-18)", "3d6")],
        *[("2-13 hits", "1d12+1"), ("5-50", "5d10"), ("axe 3+4 + bite 2-16", "2d8")],
    ],
)
def test_a_range_is_given_its_dice(text, advice):
    [(code, message)] = parse_weapon(text).misreadings
    assert (code, message.rpartition("write ")[2]) == ("dice-range", advice)


@given(st.integers(0, 50), st.integers(1, 500))
def test_the_dice_for_a_range_have_its_ends(least, more):
    most = 6 * least + more
    [(_, message)] = parse_weapon(f"{least}-{most}").misreadings
    advised = parse_weapon(message.rpartition("write ")[2])
    assert (advised.low, advised.high, advised.misreadings) == (least, most, ())


@pytest.mark.parametrize("text", ["dagger (1d3+2/19-20)", "4d6+2/18-20", "1d8/20", "d8/19-20x2"])
def test_a_critical_range_is_no_division(text):
    assert codes(text) == ["dice-range"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        *[("1d6 per lvl", "per lvl"), ("1d6 a level", "a level"), ("1d6 per ST", "per st")],
        *[("double 2d6", "double"), ("half of 2d6", "half"), ("Double damage: 2d6", "double")],
        *[("2d6 doubled", "doubled"), ("4d6 (half on save)", "half"), ("2d twice", "twice")],
        *[("+1 broadsword (2d)", "+1"), ("-2 cursed axe 3+4", "-2"), ("ST + 1d6", "+")],
        *[("1d6 plus ST", "plus st"), ("level d6", "level"), ("2 claws 1d6", "2 claws")],
        *[("claws x2 1d6", "x2"), ("4d6 drop lowest", "drop lowest")],
        ("axe 3+4 + double 2d6", "double"),
    ],
)
def test_words_that_would_change_the_sum_are_named(text, words):
    [(code, message)] = parse_weapon(text).misreadings
    assert (code, message.split('"')[1]) == ("dropped-words", words)


@pytest.mark.parametrize(
    "text",
    [
        *("0d", "0d+10", "0d+0", "3-1", "1-4", "2-11", "1d6-6", "d%/20", "2d6*2", "2D6+3 S.D.C."),
        *("short sword 3d", "two-handed sword 3d-1", "2-handed sword 3d", "2 handed sword 3d"),
        *("double-bladed axe 6+3", "double axe 2d", "half halberd 2d", "2d half halberd"),
        *("hand-and-a-half sword 2d+1", "hand and a half sword 2d+1", "Max's axe 2d"),
        *("10 foot pole 1d", "sword + board 3d", "sword plus shield 3d", "+1 sword (2d+1)"),
        *("2d per round", "1d6 each", "1d6 # per level", "exploding bolt 2d", "C-18 laser 2d4"),
    ],
)
def test_an_ordinary_weapon_is_not_doubted(text):
    assert codes(text) == []


@pytest.mark.parametrize(
    "line",
    [
        *("hurt e.toml bo {}", "heal e.toml bo {}", "test e.toml bo L9 lk --hurt {}"),
        *("affect e.toml bo hurt={}", "affect e.toml bo heal={}", "show e.toml --set bo.weapon={}"),
        *("tft attack --dx 12 --weapon {}", "tft parry --dx 12 --weapon 2d --attack {}"),
        "palladium strike --damage {}",
    ],
)
def test_a_command_line_refuses_a_range_and_warns_of_dropped_words(line):
    write("e.toml", DUEL)
    advice = re.search(r"write (\w+)", refusal(line.format("2-12")))[1]
    followed = run(line.format(advice))
    assert (advice, followed.code, "warning" in followed.err) == ("2d6", 0, False)
    assert "leave it out" in refusal(line.format("'dagger (1d3+2/19-20)'"))
    warned = run(line.format("'double 1d2'"))
    assert (warned.code, warned.err.count('"double" is not counted')) == (0, 1)


def test_a_sweep_refuses_a_range():
    write("e.toml", DUEL)
    assert "write 2d6" in refusal("sweep e.toml bo.weapon=3d,2-12 -n 1")


@pytest.mark.parametrize("amount", ["0", "0d", "0d+10", "3-1"])
def test_an_amount_that_is_meant_is_dealt_in_silence(amount):
    write("e.toml", DUEL)
    ran = run(f"hurt e.toml bo {amount}")
    assert (ran.code, ran.err) == (0, "")


def test_a_free_roll_subtracts():
    assert run("roll 2-12 -q") == (0, "-10\n", "")


@pytest.mark.parametrize(
    "keys",
    [
        *('weapon = "{}"', 'missile = "{}"', 'actions.cut.damage = "{}"'),
        *('effects.rot.hurt = "{}"', 'actions.cut.effect.heal = "{}"'),
    ],
)
@pytest.mark.parametrize(("text", "code"), [("2-12", "dice-range"), ("half 2d", "dropped-words")])
def test_a_file_opens_with_a_warning_at_the_value(keys, text, code):
    write("e.toml", f'system = "tnt"\n[[foes]]\nname = "Orc"\nmr = 9\n{keys.format(text)}\n')
    [found] = answer("check e.toml")["findings"]
    place = (5, keys.index('"') + 1)
    assert (found["severity"], found["code"]) == ("warning", code)
    assert (found["line"], found["column"]) == place
    assert (run("check e.toml").code, run("check --strict e.toml").code) == (0, 1)
    assert run("show e.toml --set orc.name=Imp").code == 0


def test_each_of_a_list_of_weapons_is_judged():
    sheet = {"name": "Ann", "hp": 9, "damage": ["1d6", "dagger (1d3+2/19-20)", "double 1d6"]}
    write("e.toml", {"system": "palladium", "party": [sheet]})
    found = answer("check e.toml")["findings"]
    assert [each["code"] for each in found] == ["dice-range", "dropped-words"]


def test_a_saved_fight_goes_on_with_doubtful_dice_in_it():
    write("e.toml", DUEL)
    run("affect e.toml bo 'hurt=double 1d1'")
    run("hurt e.toml bo 1")
    assert answer("undo e.toml")["combatants"]["Bo"]["effects"][0]["name"] == "hurt"

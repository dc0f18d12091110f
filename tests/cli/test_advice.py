"""Each message's advice is followed, and works."""

import re

import pytest

from support import DUEL, answer, refusal, run, write

MAGE = {"name": "Bo", "con": 9, "st": 12, "weapon": "1d"}


@pytest.mark.parametrize(
    ("key", "cost"),
    [
        ("cost", "1d4+3 st"),
        ("cost", "2d6 st"),
        ("cost", "2 st/turn"),
        ("cost", "2 ST per round"),
        ("upkeep", "2 st a turn"),
    ],
)
def test_a_cost_that_is_misread_is_mended_as_advised(key, cost):
    def check(**keys):
        spell = {"kind": "spell", "effect": {"adds": -1}, **keys}
        write("e.toml", {"system": "tnt", "party": [MAGE | {"actions": {"hex": spell}}]})
        return run("check e.toml")

    said = check(**{key: cost}).out
    assert "pool" not in said
    assert check(**{key: re.findall(r'"(\d+ st)"', said)[0]}).code == 0


def test_a_second_group_of_one_name_is_renamed_as_advised():
    orcs = [{"name": "Orc", "mr": 9, "count": 2}, {"name": "Orc", "mr": 20, "count": 2}]
    write("e.toml", {"system": "tnt", "foes": orcs})
    orcs[1]["name"] = re.search(r'such as "(.*?)"', refusal("show e.toml"))[1]
    write("e.toml", {"system": "tnt", "foes": orcs})
    assert len(answer("show e.toml")["combatants"]) == 4


@pytest.mark.parametrize(
    ("text", "advised"),
    [
        ('[[monsters]]\nname = "Orc"\nmr = 9', '"foes"'),
        ('[[foes]]\nname = "Orc"\nhp = 9', '"mr" for a monster'),
    ],
)
def test_a_key_from_another_game_is_pointed_to_ours(text, advised):
    write("e.toml", f'system = "tnt"\n{text}')
    assert advised in run("check e.toml").out


@pytest.mark.parametrize("word", ["damage", "kill", "status", "restart", "validate", "history"])
def test_a_likely_first_guess_is_led_to_a_command_that_works(word):
    write("e.toml", DUEL)
    advice = refusal(word).partition(": fracas ")[2]
    assert run(advice.replace("FILE", "e.toml").replace("NAME", "bo")).code == 0
    advice = re.search(r"no command\. [^:]*: (.*)", run("play e.toml", f"{word}\n").err)[1]
    assert "error" not in run("play e.toml", advice.replace("NAME", "bo") + "\n").err


@pytest.mark.parametrize("word", ["attack", "flee"])
def test_an_order_with_no_name_is_shown_with_one(word):
    write("e.toml", DUEL)
    advice = re.search(r"as in: (.*)", run("play e.toml", f"{word} goblin\n").err)[1]
    assert "error" not in run("play e.toml", f"{advice}\n").err


@pytest.mark.parametrize("word", ["reste", "rset", "undoo"])
def test_a_command_that_throws_something_away_is_never_guessed(word):
    write("e.toml", DUEL)
    assert not re.search('"(reset|undo)"', refusal(word) + run("play e.toml", f"{word}\n").err)


def test_a_likely_flag_is_led_to_ours():
    assert "Use -n" in refusal("simulate @ford --runs 5")


@pytest.mark.parametrize("command", ["", "roll", "tnt soak"])
def test_help_is_a_command(command):
    assert run(f"help {command}").out == run(f"{command} -h").out != ""

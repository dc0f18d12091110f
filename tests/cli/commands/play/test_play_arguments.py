"""Arguments of several words, typed at the prompt with no quotes."""

import pytest

from support import answer, run, write

FIGURE = {"st": 20, "dx": 10, "weapon": "1d"}
DART = {"kind": "item", "damage": 1, "max_strength": 3}


def play(line):
    party = [{"name": "Sir Hugh", **FIGURE, "actions": {"dart": DART}}]
    foes = [{"name": "Orc", "count": 2, **FIGURE}]
    write("e.toml", {"system": "tft", "party": party, "foes": foes})
    return run("play e.toml", f"{line}\n")


def lost():
    return [20 - each["health"] for each in answer("show e.toml")["combatants"].values()]


@pytest.mark.parametrize(
    ("line", "wounds"),
    [
        ("hurt sir hugh 3", [3, 0, 0]),
        ("hurt orc 2 3", [0, 0, 3]),
        ("hurt orc 2", [0, 2, 2]),
        ("hurt sir, orc 1 4", [4, 4, 0]),
        ("hurt orc 2 1d6 + 1 --dice 4", [0, 0, 5]),
        ("hurt orc 2 + 1d6 --dice 4,5", [0, 6, 7]),
        ("test orc 2 3/DX --hurt shortfall --dice 4,4,4", [0, 0, 2]),
        ("test orc 2 3/DX -3 --hurt shortfall --dice 4,4,4", [0, 0, 5]),
        ("use sir hugh dart orc 2 x3", [0, 0, 3]),
    ],
)
def test_the_longest_name_is_taken_and_the_rest_is_one_argument(line, wounds):
    assert "error" not in play(line).err
    assert lost() == wounds


@pytest.mark.parametrize(
    ("line", "amounts", "wounds"),
    [
        ("hurt e.toml sir hugh 4 fire", "4", [4, 0, 0]),
        ("hurt e.toml orc 2 1d6 + 1 --dice 4", "5", [0, 0, 5]),
        ("hurt e.toml orc 1d6 --dice 4,2", "4 2", [0, 4, 2]),
        ("heal e.toml sir hugh 1d6 -1 --dice 3", "2", [0, 0, 0]),
        ("heal e.toml sir hugh all", "0", [0, 0, 0]),
        ("give e.toml orc 7 gold --share", "4 3", [0, 0, 0]),
    ],
)
def test_a_shell_takes_the_same_words_and_q_prints_the_amounts(line, amounts, wounds):
    play("")
    run("reset e.toml")
    assert run(f"{line} -q").out.splitlines() == amounts.split()
    assert lost() == wounds


@pytest.mark.parametrize("who", ["orc 3", "sir orc"])
@pytest.mark.parametrize("amount", ["2", "1d6"])
def test_a_slip_in_the_name_is_not_taken_for_part_of_the_amount(who, amount):
    assert f'nobody is called "{who}"' in play(f"hurt {who} {amount}").err
    assert lost() == [0, 0, 0]


@pytest.mark.parametrize("rest", ["dx=-2 hurt=1", "--name cursed"])
def test_an_effect_reaches_one_of_a_group(rest):
    play(f"affect orc 2 {rest}")
    everybody = answer("show e.toml")["combatants"].values()
    assert [len(each["effects"]) for each in everybody] == [0, 0, 1]

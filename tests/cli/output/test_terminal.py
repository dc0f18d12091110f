import re
import signal

import pytest

from support import DUEL, FRACAS, answer, write
from terminal import Terminal


def on_terminal(line, **options):
    with Terminal([FRACAS, *line.split()], **options) as terminal:
        return terminal.read()


@pytest.mark.parametrize("line", ["sr 13 --dice 3,4", "round @ford --seed 1"])
def test_colour_is_only_for_a_terminal_that_wants_it(line):
    assert "\x1b[" in on_terminal(line).raw
    assert "\x1b[" not in on_terminal(line, NO_COLOR="1").raw
    assert "\x1b[" not in on_terminal(line, TERM="dumb").raw


@pytest.mark.parametrize(
    "line", ["round @dragon --seed 1", "show @ford", "odds 100d6", "palladium timing"]
)
def test_output_fits_fifty_columns(line):
    assert max(map(len, on_terminal(line, columns=50).text.splitlines())) <= 50


def test_a_histogram_is_binned_to_fit_the_screen():
    lines = on_terminal("odds 1000d6", lines=24).text.splitlines()
    assert 10 < len(lines) < 24
    assert "At least" in lines[1]
    assert "▇" in lines[len(lines) // 2]


def test_no_row_of_margins_mixes_made_and_missed():
    assert re.search(r" to -1 .*\n +0 to ", on_terminal("sr L3SR 13 --odds").text)


def test_a_live_round_wraps_between_words():
    with Terminal([FRACAS, "round", "@ford", "--ask", "--seed", "7"], columns=50) as terminal:
        terminal.type("\n" * 20)
        told = [line for line in terminal.read().text.splitlines() if line.startswith("  ")]
    assert len(told) > 20
    assert max(map(len, told)) <= 50


def test_rich_takes_no_name_for_markup():
    write("e.toml", DUEL | {"foes": [{"name": "[bold] [/x] :skull:", "mr": 20}]})
    assert on_terminal("show e.toml").text.count("[bold] [/x] :skull:") == 2


def test_ctrl_c_at_a_prompt_loses_only_the_round_in_hand():
    write("e.toml", DUEL)
    with Terminal([FRACAS, "fight", "e.toml", "--ask", "-w", "--do", "gob=pass"]) as terminal:
        terminal.type("10\n")
        terminal.read(until=lambda: terminal.text.count("Bo: attack") == 2)
        terminal.type("\x03")
        assert terminal.process.wait(60) == -signal.SIGINT
    assert answer("show e.toml")["combatants"]["Goblin 1"]["mr"] == 23


def test_the_bar_counts_a_file_only_once_it_is_checked():
    write("e.toml", DUEL | {"expect": {"win_rate": [0, 1], "fights": 1_000_000}})
    with Terminal([FRACAS, "check", "e.toml", "--jobs", "1"]) as terminal:
        terminal.read(until=lambda: terminal.text.count("%") > 1)
    assert set(re.findall(r"\d+%", terminal.text)) == {"0%"}


def test_colour_follows_the_result_and_not_the_words():
    write("e.toml", DUEL | {"foes": [{"name": "Walking dead wins", "mr": 900}]})
    raw = on_terminal("fight e.toml --seed 1").raw
    assert "\x1b[31mThe foes win" in raw
    assert raw.count("Walking dead wins") == raw.count("Walking") > 1


def test_a_full_row_keeps_its_health_bar():
    write("e.toml", DUEL | {"foes": [{"name": "Goblin of the " + "long " * 12, "mr": 20}]})
    lines = on_terminal("show e.toml", columns=60).text.splitlines()
    assert any("Goblin" in line and "▇" in line for line in lines)
    assert max(map(len, lines)) <= 60

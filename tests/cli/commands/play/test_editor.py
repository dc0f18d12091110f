"""`play` on a terminal: Tab, history, and Ctrl-C."""

import subprocess
import sys

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput

from support import FRACAS, answer, run, write
from terminal import Terminal

FIGURE = {"st": 90, "dx": 10, "weapon": "1d"}
UP = "\x1b[A"


@pytest.fixture
def terminal():
    party, foes = [{"name": "<b>Bors", **FIGURE}], [{"name": "Cave orc", "count": 2, **FIGURE}]
    write("e.toml", {"system": "tft", "party": party, "foes": foes})
    write("hall.toml", {"system": "tft", "title": "The hall", "foes": foes})
    with Terminal([FRACAS, "play", "e.toml", "--ask"], NO_COLOR="1") as opened:
        yield opened.read(lambda: "Turn 1>" in opened.text)


def press(terminal, keys, until):
    """Type, and wait for new text."""
    seen = len(terminal.text)
    terminal.type(keys)
    terminal.read(lambda: until in terminal.text[seen:])
    assert until in terminal.text[seen:]


def finish(terminal, keys, completed, shown):
    press(terminal, f"{keys}\t", completed)
    press(terminal, "\r", shown)
    terminal.read(lambda: terminal.text.rstrip().endswith((">", "?")))


def test_tab_completes_names_orders_commands_and_rooms_with_a_space(terminal):
    press(terminal, "<\t", "Bors")
    finish(terminal, "att", "ack", "<b>Bors  attack")
    press(terminal, "hu\t", "rt")
    press(terminal, "<\t", "Bors")
    finish(terminal, "3 --arm", "or", "ST 90 -> 87")
    finish(terminal, "enter h", "all", "The hall")
    press(terminal, "\r", "<b>Bors attacks Cave orc 1, needs 10 or less (3d6)?")


def test_up_brings_back_a_line_and_ctrl_c_clears_one_before_it_stops(terminal):
    press(terminal, "hurt cave1 2\r", "ST 90 -> 88")
    terminal.read(lambda: terminal.text.rstrip().endswith(">"))
    press(terminal, f"{UP}\r", "ST 88 -> 86")
    terminal.read(lambda: terminal.text.rstrip().endswith(">"))
    press(terminal, "hurt cave1 50", "50")
    press(terminal, "\x03", "\nTurn 1>")
    press(terminal, "\r", "(3d6)?")
    terminal.type("\x03")
    assert terminal.read().process.wait() in (130, -2)
    assert "Traceback" not in terminal.text
    assert answer("show e.toml")["combatants"]["Cave orc 1"]["health"] == 86


def test_tab_completes_a_group_whatever_the_case_that_is_typed(terminal):
    press(terminal, "cav\t", "Cave orc")


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~\r"


@pytest.mark.parametrize("end", ["\n", "\r", "\r\n"])
def test_each_pasted_line_is_a_command(terminal, end):
    lines = ["note We found a key", "# no command", "hurt nobody 1", " hurt cave1 3", ""]
    press(terminal, pasted(end.join(lines)), "ST 90 -> 87")
    terminal.read(lambda: terminal.text.rstrip().endswith(">"))
    press(terminal, f"{UP}\r", "ST 87 -> 84")
    log = answer("log e.toml")["log"]
    assert [entry["command"] for entry in log] == ["note", "hurt", "hurt"]
    assert log[0]["events"][0]["text"] == "Note: We found a key"


def test_a_pasted_blank_line_is_enter_and_the_next_line_answers_a_question(terminal):
    press(terminal, pasted("hurt cave1 1\n\n1 1 1"), "[1 1 1]")


def test_ctrl_z_is_not_typed_as_text(terminal):
    press(terminal, "hurt cave1 2\x1a", "2")
    press(terminal, "\r", "ST 90 -> 88")


def test_ctrl_c_stops_a_command_and_what_was_pasted_after_it_but_not_the_evening(monkeypatch):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    lines = iter(["odds 2d6\nnote Too late", "quit"])

    def prompt(*_, default=None, **__):
        return next(lines) if default is None else default

    monkeypatch.setattr("fracas.cli.commands.play.start.can_edit", lambda: True)
    monkeypatch.setattr("fracas.cli.commands.play.editor.create_output", lambda _: DummyOutput())
    monkeypatch.setattr("prompt_toolkit.PromptSession.prompt", prompt)
    monkeypatch.setattr("fracas.cli.single.odds.odds", interrupted)
    with create_app_session(DummyInput()):
        ran = run("play @ford")
    assert (ran.code, ran.err.splitlines()[-1].strip()) == (0, "Stopped.")
    assert "Too late" not in ran.out


def test_a_pipe_does_not_load_the_line_editor():
    command = [sys.executable, "-X", "importtime", "-m", "fracas.cli", "play", "@ford"]
    loaded = subprocess.run(command, input="\n", capture_output=True, text=True, check=True).stderr
    assert "fracas.cli.commands.play.input" in loaded
    assert "prompt_toolkit" not in loaded

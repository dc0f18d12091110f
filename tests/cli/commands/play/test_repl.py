"""`play` from a pipe, with fracas rolling the dice."""

import os
import subprocess
from pathlib import Path

import pytest

from support import DUEL, FRACAS, answer, refusal, run, write

STILL = {
    "system": "tnt",
    "party": [{"name": "Ann", "con": 20, "lk": 10, "weapon": "0d", "adds": 5}],
    "foes": [{"name": "Orc", "con": 30, "weapon": "0d", "adds": 0}],
}


def play(*lines, flags="", file="e.toml"):
    ran = run(f"play {file} {flags}", "".join(f"{line}\n" for line in lines))
    assert ran.code == 0, ran.err
    return ran


def health(name, file="e.toml"):
    return answer(f"show {file}")["combatants"][name]["health"]


@pytest.mark.parametrize("example", ["mire", "watchtower", "ossuary"])
@pytest.mark.parametrize("flags", ["", "--ask-all --choose"])
def test_enter_plays_and_logs_the_round_that_round_would(example, flags):
    for file in ("e.toml", "f.toml"):
        write(file, run(f"examples {example}").out)
    play(*[""] * (130 if flags else 2), flags=f"--seed 4 {flags}")
    played = answer("show e.toml")
    assert played["round"] >= 2
    for _ in range(played["round"]):
        run("round f.toml -w --seed 4")
    assert played["encounter"] == answer("show f.toml")["encounter"]
    if not flags:
        assert answer("log e.toml")["log"] == answer("log f.toml")["log"]


def test_a_round_costs_one_prompt():
    write("e.toml", STILL)
    prompts = [line for line in play("", "").err.splitlines() if ">" in line or "?" in line]
    assert prompts == ["Round 1> ", "Round 2> ", "Round 3> "]


def test_commands_need_no_file_and_each_write_is_undone_alone():
    write("e.toml", STILL)
    ran = play("", "hurt orc 3", "fracas heal e.toml orc 1", "undo", "# a comment", "log")
    assert health("Orc") == 22
    assert "Going on from" not in ran.err
    play("undo", "UNDO")
    assert (health("Orc"), answer("log e.toml")["log"]) == (30, [])


def test_a_test_keeps_its_adventure_points_unless_it_is_only_odds():
    write("e.toml", STILL)
    assert "Chance" in play("test ann L1 lk --odds", "test ann L1 lk --dice 4,5").out
    assert answer("show e.toml")["combatants"]["Ann"]["ap"] == 9


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        ("hrut orc 3", 'Did you mean "hurt"'),
        ("round", "Enter plays a round"),
        ("Save", "is saved as it ends"),
        ("hurt orc", "missing argument"),
        ("hurt 'orc 3", "never closed"),
        ("zed flee", "nobody is called"),
        ("ann dance", "unknown order"),
        ("ann=,", "no order"),
        ("ann all-out", "needs st"),
        ("12", "no roll is being asked for"),
        ("roll 2d+", "error"),
        ("roll -", "drop the -"),
        ("next", "type: enter ROOM"),
        ("enter nowhere", "The files here are e."),
        ("enter ee", 'no room "ee". Did you mean "e"'),
        ("enter .", "no room"),
        ("enter @nowhere", "example"),
        ("enter e", "already"),
        ("undo", "nothing to undo"),
        ("back", "start of the round"),
        ("hurt orc\0 1", "null"),
        ("\x1b[2J", "\\x1b[2J"),
    ],
)
def test_a_slip_is_explained_and_the_evening_goes_on(slip, said):
    write("e.toml", STILL)
    assert said in play(slip, "").err
    assert health("Orc") == 25


def test_a_seed_repeats_the_whole_evening_but_not_each_roll():
    def evening(file):
        write(file, DUEL)
        lines = ("hurt bo 2d6", "roll d1000000", "roll d1000000", "")
        return play(*lines, flags="--seed 1", file=file).out

    first = evening("a.toml")
    assert first == evening("b.toml")
    assert len({line for line in first.splitlines() if line.startswith("d1000000")}) == 2


def test_enter_takes_the_party_on_and_is_saved_at_once():
    write("rooms/heroes.toml", {"system": "tnt", "party": STILL["party"]})
    write("rooms/cave.toml", {"system": "tnt", "foes": STILL["foes"]})
    ran = play("", "hurt ann 4", "enter cave", "quit", "hurt ann 9", file="rooms/heroes.toml")
    assert "no foes here" in ran.err
    assert health("Ann", "rooms/heroes.toml") == 16


def test_reset_brings_new_dice():
    write("e.toml", DUEL)
    play("", "reset", "")
    assert len({each["seed"] for each in answer("log e.toml")["log"] if each["round"]}) == 2


def test_fresh_starts_again_and_can_be_undone():
    write("e.toml", STILL)
    play("", "")
    play("", flags="--fresh")
    assert health("Orc") == 25
    play("undo", "undo")
    assert health("Orc") == 20


def test_an_example_is_played_in_full_and_leaves_nothing():
    write("e.toml", STILL)
    ran = play("", "undo", "enter e.toml", "enter @crypt", file="@ford")
    assert "kept only until you quit" in ran.err
    assert "error" not in ran.err
    assert "Undone" in ran.out
    assert os.listdir() == ["e.toml"]


@pytest.mark.parametrize("line", ["play -", "play none.toml", "play @ford --party -"])
def test_what_cannot_be_opened_is_refused(line):
    assert "error" in refusal(line)


class Running:
    """A `play` that is waiting at its prompt while something else happens."""

    def __init__(self, *flags):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
        self.process = subprocess.Popen([FRACAS, "play", "e.toml", *flags], bufsize=0, **pipes)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process:
            self.process.kill()

    def until(self, prompt):
        said = b""
        while not said.endswith(prompt.encode()):
            byte = self.process.stderr.read(1)
            assert byte, said
            said += byte
        return said.decode()

    def type(self, line, until):
        self.process.stdin.write(f"{line}\n".encode())
        return self.until(until)


def test_another_command_and_an_edit_are_noticed_and_a_kill_loses_nothing():
    write("e.toml", STILL)
    with Running() as evening:
        evening.until("Round 1> ")
        run("hurt e.toml orc 3")
        assert "Another command" in evening.type("", "Round 2> ")
        write("e.toml", "system = ")
        assert "e.toml:1" in evening.type("", "press Enter> ")
        write("e.toml", STILL | {"party": [STILL["party"][0] | {"adds": 7}]})
        assert "edited" in evening.type("", "Round 2> ")
        evening.type("", "Round 3> ")
    assert health("Orc") == 30 - 3 - 5 - 7


def test_a_write_in_mid_round_is_kept_and_so_are_the_dice_that_were_typed():
    write("e.toml", STILL | {"party": [STILL["party"][0] | {"weapon": "1d"}]})
    with Running("--ask") as evening:
        evening.type("", "+5)? ")
        run("hurt e.toml orc 3")
        saved = Path("e.state.toml").read_bytes()
        assert "was not saved" in evening.type("4", "Round 1> ")
        assert Path("e.state.toml").read_bytes() == saved
        assert "?" not in evening.type("", "Round 2> ")
    assert health("Orc") == 30 - 3 - 9


def test_undo_says_what_it_took_back():
    write("e.toml", STILL)
    run("round e.toml -w")
    run("hurt e.toml ann 1")
    run("fight e.toml -w")
    said = [line for line in play(*["undo"] * 3).out.splitlines() if "Undone" in line]
    assert said == ["Undone: rounds 2 to 6.", "Undone: hurt.", "Undone: round 1."]


def test_a_copy_with_its_own_state_is_not_said_to_have_a_saved_fight():
    write("e.toml", STILL)
    run("round e.toml -o copy.toml")
    assert "Going on from" not in play("", file="copy.toml").err
    assert "Going on from" in play(file="copy.toml").err

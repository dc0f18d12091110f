import json
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from strategies import expressions
from support import FRACAS, answer, refusal, run, spawn


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("roll 2d6+3 --dice 3,4", "2d6+3: [3 4]+3 = 10"),
        ("roll 4d6r1kh3 --dice 1,5,3,6,2", "4d6r1kh3: [1r (2) 5 3 6] = 14"),
        ("roll 2d6!! --dice 6,5,2", "2d6!!: [6! +2 5] = 13"),
        ("roll 3d6min2cs>=5 --dice 1,5,3", "3d6min2cs>=5: [1>2 5* 3] = 1"),
        ("roll 3dF --dice 1,2,3", "3dF: [- 0 +] = 0"),
        ("roll '1d8[fire]>=5 # Orc' --dice 5", "1d8[fire]>=5: [5][fire] = 5. Success.  # Orc"),
        ("roll 3d10cs>=6f1 --dice 1,6,3", "3d10cs>=6f1: [1f 6* 3] = 0"),
        ("roll 1d6!p --dice 6,6,3", "1d6!p: [6! 6!-1 3-1] = 13"),
        ("roll 1d6!!p --dice 6,3", "1d6!!p: [6! +3-1] = 8"),
        ("roll 4d6s --dice 5,1,6,2", "4d6s: [1 2 5 6] = 14"),
        ("roll 3d6r1!!sd --dice 1,4,6,2,3", "3d6r1!!sd: [6! +3 4 1r 2] = 15"),
        ("roll (1d4)d6+1 --dice 2,5,6", "(1d4)d6+1: ([2])d6:[5 6]+1 = 12"),
        ("roll 2d(1d6)k --dice 3,1,2", "2d(1d6)k: 2d([3])k:[(1) 2] = 2"),
        ("roll 2d{1,2,4,8} --dice 3,4", "2d{1,2,4,8}: [4 8] = 12"),
        ("roll {2d6+1,d8}kh1 --dice 1,2,5", "{2d6+1,d8}kh1: {([1 2]+1),[5]}kh1 = 5"),
        (
            "roll d20+5>=d20+3 --dice 10,13",
            "d20+5>=d20+3: [10]+5 = 15, against [13]+3 = 16. Failure.",
        ),
        ("roll d%<=55-15 --dice 40", "d%<=55-15: [40] = 40, against 55-15 = 40. Success."),
        ("roll 2d% --dice 00,05", "2d%: [100 5] = 105"),
        ("roll -{d4,d6}k --dice 1,2 -q", "-2"),
        ("roll -.5*d6 --dice 4 -q", "-2"),
        ("roll -d6 -1 --dice 5 -q", "-6"),
        ("roll -max(d4,2) --dice 1 -q", "-2"),
        ("roll 2d6 -n 3 --dice 1,2,3,4,5,6 -q", "3\n7\n11"),
        ("roll 2d6 1d20 --dice '1 2 17' -q", "3\n17"),
        ("roll 2d6 --seed 7 -n 2 -q", "11\n8"),
        ("roll 3d20 --seed 42 -q", "29"),
        (
            "sr --level 3 --stat 13 --dice 6,6,4,5",
            "L3 saving roll on 13, needs 17: [6 6] [4 5] = 21. Made it by 4 (63 AP).",
        ),
    ],
)
def test_text(line, text):
    assert run(line) == (0, f"{text}\n", "")


def test_json_has_every_die():
    found = answer("roll '3d6!dl1[fire] # goblin' --dice 6,1,3,2")
    assert found["rolls"] == [{"label": "goblin", "sides": 6, "faces": [6, 1, 3, 2]}]
    assert (found["schema"], found["command"], found["seed"]) == (1, "roll", None)
    [term] = found["terms"]
    flags = [(die["face"], die["exploded"], die["dropped"]) for die in term["dice"]]
    assert flags == [(6, True, False), (2, False, False), (1, False, True), (3, False, False)]
    assert (term["label"], found["result"]) == ("fire", 11)


def test_json_has_the_terms_inside_others_and_those_of_the_target():
    found = answer("roll {(1d2)d4[ice],d{5,9}}kh1>d6+1 --dice 1,3,2,4")
    terms = [(term["text"], term["label"], term["sides"], term["total"]) for term in found["terms"]]
    assert terms == [("1d2", None, 2, 1), ("(1d2)d4", "ice", 4, 3), ("d{5,9}", None, 2, 9)]
    dice = [die for term in found["terms"] for die in term["dice"]]
    assert [(die["face"], die["value"], die["dropped"]) for die in dice] == [
        (1, 1, True),
        (3, 3, True),
        (2, 9, False),
    ]
    assert (found["total"], found["target"], found["success"]) == (9, 5, True)
    assert [term["text"] for term in found["target_terms"]] == ["d6"]
    assert [roll["faces"] for roll in found["rolls"]] == [[1], [3], [2], [4]]


@pytest.mark.parametrize(
    ("roll", "answers", "total", "asks"),
    [
        ("d%", "00", 100, "(1d100)?"),
        ("2d%", "00\n00 7", 107, "Type 2 faces"),
        ("d10", "00\n4", 4, "Type 1 face from"),
        ("(1d4)d6", "3\n11", 11, "(3d6)?"),
        ("2d{1,2,4,8}", "3 4", 12, "by its place among 1, 2, 4 and 8"),
        ("{2d6,d8}kh1", "9\n4", 9, "(1d8)?"),
        ("d20>=d12", "9\n4", 9, "target d12 (1d12)?"),
    ],
)
def test_dice_from_the_table(roll, answers, total, asks):
    ran = run(["roll", roll, "--ask", "--json"], f"{answers}\n")
    assert ran.json["total"] == total
    assert asks in ran.err


def test_a_fresh_seed_is_reported_and_replays():
    first = answer("roll 20d20")
    assert answer(f"roll 20d20 --seed {first['seed']}") == first
    line, _, seed = run("roll 20d20").out.partition("  (seed ")
    assert run(f"roll 20d20 --seed {seed[:-2]}").out == f"{line}\n"


def test_a_seed_may_look_like_a_flag():
    assert answer("roll -1+d6 --seed -42")["seed"] == "-42"


def test_exit_status_follows_the_last_result():
    assert run("roll 1d6 --at-least 4 -e -n 2 --dice 6,1").code == 1
    assert run("roll 1d6 --at-most 4 -e -n 2 --dice 6,1").code == 0
    assert run("roll 1d6 --at-least 4 --dice 1").code == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_rolls_from_stdin(encoding):
    assert run("roll - -q", "1d1+1\r\n\r\n3d1\r\n".encode(encoding)).out == "2\n3\n"


def test_a_bad_line_of_stdin_is_named():
    ran = run("roll - -q", "1d1\n1d0\n")
    assert (ran.code, ran.out) == (2, "1\n")
    assert "line 2" in ran.err


def test_an_error_points_at_its_column():
    assert refusal("roll 3d5junk").splitlines()[1:] == ["  3d5junk", "     ^"]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("roll 2d6 -n 2 --dice 3,4,5", "too few"),
        ("roll 2d6 --dice 3,4,5", "1 left over"),
        ("roll 2d6 --dice three", "--dice takes"),
        ("roll d10 --dice 00", "d10 cannot show 0"),
        ("roll d% --dice 0", "d100 cannot show 0"),
        ("roll 2d6 --sede 3", "--seed"),
        ("roll 2d6 -n 0", "from 1"),
        ("roll -1 --seed", "needs a value"),
        ("roll 2d6>3 --at-least 4", "comparison"),
        ("roll 2d6 --odds --dice 1,2", "--dice"),
        ("roll 2d6 --ask --dice 1,2", "choose one"),
        ("roll 2d6 --of size", "--of takes"),
        ("roll 2d6 --seed \udcff", "Unicode"),
        ("rol 2d6", 'Did you mean "roll"'),
        ("2d6", "fracas roll 2d6"),
    ],
    ids=ascii,
)
def test_refusals(line, says):
    assert says in refusal(line)


@given(
    st.lists(expressions() | st.text("d12+ #,", max_size=4), min_size=1, max_size=2),
    st.sampled_from(
        [[], ["-q"], ["--json"], ["--json", "-q"], ["-n", "3", "-q"], ["-n", "0"], ["-n"]]
    ),
)
def test_the_shortcut_prints_what_typer_would(words, flags):
    line = ["roll", *words, "--seed", "1", *flags]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("fracas.cli.main.run_shortcut", lambda arguments: None)
        through_typer = run(line)
    assert run(line) == through_typer


@pytest.mark.parametrize(
    "roll",
    [
        *("2d6", "d%-7", "4d6kh3", "3+4d6dl1dh1[a]", "5d8kl2s", "2d6dl3", "0d6+1", "101d6", "7"),
        *("4dF", "2d6!", "3d6r1kh2", "3d6min2", "3d6cs>3", "9-2d6", "2d6*2", "d6+d8", "d6,d8"),
        *("2d6>7", "2d6daro", "(1d2)d6"),
    ],
)
def test_many_bare_totals_are_those_of_the_full_results(roll, monkeypatch):
    monkeypatch.setattr("fracas.cli.single.operation._LINES_A_WRITE", 4)
    line = ["roll", roll, "-n", "11", "--seed", "1"]
    totals = [json.loads(each)["total"] for each in run([*line, "--json"]).out.splitlines()]
    assert run([*line, "-q"]).out == "".join(f"{total}\n" for total in totals)


def test_simple_rolls_in_bulk_keep_no_record_of_each(monkeypatch):
    monkeypatch.delattr("fracas.core.dice.sources.RealDice.roll")
    assert run("roll 4d1kh3+1 -n 3 -q").out == "4\n4\n4\n"


def imported_by(*arguments):
    script = "import sys; from fracas.cli.main import main; main(); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True
    )
    return set(done.stdout.splitlines()[-1].split())


def test_a_plain_roll_imports_next_to_nothing():
    loaded = imported_by("roll", "2d6")
    assert "fracas.core.dice.notation" in loaded
    assert not loaded & {"typer", "rich", "json", "dataclasses", "tomllib", "fracas.core.model"}


def test_a_plain_roll_loads_no_other_notation_and_compiles_no_annotation():
    unused = {f"fracas.core.dice.{name}" for name in ("modifiers", "nested", "each_die", "mends")}
    assert not imported_by("roll", "2d6+3") & {*unused, "fracas.cli.single.hints"}
    script = (
        "import builtins; real = compile\n"
        "def spy(source, name, *rest, **more):\n"
        "    assert name != '<string>', source\n"
        "    return real(source, name, *rest, **more)\n"
        "builtins.compile = spy\n"
        "from fracas.cli.main import main; main(['roll', '2d6'])"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_command_loads_one_game_and_no_rich_in_a_pipe():
    loaded = imported_by("tnt", "round", "@ford", "--json")
    assert "fracas.core.games.tnt.round" in loaded
    assert not loaded & {"rich", "tomli_w", "fracas.core.games.tft", "fracas.core.analysis"}


@pytest.mark.parametrize("line", ["roll 2d6 -n 1000000", "odds 2000d6"])
def test_a_closed_pipe_ends_quietly(line):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([FRACAS, *line.split()], **pipes) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert (process.wait(), process.stderr.read()) == (141, b"")


def test_output_survives_a_narrow_encoding():
    narrow = {"env": os.environ | {"PYTHONIOENCODING": "cp1252"}, "encoding": "cp1252"}
    assert spawn("roll '1d1 # 竜'", **narrow).code == 0
    assert json.loads(spawn("roll '1d1 # 竜' --json", **narrow).out)["comment"] == "竜"


def test_control_characters_are_shown_not_sent():
    assert run(["roll", "1d1 # \x1b[2J", "--seed", "1"]).out.endswith("# \\x1b[2J\n")

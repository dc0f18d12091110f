import json
import subprocess

import pytest

from support import DUEL, FRACAS, answer, run, write


def test_each_line_gets_the_answer_of_its_own_command():
    lines = ["sr --stat 13 --seed 1 --bonus 5", "sr --stat 9 --seed 1", "round @duel --seed 2"]
    ran = run("batch", "\n".join([*lines, "", "# note", '["roll", "1d1 + 4", "-q"]']))
    expected = [{"text": run(line).out.rstrip()} | answer(line) for line in lines]
    assert (ran.code, [json.loads(line) for line in ran.out.splitlines()[:3]]) == (0, expected)
    assert json.loads(ran.out.splitlines()[3])["total"] == 5


@pytest.mark.parametrize(
    "line",
    [
        *("roll 2d0", "roll 2d6 -n 2", "roll d6 d6", "roll -", "sr 9 --ask", "sr -h", "-h", "tnt"),
        *("--version", "batch", "schema", "new tnt", "round -", "round @ford -o -", "jump", "[]"),
        *("roll 'd6", '["roll", null]', "[", '["show", "a\\u0000"]', "completion bash"),
    ],
)
def test_a_bad_line_is_answered_and_the_rest_go_on(line):
    ran = run("batch", f"\n{line}\nroll 7\n")
    error, result = map(json.loads, ran.out.splitlines())
    assert (ran.code, error["error"]["line"], result["total"]) == (2, 2, 7)


def test_it_serves_as_a_coprocess():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([FRACAS, "batch"], **pipes) as process:
        for number in range(3):
            print(f"roll {number}", file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["total"] == number


def answers(*lines, flags=""):
    ran = run(f"batch {flags}", "\n".join(lines))
    assert ran.err == ""
    return [json.loads(line) for line in ran.out.splitlines()]


def test_what_a_command_says_beside_its_result_is_in_its_own_answer():
    write("e.toml", DUEL)
    lines = ["roll d66", "roll d6", "fight e.toml -w", "round e.toml", "simulate e.toml -n 5"]
    hinted, plain, fought, *over = answers(*lines)
    assert hinted["notes"] == run("roll d66").err.splitlines() != []
    assert not {"notes", "exit_code"} & {*plain, *fought}
    for found in over:
        assert "Going on from the saved fight" not in "".join(found["notes"])
        assert ("already over" in found["notes"][-1], found["exit_code"]) == (True, 1)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("roll 'd6", "bad-line"),
        ("[null]", "bad-line"),
        ('{"command": "roll"}', "bad-line"),
        ("roll 1d0", "bad-dice"),
        ("odds 9000d9000kh4000", "out-of-reach"),
        ("show gone.toml", "unreadable"),
        ("show e.toml", "unknown-key"),
        ("sr --stat x", "bad-command"),
    ],
)
def test_an_error_has_a_code(line, code):
    write("e.toml", DUEL | {"titel": "x"})
    assert answers(line)[0]["error"]["code"] == code


def test_a_comment_keeps_its_apostrophes():
    assert answers("roll 2d6 # Wren's attack")[0]["comment"] == "Wren's attack"


@pytest.mark.parametrize("flag", ["", "--json"])
@pytest.mark.parametrize(
    "line",
    [
        *("roll 2d6 --seed 1", "tnt monster 30", "examples", "show e.toml", "log e.toml"),
        *("round e.toml --seed 1", "fight @ford --seed 1", "test e.toml bo L1 lk --odds"),
        *("test e.toml bo L1 lk --seed 1", "simulate e.toml -n 9 --seed 1"),
        *("sweep e.toml bo.con=5,9 -n 9 --seed 1", "advise e.toml bo -n 9 --seed 1"),
    ],
)
def test_an_answer_has_the_text_that_its_command_prints(line, flag, monkeypatch):
    write("e.toml", DUEL)
    printed = run(line).out
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert answers(f"{line} {flag}")[0]["text"] + "\n" == printed


@pytest.mark.parametrize("line", ["roll 1d0", "jump", "show gone.toml", "check e.toml"])
def test_the_text_of_a_fault_is_its_message(line):
    write("e.toml", DUEL | {"titel": "x"})
    [found], alone = answers(line), run(line)
    assert (found["text"] + "\n", "notes" in found) == (alone.out + alone.err, False)


def test_max_dice_limits_each_line_by_itself():
    lines = ["roll 10d6", "roll 10d6", "roll 11d6", "roll 1000000d6", "roll 6d6>5d6", "odds 11d6"]
    found = answers(*lines, "roll 10d2! --seed 1", flags="--max-dice 10")
    codes = [each.get("error", {}).get("code") for each in found]
    assert codes == [None, None, "bad-dice", "bad-dice", "bad-dice", None, "bad-dice"]
    assert "limit of 10 dice" in found[3]["text"]


def test_max_dice_counts_every_round_and_a_refused_line_saves_nothing():
    write("e.toml", DUEL | {"foes": [{"name": "Orc", "mr": 14}]})
    fought = answer("fight e.toml --seed 1")
    thrown = sum(len(roll["faces"]) for roll in fought["rolls"])
    lines = ["fight e.toml --seed 1 -w", f"hurt e.toml bo {thrown}d1", "simulate e.toml"]
    assert fought["rounds"] > 1
    assert all("error" in each for each in answers(*lines, flags=f"--max-dice {thrown - 1}"))
    assert answer("log e.toml")["log"] == []
    assert answers(lines[0], flags=f"--max-dice {thrown}")[0]["winner"] == fought["winner"]


@pytest.mark.parametrize(
    "line",
    [
        *("odds 1d900*1d900", "roll 1d900*1d900 --odds", "odds 1d900*1d900>5", "odds 1d9000"),
        *("odds 500d6 --exact", "tnt attack --weapon 1d900*1d900 --exact"),
        "test @ford party L1000 lk --odds",
    ],
)
def test_max_dice_limits_odds(line):
    [found] = answers(line, flags="--max-dice 1000")
    assert found["error"]["code"] == "out-of-reach"
    assert found["text"].endswith("past the limit of --max-dice 1000")


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        *((f"odds {dice}", 1) for dice in ("100d6", "1d1000", "10d6! --exact")),
        *(("sr L3SR 13 --odds", 1), ("test @ford party L2 lk --odds", 1), ("odds 1d9000", 5000)),
    ],
)
def test_odds_within_max_dice_are_unchanged(line, limit):
    [found] = answers(line, flags=f"--max-dice {limit}")
    assert (found, "error" in found) == (answers(line)[0], False)


@pytest.mark.parametrize(
    "line",
    [
        *("show e.toml", "show e.toml bo", "round e.toml --seed 1", "fight e.toml --seed 1"),
        *("test e.toml bo L1 lk --seed 1", "simulate e.toml -n 5 --seed 1", "log e.toml"),
        *("enter e.toml", "roster e.toml", "examples", "tft catalog bow", "tnt character --seed 1"),
    ],
)
def test_json_has_the_text_that_a_command_prints_as_it_does_in_batch(line):
    write("e.toml", DUEL)
    assert run(f"{line} --json").json["text"] == answers(line)[0]["text"] == run(line).out.rstrip()


def test_the_text_keeps_back_a_chosen_seed_that_the_json_goes_on_with():
    write("e.toml", DUEL)
    found = run("round e.toml --json").json
    assert found["seed"] not in found["text"]

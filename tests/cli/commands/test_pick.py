"""`pick` in a shell, in `batch` and in `play`."""

import json
import re
from pathlib import Path

import pytest

from fracas.cli.commands.completion.candidates import candidates

from support import DUEL, FRACAS, answer, check_row, refusal, run, write
from terminal import Terminal

TABLES = {
    "loot": ["{2d6x10} gold", "{gem}"],
    "Loot Hoard": ["a crown"],
    "wanderers": {"dice": "2d6", "2-8": "2 Wolf", "9+": "Cyclops"},
}
NAMES = [*TABLES, "gem"]


@pytest.fixture(autouse=True)
def _files():
    write("e.toml", DUEL | {"bestiary": "b.toml", "tables": TABLES})
    write("b.toml", {"tables": {"gem": ["an opal", "a garnet"]}})


@pytest.mark.parametrize(
    ("arguments", "line"),
    [
        ("loot --dice 1,3,4", "70 gold  (loot: [1]; 2d6x10: [3 4]x10 = 70)"),
        ("LOOT --dice 2,2", "a garnet  (loot: [2]; gem: [2])"),
        ("loot h --dice 1 -q", "a crown"),
        ("w --bonus -5 --dice 1,1", "2 Wolf  (wanderers: [1 1] -5 = -3)"),
        ("gem -n 3 --dice 2,1,2 -q", "a garnet\nan opal\na garnet"),
        ("-q", "\n".join(NAMES)),
    ],
)
def test_what_it_prints(arguments, line):
    assert run(f"pick e.toml {arguments}") == (0, f"{line}\n", "")


def test_json():
    want = {"command": "pick", "result": "Cyclops", "table": "wanderers", "total": 9}
    check_row("pick e.toml wand --bonus 1", "4,4", want)
    assert answer("pick e.toml")["result"] == NAMES


def test_the_list_gives_each_tables_dice_and_size():
    assert re.search(r"wanderers +2d6 +2 rows", run("pick e.toml").out)


def test_the_seed_that_it_shows_repeats_the_pick():
    first = run("pick e.toml loot -n 9").out
    seed = re.search(r"  \(seed (\w+)\)", first)
    assert run(f"pick e.toml loot -n 9 --seed {seed[1]}").out == first.replace(seed[0], "")


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("e.toml lo", '"lo" could be loot or Loot Hoard'),
        ("e.toml gme", 'Did you mean "gem"?'),
        ("e.toml ''", "The tables are loot, Loot Hoard, wanderers and gem."),
        ("e.toml gem --dice 1,1", "too many dice"),
        ("e.toml loot --dice 2", "run out at gem (1d2)"),
        ("@duel", "@duel has no tables"),
    ],
)
def test_refusals(arguments, says):
    assert says in refusal(f"pick {arguments}")


def test_in_batch():
    lines = ["e.toml gem --dice 2", "e.toml", "e.toml gem -n 2", "- gem", "e.toml wanderers"]
    out = run("batch --max-dice 1", "".join(f"pick {line}\n" for line in lines)).out
    picked, listing, *refused = map(json.loads, out.splitlines())
    assert (picked["result"], picked["text"]) == ("a garnet", "a garnet  (gem: [2])")
    assert (listing["tables"], listing["text"].split()[0]) == (NAMES, "loot")
    for each, says in zip(refused, ("-n cannot", "- cannot", "limit of 1 dice"), strict=True):
        assert says in each["error"]["message"]


def test_at_the_prompt_before_and_after_a_round():
    out = run("play e.toml --seed 1", "pick loot hoard\n\npick gem --dice 2\nhelp\n").out
    assert re.search(r"a crown  \(.*a garnet  \(.*pick TABLE", out, re.DOTALL)
    assert answer("show e.toml")["round"] == 1


@pytest.mark.parametrize("flags", ["", "-q", "--json"])
@pytest.mark.parametrize("colour", ["0", "1"])
@pytest.mark.parametrize("row", ["::error::x", "a\n::error::x", "##[error]x", "\x1b[2J\r\u202e"])
def test_a_row_stays_text(row, flags, colour, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", colour)
    write("e.toml", {"tables": {"::t": [row]}})
    for table in ("::t", ""):
        (line,) = re.sub(r"\x1b\[\d+m", "", run(f"pick e.toml {table} {flags}").out).splitlines()
        assert line.isprintable()
        assert not re.search(r"^\s*::|##\[", line)
    assert answer("pick e.toml ::t")["result"] == row


@pytest.mark.parametrize(
    ("words", "found"),
    [
        (["e.toml", ""], NAMES),
        (["e.toml", "-n", "2", "L"], ["loot", "Loot Hoard"]),
        (["e.toml", "gem", ""], []),
        (["gone.toml", ""], []),
        (["-", ""], []),
    ],
)
def test_completion(words, found):
    assert candidates(["fracas", "pick", *words]) == (False, found)


@pytest.mark.posix("a pseudo-terminal")
def test_tab_at_the_prompt():
    with Terminal([FRACAS, "play", "e.toml"], NO_COLOR="1") as terminal:
        for keys, shown in (("", "Round 1>"), ("pick wa\t", "nderers"), ("\r", "(wanderers: [")):
            terminal.type(keys)
            terminal.read(lambda shown=shown: shown in terminal.text)
            assert shown in terminal.text


@pytest.mark.parametrize(
    ("arguments", "rows"),
    [
        ("gem -n 1d4 --dice 3,2,2,1", ["a garnet", "a garnet", "an opal"]),
        ("gem -n 1d4-1 --dice 1", []),
        ("gem -n 2 --unique --dice 2,2,2,1", ["a garnet", "an opal"]),
        ("gem -n 1d4 --unique --dice 4,1,2", ["an opal", "a garnet"]),
        ("wanderers -n 2 --unique --dice 1,1,3,4,6,6", ["2 Wolf", "Cyclops"]),
    ],
)
def test_a_rolled_number_of_picks_and_no_row_twice(arguments, rows):
    ran = run(f"pick e.toml {arguments} -q")
    assert (ran.code, ran.out.splitlines()) == (0, rows)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("gem -n 3 --unique", "only 2 rows"),
        ("wanderers -n 2 --unique --bonus 7", "only 1 row"),
        ("gem -n 0", "-n takes a number from 1"),
        ("gem -n dozen", "-n takes a number from 1"),
    ],
)
def test_a_number_of_picks_that_is_refused(arguments, says):
    assert says in refusal(f"pick e.toml {arguments}")


def logged():
    return [
        event["text"]
        for entry in answer("log e.toml")["log"]
        if entry["command"] == "pick"
        for event in entry["events"]
    ]


def test_a_saved_fight_logs_each_row_but_pick_starts_none():
    run("pick e.toml gem")
    assert not Path("e.state.toml").exists()
    run("hurt e.toml bo 1")
    run("pick e.toml wanderers -n 2 --bonus 1 --dice 1,1,4,4")
    run("pick e.toml gem -n 101")
    assert logged() == ["wanderers: [1 1] +1 = 3: 2 Wolf", "wanderers: [4 4] +1 = 9: Cyclops"]
    run("undo e.toml")
    assert (logged(), answer("show e.toml")["combatants"]["Bo"]["con"]) == ([], 39)


def test_a_pick_at_the_prompt_is_logged_and_the_game_goes_on():
    ran = run("play e.toml --seed 1", "pick gem --dice 2\n\n")
    assert "error" not in ran.err
    assert [entry["command"] for entry in answer("log e.toml")["log"]] == ["pick", "round"]

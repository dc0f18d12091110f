import json
import tomllib
from pathlib import Path

import pytest

from support import DUEL, answer, refusal, run, write


@pytest.fixture(autouse=True)
def _duel():
    write("e.toml", DUEL)


def test_a_round_reads_aloud():
    assert run("round e.toml --rolled bo=31 --dice 1,1,1,1,1,1,2,2").out == (
        "Duel, round 1\n"
        "  Bo        rolled at the table = 31\n"
        "  Goblin 1  4d6: [1 1 1 1] +15 adds = 19\n"
        "  Goblin 2  4d6: [1 1 2 2] +15 adds = 21\n"
        "  Totals    party 31, foes 40: the party takes 9\n"
        "  Bo        9 hits: CON 40 -> 31\n"
        "\n"
        "  Name      Side   Left       Status\n"
        "  Bo        party  CON 31/40  standing\n"
        "  Goblin 1  foes   MR 30/30   standing\n"
        "  Goblin 2  foes   MR 30/30   standing\n"
        "\n"
        "No winner after 1 round.\n"
    )
    assert [path.name for path in Path().iterdir()] == ["e.toml"]


def test_the_json_of_a_round():
    found = answer("tnt round e.toml --do gob=pass --dice 1,2,4")
    head = ("command", "result", "file", "title", "system", "round", "totals")
    assert [found[key] for key in head] == [
        *("tnt round", None, "e.toml", "Duel", "tnt", 1),
        {"party": 11, "foes": 0},
    ]
    assert found["rolls"] == [{"label": "Bo: attack", "sides": 6, "faces": [1, 2, 4]}]
    assert all({"type", "actor", "target", "amount", "text"} <= e.keys() for e in found["events"])
    left = dict(side="foes", status="standing", conditions=[], mr=24, health=24, max_health=30)
    left |= dict(pools={}, effects=[], level_due=None)
    assert found["combatants"]["Goblin 1"] == left


@pytest.mark.parametrize("example", ["@ford", "@tollbridge", "@caravan", "@alley", "@dragon"])
def test_a_fight_equals_its_rounds_whether_piped_or_saved(example):
    whole = answer(f"fight {example} --seed 7")
    write("copy.toml", run(f"examples {example}").out)
    piped, saved = run(f"round {example} --seed 7 --json"), answer("round copy.toml --seed 7 -w")
    for logged in whole["log"]:
        assert piped.json["events"] == saved["events"] == logged["events"]
        piped, saved = run("round - --json", piped.out), answer("round copy.toml -w")
    assert (piped.code, piped.json["events"]) == (1, [])
    assert saved["combatants"] == whole["combatants"]


def test_do_holds_for_a_whole_fight_and_a_member_overrules_its_group():
    found = answer("fight e.toml --do 'goblin 2=flee' --do g=pass --seed 1")
    assert (found["winner"], found["combatants"]["Goblin 2"]["status"]) == ("party", "fled")
    assert "orders" not in found["encounter"]["foes"][0]


def test_exit_status_says_whether_the_party_won():
    assert run("fight e.toml -e -q --do gob=flee")[:2] == (0, "party\n")
    assert run("fight e.toml -e -q --do bo=flee")[:2] == (1, "foes\n")
    assert run("round e.toml -q --do bo=pass --do gob=pass").out == "\n"


def test_a_copy_on_stdout_leaves_the_report_on_stderr():
    ran = run("round e.toml -o - --seed 1")
    assert tomllib.loads(ran.out)["state"]["round"] == 1
    assert "round 1" in ran.err
    assert json.loads(run("show - --json", ran.out).out)["round"] == 1


def test_names_are_printed_as_typed():
    name = "Orc [bold] [/x] :skull: 竜, the {0}"
    write("e.toml", DUEL | {"foes": [{"name": name, "mr": 20}]})
    assert all(name in run(f"{command} e.toml").out for command in ("show", "fight"))


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("round gone.toml", "no such file"),
        ("round @frod", '"ford"'),
        ("tft round e.toml", "fracas tnt round"),
        ("round e.toml --do bo", "NAME=ORDERS"),
        ("round e.toml --do zed=parry", "Bo and Goblin 1 to 2"),
        ("round e.toml --do bo=all-out", "Bo: all-out needs st"),
        ("round e.toml --do bo=called-shot:gob3", "nobody"),
        ("round e.toml --do gob3=pass", "That group is Goblin 1 to 2."),
        ("round e.toml --do bo=called-shot:goblin9", "That group is Goblin 1 to 2."),
        ("round e.toml --rolled gob=5", "group"),
        ("round e.toml --rolled bo=five", "NAME=TOTAL"),
        ("round @duel --rolled isaura=5", "--ask"),
        ("fight e.toml --dice 1,1,1,1,1,1,1,1,1,1,1", "too few"),
        ("round @ford -w", "-o"),
        ("round - -w", "-o"),
        ("round - --ask", "stdin"),
        ("round e.state.toml", "e.toml"),
    ],
)
def test_refusals(line, says):
    assert says in refusal(line)


@pytest.mark.parametrize(
    ("sheet", "unused"),
    [
        ({}, False),
        ({"orders": "pass"}, True),
        ({"orders": "flee"}, True),
        ({"flee_at": 30}, True),
        ({"wounds": 30}, True),
    ],
)
def test_a_rolled_total_that_is_not_used_gets_a_warning(sheet, unused):
    write("e.toml", DUEL | {"foes": [{"name": "Imp", "mr": 30} | sheet, {"name": "Rat", "mr": 9}]})
    played = run("round e.toml --rolled imp=31")
    warning = "warning: Imp made no combat roll, so its --rolled total is not used.\n"
    assert (played.code, played.err) == (0, warning * unused)
    assert ("rolled at the table" in played.out) != unused


def test_a_shortened_name_must_be_unique():
    write("e.toml", DUEL | {"foes": [{"name": "Boar", "mr": 9}, {"name": "Bog", "mr": 9}]})
    assert run("round e.toml --do bo=pass --do boa=pass").code == 0
    assert "Bo, Boar or Bog" in refusal("round e.toml --do b=pass")


def test_a_shortened_order_that_fits_two_names_both():
    assert '"p" could be parry or pass' in refusal("round @ford --do wren=p")


@pytest.mark.parametrize("flags", ["", "--json", "-q", "-w", "extra"])
@pytest.mark.parametrize("command", ["round", "fight", "tnt round", "tft fight"])
def test_a_plain_line_does_the_same_with_and_without_typer(command, flags):
    results = []
    for seed in ("--seed 1", "--seed=1"):
        Path("e.state.toml").unlink(missing_ok=True)
        results.append(run(f"{command} e.toml {flags} {seed}"))
    assert results[0] == results[1]

import pytest

from fracas.cli.prompts.typed_dice import Modifier, Sum, Throw, Total, read_call
from fracas.core.errors import FracasError

from support import answer, run

THREE = Throw(3, 6, sum_will_do=True)
SPITE = Throw(5, 6, counts_sixes=True)
DOUBLES = Throw(2, 6, odd_sum_will_do=True)


@pytest.mark.parametrize(
    ("text", "throw", "call"),
    [
        ("", THREE, []),
        ("5, 4 2", THREE, [5, 4, 2]),
        ("542", THREE, [5, 4, 2]),
        ("11", THREE, Sum(11)),
        ("12", Throw(2, 6, sum_will_do=True), Sum(12)),
        ("13", Throw(2, 6, sum_will_do=True), [1, 3]),
        ("9", DOUBLES, Sum(9)),
        ("22/1", SPITE, Sum(22, 1)),
        ("25 / 0", SPITE, Sum(25, 0)),
        ("00", Throw(1, 100, sum_will_do=True), [100]),
        ("=31", THREE, Total(31, None)),
        ("= 31/2", SPITE, Total(31, 2)),
        ("+2", THREE, Modifier(2)),
        ("\u22124", THREE, Modifier(-4)),
    ],
)
def test_what_players_call_out(text, throw, call):
    found = read_call(text, throw)
    assert (type(found), found) == (type(call), call)


@pytest.mark.parametrize(
    ("text", "throw"),
    [
        *((text, THREE) for text in ("2", "19", "547", "5 4", "5422", "00", "+", "=", "9" * 5000)),
        *((text, SPITE) for text in ("22", "26/0", "9/1", "30/6")),
        *((text, DOUBLES) for text in ("8", "12", "8/0")),
    ],
)
def test_what_the_dice_cannot_show_is_a_slip(text, throw):
    with pytest.raises(FracasError):
        read_call(text, throw)


def test_a_single_operation_says_what_is_needed_and_takes_a_modifier():
    ran = run("sr --level 2 --stat 13 --ask --json", "+3\n4 5\n")
    assert ("needs 12 or more" in ran.err, "needs 9 or more" in ran.err) == (True, True)
    assert (ran.json["total"], ran.json["success"]) == (9, True)


def test_a_total_has_its_adds_in_it_and_must_be_possible():
    found = answer("tnt attack --weapon 3+4 --adds 9 --ask", "=32\n=15\n=16/1\n=31/3\n")
    assert (found["total"], found["sixes"]) == (31, 3)


def test_back_works_in_a_round_of_ask():
    typed = ["parry", "back", *[""] * 200]
    asked = answer("round @ford --ask --seed 3", "".join(f"{line}\n" for line in typed))
    assert asked == answer("round @ford --seed 3")

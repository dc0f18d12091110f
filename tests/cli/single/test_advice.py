"""Each message about dice is followed, to see that its advice makes the roll that was meant."""

import json
import re
import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fracas.core.dice.weapons import parse_weapon
from fracas.core.errors import DiceError

from support import run

_TYPED = r"""((?:'[^']*'|"[^"]*"|[^\s;,'"])+(?: -n \d+)?)"""


def advice(arguments, after="write"):
    said = run(["roll", *arguments, "-q"]).err.partition("\n")[0]
    return [shlex.split(each) for each in re.findall(f"{after} {_TYPED}", said)]


def results(arguments):
    """The totals and verdicts of many rolls, which differ unless two rolls are the same."""
    ran = run(["roll", "--seed", "1", "-n", "30", "--json", *arguments])
    assert ran.code == 0, ran.err
    return [(it["total"], it.get("success")) for it in map(json.loads, ran.out.splitlines())]


@pytest.mark.parametrize("split", [str.split, lambda typed: [typed]], ids=["words", "quoted"])
@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2d10>7!", ["2d10! > 7", "2d10!cs>7"]),
        ("2d6 ! Fire", ["2d6", "2d6!"]),
        ("2d6+3 ! Fire", ["2d6+3", "2d6!+3"]),
        ("3d20 d1 kl1", ["3d20dl1kl1"]),
        ("4d6 r1 k3 + 2", ["4d6r1kh3+2"]),
        ("4d6 r1 d1", ["4d6r1dl1"]),
        ("2d10 ! >7", ["2d10! > 7"]),
        ("4d6+2 k3", ["4d6kh3+2"]),
        ("2d6[fire] !", ["2d6!"]),
        ("d8; 4d6 k3; d4", ["d8, 4d6kh3, d4"]),
        ("4d6 drop lowest + 1", ["4d6dl1+1"]),
        ("4d6 keep 2 lowest", ["4d6kl2"]),
        ("5d10>=6f1", ["5d10cs>=6f1"]),
        ("1d4 != 3", ["1d4<>3"]),
        ("1+2d6!>=8+1", ["1+2d6! >= 9"]),
        ("2d6!=7", ["2d6! = 7", "2d6<>7"]),
        ("1d6!>=1d6!", ["1d6! >= 1d6!"]),
        ("1d20 DC 10+2", ["1d20>=12"]),
        ("2d6! vs 5", ["2d6! >= 5"]),
        ("1d20+5 Con save DC 15", ["1d20+5>=15"]),
        ("1d20+3 adv", ["2d20kh1+3"]),
        ("d20+3 with disadvantage vs 12", ["2d20kl1+3>=12"]),
        ("2d6 fire damage + 1d4 cold", ["2d6+1d4"]),
        ("1d20 attack 1d8 damage", ["1d20, 1d8"]),
        ("1d20 Wren's attack", ["1d20"]),
        # These are rolled, with a hint.
        ("1d[3,5]", ["1d{3,5}", "1d{3,4,5}"]),
        ("2d[2-4]*2", ["2d{2,3,4}*2"]),
        ("3d[1,2,4]+1", ["3d{1,2,4}+1"]),
        ("1d20cs>18+5", ["1d20+5"]),
        ("2d20kh1cs>=19+3>=15", ["2d20kh1+3>=15"]),
        ("10d10>=8", ["10d10cs>7"]),
        ("2d6k1!+3", ["2d6!!kh1+3"]),
        ("2d20kh1ro1+3", ["2d20ro1kh1+3"]),
        ("1+3d6max+2", ["3d6+3", "21"]),
        ("1d4d6+1", ["(1d4)d6+1"]),
        ("2d6!!>=2d6+1", ["2d6!! >= 2d6+1"]),
        ("d66", ["d6*10+d6"]),
    ],
)
def test_what_a_message_says_to_write_is_the_whole_roll(split, typed, meant):
    assert list(map(results, advice(split(typed)))) == [results([each]) for each in meant]


@pytest.mark.parametrize("typed", ["6x4d6k3", "6#4d6k3"])
def test_the_advice_to_repeat_a_roll_repeats_it(typed):
    [followed] = advice([typed])
    assert results(followed) == results(["4d6kh3"])[:6]


def test_two_rolls_stay_two():
    assert advice(["6d6", "d4", "fire"]) == [["6d6, d4 # fire"]]


@pytest.mark.parametrize(
    "typed",
    [
        *("3 d20", "1d8+2d6+1 k3", "2d[1,2]kh1", "{4d6}kh3", "5d10f1", "4d6d", "d(1,2)", "1.5"),
        *("max(d6)", "ceil(d6)", "4d6r", "d{a}", "d{1;2}", "+", "2d6 adv", "2d6*(1/2)", "3d6k1d1"),
    ],
)
def test_the_examples_in_a_message_can_be_rolled(typed):
    examples = advice(typed.split(), "as in")
    said = run(["roll", *typed.split()]).err
    # These examples are a modifier, or hold a space or a comma with no quotes round them.
    if whole := re.search(r"as in (max\(.*?\)|d\{.*?\})", said):
        examples = [[whole[1]]]
    elif typed == "4d6r":
        examples = [[f"4d6{modifier}"] for [modifier] in examples]
    assert examples
    assert [run(["roll", *each]).code for each in examples] == [0] * len(examples)


_PIECES = "2d6 3d20 d1 d8 k3 r1 ! !! != >7 >=8 +2 f1 cs>3 fire adv DC 15 drop lowest , ( ) [a] #"


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*_PIECES.split(), " ", " ", " "]), max_size=6))
def test_what_any_message_says_to_write_can_be_rolled(pieces):
    typed = f"4d6{''.join(pieces)}"
    for arguments in ([typed], typed.split()):
        ran = run(["roll", *arguments, "-q"])
        followed = advice(arguments) if ran.code else []
        assert [run(["roll", *each]).code for each in followed] == [0] * len(followed)


@pytest.mark.parametrize(
    ("text", "pattern", "highest"),
    [
        ("3", r"write (\S+) for that many dice, or (\S+) for", [18, 3]),
        ("broadsword", r'as in "(.*)"', [13]),
        ("1/2d", r"as in (\S+); .* write (\S+)", [7, 3]),
        ("3+4 x2", r"as (\S+) or (\S+)", [22, 23]),
    ],
)
def test_the_advice_for_a_weapon_gives_a_weapon(text, pattern, highest):
    with pytest.raises(DiceError) as refused:
        parse_weapon(text)
    advised = re.search(pattern, str(refused.value)).groups()
    assert [parse_weapon(each).high for each in advised] == highest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fracas.core.dice.bounds import bounds
from fracas.core.dice.each_die import each_die
from fracas.core.dice.notation import parse, parse_rolls
from fracas.core.dice.sources import ScriptedDice, SeededDice
from fracas.core.errors import DiceError

from strategies import expressions


def total(text, faces):
    dice = ScriptedDice(faces)
    roll = dice.roll(parse(text), "test")
    dice.finish()
    return roll.total


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("2d6", [3, 4], 7),
        ("d20", [17], 17),
        ("D%", [100], 100),
        ("4dF", [1, 2, 3, 3], 1),
        ("0d6", [], 0),
        ("3D+4", [6, 6, 6], 22),
        ("2d-1", [6, 5], 10),
        ("5 dice + 20", [1, 2, 3, 4, 5], 35),
        ("1 die + 2", [3], 5),
        ("1D4x10", [3], 30),
        ("1d20+-5", [12], 7),
        ("-1+2d20kh1", [4, 15], 14),
        ("2+3*1d6", [4], 14),
        ("(2+3)*1d6", [4], 20),
        ("2d6−1", [6, 5], 10),
        ("２ｄ６×２", [1, 2], 6),
        ("1d6/2*2", [5], 4),
        ("-1d6/2", [5], -3),
        ("ceil(1d6/2)", [5], 3),
        ("ceil(1d6*3/2)", [5], 8),
        ("floor(1d6/2)", [5], 2),
        ("round(1d6/4)", [2], 1),
        ("round(1d6/4)", [5], 1),
        ("round(-1d6/2)", [5], -2),
        ("max(1, 1d4-3)", [1], 1),
        ("min(1d6, 1d6, 4)", [6, 5], 4),
        ("4d6kh3", [1, 5, 3, 6], 14),
        ("4d6k3", [1, 5, 3, 6], 14),
        ("4d6d1", [1, 5, 3, 6], 14),
        ("4d6dh", [1, 5, 3, 6], 9),
        ("2d20kl+10", [7, 9], 17),
        ("3d6kh2dl1", [4, 2, 2], 4),
        ("2d6kh5", [4, 2], 6),
        ("2d6dl5", [4, 2], 0),
        ("2d10!", [10, 3, 10, 4], 27),
        ("2d6!>=5", [5, 6, 6, 1, 2], 20),
        ("2d6!!kh1", [6, 5, 2], 8),
        ("2d6!kh1", [6, 5, 2], 6),
        ("1d6r<3", [1, 2, 5], 5),
        ("1d6rr1", [1, 1, 2], 2),
        ("1d6ro1", [1, 1], 1),
        ("2d6!r1", [6, 1, 3, 1], 10),
        ("3d6min2", [1, 1, 4], 8),
        ("3d6ma5mi2", [1, 6, 4], 11),
        ("1d6!!max8", [6, 5], 8),
        ("4d10cs>=8", [8, 7, 10, 1], 2),
        ("3d6cs>4kl2", [6, 5, 1], 1),
        ("5d10cs>=6f1", [1, 6, 7, 10, 3], 2),
        ("3d10f<3cs>8", [1, 2, 5], -2),
        ("2d6cs>=4f<=4", [4, 5], 1),
        ("2d6!o", [6, 2, 6], 14),
        ("2d6!o>=5", [5, 6, 5, 6], 22),
        ("2d6!!okh1", [6, 5, 6], 12),
        ("d1!o", [1, 1], 2),
        ("1d6!p", [6, 6, 3], 13),
        ("1d6!p", [6, 1], 6),
        ("1d6!p>=5", [5, 5, 4], 12),
        ("2d6!!pkh1", [6, 5, 3], 8),
        ("4d6sd", [1, 5, 3, 6], 15),
        ("4d6sd1", [1, 5, 3, 6], 14),
        ("4d6sdh1", [1, 5, 3, 6], 9),
        ("4d6sdkh1", [1, 5, 3, 6], 6),
        ("3d6cs==2", [2, 2, 3], 2),
        ("3d6cs<>2", [1, 2, 3], 2),
        ("1d6r<>4", [1, 6, 4], 4),
        ("1d6!=6", [6, 1], 7),
        ("(1d4)d6", [2, 5, 6], 11),
        ("(1d4-1)d6", [1], 0),
        ("max(2,1d4)d6kh1", [1, 3, 5], 5),
        ("2d(1d6)", [3, 3, 1], 4),
        ("(1d2)d(1d6+1)!", [1, 2, 3, 1], 4),
        ("d(2*1d3)!6", [3, 6, 1], 7),
        ("(1+2)d(2*4)", [8, 8, 1], 17),
        ("((1d2)d2)dF", [1, 2, 3, 3], 2),
        ("2d{1,2,4,8}", [3, 4], 12),
        ("2d{ 9, -1, 9 }!kl1", [3, 2, 2], -1),
        ("d{5,7}r5", [1, 2], 7),
        ("{2d6,d8,d10}kh2", [1, 2, 5, 9], 14),
        ("(2d6, d8+1, 4)kl1", [6, 6, 2], 3),
        ("{d4,d6,d8}d1", [4, 2, 7], 11),
        ("{d4,d6}*2", [4, 2], 12),
        ("{{d4,d6}kl,d8}kh", [4, 3, 2], 3),
        ("6d6*1.5", [1, 1, 1, 1, 1, 2], 10),
        ("1d100*0.29", [100], 29),
        ("1.5x1d6", [3], 4),
        ("1d6*1.5*2", [1], 3),
        ("1d6*1.5/2*2", [5], 6),
        ("1d6/.4", [3], 7),
        ("1d6*-0.5", [3], -2),
        ("ceil(1d6*0.5)", [3], 2),
        ("1d6*0.3333333333333333", [6], 1),
        ("2d6daro", [3, 3, 6, 6, 2, 3], 23),
        ("3d6taro", [2, 2, 2, 1, 1, 4], 12),
        ("1d8[fire]+2[str] # goblin", [5], 7),
        ("+".join(["1"] * 4000), [], 4000),
        ("(" * 100 + "1" + ")" * 100, [], 1),
        ("d(" * 100 + "1" + ")" * 100, [1] * 100, 1),
        ("{0,0+-1*-" * 100 + "d1" + "}k" * 100, [1], 1),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else None,
)
def test_totals(text, faces, expected):
    assert total(text, faces) == expected


@pytest.mark.parametrize(
    ("text", "says", "column"),
    [
        ("", "expected dice", 1),
        ("3d5junk", "junk", 4),
        ("3d5.7", ".7", 4),
        ("1 d6", "no spaces", 3),
        ("d6²", "cannot read", 3),
        ("2d6+", "expected dice", 5),
        ("(2d6", 'expected "\\)"', 5),
        ("2d6)", "closes nothing", 4),
        ("2d6[fire", "never closed", 4),
        ("1d0", "one side", 3),
        ("d1!", "never end", 1),
        ("d6!>0", "never end", 1),
        ("d6r<7", "never end", 1),
        ("d2r1r2", "never end", 1),
        ("1d6daro", "never end", 1),
        ("2d1daro", "never end", 1),
        ("2d6!>=8", "no face of this die meets >=8", 5),
        ("2d6r7", "no face", 5),
        ("2d6cs>6", "cs condition", 1),
        ("4d6d", "how many", 5),
        ("2d6darokh1", "no other modifier", 1),
        ("ceil(3d6)", "one division", 1),
        ("ceil(3d6/2/2)", "one division", 1),
        ("max(3d6)", "two values", 1),
        ("1/0", "zero", 1),
        ("d6/0.0", "zero", 1),
        ("2d6+1.5", "multiply or divide", 5),
        ("d6*1." + "5" * 5000, "20 decimal places", 4),
        ("d6" + "*1.5" * 21, "20 decimal places", 1),
        ("d1000000000*9999999.5", r"2\^53", 1),
        ("4d6f1", "needs cs", 1),
        ("4d6cs>3f7", "f condition", 1),
        ("2d6fire", '"fire"', 4),
        ("2d6sword", '"sword"', 4),
        ("2d6ss", "cannot read", 4),
        ("2d6!o!", "only once", 6),
        ("2d6!=7", "no face of this die meets =7", 5),
        ("d1!p", "never end", 1),
        ("d{3,3}!", "never end", 1),
        ("4d(1d6)!", "never end if it comes to 4d1", 1),
        ("(1d4)d6daro", "never end if it comes to 1d6", 1),
        ("(1d4-5)d6", "less than 0", 1),
        ("(-1)d6", "less than 0", 1),
        ("d(1d4-4)", "one side", 1),
        ("(1d1000001)d6", "1,000,000 dice", 1),
        ("(1d600000)d6>=(1d600000)d6", "1,000,000 dice", 1),
        ("{600000d6,600000d6}kh1", "1,000,000 dice", 1),
        ("d(2d1000000000)", "1,000,000,000 sides", 1),
        ("d(1,2)", "curly brackets", 2),
        ("d{}", "expected a number", 3),
        ("d{1,2", "whole numbers", 6),
        ("d{1,2}r3", "no face", 8),
        ("d{1,1000000001}", "1,000,000,000", 5),
        ("{2d6,d8", 'expected "}"', 8),
        ("2d6}", "closes nothing", 4),
        ("{4d6}kh3", "only one", 1),
        ("{9007199254740992,1}", r"2\^53", 1),
        ("2d6>=", "number or dice", 6),
        ("2d6>=1/0", "zero", 1),
        ("{" * 101 + "1" + "}" * 101, "100 levels", 101),
        ("1000001d6", "1,000,000 dice", 1),
        ("600000d6+600000d6", "1,000,000 dice", 1),
        ("d1000000000r<1000000000", "1,000,000 dice", 1),
        ("d1000000001", "1,000,000,000 sides", 2),
        ("9" * 5000, r"2\^53", 1),
        ("d1000000000*d1000000000", r"2\^53", 1),
        ("(" * 101 + "1" + ")" * 101, "100 levels", 101),
        ("1" + " " * 10_000, "10,000 characters", 0),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else None,
)
def test_refusals(text, says, column):
    with pytest.raises(DiceError, match=says) as refused:
        parse(text)
    assert refused.value.column == column


@pytest.mark.parametrize(
    ("text", "faces", "says"),
    [
        ("6/(1d2-1)", [1], "zero"),
        ("(1d4-2)d6", [1], "-1 dice"),
        ("d(1d4-1)", [1], "0 sides"),
        ("(1d2!*500000)d6", [2, 1], "1,500,000 dice"),
    ],
)
def test_what_only_some_dice_make_impossible_is_an_error_when_they_fall(text, faces, says):
    assert bounds(parse(text)).risk
    with pytest.raises(DiceError, match=says):
        total(text, faces)


@pytest.mark.parametrize(
    ("text", "faces", "sixes"),
    [
        ("2d{6,6,1,1,1,2}", [1, 6], 1),
        ("d{1,6}", [2], 0),
        ("{d6,d8}kl1", [6, 6], 1),
        ("(1d2)d(1d8)", [2, 6, 6, 6], 2),
        ("1d6!p", [6, 6, 1], 2),
    ],
)
def test_a_six_is_shown_by_a_die_with_six_sides(text, faces, sixes):
    assert ScriptedDice(faces).roll(parse(text), "test").sixes == sixes


@pytest.mark.parametrize(
    ("arguments", "rolls"),
    [
        (["2d6", "+", "3"], ["2d6 + 3"]),
        (["1d20", "-5"], ["1d20 -5"]),
        (["2d6", "1d20"], ["2d6", "1d20"]),
        (["1d20+5", "d6"], ["1d20+5", "d6"]),
        (["2d6,", "d8,d4"], ["2d6", "d8", "d4"]),
        (["1d6; 1d8;d4;"], ["1d6", "1d8", "d4"]),
        (["{d6,", "d8}k,", "d4"], ["{d6, d8}k", "d4"]),
        (["(1d4)", "d6"], ["(1d4)", "d6"]),
        (["d%<=55-15"], ["d%<=55-15"]),
        (["d20", ">=", "d20", "+", "3"], ["d20 >= d20 + 3"]),
        (["d20", ">=", "5", "*", "2"], ["d20 >= 5 * 2"]),
        (["d20>=10", "-1d4"], ["d20>=10", "-1d4"]),
        (["d20", ">=", "3", "d6"], ["d20 >= 3", "d6"]),
        (["5", "dice", "+", "20"], ["5 dice + 20"]),
        (["max(1,", "1d4)"], ["max(1, 1d4)"]),
        (["2d6 # a, b", "1d8 # c"], ["2d6", "1d8"]),
        (["2d6", "#", "the", "d20", "one"], ["2d6"]),
    ],
)
def test_arguments_are_joined_or_parted(arguments, rolls):
    assert [roll.text for roll in parse_rolls(arguments)] == rolls


@pytest.mark.parametrize("arguments", [["3", "d6"], ["3", "2d6"], ["1d4", "+", "3", "d6"]])
def test_a_bare_number_before_dice_is_ambiguous(arguments):
    with pytest.raises(DiceError, match="ambiguous"):
        parse_rolls(arguments)


@settings(max_examples=600)
@given(
    st.text("0123456789dDkhlrocsminax!<>=+-*/(),[]#%F −{}.;fp", max_size=14) | st.text(max_size=8)
)
def test_any_text_gives_a_total_or_a_dice_error(text):
    try:
        outcome = SeededDice("any").roll(parse(text), "test").total
    except DiceError as error:
        outcome = str(error)
    assert isinstance(outcome, int) or outcome


@settings(max_examples=200)
@given(expressions(), st.text(max_size=3))
def test_the_faces_of_a_roll_replay_it(text, seed):
    try:
        expression = parse(text)
    except DiceError:
        return
    roll = SeededDice(seed).roll(expression, "test")
    assert total(text, roll.faces) == roll.total
    low, high, _ = bounds(expression)
    assert low <= roll.total <= high
    for thrown in roll.thrown:
        if not thrown.pool.successes:
            counted = (die for die in each_die(thrown) if not die.dropped and not die.rerolled)
            assert sum(die.value for die in counted) == thrown.total
        assert sorted(die.face for die in each_die(thrown)) == sorted(thrown.faces)

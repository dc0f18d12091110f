import pytest

from support import run


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("10d10>=8", "write '10d10cs>=8'"),
        ("2d 6", "operator"),
        ("d66", "11 to 66, write d6x10+d6"),
        ("2+1D66", "11 to 66"),
        ("d20>=d666", "111 to 666"),
        ("6#4d6k3", "write 4d6k3 -n 6"),
        ("6 '#' 4d6k3", "write 4d6k3 -n 6"),
        ("6x4d6k3", "write 4d6k3 -n 6"),
        ("3 X d20+5>=12", "write 'd20+5>=12' -n 3"),
        ("4d6 d1", "write 4d6d1"),
        ("5d6 d2+1", "write 5d6d2+1"),
        ("d20 >= 10 + 5", "write 'd20 >= 10 + 5'"),
        ("'d20 # hit; d8'", "'1d20[hit]; 1d8[damage]'"),
        ("2d6*(1/2)", "as in 2d6/2"),
        ("'3d8 x (3 / 2) + 1'", "as in '3d8*3/2+1'"),
        ("1+(2/3)*4d4", "as in '1+4d4*2/3'"),
        ("1/2*3d6", "as in 3d6/2"),
        ("1/4*(3d6+1)", "as in 2d6/4"),
        ("2d6k1!", "write '2d6!!k1'"),
        ("4d10dl1!>8", "write '4d10!!>8dl1'"),
        ("2d20kh1ro1", "write 2d20ro1kh1"),
        ("3d6max+2", "write 3d6+2; or for the most that the dice can roll, write 18+2"),
        ("3d6min-1", "the least that the dice can roll, write 3-1"),
        ("3d10k1d1", "use one, as in 3d10k1"),
        ("2d6dl2", "drop fewer"),
        ("1d4d6", "write '(1d4)d6'"),
        ("2d6!!>=2d6", "write '2d6!! >=2d6'"),
        ("{d6,d8}kh1dl1", "keeps none"),
        ("1d[3,5]", "write '1d{3,5}'; or for 3 to 5, write 1d3+2"),
        ("1d20cs>18+5", "write 1d20+5"),
    ],
)
def test_a_hint_says_what_to_write_and_the_roll_is_made(typed, says):
    ran = run(f"roll {typed} -q")
    [hint] = ran.err.splitlines()
    assert hint.startswith("hint: ")
    assert says in hint
    assert ran.code == 0
    assert all(line.lstrip("-").isdigit() for line in ran.out.splitlines())


@pytest.mark.parametrize(
    "typed",
    [
        *("3d6>=8", "3d6>=d6", "d6x10+d6", "1d4x10", "6*4d6", "6x7", "'2d6 # 4d6'", "4d6, d1"),
        *("2d6 d2", "4d6 d8", "2d6/2", "2d6*(4/2)", "2d6*1/2*3", "'2d6[x(1/2)]'", "2d6!k1"),
        *("3d6max5+2", "4dFmin-1", "2d6!dl2", "0d6kh1", "(1d3)d6dl2", "d{1,2}", "d%"),
        *("3d[fire]", "1d6[3,5]", "1d[2]", "1d10cs>=8", "5d20cs>18+1"),
    ],
)
def test_a_roll_that_says_what_it_means_gets_none(typed):
    ran = run(f"roll {typed} -q")
    assert (ran.code, ran.err) == (0, "")


def test_a_hint_is_given_once_and_for_odds_too():
    assert run("roll d66+d66 -n 3").err.count("hint:") == 1
    assert "11 to 66" in run("odds d66 -q").err

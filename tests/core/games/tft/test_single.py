import pytest

from support import answer, check_row, refusal, run

PARRY = "tft parry --dx 12 --weapon 2d --attack 8"
BLOCK = "tft block --dx 12 --shield 2 --attack 20"


def faces_for(total, dice):
    each, more = divmod(total, dice)
    return ",".join(str(each + (die < more)) for die in range(dice))


@pytest.mark.parametrize(
    ("flags", "grades"),
    [
        ("--dx 10", {3: "triple", 4: "double", 10: "success", 11: "miss", 17: "drop", 18: "break"}),
        ("--dx 0", {5: "success", 6: "miss"}),
        ("--dx 30", {15: "success", 16: "miss"}),
        ("--dx 0 --defending", {4: "success", 5: "success", 6: "miss"}),
        ("--dx 9 --defending --edition legacy", {4: "triple", 5: "double", 6: "success"}),
        ("--dx 30 --defending", {19: "success", 20: "miss", 21: "drop", 22: "drop", 23: "break"}),
    ],
)
def test_grades(flags, grades):
    for total, grade in grades.items():
        faces = faces_for(total, 4 if "defending" in flags else 3)
        check_row(f"tft attack {flags}", faces, dict(result=grade, roll=total, damage=None))


@pytest.mark.parametrize(
    ("line", "faces", "want"),
    [
        ("tft attack --weapon 2-1 --armor 3 --shield 2", "1,1,2,3,4", dict(hits=12, result=7)),
        ("tft attack --weapon 1d-2", "1,1,1,1", dict(hits=0, damage=0, success=True)),
        ("tft attack --weapon 2d", "6,5,5", dict(hits=0, damage=0, success=False)),
        ("tft parry", "3,3,4", dict(result="success", adj_dx=10, stopped=None, damage=None)),
        (PARRY, "3,3,3,5,6", dict(stopped=11, damage=0)),
        (f"{PARRY} --armor 1 --shield 2", "3,3,3,1,1", dict(stopped=2, damage=3)),
        (f"{PARRY} --armor 2", "6,6,5", dict(grade="drop", stopped=0, damage=6, success=False)),
        (f"{PARRY} --attack-grade double", "1,1,2,1,2", dict(hits=16, stopped=6, damage=10)),
        (f"{PARRY} --critical-parry disarm", "1,1,1,2,3", dict(stopped=5, disarmed=True, opening=False)),
        (f"{PARRY} --critical-parry opening", "1,1,2,2,3", dict(stopped=5, disarmed=False, opening=True)),
        (f"{PARRY} --critical-parry both", "1,1,2,2,3", dict(disarmed=True, opening=True)),
        (f"{PARRY} --critical-parry both", "1,2,2,2,3", dict(disarmed=False, opening=False)),
        (f"{PARRY} --attacker-dx 9", "3,3,4", dict(attack_grade="miss", grade=None, damage=0, success=True)),
        ("tft parry --weapon 1d --attacker-dx 11 --attack 2d", "1,1,2,1,1,1,4,5,5", dict(hits=18, stopped=15, damage=3)),
        ("tft parry --weapon 1d", "3,3,3,4", dict(hits=None, stopped=4, damage=None)),
        ("tft parry --attack 1d", "3,3,3,4", dict(hits=4, stopped=None, damage=None)),
        ("tft parry --attack 8", "4,4,4", dict(result="miss", damage=8)),
        ("tft block", "3,3,3", dict(result="success", stopped=None)),
        (f"{BLOCK} --armor 1", "3,3,4,4", dict(stopped=6, damage=13)),
        (BLOCK, "1,1,2,4", dict(stopped=12, damage=8)),
        (f"{BLOCK} --critical-parry disarm", "1,1,2,4", dict(stopped=6, disarmed=True)),
        (f"{BLOCK} --no-talent", "3,3,4", dict(adj_dx=8, success=False, stopped=2, damage=18)),
        (BLOCK, "6,6,6", dict(grade="break", stopped=2, damage=18)),
    ],
)  # fmt: skip
def test_rows(line, faces, want):
    check_row(line, faces, want)


def test_8_hits_against_a_parry_of_6_leave_2():
    check_row(PARRY, "3,3,3,2,4", dict(hits=8, stopped=6, damage=2))


@pytest.mark.parametrize(
    ("actions", "flag", "penalties"),
    [
        ("parry parry parry", "", [0, 2, 4]),
        ("attack parry", "", [0, 4]),
        ("parry attack", "", [0, 4]),
        ("block attack", "", [0, 2]),
        ("parry block", "", [0, 2]),
        ("attack attack", "--two-weapons", [2, 4]),
        ("attack parry", "--two-weapons", [2, 4]),
        ("attack parry parry", "", [0, 4, 6]),
        ("attack parry block", "", [0, 4, 6]),
    ],
)
def test_several_actions_in_a_turn(actions, flag, penalties):
    taken = actions.split()
    lines = (f"tft {act} {flag} --before '{','.join(taken[:n])}'" for n, act in enumerate(taken))
    assert [10 - answer(line)["adj_dx"] for line in lines] == penalties


def test_a_bare_parry_says_what_it_assumed():
    assert "Assumed DX 10." in run("tft parry").out
    assert "Assumed" not in run("tft parry --dx 10").out


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("tft block --shield -1", "--shield"),
        ("tft attack --before attack", "--two-weapons"),
        ("tft parry --before jump", "attack, parry or block"),
        ("tft parry --attacker-dx 9 --attack-grade double", "not both"),
        ("tft parry --hits -3", "--hits"),
    ],
)
def test_refusals(line, says):
    assert says in refusal(line)


def test_there_is_no_third_attack():
    line = "tft attack --dx 12 --two-weapons --before attack,attack"
    assert "at most two attacks" in refusal(line)


@pytest.mark.parametrize(
    ("dice", "stat", "last_made"),
    [(3, 11, 11), (3, 0, 5), (3, 30, 15), (2, 0, 2), (2, 30, 11), (4, 3, 8), (5, 30, 23)],
)
def test_a_save_is_at_most_the_stat_within_what_is_sure(dice, stat, last_made):
    for line in (f"tft save {dice}/DX {stat}", f"tft save --roll {dice}/iq --stat {stat}"):
        check_row(line, faces_for(last_made, dice), dict(success=True, roll=last_made))
        check_row(line, faces_for(last_made + 1, dice), dict(success=False, roll=last_made + 1))


def test_a_saves_margin_and_odds():
    check_row("tft save 3/ST 11", "2,3,4", dict(margin=2))
    check_row("tft save 3/ST 11", "5,5,4", dict(margin=-3))
    assert run("tft save 3/DX 10 --odds -q").out == "0.5\n"


@pytest.mark.parametrize("save", ["3/LK", "0/DX", "DX", "L2"])
def test_a_save_that_is_badly_written_is_shown_how(save):
    assert "3/DX" in refusal(f"tft save {save} 12")

import pytest

from support import answer, check_row, refusal, run

STRIKE = "palladium strike --damage 3d6"
LASER = "palladium strike --damage '1d4 M.D.'"
ARMOURED = f"{STRIKE} --ar 14 --asdc 44 --sdc 10 --hp 15"


@pytest.mark.parametrize(
    ("line", "faces", "want"),
    [
        ("palladium strike", "5", dict(result="hit", natural=5, damage=None, on_target=None)),
        (STRIKE, "4", dict(result=0, outcome="miss", success=False, struck=None)),
        (f"{STRIKE} --bonus 10 --parry 0", "1", dict(outcome="fumble")),
        (f"{STRIKE} --bonus -30", "20,1,1,1", dict(outcome="critical", damage=21)),
        ("palladium strike --damage 2D6+3 --crit 18", "18,1,2", dict(damage=18)),
        ("palladium strike --damage 1d4-3 --roll-with-impact 0", "9,1", dict(damage=0, success=True)),
        (f"{STRIKE} --called broad", "12,1,1,1", dict(on_target=True)),
        (f"{STRIKE} --called broad --parry 0", "12,12", dict(on_target=False)),
        (f"{STRIKE} --called small --bonus 9 --parry 0", "19", dict(outcome="miss", on_target=False)),
        (f"{STRIKE} --called small", "20,1,1,1", dict(on_target=True)),
        (f"{STRIKE} --called field", "12,1,1,1", dict(outcome="hit", on_target=False)),
        (f"{STRIKE} --called field", "20,1,1,1", dict(on_target=True)),
        (f"{STRIKE} --bonus 2 --parry 3", "10,9", dict(outcome="parried", strike=12)),
        (f"{STRIKE} --bonus 2 --parry 3", "10,8,1,1,1", dict(outcome="hit")),
        (f"{STRIKE} --dodge 9", "10,1", dict(outcome="dodged")),
        (f"{STRIKE} --bonus 9 --parry 0", "19,20,1,1,1", dict(outcome="hit")),
        (f"{STRIKE} --entangle 0", "10,18", dict(outcome="entangled", disarmed=False)),
        (f"{STRIKE} --entangle 0", "10,19", dict(disarmed=True)),
        (f"{STRIKE} --sneak --parry 9 --roll-with-impact 0", "9,1,1,2,9", dict(damage=2)),
        (f"{STRIKE} --sneak --sneak-critical --called small --natural-ar 15", "9,1,1,1", dict(damage=21)),
        (f"{STRIKE} --sneak --sneak-critical", "4", dict(outcome="miss")),
        (f"{STRIKE} --sneak-critical", "9,1,1,1", dict(outcome="hit")),
        (f"{STRIKE} --bonus 3 --dodge 3", "20,20", dict(outcome="dodged")),
        ("palladium strike --damage '1d6 HP' --sdc 10 --hp 15", "12,4", dict(sdc=10, hp=11)),
        (f"{ARMOURED} --parry 8 --roll-with-impact 9", "20,19,1,1,1", dict(struck="body", sdc=0, hp=4)),
        (f"{ARMOURED} --bonus 3 --parry 2 --roll-with-impact 9", "20,20,3,4,5", dict(outcome="blunted", asdc=32)),
        (f"{STRIKE} --bonus 3 --parry 2 --hp 9", "20,20,3,4,5", dict(struck="body", hp=-3, sdc=None)),
        (f"{STRIKE} --roll-with-impact 2", "12,3,4,6,10", dict(damage=6, halved=True)),
        (f"{STRIKE} --roll-with-impact -20", "12,3,4,6,20", dict(damage=13, halved=False)),
        (f"{STRIKE} --roll-with-impact 2 --cornered", "12,3,4,6", dict(damage=13)),
        (f"{STRIKE} --roll-with-impact 2 --breath --dodge 0", "12,1,3,4,6", dict(damage=13)),
        (ARMOURED, "15,3,4,5", dict(struck="body", asdc=44, sdc=0, hp=13)),
        (ARMOURED, "14,3,4,5", dict(struck="armor", asdc=32, sdc=10)),
        (f"{STRIKE} --ar 14 --asdc 5 --sdc 10", "9,3,4,5", dict(struck="armor", asdc=0, sdc=3)),
        (f"{STRIKE} --ar 14 --asdc 0 --sdc 20", "9,3,4,5", dict(struck="body", sdc=8)),
        (f"{STRIKE} --ar 14 --hp 5", "9,3,4,5", dict(struck="armor", asdc=None, hp=5)),
        (f"{STRIKE} --natural-ar 12 --parry 0", "12", dict(outcome="miss")),
        (f"{STRIKE} --natural-ar 25", "20,1,1,1", dict(outcome="critical")),
        ("palladium dodge --strike 15 --bonus 3", "12", dict(total=15, natural=12, success=True)),
        ("palladium parry --strike 15 --bonus 3 --critical", "19", dict(success=False)),
        ("palladium entangle --strike 22 --critical", "20", dict(success=False, blunted=True)),
        ("palladium roll-with-impact --strike 9 --critical", "", dict(total=None, success=False)),
        ("palladium parry --strike 15 --damage 1d6", "15", dict(damage=0)),
        ("palladium parry --strike 15 --damage 1d6", "14,4", dict(damage=4)),
        ("palladium parry --strike 22 --damage 1d6 --critical", "19,4", dict(damage=10)),
        ("palladium parry --strike 22 --damage 1d6 --critical", "20,4", dict(blunted=True, damage=4)),
        ("palladium roll-with-impact --strike 9 --damage 13", "9", dict(damage=6)),
        ("palladium roll-with-impact --strike 9 --damage 13", "8", dict(damage=13)),
        ("palladium damage 3d6 --critical", "1,1,1", dict(damage=21, sdc=None, hp=None)),
        ("palladium damage 2d6+3 --bonus 2 --sdc 6 --hp 15", "4,5", dict(damage=14, sdc=0, hp=7)),
        ("palladium damage '1d6 HP' --sdc 6 --hp 15", "4", dict(sdc=6, hp=11)),
        ("palladium damage 1d4 --bonus -3", "1", dict(damage=0)),
        ("palladium save 14", "14", dict(success=True, total=14, natural=14)),
        ("palladium save 14", "13", dict(success=False)),
        ("palladium save 14 --bonus 3", "11", dict(success=True, total=14, natural=11)),
        ("palladium save 14 --bonus -7", "20", dict(success=False, total=13)),
        ("palladium save 14 --bonus 13", "1", dict(success=True)),
        ("palladium skill 40", "40", dict(success=True, roll=40, target=40)),
        ("palladium skill 40", "41", dict(success=False)),
        ("palladium skill 40 --bonus 15", "55", dict(success=True, target=55)),
        ("palladium skill 120", "98", dict(success=True, target=98)),
        ("palladium skill 120", "99", dict(success=False)),
        ("palladium skill 120 --bonus -10", "89", dict(success=False, target=88)),
        ("palladium skill 98 --bonus 2", "100", dict(success=True, target=100)),
        (f"{LASER} --hp 900", "9,3", dict(damage=3, hp=897)),
        (f"{LASER} --hp 900 --mega-damage", "9,3", dict(damage=300, hp=600)),
        (f"{LASER} --hp 900 --mega-damage --roll-with-impact 0", "9,3,9", dict(hp=800)),
        (f"{LASER} --hp 900 --mega-damage", "20,1", dict(hp=400)),
        (f"{LASER} --hp 9 --mdc 20", "20,3", dict(mdc=13, hp=9)),
        (f"{LASER} --hp 9 --mdc 2", "9,3", dict(mdc=0, hp=9)),
        (f"{STRIKE} --hp 9 --mdc 2", "9,6,6,6", dict(mdc=2, hp=9)),
        (f"{STRIKE} --hp 9 --mega-damage", "9,1,1,1", dict(hp=6)),
        ("palladium initiative Ann Bo+2 Cy", "12,10,15,3,9", dict(order=["Cy", "Bo", "Ann"])),
        ("palladium initiative Ann-1 Bo", "11,10,5,5", dict(winner="Bo")),
    ],
)  # fmt: skip
def test_rows(line, faces, want):
    check_row(line, faces, want)


def test_the_timing_chart():
    found = answer("palladium timing 1 2 3 4 15")
    assert list(found["chart"].values())[:4] == [[8], [4, 12], [3, 8, 13], [2, 6, 10, 14]]
    assert found["chart"]["15"][-3:] == [13, 14, 14]
    assert list(found["dodge_time"].values()) == [8, 4, 2, 1, 1]
    assert "fracas's own" in run("palladium timing 2").out


def test_a_bare_strike_says_what_it_assumed():
    assert "Assumed bonus 0, crit 20." in run("palladium strike").out


@pytest.mark.parametrize(
    ("line", "says"),
    [
        (f"{STRIKE} --breath --parry 3", "dodge"),
        (f"{STRIKE} --breath --entangle 3", "dodge"),
        (f"{STRIKE} --parry 1 --dodge 1", "one defence"),
        (f"{STRIKE} --asdc 10", "--ar"),
        ("palladium strike --damage 1d6!", "open-ended"),
        ("palladium timing 16", "15"),
        ("palladium initiative Ann ann", "same name"),
    ],
)
def test_refusals(line, says):
    assert says in refusal(line)

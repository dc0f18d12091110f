import os

import pytest

from support import answer, refusal, run, subset, write

SHEETS = {
    "tnt": """
party = [
  { name = "Ann", con = 20, lk = 15, armor = 3, adds = 0, weapon = "0d", ap = 100 },
  { name = "Bo", con = 20, lk = 15, st = 14, adds = 0, weapon = "0d" },
]
foes = [{ name = "Imp", count = 2, mr = 12 }]
""",
    "tft": 'party = [{ name = "Ann", st = 12, dx = 18, weapon = "2d" }]',
    "palladium": """
party = [
  { name = "Ann", hp = 20, damage = "1d6", saves.magic = 2, skills."Pick Locks" = 55 },
  { name = "Bo", hp = 20, damage = "1d6", skills.swim = 120 },
]
""",
}


@pytest.fixture(autouse=True)
def _sheets():
    for game, sheets in SHEETS.items():
        write(f"{game}.toml", f'system = "{game}"\n{sheets}')


@pytest.mark.parametrize(
    ("line", "faces", "success", "margin"),
    [
        ("tnt.toml ann 'L2 lk'", "4,6", True, 0),
        ("tnt.toml ann L2SR on Luck", "4,5", False, -1),
        ("tnt.toml ann L2 lk --bonus 1", "4,5", True, 0),
        ("tnt.toml imp1 L1 dex", "2,2,1,3", True, 0),
        ("tft.toml ann 3/ST", "4,4,4", True, 0),
        ("tft.toml ann 3/ST --bonus -1", "4,4,4", False, -1),
        ("tft.toml ann 3/DX", "6,5,5", False, 2),
        ("palladium.toml ann magic 12", "10", True, 0),
        ("palladium.toml bo magic 12", "11", False, -1),
        ("palladium.toml ann pick-locks", "55", True, 0),
        ("palladium.toml ann pick --bonus -15", "41", False, -1),
        ("palladium.toml bo swim", "99", False, -1),
    ],
)
def test_each_game_has_its_own_roll(line, faces, success, margin):
    ran = run(f"test {line} --dice {faces} -e --json")
    assert list(ran.json["tests"].values()) == [{"success": success, "margin": margin}]
    assert (ran.json["success"], ran.json["result"], ran.code) == (success, success, not success)
    assert not any(name.endswith(".state.toml") for name in os.listdir())


@pytest.mark.parametrize(
    ("flags", "faces", "want"),
    [
        (
            "--hurt shortfall",
            "1,2,6,5",
            {"Ann": {"con": 13, "ap": 106}, "Bo": {"con": 20, "ap": 22}},
        ),
        ("--hurt shortfall --armor", "1,2,1,3", {"Ann": {"con": 16}, "Bo": {"con": 14}}),
        ("--hurt 1d6", "1,2,6,1,3,5", {"Ann": {"con": 14}, "Bo": {"con": 15}}),
        ("-w", "1,2,6,5", {"Ann": {"con": 20, "ap": 106}}),
        ("", "1,2,6,5", {"Ann": {"ap": 100}}),
    ],
)
def test_a_trap_is_saved_with_hurt_or_w(flags, faces, want):
    answer(f"test tnt.toml party L2 lk {flags} --dice {faces}")
    assert subset(answer("show tnt.toml")["combatants"], want) == want


def test_a_roll_that_always_fails_falls_short_by_one():
    assert (
        answer("test tft.toml ann 3/DX --hurt shortfall --dice 6,6,6")["changes"][0]["after"] == 11
    )


def test_a_roll_uses_wounds_and_effects():
    answer("hurt tnt.toml ann 8")
    answer("affect tnt.toml ann lk=-5")
    assert "L1 con on 12," in run("test tnt.toml ann L1 con").out
    assert "L1 lk on 10 +2, needs 8 or more" in run("test tnt.toml ann L1 lk --bonus 2").out


@pytest.mark.parametrize(
    ("line", "chances"),
    [
        ("tft.toml ann 3/ST", [160 / 216]),
        ("palladium.toml party magic 12", [0.55, 0.45]),
        ("palladium.toml bo swim --bonus -8", [0.9]),
    ],
)
def test_odds_are_exact(line, chances):
    tests = answer(f"test {line} --odds")["tests"]
    assert [each["chance"] for each in tests.values()] == pytest.approx(chances)


def test_odds_follow_each_of_a_group_and_agree_with_sr():
    answer("hurt tnt.toml imp2 4")
    found = answer("test tnt.toml imp L1 con --odds")
    each = [answer(f"sr --level 1 --stat {mr} --odds")["chance"] for mr in (12, 8)]
    assert [it["chance"] for it in found["tests"].values()] == pytest.approx(each)
    assert found["chance"] == pytest.approx(each[0] * each[1])


def test_a_test_that_is_not_saved_rolls_anew_whatever_the_fights_seed():
    answer("round tnt.toml -w --do foes=pass --seed 1")
    assert len({answer("test tnt.toml ann L1 lk")["seed"] for _ in range(2)}) == 2


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("tnt.toml party L1 st", "Ann cannot roll"),
        ("tnt.toml ann 3/DX", "L2 con"),
        ("tft.toml ann 3/IQ", "add iq"),
        ("tft.toml foes 3/DX", "nobody"),
        ("palladium.toml party swim", "Ann cannot roll swim"),
        ("palladium.toml bo swum", 'Did you mean "swim"'),
        ("tnt.toml ann L1 lk --armor", "--hurt"),
        ("tnt.toml ann L1 lk --odds --hurt 3", "--odds"),
        ("tnt.toml ann L1 lk --hurt lots", "amount"),
    ],
)
def test_refusals(line, says):
    assert says in refusal(f"test {line}")

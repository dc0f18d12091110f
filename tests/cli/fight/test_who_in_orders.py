import pytest

from support import answer, write

SHEET = {"con": 50, "lk": 12, "adds": 0, "weapon": "1d"}


@pytest.fixture(autouse=True)
def _room():
    foes = [{"name": "Imp", "count": 2, "mr": 50}, {"name": "Late", "mr": 50, "arrives": 2}]
    party = [SHEET | {"name": "Ann", "dex": 12}, SHEET | {"name": "Bo"}]
    write("e.toml", {"system": "tnt", "party": party, "foes": foes})


@pytest.mark.parametrize(
    ("do", "passing"),
    [
        ("party=pass", ["Ann", "Bo"]),
        ("bo,imp2=pass", ["Bo", "Imp 2"]),
        ("ann=fight --do party=pass", ["Bo"]),
        ("imp1=pass --do imp=fight --do foes=pass", ["Imp 1"]),
    ],
)
def test_the_narrower_name_wins(do, passing):
    events = answer(f"round e.toml --do {do}")["events"]
    assert [event["actor"] for event in events if event["type"] == "pass"] == passing


def test_the_absent_have_their_orders_when_they_come():
    assert answer("fight e.toml --do foes=flee")["combatants"]["Late"]["status"] == "fled"


def test_the_dead_need_not_be_able_to_follow_their_sides_orders():
    answer("hurt e.toml bo 999")
    events = answer("round e.toml --do party=called-shot")["events"]
    assert [event["actor"] for event in events if event["type"] == "shot"] == ["Ann"]


def test_a_side_or_a_list_counts_in_every_room():
    write("b.toml", {"system": "tnt", "foes": [{"name": "Ogre", "mr": 500}]})
    for who, rate in (("foes", 1), ("imp,late,ogre", 1), ("imp,late", 0)):
        assert answer(f"simulate e.toml b.toml -n 5 --do {who}=flee")["win_rate"] == rate


@pytest.mark.parametrize("rooms", ["@watchtower", "@watchtower @caravan"])
def test_do_takes_the_spaced_orders_that_the_prompt_takes(rooms):
    foe = next(
        n for n, it in answer("show @watchtower")["combatants"].items() if it["side"] == "foes"
    )

    def result(orders):
        return answer(
            ["simulate", *rooms.split(), "-n", "20", "--seed", "1", "--do", f"party={orders}"]
        )

    assert result(f"attack {foe} -2 rear") == result(f"attack:{foe},-2,rear") != result("attack")

"""Several groups at once, counts that are rolled, and a rest that checks for wanderers."""

import pytest

from campaigns import do, each, edit, refused, said, sheets, start
from support import answer, run


def with_table(rows, game="tnt", *lines):
    start(game)
    edit("h.toml", lambda tree: tree["tables"].update(road=rows))
    do("leave", *lines)


@pytest.mark.parametrize(
    ("text", "health"),
    [
        ("2 Orc mr=9; 1 Elk mr=3", {"Orc 1": 9, "Orc 2": 9, "Elk": 3}),
        ("2 Orc mr=9;1 Elk mr=3", {"Orc 1": 9, "Orc 2": 9, "Elk": 3}),
        ("Orc mr=9 and Elk mr=3", {"Orc": 9, "Elk": 3}),
        ("Orc mr=9 weapon=big axe 3d and 1 Elk mr=3", {"Orc": 9, "Elk": 3}),
        ("Orc mr=9 weapon=big axe 3d and Elk mr=3", {"Orc": 9, "Elk": 3}),
        ("2 Wolves and 1 Asp", {"Wolf 1": 9, "Wolf 2": 9, "Asp": 6}),
        ("a Wolf, an Asp, and an Elk mr=3", {"Wolf": 9, "Asp": 6, "Elk": 3}),
        ("Wolf & Asp con=2", {"Wolf": 9, "Asp": 2}),
        ("Salt and Pepper mr=4", {"Salt and Pepper": 4}),
        ("Grim, the Elder mr=4", {"Grim, the Elder": 4}),
        ("Orc mr=9 weapon=3 dice and 4", {"Orc": 9}),
        ("Orc notes=hates Asps and Wolves; has 2 dogs and 3 cats mr=9", {"Orc": 9}),
        ("Orc mr=9 pools={a=1, b=2}", {"Orc": 9}),
    ],
)
@pytest.mark.parametrize("way", ["words", "quoted", "row", "prompt"])
def test_several_groups_are_read_alike_wherever_they_are_written(text, health, way):
    with_table([text.replace("{", "{{").replace("}", "}}")])
    if way == "prompt":
        run("play h.toml", f"add {text}\n")
    else:
        answer(["add", "h.toml", *{"words": text.split(), "quoted": [text], "row": ["road"]}[way]])
    everybody = each("health", answer("show h.toml"))
    assert everybody == {"Ann": 20, "Bo": 12, **health}


def test_two_groups_with_nothing_between_them_are_refused():
    start()
    assert '"mr" is given twice' in refused("add 2 Orc mr=9 1 Elk mr=3")


def test_later_groups_join_the_side_of_the_first():
    start()
    assert set(each("side", do("add party wolf and 2 asps")).values()) == {"party"}


@pytest.mark.parametrize(
    ("row", "faces", "added"),
    [
        ("1d6-1 Wolf", "1,1", 0),
        ("{1d6-1} Wolf", "1,1", 0),
        ("1d6-1 Wolf", "1,2", 1),
        ("4-6 Wolf", "1,1", 4),
        ("4 \u2013 6 Wolves", "1,3", 6),
        ("2-12 Wolf", "1,3,4", 7),
    ],
)
def test_a_count_may_be_a_range_and_may_come_to_nobody(row, faces, added):
    with_table([row])
    assert len(do(f"add road --dice {faces}")["added"]) == added


def test_a_number_on_a_sheet_may_be_a_range():
    start("palladium")
    health = each("hp", do("add 200 Rat hp=8-24 damage=1 --seed 1"))
    assert {health[f"Rat {n}"] for n in range(1, 201)} == set(range(8, 25))


def test_a_monsters_attack_is_not_taken_for_its_adds():
    start()
    assert 'write weapon = "5d6+24"' in refused("add Troll mr=48 adds=5d6+24")
    assert "Troll" in sheets(do("add Troll mr=48 adds=2d6"), "foes")
    edit("cave.toml", lambda tree: tree.update(foes=[{"name": "Elk", "mr": 48, "adds": "5d+24"}]))
    (found,) = answer("check cave.toml")["findings"]
    assert (found["severity"], found["code"]) == ("warning", "dice-range")


def seconds(result):
    (rested,) = (event for event in result["events"] if event["type"] == "rested")
    return rested["seconds"]


@pytest.mark.parametrize(
    ("line", "hours"),
    [
        ("2d6 days --dice 1,2", 72),
        ("d4 + 1 hours --dice 2", 3),
        ("1d6 turns --dice 6", 1),
        ("1d4-3 h --dice 1", 1),
        ("12 turns", 2),
        ("3d", 72),
        ("1d12h", 36),
        ("1d12h 60m", 37),
    ],
)
def test_the_length_of_a_rest_may_be_rolled(line, hours):
    start()
    assert seconds(do(f"rest {line}")) == hours * 3600


ROAD = {"1-4": "nothing", "5": "1d2-1 Asp", "6": "Wolf"}


@pytest.mark.parametrize(
    ("flags", "minutes", "added"),
    [
        ("--every 10m --dice 1,6", 20, ["Wolf"]),
        ("--every turn --dice 5,1,1,5,2", 30, ["Asp"]),
        ("--every 25m --dice 1,2", 60, []),
        ("--every 30m --dice 1,6", 60, ["Wolf"]),
        ("--dice 6", 60, ["Wolf"]),
    ],
)
def test_a_rest_stops_at_the_first_row_that_brings_somebody(flags, minutes, added):
    with_table(ROAD, "tnt", "hurt ann 10 --pool st")
    result = do(f"rest 1h --check ro {flags}")
    assert (seconds(result), result["added"]) == (minutes * 60, added)
    assert result["combatants"]["Ann"]["pools"]["st"] == 4 + minutes // 10
    assert list(do("undo")["combatants"]) == ["Ann", "Bo"]


def test_a_rest_tells_each_roll_then_its_length_then_who_came():
    with_table(ROAD)
    assert said("rest 8h --check road --every 1h --dice 2,6").splitlines()[1:5] == [
        "road: [2] = 2: nothing.",
        "road: [6] = 6: Wolf.",
        "Party: rests for 2 hours.",
        "Newcomers: Wolf comes in, and a new fight begins.",
    ]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("2d6days", "a time such as"),
        ("3 turns", "a time such as"),
        ("1h --every 10m", "add --check"),
        ("--check road", "the length of the rest"),
        ("1h --check road --every 2", "needs a unit"),
        ("1h --check raod", 'Did you mean "road"?'),
        ("1001m --check road --every 1m", "at most 1,000 checks"),
    ],
)
def test_slips(line, says):
    with_table(ROAD, "palladium")
    assert says in refused(f"rest {line}")

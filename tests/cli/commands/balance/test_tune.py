import pytest

from support import answer, refusal, run, write

HEROES = {
    "system": "tnt",
    "rules": {"deaths_door": False},
    "party": [{"name": "Hero", "count": 3, "con": 15, "adds": 10, "weapon": "4d", "armor": 3}],
    "foes": [{"name": "Troll", "mr": 40}],
}


@pytest.mark.parametrize(
    ("name", "flags", "key", "values"),
    [
        ("troll", "--win 0.43", "mr", {92, 93, 94}),
        ("troll", "--win 0.03 --vary count", "count", {3}),
        ("hero", "--win 50% --vary adds", "adds", set(range(-5, -1))),
    ],
)
def test_tuning(name, flags, key, values):
    write("e.toml", HEROES)
    found = answer(f"tune e.toml {name} {flags} --seed 1 -n 600")
    assert (found["key"], found["value"] in values) == (key, True)


@pytest.mark.parametrize("rate", ["50%", "' 50 % '", ".5"])
def test_a_win_rate_is_read_as_in_a_file(rate):
    write("e.toml", HEROES)
    line = "tune e.toml troll -n 20 --seed 1 --win"
    assert answer(f"{line} {rate}") == answer(f"{line} 0.5")


def test_tuning_says_when_nothing_comes_near():
    write("e.toml", HEROES)
    ran = run("tune e.toml troll --win 0.5 --vary cunning -n 50")
    assert "cunning changes nothing: the party wins as often at 1 as at 1001." in ran.out
    ran = run("tune e.toml troll --win 0.5 --vary count -n 200 --seed 1")
    assert ran.out.endswith("No count comes near 50.0%: this is the nearest.\n")
    assert "no number" in refusal("tune e.toml troll --win 0.5 --vary weapon")
    assert "0 to 1" in refusal("tune e.toml troll --win 70")


def test_the_neighbours_are_what_simulate_finds_there():
    write("e.toml", HEROES)
    found = answer("tune e.toml troll --vary count --win 0.9 --seed 1 -n 200")
    assert [each["value"] for each in found["neighbors"]] == [1, 3]
    for each in found["neighbors"]:
        line = f"simulate e.toml --set troll.count={each['value']} --seed 1 -n 200"
        assert each["win_rate"] == answer(line)["win_rate"]


def test_a_neighbour_that_is_plainly_off_is_stopped_and_the_answer_is_not():
    write("e.toml", HEROES)
    line = "tune e.toml troll --vary count --win 0.9 --seed 1 -n 1500"
    found = answer(line)
    assert (found["value"], found["fights"]) == (2, 1500)
    for each in found["neighbors"]:
        assert 200 <= each["fights"] < 300
        same = f"simulate e.toml --set troll.count={each['value']} --seed 1 -n {each['fights']}"
        assert each["win_rate"] == answer(same)["win_rate"]
    assert "It wins about 100% at 1 and about " in run(line).out


@pytest.mark.parametrize("seed", range(3))
def test_the_answer_is_the_nearest_of_a_full_sweep(seed):
    write("e.toml", HEROES)
    flags = f"--seed {seed} -n 300 --jobs 1"
    value = answer(f"tune e.toml troll --win 0.4 {flags}")["value"]
    swept = f"sweep e.toml troll.mr={value - 1}..{value + 1} {flags}"
    below, here, above = (abs(it["win_rate"] - 0.4) for it in answer(swept)["points"])
    assert here <= min(below, above)


def test_a_value_that_no_sheet_can_have_is_no_neighbour():
    write("e.toml", HEROES)
    found = answer("tune e.toml troll --vary count --win 1 --set troll.mr=70 -n 50")
    assert (found["value"], [each["value"] for each in found["neighbors"]]) == (1, [2])


def test_orders_hold_at_every_value_and_for_every_newcomer():
    write("e.toml", HEROES)
    ran = run("tune e.toml troll --vary count --win 0 --do tr=fight --do tr=pass -n 5 --json")
    assert ran.json["value"] > 10
    assert ran.err.count("only the last --do") == 1


@pytest.mark.parametrize(
    ("key", "value"), [("pools.bomb", 3), ("actions.throw.damage", 60), ("actions.throw.reload", 0)]
)
def test_a_number_within_an_action_or_a_pool(key, value):
    """Sixty points of damage are needed, in three rounds."""
    bombs, reload = (3, 4) if "reload" in key else (1, 0)
    throw = {"kind": "item", "cost": "1 bomb", "damage": 20, "reload": reload}
    sheet = {"con": 60, "weapon": "1d1"}
    bo = {"name": "Bo", **sheet, "pools": {"bomb": bombs}, "actions": {"throw": throw}}
    sides = {"party": [bo | {"orders": "throw"}], "foes": [{"name": "Orc", **sheet}]}
    write("e.toml", {"system": "tnt", "rules": {"max_rounds": 3, "deaths_door": False}, **sides})
    found = answer(f"tune e.toml bo --vary {key} --win 1 -n 5")
    assert (found["key"], found["value"], found["near"]) == (key, value, True)


def test_a_number_that_makes_no_difference_is_left_as_it_is():
    write("e.toml", HEROES)
    found = answer("tune e.toml hero --set hero.pools.rope=3 --vary pools.rope --win 0.5 -n 20")
    assert (found["value"], found["near"]) == (3, False)

"""Levels, shares, sums in `set`, and the ways to give."""

import re

import pytest

from campaigns import GAMES, do, each, edit, refused, said, sheets, start
from support import run


@pytest.mark.parametrize(("points", "due"), [(999, None), (1000, 2), (6999, 3), (900_000, 11)])
def test_tnt_has_the_books_levels(points, due):
    assert each("level_due", start("tnt", f"give ann {points} xp")) == {"Ann": due, "Bo": None}


@pytest.mark.parametrize("game", GAMES)
def test_a_sheets_levels_beat_the_rules_and_raising_the_level_ends_the_notice(game):
    start(game, "set rules levels=[10,20]", "set bo levels=[15]")
    assert "Bo: has earned level 2" in said("give party 20 xp")
    assert each("level_due", do("show")) == {"Ann": 3, "Bo": 2}
    assert "has earned" not in said("give party 1 xp")
    assert "Bo has earned level 2" in said("show")
    do("set party level+=1")
    assert each("level_due", do("show")) == {"Ann": 3, "Bo": None}


@pytest.mark.parametrize("setting", ["edition=7", "levels=[]"])
def test_points_earn_no_level_without_a_table(setting):
    shown = start("tnt", f"set rules {setting}", "give ann 5000 xp")
    assert each("level_due", shown)["Ann"] is None


def test_a_level_that_a_fight_earns_is_in_its_round_and_in_the_log():
    start("tnt", "give ann 999 xp", "set ann adds=99", "enter cave")
    events = do("round -w")["events"]
    assert [event["level"] for event in events if event["type"] == "level-earned"] == [2]
    assert "has earned level 2" in said("log")


def test_each_choice_that_show_prints_can_be_typed():
    start("tnt", "set ann level=2 iq=10 chr=10", "give ann 3000 xp")
    before = sheets(do("show"))["Ann"]
    gains = []
    for line in re.findall(r"set Ann .*", said("show")):
        after = sheets(do(line))["Ann"]
        gains.append({key: after[key] - before[key] for key in after if after[key] != before[key]})
        do("undo")
    assert all(gain.pop("level") == 1 for gain in gains)
    halves = [{"st": 1, "con": 1}, {"iq": 1}, {"dex": 1}, {"chr": 1}]
    assert gains == [{"st": 3}, {"con": 3}, *halves, {"lk": 6}]


def test_levels_must_rise():
    start()
    assert "must rise" in refused("set rules levels=[20,10]")


def test_one_with_no_share_is_left_out_unless_it_is_named():
    start(
        "tnt", "set bo share=0", "give party 10 gold --share", "give party 3 xp", "give bo 1 gold"
    )
    assert each("gold", do("show")) == {"Ann": 15, "Bo": 1}
    do("enter cave", "hurt foes 99")
    assert each("ap", do("test bo L1 lk -w")) == {"Ann": 3 + 2 * 20, "Bo": 0}


@pytest.mark.parametrize(
    ("lines", "key", "value"),
    [
        (["set ann level+=1 st+=@level"], "st", 16),
        (["set ann st=@st/2"], "st", 7),
        (["hurt ann 5", "set ann con=@con+1"], "con", 21),
        (["give ann 5 gold", "set ann gold=@gold*2"], "gold", 20),
        (["give ann 50 xp", "set party xp+=@xp/10"], "ap", 55),
    ],
)
def test_set_works_out_sums_from_left_to_right(lines, key, value):
    assert sheets(start("tnt", *lines))["Ann"][key] == value


def test_a_sum_in_an_action_is_kept_and_every_skill_can_be_raised():
    start("palladium", "set ann skills.climb=40 skills.swim=55 actions.drink.heal=@pe")
    ann = sheets(do("set ann skills+=5"))["Ann"]
    assert (ann["skills"], ann["actions"]["drink"]["heal"]) == ({"climb": 45, "swim": 60}, "@pe")


@pytest.mark.parametrize(
    ("gift", "pools", "gold"),
    [
        ("rope", {"rope": 1}, None),
        ("rope and old torch", {"rope": 1, "old torch": 1}, None),
        ("an opal and 11 gold", {"opal": 1}, 11),
        ("2 opals, a key, and 1100 gold", {"opals": 2, "key": 1}, 1100),
        ("2 ball and chains", {"ball and chains": 2}, None),
        ("20 sp", {"sp": 20}, None),
        ("a +1 dagger", {"+1 dagger": 1}, None),
        ("2 +1 arrows", {"+1 arrows": 2}, None),
        ("2 +1 gold", {}, 3),
        ("2 + 1 torches", {"torches": 3}, None),
        ("a 10 foot pole", {"10 foot pole": 1}, None),
        ("a 50 gp gem", {"50 gp gem": 1}, None),
        ("1 ten foot pole", {"ten foot pole": 1}, None),
        ("a ten foot pole", {"ten foot pole": 1}, None),
        ("1 sword, two handed", {"sword, two handed": 1}, None),
        ("1 ring of plus 1 luck", {"ring of plus 1 luck": 1}, None),
        ("a 100 gold", {}, 100),
        ("100 gold each", {}, 100),
        ("5 gold and rope", {"rope": 1}, 5),
        ("10 gold 5 sp", {"sp": 5}, 10),
        ("10 gold + 5 sp", {"sp": 5}, 10),
        ("10 gold plus 5 sp", {"sp": 5}, 10),
        ("loot --dice 1,5,6", {"opal": 1}, 11),
        ("loot --dice 2", {}, None),
    ],
)
def test_the_ways_to_give(gift, pools, gold):
    start()
    edit("h.toml", lambda tree: tree["tables"].update(loot=["an opal and {2d6} gold", "nothing"]))
    bo = do(f"give bo {gift}")["combatants"]["Bo"]
    assert (bo["pools"], bo.get("gold")) == (pools, gold)


def test_one_row_of_loot_is_shared():
    start()
    edit("h.toml", lambda tree: tree["tables"].update(loot=["an opal and 11 gold"]))
    shown = do("give party loot --share")
    assert (each("gold", shown), each("pools", shown)["Bo"]) == ({"Ann": 11, "Bo": 5}, {})


@pytest.mark.parametrize("gift", ["gold", "5", "an opal and xp"])
def test_gold_and_points_need_an_amount(gift):
    start()
    assert "how much of what" in refused(f"give bo {gift}")


def test_loot_is_on_the_sheet_and_not_in_the_table_of_a_fight():
    start("tnt", "give ann 3 opals", "enter cave")
    table = run("round h.toml").out
    assert ("potion 1" in table, "opals" in table) == (True, False)
    assert "opals 3" in said("show") and "opals 3" in said("show ann")


@pytest.mark.parametrize("gift", ["ten gold", "two daggers", "a hundred gold", "2 urns, six gems"])
def test_a_count_in_words_is_refused(gift):
    start()
    assert "in figures" in refused(f"give bo {gift}")


def test_a_gift_for_each_is_not_shared():
    start()
    assert each("gold", do("give party 10 gold each --share")) == {"Ann": 15, "Bo": 10}

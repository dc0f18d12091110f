from pathlib import Path

import pytest

from campaigns import GAMES, do, each, edit, refused, said, sheet, sheets, start, typed_sheet
from support import write

every_game = pytest.mark.parametrize("game", GAMES)


def foes(result):
    return {n: it["health"] for n, it in result["combatants"].items() if it["side"] == "foes"}


@pytest.mark.parametrize(
    ("lines", "new"),
    [
        (["wolf"], {"Wolf": 9}),
        (["foes 2 wolves con=5"], {"Wolf 1": 5, "Wolf 2": 5}),
        (["wo", "WOLF con+=1"], {"Wolf 1": 9, "Wolf 2": 10}),
        (["wo mr=3"], {"wo": 3}),
        (["1d4 + 1 asp --dice 1"], {"Asp 1": 6, "Asp 2": 6}),
        (["asp count=2"], {"Asp 1": 6, "Asp 2": 6}),
        (["imp con=7"], {"Imp": 7}),
        (["asp", "wolf", "rat", "asp"], {"Rat 3": 6, "Asp 1": 6, "Asp 2": 6, "Wolf": 9}),
        (["Big Cook mr=4", "big cook"], {"Big Cook 1": 4, "Big Cook 2": 4}),
        (["troll from=lair.toml"], {"Troll": 40}),
        (["Grom from=lair.toml#troll con-=5"], {"Grom": 35}),
        (["wolf name=Fang", "wolf name=", "wolf name=7"], {"Fang": 9, "Wolf": 9, "7": 9}),
        (["ann", "1 Ann (foe)"], {"Ann (foe) 1": 20, "Ann (foe) 2": 20}),
        (["wanderers --dice 1"], {"Wolf 1": 9, "Wolf 2": 9}),
        (["2 wanderers con=4 --dice 2,2,3"], {"Imp 1": 4, "Imp 2": 4, "Slug": 4}),
    ],
)
def test_who_comes_in_and_in_what_order(lines, new):
    result = start("tnt", "enter cave", *(f"add {line}" for line in lines))
    assert list(foes(result).items()) == list(({"Rat 1": 6, "Rat 2": 6} | new).items())
    assert set(each("status", result).values()) == {"standing"}


def test_the_rooms_sheet_comes_before_the_bestiarys_and_a_sheet_before_a_table():
    start()
    more = {"bestiary": "more.toml", "tables": {"friends": ["party Elk"], "wolf": ["Asp"]}}
    edit("cave.toml", lambda it: it.update(more, foes=[sheet("tnt", "Wolf", 33)]))
    write("more.toml", {"system": "tnt", "foes": [sheet("tnt", "Elk", 5)]})
    assert foes(do("enter cave", "add wolf")) == {"Wolf 1": 33, "Wolf 2": 33}
    assert each("side", do("add friends"))["Elk"] == "party"


@every_game
def test_an_added_sheet_outlives_its_bestiary_and_gives_way_to_the_file(game):
    start(game, "add party wolf", f"add party Cook {typed_sheet(game, 8)}", "hurt cook 1")
    Path("beasts.toml").unlink()
    assert each("health", do("enter cave", "add wolf"))["Wolf (foe)"] == 9
    assert 'A bestiary is left out: cannot read "beasts.toml"' in refused("add asp")
    assert do("pick wanderers --dice 1")["result"] == "2 Wolf"
    edit("h.toml", lambda it: it["party"].append(sheet(game, "Cook", 30)))
    assert "the file now has Cook" in said("note x")
    assert each("health", do("show"))["Cook"] == 29


def test_a_foe_keeps_its_wounds_when_the_party_takes_its_name():
    health = each("health", start("tnt", "add wolf", "hurt wolf 2", "add party wolf"))
    assert (health["Wolf"], health["Wolf (foe)"]) == (9, 7)


def test_a_newcomer_does_not_get_the_wounds_of_a_namesake_who_left_the_file():
    start("tnt", "hurt bo 99")
    edit("h.toml", lambda it: it["party"].pop())
    assert "remove Bo" in refused("add party Bo mr=9")
    assert each("health", do("remove Bo", "add party Bo mr=9"))["Bo"] == 9


@every_game
def test_in_a_fight_it_acts_as_one_that_is_added_to_the_file(game):
    start(game, "enter cave", "round -w --seed 1")
    added = do("add asp", "round")
    do("undo")
    edit("cave.toml", lambda it: it["foes"].append(sheets(added, "foes")["Asp"]))
    assert do("round")["events"] == added["events"]
    assert "Asp" in [event["actor"] for event in added["events"]]


@every_game
def test_a_foe_after_a_win_begins_a_new_fight_without_the_beaten(game):
    start(game, "enter cave", "round -w --seed 1", "hurt foes 40")
    table = said("add rat").partition("\n\n")[2]
    assert ("Rat 3" in table, "Rat 1" in table) == (True, False)
    result = do("show")
    assert (result["round"], result["winner"]) == (0, None)
    assert (each("status", result)["Rat 1"], result["encounter"]["state"]["fight"]) == ("dead", 3)
    assert "ambush" not in result["encounter"].get("rules", {})


def test_an_ambush_that_was_set_serves_one_fight():
    start("palladium", "leave", "set rules ambush=party")
    assert do("add wolf")["encounter"]["rules"] == {"ambush": "party"}
    do("hurt wolf 40")
    assert "the ambush is over" in said("add asp")
    assert "rules" not in do("show")["encounter"]


def test_who_is_away_is_left_out_and_comes_back_with_its_wounds():
    start("tnt", "enter cave", "hurt bo 2", "remove bo", "remove rat 1", "hurt party 1")
    won = do("hurt rat 30")
    assert (won["winner"], each("ap", won)) == ("party", {"Ann": 20, "Bo": 0})
    assert each("status", do("enter lair"))["Bo"] == "away"
    assert "For a fresh one, use add party 1 Bo" in said("add bo")
    assert each("health", do("show"))["Bo"] == 10


@every_game
def test_removing_the_last_foe_wins_and_the_last_of_the_party_loses_nothing(game):
    start(game, "enter cave", "hurt bo 99")
    assert [do(line)["winner"] for line in ("remove ann", "enter pit", "add party")] == [None] * 3
    assert [do(line)["winner"] for line in ("remove foes", "remove ann")] == ["party", None]


@pytest.mark.parametrize("how", ["heal bo all", "add party wolf"])
def test_a_party_that_withdrew_can_lose_once_somebody_stands_again(how):
    start("palladium", "enter cave", "hurt bo 12", "remove ann", how)
    assert do("set rat strike=30 damage=99", "fight --seed 1")["winner"] == "foes"


def test_coming_back_reopens_a_lost_fight_and_starts_no_new_one():
    start("tnt", "enter lair", "remove cy", "order bo flee", "round -w --seed 1")
    assert do("hurt ann 99")["winner"] == "foes"
    assert each("gold", do("give party 3 gold"))["Bo"] == 3
    back = do("add bo")
    assert (back["winner"], back["round"], back["added"]) == (None, 1, ["Bo"])
    assert each("status", do("order troll pass", "round"))["Bo"] == "standing"


@pytest.mark.parametrize(
    ("line", "added"),
    [
        ("add wolves", ["Wolf 1", "Wolf 2"]),
        ("add wolf 2", ["Wolf 2"]),
        ("add 1 wolf", ["Wolf 3"]),
        ("add aspen", ["Aspen witch"]),
        ("add asp", ["Asp"]),
    ],
)
def test_whether_it_is_a_return_or_a_fresh_one(line, added):
    start("tnt", "enter cave", "add 2 wolf away=true", "add Aspen witch mr=9 away=true")
    assert do(line)["added"] == added


def test_a_high_number_can_be_saved():
    start()
    edit("cave.toml", lambda it: it["foes"][0].update(first_number=1_000_000))
    assert foes(do("enter cave", "hurt rat 1", "show")) == {"Rat 1000000": 5, "Rat 1000001": 5}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("add 3", "say whom to add"),
        ("add Cook", "To make one, give its keys, as in: add Cook mr=20"),
        ("add wulf", 'Did you mean "Wolf"?'),
        ("add a", '"a" could be Ann or Asp'),
        ("add -1 wolf", "the count must be a whole number from 1 to 10,000"),
        ("add Cook mrr=12", 'unknown key "mrr" for Cook. Did you mean "mr"?'),
        ("add Cook st=3", "add con for a character, or mr for a monster"),
        ("add Cook mr = 3", "no space round the ="),
        ("add wolf first_number=3", "drop first_number"),
        ("add wolf from=gone.toml", 'cannot read "gone.toml"'),
        ("add wolf from=cave.toml", 'cave.toml has nobody called "wolf"'),
        ("add loot", 'the table loot gave "a potion": there is no sheet called "a potion"'),
        ("add 101 wanderers", "at most 100 times"),
        ("add 9999 wolf", "past the limit of 10,000 combatants"),
        ("add 100 horde", "past the limit of 10,000 combatants"),
        ("remove bo", "Bo is away already"),
        ("remove zed", 'nobody is called "zed"'),
    ],
)
def test_slips(line, message):
    start("tnt", "remove bo")
    edit("h.toml", lambda it: it["tables"].update(loot=["a potion"], horde=["10000 Wolf"]))
    assert message in refused(line)


def test_a_faulty_table_stops_only_what_rolls_on_tables():
    start("tnt", "leave")
    edit("h.toml", lambda it: it["tables"].update(loot=["{gem}"]))
    assert do("add Cook mr=12")["added"] == ["Cook"]
    assert '"gem"' in refused("add loot")


def test_a_row_of_nothing_adds_nobody():
    start("tnt")
    edit("h.toml", lambda it: it["tables"].update(wanderers=["Nothing", "Wolf"]))
    assert do("add wanderers --dice 1")["added"] == []
    assert do("add 2 wanderers --dice 1,2")["added"] == ["Wolf"]


@pytest.mark.parametrize(
    ("line", "advice"),
    [("add 2 Cave Orc mr 20", "as in: add Cave Orc mr=20"), ("add Al from=Wolf", "from=FILE#Wolf")],
)
def test_a_slip_in_add_is_told_what_to_type(line, advice):
    start("tnt")
    assert advice in refused(line)


def test_an_attack_finds_the_foe_who_has_an_allys_name():
    start("tft", "add party 1 wolf", "remove wolf", "add 2 wolf")
    assert do("order ann attack:wolf")["orders"] == {"Ann": "attack:Wolf (foe)"}
    assert list(do("order party flee")["orders"]) == ["Ann", "Bo"]


def test_the_dead_of_earlier_rooms_leave_the_table_of_simulate():
    start("tft", "hurt bo 99", "enter cave")
    assert "Bo " not in said("simulate -n 5")
    assert "Bo" in do("simulate -n 5")["combatants"]


def test_one_who_died_before_the_party_left_comes_back_neither_by_set_nor_as_a_foe():
    start("tnt", "enter cave", "hurt bo 99", "leave")
    assert "stays dead" in said("set bo con=200")
    assert "Bo is dead" in refused("add bo")
    assert len(do("add party 1 Bo")["added"]) == 1


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("two Orcs mr=9", "count of"),
        ("Orc x3 mr=9", "count of"),
        ("Orcs (1d6) mr=9", "count of"),
        ("2 wolves with 1 Ogre mr=50", "two groups"),
        ("2 wolf + 1 Adder mr=5", "two groups"),
    ],
)
def test_a_count_is_never_taken_for_part_of_a_new_name(words, says):
    start()
    assert says in refused(f"add {words}")


@pytest.mark.parametrize(
    ("words", "added"),
    [
        ("1 Two Fingers mr=9", ["Two Fingers"]),
        ("2 to 3 Elk mr=2 --dice 1", ["Elk 1", "Elk 2"]),
        ("1 Knight with 2 swords mr=9", ["Knight with 2 swords"]),
        ("2 Wolf, con=5", ["Wolf 1", "Wolf 2"]),
    ],
)
def test_other_ways_to_write_a_group(words, added):
    start()
    assert do(f"add {words}")["added"] == added

"""The GM edits the files between sittings, and nothing is lost or doubled."""

import os
from pathlib import Path

import pytest

from campaigns import GAMES, SAVED, do, each, edit, refused, said, sheet, sheets, start
from support import answer, run


def change(file, side, index, **keys):
    edit(file, lambda tree: tree[side][index].update(keys))


def of(name, *keys):
    combatant = do("show")["combatants"][name]
    return [combatant.get(key) for key in keys]


@pytest.mark.parametrize("game", GAMES)
def test_a_total_that_is_copied_into_the_file_is_not_counted_twice(game):
    start(game, "give ann 115 gold", "give ann 3 arrows", "hurt ann 4")
    change("h.toml", "party", 0, gold=120, pools={"arrow": 9, "potion": 1})
    assert "Ann's gold is 120 in the file" in said("show")
    assert of("Ann", "gold", "health") == [120, 16]
    assert of("Ann", "pools")[0]["arrow"] == 9
    assert each("gold", do("give ann 1 gold"))["Ann"] == 121
    assert "in the file" not in said("show")
    assert each("gold", do("undo 2"))["Ann"] == 120


def test_copied_points_are_the_total_and_spent_strength_stays_spent():
    start("tnt", "give ann 500 ap", "hurt ann 3 --pool st")
    change("h.toml", "party", 0, ap=500, st=16)
    assert of("Ann", "ap") == [500]
    assert of("Ann", "pools")[0]["st"] == 13


def test_a_mended_name_keeps_its_state_unless_the_old_name_is_removed():
    start("tnt", "give bo 7 gold", "hurt bo 99")
    change("h.toml", "party", 1, name="Beau")
    assert "remove Bo" in said("show")
    assert of("Beau", "gold", "status") == [7, "dead"]
    do("remove Bo")
    assert of("Beau", "gold", "status") == [None, "standing"]
    do("undo", "enter cave")
    assert of("Beau", "gold", "status") == [7, "dead"]


def test_a_new_name_with_a_new_sheet_waits_until_the_gm_joins_them():
    start("tnt", "give bo 7 gold", "hurt bo 2", "set bo lk=15")
    change("h.toml", "party", 1, name="Beau", con=14)
    do("enter cave", "enter pit", "leave")
    assert "set Bo name=NEW" in said("show")
    assert of("Beau", "gold", "health") == [None, 14]
    joined = do("set bo name=Beau")
    assert (of("Beau", "gold", "health"), sheets(joined)["Beau"]["lk"]) == ([7, 12], 15)
    assert "warning" not in said("show")


def test_a_member_who_is_taken_out_comes_back_as_she_was():
    start("tnt", "give ann 7 gold", "hurt ann 2")
    whole = Path("h.toml").read_text()
    edit("h.toml", lambda tree: tree["party"].pop(0))
    do("enter cave", "leave", "rest 8h", "enter pit")
    Path("h.toml").write_text(whole)
    assert of("Ann", "gold", "health") == [12, 18]


def test_set_renames_and_the_file_may_then_follow():
    start("tnt", "give bo 7 gold", "hurt bo 2", "set bo name=Brannock", "enter cave")
    assert of("Brannock", "gold", "health") == [7, 10]
    change("h.toml", "party", 1, name="Brannock", lk=9)
    assert of("Brannock", "gold", "health") == [7, 10]
    assert "Ann" in refused("set brannock name=Ann")


@pytest.mark.parametrize("keys", [{"con": 900}, {"name": "Ogre"}])
@pytest.mark.parametrize("away", [(), ("leave",)])
def test_a_dead_foe_stays_dead(keys, away):
    start("tnt", "enter lair", "hurt troll 99", *away)
    change("lair.toml", "foes", 0, **keys)
    shown = do("enter lair" if away else "show")
    assert each("status", shown)[keys.get("name", "Troll")] == "dead"


@pytest.mark.parametrize("away", [(), ("enter pit",)])
def test_a_room_that_is_moved_does_not_refill_or_pay_again(away):
    points = each("ap", start("tnt", "enter cave", "hurt foes 99"))
    do(*away)
    os.mkdir("deep")
    os.rename("cave.toml", "deep/grotto.toml")
    do("leave")
    back = do("enter deep/grotto")
    assert (each("status", back)["Rat 2"], each("ap", back)) == ("dead", points)


def test_a_copy_of_a_room_is_another_room():
    start("tnt", "enter cave", "hurt foes 99")
    Path("twin.toml").write_text(Path("cave.toml").read_text())
    assert each("status", do("enter twin"))["Rat 2"] == "standing"


@pytest.mark.parametrize("line", ["show heroes.toml", "play heroes.toml", "play", "check ."])
def test_a_saved_fight_whose_file_was_renamed_is_pointed_out(line):
    start("tnt", "give ann 1 gold")
    os.rename("h.toml", "heroes.toml")
    ran = run(line, "")
    assert "rename h.state.toml to " in ran.out + ran.err
    SAVED.rename("heroes.state.toml")
    assert each("gold", answer("show heroes.toml"))["Ann"] == 6


def test_an_edit_of_a_prisoner_who_has_joined_counts():
    start("tnt", "enter lair", "round -w --do party,foes=pass", "round -w --do party,foes=pass")
    do("hurt cy 1", "enter cave")
    change("lair.toml", "party", 1, con=30)
    assert of("Cy", "health") == [29]
    do("note She is tougher now.")
    os.remove("lair.toml")
    assert of("Cy", "health") == [29]


def test_a_change_that_the_file_makes_impossible_lapses():
    zap = 'actions.zap={kind="item",cost="1\\u0020arrow",damage=1}'
    start("tnt", f"set ann {zap} lk=15")
    change("h.toml", "party", 0, pools={"potion": 1})
    assert "actions.zap no longer fits the files, and lapses" in said("hurt ann 1")
    ann = sheets(do("show"))["Ann"]
    assert (list(ann["actions"]), ann["lk"]) == (["drink"], 15)


def test_roster_keeps_a_lasting_curse_and_the_notes_and_extra():
    start("tnt", "affect bo lk=-3 --name curse")
    edit("h.toml", lambda tree: tree.update(notes="Owed to the inn.", extra={"debt": 9}))
    assert run("roster h.toml -o next.toml").code == 0
    shown = answer("show next.toml")
    assert [effect["name"] for effect in each("effects", shown)["Bo"]] == ["curse"]
    encounter = shown["encounter"]
    assert (encounter["notes"], encounter["extra"]) == ("Owed to the inn.", {"debt": 9})


def test_a_new_member_does_not_disturb_the_others():
    start("tnt", "hurt bo 2")
    edit("h.toml", lambda tree: tree["party"].insert(0, sheet("tnt", "Di", 12)))
    assert each("health", do("show")) == {"Di": 12, "Ann": 20, "Bo": 10}


@pytest.mark.parametrize("steps", [1, 2])
def test_undo_past_a_mended_name_keeps_the_state_though_the_sheet_has_changed_since(steps):
    start("tnt", "hurt bo 3", "note One.")
    change("h.toml", "party", 1, name="Beau")
    do("note Two.")
    change("h.toml", "party", 1, lk=3)
    assert each("health", do(f"undo {steps}"))["Beau"] == 9


def test_a_room_may_get_a_new_title_with_its_new_name():
    start("tnt", "enter cave", "hurt foes 99", "leave")
    edit("cave.toml", lambda tree: tree.update(title="The grotto"))
    os.rename("cave.toml", "grotto.toml")
    assert each("status", do("enter grotto"))["Rat 2"] == "dead"


@pytest.mark.parametrize("side", ["party", "foes"])
def test_a_copied_sheet_with_the_same_name_is_refused_and_nothing_is_lost(side):
    file, name = ("h.toml", "Bo") if side == "party" else ("lair.toml", "Troll")
    start("tnt", "enter lair", f"give {name} 50 gold", f"set {name} con+=2", f"hurt {name} 3")
    before = of(name, "gold", "health")
    at = 2 if side == "party" else 1
    edit(file, lambda tree: tree[side].insert(at, sheet("tnt", name, 7, gold=1)))
    assert "is taken" in refused("note hello")
    change(file, side, at, name="Bea")
    assert of(name, "gold", "health") == before


def test_nobody_is_renamed_after_a_side():
    start()
    assert "names a whole side" in refused("set bo name=Party")


@pytest.mark.parametrize(
    ("before", "line", "after", "pools"),
    [
        ({}, "give bo 3 flasks", {"pools": {"flask": 3}}, {"flask": 3}),
        (
            {"equipment": ["10 torches"]},
            "give bo 2 torches",
            {"equipment": ["1 torch"]},
            {"torch": 1},
        ),
    ],
)
def test_a_total_may_be_copied_in_the_singular_or_the_plural(before, line, after, pools):
    start()
    change("h.toml", "party", 1, **before)
    do(line)
    change("h.toml", "party", 1, **after)
    assert of("Bo", "pools") == [pools]


def test_gold_that_is_edited_to_no_number_is_warned_of_and_not_lost():
    start("tnt", "give ann 50 gold")
    change("h.toml", "party", 0, gold="55 gold, 3 silver")
    assert "Ann's gold in the file is no whole number" in said("note hello")
    change("h.toml", "party", 0, gold=5)
    assert of("Ann", "gold") == [55]


@pytest.mark.parametrize(
    ("line", "on_file", "listed"),
    [
        ("give bo a sling", ["tent", "9 bolts", "lamp"], ["tent", "9 bolts", "lamp", "sling"]),
        ("give bo a sling", ["sling", "9 bolts"], ["sling", "9 bolts"]),
        ("set bo equipment-=tent", ["tent", "9 bolts", "lamp"], ["9 bolts", "lamp"]),
        ("set bo equipment+=9 bolts", ["9 bolts"], ["9 bolts", "9 bolts"]),
        ("set bo equipment+=vial (oil)", ["vial (ink)"], ["vial (ink)", "vial (oil)"]),
        ("set bo equipment-=tent", ["tent (big)", "tent"], ["tent (big)"]),
        ("set bo equipment+=5 bolts", ["tent", "14 bolts"], ["tent", "14 bolts"]),
    ],
)
def test_an_edit_of_a_list_keeps_the_other_changes_to_it(line, on_file, listed):
    start("tft")
    change("h.toml", "party", 1, equipment=["tent", "9 bolts"])
    do(line)
    change("h.toml", "party", 1, equipment=on_file)
    assert sheets(do("show"))["Bo"]["equipment"] == listed
    assert sheets(do("note hello", "show"))["Bo"]["equipment"] == listed


@pytest.mark.parametrize(
    ("joins", "who"),
    [
        (["add party Hand con=10 weapon=2d gold=5"], "hand"),
        (["add party 2 Hand con=10 weapon=2d gold=5", "remove hand1"], "hand2"),
    ],
)
@pytest.mark.parametrize("on_file", [5, 55])
def test_a_renamed_recruit_who_is_written_into_the_file_is_not_doubled(joins, who, on_file):
    start("tnt", *joins, f"give {who} 50 gold", f"hurt {who} 3", f"set {who} name=Bram")
    names = set(do("show")["combatants"])
    edit("h.toml", lambda tree: tree["party"].append(sheet("tnt", "Bram", 10, gold=on_file)))
    for _ in range(2):
        assert set(do("show")["combatants"]) == names
        assert of("Bram", "gold", "health") == [55, 7]
        do("note saved")


def test_a_renamed_prisoner_who_is_written_into_the_file_is_not_found_again():
    start("tnt", "enter lair", "leave", "give cy 50 gold", "set cy name=Cyd")
    edit("h.toml", lambda tree: tree["party"].append(sheet("tnt", "Cyd", 10)))
    shown = do("note saved", "enter lair")
    assert ("Cy" in shown["combatants"], each("gold", shown)["Cyd"]) == (False, 50)

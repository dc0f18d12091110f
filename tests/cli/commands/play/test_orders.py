"""Orders that are typed at the round's prompt."""

import pytest

from support import answer, run, write

FIGURE = {"st": 90, "dx": 10, "weapon": "1d"}
BORS = {
    "name": "Bors",
    **FIGURE,
    "wounds": 9,
    "pools": {"potion": 5},
    "actions": {
        "bow": {"kind": "ranged", "damage": "1d"},
        "drink": {"kind": "item", "cost": "1 potion", "on": "self", "heal": 1},
        "dart": {"kind": "spell", "cost": "1 st", "damage": 1, "max_strength": 3},
    },
}


def encounter(foe="Orc", count=2, **more):
    foes = [{"name": foe, "count": count, **FIGURE, "orders": "pass"}]
    write("e.toml", {"system": "tft", "party": [BORS | more], "foes": foes})


def play(*lines):
    ran = run("play e.toml --seed 1", "".join(f"{line}\n" for line in lines))
    assert "error" not in ran.err
    return ran


def deeds():
    """What Bors did first in each round."""
    rounds = answer("log e.toml")["log"]
    texts = (next(it for it in each["events"] if it["actor"] == "Bors")["text"] for each in rounds)
    return [text.removeprefix("Bors: ").split(": ")[0] for text in texts]


PLAIN, SECOND = (f"attacks Orc {number}, needs 10 or less" for number in (1, 2))


@pytest.mark.parametrize(
    "line", ["bors attack:orc2", "b=attack:orc2", "Bors: a:Orc 2", "party attack orc 2"]
)
def test_an_order_stands_across_rounds_and_restarts(line):
    encounter()
    play(line)
    play("")
    run("round e.toml -w")
    assert deeds() == [SECOND, SECOND]


def test_a_qualifier_and_an_item_last_one_round():
    encounter()
    play("bors attack:orc2,rear", "", "bors drink", "", "bors -1", "", "")
    assert deeds() == [
        "attacks Orc 2, needs 14 or less (+4 from the rear)",
        "uses drink",
        "attacks Orc 2, needs 9 or less (-1 as ordered)",
        SECOND,
    ]


def test_a_qualifier_alone_keeps_the_plan_going():
    encounter(plan=["dart, x3", "dart, x2", "attack:Orc 2"])
    assert "dart, x3, +1" in play("bors +1", "", "bors x1", "", "").out
    assert deeds() == ["casts dart x3 on Orc 1", "casts dart on Orc 1", SECOND]


def test_sheet_goes_back_to_a_plan_whose_rounds_have_gone_by():
    encounter(plan=["bow", "bow", "attack:Orc 2"])
    play("bors attack", "", "", "bors sheet", "")
    assert deeds() == [PLAIN, PLAIN, SECOND]


def test_back_takes_back_each_change_and_undo_takes_back_an_order_or_a_round():
    encounter()
    play("bors attack:orc2", "bors bow", "bors drink", "back", "back", "", "bors bow", "undo 2", "")
    assert deeds() == [SECOND]


def test_a_sweep_follows_standing_orders_as_a_simulation_does():
    encounter()
    play("foes flee")
    assert answer("simulate e.toml -n 5")["win_rate"] == 1
    play("foes sheet", "bors flee")
    assert [it["win_rate"] for it in answer("sweep e.toml orc.st=5,6 -n 5")["points"]] == [0, 0]


def test_foes_take_orders_by_member_and_by_side():
    encounter()
    play("orc 2 flee", "")
    statuses = [each["status"] for each in answer("show e.toml")["combatants"].values()]
    assert statuses == ["standing", "standing", "fled"]
    assert "Orc 2 has fled" in run("play e.toml", "orc2 attack\n").err
    assert "The party wins" in play("foes flee", "").out


@pytest.mark.parametrize("edit", [{"foe": "Troll", "count": 3}, {"actions": {}}])
def test_an_order_that_no_longer_fits_gives_way_with_one_warning(edit):
    encounter()
    play("bors bow:orc2")
    encounter(**edit)
    assert play("", "show").err.count("the sheet's orders replace") == 1
    assert deeds()[0].startswith("attacks")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("bow orc 2 -2", "bow:Orc 2, -2"),
        ("dart x3 orc1", "dart:Orc 1, x3"),
        ("attack:orc 2 REAR +1, parry", "attack:Orc 2, rear, +1, parry"),
        ("fire ball orc 2, + 1", "fire-ball:Orc 2, +1"),
        ("side -1", "attack:Orc 1, side, -1"),
    ],
)
def test_spaces_will_do_for_the_colon_and_before_a_qualifier(typed, read):
    fire = {"fire-ball": {"kind": "spell", "damage": 1}}
    encounter(actions=BORS["actions"] | fire, orders="attack:Orc 1")
    assert f"  Bors  {read}  needs" in play(f"bors {typed}").out


def test_an_enemy_whose_name_starts_like_a_flank_is_a_target():
    encounter("Rear guard")
    assert "  Bors  attack:Rear guard 2  needs" in play("bors attack rear guard 2").out


def test_a_wrong_target_after_a_space_is_blamed_and_not_the_order():
    encounter()
    assert 'nobody is called "zed"' in run("play e.toml", "bors attack zed rear\n").err


def test_orders_given_where_there_is_no_fight_are_said_to_stay_there():
    encounter()
    assert "stay in their room" not in play("bors parry").err
    write("e.toml", {"system": "tft", "party": [BORS]})
    assert "stay in their room" in play("bors bow").err

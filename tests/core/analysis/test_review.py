"""What `check` finds in tables and single sheets, beyond what stops a file from loading."""

import pytest

from support import answer, run, write

ANN = {"name": "Ann", "con": 9, "st": 12, "iq": 6, "weapon": "1d", "pools": {"charge": 4}}
WOLF = {"name": "Wolf", "mr": 10}


def findings(paths="e.toml"):
    return [
        (found["severity"], found["code"], found["message"])
        for found in answer(f"check {paths}")["findings"]
    ]


def assert_finds(wanted):
    """Assert that there is no finding, or else just one, with this severity, code and text."""
    found = findings()
    assert [finding[:2] for finding in found] == ([wanted[:2]] if wanted else [])
    assert not wanted or wanted[2] in found[0][2]


@pytest.mark.parametrize(
    ("rows", "wanted"),
    [
        (
            ["2 Wolves", "Nothing.", "1d6-1 wolf", "{1d2-1} Wolf", "Imp mr=4; 4-6 Wolf", "{beast}"],
            None,
        ),
        (["a potion", "a wolfskin", "1 = bad luck"], None),
        (["mr=10", "mr=20"], None),
        (["Wolf", "\u2014", "-", "No encounter."], None),
        (["Wolf, 20", "nothing"], ("error", "bad-row", '"Wolf, 20"')),
        (["Wolf", "beast"], ("error", "bad-row", "write {beast}")),
        (["2 Wolf", "2 Owlbear"], ("error", "bad-row", 'no sheet called "Owlbear"')),
        (["Wolf", "2 Wolf and 1 Wlof"], ("error", "bad-row", 'Did you mean "Wolf"?')),
        (["Imp mr=4", "a cold wind"], ("error", "bad-row", '"a cold wind", a row of t')),
        (["1d2-2 Imp mr=4 armr=1"], ("error", "bad-row", '"armr"')),
        (["Imp st=4"], ("error", "bad-row", "add con")),
        (["Imp mr=48 adds=5d6+24"], ("error", "bad-row", "weapon")),
        (["Wolf", "2 {oddity}"], ("error", "bad-row", '"2 Owlbear"')),
        (["Imp mr=4 class=warior"], ("warning", "bad-row", "warrior")),
    ],
)
def test_a_table_of_monsters_has_only_rows_that_add_takes(rows, wanted):
    write("b.toml", {"system": "tnt", "foes": [WOLF]})
    tables = {"t": rows, "beast": ["Wolf", "nothing"], "oddity": ["Owlbear"]}
    write("e.toml", {"system": "tnt", "bestiary": "b.toml", "party": [ANN], "tables": tables})
    assert_finds(wanted)
    assert run("show e.toml").code == 0


def test_a_creature_of_the_catalog_makes_a_table_one_of_monsters():
    party = [{"name": "Cal", "st": 12, "dx": 12, "weapon": "club"}]
    write("e.toml", {"system": "tft", "party": party, "tables": {"t": ["2 Wolves", "1 Baer"]}})
    assert_finds(("error", "bad-row", '"Baer"'))


def test_a_bestiarys_rows_are_tried_with_the_sheets_of_the_file_that_names_it():
    write("wolves.toml", {"system": "tnt", "foes": [WOLF]})
    write("b.toml", {"system": "tnt", "tables": {"t": ["Wolf", "Imp mr=4"]}})
    write("road.txt", "1-3 Wolf\n4-6 Ogre\n")
    write(
        "e.toml",
        {"system": "tnt", "bestiary": ["b.toml", "wolves.toml", "road.txt"], "party": [ANN]},
    )
    (found,) = answer("check .")["findings"]
    assert (found["path"], found["line"], found["column"]) == ("road.txt", 2, 5)


def test_a_table_that_names_itself_many_times_is_still_checked():
    write(
        "e.toml", {"system": "tnt", "foes": [WOLF], "tables": {"t": ["{t}" * 3000, "Wolf", "Imp"]}}
    )
    assert "Imp" in findings()[-1][2]


@pytest.mark.parametrize(
    ("table", "wanted"),
    [
        ({"dice": "1d20", "1-11": "a", "12": "b"}, "no row for 13"),
        ({"dice": "2d6", "3-11": "a", "12": "b"}, "no row for 2"),
        ({"dice": "1d6!", "1-5": "a", "6-12": "b"}, "no row for 13"),
        ({"dice": "1d20", "1-11": "a", "12+": "b"}, None),
        ({"dice": "2d6", "6-": "a", "7-9": "b", "10-": "c"}, None),
        ({"dice": "2d6", "1": "a", "2-12": "b"}, "never gives this row"),
        ({"dice": "1d6", "1-6": "a", "7+": "b"}, "bonus = true"),
        ({"dice": "1d6", "bonus": True, "1-6": "a", "7+": "b"}, None),
        ({"dice": "d66", "11-16": "a", "17-20": "b", "21-66": "c"}, "never gives this row"),
        ({"dice": "d66", "11-16": "a", "21-66": "c"}, None),
    ],
)
def test_rows_that_do_not_match_their_dice(table, wanted):
    write("e.toml", {"tables": {"t": table}})
    assert_finds(wanted and ("warning", "table-range", wanted))


def test_a_table_file_says_in_its_heading_that_a_bonus_is_added():
    write("t.txt", "d6\n1-6 rain\n7+ hail\n")
    assert '"d6 + level"' in findings("t.txt")[0][2]
    write("t.txt", "d6 + level\n1-6 rain\n7+ hail\n")
    assert findings("t.txt") == []


@pytest.mark.parametrize(
    ("action", "wanted"),
    [
        ({"cost": "4 charge"}, None),
        ({"cost": "5 charge"}, ("unaffordable", "the whole pool is 4")),
        ({"cost": "13 st"}, ("unaffordable", "the whole pool is 12")),
        ({"upkeep": "5 charge", "effect": {"adds": -1}}, ("unaffordable", "5 charge")),
        ({"cost": "1 charge", "damage": "(@charge-1)d6"}, None),
        ({"cost": "1 charge", "damage": "(@charge-2)d6"}, ("bad-dice", "with charge 1")),
        ({"cost": "2 charge", "damage": "(@charge-2)d6"}, None),
        ({"damage": "(@charge-2)d6"}, None),
        ({"cost": "1 charge", "damage": "(max(0, @charge-2))d6"}, None),
        ({"cost": "1 charge", "save": "L6/@charge con"}, ("bad-dice", "with charge 0")),
        ({"cost": "1 st", "damage": "(@st-5)d6"}, ("bad-dice", "with st 0")),
        ({"damage": "(@con-5)d6"}, ("bad-dice", "with con 1")),
        ({"damage": "(@iq-4)d6", "effect": {"iq": -2}}, None),
        ({"damage": "(@iq-4)d6", "effect": {"iq": -3}}, ("bad-dice", "with iq 3")),
        ({"damage": "6/(@x-2)", "max_strength": 2}, ("bad-dice", "with x 2")),
    ],
)
def test_an_action_that_cannot_be_paid_for_or_whose_dice_run_out(action, wanted):
    zap = {"kind": "spell", "damage": 1} | action
    write("e.toml", {"system": "tnt", "party": [ANN | {"actions": {"zap": zap}}]})
    assert_finds(wanted and ("warning", *wanted))


@pytest.mark.parametrize(
    ("word", "kind"),
    [
        ("spells", "spell"),
        ("fire/mele", "melee"),
        ("rangde", "ranged"),
        ("Spell", None),
        ("spear", None),
        ("iron", None),
    ],
)
def test_a_slip_for_a_kind_of_damage(word, kind):
    write("e.toml", {"system": "tnt", "foes": [WOLF | {"damage_from": {word: 0.5}}]})
    assert_finds(kind and ("warning", "unknown-kind", f'Did you mean "{kind}"?'))


def test_a_blow_that_goes_by_health_still_lands_in_the_round_that_fells_its_user():
    bite = {"damage": "(@con)d6", "effect": {"adds": -1}}
    ann = ANN | {"con": 2, "adds": 0, "actions": {"bite": bite}, "orders": "bite"}
    zap = {"kind": "item", "damage": 5}
    wolf = WOLF | {"damage_from": {"fire": 2}, "actions": {"zap": zap}, "orders": "zap"}
    write("e.toml", {"system": "tnt", "party": [ann], "foes": [wolf]})
    assert findings() == []
    combatants = answer("round e.toml --dice 1,2")["combatants"]
    assert (combatants["Ann"]["con"], combatants["Wolf"]["mr"]) == (-3, 7)


def test_check_says_when_two_rosters_leave_the_rooms_with_no_party():
    write("room.toml", {"system": "tnt", "foes": [WOLF]})
    write("a.toml", {"system": "tnt", "party": [ANN]})
    assert "hint" not in run("check .").err
    write("b.toml", {"system": "tnt", "party": [ANN]})
    assert "a.toml and b.toml each have a party" in run("check .").err

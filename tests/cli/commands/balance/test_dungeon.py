"""Several rooms in one `simulate`. A weapon of `1d1` leaves nothing to chance."""

import pytest

from support import answer, refusal, run, write


def sheet(name, con, total, **keys):
    return {"name": name, "con": con, "weapon": "1d1", "adds": total - 1, **keys}


def room(name, foes, **keys):
    write(name, {"system": "tnt", "rules": {"deaths_door": False}, "foes": foes, **keys})


def imp(name, hits, called="Imp", **keys):
    """It casts for `hits` as it dies."""
    foe = sheet(called, 1, 1, spell=f"{hits}d1", orders="cast")
    room(name, [foe], **keys)


def rooms(line):
    found = answer(f"simulate {line} -n 10")["rooms"]
    return [(each["reached"], each["win_rate"], each["death_rate"]) for each in found]


@pytest.fixture(autouse=True)
def dungeon():
    imp("a.toml", 4, party=[sheet("Bo", 10, 50)])
    imp("b.toml", 4, "Iffrit")


def test_wounds_add_up_until_a_room_is_lost():
    assert rooms("a.toml b.toml b.toml b.toml") == [
        (1, 1, 0),
        (1, 1, 0),
        (1, 0, 1),
        (0, None, None),
    ]
    found = answer("simulate a.toml b.toml b.toml -n 10")
    assert (found["win_rate"], found["death_rate"], found["duration"]["mean"]) == (0, 1, 3)
    assert [each["file"] for each in found["rooms"]] == ["a.toml", "b.toml", "b.toml"]
    assert list(found["combatants"]) == ["Bo"]


def test_the_rooms_rates_multiply_to_the_whole():
    found = answer("simulate @ford @ford -n 300 --seed 1")
    first, second = found["rooms"]
    assert 0 < second["win_rate"] < first["win_rate"] == second["reached"] < 1
    assert found["win_rate"] == pytest.approx(first["win_rate"] * second["win_rate"])
    assert first == answer("simulate @ford -n 300 --seed 1")["rooms"][0]


def test_the_dead_stay_dead():
    room("b.toml", [sheet("Ogre", 1, 80)])
    for con, wins in ((5, 1), (4, 0)):
        imp("a.toml", 4, party=[sheet("Al", con, 50), sheet("Bo", 10, 50)])
        assert rooms("a.toml b.toml")[1][1] == wins


def test_a_death_counts_in_the_room_where_it_happens():
    imp("a.toml", 4, party=[sheet("Al", 4, 50), sheet("Bo", 10, 50)])
    assert rooms("a.toml b.toml") == [(1, 1, 1), (1, 1, 0)]


def test_a_rooms_own_party_gives_way_but_a_guide_beside_a_roster_joins():
    room("c.toml", [sheet("Ogre", 1, 70)], party=[sheet("Stranger", 99, 99)])
    assert rooms("a.toml c.toml")[1][1] == 0
    imp("b.toml", 1, party=["a.toml", sheet("Guide", 9, 30)])
    assert rooms("a.toml b.toml c.toml")[2][1] == 1


def test_the_first_room_goes_on_from_its_saved_fight():
    run("hurt a.toml bo 2")
    assert rooms("a.toml b.toml")[1][1] == 0
    assert rooms("a.toml b.toml --fresh")[1][1] == 1
    run("fight a.toml -w --fresh")
    assert run("simulate a.toml b.toml -n 5 -q")[:2] == (0, "1.0\n")


def test_a_name_counts_in_each_room_that_has_it():
    assert rooms("a.toml b.toml --set iff.spell=6d1")[1][1] == 0
    assert rooms("a.toml b.toml b.toml --set bo.con=13")[2][1] == 1
    assert rooms("a.toml b.toml b.toml --do iff=pass --do bo=fight,subdue:iff")[2][1] == 1
    assert rooms("a.toml b.toml --set rules.max_rounds=1 --do bo=pass")[0][1] == 0


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--set i.con=3", "could be Iffrit or Imp"),
        ("--set ogre.mr=3", 'nobody is called "ogre"'),
        ("--set iff.con=x", "b.toml: --set: con for Iffrit"),
        ("--do bo=subdue:ogre", 'nobody is called "ogre"'),
        ("--do bo", "NAME=ORDERS"),
        ("@duel", "this file is for tft"),
        ("gone.toml", "gone.toml"),
    ],
)
def test_what_fits_no_room_is_refused(flags, message):
    assert message in refusal(f"simulate a.toml b.toml {flags}")


def test_a_room_with_no_foes_is_passed_over():
    write("c.toml", {"system": "tnt", "party": [sheet("Bo", 10, 50)]})
    assert rooms("c.toml b.toml c.toml b.toml b.toml") == [*[(1, 1, 0)] * 4, (1, 0, 1)]
    ran = run("simulate a.toml c.toml -n 5 --json")
    assert ran.json["duration"]["mean"] == 1
    assert ran.err == "c.toml has no foes, so the party passes through it.\n"
    assert "c.toml: there are no foes" in refusal("simulate c.toml c.toml")


def test_those_who_fled_rejoin():
    party = [sheet("Bo", 10, 50), sheet("Cy", 10, 50, plan=["fight", "flee"])]
    room("a.toml", [sheet("Slug", 120, 1)], party=party)
    room("b.toml", [sheet("Ogre", 1, 80)])
    assert rooms("a.toml b.toml") == [(1, 1, 0), (1, 1, 0)]


def test_what_is_spent_stays_spent():
    bomb = {"kind": "item", "cost": "1 bomb", "damage": 99}
    hero = sheet("Bo", 50, 1, pools={"bomb": 2}, actions={"throw": bomb}, orders="throw")
    room("a.toml", [sheet("Ogre", 99, 11)], party=[hero])
    assert [each[1] for each in rooms("a.toml a.toml a.toml")] == [1, 1, 0]
    bo = answer("simulate a.toml a.toml -n 5")["combatants"]["Bo"]
    assert (bo["health_lost"], bo["spent"]) == (22, {"bomb": 2})
    assert rooms("a.toml a.toml a.toml --set bo.pools.bomb=3")[2][1] == 1

"""Numbers that a sheet gives as dice."""

import json

import pytest

from fracas.cli.fight.saving.fight_file import FightFile
from fracas.core.analysis.simulation import Trial, simulate
from fracas.core.analysis.tally import Tally
from fracas.core.model.fight.state import State

from campaigns import GAMES, do, each, edit, refused, said, sheet
from support import answer, run, write

every_game = pytest.mark.parametrize("game", GAMES)


def room(game="tnt", health="2d6+8", name="h.toml", **foe):
    orc = sheet(game, "Orc", "1d6+5", count="1d4") | foe
    orc = {key: value for key, value in orc.items() if value is not None}
    write(name, {"system": game, "party": [sheet(game, "Al", health)], "foes": [orc]})


def rolled(result):
    return each("max_health", result)


@every_game
def test_a_fight_equals_its_rounds_and_the_dice_of_the_round_are_not_touched(game):
    room(game)
    whole = do("fight --seed S")
    rounds = [do("round -w --seed S") for _ in whole["log"]]
    assert [it["events"] for it in rounds] == [it["events"] for it in whole["log"]]
    assert do("log")["log"][0]["command"] == "sheets"
    write("fixed.toml", whole["encounter"] | {"state": {"round": 0}})
    assert answer("fight fixed.toml --seed S")["rolls"] == whole["rolls"]


def test_typed_dice_are_not_used_for_them_and_each_member_rolls():
    room(count=30)
    result = do("hurt al 1d6 --dice 4")
    assert result["changes"][0]["before"] - result["changes"][0]["after"] == 4
    assert set(list(rolled(result).values())[1:]) == set(range(6, 12))


def test_a_total_is_kept_in_range_and_may_use_another_number():
    room("palladium", hp="1d1+@pe", pe="1d6x10", count="1d2-2", attacks="1d6x100")
    [orc] = do("note x")["encounter"]["foes"]
    assert (orc["hp"] - orc["pe"], orc["attacks"]) == (1, 15)
    assert list(rolled(do("show"))) == ["Al", "Orc 1"]


def test_until_they_are_saved_show_and_odds_use_the_means():
    room("tft", count="1d4+1", dx="3d6")
    assert rolled(do("show")) == {"Al": 15, "Orc 1": 8, "Orc 2": 8, "Orc 3": 8}
    assert do("test orc1 3/dx --odds")["chance"] == 0.5
    assert all("count as their means" in said(it) for it in ("show", "test orc 3/dx --odds"))


@pytest.mark.parametrize("first", ["note x", "order al pass", "play"])
def test_the_first_write_tells_them_and_they_last_until_the_dice_are_edited(first):
    room()
    assert "Al: con 2d6+8: [" in said(first)
    before = rolled(do("show"))
    assert rolled(do("note y", "reset", "leave", "enter h")) == before
    edit("h.toml", lambda it: it["party"][0].update(con="1d6+50"))
    after = rolled(do("note z"))
    assert (after.pop("Al") > 50, before.pop("Al") <= 20, after) == (True, True, before)


@pytest.mark.parametrize(
    ("game", "foe", "message"),
    [
        ("tnt", {"count": "200d100"}, "past the limit of 10,000 combatants"),
        ("tnt", {"con": "1d6+@iq"}, "uses @iq, which the sheet lacks"),
        ("tnt", {"con": "1d6+@st", "st": "1d6+@con"}, "go round in a circle"),
        ("tnt", {"con": None, "weapon": None, "mr": "1d2x500000", "count": 11}, "1,000,000 dice"),
    ],
)
def test_check_finds_what_some_roll_would_break(game, foe, message):
    room(game, **foe)
    assert message in run("check h.toml").out


def test_an_order_aimed_at_one_who_did_not_come_takes_the_default():
    room("tft", count="1d4", st=99)
    for seed in range(4):
        assert do(f"round --do al=attack:orc4 --seed {seed}")["round"] == 1
    edit("h.toml", lambda it: it["party"][0].update(orders="attack:Orc 4"))
    assert "Orc 4" not in do("round -w --seed 2", "show")["combatants"]
    assert 'nobody is called "orc9"' in refused("round --fresh --do al=attack:orc9")


def test_batch_counts_them_against_its_limit():
    room(count=200)
    for line in ("round h.toml", "note h.toml x"):
        assert "100" in json.loads(run("batch --max-dice 100", line).out)["error"]["message"]


def coin_room(name="h.toml", *, al=1, orcs="1d2"):
    """No dice are rolled in the fight: each orc has 10 adds, and whoever loses a round dies."""
    party = [{"name": "Al", "con": 1, "weapon": "0d", "adds": al}]
    foes = [{"name": "Orc", "con": 1, "weapon": "0d", "adds": 10, "count": orcs}]
    write(name, {"system": "tnt", "rules": {"deaths_door": False}, "party": party, "foes": foes})


def test_a_simulation_rolls_afresh_unless_they_are_saved():
    coin_room(al=15)
    result = do("simulate -n 400 --seed 1 -j 1")
    assert result["win_rate"] == pytest.approx(0.5, abs=0.08)
    # Al beats one orc and loses to two, so the second never dies, and the first when alone.
    deaths = each("death_rate", result)
    assert (deaths["Orc 1"], deaths["Orc 2"]) == (result["win_rate"], 0)
    assert do("note x", "simulate -n 20")["win_rate"] in (0, 1)


def test_figures_for_a_name_are_among_the_fights_that_had_it():
    coin_room(al=99)
    assert each("death_rate", do("simulate -n 50 --seed 1")) == {"Al": 0, "Orc 1": 1, "Orc 2": 1}


def test_every_point_and_option_meets_the_same_rolls():
    coin_room(al=15)
    points = do("sweep al.adds=14,15,16 -n 60 --seed 1 -j 1")["points"]
    [rate] = {point["win_rate"] for point in points}
    assert 0 < rate < 1
    options = do("advise al -n 60 --seed 1 -j 1")["options"]
    assert {it["win_rate"] for it in options if it["orders"] in ("fight", "parry")} == {rate}


def test_the_party_keeps_its_rolls_from_room_to_room():
    for name in ("h.toml", "next.toml"):
        coin_room(name, al="1d2x10-5", orcs=1)
    first, second = do("simulate next.toml -n 60 --seed 1 -j 1")["rooms"]
    assert (0 < first["win_rate"] < 1, second["win_rate"]) == (True, 1)


@pytest.mark.parametrize("game", GAMES)
def test_a_reused_battle_fights_as_a_new_one_would(game):
    """Whatever the workers, and so whichever fights came before."""
    room(game, "2d6+20")
    trial = Trial(FightFile("h.toml").unrolled, State(), "S")
    apart = Tally()
    for number in range(40):
        apart.add(simulate(trial, range(number, number + 1)))
    together = simulate(trial, range(40))
    assert (together.rounds, together.deaths) == (apart.rounds, apart.deaths)
    assert vars(together.other_costs) == vars(apart.other_costs)

import re
import signal

import pytest

from fracas.core.analysis.tally import Tally

from support import DUEL, FRACAS, answer, refusal, run, write
from terminal import Terminal


def test_a_simulation_finds_a_chance_that_can_be_worked_out():
    """One round of 1d6 against 1d6, where any hit kills: 15 in 36 each way."""
    sheet = {"con": 1, "weapon": "1d"}
    sides = {"party": [{"name": "A", **sheet}], "foes": [{"name": "B", **sheet}]}
    write("e.toml", {"system": "tnt", "rules": {"deaths_door": False, "max_rounds": 1}, **sides})
    found = answer("simulate e.toml -n 20000 --seed 1")
    assert found["interval"][0] < 15 / 36 < found["interval"][1]
    assert found["wins"]["draw"] == pytest.approx(20000 / 6, rel=0.05)
    assert found["death_rate"] == found["combatants"]["A"]["death_rate"]
    assert found["death_rate"] == found["wins"]["foes"] / 20000
    assert found["duration"] == {"mean": 1.0, "histogram": {"1": 20000}}


def test_wilsons_interval():
    tally = Tally()
    tally.wins.update(party=81, foes=182)
    assert tally.interval() == pytest.approx((0.2553, 0.3662), abs=5e-5)


def test_a_simulation_starts_from_the_saved_fight_and_takes_orders():
    write("e.toml", DUEL)
    assert answer("simulate e.toml -n 50 --do gob=pass")["win_rate"] == 1
    for goblin, points in (("gob1", 30), ("gob2", 29)):
        run(f"hurt e.toml {goblin} {points}")
    assert answer("simulate e.toml -n 50")["win_rate"] == 1
    assert answer("simulate e.toml -n 50 --fresh")["win_rate"] == 0


def margin(found):
    low, high = found["interval"]
    return max(found["win_rate"] - low, high - found["win_rate"])


def test_within_stops_at_the_first_look_that_is_narrow_enough():
    found = answer("simulate @duel --within 4% --seed 1")
    assert margin(found) <= 0.04
    assert found == answer(f"simulate @duel -n {found['fights']} --seed 1")
    assert margin(answer(f"simulate @duel -n {found['fights'] - 100} --seed 1")) > 0.04


def test_within_goes_past_the_usual_number_but_not_past_one_that_is_given():
    write("e.toml", DUEL | {"foes": [{"name": "Dragon", "mr": 2, "adds": 900}]})
    assert answer("simulate e.toml --within 0.0003")["fights"] > 10_000
    ran = run("simulate @duel --within 1% -n 150 --json")
    assert (ran.json["fights"], "-n ran out" in ran.err) == (150, True)


@pytest.mark.parametrize("text", ["0", "1", "-1%", "nan", "soon"])
def test_a_margin_that_makes_no_sense_is_refused(text):
    assert "as in 1%" in refusal(f"simulate @duel --within {text}")


def costs(system, party, foes, flags=""):
    write("e.toml", {"system": system, "party": party, "foes": foes})
    found = answer(f"simulate e.toml -n 200 --seed 1 {flags}")["combatants"]
    return {name: (each["health_lost"], each["spent"]) for name, each in found.items()}


def zap(damage, **keys):
    return {"actions": {"zap": {"kind": "item", "damage": damage, **keys}}, "orders": "zap"}


def test_a_cost_is_counted_from_here_and_never_exceeds_all_that_there_was():
    bo = {"name": "Bo", "st": 9, "con": 20, "wounds": 5, "weapon": "1d1", "pools": {"oil": 2}}
    party = [bo | zap(7, cost="2 st")]
    foes = [{"name": "Imp", "mr": 20, **zap(3)}]
    assert costs("tnt", party, foes) == {"Bo": (9, {"oil": 0, "st": 6}), "Imp": (20, {})}
    run("round e.toml -w")
    assert costs("tnt", party, foes) == {"Bo": (6, {"oil": 0, "st": 4}), "Imp": (13, {})}


def test_sdc_is_health_and_fatigue_is_not():
    sheet = {"hp": 10, "sdc": 20, "attacks": 1, "damage": "1d4"}
    sides = [{"name": "Bo", **sheet, **zap(12)}], [{"name": "Orc", **sheet, "orders": "pass"}]
    assert costs("palladium", *sides, "--set rules.max_rounds=1")["Orc"] == (12, {})
    assert costs("palladium", *sides)["Orc"] == (30, {})
    sheet = {"st": 10, "dx": 10, "weapon": "1d"}
    sides = (
        [{"name": "Bo", **sheet, **zap(50, cost="3 st")}],
        [{"name": "Orc", **sheet, "orders": "pass"}],
    )
    assert costs("tft", *sides) == {"Bo": (0, {"st": 3}), "Orc": (10, {})}


def test_a_win_has_a_cost_of_its_own():
    """In one round of 1d6 against 1d6, the winner is unhurt."""
    sheet = {"con": 1, "weapon": "1d"}
    sides = {"party": [{"name": "A", **sheet}], "foes": [{"name": "B", **sheet}]}
    write("e.toml", {"system": "tnt", "rules": {"deaths_door": False}, **sides})
    a, b = answer("simulate e.toml -n 50 --seed 1")["combatants"].values()
    assert 0 < a["health_lost"] == a["death_rate"] < 1
    assert (a["in_wins"]["health_lost"], b["in_wins"]["health_lost"]) == (0, 1)
    assert answer("simulate e.toml -n 5 --do a=pass")["combatants"]["A"]["in_wins"] is None


def test_somebody_who_never_arrives_is_not_down():
    party = [{"name": "Bo", "mr": 90}, {"name": "Al", "mr": 9, "arrives": 50}]
    write("e.toml", {"system": "tnt", "party": party, "foes": [{"name": "Rat", "mr": 1}]})
    assert answer("simulate e.toml -n 5")["combatants"]["Al"]["down_rate"] == 0


@pytest.mark.parametrize(
    ("bo", "blow", "said"),
    [({}, 9, True), ({}, 30, False), ({"orders": "flee"}, 9, False)],
    ids=["unconscious", "dead", "fled"],
)
def test_a_loss_with_nobody_dead_says_that_the_party_is_all_down(bo, blow, said):
    party = [{"name": "Bo", "st": 10, "dx": 10, "weapon": "1d", "orders": "pass"} | bo]
    zap = {"kind": "item", "damage": blow}
    imp = {"name": "Imp", "st": 9, "dx": 9, "weapon": "1d", "actions": {"zap": zap}}
    write("e.toml", {"system": "tft", "party": party, "foes": [imp | {"orders": "zap"}]})
    printed = run("simulate e.toml -n 5").out
    assert "the foes 100.0%" in printed
    assert ("In 100.0% nobody dies, but the party is all down." in printed) == said


def test_the_bar_shows_the_win_rate_and_ctrl_c_prints_the_result_so_far():
    line = [FRACAS, "simulate", "@ford", "-n", "100000000", "--jobs", "1"]
    with Terminal(line, columns=120) as terminal:
        terminal.read(lambda: re.search(r"wins \S+% \(95% interval .+\) so far", terminal.text))
        terminal.type("\x03")
        assert terminal.read().process.wait(60) == -signal.SIGINT
    assert re.search(r"stopped early, with the result so far of [\d,]+ fights", terminal.text)
    assert "A win costs the party" in terminal.text


def test_only_the_prompt_of_a_terminal_stops_within_two_points():
    write("e.toml", DUEL | {"foes": [{"name": "Rat", "mr": 1}]})
    assert "10,000 fights" in run("play e.toml", "simulate -j 1\n").out
    with Terminal([FRACAS, "play", "e.toml"]) as terminal:
        terminal.read(lambda: "Round 1>" in terminal.text)
        terminal.type("simulate\rsimulate -n 300\rquit\r")
        assert re.findall(r"Duel: (\S+) fights", terminal.read().text) == ["200", "300"]

import os
import re
import shlex
import subprocess
import tomllib

import pytest

from fracas.cli.workers import pool
from fracas.core.analysis import advice
from fracas.core.analysis.tally import Tally

from support import DUEL, FRACAS, answer, refusal, run, write


def test_advice_ranks_only_legal_orders_and_marks_noise():
    party = [{"name": "Bo", "dex": 40, "con": 10, "adds": 28, "weapon": "3d"}]
    write("e.toml", DUEL | {"party": party, "foes": [{"name": "Ogre", "mr": 90}]})
    found = answer("advise e.toml bo --seed 1 -n 300")
    options = {option["orders"]: option for option in found["options"]}
    assert found["best"].startswith(("called-shot", "killing-blow"))
    assert "all-out" not in options
    assert not found["options"][0]["noise"]
    assert not options["fight"]["noise"]
    hopeless = answer("advise e.toml bo --seed 1 -n 5 --set ogre.mr=9000")["options"]
    assert [option["noise"] for option in hopeless[:3]] == [False, True, True]


@pytest.mark.parametrize(
    ("written", "casts"), [("wizard", True), (" Wizard ", True), ("rogue", False)]
)
def test_advice_offers_a_spell_to_a_wizard_however_it_is_typed(written, casts):
    write("e.toml", DUEL | {"party": [DUEL["party"][0] | {"class": written, "iq": 15}]})
    options = answer("advise e.toml bo -n 5")["options"]
    assert any(option["orders"].startswith("cast") for option in options) == casts


def test_advice_for_a_foe_counts_the_foes_wins():
    write("e.toml", DUEL)
    assert answer("advise e.toml gob -n 20")["options"][0]["win_rate"] == 1


@pytest.mark.parametrize(
    ("system", "sheet", "offered"),
    [
        (
            "tft",
            {"st": 12, "dx": 12, "weapon": "2d"},
            {"attack", "attack, parry", "parry", "defend"},
        ),
        (
            "palladium",
            {"hp": 12, "damage": "2d6"},
            {f"strike, {defence}" for defence in ("parry", "dodge", "entangle", "no-defense")},
        ),
    ],
)
def test_advice_offers_nothing_that_the_sheet_cannot_do(system, sheet, offered):
    sides = {"party": [{"name": "A", **sheet}], "foes": [{"name": "B", **sheet}]}
    write("e.toml", {"system": system, **sides})
    options = answer("advise e.toml a -n 20")["options"]
    assert {option["orders"] for option in options} == offered | {"pass", "flee"}


def sure(name, con, total, **keys):
    """A T&T sheet that leaves nothing to chance."""
    return {"name": name, "con": con, "weapon": "1d1", "adds": total - 1, **keys}


def tnt(party, foes, **rules):
    rules = {"deaths_door": False, "max_rounds": 6, **rules}
    write("e.toml", {"system": "tnt", "rules": rules, "party": party, "foes": foes})


def pasted(printed):
    """What `simulate` finds when bash is given the flags that `advise` printed."""
    flags = next(each for each in printed.splitlines() if each.startswith("  --"))
    script = f"{shlex.quote(FRACAS)} simulate e.toml -n 100 --seed 1 -q {flags}"
    return float(subprocess.check_output(["bash", "-c", script], encoding="utf-8"))


needs_bash = pytest.mark.skipif(os.name != "posix", reason="needs bash")


@pytest.mark.parametrize("orders", [None, "parry", "fight, subdue"])
@pytest.mark.parametrize("total", [1, 500])
def test_where_nothing_matters_the_present_orders_stay(orders, total):
    own = {"orders": orders} if orders else {}
    tnt([sure("Bo", 9, 1, **own), sure("Al", 9, total)], [sure("Ogre", 9, 200)])
    found = answer("advise e.toml -n 50")
    assert found["orders"] == {"Bo": orders or "fight", "Al": "fight"}
    assert found["win_rate"] == found["baseline"] == (total == 500)
    assert answer("advise e.toml bo -n 50")["best"] == (orders or "fight")


@pytest.mark.parametrize("orders", ["flee", "pass"])
def test_nobody_is_left_idle_for_nothing(orders):
    tnt([sure("Bo", 9, 1, orders=orders), sure("Al", 9, 500)], [sure("Ogre", 9, 200)])
    assert answer("advise e.toml -n 50")["orders"]["Bo"] == "fight"
    assert answer("advise e.toml bo -n 50")["best"] == "fight"


def test_orders_that_come_to_the_same_are_listed_once():
    options = [it["orders"] for it in answer("advise @ford bran -n 50 --seed 1")["options"]]
    assert ("soak:Wren" in options, "fight, soak:Wren" in options) == (True, False)
    options = [it["orders"] for it in answer("advise @duel master -n 50 --seed 1")["options"]]
    assert {"attack, parry", "attack, block", "attack, block, parry"} <= set(options)


def test_a_side_is_named_or_is_the_party_unless_somebody_has_that_name():
    tnt([sure("Bo", 9, 5)], [sure("Orc", 9, 9, count=2)])
    line = "advise e.toml -n 5 --seed 1"
    assert answer(line) == answer(f"{line} Party")
    foes = answer(f"{line} foes")
    assert (list(foes["orders"]), foes["win_rate"], foes["side"]) == (["Orc"], 1, "foes")
    assert list(answer(f"{line} foes --do orc2=parry")["orders"]) == ["Orc 1", "Orc 2"]
    tnt([sure("Party Animal", 9, 5)], [sure("Orc", 9, 9)])
    assert "best" in answer(f"{line} party")
    assert "nobody is called" in refusal(f"{line} enemies")


def test_the_rates_are_those_of_a_plain_simulation_and_all_fights_are_counted(monkeypatch):
    played = []
    real = pool.simulate
    monkeypatch.setattr(pool, "simulate", lambda *task: played.append(task) or real(*task))
    found = answer("advise @tollbridge -n 200 --seed 1 -j 1")
    assert found["fights"] == sum(len(fights) for _, fights in played) < 4000
    assert all(trial.seed != "1" for trial, _ in played if trial.paired)
    line = ["simulate", "@tollbridge", "-n", "400", "--seed", "1"]
    do = [word for each in found["orders"].items() for word in ("--do", "=".join(each))]
    assert found["baseline"] == answer(line)["win_rate"] < found["win_rate"] - 0.05
    assert found["win_rate"] == answer([*line, *do])["win_rate"]


def bolt(**keys):
    return {"pools": {"mana": 3}, "actions": {"bolt": {"kind": "spell", "cost": "1 mana", **keys}}}


@needs_bash
@pytest.mark.parametrize(
    "name", ["Bo", "Bo O'Neil", 'The "$HOME" `x`!', "-n", "a##[b]", "A=B", "Zoë"]
)
@pytest.mark.parametrize("foe", ["Lich King", "Lich, the Cold"])
def test_an_action_is_found_with_its_target_and_strength_and_can_be_pasted(name, foe):
    """Only a full bolt at the lich, in the first round, stops its second spell."""
    lich = sure(foe, 30, 1, spell="5d1", casts=9, orders="cast")
    tnt([sure(name, 9, 1, **bolt(damage=10, max_strength=3))], [sure("Rat", 1, 0), lich])
    line = "advise e.toml -n 50 --seed 1 -j 1"
    found, printed = answer(line), run(line).out
    assert (found["orders"], found["plan"]) == ({name: f"bolt:{foe}, x3"}, {})
    assert (found["baseline"], found["win_rate"], pasted(printed)) == (0, 1, 1)
    assert "##[" not in printed


def snarer():
    """Its snare weakens the troll for the next round, but wins nothing by itself."""
    effect = {"adds": -50}
    snare = {"kind": "item", "damage": 0, "effect": effect, "rounds": 1}
    return sure("Bo's Ma", 60, 30, actions={"snare": snare}, orders="pass")


@needs_bash
@pytest.mark.parametrize("who", ["party", "bo"])
@pytest.mark.parametrize("before", [None, "orders", "plan"])
def test_an_opening_is_a_plan_that_starts_in_the_coming_round(who, before):
    hero = snarer()
    if before == "plan":
        hero["plan"] = [hero.pop("orders"), "fight", "parry"]
    tnt([hero], [sure("Troll", 20, 51)])
    if before:
        run("round e.toml -w --do troll=pass --do bo=pass")
    line = f"advise e.toml {who} -n 50 --seed 1 -j 1"
    found, printed = answer(line), run(line).out
    plan = ["snare"] * (2 if before == "plan" else 1) + ["fight"]
    assert found["plan"] == (plan if who == "bo" else {"Bo's Ma": plan})
    assert (found["baseline"], found["win_rate"], pasted(printed)) == (0, 1, 1)
    sheet_line = printed.splitlines()[-1]
    assert tomllib.loads(sheet_line) == {"plan": plan}


def test_a_plan_that_is_as_good_as_any_is_kept():
    hero = snarer()
    del hero["orders"]
    tnt([hero | {"plan": ["snare", "fight"]}], [sure("Troll", 20, 51)])
    found = answer("advise e.toml -n 50")
    assert (found["orders"], found["plan"]) == (
        {"Bo's Ma": "snare"},
        {"Bo's Ma": ["snare", "fight"]},
    )
    assert "--set" not in run("advise e.toml -n 50").out
    assert answer("advise e.toml bo -n 50")["plan"] == ["snare", "fight"]


def test_a_win_that_takes_two_changes_is_found_and_no_idle_change_is_kept():
    party = [sure(name, 5, 1, **bolt(damage=10)) for name in ("Al", "Bo")]
    tnt([*party, sure("Cy", 5, 1, **bolt(damage=1))], [sure("Ogre", 20, 9)], max_rounds=1)
    found = answer("advise e.toml -n 50")
    assert (found["orders"], found["win_rate"]) == ({"Al": "bolt", "Bo": "bolt", "Cy": "fight"}, 1)


def test_the_archer_and_the_caster_find_their_actions():
    line = "advise @mire --set troll.mr=64 --do perrin=fight --do isolde=fight -n 100 --seed 1 -j 1"
    orders = answer(line)["orders"]
    assert (orders["Perrin"][:3], orders["Isolde"][:4]) == ("bow", "Take")


@pytest.mark.parametrize(("wins", "warns"), [(4, True), (5, False), (6, False)])
def test_advice_that_does_worse_on_fresh_dice_says_so(monkeypatch, wins, warns):
    advised, baseline = Tally(), Tally()
    for tally, won in ((advised, wins), (baseline, 5)):
        tally.wins.update(party=won, foes=10 - won)
        tally.rounds[1] = 10
    monkeypatch.setattr(advice, "_judge", lambda *_: advice.Verdict(advised, baseline, 20))
    write("e.toml", DUEL)
    assert ("did not hold" in run("advise e.toml -n 5 -j 1").out) == warns


def test_a_name_lists_its_eight_best_options_and_the_present_one():
    line = "advise @watchtower ysolt --do ysolt=pass -n 20 --seed 1"
    few, every = (
        [row for row in run(f"{line} {flag}").out.splitlines() if re.match(r"  \w.* to \d", row)]
        for flag in ("", "--all")
    )
    assert [row.split() for row in few[:8]] == [row.split() for row in every[:8]]
    assert [(row.split()[0], row[-6:]) for row in few[8:]] == [("pass", "as now")]
    assert f"--all lists {len(every) - 9} more options." in run(line).out
    found = answer(line)
    assert len(found["options"]) + len(found["plans"]) == len(every)

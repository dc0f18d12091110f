"""Sums, lasting effects and summons between rounds, between rooms and in simulations."""

import pytest

from support import answer, refusal, run, subset, write

WIZ = {"name": "Wiz", "st": 12, "dx": 13, "iq": 14, "weapon": "1d", "pools": {"oil": 4}}
HOUND = {"name": "Hound", "st": 3, "dx": 9, "weapon": "1d", "away": True}
CALLS = {"orders": "call", "actions": {"call": {"kind": "item", "summon": "Hound"}}}
ORC = {"name": "Orc", "st": 12, "dx": 7, "weapon": "1d", "armor": 2, "damage_from": {"fire": 2}}


def room(name="e.toml", wiz=None, foes=(ORC,)):
    write(name, {"system": "tft", "party": [WIZ | (wiz or {}), HOUND], "foes": list(foes)})


def shown(line, who, *keys):
    return [answer(line)["combatants"][who][key] for key in keys]


@pytest.mark.parametrize(
    ("line", "wiz", "orc"),
    [
        ("hurt e.toml wiz,orc 5-@armor", 7, 9),
        ("hurt e.toml wiz,orc 1d6-@armor --dice 4,1", 8, 12),
        ("hurt e.toml wiz @oil", 8, 12),
        ("hurt e.toml orc '@armor fire'", 12, 8),
        ("test e.toml wiz,orc 3/DX --hurt @st/4 --dice 6,6,6,6,6,6", 9, 9),
    ],
)
def test_a_key_in_an_amount_is_each_targets_own(line, wiz, orc):
    room()
    want = {"Wiz": {"st": wiz}, "Orc": {"st": orc}}
    assert subset(answer(line)["combatants"], want) == want


def test_healing_may_be_a_sum():
    room(wiz={"wounds": 9})
    assert shown("heal e.toml wiz @iq/2", "Wiz", "st") == [10]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("hurt e.toml wiz,orc @iq", "Orc: the sum uses @iq, which the sheet lacks"),
        ("hurt e.toml wiz @oyl", 'Did you mean "@oil"'),
        ("hurt e.toml wiz @x", "strength of an action"),
        ("affect e.toml wiz dx=1 --rounds 0", "--rounds must be"),
        ("affect e.toml wiz dx=1 --rounds soon", "--rounds must be"),
    ],
)
def test_a_faulty_sum_is_refused_and_changes_nothing(line, why):
    room()
    assert why in refusal(line)
    assert shown("show e.toml", "Wiz", "st", "effects") == [12, []]


def test_affect_rolls_for_each_target():
    room()
    result = answer("affect e.toml wiz,orc dx=-1d6 armor=@armor --rounds 1d4-1 --dice 4,5,1,6")
    landed = [(it["rounds"], it["changes"]) for it in result["events"] if it["type"] == "affected"]
    assert landed == [(3, {"dx": -5, "armor": 0}), (1, {"dx": -6, "armor": 2})]
    assert (
        shown("affect e.toml wiz dx=1 --rounds lasting", "Wiz", "effects")[0][1]["rounds"] is None
    )


@pytest.mark.parametrize(
    ("typed", "left"),
    [("2d6 fire --dice 1,2", 6), ("2 holy fire", 8), ("@st / 4", 9), ("2 all", 12)],
)
def test_the_prompt_takes_an_amount_with_words_and_no_quotes(typed, left):
    room()
    run("play e.toml", f"hurt orc {typed}\n")
    assert shown("show e.toml", "Orc", "st") == [left]


@pytest.mark.parametrize(("rounds", "effects"), [({"rounds": "lasting"}, 1), ({}, 0)])
def test_only_a_lasting_effect_goes_on_to_the_next_room(rounds, effects):
    gaze = {"when": "start", "effect": {"dx": -1}, "once": True, **rounds}
    room(foes=[ORC | {"actions": {"gaze": gaze}}])
    room("next.toml")
    run("round e.toml -w --seed 1")
    assert len(shown("show next.toml --party e.toml", "Wiz", "effects")[0]) == effects


def test_a_summons_does_not_go_on_to_the_next_room():
    room(wiz=CALLS, foes=[ORC | {"st": 99, "orders": "pass"}])
    room("next.toml")
    run("round e.toml -w --seed 1")
    assert shown("round e.toml -w", "Hound", "status") == ["standing"]
    assert shown("hurt e.toml hound 1", "Hound", "st") == [2]
    assert shown("show next.toml --party e.toml", "Hound", "status", "st") == ["away", 3]


def test_a_summons_that_dies_is_no_death_and_no_cost_in_a_simulation():
    room(
        wiz=CALLS | {"st": 999}, foes=[ORC | {"dx": 15, "weapon": "0d+5", "orders": "attack:Hound"}]
    )
    fight = answer("fight e.toml --seed 1")["log"]
    assert any(it.get("reason") == "lost" for each in fight for it in each["events"])
    result = answer("simulate e.toml -n 20 --seed 1 -j 1")
    hound = result["combatants"]["Hound"]
    assert (result["death_rate"], hound["death_rate"], hound["health_lost"]) == (0, 0, 0)


def test_advise_does_not_aim_a_spell_at_one_who_is_too_big_for_it():
    doze = {"kind": "spell", "up_to": 19, "effect": {"unconscious": True}}
    room(wiz={"actions": {"doze": doze}}, foes=[ORC | {"name": "Bear", "st": 20}, ORC])
    tried = [it["orders"] for it in answer("advise e.toml wiz -n 2 --seed 1 -j 1")["options"]]
    assert "doze:Orc" in tried
    assert [orders for orders in tried if "doze:Bear" in orders] == []


def with_two_summons():
    """Start a campaign in which each side has called its own Hound."""
    write("e.toml", {"system": "tft", "party": [WIZ | CALLS, HOUND | {"orders": "pass"}]})
    write("den.toml", {"system": "tft", "foes": [ORC | CALLS, HOUND | {"orders": "pass"}]})
    for line in ("enter e.toml den.toml", "round e.toml -w --seed 1"):
        answer(line)
    assert statuses("round e.toml -w --do wiz=pass --do orc=pass") == ["standing"] * 4


def statuses(line):
    return [each["status"] for each in answer(line)["combatants"].values()]


def test_a_summons_stays_in_neither_the_party_nor_the_room():
    with_two_summons()
    assert statuses("leave e.toml") == ["standing", "away"]
    assert statuses("enter e.toml den.toml") == ["standing", "away", "standing", "away"]


def test_a_summons_that_is_removed_can_be_called_again():
    with_two_summons()
    assert statuses("remove e.toml Hound") == ["standing", "away", "standing", "standing"]
    assert statuses("round e.toml -w --do orc=pass")[1] == "away"
    assert statuses("round e.toml -w --do wiz=pass --do orc=pass")[1] == "standing"


@pytest.mark.parametrize(("who", "winner"), [("wiz", None), ("orc", "party")])
def test_removing_a_summoner_is_removing_the_last_of_its_side(who, winner):
    with_two_summons()
    assert answer(f"remove e.toml {who}")["winner"] == winner


def test_a_rest_ends_a_call():
    write("e.toml", {"system": "tft", "party": [WIZ | CALLS, HOUND]})
    answer("use e.toml wiz call")
    assert "dismissed" in [event["type"] for event in answer("rest e.toml 1h")["events"]]


@pytest.mark.parametrize(("count", "calls"), [("1d1", 1), ("1d1+1", 2), ("1+1d1000/1000", 1)])
def test_only_those_whom_a_rolled_count_gives_can_be_summoned(count, calls):
    wiz = WIZ | {
        "orders": "call",
        "actions": {"call": CALLS["actions"]["call"] | {"cost": "1 oil"}},
    }
    tree = {"system": "tft", "party": [wiz, HOUND | {"count": count, "st": "1d6+3"}]}
    write(
        "e.toml", tree | {"foes": [ORC | {"st": 999, "orders": "pass"}], "rules": {"max_rounds": 4}}
    )
    assert shown("fight e.toml --seed 1", "Wiz", "pools") == [{"oil": 4 - calls}]
    assert shown("simulate e.toml -n 3 --seed 1 -j 1", "Wiz", "spent") == [{"oil": calls}]

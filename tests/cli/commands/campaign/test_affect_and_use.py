import pytest

from support import answer, refusal, run, write

CAMP = """
system = "tnt"
[[party]]
name = "Hakon"
con = 20
adds = 0
weapon = "0d"
wounds = 5
effects.blessed = { adds = 1 }
[[party]]
name = "Mirabel"
st = 14
iq = 17
con = 9
adds = 0
weapon = "0d"
[party.actions]
mend = { kind = "spell", cost = "2 st", on = "ally", heal = 1, max_strength = 9 }
fiend = { kind = "spell", cost = "6 st", damage = "@iq", level = 1 }
ward = { kind = "spell", on = "allies", effect.armor = 4, rounds = 2 }
horn = { kind = "item", on = "self", notes = "Loud.", reload = 1 }
sling = { kind = "ranged", damage = "2d", level = 1 }
"""
CAMP = CAMP.replace("iq = 17", "iq = 17\ndex = 12")


@pytest.fixture(autouse=True)
def _rooms():
    write("e.toml", CAMP)
    write("b.toml", {"system": "tnt", "foes": [{"name": "Imp", "mr": 16}]})


def effects(line, who="Mirabel"):
    return {it["name"]: it["rounds"] for it in answer(line)["combatants"][who]["effects"]}


def test_an_effect_goes_to_the_next_room_and_counts_down():
    assert effects("affect e.toml party --name torch --rounds 2") == {"torch": 2}
    assert effects("use e.toml mir ward") == {"torch": 2, "ward": 2}
    assert effects("affect e.toml mir adds=2 hurt=1") == {"torch": 2, "ward": 2, "adds/hurt": None}
    answer("enter e.toml b.toml")
    line = "round e.toml -w --do party,foes=pass"
    assert effects(line) == {"torch": 1, "ward": 1, "adds/hurt": None}
    assert effects(line) == {"adds/hurt": None}
    found = answer("affect e.toml party --end ADDS/hurt")["combatants"]["Mirabel"]
    assert (found["effects"], found["con"]) == ([], 7)


def test_an_effect_can_end_the_fight():
    answer("enter e.toml b.toml")
    found = answer("affect e.toml imp unconscious")
    assert (found["winner"], found["combatants"]["Hakon"]["ap"]) == ("party", 8)
    assert answer("affect e.toml imp --end unconscious")["winner"] is None


def test_a_number_that_the_sheet_lacks_gets_a_warning():
    assert "no lk on the sheet" in run("affect e.toml hak lk=-3").err
    assert "warning" not in run("affect e.toml party st=-3").err


def test_a_spell_is_paid_for_and_earns_its_points():
    found = answer("use e.toml mir mend:hak,x3")
    assert found["changes"] == [
        {"name": "Hakon", "pool": "con", "before": 15, "after": 18},
        {"name": "Mirabel", "pool": "st", "before": 14, "after": 8},
    ]
    assert [event["type"] for event in found["events"]] == ["used", "spent", "healed"]
    assert answer("show e.toml")["combatants"]["Mirabel"]["ap"] == 6


@pytest.mark.parametrize(("faces", "winner", "ap"), [("1,2", None, 9), ("2,3", "party", 19)])
def test_a_spell_is_rolled_and_first_letters_mean_an_action(faces, winner, ap):
    answer("enter e.toml b.toml")
    found = answer(f"use e.toml mir f --dice {faces}")
    mirabel = found["combatants"]["Mirabel"]
    assert (found["winner"], mirabel["pools"]["st"], mirabel["ap"]) == (winner, 8, ap)


def test_an_action_that_must_reload_does_that_instead():
    kinds = [answer("use e.toml mir horn")["events"][0]["type"] for _ in range(3)]
    assert kinds == ["used", "reload", "used"]


def test_the_fallen_use_nothing_and_the_dead_take_no_effect():
    answer("hurt e.toml mir 99")
    assert "Mirabel is dead" in refusal("use e.toml mir mend")
    assert "Mirabel is dead" in refusal("affect e.toml mir st=1")
    assert "Mirabel is dead" in refusal("test e.toml mir L1 iq")


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("use e.toml mir mend,x7", "too little ST"),
        ("use e.toml mir mend:mir", "is hurt"),
        ("use e.toml mir fiend", "nobody to use it on"),
        ("use e.toml mir sling", "needs a round"),
        ("use e.toml mir mend,ward", "one spell or item"),
        ("use e.toml mir ''", "one spell or item"),
        ("use e.toml mir mned", '"mend"'),
        ("use e.toml hak mend", "no spell or item"),
        ("affect e.toml hak", "--name"),
        ("affect e.toml hak armr=2", '"armor"'),
        ("affect e.toml hak con=2", "use hurt"),
        ("affect e.toml hak dex", "KEY=VALUE"),
        ("affect e.toml hak dex=much", "whole number"),
        ("affect e.toml hak dex=1 dex=2", "twice"),
        ("affect e.toml hak dex=1 rounds=2", "--rounds 2"),
        ("affect e.toml hak dex=1 --rounds 0", "--rounds"),
        ("affect e.toml hak --name ''", "name"),
        ("affect e.toml hak --end blessed", "never ends"),
        ("affect e.toml hak --end torch", 'no effect "torch"'),
        ("affect e.toml hak dex=1 --end torch", "--end"),
    ],
)
def test_a_refusal_saves_nothing(line, says):
    assert says in refusal(line)
    assert "nothing to undo" in refusal("undo e.toml")


def test_use_refuses_a_named_target_who_is_out_of_reach():
    foes = [{"name": "Imp", "mr": 16}, {"name": "Ogre", "mr": 30, "arrives": 2}]
    write("b.toml", {"system": "tnt", "party": "e.toml", "foes": foes})
    assert "Ogre is absent: name another" in refusal("use b.toml mir fiend:ogre")
    run("hurt b.toml party 1")
    run("hurt b.toml hak 99")
    assert "Hakon is dead: name another" in refusal("use b.toml mir mend:hak")


def test_an_effect_by_hand_is_not_said_to_end_with_the_fight():
    said = run("affect e.toml hak unconscious").out
    assert "Hakon: is under unconscious until it is ended." in said


def test_a_bare_word_for_an_effect_is_pointed_to_its_flag():
    assert "--name" in refusal("affect e.toml hak blessed")

"""`--set` gives what the same edit to the file would."""

import copy
import json
from pathlib import Path

import pytest

from support import DUEL, answer, refusal, run, write


@pytest.fixture(autouse=True)
def duel():
    write("e.toml", DUEL)


def edited(side, **keys):
    tree = copy.deepcopy(DUEL)
    (tree.setdefault(side, {}) if side == "rules" else tree[side][0]).update(keys)
    return tree


@pytest.mark.parametrize(
    "command", ["show", "round --seed 1", "fight --seed 1", "simulate -n 20 --seed 1"]
)
@pytest.mark.parametrize(
    ("settings", "tree"),
    [
        (["goblin.mr=80"], edited("foes", mr=80)),
        (["GOB.Count = 3", "g.mr=12"], edited("foes", count=3, mr=12)),
        (["bo.weapon=great axe 5d+3"], edited("party", weapon="great axe 5d+3")),
        (["bo.armour=6"], edited("party", armor=6)),
        (["bo.flee-at=39"], edited("party", flee_at=39)),
        (['bo.orders=["parry"]'], edited("party", orders="parry")),
        (["rules.edition=7"], edited("rules", edition=7)),
        (["Rules.max_rounds=1"], edited("rules", max_rounds=1)),
    ],
)
def test_it_is_the_same_as_an_edit(command, settings, tree):
    line = [*command.split(), "e.toml"]
    before = answer(line)
    got = answer([*line, *(word for each in settings for word in ("--set", each))])
    assert answer(line) == before
    write("e.toml", tree)
    assert got == answer(line)


@pytest.mark.parametrize(
    ("name", "key"), [("St. Olaf", "st. o.con"), ("St. Olaf", "st.con"), ("A=B", "a=b.con")]
)
def test_a_name_may_hold_a_dot_or_an_equals_sign(name, key):
    write("e.toml", edited("party", name=name))
    shown = answer(["show", "e.toml", "--set", f"{key}=7"])
    assert shown["encounter"]["party"][0]["con"] == 7


def test_somebody_may_be_called_rules():
    write("e.toml", edited("party", name="Rules"))
    shown = answer("show e.toml --set rules.con=7 --set rules.max_rounds=3")["encounter"]
    assert (shown["party"][0]["con"], shown["rules"]) == (7, {"max_rounds": 3})


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("goblin.mr", "NAME.KEY=VALUE"),
        ("mr=3", "NAME.KEY=VALUE"),
        ("gobiln.mr=3", 'Did you mean "Goblin"?'),
        ("goblin.armr=3", 'Did you mean "armor"?'),
        ("goblin.mr=lots", "mr for Goblin must be a whole number"),
        ("goblin.mr=1.000", "ambiguous"),
        ("goblin.mr=3\nx=1", "must be a whole number"),
        ("goblin.mr.x=3", "has no keys of its own"),
        ("goblin.count=0", "from 1 to 10,000"),
        ("rules.editon=7", 'Did you mean "edition"?'),
        ("bo.orders=dance", "dance"),
    ],
)
def test_what_a_file_could_not_have_is_refused(setting, message):
    assert message in refusal(["fight", "e.toml", "--set", setting])


@pytest.mark.parametrize(
    "line", ["round e.toml -w", "fight e.toml -w", "hurt e.toml bo 1", "reset e.toml"]
)
def test_it_is_never_saved_beside_the_file(line):
    assert "--set" in refusal(f"{line} --set goblin.mr=5")
    assert not list(Path().glob("*.state.toml"))
    assert answer("show e.toml")["round"] == 0


def test_a_copy_holds_the_new_value():
    run("round e.toml --set goblin.mr=31 -o copy.toml")
    assert answer("show copy.toml")["encounter"]["foes"][0]["mr"] == 31


def test_saved_wounds_still_count():
    run("hurt e.toml bo 5")
    assert "45" in run("show e.toml --set bo.con=50").out


def test_it_lasts_for_one_line_of_a_batch():
    lines = run("batch", "show e.toml --set goblin.mr=5\nshow e.toml\n").out.splitlines()
    assert [json.loads(line)["encounter"]["foes"][0]["mr"] for line in lines] == [5, 30]


WIZARD = {
    "pools": {"Potion": 1},
    "actions": {"Take That": {"kind": "spell", "cost": "1 potion", "damage": 3}},
    "plan": ["parry", "fight"],
}


@pytest.mark.parametrize(
    ("setting", "changes"),
    [
        ("bo.pools.potion=4", {"pools": {"Potion": 4}}),
        ("bo.effects.rage={adds=4}", {"effects": {"rage": {"adds": 4}}}),
        ("bo.orders=take that", {"plan": None, "orders": "take that"}),
        ('bo.plan=["pass", "fight"]', {"plan": ["pass", "fight"]}),
        (
            "bo.actions.take-that.damage=2d",
            {"actions": {"Take That": WIZARD["actions"]["Take That"] | {"damage": "2d"}}},
        ),
    ],
)
def test_inner_keys_and_plans(setting, changes):
    write("e.toml", edited("party", **WIZARD))
    got = answer(["show", "e.toml", "--set", setting])
    write("e.toml", edited("party", **{k: v for k, v in (WIZARD | changes).items() if v}))
    assert got == answer("show e.toml")


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("bo.actions.take that.damge=4", 'Did you mean "damage"?'),
        ("bo.pools.potion=-1", "must be a whole number"),
    ],
)
def test_a_slip_in_an_inner_key_is_refused(setting, message):
    write("e.toml", edited("party", **WIZARD))
    assert message in refusal(["show", "e.toml", "--set", setting])


def test_a_new_name_that_is_like_an_old_one_gets_a_warning():
    write("e.toml", edited("party", **WIZARD))
    assert 'Did you mean "Potion"?' in run("show e.toml --set bo.pools.potoin=4").err


@pytest.mark.parametrize(
    ("setting", "health"),
    [("goblin2.mr=3", [40, 30, 3]), ("foes mr+=5", [40, 35, 35]), ("bo.con+=@lk", [52, 30, 30])],
)
def test_it_takes_all_that_set_takes(setting, health):
    shown = answer(["show", "e.toml", "--set", setting])["combatants"]
    assert [combatant["health"] for combatant in shown.values()] == health


def test_its_dice_are_rolled_again_for_each_fight_of_a_simulation():
    write("e.toml", edited("foes", count=1))
    found = answer("simulate e.toml -n 200 --seed 1 --set goblin.mr=1d2*1000-990")
    assert 0.35 < found["win_rate"] < 0.65

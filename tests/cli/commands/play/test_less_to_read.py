"""What `play` says before the dice, and what it leaves unsaid."""

import pytest

from mid_round import palladium, tft
from support import answer, run, write

ANN = {"name": "Ann", "dex": 12, "iq": 14, "lk": 10, "st": 13, "adds": 10, "con": 9, "weapon": "2d"}
CHARM = {"kind": "spell", "effect": {"unconscious": True}}
DRINK = {"kind": "item", "on": "self", "heal": 1}


def play(*lines):
    return run("play e.toml --seed 1", "".join(f"{line}\n" for line in lines))


def risk(line):
    """The last column of the order's echo."""
    row = play(line).out.splitlines()[-1]
    return "".join(row.strip().split("  ")[2:])


@pytest.mark.parametrize(
    ("line", "said"),
    [
        # MR 20 rolls 3 dice and adds 10.
        ("killing-blow", "L2 SR on DEX 12, needs 13 (11%); a miss costs 28 hits"),
        ("called-shot +3", "L1 SR on DEX 15, needs 5 (89%)"),
        ("all-out", "L1 SR on LK 10, needs 10 (26%); a miss costs as many hits as it falls short"),
        ("blast", "L1 SR on IQ 14, needs 6 (78%)"),
        ("charm", "Orc resists on 5 or more (89%)"),
        ("fight, roll-with-punch", ""),
    ],
)
def test_a_risk_in_tunnels_and_trolls(line, said):
    actions = {"blast": CHARM | {"level": 1}, "charm": CHARM | {"save": "L1 iq"}}
    sides = {"party": [ANN | {"actions": actions}], "foes": [{"name": "Orc", "mr": 20}]}
    write("e.toml", {"system": "tnt", **sides})
    assert risk(f"ann {line}") == said


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("orc -4", "needs 10 or less (50%)"),
        ("attack:orc parry -4", "needs 14 or less (91%)"),
        ("rat", "needs 14 or less (56%)"),
        ("charm -6", "needs 8 or less (26%)"),
        ("costly", ""),
        ("defend", ""),
    ],
)
def test_a_risk_in_the_fantasy_trip_is_as_things_stand(line, said):
    actions = {"charm": CHARM, "costly": CHARM | {"cost": "30 st"}}
    killer = {"dx": 20, "weapon": "9d", "orders": "attack:Ann"}
    tft({"actions": actions}, orc=killer, rat={"orders": "defend"})
    assert risk(f"ann {line}") == said


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("strike -4", "needs 7 or more (70%)"),
        ("called-small", "needs 20 or more (5%)"),
        ("charm post2", "Post 2 resists on 12 or more (45%)"),
        ("drink", ""),
        ("entangle", "strike needs 3 or more (90%)"),
    ],
)
def test_a_risk_in_palladium_is_that_of_the_first_attack(line, said):
    actions = {"charm": CHARM | {"save": "magic 12"}, "drink": DRINK}
    palladium({"strike": 2, "wounds": 1, "actions": actions})
    assert risk(f"ann {line}") == said


@pytest.mark.parametrize(
    ("line", "orders"),
    [
        ("attack:rat parry", "attack:Rat, parry"),
        ("attack rat rear parry -1 block", "attack:Rat, rear, parry, -1, block"),
        ("parry attack pass guard -2", "parry, attack:Pass guard, -2"),
        ("attack pass guard block", "attack:Pass guard, block"),
    ],
)
def test_orders_need_no_commas(line, orders):
    tft({"shield": 1}, orc={"name": "Pass guard"})
    assert f"  Ann  {orders}  needs" in play(f"ann {line}").out


def test_first_letters_after_an_order_are_a_target_and_no_second_order():
    tft()
    assert 'nobody is called "par"' in play("ann attack par").err


@pytest.mark.parametrize("switch", ["ask off", "choose on"])
def test_initiative_is_printed_once_and_stays_in_the_log(switch):
    palladium({"orders": "pass"})
    assert play(switch, "", "").out.count("Initiative") == 1
    assert run("log e.toml").out.count("Initiative") == 1
    assert play("", "").out.count("Initiative") == 1


def test_the_dice_that_settle_initiative_are_only_in_the_log():
    sheet = {"hp": 9, "damage": 1, "orders": "pass"}
    sides = {"party": [{"name": "Ann", **sheet}], "foes": [{"name": "Orc", **sheet}]}
    write("e.toml", {"system": "palladium", **sides})
    assert "Orc, Ann; totals 7, 7\n" in run("round e.toml -w --dice 7,7,3,9").out
    assert "Orc, Ann; totals 7/9, 7/3\n" in run("log e.toml").out


def test_those_who_are_away_are_listed_only_when_that_changes():
    tft({"orders": "pass"}, bo={"away": True})
    said = play("", "", "remove rat", "").out
    assert [line.strip() for line in said.splitlines() if "Away:" in line] == [
        *("Away: Bo.", "Away: Bo and Rat.")
    ]


def test_simulate_prints_three_lines_at_the_prompt():
    tft()
    assert len(play("simulate -n 20").out.splitlines()) == len(play().out.splitlines()) + 3
    assert "Rounds" in run("simulate e.toml -n 20").out
    assert answer("simulate e.toml -n 20")["duration"]["histogram"]

"""Lines that must give the right impression."""

import pytest

from support import answer, run, write

BREATHER = {"name": "Wyrm", "hp": 900, "damage": 1, "breath": "1d6", "orders": "breath"}


def text(tree, line, faces):
    write("e.toml", tree)
    ran = run(f"{line} --dice '{faces}'" if faces else line)
    assert ran.code == 0, ran.err
    return ran.out


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("palladium strike --bonus 2 --natural-ar 14 --dice 12", "needs 15 to beat the natural AR"),
        ("palladium strike --bonus 5 --called small --dice 17", "a small mark needs a critical"),
        ("palladium strike --dice 3", "Missed: it needs 5."),
        ("tnt berserk --weapon 2+5 --dice 1,2", "not even the weapon's +5"),
        ("sr --stat 30 --dice 1,3", "needs 5 in edition 5"),
        ("sr --stat 30 --edition 7 --dice 1,3", "needs 4 in edition 7"),
        ("sr --stat 15 --edition 7 --dice 1,3", "needs 5:"),
        ("tnt soak --lk 30 --hits 3 --dice 1,3", "needs 5 in edition 5"),
        ("tft parry --critical-parry disarm --dice 1,1,1", "A critical success. The attacker"),
        ("tft parry --dice 1,1,1", "tripled"),
        ("show @dragon", "roll with impact +2, initiative +0; critical on 19+; PE 17"),
    ],
)
def test_a_line_gives_its_reason(line, says):
    assert says in run(line).out


def test_lost_sdc_is_shown_as_a_loss():
    ann = {"name": "Ann", "hp": 9, "damage": 15, "attacks": 1}
    bo = {"name": "Bo", "hp": 9, "sdc": 18, "damage": 1, "orders": "pass, no-defense"}
    rules = {"initiative": "party", "cornered": True}
    tree = {"system": "palladium", "rules": rules, "party": [ann], "foes": [bo]}
    assert "Bo takes 15: SDC 18 -> 3\n" in text(tree, "round e.toml", "10")


def test_an_order_that_stays_impossible_is_reported_once():
    foes, party = [BREATHER], [{"name": "Ann", "hp": 900, "damage": 1}]
    tree = {"system": "palladium", "rules": {"max_rounds": 5}, "party": party, "foes": foes}
    assert text(tree, "fight e.toml --seed 1", "").count("no breath is left") == 1


def test_the_totals_name_all_that_was_dealt_directly():
    mage = {"name": "Mage", "con": 9, "iq": 64, "weapon": "0d", "orders": "cast"}
    orc = {"name": "Orc", "con": 99, "weapon": "0d", "adds": 29}
    tree = {"system": "tnt", "party": [mage], "foes": [orc]}
    assert "a difference of 35, and 64 dealt directly" in text(tree, "round e.toml", "")


def test_conditions_stand_beside_the_status():
    bors = {"name": "Bors", "st": 12, "dx": 12, "weapon": "0d+8"}
    orc = {"name": "Orc", "st": 20, "dx": 8, "weapon": "1d"}
    tree = {"system": "tft", "party": [bors], "foes": [orc]}
    assert "standing (down, reeling)" in text(tree, "round e.toml", "3 3 3")
    orc = answer("round e.toml --dice 3,3,3")["combatants"]["Orc"]
    assert (orc["status"], orc["conditions"]) == ("standing", ["down", "reeling"])

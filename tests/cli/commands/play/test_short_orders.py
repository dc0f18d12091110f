"""Orders that are only a target, a weapon or a bonus."""

import pytest

from support import answer, refusal, run, write

FIGURE = {"st": 90, "dx": 10, "weapon": "great axe 1d"}
DART = {"kind": "spell", "cost": "50 st", "damage": "1d", "max_strength": 3}


def sides(foes=("Rat", "Cook", "Sir Hugh"), **finn):
    party = [{"name": "Finn", **FIGURE, "actions": {"dart": DART}, **finn}]
    others = [{"name": name, **FIGURE, "orders": "pass"} for name in foes]
    write("e.toml", {"system": "tft", "party": party, "foes": others})


def play(*lines):
    return run("play e.toml --seed 1", "".join(f"{line}\n" for line in lines))


def orders_shown(*lines):
    """Finn's orders in the last table or echo."""
    row = [row for row in play(*lines).out.splitlines() if row.startswith("  Finn  ")][-1]
    return row.partition("  needs ")[0].split("  ")[-1].strip()


@pytest.mark.parametrize(
    ("sheet", "line", "now", "later"),
    [
        ("attack:Rat, parry", "finn cook", "attack:Cook, parry", "attack:Cook, parry"),
        ("attack, +1, parry", "finn co", "attack:Cook, +1, parry", "attack:Cook, +1, parry"),
        ("attack, parry", "finn cook -2", "attack:Cook, -2, parry", "attack:Cook, parry"),
        ("parry", "finn hugh", "attack:Sir Hugh, parry", "attack:Sir Hugh, parry"),
        ("defend", "finn cook", "attack:Cook", "attack:Cook"),
        ("defend", "finn axe", "attack", "attack"),
        ("defend", "finn great axe cook, parry", "attack:Cook, parry", "attack:Cook, parry"),
    ],
)
def test_a_target_or_a_weapon_is_an_order(sheet, line, now, later):
    sides(orders=sheet)
    assert orders_shown(line) == now
    assert orders_shown("") == later


def test_a_new_target_keeps_the_rest_of_a_plan():
    sides(plan=["attack", "defend"])
    assert orders_shown("finn cook") == "attack:Cook"
    assert orders_shown("finn cook", "") == "defend"


def test_an_order_comes_before_a_name_that_starts_alike():
    sides(foes=["Parrot", "Axeman"])
    assert orders_shown("finn parr") == "parry"
    assert orders_shown("finn axe") == "attack"
    assert 'unknown order "finn"' in play("finn finn").err


def test_a_command_comes_before_a_target_or_a_later_word_of_a_name():
    sides(foes=["Adder", "Eternal Rest"])
    assert "attack:NAME" not in play("rest").out
    assert "attack:Finn" not in play("add finn").out
    assert "attack:Finn" in play("adder finn").out


def test_a_later_word_finds_a_name_only_where_nothing_else_does():
    def hurt(who):
        found = answer(f"hurt e.toml {who} 1 --fresh")["combatants"]
        return [name for name, each in found.items() if each["health"] < 90]

    sides(foes=["Sir Hugh", "Hunting party", "Old Tom", "Tomkin", "Red Jarl", "Black Jarl"])
    assert [hurt(who) for who in ("hugh", "tom", "party")] == [["Sir Hugh"], ["Tomkin"], ["Finn"]]
    assert "could be Red Jarl or Black Jarl" in refusal("hurt e.toml jarl 1")
    assert "nobody is called" in refusal("hurt e.toml ugh 1")


def test_an_order_that_cannot_be_paid_for_is_warned_of():
    sides()
    assert "warning" not in play("finn dart").err
    warning = "warning: Finn cannot pay 100 ST for dart, with 90 left"
    assert warning in play("finn dart x2").err


def test_a_bare_penalty_says_what_it_changes_and_its_advice_works():
    sides()
    said = play("finn -5").err
    assert (
        "The -5 changes the roll for attack, for one turn.\n  To deal damage: hurt Finn 5" in said
    )
    assert "ST 90 -> 85" in play("hurt Finn 5").out

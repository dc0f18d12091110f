"""How many of a round's million dice are set aside for each combatant."""

import json

import pytest

from support import answer

LIMIT = 1_000_000
SHEETS = {
    "tnt": dict(con=9, weapon="2d", st=9, dex=9, lk=9, iq=4),
    "tft": dict(st=9, dx=9, weapon="2d"),
    "palladium": dict(hp=9, damage="2d6", attacks=1),
}
# What a plain attacker counts beside its weapon's dice.
OVERHEAD = {"tnt": 0, "tft": 8, "palladium": 5}
PLAIN = {system: dice + 2 for system, dice in OVERHEAD.items()}


def using(orders="it", **action):
    return {"orders": orders, "actions": {"it": {"kind": "item", **action}}}


def findings(system, ann, dice_left):
    """Check Ann and one ally against five foes, where all the others throw `dice_left` dice."""
    sheet, key = SHEETS[system], "damage" if system == "palladium" else "weapon"
    giant = {key: f"{dice_left - 5 * PLAIN[system] - OVERHEAD[system]}d6"}
    party = [sheet | {"name": "Ann"} | ann, sheet | {"name": "Bo"}]
    foes = [sheet | {"name": "Orc", "count": 4}, sheet | {"name": "Giant"} | giant]
    tree = {"system": system, "party": party, "foes": foes}
    return [it["code"] for it in answer("check -", json.dumps(tree))["findings"]]


@pytest.mark.parametrize(
    ("system", "ann", "dice"),
    [
        # T&T: the larger weapon, and three dice for the saving roll of each order.
        ("tnt", {}, 2),
        ("tnt", {"orders": "parry, subdue, roll-with-punch"}, 2 + 9),
        ("tnt", {"orders": "cast", "weapon": "0d"}, 3),
        ("tnt", {"orders": "cast", "spell": "7d"}, 7 + 3),
        # An action: three dice for a save, its dice at its strength, and its effect's, a target.
        ("tnt", using(damage="4d"), 5 + 3 + 4),
        ("tnt", using("it, x3", damage="4d", max_strength=3), 5 + 3 + 12),
        ("tnt", using(damage="(@iq)d6"), 5 + 3 + 4),
        ("tnt", using(damage="(@st+1)d6") | {"st": 0}, 5 + 3 + 1),
        ("tnt", using(damage="4d", effect={"hurt": "3d", "heal": "2d"}), 5 + 3 + 4 + 5),
        ("tnt", using(damage="4d", on="enemies"), 5 + 5 * 7),
        ("tnt", using(damage="4d", heal="2d", on="allies"), 5 + 2 * 9),
        ("tnt", using("fight", damage="4d"), 5),
        ("tnt", using("fight", damage="4d", when="round"), 5 + 7),
        (
            "tnt",
            using("fight", damage="4d", when="round") | {"effects": {"rot": {"hurt": "3d"}}},
            15,
        ),
        # TFT: eight dice and the weapon for each attack, up to eight parries, and two actions.
        ("tft", {"orders": "pass"}, 10),
        ("tft", {"orders": "attack, attack", "off_weapon": "3d"}, 2 * 11),
        ("tft", {"plan": ["attack", "attack", "attack"]}, 2 * 10),
        ("tft", {"orders": "attack, parry"}, 10 + 8 * 2),
        ("tft", using(damage="4d"), 10 + 2 * 7),
        # Palladium: two dice, three and the weapon for each attack, and a breath on each enemy.
        ("palladium", {"attacks": 3}, 2 + 3 * 5),
        ("palladium", {"attacks": 3, "unarmed": "7d4"}, 2 + 3 * 10),
        ("palladium", {"breath": "6d6"}, 7),
        ("palladium", {"breath": "6d6", "orders": "breath"}, 7 + 5 * 8),
        ("palladium", using(damage="4d6") | {"attacks": 3}, 17 + 3 * 7),
    ],
)
def test_a_round_may_reach_the_limit_and_not_pass_it(system, ann, dice):
    assert findings(system, ann, LIMIT - dice) == []
    assert findings(system, ann, LIMIT - dice + 1) == ["limit"]

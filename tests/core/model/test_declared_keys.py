"""The range and the default of every number that a game declares, in a file and in a save."""

import json

import pytest

from support import answer, run

MOST = 1_000_000

# Each is the least value, the greatest, the default, and the keys that have those.
SHEETS = {
    "tnt": [
        (1, MOST, None, "con mr"),
        (0, MOST, None, "st dex lk iq spd chr wiz"),
        (-MOST, MOST, None, "adds"),
        (-MOST, MOST, 0, "shot_modifier"),
        (0, MOST, 0, "armor"),
        (0, MOST, 1, "casts"),
        (1, MOST, 1, "level cunning"),
        (1, MOST, 2, "range_level"),
        (0, 1000 * MOST, 0, "ap"),
    ],
    "tft": [
        (1, MOST, None, "st"),
        (0, MOST, None, "dx iq ma"),
        (0, MOST, 0, "armor shield"),
    ],
    "palladium": [
        (1, MOST, None, "hp mdc"),
        (0, MOST, None, "pe ar asdc natural_ar iq me ma ps pp pb spd ppe isp level"),
        (0, MOST, 0, "sdc"),
        (0, MOST, 1, "breaths"),
        (-MOST, MOST, 0, "strike parry roll_with_impact initiative damage_bonus"),
        (0, 99, None, "horror_factor"),
        (-MOST, MOST, None, "dodge entangle"),
        (1, 15, 2, "attacks"),
        (2, 20, 20, "crit"),
        (0, 15, None, "dodge_time"),
    ],
}
ACTION = [
    (0, MOST, None, "rounds up_to"),
    (None, None, False, "once"),
    (0, MOST, 0, "reload"),
    (-MOST, MOST, 0, "bonus"),
    (1, 1000, 1, "max_strength"),
]
EFFECT = [
    (1, 1000, 1, "weapon_times"),
    (1, MOST, None, "absorbs"),
    (None, None, False, "unconscious flees"),
]
TO_BE_HIT = (-MOST, MOST, 0, "to_be_hit")
ACTIONS = {
    "tnt": [*ACTION, (1, MOST, None, "level")],
    "tft": [*ACTION, (None, None, False, "first")],
    "palladium": [*ACTION, (1, 15, 1, "takes")],
}
EFFECTS = {
    "tnt": [*EFFECT, (-MOST, MOST, None, "st armor")],
    "tft": [*EFFECT, TO_BE_HIT, (-MOST, MOST, None, "dx shield")],
    "palladium": [*EFFECT, TO_BE_HIT, (-MOST, MOST, None, "attacks parry")],
}

HUGE = 2**62
# Each is the least value, the greatest, and the marks that have those. A dot leads into a table.
SAVED = [
    (-HUGE, HUGE, "damage"),
    (0, HUGE, "joined spent.oil"),
    (1, MOST, "reloading.bow"),
    (0, 2 * MOST, "effects.haze.rounds"),
    (0, MOST, "effects.haze.upkeep absorbed.skin summons.upkeep"),
    (1, MOST, "summons.rounds"),
]
MARKS = {
    "tnt": [*SAVED, (0, HUGE, "punch_penalty knocked_out"), (-HUGE, HUGE, "ap"), (0, 2, "berserk")],
    "tft": [(0, 2, "reeling down rearming")],
    "palladium": [(0, HUGE, "hp_damage"), (0, 2, "pinned entangling")],
}
ANN = {
    "tnt": {"name": "Ann", "mr": 9},
    "tft": {"name": "Ann", "st": 9, "dx": 9, "weapon": "1d"},
    "palladium": {"name": "Ann", "hp": 9, "damage": "1d6"},
}


@pytest.fixture(scope="module")
def schema():
    """The schema, with each shared part written out where it is used."""
    whole = run("schema").json

    def written_out(part):
        if not isinstance(part, dict):
            return part
        if "$ref" in part:
            return written_out(whole["definitions"][part["$ref"].rpartition("/")[2]])
        return {key: written_out(value) for key, value in part.items()}

    return written_out(whole)


@pytest.mark.parametrize("game", SHEETS)
def test_the_numbers_on_a_sheet_in_an_action_and_in_an_effect(schema, game):
    sheet = schema["definitions"][game]
    action, effect = (sheet["properties"][it] for it in ("actions", "effects"))
    assert action["maxProperties"] == effect["maxProperties"] == 100
    for table, rows in (
        (sheet, SHEETS),
        (action["additionalProperties"], ACTIONS),
        (effect["additionalProperties"], EFFECTS),
    ):
        for *want, names in rows[game]:
            for name in names.split():
                key = table["properties"][name]
                assert [key.get(it) for it in ("minimum", "maximum", "default")] == want, name


@pytest.mark.parametrize(
    ("game", "name", "least", "most"),
    [
        (game, name, least, most)
        for game, rows in MARKS.items()
        for least, most, names in rows
        for name in names.split()
    ],
)
def test_a_saved_number_has_a_range(game, name, least, most):
    def refused(mark):
        for key in reversed(name.split(".")):
            mark = {key: mark}
        state = {"round": 1, "combatants": [{"name": "Ann", **mark}]}
        tree = {"system": game, "party": [ANN[game]], "state": state}
        return "bad-value" in [it["code"] for it in answer("check -", json.dumps(tree))["findings"]]

    assert [refused(it) for it in (least - 1, least, most, most + 1)] == [True, False, False, True]


def test_an_edition_may_be_a_number_in_the_schema(schema):
    editions = schema["then"]["properties"]["rules"]["properties"]["edition"]["anyOf"][0]["enum"]
    assert [repr(it) for it in editions if not isinstance(it, str)] == ["5", "5.5", "7", "7.5"]


def test_the_chart_has_a_row_for_each_number_of_attacks(schema):
    chart = schema["else"]["else"]["then"]["properties"]["rules"]["properties"]["chart"]
    assert chart["propertyNames"]["enum"] == [str(attacks) for attacks in range(1, 16)]

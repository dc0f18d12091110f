"""The limits on the length of a value, and on the work that goes into hints."""

import json

import pytest

from support import answer

ANN = {"name": "Ann", "con": 9, "st": 9, "weapon": "1d"}


def findings(*party):
    tree = {"system": "tnt", "party": party, "foes": [{"name": "Ogre", "mr": 9}]}
    return answer("check -", json.dumps(tree))["findings"]


@pytest.mark.parametrize(
    ("length", "codes"), [(299, []), (300, ["bad-value"]), (301, ["bad-value"])]
)
def test_a_phrase_and_a_list_of_armour_are_under_300_characters(length, codes):
    armor = {"armor": "leather 2 + shield 1".ljust(length)}
    cost = {"actions": {"jab": {"cost": "1 st".ljust(length)}}}
    for keys in (armor, cost):
        assert [it["code"] for it in findings(ANN | keys)] == codes


def test_only_the_first_twenty_wrong_names_get_a_hint():
    party = [ANN | {"name": f"Ann {n}x", "orders": "subdue:Ogri"} for n in range(22)]
    assert ["Did you mean" in it["message"] for it in findings(*party)] == [True] * 20 + [False] * 2


def test_half_of_a_surrogate_pair_is_no_text():
    (finding,) = findings(ANN | {"class": "\ud800"})
    assert "Unicode" in finding["message"]

import pytest

from fracas.core.loading.document import Document
from fracas.core.loading.loader import load
from fracas.core.model.fight.encounter import build_battle
from fracas.core.model.fight.state import State

ARMOURED = {"hp": 12, "sdc": 8, "pe": 9, "ar": 9, "asdc": 50, "damage": 1}


@pytest.mark.parametrize(
    ("system", "sheet", "by_wounds"),
    [
        ("tnt", {"con": 20, "weapon": "1d"}, {0: 1, 5: 0.75, 19: 0.05, 20: 0, 25: 0}),
        ("tnt", {"mr": 40}, {0: 1, 10: 0.75, 40: 0}),
        ("tft", {"st": 10, "dx": 9, "weapon": "1d"}, {0: 1, 4: 0.6, 13: 0}),
        ("palladium", ARMOURED, {0: 1, 5: 0.75, 8: 0.6, 15: 0.25, 20: 0, 24: 0}),
        ("palladium", {"mdc": 40, "damage": 1}, {0: 1, 10: 0.75}),
    ],
)
def test_vigour_is_the_share_of_the_body_that_is_left(system, sheet, by_wounds):
    party = [{"name": f"Hurt by {n}", "wounds": n, **sheet} for n in by_wounds]
    tree = {"system": system, "party": party, "foes": [{"name": "Orc", **sheet}]}
    *fighters, _ = build_battle(load(Document("test", tree)).encounter, State()).fighters
    assert [fighter.health_fraction() for fighter in fighters] == list(by_wounds.values())

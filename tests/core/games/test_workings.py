"""How a sheet's derived numbers are reached, and what a new level offers."""

import pytest

from fracas.core.games.tnt.sheet import Rules, Sheet, level_choices

from support import run, write


@pytest.mark.parametrize(
    ("game", "keys", "row"),
    [
        ("tnt", {"st": 15, "lk": 7, "dex": 13}, "adds 2: +3 ST 15, -2 LK 7, +1 DEX 13"),
        ("tnt", {"dex": 14, "equipment": "very light bow"}, "missile adds 4: +2 DEX, +2 adds"),
        ("tnt", {"dex": 14, "missile": "2d"}, "missile adds 4: +2 DEX, +2 adds"),
        (
            "tnt",
            {"class": "warrior", "armor": "leather"},
            "armour 12: +6 complete leather, +6 warrior",
        ),
        ("tnt", {"con": None, "weapon": None, "mr": 21}, "adds 11: +11 MR 21"),
        ("tft", {"st": 9, "dx": "12(10)", "armor": "leather"}, "adjDX 10: +10 DX"),
        ("palladium", {"hp": 9, "parry": 3}, "dodge 5: +2 by default, +3 parry"),
    ],
)
def test_it_shows_how_a_number_is_reached(game, keys, row):
    sheet = {"name": "Ann", "weapon": "1d6", **({"con": 9} if game == "tnt" else {}), **keys}
    write("e.toml", {"system": game, "party": [{k: v for k, v in sheet.items() if v is not None}]})
    assert row in [" ".join(line.split()) for line in run("show e.toml ann").out.splitlines()]


@pytest.mark.parametrize(("level", "whole", "half"), [(1, 2, 1), (2, 3, 1), (3, 4, 2)])
def test_a_new_level_offers_its_number_or_half_or_twice_that(level, whole, half):
    sheet = Sheet(level=level, st=9, con=9, lk=9, iq=9)
    assert level_choices(sheet, Rules()) == [
        *({"st": whole}, {"con": whole}, {"st": half, "con": half}),
        *({"iq": half}, {"lk": 2 * whole}),
    ]
    assert level_choices(sheet, Rules(edition="7")) == []

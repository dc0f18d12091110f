"""Each game makes characters by its book."""

import tomllib
from pathlib import Path

import pytest

from support import answer, run, write

TNT = ("st", "iq", "lk", "con", "dex", "chr", "spd")


def faces(*totals):
    """Three dice for each total."""
    return ",".join(str((total + n) // 3) for total in totals for n in range(3))


def made(line, *totals):
    return answer(line + (f" --dice {faces(*totals)}" if totals else " --seed 1"))["sheet"]


@pytest.mark.parametrize(
    ("kindred", "attributes"),
    [
        ("human", [11] * 7),
        ("dwarf", [22, 11, 11, 22, 11, 8, 11]),
        ("elf", [11, 17, 11, 8, 17, 22, 11]),
        ("fairy", [3, 11, 17, 3, 17, 22, 11]),
        ("Hobbit", [6, 11, 11, 22, 17, 11, 11]),
    ],
)
def test_a_kindred_multiplies_the_attributes_and_rounds_up(kindred, attributes):
    sheet = made(f"tnt character kindred={kindred}", *[11] * 8)
    assert [sheet[key] for key in TNT] == attributes


@pytest.mark.parametrize(
    ("st", "iq", "lk", "dex", "suits"),
    [
        (12, 12, 12, 8, "warrior"),
        (9, 10, 10, 8, "wizard"),
        (9, 10, 9, 7, "rogue"),
        (8, 9, 8, 8, "rogue"),
        (9, 12, 13, 8, "rogue"),
    ],
)
def test_the_class_suits_the_attributes(st, iq, lk, dex, suits):
    sheet = made(f"tnt character st={st} iq={iq} lk={lk} dex={dex}")
    assert (sheet["class"], "spells" in sheet) == (suits, suits == "wizard")


@pytest.mark.parametrize(
    ("keys", "gold", "bought"),
    [
        ("st=21 dex=10 class=warrior", 18, ["doublebitted axe", "arming doublet", 0]),
        ("st=20 dex=10 class=warrior", 18, ["heavy mace", "complete leather", 10]),
        ("st=17 dex=3 class=warrior", 15, ["heavy mace", "steel cap", 20]),
        ("st=10 dex=10 class=warrior", 10, ["trident", "target shield", 5]),
        ("st=21 dex=10 iq=10 class=wizard", 18, ["sax", "complete leather", 100]),
        ("st=21 dex=10 class=rogue weapon=dirk", 3, ["dirk", "steel cap", 2]),
    ],
)
def test_the_gold_buys_the_best_weapon_and_then_the_best_armour(keys, gold, bought):
    rest = " ".join(f"{key}=9" for key in TNT if f"{key}=" not in keys)
    sheet = made(f"tnt character {keys} {rest}", gold)
    assert [sheet["weapon"], sheet["armor"], sheet["gold"]] == bought


def test_a_wizard_rolls_again_until_the_guild_would_teach_it():
    sheet = made("tnt character class=wizard", 9, 9, 10, 9, 9, 7, 8, 9, 9, 9)
    assert (sheet["iq"], sheet["dex"], len(sheet["spells"])) == (10, 8, 8)
    assert "needs iq 10" in run("tnt character class=wizard iq=9").err


def test_given_keys_are_kept_and_dice_are_rolled():
    sheet = made("tnt character Grim kindred=dwarf strength=13 gold=7 lk=2d1+1 notes=Bald")
    assert [sheet[key] for key in ("name", "st", "gold", "lk", "notes")] == [
        "Grim",
        13,
        7,
        3,
        "Bald",
    ]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("st=12 dx=12", {"iq": 8, "weapon": "broadsword"}),
        ("st=14 iq=8", {"dx": 10, "weapon": "two-handed sword"}),
        ("st=14 iq=8 shield=large", {"weapon": "morningstar"}),
        ("st=8 iq=8", {"weapon": "dagger"}),
        ("st=12 dx=12 spells=Staff", {"weapon": "staff"}),
        ("st=12 dx=12 spells=Blur", {"weapon": "dagger"}),
        ("st=12 dx=12(9)", {"iq": 8}),
        ("kindred=halfling dx=12 iq=8", {"st": 10}),
        ("weapon=battleaxe iq=9", {"st": 15, "dx": 8}),
    ],
)
def test_a_figure_has_its_kindreds_points_and_the_best_weapon_for_its_strength(keys, expected):
    ran = run(["tft", "character", *keys.split(), "--json"])
    assert ({key: ran.json["sheet"][key] for key in expected}, ran.err) == (expected, "")


def test_each_spare_point_is_a_die():
    sheet = answer("tft character --dice 1,1,1,2,2,2,2,3")["sheet"]
    assert (sheet["st"], sheet["dx"], sheet["iq"]) == (11, 12, 9)


@pytest.mark.parametrize(
    ("keys", "warning"),
    [("st=7", "st 8 or more, not 7"), ("st=14 dx=14", "add up to 32, not 36")],
)
def test_a_figure_past_its_kindreds_limits_gets_a_warning(keys, warning):
    ran = run(f"tft character {keys}")
    assert (ran.code, warning in ran.err) == (0, True)


def test_palladium_adds_a_die_from_16_and_writes_in_the_bonuses():
    dice = f"{faces(15, 9, 9, 16)},2,{faces(18)},1,{faces(12, 9, 9)},4"
    sheet = answer(f"palladium character --dice {dice}")["sheet"]
    keys = ("iq", "ps", "pp", "hp", "damage_bonus", "strike", "parry")
    assert [sheet[key] for key in keys] == [15, 18, 19, 16, 3, 2, 2]
    assert made("palladium character ps=15 pp=15").keys().isdisjoint(keys[4:])
    assert [made("palladium character ps=16 pp=16")[key] for key in keys[4:]] == [1, 1, 1]


def is_legal_in_tnt(sheet):
    assert all(1 <= sheet[key] <= 54 for key in TNT)
    assert 0 <= sheet["gold"] <= 180
    assert ("spells" in sheet) == (sheet["class"] == "wizard")
    if sheet["class"] == "wizard":
        assert sheet["weapon"] in ("sax", "haladie", "dirk", "quarterstaff", "baton")
    if sheet["class"] == "wizard" and sheet["kindred"] != "leprechaun":
        assert (sheet["iq"] >= 10, sheet["dex"] >= 8) == (True, True)


def is_legal_in_tft(sheet):
    least_and_total = {"human": (8, 8, 8, 32), "elf": (6, 10, 8, 32), "halfling": (4, 12, 8, 30)}
    *least, total = least_and_total[sheet["kindred"]]
    attributes = [sheet[key] for key in ("st", "dx", "iq")]
    assert sum(attributes) == total
    assert all(value >= low for value, low in zip(attributes, least, strict=True))


def is_legal_in_palladium(sheet):
    for key in ("iq", "me", "ma", "ps", "pp", "pe", "pb", "spd"):
        assert 3 <= sheet[key] <= 24 and sheet[key] != 16
    assert 1 <= sheet["hp"] - sheet["pe"] <= 6


@pytest.mark.parametrize(
    ("game", "keys", "is_legal"),
    [
        *(("tnt", f"kindred={name}", is_legal_in_tnt) for name in ("human", "troll", "fairy")),
        ("tnt", "kindred=leprechaun", is_legal_in_tnt),
        ("tnt", "kindred=dwarf class=wizard", is_legal_in_tnt),
        *(("tft", f"kindred={name}", is_legal_in_tft) for name in ("human", "elf", "halfling")),
        ("palladium", "", is_legal_in_palladium),
    ],
)
def test_every_character_passes_check_is_legal_and_can_fight(game, keys, is_legal):
    assert run(f"{game} character {keys} -n 100 --seed 1 -o h.toml").code == 0
    assert run("check h.toml --strict").code == 0
    party = tomllib.loads(Path("h.toml").read_text())["party"]
    assert len(party) == 100
    for sheet in party:
        is_legal(sheet)
    write("e.toml", {"system": game, "party": party[:50], "foes": party[50:]})
    assert answer("fight e.toml --seed 1")["winner"]


def test_a_comment_says_what_each_roll_was_for():
    printed = run(f"tnt character class=wizard --dice {faces(9, 9, 10, 9, 9, 9, 9, 9, 3)}").out
    assert "iq = 10  # 3d6: [3 3 3], too low for a wizard; 3d6: [3 3 4]\n" in printed
    assert "gold = 5  # 3d6: [1 1 1], x10, less 25 spent\n" in printed


def test_of_two_weapons_that_are_as_good_the_cheaper_is_bought():
    sheet = made("tnt character class=rogue st=7 iq=9 lk=9 con=9 dex=3 chr=9 spd=9", 4)
    assert sheet["weapon"] == "bludgeon"

"""The bundled catalogs: `catalog`, each entry in play, and names after flags."""

import re
import tomllib

import pytest

from support import ROOT, answer, refusal, run, weapon_shown, write

BUNDLED = ("tnt", "tft")
ABLE = {
    "tnt": {"con": 90, "class": "wizard", "level": 11}
    | dict.fromkeys(("st", "iq", "lk", "dex", "chr", "spd"), 60),
    "tft": {"st": 60, "dx": 15, "iq": 16},
}
FOE = {"tnt": {"mr": 90}, "tft": {"st": 15, "dx": 9, "iq": 8, "weapon": "1d"}}
KEYS = {"weapon": "weapon", "armor": "armor", "shield": "shield"}
CHANGES_A_NUMBER = ("damage", "heal", "effect", "summon", "ends")


def entries(game, word=""):
    return answer(f"{game} catalog {word}")["entries"]


def written(game):
    text = (ROOT / f"core/games/{game}/catalog.toml").read_text("utf-8")
    return tomllib.loads(text)["catalog"]


@pytest.mark.parametrize(
    ("game", "name"), [(game, name) for game in BUNDLED for name in written(game)]
)
def test_each_entry_can_be_named_and_used(game, name):
    (entry,) = (entry for entry in entries(game, f'"{name}"') if entry["name"] == name)
    hero = {"name": "Ann", **ABLE[game], "weapon": "9d", "wounds": 1}
    if entry["sort"] in KEYS:
        hero[KEYS[entry["sort"]]] = name
    elif entry["sort"] in ("spell", "missile", "item"):
        hero["spells" if entry["sort"] == "spell" else "equipment"] = [name]
        hero["orders"] = name.replace(",", "")
    write("f.toml", {"system": game, "party": [hero], "foes": [{"name": "Orc", **FOE[game]}]})
    if entry["sort"] == "creature":
        assert name in answer(["add", "f.toml", name])["combatants"]
    if "ends" in entry["keys"]:
        answer("affect f.toml ann armor=1 --name 'poison and disease'")
    ran = run("round f.toml --seed 1 --json")
    assert [line for line in ran.err.splitlines() if "warning" in line] == []
    if "orders" in hero:
        assert any(hero["orders"] in event["text"] for event in ran.json["events"])
        assert "fallback" not in [event["type"] for event in ran.json["events"]]


@pytest.mark.parametrize("game", BUNDLED)
def test_each_spell_that_changes_a_number_has_a_rules_test(game):
    rows = (ROOT / f"tests/core/games/{game}/rows/bundled_spells.toml").read_text("utf-8")
    for spell in entries(game, "spells"):
        if any(spell["keys"].get(key) for key in CHANGES_A_NUMBER):
            order = spell["name"].lower().replace(",", "")
            assert re.search(f'(orders = |plan = .*)"{order}[":,]', rows), order


@pytest.mark.parametrize("game", BUNDLED)
def test_a_spell_that_changes_no_number_says_what_is_left_to_the_gm(game):
    for spell in entries(game, "spells"):
        assert not spell["in_full"] or any(spell["keys"].get(key) for key in CHANGES_A_NUMBER)


@pytest.mark.parametrize(("game", "title"), [("tnt", "Tunnels & Trolls"), ("tft", "The Fantasy")])
def test_the_manual_counts_the_spells_that_work_in_full(game, title):
    in_full = {}
    for spell in entries(game, "spells"):
        # The forms of a spell are one spell, which works in full if they all do.
        also = spell["keys"].get("also", "")
        name = also if also and spell["name"].startswith(also) else spell["name"]
        in_full[name] = in_full.get(name, True) and spell["in_full"]
    page = (ROOT / "docs/catalog.md").read_text("utf-8")
    (row,) = (line for line in page.splitlines() if line.startswith(f"| {title}"))
    assert f"| {sum(in_full.values())} of {len(in_full)} |" in row


def test_the_listing_marks_what_is_left_to_the_gm():
    listing = run("tft catalog spells").out
    assert re.search(r"^  Sleep \* ", listing, re.MULTILINE)
    assert re.search(r"^  Lightning  +iq 14 ", listing, re.MULTILINE)
    assert "broadsword" not in listing


def test_part_of_a_name_lists_all_that_have_it():
    assert run("tnt catalog sword -q").out == "great sword\nbroadsword\nshort sword\n"


def test_an_entry_is_printed_as_toml_that_can_be_copied_and_changed():
    copied = run("tft catalog BROAD sword").out.replace('"2d"', '"5d"')
    sheet = 'party = [{ name = "Ann", st = 12, dx = 9, weapon = "broadsword" }]'
    write("f.toml", f'system = "tft"\n{sheet}\n{copied}')
    assert weapon_shown("f.toml", "Ann") == "5d"


def test_an_unknown_word_gets_the_nearest_few():
    assert 'Did you mean "Lightning"' in refusal("tft catalog litening")


def test_palladium_has_none_and_says_what_to_do():
    assert "fracas new palladium" in run("palladium catalog").out
    assert entries("palladium") == []


@pytest.mark.parametrize(
    ("named", "numbered"),
    [
        ("tft attack --dx 12 --weapon broadsword --armor chainmail", "--weapon 2d --armor 3"),
        ("tft block --dx 12 --attack 9 --shield large --armor cloth", "--shield 2 --armor 1"),
        ("tnt attack --weapon 'short sword + dirk'", "--weapon 3d+2d+1"),
        ("tnt parry --hits 30 --weapon sax --armor 'mail+steel cap'", "--weapon 2d+5 --armor 12"),
    ],
)
def test_a_flag_takes_a_name(named, numbered):
    start = re.split(" --(?:weapon|shield)", named)[0]
    assert answer(f"{named} --odds")["outcomes"] == answer(f"{start} {numbered} --odds")["outcomes"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("tft attack --dx 9 --weapon brodsword", 'Did you mean "broadsword"'),
        ("tft attack --dx 9 --weapon 1d --armor club", 'no armour called "club"'),
        ("tnt attack --weapon dirk --edition 7", "5th edition"),
    ],
)
def test_a_flag_refuses_a_name_that_has_no_numbers(line, message):
    assert message in refusal(line)

"""The catalog's names in `add`, `set`, `give` and `roster`."""

import tomllib
from pathlib import Path

import pytest

from campaigns import do, each, refused, said, sheets
from support import run, weapon_shown, write

WREN = {"name": "Wren", "st": 12, "dx": 12, "iq": 14, "weapon": "staff", "armor": "leather"}
ORC = {"name": "Orc", "st": 12, "dx": 9, "weapon": "1d", "orders": "pass"}
TREASURE = {
    "sunblade": {"damage": "3d"},
    "broadsword": {"damage": "9d"},
    "tonic": {"kind": "item", "cost": "1 tonic", "on": "self", "heal": 3},
    "call imp": {"kind": "spell", "cost": "1 st", "summon": "Imp"},
}


def start(**keys):
    write("h.toml", {"system": "tft", "party": [WREN | keys], "foes": [ORC]})


def derived(name="Wren"):
    return do("show")["combatants"][name]["derived"] | {"weapon": weapon_shown("h.toml", name)}


@pytest.mark.parametrize(
    ("lines", "key", "value"),
    [
        (["weapon=broadsword"], "weapon", "2d"),
        (["armor=plate"], "adj_dx", 7),
        (["armor=5"], "adj_dx", 12),
        (["dx+=1"], "adj_dx", 11),
        (["adj_dx=9"], "adj_dx", 9),
        (["adj_dx=9", "dx+=1"], "adj_dx", 10),
        (["adj_dx=9", "dx=13"], "adj_dx", 11),
    ],
)
def test_set_takes_names(lines, key, value):
    start()
    do(*(f"set wren {line}" for line in lines))
    assert derived()[key] == value


def test_set_warns_of_a_need_and_refuses_an_unknown_name():
    start()
    assert "battleaxe needs st 15, and the sheet has 12" in said("set wren weapon=battleaxe")
    assert '"broadsword"' in refused("set wren weapon=brodsword")


@pytest.mark.parametrize(
    ("had", "line", "has"),
    [
        (None, "spells+=Sleep", ["Sleep"]),
        (["Blur"], "spells+=Magic Fist", ["Blur", "Magic Fist"]),
        ("Blur, Trip", "spells+=Sleep", "Blur, Trip, Sleep"),
        (["Blur", "Sleep (3 ST)"], "spells-=sleep", ["Blur"]),
        ("Blur, Take That, You Fiend, Trip", "spells-=take that, you fiend", "Blur, Trip"),
        (["rope"], "equipment+=sling, 2 daggers", ["rope", "sling", "2 daggers"]),
        (["rope"], "equipment-=rope", []),
    ],
)
def test_set_adds_to_a_list_and_takes_from_it(had, line, has):
    key = line.partition("=")[0][:-1]
    start(**({key: had} if had else {}))
    assert sheets(do(f"set wren {line}"))["Wren"][key] == has


def test_set_adds_to_a_pool_that_equipment_gives():
    start(equipment=["20 arrows"])
    assert each("pools", do("set wren pools.arrows+=5"))["Wren"]["arrows"] == 25
    assert 'no "Blur" in spells' in refused("set wren spells-=Blur")


def test_a_gift_can_be_used_until_it_is_taken_away():
    start()
    do("give wren longbow", "give wren 2 arrows")
    shot = do("round --do wren=longbow --dice 1,2,2,1")
    assert (each("st", shot)["Orc"], each("pools", shot)["Wren"]["arrows"]) == (9, 1)
    do("give wren -1 longbow")
    assert "unknown order" in refused("round --do wren=longbow")


def test_a_gift_that_must_be_wielded_or_learnt_says_how():
    start()
    assert "set Wren weapon=broadsword" in said("give wren broadsword")
    assert derived()["weapon"] == "1d"
    assert "spells+=rope" in said("give wren rope")
    assert each("pools", do("show"))["Wren"]["rope"] == 1


@pytest.mark.parametrize("listed", ["longbow", "lantern", "a lute"])
def test_a_thing_that_is_listed_with_no_count_is_one(listed):
    thing = listed.removeprefix("a ")
    start(equipment=[listed, "tent"])
    assert each("pools", do(f"give wren a {thing}"))["Wren"][thing] == 2
    assert sheets(do(f"give wren -1 {thing}"))["Wren"]["equipment"] == [listed, "tent"]
    do("undo 2")
    assert sheets(do(f"give wren -1 {thing}"))["Wren"]["equipment"] == ["tent"]


@pytest.mark.parametrize(
    ("change", "arrows"),
    [("+=10 arrows", 35), ("-=20 arrows", 5), ("=3 arrows", 3), ("+=tent", 25)],
)
def test_a_count_that_is_set_in_equipment_reaches_a_pool_that_was_given_to(change, arrows):
    start(equipment=["longbow", "20 arrows"])
    shown = do("give wren 5 arrows", f"set wren equipment{change}")
    assert each("pools", shown)["Wren"]["arrows"] == arrows


@pytest.mark.parametrize(
    ("dx", "change", "hints"),
    [
        ("12(10)", "armor=plate", True),
        ("12(10)", "shield=large", True),
        ("12(10)", "armor=plate dx=12", False),
        ("12(10)", "st=13", False),
        (12, "armor=plate", False),
    ],
)
def test_new_armour_says_that_it_leaves_a_final_dx_alone(dx, change, hints):
    start(dx=dx)
    assert ("is final" in said(f"set wren {change}")) == hints


def test_what_a_rooms_catalog_gave_the_party_outlasts_the_room():
    start()
    imp = ORC | {"name": "Imp", "weapon": "fork"}
    write("beasts.toml", {"system": "tft", "foes": [imp], "catalog": {"fork": {"damage": "1d+3"}}})
    room = {"system": "tft", "bestiary": "beasts.toml", "catalog": TREASURE, "foes": [ORC]}
    write("vault.toml", room)
    do("enter vault", "set wren weapon=sunblade spare=broadsword spells+=call imp")
    do("give wren tonic", "hurt wren 4", "leave")
    Path("vault.toml").unlink()
    assert derived()["weapon"] == "3d"
    assert each("st", do("use wren tonic")) == {"Wren": 11}
    roster = tomllib.loads(run("roster h.toml").out)
    assert set(roster["catalog"]) == {"sunblade", "tonic", "call imp", "Imp (creature)", "fork"}
    assert [sheet["name"] for sheet in roster["party"]] == ["Wren"]


def test_add_takes_the_names_of_another_files_catalog():
    start()
    hag = ORC | {"name": "Hag", "weapon": "broom"}
    write("far.toml", {"system": "tft", "foes": [hag], "catalog": {"broom": {"damage": "1d+5"}}})
    do("add Hag from=far.toml")
    Path("far.toml").unlink()
    assert derived("Hag")["weapon"] == "1d+5"


@pytest.mark.parametrize(
    ("line", "name", "st", "armor"),
    [
        ("2 wolves", "Wolf 1", 10, 1),
        ("a wolf and a bear", "Bear", 30, 2),
        ("bear st=20", "Bear", 20, 2),
        ("bear st=20 dx=9", "Bear", 20, 2),
        ("Bear st=20 dx=9 weapon=1d", "Bear", 20, 0),
        ("Guard st=9 dx=12 weapon=rapier armor=mail", "Guard", 9, 3),
    ],
)
def test_add_finds_a_bundled_creature_unless_the_keys_are_a_whole_sheet(line, name, st, armor):
    start(spells=["Summon Wolf"])
    added = do(f"add {line}")["combatants"][name]
    assert (added["side"], added["st"], derived(name)["armor"]) == ("foes", st, armor)


def test_a_summons_on_call_has_no_sheet_to_change():
    start(spells=["Summon Wolf"])
    do("round --do wren=summon --dice 1,2,2 -w", "round --do wren=pass --dice 6,5,5 -w")
    assert each("st", do("set party st+=1")) == {"Wren": 10, "Wolf": 10, "Orc": 12}
    assert "away = true" in refused("set wolf st=3")
    assert "away = true" in refused("simulate --set wolf.st=3")
    assert list(do("leave")["combatants"]) == ["Wren"]


def test_a_foe_that_is_left_keeps_an_effect_for_its_time():
    start()
    write("cave.toml", {"system": "tft", "foes": [ORC]})
    do("enter cave", "affect orc dx=-2 --name daze --rounds 1h", "leave", "rest 30m")
    assert each("effects", do("enter cave"))["Orc"] == [{"name": "daze", "rounds": 360}]


def test_a_count_that_is_edited_by_hand_is_the_new_total():
    start(equipment=["longbow", "20 arrows"])
    do("give wren -5 arrows")
    start(equipment=["longbow", "30 arrows"])
    assert each("pools", do("show"))["Wren"]["arrows"] == 30


@pytest.mark.parametrize(
    ("orders", "foe", "dice", "hurt"),
    [
        ("blast:Orc+Imp", "Imp", "1,2,2,3", {"Wren": 10, "Bo": 12, "Imp": 9}),
        ("blast:Orc+Imp", "Elf", "1,2,2,3", {"Wren": 12, "Bo": 12, "Elf": 9}),
        ("attack:random", "Elf", "1,2,2,3", {"Wren": 12, "Bo": 12, "Elf": 9}),
    ],
)
def test_a_sheets_orders_on_several_or_at_random_go_to_another_room(orders, foe, dice, hurt):
    party = [WREN | {"spells": ["Blast"], "orders": orders}, ORC | {"name": "Bo"}]
    write("h.toml", {"system": "tft", "party": party, "foes": [ORC, ORC | {"name": "Imp"}]})
    write("cave.toml", {"system": "tft", "foes": [ORC | {"name": foe, "dx": 8}]})
    assert each("st", do("enter cave", f"round --dice {dice}")) == hurt


def test_a_thing_that_is_taken_out_of_equipment_is_no_longer_carried():
    start(equipment=["20 arrows"])
    shown = do("give wren longbow", "set wren equipment-=longbow")
    assert each("pools", shown)["Wren"]["longbow"] == 0
    assert 'Did you mean "20 arrows"?' in refused("set wren equipment-=arrows")


def test_each_listing_of_a_thing_counts():
    start(equipment=["key (brass)", "key (iron)", "key"])
    assert each("pools", do("give wren -1 key"))["Wren"] == {"key": 2}


def test_a_pool_is_found_in_the_singular_and_the_plural():
    start(equipment=["20 arrows"])
    do("give wren a jar of oil", "give wren 2 jars of oil", "set wren pools.arrow=30")
    pools = each("pools", do("hurt wren 4 --pool arrow"))["Wren"]
    assert pools == {"arrows": 26, "jar of oil": 3}


@pytest.mark.parametrize("as_text", [False, True])
def test_a_roster_has_each_count_once(as_text):
    def listed(*names):
        return ", ".join(names) if as_text else list(names)

    start(equipment=listed("25 arrows (grey)", "2 urns", "2 rings (tin)", "1 ring (gold)"))
    do("give wren -7 arrows", "give wren -2 urns", "give wren 3 gems")
    (wren,) = tomllib.loads(run("roster h.toml").out)["party"]
    assert wren["equipment"] == listed(
        "18 arrows (grey)", "0 urns", "2 rings (tin)", "1 ring (gold)"
    )
    assert wren["pools"] == {"gems": 3}


def test_a_roster_that_keeps_its_bestiary_does_not_copy_that_catalog():
    write("b.toml", {"system": "tft", "catalog": TREASURE})
    party = [WREN | {"weapon": "sunblade", "spare": "stick"}]
    own = {"stick": {"damage": "1d"}}
    write("h.toml", {"system": "tft", "bestiary": "b.toml", "catalog": own, "party": party})
    Path("far").mkdir()
    for output, entries in (("v.toml", {"stick"}), ("far/v.toml", {"stick", "sunblade"})):
        assert run(f"roster h.toml -o {output}").code == 0
        assert set(tomllib.loads(Path(output).read_text())["catalog"]) == entries
        assert weapon_shown(output, "Wren") == "3d"

import pytest

from campaigns import GAMES, HEALTH, do, each, edit, refused, said, sheets, start
from support import subset

ZAP = {"kind": "ranged", "damage": "2d6"}


@pytest.mark.parametrize(
    ("game", "lines", "want", "told"),
    [
        ("tnt", ["ann.st=18"], {"st": 18}, "st 14 -> 18"),
        ("tnt", ["ann weapon=big axe 6d + 2 lk+=1"], {"lk": 13}, "weapon 2d -> big axe 6d + 2"),
        ("tnt", ["ann st=18", "ann st="], {"st": 14}, "st 18 -> 14"),
        ("tnt", ["ann level+=1 st-=2"], {"level": 2, "st": 12}, "level 1 -> 2"),
        ("tnt", ["ann xp=50"], {"ap": 50}, "ap 0 -> 50"),
        ("tnt", ["ann notes=12"], {"notes": "12"}, "notes none -> 12"),
        ("tnt", ["ann notes=[sic st=3"], {"st": 14}, "notes none -> [sic st=3"),
        ("tnt", ["ann notes=a [b st=3"], {"notes": "a [b", "st": 3}, "st 14 -> 3"),
        ("tnt", ["ann gold=1.000"], {"gold": "1.000"}, "gold 5 -> 1.000"),
        ("tnt", ["ann pools.arrows=3"], {"pools": {"arrow": 3}}, "pools.arrow 6 -> 3"),
        ("tnt", ["ann pools.barrow=1"], {"pools": {"barrow": 1}}, 'Did you mean "arrow"?'),
        (
            "tnt",
            ['ann actions.zap={kind = "ranged", damage = "2d6"}'],
            {"actions": {"zap": ZAP}},
            "actions.zap none -> ",
        ),
        (
            "tft",
            ["ann actions.zap.kind=ranged actions.zap.damage=2d6"],
            {"actions": {"zap": ZAP}},
            "actions.zap.kind none -> ranged",
        ),
        ("tft", ["ann dx+=1", "ann dx+=1"], {"dx": 14}, "dx 14(13) -> 15(14)"),
        ("tft", ["ann dx=13/11", "ann dx+=1"], {"dx": 12}, "dx 13/11 -> 14/12"),
        (
            "tnt",
            ["ann actions.mend.cost=2 st"],
            {"actions": {"mend": {"cost": "2 st"}}},
            '"mend" is new',
        ),
        ("palladium", ["ann hp+=1d6 --dice 4"], {"hp": 24}, "Ann: hp 1d6: [4] = 4."),
        ("palladium", ["ann skills.pick locks=30"], {"skills": {"pick locks": 30}}, "none -> 30"),
        (
            "palladium",
            ["ann saves.magic=1 bonuses=+3 to strike and parry, +2 to save vs poison"],
            {"strike": 3, "parry": 3, "saves": {"magic": 1, "poison": 2}},
            "Ann: parry 0 -> 3.",
        ),
        (
            "palladium",
            ["ann strike=4 bonuses=+1 to strike; flies"],
            {"strike": 4},
            '"flies" is not',
        ),
        ("tft", ["ann adj_dx=9 dx=14"], {"dx": 9}, "-> 9"),
        ("palladium", ["ann damage=2d6"], {"damage": ["2d6"]}, "damage 1d6 -> 2d6"),
    ],
)
def test_set_changes_a_sheet_and_says_how(game, lines, want, told):
    start(game, *(f"set {line}" for line in lines[:-1]))
    assert told in said(f"set {lines[-1]}")
    assert subset(sheets(do("leave"))["Ann"], want) == want


@pytest.mark.parametrize(
    ("line", "rats", "told"),
    [
        ("rat 2 con=9", [6, 9], ["Rat 2: con 6 -> 9."]),
        ("rat 2.con=9", [6, 9], ["Rat 2: con 6 -> 9."]),
        ("foes con+=1", [7, 7], ["Rat 1: con 6 -> 7.", "Rat 2: con 6 -> 7."]),
        ("rat count+=1", [6, 6, 6], ["Rat: count 2 -> 3."]),
        ("rat count=1", [6], ["Rat: count 2 -> 1."]),
    ],
)
def test_set_on_a_group(line, rats, told):
    start("tnt", "enter cave")
    assert said(f"set {line}").partition("\n\n")[0].splitlines()[1:] == told
    assert list(each("health", do("show")).values())[2:] == rats


@pytest.mark.parametrize("game", GAMES)
def test_wounds_stay_and_a_later_edit_of_the_key_wins(game):
    health = HEALTH[game]
    assert each("health", start(game, "hurt ann 4", f"set ann {health}=30 xp=7"))["Ann"] == 26
    edit("h.toml", lambda it: it["party"][0].update({health: 22}))
    assert f"Ann's {health} has changed in the file" in said("note x")
    ann = do("show")["combatants"]["Ann"]
    assert (ann["health"], ann["xp"]) == (18, 7)


@pytest.mark.parametrize(("keys", "pool"), [("ar=12 asdc=30", "asdc"), ("mdc=30", "mdc")])
def test_new_armour_is_whole(keys, pool):
    start("palladium", f"set ann {keys}")
    assert each(pool, do(f"hurt ann 9 --pool {pool}"))["Ann"] == 21
    assert each(pool, do(f"set ann {keys}"))["Ann"] == 30


def test_a_switch_is_the_campaigns_unless_the_room_has_its_own():
    start("tnt", "enter lair", "set rules max_rounds+=5 edition=7")
    assert do("leave")["encounter"]["rules"] == {"edition": "7"}
    assert do("enter lair", "set rules.edition=")["encounter"]["rules"] == {"max_rounds": 35}


@pytest.mark.parametrize(
    ("lines", "key", "want"),
    [
        (["give party gold 7"], "gold", {"Ann": 12, "Bo": 7}),
        (["give party 2d6x10 gp --dice 1,2,3,4"], "gold", {"Ann": 35, "Bo": 70}),
        (["give party 1d6 + 1 gold coins --share --dice 6"], "gold", {"Ann": 9, "Bo": 3}),
        (["give ann -9 gold", "give ann 2 golds"], "gold", {"Ann": 2}),
        (["set bo gold=1,138 gp", "give bo 2 gold"], "gold", {"Ann": 5, "Bo": 1140}),
        (["give ann 9 gold", "set ann gold=3"], "gold", {"Ann": 3}),
        (["give ann 9 gold", "set ann gold+=3"], "gold", {"Ann": 17}),
        (["give party 2 exp", "give ann 3 EP"], "xp", {"Ann": 5, "Bo": 2}),
        (["give ann,bo 9 xp", "set bo xp=4"], "xp", {"Ann": 9, "Bo": 4}),
    ],
)
@pytest.mark.parametrize("game", ["tnt", "tft"])
def test_rewards(game, lines, key, want):
    assert each(key, start(game, *lines, "enter cave")) == want


@pytest.mark.parametrize(
    ("line", "left", "full", "told"),
    [
        ("ann 1 arrow", {"arrow": 3}, {"arrow": 6}, "Ann: gets 1 arrow: 2 -> 3."),
        ("ann an arrow", {"arrow": 3}, {"arrow": 6}, "Ann: gets 1 arrow: 2 -> 3."),
        ("ann arrows 9", {"arrow": 11}, {"arrow": 11}, "2 -> 11."),
        (
            "ann -9 Arrows",
            {"arrow": 0},
            {"arrow": 6},
            "Ann: loses 9 arrow: 2 -> 0, and is 7 short.",
        ),
        ("party 3 arrows", {"arrow": 5}, {"arrow": 6}, "each.\nAnn: gets 3 arrow: 2 -> 5.\nBo: "),
        ("ann 3 10-foot poles", {"10-foot poles": 3}, {"10-foot poles": 3}, "3, a new pool."),
    ],
)
def test_a_pool_is_refilled_and_then_grows(line, left, full, told):
    start("tnt", "hurt ann 4 --pool arrow")
    assert told in said(f"give {line}")
    shown = do("show")
    assert subset(each("pools", shown)["Ann"], left) == left
    assert subset(sheets(shown)["Ann"]["pools"], full) == full


def test_show_has_the_rewards_and_a_fights_table_does_not():
    start("tft", "enter cave", "give ann 70 xp")
    assert "gold 5; xp 70" in said("show")
    assert "gold" not in said("round")


@pytest.mark.parametrize(
    ("game", "line", "message"),
    [
        ("tnt", "set ann st", "say whom and what to set"),
        ("tnt", "set st=3", "say whom and what to set"),
        ("tnt", "set zed st=3", 'nobody is called "zed"'),
        ("tnt", "set ann stt=", 'unknown key "stt". Did you mean "st"?'),
        ("tnt", "set ann st=18 con-=20", "con for Ann must be a whole number from 1"),
        ("tnt", "set ann iq+=1", "Ann has no number at iq to add to"),
        ("tnt", "set ann st+=x", "what follows st+= must be a whole number"),
        ("tnt", "set ann st+=2 con +=2", "no space round the ="),
        ("tnt", "set ann talents+=Sword", "write talents=VALUE"),
        ("tnt", "set ann actions.zap={kind=spell, heal=1}", "Inside { }, text needs quotes"),
        ("palladium", "set ann bonuses=", "stands for other keys"),
        ("tnt", "set ann gold-=6", "gold for Ann must be 0 or more, not -1"),
        ("tnt", "set ann pools.arow+=1", 'Did you mean "arrow"?'),
        ("tnt", "set ann weapon=1-6", "1d6"),
        ("tnt", "set wolf count=5", "Wolf has several sheets"),
        ("tnt", "set rules editon=", 'Did you mean "edition"?'),
        ("tnt", "set rules rest.con=lots", 'such as "10 per 1h"'),
        ("tnt", "give ann gold", "say whom to give how much of what"),
        ("tnt", "give ann 1,200 gold", "the amount is ambiguous as 1,200"),
        ("tnt", "give party 3 gold", "first use set Bo gold=NUMBER"),
        ("tnt", "give ann -3 arows", 'nobody has any "arows" to lose. Did you mean "arrow"?'),
        ("tnt", "give ann 3 con", "use heal Ann AMOUNT"),
        ("tnt", "give ann 3 strength", "use heal Ann AMOUNT --pool st"),
        ("tnt", "give ann 3 potions", "use heal Ann AMOUNT --pool potion"),
        ("tnt", "give ann 3 wiz", "use set Ann wiz=VALUE"),
        ("tnt", "give ann 1000000 arrows", "pools.arrow for Ann must be"),
        ("tft", "give ann 3 fatigue", "use heal Ann AMOUNT --pool fatigue"),
        ("palladium", "give ann 3 sdc", "use heal Ann AMOUNT --pool sdc"),
    ],
)
def test_slips(game, line, message):
    start(game, "add 2 wanderers --dice 1,1", "set bo.gold=a purse rules.rest.potion=1/1d")
    assert message in refused(line)


def test_a_campaigns_own_switch_is_not_told_as_the_rooms():
    start("tnt", "set rules edition=5.5")
    assert "This room has" not in said("enter cave")


@pytest.mark.parametrize(
    ("change", "sdc"), [("sdc+=5", 5), ("sdc=10", 0), ("sdc=4", 0), ("sdc=0", 0)]
)
def test_a_new_sdc_leaves_the_hit_points_alone(change, sdc):
    start("palladium", "set ann sdc=10", "hurt ann 15", f"set ann {change}")
    ann = do("enter cave")["combatants"]["Ann"]
    assert (ann["hp"], ann["sdc"]) == (15, sdc)


def test_more_health_brings_back_only_those_who_fell_in_this_fight():
    start("tft", "enter cave", "hurt ann 20", "hurt bo 12")
    assert "Ann: is standing again." in said("set ann st=30")
    assert each("status", do("leave", "set bo st=30"))["Bo"] == "dead"


def test_a_pool_that_is_set_is_full_and_the_others_stay_as_they_are():
    start("tnt", "hurt ann 2 --pool arrow", "hurt ann 1 --pool potion")
    assert each("pools", do("set ann pools.arrow=9"))["Ann"] == {"arrow": 9, "potion": 0}

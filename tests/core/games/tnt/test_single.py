import pytest

from support import answer, check_row, refusal

SHOT = "tnt called-shot --stat 20 --weapon 2d --adds 20"
BLOW = "tnt killing-blow --stat 20 --weapon 2+3 --adds 10"
MESS = "tnt mess-with-mage --spd 13 --mage-spd 17 --weapon 2d"
NO_ROLL = {"save": None, "success": False}


@pytest.mark.parametrize(
    ("line", "faces", "want"),
    [
        ("sr --level 3 --stat 13", "6,6,4,5", dict(target=17, margin=4, ap=63, level_made=3)),
        ("sr L3SR 13", "4,5", dict(margin=-8, success=False, ap=27, level_made=1)),
        ("sr l2-sr on 12 --bonus 2", "5,6", dict(target=11, margin=0, success=True)),
        ("sr 15", "1,4", dict(level=1, target=5, success=True)),
        ("sr --stat 40", "1,3", dict(target=5, success=False, level_made=0)),
        ("sr --stat 40 --edition 7", "1,3", dict(target=4, success=True, level_made=5)),
        ("tnt monster 80", "", dict(attack="9d6+40", dice=9, adds=40)),
        ("tnt monster 'MR 25'", "", dict(dice=3, adds=13)),
        ("tnt adds --st 15 --dex 16 --lk 15 --spd 20", "", dict(adds=10, missile_adds=14)),
        ("tnt adds --st 9 --dex 7 --lk 12", "", dict(adds=-2, missile_adds=-4)),
        ("tnt adds --st 7 --dex 16 --lk 9 --spd 15 --edition 7", "", dict(adds=5, missile_adds=5)),
        ("tnt adds --st 7 --dex 16 --lk 9 --spd 15 --edition deluxe", "", dict(adds=7)),
        ("tnt attack --weapon 4+3 --adds 12", "1,1,5,6", dict(total=28, sixes=1)),
        ("tnt attack --weapon 1d --adds -9", "6", dict(total=0, sixes=1)),
        ("tnt attack --mr 19", "6,6", dict(total=22, sixes=2)),
        ("tnt hits 38 55 --armor 0,0,10", "", dict(hits=17, shares=[6, 6, 5], damage=[6, 6, 0])),
        ("tnt hits 55 38 --among 4 --armor 2", "", dict(shares=[5, 4, 4, 4], damage=[3, 2, 2, 2])),
        ("tnt hits 2 --armor 1 --armor 0,0", "", dict(shares=[1, 1, 0], damage=[0, 1, 0])),
        ("tnt hits 9 9", "", dict(shares=[0], damage=[0])),
        ("tnt berserk --weapon 4+3", "6,3,1,1,6,6,2,4", dict(total=29, sixes=3)),
        ("tnt berserk --weapon 5d", "4,1,4,1,4,2,2,1,2,3,5,6", dict(total=35, sixes=1)),
        ("tnt berserk --weapon 3d --later-round", "6,2,5,1,3", dict(total=14, sixes=1)),
        ("tnt parry --weapon 2+5 --adds 6 --hits 14 --armor 1 --parry-holds adds", "2,3", dict(guard=11, total=5, damage=2)),
        ("tnt parry --weapon 2+5 --adds 6 --parry-holds all", "2,3", dict(guard=16, total=0)),
        ("tnt parry --weapon 1-4 --adds -2", "1", dict(guard=0, total=0)),
        ("tnt all-out --weapon 2d --st 22 --lk 9", "1,2,1,3", dict(total=13, armor=0, mishap=7, damage=None)),
        ("tnt all-out --weapon 1d --adds -9 --st 17 --lk 20 --armour 9", "2,2,3", dict(total=0, armor=4)),
        ("tnt all-out --weapon 1d --st 8 --lk 20 --level 3", "2,2,3", dict(bonus=0, mishap=5)),
        (f"{SHOT} --foe-adds 15 --foe-armor 4", "3,4,5,6", dict(damage=23, success=True)),
        (f"{SHOT} --foe-adds 15", "3,4,1,2", dict(damage=0, success=False)),
        (f"{BLOW} --foe-mr 80 --armor 4", "3,4,5,6", dict(level=6, damage=0, forfeit=90)),
        (f"{BLOW} --foe-mr 80 --mutual", "3,4,5,6", dict(forfeit=0)),
        (f"{BLOW} --foe-mr 20 --foe-armor 5", "3,4,5,6", dict(level=2, damage=35, forfeit=0)),
        (f"{BLOW} --foe-adds 5 --modifier 1", "3,4,1,2", dict(level=4, forfeit=None)),
        (f"{BLOW} --foe-adds 14 --foe-weapon 3+4", "3,4,1,2", dict(level=4, forfeit=36)),
        (f"{MESS} --mage-con 15", "3,4,3,4,2,3", dict(level=1, damage=7, disrupted=False)),
        (f"{MESS} --mage-con 7", "3,4,3,4", dict(disrupted=True, mage_save=None)),
        (f"{MESS} --adds 5 --mage-con 15 --mage-armor 2", "3,4,3,4,4,5", dict(disrupted=True, mage_save=dict(level=2))),
        (MESS, "3,4,3,4", dict(disrupted=True, mage_save=None)),
        (f"{MESS} --mage-con 15", "3,4,1,2", dict(damage=0, disrupted=False, success=False)),
        ("tnt soak --lk 13 --hits 9 --ward-armor 2", "1,2", dict(soaked=0, ward_damage=7)),
        ("tnt soak --lk 13 --hits 9 --ward-armor 9", "", dict(ward_damage=0, **NO_ROLL)),
        ("tnt soak --lk 13 --hits 0 --own-hits 3", "", dict(damage=3, **NO_ROLL)),
        ("tnt roll-with-punch --stat 12 --hits 14 --armor 4", "5,6", dict(level=2, damage=10)),
        ("tnt roll-with-punch --stat 19 --hits 3", "5,6", dict(level=1, avoided=3, damage=0)),
        ("tnt roll-with-punch --stat 19 --hits 3 --armor 3", "", dict(level=None, **NO_ROLL)),
        ("tnt deaths-door --con -3 --base-con 20", "4,6", dict(con=0, status="unconscious", success=True)),
        ("tnt deaths-door --con -3 --base-con 15", "4,5", dict(con=-9, status="dying")),
        ("tnt deaths-door --con -9 --base-con 15", "4,5", dict(con=-15, status="dead")),
        ("tnt deaths-door --con 1 --base-con 15", "", dict(status="unconscious", success=True)),
        ("tnt deaths-door --con -15 --base-con 15", "", dict(status="dead", **NO_ROLL)),
        ("tnt first-aid --iq 12 --con -20", "3,5", dict(level=2, con=-20, success=False)),
        ("tnt first-aid --iq 12 --con 0", "", dict(con=0, level=None, **NO_ROLL)),
        ("tnt subdue --hits 14 --con 20", "3,4", dict(damage=2, rounds=0, success=False)),
        ("tnt subdue --hits 10 --armor 6 --con 12", "", dict(damage=0, rounds=0, **NO_ROLL)),
    ],
)  # fmt: skip
def test_rows(line, faces, want):
    check_row(line, faces, want)


@pytest.mark.parametrize(
    ("foe", "blend", "ladder", "divide"),
    [(0, 1, 1, 1), (24, 1, 1, 1), (25, 2, 2, 1), (39, 2, 2, 1), (40, 3, 3, 2), (99, 4, 5, 4)],
)
def test_toughness_sets_the_level(foe, blend, ladder, divide):
    for switch, level in {"blend": blend, "ladder": ladder, "divide": divide}.items():
        assert answer(f"{SHOT} --foe-adds {foe} --toughness {switch}")["level"] == level
    assert answer(f"{SHOT} --foe-adds {foe} --modifier -9")["level"] == 1


def test_shiv_parries_with_his_sax():
    check_row("tnt parry --weapon 2+5 --adds 6 --hits 5", "2,3", dict(guard=10, total=6, damage=0))


def test_grond_goes_all_out_against_the_dragon():
    line = "tnt all-out --weapon 6d --adds 58 --st 40 --lk 15 --armor 22 --enemy 148"
    check_row(line, "5,5,5,5,5,5,3,4", dict(total=116, bonus=28, armor=1, damage=31))


def test_fiddlesticks_calls_a_shot_at_level_3():
    line = "tnt called-shot --stat 20 --weapon 2+3 --adds 10 --foe-mr 80"
    check_row(line, "3,4,5,6", dict(level=3, damage=20))


def test_gronto_covers_cecilia():
    line = "tnt soak --lk 13 --hits 11 --own-hits 11"
    check_row(line, "6,6,2,3", dict(soaked=10, ward_damage=1, save=dict(target=7, total=17)))
    check_row(line, "6,6,4,5", dict(soaked=11, ward_damage=0, save=dict(total=21)))


def test_rex_rolls_with_the_punch():
    line = "tnt roll-with-punch --stat 19 --hits 13 --armor 4"
    check_row(line, "5,6", dict(level=1, avoided=6, damage=3, save=dict(target=5)))


def test_speed_13_against_a_mage_of_20_is_level_2():
    check_row("tnt mess-with-mage --spd 13 --mage-spd 20 --weapon 2d", "3,4,1,2", dict(level=2))


def test_first_aid_at_con_minus_13_is_level_1():
    check_row("tnt first-aid --iq 12 --con -13", "3,5", dict(level=1, con=0))


def test_wales_is_subdued():
    line = "tnt subdue --hits 16 --armor 6 --con 12"
    check_row(line, "3,4", dict(damage=2, level=2, rounds=2, save=dict(target=13)))
    check_row(f"{line} --subdual-rounds half", "3,4", dict(rounds=5))


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("sr --level 3", "--stat"),
        ("sr L3SR luck", "L3SR 13"),
        ("sr L3SR 13 --stat 12", "twice"),
        ("tnt attack --weapon 3", "3d"),
        ("tnt attack", "--mr"),
        ("tnt attack --weapon 2d --mr 9", "either"),
        ("tnt monster -5", "from 1"),
        ("tnt berserk --weapon 2d8", "six-sided"),
        (SHOT, "--foe-mr"),
        (f"{SHOT} --foe-mr 3 --foe-adds 3", "either"),
        (f"{BLOW} --foe-weapon 2d6!", "open-ended"),
    ],
)
def test_refusals(line, says):
    assert says in refusal(line)


def test_a_blocker_takes_its_own_hits_and_those_that_it_soaks():
    line = "tnt soak --lk 15 --hits 9 --own-hits 9 --armor 10"
    check_row(line, "6,5", dict(damage=5, ward_damage=3))


@pytest.mark.parametrize(("faces", "made"), [("1,2,3,4", True), ("1,2,2,4", False)])
def test_messing_with_a_mage_succeeds_as_its_roll_does(faces, made):
    check_row(MESS, faces, dict(success=made, damage=3 if made else 0))


@pytest.mark.parametrize(
    ("flags", "faces", "total"),
    [
        ("", "1,3,4,6", 14),
        ("--later-round", "1,3,4,6,2,5", 19),
        ("--later-round", "1,3,3,6,2,5", 20),
    ],
)
def test_a_berserker_makes_a_match_only_in_a_later_round_that_has_none(flags, faces, total):
    check_row(f"tnt berserk --weapon 4d {flags}", faces, dict(total=total))

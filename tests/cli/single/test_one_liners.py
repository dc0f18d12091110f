"""What somebody types at a first guess: other spellings, dice already thrown, and missing flags."""

import re

import pytest

from fracas.cli.app import examples_of, options_of, root
from fracas.cli.single.flags import SHARED_FLAGS
from fracas.core.games import GAMES

from support import answer, check_row, refusal, run

SHOT = "tnt called-shot --weapon 2+3 --adds 10"
MESS = "tnt mess-with-mage --weapon 2d"


@pytest.mark.parametrize(
    ("guess", "shown"),
    [
        ("sr --luck 13", "sr --stat 13"),
        ("sr L2SR --CON=13", "sr --level 2 --stat 13"),
        ("tnt adds --str 15 --dx 16 --luck 7", "tnt adds --st 15 --dex 16 --lk 7"),
        ("tnt monster --monster-rating 80", "tnt monster 80"),
        ("tnt monster --mr=80", "tnt monster 80"),
        ("tnt attack --damage 2+3", "tnt attack --weapon 2+3"),
        ("tnt soak --stat 13 --damage 9 --own-damage 2", "tnt soak --lk 13 --hits 9 --own-hits 2"),
        ("tnt parry --weapon 2d --damage 9 --protection 2", "tnt parry --weapon 2d --hits 9 --armor 2"),
        (f"{SHOT} --dx 20 --mr 80 --armour 3", f"{SHOT} --stat 20 --foe-mr 80 --foe-armor 3"),
        (f"{SHOT} --luck 20 --enemy-adds 40", f"{SHOT} --stat 20 --foe-adds 40"),
        (f"{MESS} --speed 30 --mage-speed 9 --con 30", f"{MESS} --spd 30 --mage-spd 9 --mage-con 30"),
        ("tnt all-out --st 20 --total 9 --enemy 45", "tnt all-out --st 20 --total 9 --foe-total 45"),
        ("tft attack --adj-dx 14 --damage 2d", "tft attack --dx 14 --weapon 2d"),
        ("tft block --dex 9 --damage 8 --attacker-dex 15", "tft block --dx 9 --hits 8 --attacker-dx 15"),
        ("tft parry --attack 8", "tft parry --hits 8"),
        ("tft save 4/IQ --iq 13", "tft save 4/IQ 13"),
        ("palladium strike --strike 3 --hits 4 --hit-points 9", "palladium strike --bonus 3 --damage 4 --hp 9"),
        ("palladium dodge --strike 9 --dodge 3", "palladium dodge --strike 9 --bonus 3"),
        ("palladium damage --weapon 2d6 --damage-bonus 2", "palladium damage 2d6 --bonus 2"),
        ("palladium skill --skill 55", "palladium skill 55"),
    ],
)  # fmt: skip
def test_another_spelling_gives_the_same_answer(guess, shown):
    assert answer(f"{guess} --seed 1") == answer(f"{shown} --seed 1")


@pytest.mark.parametrize(
    ("line", "says"),
    [
        (f"{SHOT} --mr 9 --dex 20 --st 9", "--dex and --st both give --stat"),
        (f"{SHOT} --mr 9 --foe-dex 20", "no such option: --foe-dex"),
        ("tnt first-aid --stat 12", "no such option: --stat"),
        ("sr --sr 3", "no such option: --sr"),
        ("palladium strike --attack 2", "no such option: --attack"),
        ("tnt soak --lcuk 13", "Did you mean --luck?"),
        ("tnt soak --lk 13 --ward-armr 2", "Did you mean --ward-armor?"),
        ("tft parry --parries 2", "-h`, or this example: fracas tft parry --dx 12"),
        ("tnt soak --hits 3", "this example: fracas tnt soak --lk 13"),
        ("palladium dodge --strike 9 --roll 21", "can show 1 to 20, not 21"),
        ("tft attack --roll 2", "can show 3 to 18, not 2"),
        ("tft attack --defending --roll 3", "can show 4 to 24, not 3"),
        ("tnt hits 9 1 --among 3 --armor 1,2", "--armor lists 2"),
        ("tnt hits 9 1 --armor 1 2", "commas"),
        ("tnt adds", "give the attributes"),
        ("tnt parry --hits 4", "--weapon"),
        ("tnt first-aid", "--iq"),
        ("tnt called-shot --mr 80", "how tough the attacker is"),
        ("tnt called-shot --level 2 --mr 80", "keep one"),
    ],
)
def test_refusals(line, says):
    assert says in refusal(line)


@pytest.mark.parametrize(
    ("line", "faces", "want"),
    [
        ("sr --level 3 --luck 13 --roll 21", "", dict(margin=4, ap=63, rolls=[dict(label="saving roll", sides=6, faces=None, total=21)])),
        ("tnt parry --total 16 --adds 6 --hits 12", "", dict(guard=10, total=6, damage=2)),
        ("tnt all-out --total 88 --st 40 --lk 15 --roll 4 --armor 22 --foe-total 148", "", dict(total=116, damage=31, mishap=1)),
        ("tnt all-out --weapon 1d --st 14 --lk 15 --roll 9 --armor 5 --hits 7", "6", dict(total=8, damage=4, success=True)),
        ("tnt called-shot --adds 13 --mr 80 --dex 20 --total 25 --roll 10", "", dict(damage=25)),
        ("tnt called-shot --level 2 --dex 20 --total 25 --roll 5", "", dict(level=2, damage=25)),
        ("tnt killing-blow --adds 13 --mr 20 --dex 20 --total 25 --roll 5", "", dict(damage=50)),
        (f"{MESS} --spd 13 --roll 7 --mage-con 15", "3,4,1,2", dict(damage=7, disrupted=True)),
        ("tnt soak --luck 13 --damage 11 --roll 17", "", dict(soaked=10, ward_damage=1)),
        ("tnt roll-with-punch --dex 19 --hits 13 --armor 4 --roll 11", "", dict(avoided=6)),
        ("tnt deaths-door --con -3 --base-con 20 --roll 7", "", dict(con=-6)),
        ("tnt first-aid --iq 12 --con -13 --roll 8", "", dict(con=0)),
        ("tnt subdue --hits 16 --armor 6 --con 12 --roll 7", "", dict(rounds=2)),
        ("tft attack --weapon 1d --roll 4", "3", dict(grade="double", damage=6)),
        ("tft parry --attacker-dx 12 --hits 8 --weapon 1d --roll 3", "3,3,3,2", dict(attack_grade="success", stopped=6)),
        ("tft block --hits 8 --roll 17", "", dict(grade="drop")),
        ("tft save 3/DX 12 --roll 13", "", dict(margin=-1)),
        ("tft save --roll 4/IQ --stat 13 --roll 20", "", dict(margin=-7)),
        ("palladium strike --damage 3d6 --parry 0 --roll 20", "19,1,1,1", dict(damage=21)),
        ("palladium parry --strike 15 --bonus 3 --roll 12", "", dict(success=True)),
        ("palladium damage 2d6+3 --roll 9 --critical", "", dict(damage=24)),
        ("palladium save 12 --bonus 2 --roll 10", "", dict(success=True)),
        ("palladium skill 55 --roll 56", "", dict(success=False)),
    ],
)  # fmt: skip
def test_dice_that_are_already_thrown(line, faces, want):
    check_row(line, faces, want)


def test_a_roll_that_is_given_is_not_asked_for_and_is_certain_in_the_odds():
    asked = run(f"{MESS} --spd 13 --roll 7 --mage-con 15 --ask", "3 4\n1 2\n")
    assert re.findall(r"(?m)^(attack|mess|keep)", asked.err) == ["attack", "keep"]
    assert answer("tft attack --weapon 1d --roll 4 --odds")["mean"] == 7


@pytest.mark.parametrize(
    ("line", "faces", "want", "left_out"),
    [
        ("tnt called-shot --adds 13 --mr 80", "", dict(result=3, level=3, rolls=[], success=None), "--dex"),
        ("tnt called-shot --adds 13 --mr 80 --dx 20", "5,6", dict(result=1, success=True, damage=None), "--total"),
        ("tnt killing-blow --adds 13 --mr 80", "", dict(level=6, forfeit=None), "--dex"),
        ("tnt killing-blow --adds 13 --mr 80 --dx 20", "5,6", dict(forfeit=94), "Forfeit"),
        ("tnt mess-with-mage --spd 13 --mage-spd 20 --mage-con 9", "6,6,1,2", dict(level=2, disrupted=None), "--total"),
        (f"{MESS} --spd 13", "1,1,3,4", dict(level=1, damage=2), "--mage-spd"),
        ("tnt all-out --st 40 --armor 22 --foe-total 9", "", dict(result=28, armor=1, total=None, damage=None, success=None), "--lk"),
        ("tnt soak --lk 13", "5,6", dict(soaked=4, damage=None, ward_damage=None), "--hits"),
        ("tnt roll-with-punch --hits 14 --armor 4", "", dict(level=2, damage=None), "--dex"),
        ("tnt deaths-door --base-con 20", "3,4", dict(result=-3, con=None, success=False), "--con"),
        ("tnt first-aid --con -20", "", dict(level=2, con=None), "--iq"),
        ("tnt first-aid --iq 12", "3,5", dict(level=1, con=None, success=True), "--con"),
        ("tnt subdue --hits 16 --armor 6", "", dict(level=2, damage=2, rounds=None), "--con"),
        ("tnt adds --st 15 --lk 7", "", dict(adds=1), "--dex"),
        ("tft save --dx 12", "4,4,4", dict(success=True), "3d6"),
        ("palladium dodge --bonus 2 --damage 1d6", "9", dict(total=11, success=None, damage=None), "--strike"),
    ],
)  # fmt: skip
def test_what_can_be_is_worked_out_and_what_is_left_out_is_named(line, faces, want, left_out):
    check_row(line, faces, want)
    assert left_out in answer(f"{line} --dice '{faces}'")["text"]


def test_a_roll_that_was_not_made_has_not_failed():
    assert run("tnt called-shot --adds 13 --mr 80 -e").code == 0


@pytest.mark.parametrize("game", GAMES)
def test_a_games_list_shows_every_flag_of_its_own_commands_in_one_spelling(game):
    group = root().get_command(None, game)
    entries = re.split(r"(?m)^  (?=[a-z-]+: )", run(game).out)
    for name in set(group.list_commands(None)) - {"round", "fight", "catalog", "character"}:
        command = group.get_command(None, name)
        (entry,) = (text for text in entries if text.startswith(f"{name}: "))
        own = {
            flag for flag, option in options_of(command).items() if option.name not in SHARED_FLAGS
        }
        assert own <= set(re.findall(r"--[a-z-]+", entry))
        assert examples_of(command)[0] in entry
        assert "armour " not in " ".join(re.findall(r"--\S+ ", run(f"{game} {name} -h").out))


@pytest.mark.parametrize("flags", ["-n2 -q", "-qn 2", "-qn2"])
def test_short_flags_may_be_run_together(flags):
    assert run(f"roll {flags} -1d1").out == "-1\n-1\n"


def test_a_percentile_roll_of_00_is_100():
    assert "100. Failure" in run("palladium skill 55 --roll 00").out


def test_damage_says_that_it_takes_mega_damage_as_ordinary():
    assert "ordinary damage" in run("palladium damage '2d6 M.D.' --sdc 30").err

from collections import Counter
from fractions import Fraction
from operator import eq, ge, gt, le, lt, ne

import icepool
import pytest
from hypothesis import assume, given, settings
from icepool import d

from fracas.cli.single import flags as single
from fracas.core.analysis.odds import odds
from fracas.core.dice.bounds import bounds
from fracas.core.dice.notation import parse
from fracas.core.dice.roll import free_roll
from fracas.core.dice.sources import RealDice
from fracas.core.errors import DiceError

from strategies import expressions
from support import answer, refusal, run


class NeedsDie(Exception):
    pass


class Replay(RealDice):
    def __init__(self, faces):
        super().__init__()
        self.given = iter(faces)

    def faces(self, dice, sides):
        faces = [next(self.given, None) for _ in range(dice)]
        if None in faces:
            raise NeedsDie(sides)
        return faces


def brute_force(rule, most_dice=99):
    """The chance of each result over all faces, and the chance of needing more dice."""
    chances, unfinished = Counter(), 0
    waiting = [((), 1)]
    while waiting:
        faces, ways = waiting.pop()
        try:
            chances[rule(Replay(faces))] += Fraction(1, ways)
        except NeedsDie as needed:
            [sides] = needed.args
            if len(faces) == most_dice:
                unfinished += Fraction(1, ways)
            else:
                waiting += [((*faces, face), ways * sides) for face in range(1, sides + 1)]
    return chances, unfinished


def exact(text):
    expression = parse(text)
    found = odds(lambda dice: free_roll(dice, expression), lambda roll: roll.total)
    assert sum(weight for _, weight in found.outcomes) + found.cut == found.total
    assert found.cut * 10**12 <= found.total
    return {value: Fraction(weight, found.total) for value, weight in found.outcomes}


@settings(max_examples=120)
@given(expressions(closed=True))
def test_small_expressions_match_brute_force(text):
    try:
        expression = parse(text)
    except DiceError:
        assume(False)
    outcomes = 1
    for pool in expression.pools:
        sides = max(pool.sides, 4) if pool.rolled_size else pool.sides
        outcomes *= sides ** (pool.dice * (1 + bool(pool.reroll_once) + pool.explode_once))
    assume(outcomes <= 1300)
    expected, _ = brute_force(lambda dice: dice.roll(expression, "test").total)
    assert exact(text) == expected
    low, high, _ = bounds(expression)
    assert low <= min(expected) <= max(expected) <= high
    exploding = [pool for pool in expression.pools if pool.explode]
    if not any(pool.keeps or pool.successes or pool.rolled_size for pool in exploding):
        assert (low, high) == (min(expected), max(expected))


@pytest.mark.parametrize(
    "text",
    [
        *("3d4cs>=3f1", "2d4!o", "3d3!okh2", "3d3!o1kl4", "3d3!o<>2dl1dh2", "2d3ro1!okh1"),
        *("2d4!!okl1", "2d3!ocs>1f1", "(1d3)d4kh2", "2d(1d4)", "(1d2)d(1d3)!o", "d(1d4)!ocs=2"),
        *("d(2*1d2)!o4", "3d{1,1,1000000}", "4d{-5,0,900000}kh2", "{2d3,d4,d6}kh2"),
        *("{d3,d3,d4,d4,2}dl1dh2", "{d4,d4,d4}", "2d4*1.5/1d2"),
    ],
)
def test_closed_expressions_match_brute_force(text):
    expression = parse(text)
    expected, _ = brute_force(lambda dice: dice.roll(expression, "test").total)
    assert exact(text) == expected
    low, high, _ = bounds(expression)
    assert low <= min(expected) <= max(expected) <= high


@pytest.mark.parametrize("comparison", [">=", ">", "<=", "<", "=", "==", "<>"])
@pytest.mark.parametrize("target", ["1d4+2", "2d3", "7-3", "4"])
def test_a_target_matches_python(comparison, target):
    holds = {">=": ge, ">": gt, "<=": le, "<": lt, "=": eq, "==": eq, "<>": ne}[comparison]
    chance = sum(
        p * q for a, p in exact("2d3").items() for b, q in exact(target).items() if holds(a, b)
    )
    assert Fraction(answer(f"odds 2d3{comparison}{target} --exact")["chance_exact"]) == chance


@pytest.mark.parametrize("text", ["2d{6,6,1,1,1,2}+2d6+d8", "{d6,2d6}kl1"])
def test_sixes_match_brute_force(text):
    expression = parse(text)
    found = odds(lambda dice: dice.roll(expression, "test"), lambda roll: roll.sixes)
    expected, _ = brute_force(lambda dice: dice.roll(expression, "test").sixes)
    assert {value: Fraction(ways, found.total) for value, ways in found.outcomes} == expected


@pytest.mark.parametrize(
    "text",
    [
        *("2d3!", "2d3!!kh1", "2d3!kh2", "2d3!dl1", "2d3!kl1", "2d3!1kh1", "2d3!cs>=2", "2d3!cs=1"),
        *("2d3r1!", "1d3ro3!!max5", "2d3!min2", "2d3daro", "2dF!", "1d3!-1d3!", "1d3!*1d2"),
        *("3d3!dl1dh1", "2d3r1ro2", "2d3!!cs>3", "2d3!p", "2d3!!pkh1", "2d3!pkh2", "2d3!pdl1"),
        *("2d3r1!pkl1", "2d3!cs>=2f1", "2d{0,2,5}!", "2d{5,0,2}!kh2", "(1d3!/4)d2", "{d3!,d4!}kh1"),
    ],
)
def test_open_ended_expressions_match_brute_force_as_far_as_it_goes(text):
    expression = parse(text)
    least, unfinished = brute_force(lambda dice: dice.roll(expression, "test").total, most_dice=12)
    found = exact(text)
    assert unfinished < 0.002
    for value in least.keys() | found.keys():
        assert -1e-12 <= found.get(value, 0) - least[value] <= unfinished + 1e-12


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("40d6", lambda: 40 @ d(6)),
        ("7d13-3d8", lambda: 7 @ d(13) - 3 @ d(8)),
        ("20d20kh10", lambda: d(20).highest(20, 10)),
        ("15d10kl4", lambda: d(10).lowest(15, 4)),
        ("9d8dl2dh3", lambda: d(8).pool(9)[2:6].sum()),
        ("12d6ro1kh5", lambda: d(6).reroll([1], depth=1).highest(12, 5)),
        ("10d8r<3", lambda: 10 @ icepool.Die(range(3, 9))),
        ("20d6min3", lambda: 20 @ d(6).clip(3, 6)),
        ("30d10cs>=8", lambda: 30 @ (d(10) >= 8)),
        ("20d10cs>=6f1", lambda: 20 @ d(10).map(lambda face: (face >= 6) - (face == 1))),
        ("8d6!o", lambda: 8 @ d(6).explode(depth=1)),
        ("(3d6)d8", lambda: (3 @ d(6)) @ d(8)),
        ("5d(2d6)", lambda: (2 @ d(6)).map(lambda sides: 5 @ d(sides))),
        ("9d{1,2,2,4,80}kh4", lambda: icepool.Die([1, 2, 2, 4, 80]).highest(9, 4)),
        (
            "{3d6,d20,2d8,d12,d12,4d4}kh3",
            lambda: icepool.highest(3 @ d(6), d(20), 2 @ d(8), d(12), d(12), 4 @ d(4), keep=3),
        ),
        ("6d6*1.5", lambda: (6 @ d(6)) * 3 // 2),
        ("3d6*2d8/1d4", lambda: (3 @ d(6)) * (2 @ d(8)) // d(4)),
    ],
)
def test_larger_expressions_match_icepool(text, die):
    theirs = die()
    expected = {int(v): Fraction(weight, theirs.denominator()) for v, weight in theirs.items()}
    assert exact(text) == expected


def test_explosions_match_icepool():
    theirs = d(6).explode(depth=25).highest(5, 3)
    for value, chance in exact("5d6!!kh3").items():
        assert abs(chance - theirs.probability(value)) < 1e-16


OPERATIONS = [
    "sr --stat 12 --level 2",
    "tnt attack --weapon 2d-5 --adds 1",
    "tnt parry --weapon 2+1 --adds 2 --hits 9 --parry-holds adds",
    "tnt all-out --weapon 1d --st 14 --lk 11 --armor 4 --enemy 12",
    "tnt called-shot --stat 15 --weapon 1d --foe-adds 2 --foe-armor 2",
    "tnt killing-blow --stat 18 --weapon 1d --adds 2 --foe-mr 4",
    "tnt mess-with-mage --spd 12 --mage-spd 12 --weapon 0d+3 --mage-con 12",
    "tnt soak --lk 13 --hits 4 --own-hits 2 --armor 3",
    "tnt roll-with-punch --stat 14 --hits 8 --armor 2",
    "tnt deaths-door --con -3 --base-con 19",
    "tnt first-aid --iq 12 --con -4",
    "tnt subdue --hits 16 --armor 6 --con 14",
    "tft attack --dx 11 --weapon 1d-1 --armor 2",
    "tft attack --dx 13 --defending --edition legacy",
    "tft parry --dx 11 --weapon 1d --attack 5 --critical-parry disarm",
    "tft block --dx 11 --attack 9 --attack-grade double",
    "palladium strike --bonus 2 --damage 1d3 --entangle 2 --ar 12 --asdc 2 --hp 5",
    "palladium strike --damage 1d2 --roll-with-impact 1 --called field --crit 18",
    "palladium dodge --strike 22 --bonus 2 --critical",
    "palladium roll-with-impact --strike 12",
    "palladium initiative Ann Bo+17",
    "tft save 3/DX 11",
    "tft save 4/ST 3",
    "palladium save 12 --bonus 2",
    "palladium skill 55 --bonus -10",
    "palladium strike --damage '1d3 M.D.' --mdc 2 --hp 5 --dodge 1",
    "palladium strike --damage '1d3 M.D.' --mega-damage --hp 150 --roll-with-impact 1",
]


@pytest.mark.parametrize("line", OPERATIONS)
def test_each_key_of_each_operation_matches_brute_force(line, monkeypatch):
    built = []
    with monkeypatch.context() as patch:
        patch.setattr(
            single.OperationRunner, "roll", lambda _, operations, times: built.extend(operations)
        )
        run(line)
    [operation] = built
    sample = answer(f"{line} --seed 1")
    keys = [key for key in operation.keys if key not in ("save", "mage_save", "order")]

    def read_all(dice):
        result = operation.rule(dice)
        return tuple(operation.keys[key](result) for key in keys)

    most_dice = 4 if "initiative" in line else 6 + ("--weapon 1d" in line)
    joint, unfinished = brute_force(read_all, most_dice)
    assert unfinished < 0.08
    for place, key in enumerate(keys):
        least = Counter()
        for values, chance in joint.items():
            least[values[place]] += chance
        outcomes = answer(f"{line} --odds --exact --of {key}")["outcomes"]
        found = {outcome["value"]: Fraction(outcome["exact"]) for outcome in outcomes}
        assert sample[key] in found
        for value in least.keys() | found.keys():
            assert 0 <= found.get(value, 0) - least[value] <= unfinished, (key, value)


def test_a_saving_roll_is_exact_far_beyond_the_cut():
    def at_least(target, known={}):  # noqa: B006
        if target <= 3:
            return Fraction(1)
        if target not in known:
            pairs = [(a, b) for a in range(1, 7) for b in range(1, 7)]
            each = (at_least(target - a - b) if a == b else a + b >= target for a, b in pairs)
            known[target] = sum(each, Fraction(0)) / 36
        return known[target]

    for level in (1, 4, 30, 70):
        found = answer(f"sr --stat 10 --level {level} --odds --exact")
        assert Fraction(found["chance_exact"]) == at_least(5 + 5 * level)
        assert 0 < found["cut"] <= 1e-12


@pytest.mark.parametrize(
    ("line", "chance"),
    [
        ("odds 2d6 --at-least 7", "7/12"),
        ("odds 2d6 --at-most 4", "1/6"),
        ("odds 2d6>7", "5/12"),
        ("odds 2d6<7", "5/12"),
        ("odds 2d6=7", "1/6"),
        ("odds 1d6! --at-least 8", "5/36"),
        ("odds 10-1d6! --at-least 4", "5/6"),
        ("odds 1d1000>1d1000", "999/2000"),
        ("odds 1d4>=1d2!", "5/8"),
        ("sr --stat 13 --odds", "215/324"),
        ("tft parry --dx 20 --odds", "103/108"),
    ],
)
def test_chances(line, chance):
    assert answer(f"{line} --exact")["chance_exact"] == chance


def test_equals_in_a_roll_off_share_the_chance():
    outcomes = answer("palladium initiative a b c d e f g+30 h+30 --odds --exact")["outcomes"]
    assert [(each["value"], each["exact"]) for each in outcomes] == [("g", "1/2"), ("h", "1/2")]


def test_null_sorts_first_and_false_before_true():
    grades = answer("tft parry --attacker-dx 10 --odds --of roll")["outcomes"]
    assert [each["value"] for each in grades[:3]] == [None, 3, 4]
    assert [it["value"] for it in answer("sr --stat 9 --of success")["outcomes"]] == [False, True]


def test_a_fraction_may_be_longer_than_python_likes_to_print():
    assert len(answer("odds 6000d6kh1 --exact")["outcomes"][0]["exact"]) > 4400


@pytest.mark.parametrize(
    "line",
    [
        "odds 1000000d1000000",
        "odds 1d1000000000",
        "odds 5000d100kh2500",
        "odds 1d100!>1",
        "odds 4d6r1!kh3",
        "odds (1d1000)d(1d1000)",
        "tnt attack --weapon (1d4)d6 --odds --of sixes",
        "sr --stat 1 --level 1000000 --odds",
        "tnt berserk --weapon 4d --odds",
    ],
)
def test_what_is_out_of_reach_points_to_rolling(line):
    assert "-n" in refusal(line)

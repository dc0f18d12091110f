from collections import Counter

import pytest

from fracas.core.dice.notation import parse
from fracas.core.dice.quick import QuickDice
from fracas.core.dice.sources import ScriptedDice, SeededDice
from fracas.core.errors import DiceError


def test_a_seed_gives_these_dice_for_ever():
    dice = SeededDice("7")
    assert dice.pool(5, 6, "test").faces == [5, 6, 6, 2, 5]
    dice.start_round(1)
    assert dice.pool(3, 6, "test").total == 8


def test_a_seed_is_text_in_its_composed_form():
    def faces(seed):
        return SeededDice(seed).pool(20, 20, "test").faces

    assert faces("e\u0301") == faces("\u00e9")
    assert faces("42") != faces("-42")


@pytest.mark.parametrize(
    ("faces", "says"), [([3], "too few.*Bo: attack"), ([3, 7], "cannot show 7.*Bo: attack")]
)
def test_scripted_dice_name_the_roll(faces, says):
    with pytest.raises(DiceError, match=says):
        ScriptedDice(faces).pool(2, 6, "attack", "Bo")


def test_one_allowance_of_dice_covers_every_roll_until_it_is_renewed():
    dice = SeededDice("1")
    dice.pool(600_000, 6, "first")
    with pytest.raises(DiceError, match="second needs more than the limit of 1,000,000"):
        dice.pool(600_000, 6, "second")


def test_a_roll_off_settles_the_highest_tie_first():
    dice = ScriptedDice([2, 5, 2, 5, 3, 3, 1, 4, 6, 1])
    assert dice.roll_off([(name, 0) for name in "abcd"], 6, "test").order == [3, 1, 0, 2]
    dice.finish()


@pytest.mark.parametrize("by_face", [False, True])
def test_quick_dice_follow_the_distribution(by_face):
    dice, expression = QuickDice("1"), parse("2d6+1")
    dice.start_fight(0)
    seen = Counter(dice.roll(expression, "test", "", by_face).total for _ in range(36_000))
    expected = {total + 1: 1000 * (6 - abs(total - 7)) for total in range(2, 13)}
    assert seen.keys() == expected.keys()
    # Chi-square with ten degrees of freedom, at one in a thousand.
    assert sum((seen[total] - count) ** 2 / count for total, count in expected.items()) < 29.6


def test_a_quick_tie_break_makes_every_order_as_likely():
    dice = QuickDice("1")
    dice.start_fight(0)
    orders = Counter(tuple(dice.break_tie("abc", 6, "tie").order) for _ in range(6000))
    assert len(orders) == 6 and all(900 < times < 1100 for times in orders.values())

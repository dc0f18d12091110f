"""Orders that are typed at a fighter's turn."""

import pytest

from mid_round import events, health, palladium, play, questions, statuses, tft
from support import answer, run

BOLT = {"kind": "spell", "cost": "2 st", "damage": "1d", "max_strength": 3}
SLEEP = {"kind": "spell", "cost": "1 st", "effect": {"unconscious": True}}
DRINK = {"kind": "item", "on": "self", "heal": 1}
MEND = {"kind": "item", "on": "ally", "heal": 2}
WARD = {"kind": "item", "on": "self", "effect": {"absorbs": 4}}
FIRST = {"dx": 16, "orders": "attack:Ann"}
"""A foe who strikes before the party."""


def defaults(ran):
    return [question.rpartition(" [")[2][:-2] for question in questions(ran) if "]?" in question]


def test_each_of_the_party_is_asked_in_its_place_and_the_foes_with_choose_all():
    tft(orc={"dx": 13})
    assert questions(play("", "", flags="--choose")) == [
        "Ann, adjDX 14 [attack:Orc]?",
        "Bo, adjDX 12 [attack:Rat]?",
    ]
    ran = run("play e.toml --fresh", "choose all\n\npass\n\npass\n\n")
    assert [question.split(",")[0] for question in questions(ran)] == ["Ann", "Orc", "Bo", "Rat"]


@pytest.mark.parametrize(
    ("sheet", "line", "later"),
    [
        ("attack", "rat 9", "attack:Rat"),
        ("attack, parry", "rat rear -1 9", "attack:Rat, parry"),
        ("attack:Rat", "-2 9", "attack:Rat"),
        ("attack", "attack rat block 9", "attack:Rat, block"),
        ("attack", "bolt rat x2 9 7", "bolt:Rat"),
        ("bolt, x3", "rat 9 7", "bolt:Rat, x3"),
        ("bolt, x3", "bolt x1 9 4", "bolt:Orc, x3"),
        ("attack:Rat", "drink", "attack:Rat"),
        ("attack:Rat", "bo 9", "attack:Rat"),
        ("attack:Rat", "attack:bo 9", "attack:Rat"),
        ("attack:Rat", "move", "attack:Rat"),
        ("attack:Rat", "ready", "attack:Rat"),
        ("attack", "defend", "defend"),
        ("attack", "random 9", "attack:random"),
    ],
)
def test_a_target_or_an_action_stands_and_a_qualifier_or_an_item_does_not(sheet, line, later):
    tft({"orders": sheet, "wounds": 1, "shield": 1, "actions": {"bolt": BOLT, "drink": DRINK}})
    play(line, "pass")
    assert defaults(play()) == [later]


def test_orders_for_one_round_do_not_come_to_stand_with_a_new_target():
    tft()
    run("play e.toml --ask --choose", "ann -2\n\nrat 9\npass\n")
    assert events("attack", "adj_dx") == [12]
    assert defaults(play()) == ["attack:Rat"]


def test_a_new_target_keeps_the_rest_of_a_plan():
    tft({"plan": ["attack", "defend"]})
    play("rat 9", "pass")
    assert (health(), defaults(play())) == ([20, 20, 20, 17], ["defend"])


def test_a_defender_may_attack_until_it_has_been_attacked():
    tft({"orders": "defend"}, orc={"orders": "attack:Ann"})
    ran = play("orc 9", "pass", "6", "t", flags="--ask-all --choose")
    assert "Orc attacks Ann, needs 6 or less (3d6)?" in questions(ran)
    assert "Ann changes its option" in ran.out
    tft({"orders": "defend"}, orc=FIRST)
    assert questions(play("20", flags="--ask-all --choose"))[1].startswith("Bo, adjDX")


def test_a_figure_that_has_parried_attacks_at_a_penalty_and_casts_nothing():
    tft({"orders": "parry", "actions": {"bolt": BOLT}}, orc=FIRST)
    ran = play("9", "9", "bolt", "defend", "orc", flags="--ask-all --choose")
    assert "Ann has tried to parry in this turn, and bolt goes with no other order." in ran.err
    assert "and defend goes with no other order." in ran.err
    assert questions(ran)[-1] == "Ann attacks Orc, needs 10 or less (3d6)?"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("bolt x3", "Ann cannot use bolt, since it has too little ST left."),
        ("mend", "Ann cannot use mend, since nobody that it would reach is hurt."),
        ("block", "block needs a shield"),
        ("attack, attack", "two attacks need two weapons"),
        ("rat 9", "Rat is dead: name another target."),
        ("ann", "Ann cannot be its own target"),
        ("dance", 'unknown order "dance"'),
        ("bo flee", "To order somebody, type: bo=flee"),
        pytest.param("orc" + " 9" * 500, "at most 1,000 characters", id="too long"),
        ("sheet", "finish the round first"),
        ("set ann st=3", "finish the round first"),
        ("enter cave", "finish the round first"),
    ],
)
def test_an_impossible_order_is_refused_and_the_question_is_asked_again(line, reason):
    tft({"st": 6, "actions": {"bolt": BOLT, "mend": MEND}}, rat={"wounds": 30})
    ran = play(line, "pass", "pass")
    assert reason in ran.err
    assert questions(ran)[:2] == 2 * ["Ann, adjDX 14 [attack:Orc]?"]
    assert (health(), events("attack", "actor")) == ([6, 20, 20, -10], [])


@pytest.mark.parametrize("line", ["rear", "rat rear 9"])
def test_a_qualifier_that_does_not_fit_a_spell_does_not_make_it_a_blow(line):
    tft({"actions": {"bolt": BOLT}, "orders": "bolt"})
    ran = play(line)
    assert "rear does not go with bolt" in ran.err
    assert defaults(ran) == 2 * ["bolt:Orc"]


def test_a_dead_members_number_is_not_taken_for_a_roll():
    tft(orc={"count": 3})
    run("hurt e.toml orc3 30")
    assert "Orc 3 is dead" in play("orc 3").err


def test_a_typed_order_reaches_a_sleeper_who_makes_no_defence_and_a_standing_one_does_not():
    tft({"actions": {"sleep": SLEEP}}, orc={"shield": 1, "orders": "block"})
    play("sleep orc 9", "orc 15")
    assert (events("attack", "adj_dx"), events("defense", "kind")) == ([16], [])
    assert health() == [19, 20, 18, 20]
    assert defaults(play("pass")) == ["sleep:Rat", "attack:Rat"]


def test_a_typed_order_may_strike_an_ally_or_heal_an_enemy():
    tft(bo={"actions": {"mend": MEND}}, orc={"wounds": 5})
    play("bo 9", "take", "mend orc")
    assert health() == [20, 17, 17, 20]


def test_a_typed_order_on_several_reaches_all_who_are_named():
    tft({"actions": {"bomb": {"kind": "item", "on": "enemies", "damage": 2}}})
    play("affect orc unconscious", "bomb orc+bo", "pass")
    assert health() == [20, 18, 18, 20]


def test_a_typed_order_renews_a_ward_that_a_standing_one_leaves():
    tft({"actions": {"ward": WARD}, "orders": "ward"})
    play("", "pass")
    assert "(sets ward aside" in questions(play("ward", "pass"))[0]
    assert events("affected", "effect") == ["ward"]


@pytest.mark.parametrize(("edition", "st", "left"), [("legacy", 6, 0), ("classic", 7, 1)])
def test_a_typed_spell_may_leave_its_caster_unconscious_but_not_dead(edition, st, left):
    caster = {"st": st, "actions": {"bolt": BOLT}, "orders": "bolt, x3"}
    tft(caster, edition=edition)
    assert defaults(play("bolt x3 9 12", "pass"))[0] == "attack:Orc"
    assert (health(), statuses()[0]) == ([left, 20, 8, 20], "unconscious")
    tft(caster, edition=edition)
    assert answer("use e.toml ann bolt,x3 --dice 3,3,3,1,1,1")["combatants"]["Ann"]["st"] == left
    tft(caster | {"st": st - 1}, edition=edition)
    assert "too little ST" in play("bolt x3").err
    assert "too little ST" in run("use e.toml ann bolt,x3").err


def test_somebody_else_is_ordered_with_an_equals_sign():
    tft()
    ran = play("bo=orc", "rat=flee", "9", "ann=defend", "ann=rear", "9")
    assert "Ann: defend, from the next turn" in ran.err
    assert "Ann does nothing more in this round" in ran.err
    assert (health(), statuses()[3]) == ([20, 20, 15, 20], "fled")
    assert defaults(play("")) == ["defend", "attack:Orc"]


def test_a_commands_name_wins_over_an_actions():
    tft({"actions": {"heal": MEND}}, bo={"wounds": 5})
    play("heal bo 1", "ann=heal", "pass")
    assert health()[1] == 18


def test_a_whole_name_wins_over_the_first_letters_of_an_order():
    tft({"actions": {"rattle": BOLT}})
    play("rat 9", "pass")
    assert health() == [20, 20, 20, 17]


def test_an_action_may_be_called_move():
    tft({"actions": {"move": BOLT}})
    play("move 9 4", "ready")
    assert health() == [18, 20, 16, 20]


def test_with_only_real_dice_an_order_at_the_first_roll_replaces_the_action():
    tft(
        {
            "actions": {"drink": DRINK | {"heal": "1d", "cost": "1 st"}},
            "orders": "drink",
            "wounds": 3,
        }
    )
    ran = play("rat", "dance", "9", "orc 9", flags="--ask")
    assert questions(ran) == [
        "Ann: drink healing (1d6)?",
        *2 * ["Ann attacks Rat, needs 14 or less (3d6)?"],
        "Bo attacks Rat, needs 12 or less (3d6)?",
    ]
    assert health() == [17, 20, 18, 17]


def test_a_later_roll_of_an_action_takes_no_order_and_no_ruling():
    tft({"weapon": "1d"})
    ran = play("9", "rat", "bo=flee", "hurt rat 1", "2", "16", flags="--ask")
    assert "An order waits for a fighter's turn" in ran.err
    assert "hurt works at a fighter's turn" in ran.err
    assert health() == [20, 20, 18, 20]


@pytest.mark.parametrize(
    ("edition", "damage", "typed", "wanted", "left"),
    [
        ("classic", "1d-2", "12", "3d6, before the -6", 14),
        ("legacy", "1d-2", "7", "3d6, before the -6", 14),
        ("legacy", "1d-2", "6 6 5", "3d6, before the -6", 9),
    ],
)
def test_a_strong_spell_asks_for_its_dice_at_once(edition, damage, typed, wanted, left):
    tft({"actions": {"bolt": BOLT | {"damage": damage}}}, edition=edition)
    assert questions(play("bolt x3 9", typed, "pass"))[1] == f"Ann: bolt damage on Orc ({wanted})?"
    assert health()[2] == left


def test_dice_that_each_count_as_at_least_nothing_are_asked_for_one_by_one_on_a_line():
    dart = {"kind": "spell", "damage": "1d6-2", "max_strength": 3}
    palladium({"attacks": 1, "actions": {"dart": dart}})
    assert "(3d6, each die" in questions(play("dart x3", "1 6 4"))[1]
    assert health()[1] == 50 - (0 + 4 + 2)


@pytest.mark.parametrize(
    ("sheet", "line", "later"),
    [
        ("strike", "post2 2", 3 * ["strike:Post 2"]),
        ("strike", "called-broad post1 -2 2", 3 * ["called-broad:Post 1"]),
        ("strike:Post 2", "drink", 3 * ["strike:Post 2"]),
        ("strike:Post 2", "move", 3 * ["strike:Post 2"]),
        ("strike, drink, strike", "post2 2", ["drink", "strike:Post 2", "strike:Post 2"]),
        ("strike:Post 2", "drink, called-broad:post1", 3 * ["called-broad:Post 1"]),
    ],
)
def test_in_palladium_a_choice_stands_for_the_later_attacks_and_rounds(sheet, line, later):
    palladium({"orders": sheet, "wounds": 9, "actions": {"drink": DRINK}})
    assert defaults(play(line, "pass", "pass", ""))[1:] == later


def test_in_palladium_a_new_attack_keeps_the_defence_and_a_new_defence_the_attack():
    palladium({"orders": "strike, dodge", "attacks": 2}, count=1, orders="strike")
    ran = play("called-broad 2", "12", "n", "entangle 2", "12", flags="--ask-all --choose")
    assert defaults(ran) == ["strike:Post", "dodge", "called-broad:Post", "entangle"]


def test_in_palladium_a_sleeper_neither_defends_nor_rolls_with_the_impact():
    palladium({"attacks": 1}, orders="pass", cornered=False)
    play("affect post1 unconscious", "post1 14 7", flags="--ask-all --choose-all")
    assert (health(), events("defense", "kind")) == ([50, 43, 50], [])


def test_in_palladium_a_breath_goes_first_or_not_at_all():
    palladium({"attacks": 2, "breath": "5", "breaths": 2})
    ran = play("rearm", "breath post2 14", "breath", "pass")
    assert "Ann cannot use rearm, since it has lost no weapon." in ran.err
    assert "Ann can breathe only with its first attack of a round." in ran.err
    assert health() == [50, 50, 45]


def test_in_palladium_an_order_for_one_with_no_attack_left_says_so():
    palladium()
    assert "but it has no attack left in this round" in play("post1=strike").err


@pytest.mark.parametrize("line", ["rat -3 15", "-3 15"])
def test_a_qualifier_at_a_turn_counts_for_both_shots(line):
    tft(
        {"orders": "bow, bow", "actions": {"bow": {"kind": "ranged", "damage": 1}}},
        edition="legacy",
    )
    play(line, "15", "pass")
    assert events("attack", "adj_dx") == [11, 11]


@pytest.mark.parametrize(
    ("before", "line", "adj_dx"),
    [
        ("attack orc rear", "rat", 14),
        ("attack orc rear", "orc", 18),
        ("attack orc -2", "orc -2", 12),
        ("attack orc -2", "rat", 12),
        ("attack orc -2", "-2", 10),
    ],
)
def test_a_new_target_drops_a_flank_and_its_own_bonus_replaces_the_old(before, line, adj_dx):
    tft()
    run("play e.toml --ask --choose", f"ann {before}\n\n{line} 9\npass\n")
    assert events("attack", "adj_dx") == [adj_dx]


def test_a_spell_may_be_cast_again_at_a_greater_strength():
    hex_ = {"kind": "spell", "effect": {"dx": "-@x"}, "max_strength": 3}
    tft({"actions": {"hex": hex_}})
    play("hex orc 9", "pass")
    play("hex orc x3 9", "pass")
    assert answer("show e.toml")["combatants"]["Orc"]["derived"]["adj_dx"] == 3

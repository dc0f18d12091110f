"""Commands that are typed in the middle of a round."""

import signal

import pytest

from mid_round import events, health, last_entry, palladium, play, questions, statuses, tft
from support import DUEL, FRACAS, answer, run, write
from terminal import Terminal


@pytest.mark.parametrize("flags", ["--ask --choose", "--ask"])
def test_a_ruling_counts_from_that_moment_and_the_log_has_it_in_its_place(flags):
    tft()
    ran = play("9", "affect bo dx=-4 --name smoke", "note thick smoke", "9", flags=flags)
    assert [event["type"] for event in last_entry()["events"]][3:] == [
        *("attack", "hits", "damage", "ruling", "affected", "note", "attack")
    ]
    assert (events("attack", "adj_dx"), health()) == ([14, 8], [20, 20, 17, 20])
    for text in (ran.out, run("log e.toml").out):
        assert text.count('GM rules "affect bo dx=-4 --name smoke"; Bo is under smoke') == 1
        assert text.count('Note: "thick smoke"') == 1
        assert text.count("Ann attacks Orc") == 1


@pytest.mark.parametrize(
    "line",
    [
        "hurt post 1 7",
        "hurt foes 2d6 + 1 --dice 1,2,3,4",
        "hurt ann 1d6 --seed 5",
        "hurt e.toml ann 3 --pool ppe",
        "heal party all",
        'affect post1,ann strike=-2 --name "ill luck"',
        "test ann poison 14 --hurt 2d6 --bonus 1 --dice 3,4,5",
        "remove post 2",
    ],
)
def test_a_ruling_does_what_the_command_does_between_rounds(line):
    palladium({"wounds": 5, "ppe": 9, "attacks": 1})
    run("play e.toml", f"{line}\n")
    between_rounds = answer("show e.toml")["combatants"]
    palladium({"wounds": 5, "ppe": 9, "attacks": 1})
    untouched = answer("show e.toml")["combatants"]
    play(line, "pass")
    assert untouched != answer("show e.toml")["combatants"] == between_rounds


@pytest.mark.parametrize("line", ["hurt ann 8", "affect ann unconscious", "remove ann"])
def test_the_question_passes_on_from_a_figure_that_can_no_longer_act(line):
    tft()
    assert questions(play(line, "pass"))[1].startswith("Bo, adjDX")
    assert events("attack", "actor") == []


def test_a_ruling_that_ends_the_fight_ends_the_round():
    palladium()
    assert len(questions(play("remove foes"))) == 1
    assert answer("show e.toml")["winner"] == "party"


def test_a_ruling_changes_the_order_of_those_whose_turn_has_not_come():
    tft()
    ran = play("affect ann,bo dx=-9", "pass", "", "pass", "", flags="--choose-all")
    assert [question.partition(" [")[0] for question in questions(ran)] == [
        *("Ann, adjDX 14", "Ann, adjDX 5", "Orc, adjDX 6", "Rat, adjDX 5", "Bo, adjDX 3")
    ]


def test_a_test_asks_for_the_players_dice_and_back_undoes_it_step_by_step():
    tft()
    ran = play("test ann,orc 3/DX --hurt 2", "15", "back", "back", "pass", "pass")
    turn = "Ann, adjDX 14 [attack:Orc]?"
    roll = "Ann: 3/DX roll, needs 14 or less (3d6)?"
    assert questions(ran)[:5] == [turn, roll, turn, roll, turn]
    assert "ST 20 -> 18" in ran.out
    assert health() == [20, 20, 20, 20]


def test_a_rulings_dice_are_logged_and_shift_none_of_the_rounds():
    def rolls(*rulings):
        palladium()
        play(*rulings, "", "", "", flags="--choose")
        return [(roll["label"], roll["faces"]) for roll in last_entry()["rolls"]]

    first, *rest = rolls("hurt ann 2d6", "hurt ann 1", "back")
    assert (first[0], rest) == ("Ann: damage", rolls())


@pytest.mark.parametrize("flags", ["--ask --choose", "--ask"])
@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("heal orc,rat 3", "Rat is dead"),
        ("hurt ogre 3", "nobody is called"),
        ("hurt orc", "missing argument"),
        ("hurt orc 1d6 --dice 1,2", "too many dice"),
        ("hurt orc 3 --json", "drop --json"),
        ("hurt orc 3 -o copy.toml", "drop --output"),
        ("hurt 'orc 3", "never closed"),
        ("test ann 3/DX --odds", "Odds of 3/DX"),
        ("hurt -h", "Usage"),
    ],
)
def test_a_slip_or_a_query_changes_nothing_and_is_no_answer(flags, line, reason):
    tft(orc={"wounds": 5}, rat={"wounds": 30})
    ran = play("9", line, "back", "16", "16", flags=flags)
    assert (ran.err + ran.out).count(reason) == 1
    first, second, *rest = questions(ran)
    assert rest == [second, first, second]
    assert (health(), events("ruling", "command")) == ([20, 20, 15, -10], [])


def test_show_roll_and_pick_work_at_any_question():
    tft({"weapon": "1d"})
    with open("e.toml", "a") as file:
        file.write('[tables]\nmood = ["grim"]\n')
    ran = play("hurt orc 5", "9", "show orc", "roll 1d1+6", "pick mood", "show ogre")
    assert questions(ran)[2:] == 5 * ["Ann: damage (1d6)?"]
    assert "Orc  ST 15/20; standing (reeling)\n       adjDX 4; weapon" in ran.out
    assert "1d1+6: [1]+6 = 7\ngrim" in ran.out
    assert 'nobody is called "ogre"' in ran.err


def test_tunnels_and_trolls_has_no_turns_and_so_no_rulings():
    write("e.toml", DUEL)
    assert "finish the round first" in play("hurt bo 1").err


def test_ctrl_c_loses_the_round_with_its_rulings_and_no_more():
    tft()
    with Terminal([FRACAS, "play", "e.toml", "--choose"]) as terminal:
        terminal.read(lambda: "Turn 1>" in terminal.text)
        terminal.type("\rremove rat\rpass\rpass\r\rhurt orc 4\r")
        terminal.read(lambda: "adjDX 14 [" in terminal.text.partition("ST 20 -> 16")[2])
        terminal.type("\x03")
        assert terminal.process.wait(60) == -signal.SIGINT
    assert (health(), statuses()[3]) == ([20, 20, 20, 20], "away")

"""A campaign's words at the prompt, and their completion."""

from pathlib import Path

import pytest

from fracas.cli.commands.play.completion import completions
from fracas.cli.commands.play.session import Session

from campaigns import do, each, edit, sheet, sheets, start
from support import answer, refusal, run, write


def play(*lines, flags="h.toml --seed 1"):
    ran = run(f"play {flags}", "".join(f"{line}\n" for line in lines))
    assert ran.code == 0
    return ran


def test_values_and_notes_need_no_quotes():
    start()
    ran = play(
        "add party O'Neil mr=3 notes=it's - fine  # a comment",
        'set ann weapon=great sword 6d notes="a b=c"',
        "note it's \"odd # really --json",
        "give o'neil 2d6 + 1 gold",
    )
    assert "error" not in ran.err
    party = sheets(do("show"))
    assert (party["Ann"]["weapon"], party["Ann"]["notes"]) == ("great sword 6d", "a b=c")
    assert party["O'Neil"]["notes"] == "it's - fine"
    assert do("log")["log"][2]["events"][0]["note"] == "it's \"odd # really --json"


@pytest.mark.parametrize(("name", "word"), [("Seth", "set"), ("Noter", "note"), ("Adder", "add")])
def test_a_commands_name_beats_the_first_letters_of_a_fighter(name, word):
    start()
    edit("h.toml", lambda it: it.update(foes=[sheet("tnt", name, 99)]))
    play(f"{word} flee", "")
    assert each("status", do("show"))[name] == "standing"
    play(f"{word}=flee", "")
    assert each("status", do("show"))[name] == "fled"


def test_a_command_is_not_taken_for_an_order():
    start()
    edit("h.toml", lambda it: it.update(foes=[sheet("tnt", it, 9) for it in ("Seth", "Adder")]))
    play("set seth con=5", "add wolf")
    assert list(each("health", do("show")).items())[2:] == [("Seth", 5), ("Adder", 9), ("Wolf", 9)]


def test_a_fight_that_is_reopened_gets_a_verdict_again():
    start("tnt", "enter cave")
    assert play("remove rat", "add rat", "hurt rat 99").out.count("The party wins") == 2


def test_a_rooms_warning_is_printed_once():
    start("palladium")
    edit("cave.toml", lambda it: it["foes"][0].update(bonuses="sees in the dark"))
    assert play("enter cave").err.count("dropped-bonus") == 1


def test_a_switch_at_a_question_is_told_where_it_works():
    start("tft", "enter cave")
    assert "finish the round first: ask works" in play("ask on", "", "ask off").err


def test_with_no_file_it_goes_on_with_the_folders_campaign():
    start("tnt")
    assert "this folder has no campaign" in refusal("play")
    do("enter cave")
    assert play(flags="").out.startswith("The cave\n")
    answer("leave pit.toml")
    assert play(flags="").out.startswith("The cave\n")
    write("others.toml", {"system": "tnt", "party": [sheet("tnt", "Di", 9)]})
    answer("leave others.toml")
    assert "several campaigns: give h.toml, others.toml or pit.toml" in refusal("play")


def test_next_is_refused_with_the_line_to_type():
    start()
    assert "type: enter cave" in play("next cave").err
    assert not list(Path().glob("*.state.toml"))


@pytest.mark.parametrize(("rats", "winner"), [("con=1 adds=-99", "party"), ("adds=12", None)])
def test_fight_plays_on_to_the_end_or_until_one_of_the_party_falls(rats, winner):
    start("tnt", "enter cave", f"set rat {rats}", "set ann con=500", "set bo con=40")
    play("fight")
    shown = do("show")
    assert shown["winner"] == winner
    assert (each("status", shown)["Bo"] == "standing") == (winner == "party")


def test_ask_and_choose_are_switched_on_and_off():
    start("tnt", "enter cave", "set rat con=99", "set party con=99")
    ran = play("ask on", "choose on", "choose off", "", "6 6", "1 1", "ask off", "", "ask me")
    rounds = [entry["rolls"] for entry in do("log")["log"] if entry["command"] == "round"]
    assert ([roll["faces"] for roll in rounds[0][:2]], len(rounds)) == ([[6, 6], [1, 1]], 2)
    assert "type ask on, ask all or ask off" in ran.err


def test_the_example_adventure_is_copied_whole_and_can_be_played():
    assert "fracas play" in run("examples barrow").err
    assert run("check barrow --strict").code == 0
    lines = ("enter gate", "add wanderers", "pick loot", "enter hall", "enter tomb", "fight")
    ran = play(*lines, flags="barrow/heroes.toml --seed 1")
    assert ("error" in ran.err, "warning" in ran.err) == (False, False)
    assert "barrow exists, and is left as it is" in refusal("examples barrow")


@pytest.mark.parametrize(
    ("line", "offers"),
    [
        ("enter ", ["cave", "lair", "pit"]),
        ("enter @cr", ["@crypt"]),
        ("add w", ["Wolf", "wanderers"]),
        ("add p", ["party"]),
        ("add party 1d4 i", ["Imp"]),
        ("add Cook n", ["natural_weapons=", "notes="]),
        ("remove ann,b", ["ann,Bo"]),
        ("set r", ["rules"]),
        ("set rules ed", ["edition="]),
        ("set rules.ed", ["rules.edition="]),
        ("set a st=3 pools.a", ["pools.arrow="]),
        ("set party we", ["weapon="]),
        ("set foes ", []),
        ("give ann,b", ["ann,Bo"]),
        ("give bo 3 ", ["gold", "xp", "arrow", "potion"]),
        ("order party dr", ["drink"]),
        ("use ann ", ["drink"]),
        ("use bo ", []),
        ("pick ", ["wanderers"]),
        ("log a", ["all"]),
        ("rest ", []),
        ("note a", []),
        ("leave --se", ["--seed"]),
        ("roster --o", ["--output"]),
    ],
)
def test_completion_is_the_same_in_the_shell_and_at_the_prompt(line, offers):
    start("tnt", "leave")
    name, _, rest = line.partition(" ")
    assert run(["_complete", f"fracas {name} h.toml {rest}"]).out.splitlines()[1:] == offers
    assert at_the_prompt(line) == offers


@pytest.mark.parametrize(
    ("line", "offers"),
    [("ask o", ["on", "off"]), ("enter c", ["cave"]), ("re", ["reset", "remove", "rest"])],
)
def test_completion_of_the_prompts_own_words(line, offers):
    start("tnt", "leave")
    assert at_the_prompt(line) == offers


@pytest.mark.parametrize(
    "line", ["ann attack:t", "ann attack t", "ann attack :t", "ann parry ,attack t"]
)
def test_a_target_completes_after_a_colon_or_a_space(line):
    start("tft", "enter lair")
    assert [it.removeprefix("attack:") for it in at_the_prompt(line)] == ["Troll"]
    assert "attack:Troll" in play(line).out


def at_the_prompt(line):
    session = Session(None)
    session.open("h.toml", None, fresh=False)
    return [word for _, word in completions(session, line)]


@pytest.mark.parametrize("line", ["play h.toml --ask", "round h.toml --ask -w"])
def test_a_pick_at_a_question_does_not_stop_the_round_from_being_saved(line):
    start("tnt", "enter lair")
    enter = "\n" if line.startswith("play") else ""
    ran = run(line, f"{enter}pick wanderers\n" + "\n" * 2)
    assert ("wanderers: [" in ran.out + ran.err, "not saved" in ran.err) == (True, False)
    assert do("show")["round"] == 1

"""A campaign's history, log and roster, and the text that it holds."""

import json
import re
import tomllib
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from campaigns import GAMES, SAVED, do, each, edit, in_the_shell, refused, said, sheets, start
from support import answer, run, write


def test_undo_takes_back_several_steps_and_forgets_the_visit():
    start("tnt", "enter cave", "hurt rat 1", "enter lair", "note x")
    assert "only 4 steps can be undone" in refused("undo 5")
    assert "Undone: hurt, enter and note." in said("undo 3")
    assert "The lair for the first time" in said("enter lair")


@pytest.mark.parametrize("line", ["reset", "round -w --fresh", "leave --fresh"])
def test_a_restart_is_of_the_present_fight_and_lists_what_it_takes_back(line):
    start("tnt", "give ann 1 gold", "enter cave", "give ann 10 gold", "add wolf", "add party asp")
    do("set bo con=30")
    assert "takes back give ann 10 gold; add; add party asp; set bo con=30." in said(line)
    shown = do("show")
    assert (each("gold", shown), list(sheets(shown))) == ({"Ann": 6}, ["Ann", "Bo"])
    assert each("gold", do("undo")) == {"Ann": 16}


def test_the_log_is_told_under_the_rooms_titles():
    start("tnt", "enter cave", "note The rats begged.", "enter lair", "hurt ann 1")
    assert re.findall("^#.*", said("log --markdown"), re.MULTILINE) == [
        *("# Heroes", "## The cave", "### Enter", "### Note"),
        *("## The lair", "### Enter", "### Hurt"),
    ]
    assert "begged" not in run("play h.toml", "log\n").out
    assert "== The cave ==" in run("play h.toml", "log all\n").out


def test_an_order_stands_and_is_no_step():
    start("tnt", "enter cave")
    assert do("order rat 2 pass")["orders"] == {"Rat 2": "pass"}
    assert do("round -w")["encounter"]["state"]["combatants"][-1]["ordered"] == ["pass"]
    assert [entry["command"] for entry in do("log")["log"]] == ["enter", "round"]


def test_batch_answers_each_command():
    start()
    lines = ["enter cave", "add wolf", "remove wolf", "set ann st=3", "give ann 1 xp", "enter"]
    lines += ["order ann pass", "leave", "rest 1h", "note x", "roster", "undo 2", "add zed"]
    ran = run("batch", "\n".join(json.dumps(in_the_shell(line)) for line in lines))
    *answers, slip = map(json.loads, ran.out.splitlines())
    assert [it["command"] for it in answers] == [line.split()[0] for line in lines[:-1]]
    assert all(it["text"] for it in answers)
    assert '"zed"' in slip["error"]["message"]


@pytest.mark.parametrize("game", GAMES)
def test_a_copy_is_self_contained(game):
    played = start(game, "enter lair", "add imp", "give ann 2 ropes", "round -o copy.toml")
    for file in ("h.toml", "beasts.toml", "lair.toml"):
        Path(file).unlink()
    assert each("health", answer("show copy.toml")) == each("health", played)


@pytest.mark.parametrize("game", GAMES)
def test_the_roster_is_the_living_party_rested_with_its_rewards(game):
    start(game, "enter lair", "add party 3 wolf", "hurt wolf2 99", "hurt bo 99", "hurt ann 3")
    do("give ann 70 xp", "give ann 9 gold", "hurt ann 2 --pool arrow", "hurt ann 1 --pool potion")
    do("set rules rest.potion=1/1d", "set cy orders=flee", "remove cy")
    assert "fracas play new.toml" in said("roster -o new.toml")
    assert run("check new.toml --strict").code == 0
    new = answer("show new.toml")
    assert each("health", new) == {"Ann": 20, "Cy": 10, "Wolf 1": 9, "Wolf 3": 9}
    ann, cy = new["combatants"]["Ann"], sheets(new)["Cy"]
    assert (ann["xp"], ann["gold"], ann["pools"]) == (70, 14, {"arrow": 4, "potion": 1})
    assert (cy["orders"], cy["away"], "arrives" in cy) == (["flee"], True, False)
    assert new["encounter"]["rules"] == {"rest": {"potion": "1/1d"}}
    assert answer("add new.toml asp")["added"] == ["Asp"]


@pytest.mark.parametrize(
    ("slip", "output", "why"),
    [
        (lambda: Path("beasts.toml").unlink(), "new.toml", "is missing or has an error"),
        (lambda: write("beasts.toml", "foes = ["), "new.toml", "is missing or has an error"),
        (lambda: Path("far").mkdir(), "far/new.toml", "not in the same folder as h.toml"),
    ],
    ids=["lost", "damaged", "another folder"],
)
def test_a_roster_leaves_out_a_bestiary_that_it_could_not_open(slip, output, why):
    start("tnt", "give ann 9 gold")
    slip()
    assert re.search(f"leaves out `bestiary`.*{why}", said(f"roster -o {output}"))
    assert run(f"check {output} --strict").code == 0
    assert answer(f"show {output}")["combatants"]["Ann"]["gold"] == 14


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("roster -o h.toml --force", "never written to: choose another name"),
        ("roster -o beasts.toml --force", "never written to: choose another name"),
        ("roster -o cave.toml", "exists: add --force"),
        ("roster -o old.toml", "would go on from the old saved fight"),
        ("note " + "x" * 10_001, "from 1 to 10,000 characters"),
        ("note \udc80", "is not valid Unicode text"),
        ("add a\x1b[2J mr=3", "holds a control character (U+001B)"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_slips(line, message):
    start("tnt", "note " + "x" * 10_000)
    write("old.state.toml", "")
    assert message in refused(line)


def test_notes_rows_and_names_stay_text():
    odd = "<b>*x*[a](b)\x1b[2J\x9b\u202e\x07"
    start()
    edit("h.toml", lambda it: it["tables"].update(odd=[f"Wolf notes={odd}"]))
    edit("cave.toml", lambda it: it.update(title=odd, notes=odd))
    write("odd\x9b.toml", {"system": "tnt", "title": "A room"})
    lines = ["enter cave", f"note {odd}", "add odd", f"set ann notes={odd}", "pick odd"]
    lines += ["give ann 1 <i>*y*", "enter", "log", "log --markdown", "roster", "reset"]
    printed = {line: said(line) for line in lines}
    printed["play"] = run("play h.toml", "undo\nlog all\n").out
    printed["tab"] = run(["_complete", "fracas enter h.toml "]).out
    assert not re.search("[\x1b\x9b\u202e\x07]", "".join(printed.values()))
    assert tomllib.loads(run("roster h.toml").out)["party"][0]["notes"] == odd
    tokens = MarkdownIt().parse(printed["log --markdown"])
    kinds = {it.type for token in tokens for it in token.children or ()}
    assert kinds == {"text", "strong_open", "strong_close"}


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ('room = "lair.toml"', "room = 3", "show", "room must be text"),
        ('room = "lair.toml"', 'room = "\\u0000"', "show", "not a possible name for a file"),
        ("key = [", "key = [1, ", "show", "is damaged or too new"),
        ('name = "Cy"', "nome = 1", "show", "nome"),
        ("rooms = '''\n", "rooms = '''\nAAAA\n", "enter cave", "line 1 under rooms"),
        ("[end]", "", "leave", "the rewards, the changes to sheets"),
    ],
)
def test_a_damaged_campaign_gets_a_message(old, new, line, message):
    start("tnt", "enter cave", "enter lair", "set ann con=30")
    assert old in SAVED.read_text()
    SAVED.write_text(SAVED.read_text().replace(old, new))
    assert message in refused(line)

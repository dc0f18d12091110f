import tomllib
from pathlib import Path

import pytest
import tomli_w
from markdown_it import MarkdownIt

from support import DUEL, answer, refusal, run, write

SAVED = Path("e.state.toml")
STURDY = DUEL | {"party": [DUEL["party"][0] | {"armor": 55}]}


@pytest.fixture(autouse=True)
def _duel():
    write("e.toml", STURDY)


def logged():
    return [(entry["command"], entry["round"]) for entry in answer("log e.toml")["log"]]


def test_it_has_what_was_written_and_not_undone():
    assert logged() == []
    answer("test e.toml bo L1 lk")
    hurt, played = answer("hurt e.toml gob 1d6"), answer("tnt round e.toml -w")
    answer("round e.toml")
    answer("hurt e.toml bo 1 -o copy.toml")
    for entry, done in zip(answer("log e.toml")["log"], (hurt, played), strict=True):
        assert all(entry[key] == done[key] for key in ("round", "events", "rolls", "seed"))
    before, last = logged(), answer("fight e.toml -w")["rounds"]
    assert before == [("hurt", 0), ("round", 1)]
    assert logged() == before + [("fight", number) for number in range(2, last + 1)]
    answer("undo e.toml")
    assert logged() == before


def test_reset_and_fresh_are_writes_like_any_other():
    for line in ("round e.toml -w", "reset e.toml", "round e.toml -w", "round e.toml -w --fresh"):
        answer(line)
    assert logged() == [("round", 1), ("reset", 0), ("round", 1), ("round", 1)]
    assert [it["fresh"] for it in answer("log e.toml")["log"]] == [False, False, False, True]
    text = run("log e.toml").out
    assert "\nBack at the start\n" in text
    assert "\nRound 1, starting afresh" in text


def test_it_outlives_the_undo_history():
    for _ in range(35):
        answer("hurt e.toml bo 1")
    for _ in range(30):
        answer("undo e.toml")
    assert "nothing to undo" in refusal("undo e.toml")
    assert len(logged()) == 5


def test_the_text_has_the_dice_and_the_verdict():
    answer("hurt e.toml foes 6d6 --dice 6,6,6,6,6,6,6,6,6,6,6,5")
    assert run("log e.toml").out.splitlines() == [
        "Duel",
        "",
        "Before the fight: hurt",
        "  Goblin 1  [6 6 6 6 6 6] = 36 damage: MR 30 -> 0",
        "  Goblin 1  is dead",
        "  Goblin 2  [6 6 6 6 6 5] = 35 damage: MR 30 -> 0",
        "  Goblin 2  is dead",
        "The party wins. Adventure points: Bo 60.",
    ]


@pytest.mark.parametrize(
    "name",
    [
        "*Bo* _the_ `bold`",
        "<b>Bo</b> &amp; \\",
        "[1](x) ![a](b) [c][1]",
        "~~Bo~~ | #",
        "http://a.example www.a.example a@b.example",
        "1. '''Bo'''",
    ],
)
def test_names_stay_text_in_markdown(name):
    write("e.toml", STURDY | {"title": name, "party": [STURDY["party"][0] | {"name": name}]})
    answer(["affect", "e.toml", "party", "--name", name])
    markdown = run("log e.toml --markdown").out
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(markdown)
    lines = [token.children for token in tokens if token.type == "inline"]
    assert ["".join(it.content for it in line) for line in lines] == [
        name,
        "Before the fight: affect",
        f"{name}: is under {name} until it is ended",
    ]
    assert [it.type for line in lines for it in line if it.type != "text"] == [
        "strong_open",
        "strong_close",
    ]
    assert not any(link in markdown for link in ("http:", "www.", "a@b"))


@pytest.mark.parametrize(
    "saved_again",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: tomli_w.dumps(tomllib.loads(text)).encode(),
    ],
)
def test_it_survives_an_editor(saved_again):
    for _ in range(2):
        answer("round e.toml -w")
    SAVED.write_bytes(saved_again(SAVED.read_text()))
    answer("hurt e.toml bo 1")
    assert logged() == [("round", 1), ("round", 2), ("hurt", 2)]
    assert [answer("undo e.toml")["round"] for _ in range(3)] == [2, 1, 0]


def test_a_log_past_the_size_of_any_other_file_still_opens():
    answer("round e.toml -w")
    text = SAVED.read_text()
    line = tomllib.loads(text)["log"]
    SAVED.write_text(text.replace(line, line * (5_000_000 // len(line))))
    assert answer("round e.toml -w")["round"] == 2
    assert SAVED.stat().st_size > 4 * 1024 * 1024


@pytest.mark.parametrize("command", ["log", "undo"])
def test_a_damaged_line_stops_only_what_reads_it(command):
    answer("hurt e.toml bo 1")
    text = SAVED.read_text()
    line = tomllib.loads(text)[command]
    SAVED.write_text(text.replace(line, line[:20] + line[24:]))
    assert "damaged" in refusal(f"{command} e.toml")
    assert answer("round e.toml -w")["round"] == 1

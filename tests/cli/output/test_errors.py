"""Errors that a program can act on."""

import json

import pytest

from campaigns import do, start
from support import answer, refusal, run, write


@pytest.mark.parametrize(
    ("line", "unknown", "choice"),
    [
        ("hurt h.toml zed 1", "name", "Ann"),
        ("give h.toml zed 1 gold", "name", "Ann"),
        ("add h.toml owlbear", "name", "Wolf"),
        ("add h.toml Cy from=cave.toml", "name", "Rat"),
        ("order h.toml ann fight:zed", None, None),
        ("round @ford --do brannoc=called-shot:zed", "name", "Brannoc"),
        ("show h.toml --set zed.con=1", "name", "Bo"),
        ("order h.toml ann dance", "order", "drink"),
        ("use h.toml ann dance", "order", "drink"),
        ("round @ford --do brannoc=dance", "order", "parry"),
        ("set h.toml ann orders=dance", "order", "parry"),
        ("enter h.toml attic", "room", "cave"),
        ("pick h.toml loot", "table", "wanderers"),
        ("rest h.toml 1h --check loot", "table", "wanderers"),
        ("set h.toml ann armr=1", "key", "armor"),
        ("set h.toml rules spit=true", "key", "spite"),
        ("add h.toml Imp armr=1", "key", "armor"),
        ("affect h.toml ann armr=1", "key", "armor"),
        ("show h.toml --set ann.armr=1", "key", "armor"),
        ("show bad.toml", "key", "armor"),
        ("tft parry --parries 2", "flag", "--before"),
        ("roll 2d6 -x", "flag", "-q"),
        ("frobnicate", "command", "hurt"),
        ("tnt dodge", "command", "soak"),
        ("roll 1d0", None, None),
    ],
)
def test_batch_and_json_give_the_same_error_with_what_is_unknown(line, unknown, choice):
    start()
    write("bad.toml", {"system": "tnt", "foes": [{"name": "Orc", "mr": 9, "armr": 1}]})
    in_batch = json.loads(run("batch", line).out)
    on_stderr = json.loads(refusal(f"{line} --json").splitlines()[-1])
    assert in_batch["error"] == {"line": 1, **on_stderr["error"]}
    assert refusal(line).endswith(on_stderr["text"] + "\n")
    assert on_stderr["error"].get("unknown") == unknown
    assert choice in on_stderr["error"].get("choices", [None])


def test_first_letters_that_fit_several_give_those_as_the_choices():
    start("tnt", "add Anvil mr=9")
    assert json.loads(run("batch", "hurt h.toml an 1").out)["error"]["choices"] == ["Ann", "Anvil"]


def test_a_players_words_do_not_ask_for_json():
    assert refusal("note gone.toml -- --json").startswith("fracas: error: ")


def test_the_last_entries_of_the_log():
    start()
    do("note one", "note two", "note three")
    assert answer("log h.toml --last 2")["log"] == answer("log h.toml")["log"][1:]
    assert len(answer("log h.toml --last 9")["log"]) == 3
    assert "two" not in run("log h.toml --last 1").out

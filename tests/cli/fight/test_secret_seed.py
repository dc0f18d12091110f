"""A saved game's seed tells its coming dice, so no text shows it."""

import json
import re
import shutil
import tomllib
from pathlib import Path

import pytest

from support import DUEL, ROOT, answer, run, write

SECRET = "swordfish"
LONG = "[0-9a-f]{32}"


@pytest.fixture(autouse=True)
def _duel():
    hero = DUEL["party"][0] | {"armor": 55}
    write("e.toml", DUEL | {"party": [hero], "tables": {"loot": ["gold", "gems"]}})
    write("cave.toml", {"system": "tnt", "foes": [{"name": "Imp", "mr": "2d6"}]})


def saved_seed(name="e.state.toml"):
    return tomllib.loads(Path(name).read_text())["now"]["state"]["seed"]


@pytest.mark.parametrize("flag", ["", f"--seed {SECRET}"])
@pytest.mark.parametrize(
    "line",
    [
        *("round e.toml", "round e.toml -w", "fight e.toml", "round e.toml -w --fresh"),
        *("round e.toml -o copy.toml", "hurt e.toml bo 1d6", "test e.toml bo L1 lk"),
        *("test e.toml bo L1 lk -w", "enter e.toml cave --again", "give e.toml bo 1d6 gold"),
        *("simulate e.toml -n 9", "advise e.toml bo -n 9", "sweep e.toml bo.con=5,9 -n 9"),
        "pick e.toml loot",
    ],
)
def test_no_text_shows_the_seed_of_a_saved_game(line, flag):
    run(f"round e.toml -w --seed {SECRET}")
    ran = run(f"{line} {flag}")
    assert ran.code == 0
    Path("copy.toml").unlink(missing_ok=True)
    batched = run("batch", f"{line} {flag}").json
    later = [run(f"{command} e.toml") for command in ("show", "log", "log --markdown", "undo")]
    texts = [batched["text"], *batched.get("notes", ())]
    texts += [done.out + done.err for done in (ran, *later)]
    assert not re.search(f"{SECRET}|{LONG}", "".join(texts))


@pytest.mark.parametrize(
    "line", ["round e.toml -w", "fight e.toml -o copy.toml", "hurt e.toml bo 1d6"]
)
def test_the_first_write_hides_a_seed_of_128_bits_that_json_has(line):
    found = run("batch", line).json
    assert re.fullmatch(LONG, found["seed"])
    assert "seed" not in found["text"]


def test_a_chosen_seed_is_saved_whole_and_replays_the_round():
    first = answer("round e.toml -w")
    assert saved_seed() == first["seed"] == answer("log e.toml")["log"][0]["seed"]
    assert answer(f"round e.toml --fresh --seed {first['seed']}")["rolls"] == first["rolls"]


def test_a_fight_that_goes_on_from_json_has_a_long_and_hidden_seed():
    first = run("round e.toml --json").out
    assert re.fullmatch(LONG, json.loads(first)["seed"])
    assert "seed" not in run("round -", first).out


def test_a_new_seed_replaces_one_that_was_posted():
    run("round e.toml -w --seed posted")
    run(f"round e.toml -w --seed {SECRET}")
    assert (saved_seed(), answer("round e.toml")["seed"]) == (SECRET, SECRET)


@pytest.mark.parametrize("line", ["round e.toml", "test e.toml bo L1 lk", "simulate e.toml -n 9"])
def test_a_run_with_no_saved_game_prints_a_short_seed_that_repeats_it(line):
    printed = run(line).out
    [seed] = re.findall(r"\(seed ([0-9a-f]{8})\)", printed)
    assert run(f"{line} --seed {seed}").out == printed


def test_play_shows_the_seed_in_no_result_and_no_error():
    lines = ["simulate -n 9", "roll 2d6 --dice", "tnt attack --weapon", "simulate --set", ""]
    lines += ["advise bo -n 9", "hurt bo 1d6", "enter cave", "pick loot", "sr 9", "log all"]
    ran = run(f"play e.toml --seed {SECRET}", "\n".join(lines))
    assert ("9 fights" in ran.out, ran.err.count("error:")) == (True, 3)
    assert SECRET not in ran.out + ran.err


@pytest.mark.parametrize("typed", ["\n", "hurt bo 1d6\n", "\nreset\n\n"])
def test_play_chooses_a_seed_of_128_bits(typed):
    ran = run("play e.toml", typed)
    assert re.fullmatch(LONG, saved_seed())
    assert "seed" not in ran.out + ran.err


@pytest.mark.parametrize("format", [2, 3])
def test_the_log_of_an_earlier_release_is_printed_without_its_seeds(format):
    shutil.copytree(ROOT / f"tests/fixtures/format-{format}", "old")
    files = [str(path).replace(".state", "") for path in Path("old").rglob("*.state.toml")]
    assert any(entry["seed"] for file in files for entry in answer(["log", file])["log"])
    assert not any("seed" in run(["log", file]).out for file in files)

import errno
import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from fracas.cli.fight.saving.fight_file import FightFile
from fracas.core.errors import FracasError

from support import DUEL as SHORT_DUEL
from support import FRACAS, ROOT, answer, refusal, run, subset, write

SAVED = Path("e.state.toml")
# Bo outlasts two rounds, whatever the dice.
DUEL = SHORT_DUEL | {"party": [SHORT_DUEL["party"][0] | {"armor": 55}]}


@pytest.fixture(autouse=True)
def _duel():
    write("e.toml", DUEL)


def health(line="show e.toml"):
    return {name: each["health"] for name, each in answer(line)["combatants"].items()}


def test_a_saved_fight_goes_on_and_the_gms_file_is_untouched():
    typed = Path("e.toml").read_bytes()
    first = answer("round e.toml -w")
    assert "e.state.toml" in run("show e.toml").err
    assert answer("round e.toml")["round"] == 2
    assert answer("round e.toml")["seed"] == first["seed"]
    assert answer("round e.toml --fresh")["round"] == 1
    assert "never written" in refusal("round e.toml -o e.toml --force")
    assert Path("e.toml").read_bytes() == typed


def test_undo_does_not_reroll_and_reset_can_be_undone():
    first = answer("round e.toml -w")
    assert answer("undo e.toml")["round"] == 0
    assert answer("round e.toml -w")["rolls"] == first["rolls"]
    assert health("reset e.toml")["Bo"] == 40
    assert answer("round e.toml")["seed"] != first["seed"]
    assert health("undo e.toml")["Bo"] == first["combatants"]["Bo"]["con"]


def test_twenty_writes_can_be_undone():
    for _ in range(20):
        run("hurt e.toml bo 1")
    assert [health("undo e.toml")["Bo"] for _ in range(20)] == list(range(21, 41))
    assert "nothing to undo" in refusal("undo e.toml")


def test_healing_stops_at_the_sheet_and_does_not_raise_the_dead():
    write("e.toml", DUEL | {"party": [DUEL["party"][0] | {"wounds": 5}]})
    assert answer("hurt e.toml bo 36")["winner"] == "foes"
    assert (health("heal e.toml bo 99")["Bo"], answer("show e.toml")["winner"]) == (40, None)
    assert health("hurt e.toml bo 1")["Bo"] == 39
    run("hurt e.toml gob2 99")
    assert "dead" in refusal("heal e.toml gob2 99")


def test_sheets_can_change_between_rounds():
    run("hurt e.toml gob2 5")
    run("hurt e.toml bo 5")
    write("e.toml", DUEL | {"foes": [{"name": "GOBLIN", "count": 3, "mr": 20}]})
    assert list(health().values()) == [35, 20, 15, 20]
    write("e.toml", DUEL | {"foes": [{"name": "Imp", "mr": 20}]})
    assert "Goblin 2" in run("hurt e.toml imp 1").err
    write("e.toml", DUEL)
    assert health()["Goblin 2"] == 25


def test_a_party_that_moves_on_drops_its_old_targets_and_its_flight():
    write("e.toml", DUEL | {"party": [DUEL["party"][0] | {"orders": "called-shot:Goblin"}]})
    write("b.toml", {"system": "tnt", "foes": [{"name": "Imp", "mr": 5}]})
    run("round e.toml -w --do bo=flee")
    events = answer("round b.toml --party e.toml")["events"]
    assert [event["target"] for event in events if event["type"] == "shot"] == ["Imp"]


def test_a_copy_is_self_contained_and_replaces_nothing_unasked():
    write("room.toml", {"system": "tnt", "party": "e.toml", "foes": "e.toml"})
    played = health("round room.toml -o copy.toml")
    assert "--force" in refusal("round room.toml -o copy.toml")
    os.remove("e.toml")
    assert health("show copy.toml") == played
    assert answer("round copy.toml -o copy.toml --force")["round"] == 2
    assert answer("show copy.toml --fresh")["round"] == 0


def test_a_new_file_is_not_put_under_an_old_saved_fight():
    run("hurt e.toml bo 1")
    os.remove("e.toml")
    assert "e.state.toml" in refusal("new tnt e.toml")
    assert "e.state.toml" in refusal("round @ford -o e.toml")
    assert "folder" in refusal("round @ford --ask -o nowhere/e.toml")


def test_a_saved_fight_cut_short_anywhere_is_refused_and_left_alone():
    run("round e.toml -w")
    whole = SAVED.read_bytes()
    for length in range(0, len(whole) - 2, 7):
        SAVED.write_bytes(whole[:length])
        assert "e.state.toml" in refusal("round e.toml -w --fresh")
        assert SAVED.read_bytes() == whole[:length]


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [("format = 4", "format = 5", "newer"), ("damage = 1", 'damage = "x"', "damage")],
)
def test_a_newer_or_damaged_saved_fight_is_refused(old, new, says):
    run("hurt e.toml bo 1")
    SAVED.write_text(SAVED.read_text().replace(old, new))
    assert says in refusal("show e.toml")
    assert says in refusal("round e.toml -w --fresh")
    assert new in SAVED.read_text()


@pytest.mark.parametrize("failing", ["fsync", "replace"])
@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS])
def test_a_full_or_read_only_disk_loses_nothing(failing, number, monkeypatch):
    run("hurt e.toml bo 1")
    before = SAVED.read_bytes()

    def fail(*_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(os, failing, fail)
    assert os.strerror(number).lower() in refusal("round e.toml -w")
    assert SAVED.read_bytes() == before
    assert sorted(os.listdir()) == ["e.state.toml", "e.toml"]


@pytest.mark.skipif(os.name != "posix", reason="needs a file size limit")
def test_a_write_that_the_system_cuts_short_loses_nothing():
    import resource

    run("hurt e.toml bo 1")
    done = subprocess.run(
        [FRACAS, "hurt", "e.toml", "bo", "1"],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert (done.returncode, health()["Bo"]) == (2, 39)


@pytest.mark.parametrize(("call", "left"), [("fsync", 39), ("replace", 39), ("unlink", 34)])
def test_a_kill_at_any_step_of_a_write_leaves_a_whole_fight(call, left):
    run("hurt e.toml bo 1")
    script = (
        f"import os; from fracas.cli.main import main; os.{call} = lambda *_: os._exit(9); main()"
    )
    killed = subprocess.run([sys.executable, "-c", script, "hurt", "e.toml", "bo", "5"])
    assert (killed.returncode, health()["Bo"]) == (9, left)
    assert health("hurt e.toml bo 1")["Bo"] == left - 1
    assert sorted(os.listdir()) == ["e.state.toml", "e.toml"]


def test_writers_that_race_all_count():
    Path("lines").write_text("hurt e.toml bo 1\n" * 8)
    racers = []
    for _ in range(4):
        with open("lines") as lines:
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            racers.append(subprocess.Popen([FRACAS, "batch"], stdin=lines, **quiet))
    assert [racer.wait() for racer in racers] == [0] * 4
    assert health()["Bo"] == 40 - 32


def test_a_writer_that_was_overtaken_is_refused():
    slow = FightFile("e.toml", "play")
    run("hurt e.toml bo 1")
    with pytest.raises(FracasError, match="another command"):
        slow.commit(slow.state)
    assert health()["Bo"] == 39


def test_a_newcomer_after_the_last_possible_rank_can_still_be_saved():
    alley = answer("show @alley")["encounter"]
    alley["state"] = {"round": 1, "combatants": [{"name": "Sable", "rank": 1_000_000}]}
    write("alley.toml", alley)
    assert run("round alley.toml -w --seed 7").code == 0
    assert answer("show alley.toml")["round"] == 2


@pytest.mark.parametrize("game", ["tnt", "tft", "palladium"])
def test_saved_fights_of_format_1_still_open_whole(game):
    """These files stand for a release: never regenerate them."""
    shutil.copytree(ROOT / "tests/fixtures/format-1", "old")
    for name in (f"old/{game}.state.toml", f"old/{game}-copy.toml"):
        kept = tomllib.loads(Path(name).read_text())["state"]
        assert answer(f"show {name.replace('.state', '')}")["encounter"]["state"] == kept
    # The recorded round let a fallen figure flee, and charged time for an entangle.
    for path in Path("old").glob("tft*.toml"):
        path.write_text(path.read_text().replace("down = 1\n", ""))
    for path in map(Path, ("old/palladium.toml", "old/palladium-copy.toml")):
        tree = tomllib.loads(path.read_text())
        write(path, tree | {"rules": tree.get("rules", {}) | {"entangle_costs": "time"}})
    expected = answer(f"show old/{game}.round.json")["encounter"]["state"]
    recorded = json.loads(Path(f"old/{game}.round.json").read_text())
    for file in (f"old/{game}.toml", f"old/{game}-copy.toml"):
        found = answer(f"round {file}")
        assert subset(found["combatants"], recorded["combatants"]) == recorded["combatants"]
        assert found["rolls"] == recorded["rolls"]
        for marks in found["encounter"]["state"]["combatants"]:
            marks.pop("ap", None)
        assert found["encounter"]["state"] == expected
    assert answer(f"undo old/{game}.toml")["round"] == recorded["round"] - 2


def test_hurt_says_what_it_changed():
    assert run("hurt e.toml bo 4").out.startswith("Bo: CON 40 -> 36.")

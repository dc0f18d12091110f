"""Plays the rows in tests/core/games/GAME/rows through the command line.

A row is a fight: who is in it, the faces of each round, and what must come of them. Its values are
worked out from the manual. It fails on a face that is missing or left over, and on a log whose sums
do not add up.

    rule        what the row shows
    party.NAME  changes to that sheet of the game's cast.toml, where `without` lists keys to drop.
    foes.NAME   A side that is not given is the first of the cast
    rules       switches
    saved.NAME  its marks in a fight that was saved after round 1, to start from. NAME may be "Bo 2"
    then        later steps. Each starts from the state before it, and may change sheets or rules
    cases       variants, each laid over the rest of the row

The row is itself the first step. A step has:

    run         the command and its flags, less the file; "round" if not given
    dice        the faces, with a | wherever it helps the eye
    typed       the lines that answer --ask or --ask-all, all of which must be asked for
    asks        makes the step a round of `play --ask-all`, where `run` may add --choose or
                --choose-all. It lists all the
                questions in order, each as [a part of the question, the answer]
    health      everybody's, in file order; and so for `status` and `conditions`
    after.NAME  other keys of one combatant, with `derived` as `show` then gives it
    winner      as in the JSON. Here and everywhere, "null" stands for null
    events.TYPE for each key, its values in all the events of that type; [] for no such event
    log         the type of every event, in order
    says        phrases that the step must print when it is run for text
    json        other keys of the result
    options     the orders that `advise` tries, in any order
    findings    the codes that `check` gives, which is run in place of a round
    exit        the exit code, if it is not 0
    mentions    the names and keys that a refusal, finding or warning must hold
"""

import json
import re
import tomllib
from pathlib import Path

import pytest

from fracas.cli.files.bundled import open_bundled
from fracas.core.dice.sources import ScriptedDice
from fracas.core.loading.document import Document
from fracas.core.loading.loader import load
from fracas.core.model.fight.encounter import build_battle
from fracas.core.model.fight.round import play_round as play_on

from support import answer, run, subset, words

SIDES = ("party", "foes")
SETUP = {*SIDES, "rules", "saved"}
INPUTS = {"run", "dice", "typed"}
COLUMNS = ("health", "status", "conditions")
EXPECTED = {*COLUMNS, "after", "winner", "events", "log", "json", "options", "findings", "exit"}
PHRASES = {"mentions", "says", "asks"}


def rows_beside(test_file):
    """Every case of every row in the `rows` folder, as parameters of a test."""
    folder = Path(test_file).parent
    cast = tomllib.loads((folder / "cast.toml").read_text("utf-8"))
    for path in sorted(folder.glob("rows/*.toml")):
        for row in tomllib.loads(path.read_text("utf-8"))["row"]:
            name, cases = f"{path.stem}: {row.pop('rule')}", row.pop("cases", [{}])
            for number, case in enumerate(cases, 1):
                label = f"{name} ({number})" if len(cases) > 1 else name
                yield pytest.param(cast, laid_over(row, case), id=label)


def play(cast, row):
    row = dict(row)
    later = row.pop("then", [])
    keys = {key for step in (row, *later) for key in step}
    assert keys & {*EXPECTED, "says", "asks"}, "the row expects nothing"
    setup = {key: row[key] for key in SETUP & row.keys()}
    opening = tree = encounter(cast, setup)
    plain_rounds, plain = [], True
    for step in (row, *later):
        assert not step.keys() - SETUP - INPUTS - EXPECTED - PHRASES, "unknown key"
        if step is not row and SETUP & step.keys():
            setup, plain = laid_over(setup, step), False
            tree = {**encounter(cast, setup), "state": tree["state"]}
        result = (play_at_a_prompt if "asks" in step else take_step)(tree, step)
        tree = result.get("encounter", tree)
        plain = plain and step.get("run", "round") in ("round", "show") and "exit" not in step
        if plain and result.get("command") == "round":
            plain_rounds.append((faces(step), tree))
    if plain_rounds:
        replay_unheard(opening, plain_rounds)


def laid_over(under, over):
    if isinstance(under, dict) and isinstance(over, dict):
        return {**under, **{key: laid_over(under.get(key), value) for key, value in over.items()}}
    return over


def encounter(cast, setup):
    tree = {"system": cast["system"], "rules": {**cast.get("rules", {}), **setup.get("rules", {})}}
    for side in SIDES:
        tree[side] = []
        for name, changes in setup.get(side, {next(iter(cast[side])): {}}).items():
            sheet = {"name": name, **cast[side].get(name, {}), **changes}
            dropped = ["without", *changes.get("without", [])]
            tree[side].append({key: sheet[key] for key in sheet if key not in dropped})
    if marked := [marks | member(name) for name, marks in setup.get("saved", {}).items()]:
        tree["state"] = {"round": 1, "fought": 1, "combatants": marked}
    return tree


def member(name):
    group, _, place = name.partition(" ")
    return {"name": group, "place": int(place or 1)}


def faces(step):
    return step.get("dice", "").replace("|", " ").split()


def take_step(tree, step):
    command, *flags = words(step.get("run", "check" if "findings" in step else "round"))
    if "dice" in step or (command in ("round", "fight") and "typed" not in step):
        flags += ["--dice", ",".join(faces(step))]
    Path("row.json").write_text(json.dumps(tree))
    # A step that saves would leave its wounds to the next run of the file.
    saved = Path("row.json.state.toml")
    saved.unlink(missing_ok=True)
    line, typed = [command, "row.json", *flags, "--json"], step.get("typed", [])
    ran = run(line, "".join(f"{answer}\n" for answer in typed))
    result = json.loads(ran.out or "{}")
    errors = [it for it in result.get("findings", []) if it["severity"] == "error"]
    assert ran.code == step.get("exit", 1 if errors else 0), ran.err
    said = ran.err + " ".join(finding["message"] for finding in result.get("findings", []))
    assert [word for word in step.get("mentions", []) if word not in said] == [], said
    if typed:
        assert result["seed"] is None, "a die was not typed"
        one_short = "".join(f"{answer}\n" for answer in typed[:-1])
        assert run(line, one_short).code == 2, "an answer was left over"
    if "says" in step:
        saved.unlink(missing_ok=True)
        text = run(line[:-1]).out
        assert [phrase for phrase in step["says"] if phrase not in text] == [], text
    if command != "show" and any("derived" in keys for keys in step.get("after", {}).values()):
        for name, shown in answer("show -", ran.out)["combatants"].items():
            result["combatants"][name]["derived"] = shown["derived"]
    compare(result, step)
    if command == "round" and not ran.code:
        check_the_working(result)
    return result


def play_at_a_prompt(tree, step):
    Path("row.json").write_text(json.dumps(tree))
    typed = "".join(f"{line}\n" for _, line in [("", ""), *step["asks"]])
    ran = run(f"{step.get('run', 'play')} row.json --ask-all --seed 1", typed)
    asked = re.findall(r"^\w[^>\n]*?[)\]]\?", ran.err, re.MULTILINE)
    assert len(asked) == len(step["asks"]), ran.err
    for question, (part, _) in zip(asked, step["asks"], strict=True):
        assert part in question, ran.err
    assert [phrase for phrase in step.get("says", []) if phrase not in ran.out] == [], ran.out
    result = answer("show row.json")
    assert result["round"] == tree.get("state", {}).get("round", 0) + 1, ran.err
    result["events"] = answer("log row.json")["log"][-1]["events"]
    compare(result, step)
    return result


def compare(result, step):
    want = {key: step[key] for key in EXPECTED - {"exit"} if key in step}
    assert {key: with_nulls(seen(result, key, want[key])) for key in want} == want


def check_the_working(result):
    """Check that the sums in a round's log add up, and agree with the state that is saved."""
    health = {}
    for event in result["events"]:
        kind, target = event["type"], event["target"]
        assert all(it["amount"] for key in ("modifiers", "effects") for it in event.get(key, ()))
        if kind in ("damage", "absorbed"):
            assert all(points > 0 for points in event["stopped"].values()), event
            through = event["hits"] - sum(event["stopped"].values())
        if kind == "absorbed":
            assert through <= 0 or event["left"] == {"mr": 0} or "mdc" in event["stopped"], event
        elif kind == "damage":
            assert 0 < event["amount"] == event["before"] - event["after"], event
            assert event["amount"] == through or event["left"] == {"mr": 0}, event
        elif kind == "used":
            assert target == (None if event["targets"][1:] else event["targets"][0]), event
        elif kind == "spent":
            assert 0 < event["amount"] == event["before"] - event["after"], event
        if kind in ("damage", "absorbed", "healed"):
            health[target] = event["left"]
        elif kind in ("first-aid", "deaths-door", "dismissed"):
            health.pop(target or event["actor"], None)
    assert subset(result["combatants"], health) == health
    sheets = {it["name"]: it for side in SIDES for it in result["encounter"].get(side, ())}
    for marks in result["encounter"]["state"]["combatants"]:
        assert marks.get("damage", 0) >= -sheets.get(marks["name"], {}).get("wounds", 0), marks


def seen(result, key, want):
    """The part of a result that one of a step's keys speaks of."""
    if key in COLUMNS:
        return [combatant[key] for combatant in result["combatants"].values()]
    if key == "events":
        return {
            kind: columns([event for event in result["events"] if event["type"] == kind], keys)
            for kind, keys in want.items()
        }
    if key == "log":
        return [event["type"] for event in result["events"]]
    if key == "findings":
        return [finding["code"] for finding in result["findings"]]
    if key == "options":
        tried = [option["orders"] for option in result["options"]]
        return want if sorted(tried) == sorted(want) else tried
    return subset(
        result if key == "json" else result["combatants" if key == "after" else key], want
    )


def columns(records, want):
    if not isinstance(want, dict):
        return records
    return {key: columns([record[key] for record in records], want[key]) for key in want}


def with_nulls(value):
    if isinstance(value, dict):
        return {key: with_nulls(each) for key, each in value.items()}
    if isinstance(value, list):
        return [with_nulls(each) for each in value]
    return "null" if value is None else value


def replay_unheard(tree, rounds):
    """A simulation keeps one battle for all its fights, and makes no events. It must agree.

    No command scripts a simulation's dice, so this alone goes behind the command line.
    """
    loaded = load(Document("row", tree), open_bundled)
    battle = build_battle(loaded.encounter, loaded.state)
    for _ in range(2):
        battle.restart()
        for given, after in rounds:
            dice = ScriptedDice([int(face) for face in given])
            play_on(battle, dice)
            dice.finish()
            assert battle.state() == load(Document("row", after), open_bundled).state._replace(
                seed=None
            )

"""What must hold in any fight."""

import json
from collections import Counter
from functools import cache

import jsonschema
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from fracas.cli.fight.narration.lines import event_keys, words_of
from fracas.cli.files.bundled import open_bundled
from fracas.core.dice.sources import SeededDice
from fracas.core.games import GAMES
from fracas.core.loading.document import Document
from fracas.core.loading.loader import load
from fracas.core.loading.state_table import state_table
from fracas.core.model.fight.encounter import build_battle, play_round
from fracas.core.model.fight.round import play_round as play_on
from fracas.core.model.fight.state import State

from strategies import encounter_trees, trees_with_actions, trees_with_traits
from support import answer, run, subset, write

seeds = st.integers(0, 10**6).map(str)


def rounds(tree, seed):
    """Each round's fighters before it, its events as JSON has them, and its fighters after."""
    encounter, state, dice = (
        load(Document("test", tree), open_bundled).encounter,
        State(),
        SeededDice(seed),
    )
    battle, words = build_battle(encounter, state), words_of(tree["system"])
    while not battle.over:
        assert state.round < 200, "the fight does not end"
        before = {fighter.name: fighter for fighter in battle.fighters}
        state, events, battle = play_round(encounter, state, dice)
        after = {fighter.name: fighter for fighter in battle.fighters}
        yield before, [event_keys(words, event) for event in events], after


def of(events, *types):
    return [event for event in events if event["type"] in types]


@pytest.mark.parametrize("system", GAMES)
@given(st.data(), seeds)
def test_a_fight_ends_and_keeps_to_its_events_and_its_saves(system, data, seed):
    """A tree is slow to draw, so each is put to several uses."""
    tree = data.draw(encounter_trees(system))
    fight = list(rounds(tree, seed))
    damage_events_add_up_to_the_health_lost(system, fight)
    the_fallen_never_act(system, fight)
    saving_between_rounds_changes_nothing(tree, seed)


def damage_events_add_up_to_the_health_lost(system, fight):
    for before, events, after in fight:
        lost = Counter()
        for event in of(events, "damage"):
            assert event["amount"] > 0
            lost[event["target"]] += event["amount"]
        for event in of(events, "first-aid", "deaths-door"):
            lost[event["target"] or event["actor"]] -= event["amount"]
        for name, fighter in after.items():
            assert before[name].health - fighter.health == lost[name]
            if system != "tnt":
                assert all(n <= before[name].left()[key] for key, n in fighter.left().items())


def the_fallen_never_act(system, fight):
    for before, events, _ in fight:
        out = {name for name, fighter in before.items() if fighter.status != "standing"}
        for event in events:
            # In Tunnels & Trolls all is simultaneous, so only fleeing takes effect at once.
            if event["type"] == "status" and (system != "tnt" or event["status"] == "fled"):
                out.add(event["actor"])
            if event["type"] in ("attack", "strike", "defense", "soak", "first-aid", "shot"):
                assert event["actor"] not in out


def saving_between_rounds_changes_nothing(tree, seed):
    """A simulation keeps one battle and no log; a saved fight starts afresh from a file."""
    loaded = load(Document("test", tree), open_bundled)
    kept, dice, twin = build_battle(loaded.encounter, State()), SeededDice(seed), SeededDice(seed)
    while not kept.over:
        play_on(kept, dice)
        state = play_round(loaded.encounter, loaded.state, twin).state
        loaded = load(
            Document("copy", {**loaded.encounter.document, "state": state_table(state)}),
            open_bundled,
        )
        assert loaded.state == kept.state()
    kept.restart()
    assert kept.state() == build_battle(loaded.encounter, State()).state()


@given(encounter_trees("tnt"), seeds)
def test_shares_add_up_to_the_difference_and_soaking_only_moves_hits(tree, seed):
    for _, events, _ in rounds(tree, seed):
        for totals in of(events, "totals"):
            shares = Counter(totals["shares"])
            assert shares.total() + totals["dealt"] == abs(totals["party"] - totals["foes"])
            assert max(shares.values(), default=0) - min(shares.values(), default=0) <= 1
            for event in of(events, "unscathed", "forfeit"):
                shares[event["actor"]] = event["amount"] * (event["type"] == "forfeit")
            dealt = shares.total() + sum(shot["amount"] for shot in of(events, "shot"))
            taken = [each for each in of(events, "damage", "absorbed") if each["cause"] == "hits"]
            assert sum(each["hits"] for each in taken) == dealt


@given(st.integers(1, 4), st.integers(1, 4), st.integers(1, 5), seeds)
def test_no_tie_makes_anyone_lose_or_gain_a_turn(party, foes, attacks, seed):
    def first_round(system, **sheet):
        sides = {"party": party, "foes": foes}
        tree = {side: [{"name": side, "count": n, **sheet}] for side, n in sides.items()}
        _, events, after = next(rounds({"system": system, **tree}, seed))
        turns = Counter(each["actor"] for each in of(events, "attack", "strike", "attack-lost"))
        return [turns[name] for name in after]

    assert set(first_round("tft", st=20, dx=10, weapon="0d")) == {1}
    assert set(first_round("palladium", hp=20, damage=0, attacks=attacks)) == {attacks}


# These trees are slow to draw, so each is put to several uses.
fewer = settings(max_examples=settings.default.max_examples // 4)


@cache
def schema():
    return jsonschema.Draft7Validator(json.loads(run("schema").out))


def checked(data, system, trees):
    """A random encounter with actions, which is in e.toml and passes `check`."""
    tree = data.draw(trees(system))
    write("e.toml", tree)
    assume(run("check e.toml").code == 0)
    return tree


@pytest.mark.parametrize("trees", [trees_with_actions, trees_with_traits])
@pytest.mark.parametrize("system", GAMES)
@fewer
@given(st.data(), seeds)
def test_a_file_that_passes_check_runs_and_keeps_to_its_events_and_its_saves(
    system, trees, data, seed
):
    tree = checked(data, system, trees)
    schema().validate(tree)
    every_command_runs_to_its_end(seed)
    health_and_pools_follow_the_events(tree, seed)
    a_fight_equals_its_saved_rounds_and_restarts(tree, seed)


def every_command_runs_to_its_end(seed):
    for line in ("fight e.toml", "round e.toml -o next.toml --force", "simulate e.toml -n 3"):
        ran = run(f"{line} --seed {seed}")
        assert ran.code in (0, 1), ran.err
        assert ran.out
    assert run("show next.toml").code == 0
    ended = answer(f"fight e.toml --seed {seed}")
    assert ended["winner"] in ("party", "foes", "draw")
    schema().validate(ended["encounter"])
    write("end.json", json.dumps(ended))
    shown = answer("show end.json")["combatants"]
    assert subset(shown, ended["combatants"]) == ended["combatants"]


def health_and_pools_follow_the_events(tree, seed):
    for before, events, after in rounds(tree, seed):
        gained, spent = Counter(), Counter()
        for event in of(events, "damage"):
            assert event["amount"] > 0
            gained[event["target"]] -= event["amount"]
        for event in of(events, "healed", "first-aid", "deaths-door"):
            gained[event["target"] or event["actor"]] += event["amount"]
        for event in of(events, "spent"):
            assert event["before"] - event["amount"] == event["after"] >= 0
            spent[event["actor"], event["pool"]] += event["amount"]
        for name, fighter in after.items():
            was = before[name]
            if fighter.combatant.away:
                # A summons is renewed as it comes and goes, and is never left dead or fled.
                assert fighter.status not in ("dead", "fled")
                continue
            assert fighter.health - was.health == gained[name]
            assert fighter.health <= fighter.max_health
            assert was.pools()["charge"] - fighter.pools()["charge"] == spent[name, "charge"]
            if was.status in ("dead", "fled"):
                assert (fighter.status, fighter.health) == (was.status, was.health)


def a_fight_equals_its_saved_rounds_and_restarts(tree, seed):
    loaded = load(Document("test", tree), open_bundled)
    kept, dice, twin = build_battle(loaded.encounter, State()), SeededDice(seed), SeededDice(seed)
    states = []
    while not kept.over:
        play_on(kept, dice)
        state = play_round(loaded.encounter, loaded.state, twin).state
        saved = {**loaded.encounter.document, "state": state_table(state)}
        loaded = load(Document("copy", json.loads(json.dumps(saved))), open_bundled)
        assert loaded.state == kept.state()
        states.append(loaded.state)
    kept.restart()
    assert kept.state() == build_battle(loaded.encounter, State()).state()
    dice = SeededDice(seed)
    for state in states:
        play_on(kept, dice)
        assert kept.state() == state

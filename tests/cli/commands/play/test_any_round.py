"""Rounds with random rulings, orders and slips."""

import re
import sys
from pathlib import Path
from random import Random

import pytest

from support import answer, run, write

ACTIONS = {
    "bolt": {"kind": "spell", "cost": "2 mana", "damage": "1d6-1", "max_strength": 3},
    "sleep": {"kind": "spell", "cost": "3 mana", "effect": {"unconscious": True}, "rounds": 1},
    "bow": {"kind": "ranged", "damage": "1d6", "reload": 1},
    "mend": {"kind": "item", "on": "ally", "heal": "1d6"},
}
ORDERS = ["{who}", "{who} -2", "bolt {who} x3", "sleep {who}", "bow {who}", "mend {who}", "move"]
RULINGS = [
    *("hurt {who} 1d6", "hurt {who} 9 --armor", "heal {who} 3", "heal party,{who} 2"),
    *("remove {who}", "note a stunt", "affect {who} hurt=1 --rounds 1", "{who}=flee"),
]
GAMES = {
    "tft": {
        "sheet": {"st": 14, "dx": 11, "weapon": "1d+1", "shield": 1},
        "orders": ["defend", "dodge", "attack {who} parry", "block", "{who} rear"],
        "rulings": [
            "affect {who} dx=-3",
            "test {who} 3/DX --hurt 2",
            "hurt {who} 2 --pool fatigue",
        ],
    },
    "palladium": {
        "sheet": {"hp": 14, "sdc": 4, "pe": 5, "attacks": 2, "damage": "2d6"},
        "orders": ["entangle", "called-broad {who} dodge", "rearm", "mend, strike:{who}"],
        "rulings": ["affect {who} strike=-3", "test {who} magic 12 --hurt 2"],
    },
}
# What is said about an answer that was taken. Any other remark gives the reason for a slip.
NO_SLIP = r"  (\w+( \d)?: [^.]*|warning: .*)"


def start(game, random):
    Path("e.state.toml").unlink(missing_ok=True)
    sheet = GAMES[game]["sheet"] | {"actions": ACTIONS, "pools": {"mana": 7}, "wounds": 2}
    orders = ["attack", "bolt, x2", "bow", "sleep", "mend", "attack, parry", "dodge"]
    party, foes = (
        [{"name": name, **sheet, "orders": random.choice(orders)} for name in names]
        for names in (("Ann", "Cy"), ("Orc", "Imp"))
    )
    write("e.toml", {"system": game, "party": party, "foes": foes})
    # A quiet first round settles Palladium's initiative, and saves the seed.
    run(f"round e.toml -w --do party=pass --do foes=pass --seed {random.random()}")


def random_line(game, random, question):
    if random.random() < 0.45 or " hits" in question:
        return ""
    orders = ORDERS + GAMES[game]["orders"]
    lines = random.choice(
        [orders, RULINGS + GAMES[game]["rulings"], ["{who}=" + order for order in orders]]
    )
    first, *rest = random.choice(lines).split("{who}")
    return first + "".join(random.choice(["ann", "cy", "orc", "imp"]) + text for text in rest)


def marks():
    """The saved state, less the combatants who have no marks beside their name and place."""
    state = answer("show e.toml")["encounter"]["state"]
    return state | {"combatants": [saved for saved in state["combatants"] if len(saved) > 2]}


@pytest.fixture
def play(monkeypatch):
    """Play one round with a generator, which yields lines and is sent (question, was a slip)."""

    def play(flags, player):
        read = 0
        started = False

        def read_line():
            nonlocal read, started
            *remarks, question = sys.stderr.buffer.getvalue()[read:].decode().split("\n")
            read = len(sys.stderr.buffer.getvalue())
            if not question.endswith("? "):
                started = not started
                return "" if started else None
            reasons = [line for line in remarks[1:] if line.startswith("  ")]
            return player.send((question, any(not re.fullmatch(NO_SLIP, line) for line in reasons)))

        next(player)
        monkeypatch.setattr("fracas.cli.prompts.asker.read_line", read_line)
        ran = run(f"play e.toml {flags}")
        assert ran.code == 0, ran.err
        return marks(), answer("log e.toml")["log"][-1]

    return play


def at_random(game, random, taken):
    """Type random lines, and list those that are taken, each with its question."""
    question, _ = yield
    while True:
        line = random_line(game, random, question)
        taken.append((question, line))
        question, was_a_slip = yield line
        if was_a_slip:
            assert question == taken.pop()[0]


def with_back(taken):
    """Give each answer, take it back, and give it again."""
    question, _ = yield
    for number, (expected, line) in enumerate(taken, 1):
        assert question == expected
        if number < len(taken):
            yield line
            question, _ = yield "back"
            assert question == expected
        question, _ = yield line
    raise AssertionError(f"the round goes on: {question}")


def pressing_enter():
    while True:
        yield ""


def check_the_sums(game, before, entry):
    track = "st" if game == "tft" else "hp"
    health = {name: fighter["health"] for name, fighter in before.items()}
    for event in entry["events"]:
        target = event["target"]
        if event["type"] == "damage":
            assert event["before"] == health[target], event
            health[target] -= event["amount"]
        elif event["type"] in ("healed", "by-hand") and event.get("what") != "damage":
            assert event["had"][track] == health[target], event
            health[target] = event["left"][track]
    after = answer("show e.toml")["combatants"]
    assert health == {name: fighter["health"] for name, fighter in after.items()}


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("game", GAMES)
def test_a_round_is_a_function_of_its_answers(play, game, seed):
    random = Random(f"{game} {seed}")
    start(game, random)
    flags = ["--choose", "--ask-all", "--ask --choose", "--ask-all --choose-all"][seed % 4]
    before = answer("show e.toml")
    marks_before = marks()

    taken = []
    state, entry = play(flags, at_random(game, random, taken))
    assert (entry["command"], entry["round"]) == ("round", before["round"] + 1)
    check_the_sums(game, before["combatants"], entry)

    run("undo e.toml")
    assert marks() == marks_before
    assert play(flags, with_back(taken)) == (state, entry)

    run("undo e.toml")
    with_questions = play(flags, pressing_enter())
    run("undo e.toml")
    assert with_questions == play("", pressing_enter())

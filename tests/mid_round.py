"""Small fights, and ways to play a round of one with typed answers."""

import re
from pathlib import Path

from support import answer, run, write


def _start(tree):
    Path("e.state.toml").unlink(missing_ok=True)
    write("e.toml", tree)


def tft(ann=(), bo=(), orc=(), rat=(), **rules):
    """Ann deals 3 and Bo 2. They act in that order, before two foes who pass."""
    party = [
        {"name": "Ann", "st": 20, "dx": 14, "weapon": "0d+3"} | dict(ann),
        {"name": "Bo", "st": 20, "dx": 12, "weapon": "0d+2"} | dict(bo),
    ]
    foe = {"st": 20, "weapon": "0d+1", "orders": "pass"}
    foes = [{"name": "Orc", "dx": 6} | foe | dict(orc), {"name": "Rat", "dx": 5} | foe | dict(rat)]
    _start({"system": "tft", "rules": rules, "party": party, "foes": foes})


def palladium(ann=(), count=2, orders="pass, no-defense", cornered=True):
    """Ann has three attacks, and goes first."""
    party = [{"name": "Ann", "hp": 50, "attacks": 3, "damage": "2d6"} | dict(ann)]
    post = {"name": "Post", "count": count, "hp": 50, "attacks": 2, "damage": 1, "orders": orders}
    rules = {"initiative": "party", "cornered": cornered}
    _start({"system": "palladium", "rules": rules, "party": party, "foes": [post]})


def play(*lines, flags="--ask --choose"):
    """Start a round with Enter, and type the lines."""
    ran = run(f"play e.toml --seed 1 {flags}", "".join(f"{line}\n" for line in ("", *lines)))
    assert ran.code == 0, ran.err
    return ran


def questions(ran):
    return re.findall(r"^\w[^>\n]*?[)\]]\?", ran.err, re.MULTILINE)


def health():
    return [fighter["health"] for fighter in answer("show e.toml")["combatants"].values()]


def statuses():
    return [fighter["status"] for fighter in answer("show e.toml")["combatants"].values()]


def last_entry():
    return answer("log e.toml")["log"][-1]


def events(kind, key):
    """One key of each event of a kind, in the log's last entry."""
    return [event[key] for event in last_entry()["events"] if event["type"] == kind]

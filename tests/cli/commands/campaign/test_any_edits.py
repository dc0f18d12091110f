"""No edit by hand, between any two steps of a campaign, loses or doubles anything."""

import os
import tomllib
from pathlib import Path
from random import Random

import pytest

from campaigns import GAMES, HEALTH, do, edit, in_the_shell, random_line, start
from support import run

OTHER_NAME = {"Ann": "Annis", "Annis": "Ann", "Rat": "Ratling", "Ratling": "Rat"}


def ledger():
    """Return what each of the party owns and has suffered, and which foes are dead."""
    party = {}
    dead_foes = set()
    for name, combatant in do("show")["combatants"].items():
        name = name.replace("Annis", "Ann").replace("Ratling", "Rat").replace(" (foe)", "")
        is_dead = combatant["status"] == "dead"
        if combatant["side"] == "party":
            wounds = combatant["max_health"] - combatant["health"]
            owned = [combatant.get(key) or 0 for key in ("gold", "xp", "ap", "pools")]
            party[name] = (is_dead, wounds, *owned)
        elif is_dead:
            dead_foes.add(name)
    return party, dead_foes


def cave():
    return next(str(path) for path in Path().glob("cav*.toml"))


def sheet_of_ann(tree):
    return next(sheet for sheet in tree["party"] if sheet["name"].startswith("Ann"))


def rename(game):
    for file, find in (("h.toml", sheet_of_ann), (cave(), lambda tree: tree["foes"][0])):
        edit(file, lambda tree, find=find: find(tree).update(name=OTHER_NAME[find(tree)["name"]]))


def reorder(game):
    edit("h.toml", lambda tree: tree["party"].reverse())
    edit("lair.toml", lambda tree: tree["foes"].reverse())


def comment_out_and_restore(game):
    whole = Path("h.toml").read_text()
    edit("h.toml", lambda tree: tree["party"].remove(sheet_of_ann(tree)))
    do("note Ann is not here tonight.")
    Path("h.toml").write_text(whole)


def copy_totals_in(game):
    own = sheet_of_ann(tomllib.loads(Path("h.toml").read_text()))
    if ann := do("show")["combatants"].get(own["name"]):
        totals = {key: ann[key] for key in ("gold", "xp", "ap") if ann.get(key)}
        totals["pools"] = own["pools"] | {"arrow": ann["pools"]["arrow"]}
        edit("h.toml", lambda tree: sheet_of_ann(tree).update(totals))


def raise_a_foes_numbers(game):
    def stronger(tree):
        for foe in tree["foes"]:
            foe[HEALTH[game]] += 50

    edit("lair.toml", stronger)


def move_a_room(game):
    os.rename(cave(), "cavern.toml" if cave() == "cave.toml" else "cave.toml")


EDITS = (
    rename,
    reorder,
    comment_out_and_restore,
    copy_totals_in,
    raise_a_foes_numbers,
    move_a_room,
)


def check_edits(game, random, steps):
    start(game, "enter cave --seed S", "hurt rat1 99", "give party 3 gold", "round -w --seed S")
    for _ in range(steps):
        line = random_line(random, game).replace("cave", cave()) or "round -w"
        run(in_the_shell(random.choice([line, line, "hurt foes 30"])))
        change = random.choice(EDITS)
        before = ledger()
        change(game)
        assert ledger() == before, (line, change)
        do("note Next week.")
        assert ledger() == before, (line, change)
        do("undo")
        assert ledger() == before, (line, change)
        do("note Next week.")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("number", range(2))
def test_no_edit_loses_or_doubles_anything(game, number):
    check_edits(game, Random(f"{game} {number}"), steps=14)

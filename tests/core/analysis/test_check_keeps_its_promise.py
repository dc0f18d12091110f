"""A file that passes `check --strict` fights to its end, and `add` takes each row of its tables.

The files are the bundled examples, with edits that a careless or a clever GM might make.
"""

import tomllib
from copy import deepcopy
from random import Random

import pytest

from support import ROOT, run, write

EXAMPLES = {
    path.stem: tomllib.loads(path.read_text(encoding="utf-8"))
    for path in sorted((ROOT / "encounters").glob("*.toml"))
}
NUMBERS = {
    "tnt": ["st", "iq", "dex", "lk", "con", "mr", "wiz", "adds", "armor", "level", "spd"],
    "tft": ["st", "dx", "iq", "armor", "shield"],
    "palladium": ["hp", "sdc", "pe", "ppe", "attacks", "strike", "dodge", "level", "ar", "crit"],
}
SAVES = {"tnt": "L{} con", "tft": "({})/DX", "palladium": "magic {}"}
POOLS = {"tnt": ["st", "wiz"], "tft": ["st"], "palladium": ["ppe"]}
WEAPONS = ["0d", "1d6!", "2d6daro", "1d6-9", "4d6kh1", "1d8[fire]+1d4", "(1d3)d6", "1d6/2", "d%"]
VALUES = [0, 1, 2, 5, 40, "1d6", "3-9", "2d6-6", "1d6!"]
AMOUNTS = ["(@{}-2)d6", "(@{})d4", "1d(@{})", "12/@{}", "9/(@{}-1)", "@{}-4", "@{}", "1d6!"]


def edit(random, tree):
    system = tree["system"]
    sheets = [sheet for side in ("party", "foes") for sheet in tree[side]]
    sheet = random.choice(sheets)
    number = random.choice(NUMBERS[system])
    kind = random.choice(["drop", "number", "weapon", "row", *["action"] * 4])
    if kind == "drop":
        sheet.pop(random.choice([*(key for key in sheet if key != "name"), "notes"]), None)
    elif kind == "number":
        sheet[random.choice([number, "count", "wounds", "arrives"])] = random.choice(VALUES)
    elif kind == "weapon":
        sheet["damage" if system == "palladium" else "weapon"] = random.choice(WEAPONS)
    elif kind == "row":
        count = random.choice(["", "2", "1d3-1", "1-3", "{1d2-1}", "2 Owlbear and", "a"])
        keys = random.choice(["", "", f"{number}={random.choice(VALUES)}", "armr=1"])
        tree.setdefault("tables", {"wanderers": []})["wanderers"].append(
            f"{count} {sheet['name']} {keys}"
        )
    else:
        own = [key for key in NUMBERS[system] if key in sheet]
        action = random_action(random, system, own)
        sheet.setdefault("pools", {})["charge"] = random.randint(2, 6)
        sheet.setdefault("actions", {})["zap"] = action
        if "when" not in action:
            sheet.pop("plan", None)
            sheet["orders"] = random.choice(["zap", "zap", "zap, x2"])


def random_action(random, system, numbers):
    def amount():
        return random.choice(AMOUNTS).format(random.choice([*numbers, "charge", "charge", "x"]))

    def total():
        return random.choice(["@{}", "@{}-3", "6/@{}"]).format(random.choice([*numbers, "charge"]))

    effect = {random.choice([*NUMBERS[system], "hurt"]): random.choice([-30, -2, amount()])}
    optional = {
        "cost": f"{random.choice([1, 2, total()])} {random.choice(['charge', *POOLS[system]])}",
        "effect": effect,
        "save": SAVES[system].format(random.choice([2, total()])),
        "when": "round",
        "max_strength": 2,
    }
    chosen = {key: value for key, value in optional.items() if random.random() < 0.35}
    return {
        "kind": random.choice(["spell", "item", "melee", "ranged"]),
        "damage": amount(),
    } | chosen


def passes_and_plays(seed):
    """Make a file, and play it if it passes. Return whether it passed."""
    random = Random(seed)
    tree = deepcopy(EXAMPLES[random.choice(list(EXAMPLES))])
    tree.pop("expect", None)
    tree.setdefault("rules", {})["max_rounds"] = 15
    for _ in range(random.randint(1, 3)):
        edit(random, tree)
    file = f"e{seed}.toml"
    write(file, tree)
    if run(f"check {file} --strict").code:
        return False
    lines = [f"fight {file} -q", f"simulate {file} -n 5 -q"]
    if "tables" in tree:
        lines += [f"add {file} 4 wanderers -q", f"fight {file} -q"]
    for line in lines:
        ran = run(f"{line} --seed {seed}")
        assert ran.code in (0, 1), (seed, line, ran.err)
    return True


@pytest.mark.parametrize("start", range(0, 200, 50))
def test_a_file_that_passes_check_fights_to_its_end(start):
    passed = sum(map(passes_and_plays, range(start, start + 50)))
    assert 10 <= passed <= 40

"""Commands between fights, and lines piped to `play`, do what they did in the second release.

The fixture is that release's answers to random steps. Never regenerate it.
"""

import json

import pytest

from support import ROOT, answer, run, subset, write

RECORDED = (ROOT / "tests/fixtures/released-evenings.jsonl").read_text().splitlines()


@pytest.mark.parametrize("number", range(len(RECORDED)))
def test_the_same_steps_throw_the_same_dice_and_leave_the_same_fight(number):
    row = json.loads(RECORDED[number])
    write("e.toml", row["file"])
    assert [run(line, typed).code for line, typed in row["steps"]] == row["codes"]
    rolls = (roll for entry in answer("log e.toml")["log"] for roll in entry["rolls"])
    assert " ".join(str(face) for roll in rolls for face in roll["faces"] or ()) == row["faces"]
    assert subset(answer("show e.toml")["combatants"], row["combatants"]) == row["combatants"]

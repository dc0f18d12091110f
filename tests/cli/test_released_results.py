"""A seed gives the dice and the results that it gave in the first release.

The fixture is that release's answers to random fights and operations. Never regenerate it: if a
corrected rule changes a row, delete that row.
"""

import json

import pytest

from support import ROOT, answer, subset

RECORDED = (ROOT / "tests/fixtures/released-results.jsonl").read_text().splitlines()


@pytest.mark.parametrize("row", list(map(json.loads, RECORDED)), ids=lambda r: " ".join(r["line"]))
def test_a_seed_keeps_its_dice_and_its_results(row):
    found = answer(row["line"], json.dumps(row.get("file")))
    assert " ".join(str(face) for roll in found["rolls"] for face in roll["faces"]) == row["faces"]
    assert subset(found, row["want"]) == row["want"]

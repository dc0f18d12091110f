import pytest

from fracas.core.analysis.advice import Contender, Contest
from fracas.core.analysis.choices import Candidate
from fracas.core.analysis.simulation import Trial, simulate
from fracas.core.loading.document import Document
from fracas.core.loading.loader import load
from fracas.core.model.fight.state import State

from support import DUEL

TRIAL = Trial(load(Document("", DUEL)).encounter, State(), "1", paired=True)


def entrant(results):
    made = Contender(Candidate(range(1), ()))
    made.tally.won["party"] = int(results, 2)
    return made


@pytest.mark.parametrize(
    ("one", "other", "lead", "alike"),
    [
        ("1100", "1010", 0, True),
        ("11111", "10001", 3**0.5, True),
        ("11111", "10000", 2, False),
        ("0" * 10 + "1" * 6, "1" * 10 + "0" * 6, -1, True),
    ],
)
def test_only_the_fights_that_one_alone_won_count(one, other, lead, alike):
    contest, pair = Contest(TRIAL, "party", map), (entrant(one), entrant(other))
    assert (contest.lead(*pair), contest.alike(*pair)) == (pytest.approx(lead), alike)


def test_a_paired_tally_is_the_same_in_parts_and_has_a_bit_for_each_win():
    whole, parts = simulate(TRIAL, range(40)), simulate(TRIAL, range(25, 40))
    parts.add(simulate(TRIAL, range(25)))
    assert parts.signature() == whole.signature()
    assert whole.won["foes"].bit_count() == whole.wins["foes"] > 0

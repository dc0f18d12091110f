"""Odds that are too much work are refused before the work is done, and no others are."""

import pytest
from hypothesis import given, reject
from hypothesis import strategies as st

from fracas.core.dice import distribution as module
from fracas.core.dice.distribution import distribution
from fracas.core.dice.notation import parse
from fracas.core.dice.weights import Work
from fracas.core.errors import OutOfReach

_PLENTY = 2_000_000


@pytest.mark.parametrize(
    "text", ["(1d100)d(1d100)kh3", "(1d60)d(1d60)kh3", "3d(1d1000)kh2", "(1d50)d(1d50)dl1"]
)
def test_a_refusal_works_out_none_of_the_rolled_sizes(text, monkeypatch):
    worked, real = [], module.pool_distribution

    def counted(pool, *rest):
        worked.append(pool)
        return real(pool, *rest)

    monkeypatch.setattr(module, "pool_distribution", counted)
    with pytest.raises(OutOfReach):
        distribution(parse(text), Work())
    assert [pool for pool in worked if pool.rolled_size] == []


@given(
    st.sampled_from(["(1d6)", "(1d4-1)", "(1d2+40)", "5"]),
    st.sampled_from(["(1d8+1)", "(2d3)", "(1d2+30)"]),
    st.sampled_from(["", "", "r1", "ro1", "!!", "min2", "max2", "min0", "cs>1", "cs2f1"]),
    st.sampled_from(["", "kh1", "kl2", "dl1kl2", "kh0"]),
)
def test_a_budget_that_just_pays_for_the_work_is_enough(count, sides, modifier, keep):
    roll, work = parse(f"{count}d{sides}{modifier}{keep}"), Work(_PLENTY)
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Work, "forecast", lambda _: Work(10**30))
            expected = distribution(roll, work)
    except OutOfReach:
        reject()
    assert distribution(roll, Work(_PLENTY - work._left)) == expected

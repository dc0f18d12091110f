"""Whole numbers in a file, written as text or as decimals."""

import pytest

from support import answer, refusal, write


def with_con(written):
    party = f'party = [{{ name = "Ann", weapon = "1d", con = {written} }}]'
    return write("e.toml", f'system = "tnt"\n{party}\nfoes = [{{ name = "Orc", mr = 9 }}]\n')


@pytest.mark.parametrize("written", ['"1.000"', '"1,000"', '" +1.000"', "1.000"])
def test_a_thousand_is_not_read_as_one(written):
    message = refusal(f"show {with_con(written)}")
    assert "ambiguous" in message
    assert "write 1000 or 1," in message


@pytest.mark.parametrize("written", ['"1,500"', '"1.500"', "1.500"])
def test_only_a_round_thousand_may_have_meant_a_small_number(written):
    assert "write 1500, with digits only" in refusal(f"show {with_con(written)}")


@pytest.mark.parametrize("written", ['"13"', '"13.0"', '"13.00"', '"13.0000"', "13.0"])
def test_other_decimals_are_whole_numbers(written):
    assert answer(f"show {with_con(written)}")["combatants"]["Ann"]["health"] == 13

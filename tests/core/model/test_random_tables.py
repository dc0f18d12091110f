"""Picking from tables, against a plain search of their rows."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fracas.core.dice.sources import ScriptedDice
from fracas.core.errors import FracasError
from fracas.core.loading.document import Document
from fracas.core.loading.tables import gather_tables
from fracas.core.model.random_tables import pick_from


def pick(tables, faces, bonus=0):
    dice = ScriptedDice(faces)
    picked = pick_from(dice, gather_tables([Document("", {"tables": tables})]), "t", bonus=bonus)
    dice.finish()
    return picked.text


@given(st.data(), st.sets(st.integers(-12, 30), min_size=2), st.integers(-25, 25))
def test_each_total_gives_the_nearest_row_however_the_rows_are_written(data, edges, bonus):
    edges = sorted(edges)
    spans = list(map(range, edges, edges[1:]))
    rows = {"dice": "1d20"}
    for span in data.draw(st.permutations(spans)):
        keys = [f"{span[0]}{dash}{span[-1]}" for dash in ("-", " - ", "\u2013", "\u2014")]
        keys += [str(span[0])] * (len(span) == 1) + [f"{span[0]}+"] * (span == spans[-1])
        rows[data.draw(st.sampled_from(keys))] = str(span)
    for face in range(1, 21):
        nearest = min(spans, key=lambda span: min(abs(face + bonus - each) for each in span))
        assert pick({"t": rows}, [face], bonus) == str(nearest)


@given(st.lists(st.tuples(st.text("{} a1d\n"), st.integers(1, 6))))
def test_text_with_its_braces_doubled_comes_back_as_it_was(parts):
    row = "".join(text.replace("{", "{{").replace("}", "}}") + "{1d6}" for text, _ in parts)
    faces = [1, *(face for _, face in parts)]
    assert pick({"t": [row]}, faces) == "".join(f"{text}{face}" for text, face in parts)


@given(st.text("{}d16t +-(,"), st.text("019-+ d"))
def test_any_row_is_read_or_refused_at_its_place(row, key):
    try:
        tables = gather_tables([Document("e", {"tables": {"t": {"dice": "d6", key: row}}})])
    except FracasError as error:
        assert error.located
    else:
        assert len(tables["t"].rows) == 1


PERCENT = {"dice": "d%", "01-95": "low", "96-00": "high"}


@pytest.mark.parametrize(
    ("tables", "faces", "bonus", "text"),
    [
        ({"t": PERCENT}, [95], 0, "low"),
        ({"t": PERCENT}, [96], 0, "high"),
        ({"t": {"Dice": "d%", "00": "top", "0-99": "rest"}}, [100], 0, "top"),
        ({"t": {"dice": "d1000", "001-999": "rest", "000": "top"}}, [1000], 0, "top"),
        ({"t": ["{g} {d8} { G }"], "g": ["a{d4}", "b"]}, [1, 1, 3, 7, 2], 0, "a3 7 b"),
        ({"t": ["x", "{g} {d8}"], "g": ["a", "b"]}, [1, 1, 1], 1, "a 1"),
        ({"t": ["{t}!", "x"]}, [1, 1, 2], 0, "x!!"),
        ({"t": ["{d{5,50}} :}"]}, [1, 2], 0, "50 :}"),
        ({"t": ["{d20}"], "d20": ["a table"]}, [1, 1], 0, "a table"),
        ({"t": [""]}, [1], 0, ""),
    ],
)
def test_rows(tables, faces, bonus, text):
    assert pick(tables, faces, bonus) == text


def test_a_pick_may_use_a_thousand_rows_and_no_more():
    tables = {"t": ["{t}", "end"]}
    assert pick(tables, [1] * 999 + [2]) == "end"
    with pytest.raises(FracasError, match="limit of 1,000 rows"):
        pick(tables, [1] * 1000 + [2])


def test_the_limit_on_a_result():
    tables = {"t": ["{long}" * 10, "{long}" * 10 + "!"], "long": ["a" * 10_000]}
    assert len(pick(tables, [1] * 11)) == 100_000
    with pytest.raises(FracasError, match="limit of 100,000 characters"):
        pick(tables, [2] + [1] * 10)
    with pytest.raises(FracasError, match="limit of 100,000 characters"):
        pick(tables | {"long": ["{0d6+0d6+0d6}" * 769], "t": ["{long}" * 11]}, [1] * 12)

"""Tables as people keep them: in Markdown, CSV and plain lines, and with all their numbers."""

import json
from pathlib import Path

import pytest

from support import DUEL, answer, refusal, run, write

KIN = ["gnome", "gnome", "gnome", "human, tall", "human, tall", "giant"]


def rows(file, faces, table=""):
    times = len(faces.split())
    ran = run(f"pick {file} {table} -q -n {times} --dice '{faces}'")
    assert ran.code == 0, ran.err
    return ran.out.splitlines()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("kin.md", "# Kin\nSome prose.\n\n| d6 | Kin |\n|:-:|---|\n| 1-3 | gnome |\n| 4,5 | human, tall |\n| 6 | giant |\n\nMore."),
        ("kin.md", "Kin | Size | Roll\n--|--|--\n**gnome** | | 1\u20133\n[human](h.md) | tall | 4-5\n`giant` | | **6**"),
        ("kin.md", "|d6|Kin|d6|Kin|\n|-|-|-|-|\n|1-3|gnome|6|giant|\n|4-5|human, tall|||"),
        ("kin.md", "| Kin |\n|---|\n" + "".join(f"| {kin} |\n" for kin in KIN)),
        ("kin.md", "# Kin (1d6)\nSome prose.\n\n" + "".join(f"- {kin}\n" for kin in KIN)),
        ("kin.md", "".join(f"1. {kin}\n" for kin in KIN)),
        ("kin.md", "".join(f"{n}. {kin}\n" for n, kin in enumerate(KIN, 1))),
        ("kin.md", "* 1-3 gnome\n* 4-5 human, tall\n* 6 giant"),
        ("kin.csv", '1-3,gnome\n"4,5","human, tall"\n6,giant'),
        ("kin.CSV", "sep=;\r\nKin of the hills;\r\n;\r\nRoll;Kin\r\n1-3;gnome\r\n4-5;human, tall\r\n6;giant\r\n;\r\n"),
        ("kin.csv", "```\nKin,Size,d6\ngnome,,1-3\nhuman,tall,4-5\ngiant,,6\n```"),
        ("kin.csv", "Kin\n" + "\n".join(KIN)),
        ("kin.csv", "\n".join(KIN)),
        ("kin.tsv", "1-3\tgnome\n4-5\thuman\ttall\n6\tgiant"),
        ("kin.txt", "Kin of 2d6 hills\n=====\n\n1-3: gnome\n4 to 5 - human,\n    tall\n# rare\n6) giant"),
        ("kin.txt", "6+ giant\n4, 5\u00a0human,\u00a0tall\n3- gnome\n".replace("6+", "Roll 1d6:\n6+")),
        ("kin.txt", "1-3\tgnome\n4-5\thuman\ttall\n6-\tgiant"),
        ("kin.txt", "".join(f"{n}- {kin}\n" for n, kin in enumerate(KIN, 1))),
        ("kin", "d6\n" + "\n".join(KIN)),
    ],
)  # fmt: skip
def test_each_form_gives_the_same_table(name, text):
    write(name, text)
    assert rows(name, "1 2 3 4 5 6") == KIN
    assert answer(f"pick {name}")["table"] == "kin"


@pytest.mark.parametrize(
    ("name", "text", "faces", "picked"),
    [
        ("t.txt", "1 - gem\n2 - ring\n3 - map\n4 - 20 gold", "4", ["20 gold"]),
        ("t.txt", "1 - gem\n2 - ring\n3 - map\n4 - 6 - gold", "6", ["gold"]),
        ("t.txt", "Roll 1d4 times here\n1-2 a\n3-4 b\n5-6 c", "6", ["c"]),
        ("t.csv", "Gem,Value\nopal,20\nruby,50", "1 2", ["opal, 20", "ruby, 50"]),
        ("t.csv", "Who,Odds\nOrc,50%\nWolf,30%\nImp,20%", "50 51 81", ["Orc", "Wolf", "Imp"]),
        ("t.md", "Odds|Who\n-|-\n75%|Orc\n25%|Wolf", "75 76", ["Orc", "Wolf"]),
        ("t.md", "d6|Who|No.\n-|-|-\n1-3|Wolf|1d6\n4-6|nothing|-", "1 4", ["1d6 Wolf", "nothing"]),
        ("t.csv", "Who,Qty,Name\nOrc,varies,\nNothing,1,", "1 2", ["Orc, varies", "Nothing"]),
        ("t.csv", "Knife,free\nSword,10 gp\nAxe,5 gp", "1", ["Knife, free"]),
        ("t.csv", "d6,Who,Lair\n1-4,Wolf,20%\n5-6,Orc,80%", "4", ["Wolf, 20%"]),
        ("t.csv", "1-Mar,Feast\n3-Apr,Fair", "1", ["1-Mar, Feast"]),
        ("t.csv", "Qty,Who,d6\n2,Wolf,1-5\n,Imp,6", "1 6", ["2 Wolf", "Imp"]),
    ],
)
def test_dashes_headers_percentages_and_counts_are_read_as_meant(name, text, faces, picked):
    write(name, text)
    assert rows(name, faces) == picked


def test_a_table_from_stdin_or_with_a_byte_order_mark():
    assert run("pick - -q --dice 2", "Zoë\nAnn mr=3\n").out == "Ann mr=3\n"
    Path("t.csv").write_bytes("1,Zoë\n2,Ann".encode("utf-16"))
    assert rows("t.csv", "1") == ["Zoë"]


def test_an_encounter_may_still_end_in_txt():
    write("e.toml.txt", DUEL | {"tables": {"gem": ["opal"]}})
    assert run("pick e.toml.txt gem -q").out == "opal\n"
    assert run("show e.toml.txt").code == 0


@pytest.mark.parametrize(
    ("lines", "faces", "picked"),
    [
        (["1 a", "2-5 b", "6 c"], "1 5 6", "a b c"),
        (["2-6 a", "7 b", "8-12 c"], "1,1 3,4 6,6", "a b c"),
        (["3-9 a", "10-18 b"], "3,3,3 3,3,4", "a b"),
        (["11-26 a", "31-46 b", "51-66 c"], "2,6 3,1 6,6", "a b c"),
        (["01-20% a", "21-99% b", "00 c"], "20 21 00", "a b c"),
        (["1-8 a", "9 b", "0 c"], "9 10", "b c"),
        (["1-8 a", "9-0 b"], "8 10", "a b"),
        (["0 a", "1-9 b"], "1 2", "a b"),
        (["1-3 10", "4-6 50"], "3 4", "10 50"),
        (["01-20% a", "21-90% b"], "20 95", "a b"),
        (["00-49 a", "50-89 b", "90-99 c"], "00 1 49 50 99", "a a a b c"),
    ],
)
def test_the_rows_tell_the_dice_in_a_file_a_list_and_a_toml_table(lines, faces, picked):
    write("t.txt", "\n".join(lines))
    write("e.toml", {"tables": {"list": lines, "keyed": dict(map(str.split, lines))}})
    for file, table in (("t.txt", ""), ("e.toml", "list"), ("e.toml", "keyed")):
        assert rows(file, faces, table) == picked.split()


@pytest.mark.parametrize(
    "lines",
    [
        ["1 Orc", "2 Wolf"],
        ["1-4 Orc", "2-5 Wolf"],
        ["1-4 Orc", "6 Wolf"],
        ["1-4 Orc", "Wolf"],
        ["1-4 Orc"],
        ["2-4 Orc", "5 Wolf"],
    ],
)
def test_in_any_other_list_a_first_number_is_a_count(lines):
    write("e.toml", {"tables": {"t": lines}})
    assert rows("e.toml", "1", "t") == lines[:1]


@pytest.mark.parametrize(
    "lines",
    [["2 Orc", "1 Wolf", "3 Rat"], ["1d4 Orc", "2 Wolf", "Rat"], ["10", "1,000 gold", "50"]],
)
def test_numbers_that_do_not_run_in_order_are_counts_in_a_file_too(lines):
    write("t.txt", "\n".join(lines))
    assert rows("t.txt", "1 2 3") == lines


@pytest.mark.parametrize(
    ("name", "text", "place", "says"),
    [
        ("t.txt", "1-2 a\n4-6 b", "2:1", "no row for 3"),
        ("t.txt", "1-3 a\n3-6 b", "2:1", "two rows for 3"),
        ("t.txt", "1-3 a\n1-3 b", "2:1", "two rows for 1-3"),
        ("t.txt", "1-3 a long\nrow\n4-6 b", "2:1", "this line has no numbers"),
        ("t.txt", "nothing\n1 Wolf\n2 Bears", "1:1", "this line has no numbers"),
        ("t.txt", "2 Orc\n3 Wolf", "1:1", 'start every line with "- "'),
        ("t.txt", "- a\nb", "2:1", "no bullet"),
        ("t.txt", "1-3 a\n4-6 a {gem", "2:5", "never closed"),
        ("t.txt", "# Nothing yet\n", "1:1", "no rows"),
        ("t.txt", "a\0b", "1:1", "not text"),
        ("t.md", "d6|x\n-|-\n1-3|a\n4-6| {gem}", "4:6", 'unknown table "gem"'),
        ("t.md", "a|b\n-|-\n1|x\n\nc|d\n-|-\n1|y", "5:1", "second table"),
        ("t.md", "d0|x\n-|-\n1|a", "1:1", "at least one side"),
        ("t.csv", "d6,x\n1,a\n02-Mar,b\n4-6,c", "3:1", '"02-Mar" in t is a date'),
        ("t.csv", "d20,x\n10-Jan,a\n11-18,b\n19-20,c", "2:1", "is a date"),
        ("t.csv", "d6,x\n1-Mar,a\n4-Jun,b", "2:1", "is a date"),
        ("t.txt", "1 a\n2-6 b*\n* At night.", "3:1", "this line has no numbers"),
        ("t.txt", "a\nb*\n* At night.", "3:1", "only this line has a bullet"),
        ("t.csv", "d6,x\n1-3,a\n,b\n4-6,c", "3:1", "no numbers"),
        ("t.csv", "1-3,\n4-6,", "1:1", "no text"),
        ("t.csv", "d6\n1-3\n4-6", "2:1", "no text"),
        ("t.csv", '1,a\n2,"b\n3,c', "2:1", "close it"),
        ("t.csv", "a," * 101, "1:1", "limit of 100 columns"),
        pytest.param("t.csv", "a" * 200_000, "1:1", "limit of 10,000 characters", id="cell"),
        pytest.param("t.txt", "a" * 10_001, "1:1", "limit of 10,000 characters", id="row"),
        pytest.param("t.txt", "a\n" * 10_001, "1:1", "limit of 10,000 rows", id="rows"),
        pytest.param("t.txt", "a\n" * 10**6, "1:1", "limit of 10,000 rows", id="lines"),
        pytest.param("t.txt", "a" * 5_000_000, "1:1", "limit of 4 MB", id="bytes"),
    ],
)
def test_a_fault_is_located_by_pick_and_by_check(name, text, place, says):
    write(name, text)
    write("e.toml", DUEL | {"bestiary": name})
    for said in (refusal(f"pick {name}"), run(f"check {name}").out, run("check e.toml").out):
        assert said.startswith(f"{name}:{place}: error: ")
        assert says in said


def test_a_bestiarys_table_has_the_files_name_and_goes_into_a_copy():
    write("lore/Road Side.csv", "d6,Who\n1-5,nothing\n6,2 Goblins")
    write("e.toml", DUEL | {"bestiary": "lore/Road Side.csv", "tables": {"day": ["{road side}"]}})
    copy = json.dumps(answer("show e.toml"))
    assert run("pick - day -q --dice 1,6", copy).out == "2 Goblins\n"
    assert answer("add e.toml road side --dice 6")["added"] == ["Goblin 3", "Goblin 4"]


NUMBERS = {"gem": [10, "{1d6x100}"], "size": {"1-3": 0.5, "4-6": 3}, "hue": ["red"]}


@pytest.mark.parametrize(
    ("row", "faces", "text"),
    [
        ("{gem*size} gold", "1,1,4", "30 gold"),
        ("a {gem x size * 3}", "1,2,3,1", "a 450"),
        ("{size*1d4}", "1,1,3", "1"),
        ("room {d66}", "1,3,4", "room 34"),
    ],
)
def test_rows_that_are_numbers_may_be_multiplied(row, faces, text):
    write("e.toml", {"tables": NUMBERS | {"t": [row]}})
    assert rows("e.toml", faces, "t") == [text]


@pytest.mark.parametrize(
    ("row", "says"),
    [
        ("{gem*hue}", "hue is multiplied"),
        ("{gem*sise}", 'Did you mean "size"?'),
        ("{t*2}", "limit of 1,000 rows"),
        ("{size" + "*999999999" * 3 + "}", "limit of 2^53"),
    ],
)
def test_a_product_that_cannot_be_worked_out(row, says):
    write("e.toml", {"tables": NUMBERS | {"t": [row]}})
    assert says in refusal("pick e.toml t")

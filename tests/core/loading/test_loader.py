"""Files as people type and save them."""

import json
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from support import DUEL, ROOT, answer, refusal, run, write

CLEAN = """\
system = "tnt"
title = "Café"

[[party]]
name = "Zoë"
st = 15
dex = 13
con = 15
weapon = "3+4"
armor = 3
orders = "called-shot:Ogre, roll-with-punch"

[[foes]]
name = "Ogre"
mr = 30
flee_at = 4
"""


def understood(content):
    Path("e.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    found = answer("fight e.toml --seed 1")
    return found["title"], found["log"]


def findings(content):
    Path("e.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    found = answer("check e.toml")["findings"]
    return [(each["line"], each["column"], each["code"]) for each in found]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_line_endings(encoding, ending):
    assert understood(CLEAN.replace("\n", ending).encode(encoding)) == understood(CLEAN)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_any_other_encoding_is_refused_at_its_line(ending):
    assert findings(CLEAN.replace("\n", ending).encode("cp1252")) == [(2, 1, "encoding")]


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('system = "tnt"', 'System = "Tunnels & Trolls"'),
        ('"tnt"', '"T&T"\nformat = 1\nnotes = "x"'),
        ("[[party]]", "[Party]"),
        ("[[foes]]", "[[FOES]]"),
        ("st = 15", 'STR = "15"\nCHR = 9\nwiz = 3'),
        ("dex = 13", "DX = 13.0\ndex = 13"),
        ("con = 15", 'CN = "+15"'),
        ("armor", "Armour"),
        ("mr = 30", 'MR = "MR 30"'),
        ("flee_at", '"Flee At"'),
        ("flee_at", "flee-at"),
        ('"called-shot:Ogre, roll-with-punch"', '["Called Shot: OGRE", "roll_with_punch"]'),
        ('name = "Ogre"', 'name = "Ogre"\ncount = 1'),
    ],
)
def test_spellings(clean, typed):
    assert understood(CLEAN.replace(clean, typed)) == understood(CLEAN)


def test_palladium_spellings():
    sheet = {"Name": "Bo", "H.P.": 9, "S.D.C.": "12", "A.R.": 9, "ASDC": 3, "Weapon": "2D6 S.D.C."}
    write("e.toml", {"system": "Palladium", "party": [sheet | {"P.B.": 3}]})
    assert answer("show e.toml")["combatants"]["Bo"]["sdc"] == 12


def test_json_is_read_too():
    assert understood(json.dumps(DUEL, indent=2)) == understood(tomli_w.dumps(DUEL))


@pytest.mark.parametrize(
    ("clean", "typed", "found"),
    [
        ("armor = 3", "  armr = 3", [(10, 3, "unknown-key")]),
        ("con = 15", "cno = 15", [(8, 1, "unknown-key")]),
        ("system", "sytem", [(1, 1, "unknown-key")]),
        ("armor = 3", "armor = 3\narmour = 4", [(11, 1, "duplicate-key")]),
        ("armor = 3", "armor = true", [(10, 9, "bad-value")]),
        ("armor = 3", "armor = 2.5", [(10, 9, "bad-value")]),
        ("armor = 3", "armor = 1000001", [(10, 9, "bad-value")]),
        ("armor = 3", "armor = 0x" + "f" * 9000, [(10, 9, "bad-value")]),
        ("armor = 3", "armor = " + "9" * 9000, [(10, 1, "limit")]),
        ("armor = 3", 'class = "warior"', [(10, 9, "unknown-class")]),
        ('"3+4"', "3", [(9, 10, "bad-value")]),
        ('"3+4"', "3+4", [(9, 11, "syntax")]),
        ('weapon = "3+4"', "", [(4, 1, "missing-key")]),
        ("dex = 13", 'dex = "high"', [(7, 7, "bad-value")]),
        ("dex = 13", "", [(11, 10, "missing-attribute")] * 2),
        ('"Zoë"', '"Zo\\u001b[2J"', [(5, 8, "bad-value")]),
        ('"Zoë"', '"Zo\\u202e"', [(5, 8, "bad-value")]),
        ("flee_at = 4", '[[foes]]\nname = "OGRE"\nmr = 1', [(17, 8, "duplicate-name")]),
        ("flee_at = 4", '[[Foes]]\nname = "Imp"\nmr = 1', [(16, 1, "duplicate-key")]),
        ("flee_at = 4", "count = 10000", [(16, 9, "limit")]),
        ('"Café"', "“Café”\nnotes = “x”", [(2, 9, "syntax"), (3, 9, "syntax")]),
        ('title = "Café"', "format = 5\nnew_key = 1", [(2, 10, "too-new")]),
        ('title = "Café"', 'fromat = "x"', [(2, 1, "unknown-key")]),
        ('title = "Café"', 'format = "x"\nnew = 1', [(2, 10, "bad-value"), (3, 1, "unknown-key")]),
        ('title = "Café"', "extra = " + "[" * 2000 + "]" * 2000, [(1, 1, "limit")]),
        ('title = "Café"', "extra" + ".a" * 50_000 + " = 1", [(2, 1, "limit")]),
        (
            'title = "Café"',
            'notes = """\n[[party]]\n"""\nrules = { spite = 3 }',
            [(5, 19, "bad-value")],
        ),
        ('title = "Café"', "expect.win_rate = [0.9, 0.1]", [(2, 19, "bad-value")]),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else None,
)
def test_each_fault_is_found_once_at_its_place(clean, typed, found):
    assert findings(CLEAN.replace(clean, typed)) == found


def test_faults_are_placed_in_inline_tables_and_in_json():
    inline = 'system = "tnt"\nfoes = [\n  {name = "a, }", mr = 1},  # [x]\n  {name = "b", mr = -1}]'
    assert findings(inline) == [(4, 21, "bad-value")]
    assert findings('{"system": "tnt",\n "foes": [{"name": "a",\n "mr": -1}]}') == [
        (3, 8, "bad-value")
    ]


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("```toml", "Delete the ```"),
        ("weapon = 3d+4", "need quotes"),
        ("con: 3", "key = value"),
        ("flee at = 3", "needs quotes"),
        ("con\u00a0= 3", "no-break"),
    ],
)
def test_a_syntax_error_says_how_to_mend_it(line, hint):
    write("e.toml", f"{line}\n{CLEAN}")
    assert hint in refusal("show e.toml")


def test_a_file_past_the_size_limit_is_refused():
    write("e.toml", CLEAN + "#" * 4 * 1024 * 1024)
    assert "4 MB" in refusal("show e.toml")


@pytest.mark.parametrize(
    "crowd",
    ['[[foes]]\nname = "a"\n' * 10_001, "foes = [\n" + '  {name = "a"},\n' * 10_001 + "]\n"],
    ids=["tables", "inline"],
)
def test_too_many_combatants_are_refused_before_the_file_is_parsed(crowd):
    assert findings(crowd + "not TOML") == [(1, 1, "limit")]


def test_a_long_list_in_extra_is_not_taken_for_combatants():
    write("e.toml", CLEAN + "[extra]\nfoes = [" + "{a = 1}," * 10_001 + "]\n")
    assert len(answer("round e.toml")["encounter"]["extra"]["foes"]) == 10_001


def test_extra_is_carried_along_as_json_and_toml_can_hold_it():
    write("e.toml", CLEAN + "[extra]\nday = 2026-01-02\nodd = [nan, 1]\n")
    assert answer("round e.toml")["encounter"]["extra"] == {"day": "2026-01-02", "odd": ["nan", 1]}


def test_includes_and_bestiaries_are_relative_to_their_own_file():
    write("lib/heroes.toml", {"party": DUEL["party"], "rules": {"nonsense": 1}})
    write("lib/beasts.toml", {"foes": [{"name": "goblin", "from": "base.toml", "armor": 2}]})
    write("lib/base.toml", {"foes": [{"name": "Goblin", "mr": 9, "armor": 1}, {"name": "Bad"}]})
    foes = [{"name": "Goblin", "from": "../lib/beasts.toml", "count": 2, "MR": 12}]
    write("rooms/a.toml", {"system": "tnt", "party": "../lib/heroes.toml", "foes": foes})
    whole = answer("show rooms/a.toml")["encounter"]
    assert whole["foes"] == [{"name": "Goblin", "mr": 12, "armor": 2, "count": 2}]
    assert whole["party"][0]["name"] == "Bo"


@pytest.mark.parametrize(
    ("sides", "says"),
    [
        ({"party": "e.toml"}, "loop"),
        ({"foes": [{"name": "Imp", "from": "e.toml"}]}, "loop"),
        ({"party": "gone.toml"}, "no such file"),
        ({"party": "."}, "ordinary file"),
        ({"party": "tft.toml"}, "for tft"),
        ({"foes": [{"name": "Goblim", "from": "duel.toml"}]}, 'Did you mean "Goblin"'),
    ],
)
def test_includes_that_fail(sides, says):
    write("tft.toml", {"system": "tft", "party": [{"name": "Bo"}]})
    write("duel.toml", DUEL)
    write("e.toml", DUEL | sides)
    assert says in refusal("show e.toml")


SAMPLES = [path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("encounters/*.toml"))]
SCRAPS = ["", "0", "-1", "1e99", "true", '""', '"x"', "[]", "{}", "[[1]]", '"1d6!"', '"0d"', "nan"]
SCRAPS += ['"pass"', '"soak"', "1979-05-27", "[party]", "[state]", "count", "from", "\0", "'", "="]


@settings(max_examples=300)
@given(st.data())
def test_a_mutated_file_gives_a_result_or_a_located_message(data):
    lines = data.draw(st.sampled_from(SAMPLES)).split("\n")
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(lines) - 1))
        key, _, value = lines[at].partition(" = ")
        scrap = data.draw(st.sampled_from(SCRAPS))
        other = data.draw(st.sampled_from(lines))
        forms = [f"{key} = {scrap}", f"{scrap} = {value}", scrap, other, lines[at][:-1]]
        lines[at] = data.draw(st.sampled_from(forms))
    write("e.toml", "\n".join(lines))
    checked = run("check e.toml --no-expect --json")
    fought = run("fight e.toml --seed 1")
    if checked.code == 0:
        assert fought.code in (0, 1) or "there " in fought.err
    else:
        assert all(1 <= found["line"] <= len(lines) for found in checked.json["findings"])
        assert (fought.code, fought.out, fought.err[:7]) == (2, "", "e.toml:")

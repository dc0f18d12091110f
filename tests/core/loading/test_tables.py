"""Reading `[tables]` and `bestiary`: their faults, their limits, and copies of them."""

import json
import subprocess
import sys

import pytest

from fracas.core.loading.bestiaries import with_bestiaries
from fracas.core.loading.document import Document
from fracas.core.loading.tables import gather_tables

from support import DUEL, answer, refusal, run, write


def findings(file="e.toml"):
    return answer(f"check {file}")["findings"]


@pytest.mark.parametrize(
    ("table", "at", "says"),
    [
        ('{ dice = "d6", 1-3 = "a", "5\u20136" = "b" }', '"5', "t has no row for 4: add one"),
        ('{ dice = "d6", 6 = "b", 1 = "a" }', '6 = "b', "no row for 2 to 5"),
        ('{ dice = "d6", 1-3 = "a", 3-6 = "b" }', "3-6", 'two rows for 3, "1-3" and "3-6"'),
        ('{ dice = "d6", 1-5 = "a", 2 = "b", 6 = "c" }', "2 =", "two rows for 2"),
        ('{ dice = "d6", "1+" = "a", 90 = "b" }', "90", "two rows for 90"),
        ('{ dice = "d6", 1 = "a", 01 = "b" }', "01 =", "two rows for 1"),
        ('{ dice = "d6", 1 = "a", two = "b", 3 = "c" }', "two", '"two" in t is neither dice'),
        ('{ dice = "d6", 6-1 = "a" }', "6-1", "runs from 6 down to 1"),
        ('{ 4-9 = "a" }', "t =", "dice is missing for t"),
        ('{ dice = "d6" }', "t =", "t has no rows"),
        ('{ dice = 6, 1 = "a" }', "6", "dice for t must be text"),
        ('{ dice = "2-12", 1 = "a" }', '"2-', "write 2d6"),
        ('{ dice = "d0", 1 = "a" }', '"d0', "at least one side"),
        ('["a", "{gme}"]', '"{g', 'unknown table "gme". Did you mean "gem"?'),
        ('["{1st floor}"]', '"{', 'unknown table "1st floor". Add it'),
        ('["{2d6 gold}"]', '"{', 'cannot be used as dice: cannot read "gold"'),
        ('["{1d6>3}"]', '"{', "a comparison gives no number"),
        ('["{6/(1d2-1)}"]', '"{', "might divide by zero"),
        ('["{3}"]', '"{', "rolls nothing"),
        ('["a {gem"]', '"a', "never closed"),
        ('["a", true]', "true", "a row of t must be text"),
        ("[]", "[", "must not be an empty list"),
        ('"a"', '"a', "must be a list of rows"),
    ],
)
def test_one_fault_makes_one_finding_at_its_place(table, at, says):
    line = f"t = {table}"
    write("e.toml", f'[tables]\ngem = ["opal"]\n{line}\n')
    (found,) = findings()
    assert (found["line"], found["column"]) == (3, line.index(at) + 1)
    assert says in found["message"]
    assert found["message"] in refusal("pick e.toml gem")


@pytest.mark.parametrize("top", [{}, {"system": "tft"}, DUEL])
def test_tables_need_no_system_and_no_combatant(top):
    write("e.toml", top | {"tables": {"gem": ["opal"]}})
    assert findings() == []


@pytest.mark.parametrize(
    ("most", "tables"),
    [
        (1000, lambda n: {f"t{each}": ["a"] for each in range(n)}),
        (10_000, lambda n: {"t": ["a"] * n}),
        (10_000, lambda n: {"t": {"dice": "d6"} | dict.fromkeys(map(str, range(n)), "a")}),
        (10_000, lambda n: {"t": ["a" * n]}),
        (200, lambda n: {"t": ["{1d6+" + "1".rjust(n - 4) + "}"]}),
    ],
)
def test_each_limit_from_both_sides(most, tables):
    assert run("pick -", json.dumps({"tables": tables(most)})).code == 0
    assert f"limit of {most:,}" in refusal("pick -", json.dumps({"tables": tables(most + 1)}))


def test_the_limit_on_bestiaries():
    write("b.toml", {"tables": {"gem": ["opal"]}})
    assert run("pick -", json.dumps({"bestiary": ["b.toml"] * 1000})).code == 0
    assert "1,000 bestiaries" in refusal("pick -", json.dumps({"bestiary": ["b.toml"] * 1001}))


def test_a_file_whose_copy_would_have_too_many_tables_is_refused():
    write("b.toml", {"tables": {f"t{n}": [f"{{t{(n + 1) % 1000}}}"] for n in range(1000)}})
    write("e.toml", DUEL | {"bestiary": "b.toml", "tables": {"mine": ["{t0}"]}})
    assert [it["code"] for it in findings()] == ["limit"]


def test_documents_come_before_bestiaries_and_the_first_table_of_a_name_wins():
    trees = {
        "room": {"bestiary": ["a", "file"], "tables": {"Gem": ["opal"]}},
        "file": {"bestiary": "b", "tables": {"gem": ["jet"], "sky": ["rain"]}},
        "a": {"bestiary": "c", "tables": {"SKY": ["sun"]}},
        "b": {"bestiary": "a"},
        "c": {"bestiary": "room"},
    }
    files = {name: Document(name, tree) for name, tree in trees.items()}
    found = with_bestiaries([files["room"], files["file"]], lambda name, _: files[name])
    assert [each.name for each in found] == ["room", "file", "a", "b", "c"]
    assert [table.name for table in gather_tables(found).values()] == ["Gem", "sky"]


@pytest.mark.parametrize(
    ("bestiary", "place", "says"),
    [
        (None, ("e.toml", 2, 24), 'cannot read "b.toml"'),
        ('system = "tft"\ntables.gem = ["opal"]', ("b.toml", 1, 10), "this file is for tft"),
        ("tables.gem = [", ("b.toml", 1, 15), "not valid TOML"),
        ('tables.gem = ["{ore}"]', ("b.toml", 1, 15), 'unknown table "ore"'),
        ("tables = 3", ("b.toml", 1, 10), "tables must be a table"),
    ],
)
def test_a_faulty_bestiary_makes_one_finding(bestiary, place, says):
    write("e.toml", 'system = "tnt"\nbestiary = ["ok.toml", "b.toml"]\ntables.t = ["{gem}"]')
    write("ok.toml", {"system": "tnt", "foes": DUEL["foes"]})
    if bestiary:
        write("b.toml", bestiary)
    (found,) = findings()
    assert (found["path"], found["line"], found["column"]) == place
    assert says in found["message"]
    assert says in refusal("pick e.toml t")


def test_a_file_with_no_system_may_name_a_bestiary_of_any_game():
    write("b.toml", {"system": "palladium", "tables": {"gem": ["opal"]}})
    write("e.toml", {"bestiary": "b.toml", "tables": {"loot": ["{gem}"]}})
    assert findings() == []


def test_a_copy_has_the_tables_that_it_needs_and_no_path():
    own, named = {"loot": ["{gem}"]}, {"gem": {"dice": "d6", "1+": "{hue} opal"}, "hue": ["red"]}
    write("camp/e.toml", DUEL | {"bestiary": "lore/b.toml", "tables": own})
    write("camp/lore/b.toml", {"bestiary": "c.toml", "tables": {"gem": named["gem"], "x": ["y"]}})
    write("camp/lore/c.toml", {"tables": {"hue": named["hue"]}})
    result = answer("round camp/e.toml --set goblin.mr=9 -o copy.toml")
    assert result["encounter"]["tables"] == own | named
    assert "bestiary" not in result["encounter"]
    assert findings("copy.toml") == []
    assert run("pick copy.toml loot -q").out == "red opal\n"
    assert run("pick - loot -q", json.dumps(result)).out == "red opal\n"


def test_a_file_with_no_tables_imports_none_of_their_code():
    script = "import sys; from fracas.cli.main import main; main(); print(*sys.modules)"
    modules = ("loading.tables", "loading.table_rows", "loading.bestiaries", "model.random_tables")

    def imported(tree):
        command = [sys.executable, "-c", script, "check", write("e.toml", tree)]
        loaded = subprocess.run(command, capture_output=True, text=True).stdout.split()
        return [f"fracas.core.{name}" in loaded for name in modules]

    assert not any(imported(DUEL))
    assert all(imported(DUEL | {"tables": {"gem": ["opal"]}}))

"""One whole sheet, and sheets and adventures as Markdown."""

import pytest

from campaigns import do, edit, said, start
from support import answer, refusal, run, write

WREN = {
    "name": "Wren",
    "kindred": "elf",
    "st": 11,
    "dx": 13,
    "iq": 11,
    "weapon": "shortsword",
    "armor": "leather",
    "shield": "large",
    "spells": "Blur, Grandmother's Lullaby",
    "equipment": ["small bow", "20 arrows", "a lute"],
    "talents": ["Bard"],
    "gold": 12,
    "xp": 40,
    "notes": "Owes the miller.",
}
ORC = {"name": "Orc", "st": 9, "dx": 9, "weapon": "1d"}


def rows(line):
    return [" ".join(row.split()) for row in run(line).out.splitlines()]


def test_a_sheet_has_all_that_is_known_even_of_the_dead():
    write("h.toml", {"system": "tft", "party": [WREN], "foes": [ORC]})
    do("affect wren dx=-1 --name gout")
    shown = rows("show h.toml wren")
    assert "adjDX 9: +13 DX, -2 leather, -1 large shield, -1 gout" in shown
    assert "hits stopped 4: +2 leather, +2 large shield" in shown
    assert "Other spells Grandmother's Lullaby" in shown
    do("hurt wren 99")
    text = said("show wren")
    known = ("elf", "dead", "Blur", "costs 1 ST", "lute", "arrows 20", "Bard", "12", "40", "miller")
    assert [words for words in known if words not in text] == []
    assert "Orc" not in text
    assert answer("show h.toml wren")["sheets"]["Wren"]["armor"] == "leather"


def test_the_handouts_have_the_living_party_and_nothing_of_the_room():
    start("tnt", "hurt bo 99")
    edit("cave.toml", lambda tree: tree.update(notes="A secret door."))
    do("enter cave")
    printed = run("show h.toml --markdown").out
    assert [line for line in printed.splitlines() if line.startswith("#")] == ["# Ann"]
    assert "secret" not in printed


def test_an_adventure_has_each_rooms_notes_and_foes_as_written_and_the_tables():
    start("tnt", "enter cave", "hurt foes 99")
    edit("cave.toml", lambda tree: tree.update(notes="A secret door.\n\nIt is locked."))
    printed = run("show cave.toml pit.toml h.toml --markdown").out
    assert [line for line in printed.splitlines() if line.startswith("#")] == [
        *("# The cave", "## Rat 1 to 2", "# pit.toml", "## Orc", "# Heroes", "## Ann", "## Bo"),
        *("# Tables", "## wanderers"),
    ]
    assert "A secret door.\n\nIt is locked." in printed
    assert ("dead" in printed, "count 1d3+1" in printed, "| 1 | 2 Wolf |" in printed) == (
        False,
        True,
        True,
    )


@pytest.mark.parametrize("text", ["<b>*x*</b>", "[a](http://b)", "# | `x`", "- x", "1. x", "> x"])
def test_names_and_notes_stay_text(text):
    from markdown_it import MarkdownIt

    foe = {**ORC, "name": text, "notes": f"{text}\n{text}", "equipment": [text]}
    write(
        "e.toml",
        {"system": "tft", "title": text, "notes": text, "foes": [foe], "tables": {"t": [text]}},
    )
    parsed = MarkdownIt().enable("table").parse(run("show e.toml --markdown").out)
    texts = [
        "".join(part.content for part in token.children or () if part.type == "text")
        for token in parsed
    ]
    assert sum(text in found for found in texts) == 7


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("zed", "nobody is called"),
        ("cave.toml", "add --markdown"),
        ("--markdown --json", "two formats"),
    ],
)
def test_slips(words, message):
    start()
    assert message in refusal(f"show h.toml {words}")

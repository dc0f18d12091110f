"""The manual says what the code does."""

import re
import shutil

import pytest

from fracas.cli.app import examples_of, root

from make_picture import DOCS, PICTURES, draw
from make_reference import commands, reference
from run_examples import PAGES, refreshed, shell
from support import ROOT, run

STALE = "this is out of date: run `make docs`, and read the diff"
COMMANDS = {"": root(), **dict(commands())}


def text_of(path):
    return path.read_text(encoding="utf-8")


@pytest.mark.posix("bash")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_example_prints_what_its_page_shows(page):
    text = text_of(page)
    if "| jq" in text and not shutil.which("jq"):
        pytest.skip("jq is not installed")
    assert refreshed(text) == text, STALE


@pytest.mark.posix("bash")
def test_a_wrong_or_failing_example_is_noticed():
    page = "```console\n$ fracas tnt monster 10 -q\n{}\n```\n"
    assert refreshed(page.format("9d6")) == page.format("2d6+5")
    with pytest.raises(RuntimeError, match="exit 2"):
        refreshed(page.replace("10", "ten").format("2d6+5"))


@pytest.mark.posix("bash")
@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_examples_that_run(name):
    lines = examples_of(COMMANDS[name])
    also_at_the_top = name.endswith(("round", "fight", " sr"))
    assert also_at_the_top or any(f"fracas {name}" in line for line in lines)
    assert all(line in run(f"{name} -h").out for line in lines)
    assert shell("\n".join(lines), ".")


def test_the_reference_is_current():
    assert reference() == text_of(ROOT / "docs/reference.md"), STALE


@pytest.mark.posix("a pseudo-terminal")
@pytest.mark.parametrize("name", PICTURES)
def test_each_picture_is_current_and_on_its_page(name):
    def words(svg):
        return re.sub(r"<style>.*</style>|<[^>]*>|&#160;|\s", "", svg, flags=re.DOTALL)

    picture = PICTURES[name]
    assert f"{name})" in text_of(DOCS / picture.page)
    drawn = words(draw(picture))
    assert f"$fracas{picture.lines[0].split()[0]}" in drawn
    assert drawn == words(text_of(DOCS / name)), STALE


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_page_is_listed_and_its_links_lead_somewhere(page):
    assert page.name == "README.md" or f"(docs/{page.name})" in text_of(ROOT / "README.md")
    prose = re.sub(r"```.*?```", "", text_of(page), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.is_file()
        assert not anchor or anchor in anchors(target)

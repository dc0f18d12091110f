"""Which files `check` looks at, and what it calls them."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from fracas.core.errors import quoted

from support import DUEL, ROOT, answer, refusal, run, write

FILES = ["a.toml", "b.toml", "drafts/c.toml", "rooms/d.toml", "rooms/old/e.toml"]
PATTERNS = ["*", "**", "*/", "**/", "*.toml", "e.toml", "/a.toml", "[a-c].*", "old", "**/old/**"]
PATTERNS += [f"rooms{rest}" for rest in ("", "/", "/*", "/**", "/**/", "/d.toml", "/**/e.toml")]
needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


@pytest.fixture(autouse=True)
def _campaign():
    for name in [*FILES, "node_modules/x/y.toml"]:
        write(name, DUEL)


def git(line):
    return subprocess.check_output(["git", *shlex.split(line)], text=True)


def checked(line):
    return "".join(Path(file).stem for file in answer(f"check {line}")["files"])


@pytest.mark.parametrize(
    ("line", "found"),
    [
        (".", "abcde"),
        ("node_modules", "y"),
        ("*.toml", "ab"),
        ("rooms/**/?.toml", "de"),
        ("--exclude drafts --exclude old/", "abd"),
        ("--exclude ./rooms/old", "abcd"),
        ("--exclude 'rooms/*.toml'", "abce"),
        (f"--exclude 'rooms{os.sep}o*'", "abcd"),
        ("--exclude ./old", "abcde"),
        ("--exclude '!' --exclude / --exclude ''", "abcde"),
        ("rooms --exclude rooms/old", "d"),
        ("rooms --exclude old/e.toml", "d"),
        ("a.toml b.toml --exclude 'a*'", "b"),
        ("a.toml rooms/old/e.toml --exclude rooms", "a"),
        ("--exclude 'rooms/**' --exclude '!rooms/d.toml'", "abcd"),
        ("rooms --exclude 'rooms/**' --exclude '!./rooms/d.toml'", "d"),
        ("rooms --exclude '*.toml' --exclude '!rooms/old/*'", "e"),
        ("--exclude a.toml --exclude '!a*' --exclude b.toml/", "abcde"),
    ],
)
def test_wildcards_and_exclusions(line, found):
    assert checked(line) == found


@needs_git
@settings(max_examples=30)
@given(st.lists(st.tuples(st.sampled_from(["", "!"]), st.sampled_from(PATTERNS)), max_size=4))
@example([("", "**"), ("!", "*/"), ("!", "e.toml")])
@example([("", "rooms/"), ("!", "rooms/d.toml")])
def test_exclusions_leave_what_git_would(lines):
    flags = [f"--exclude={sign}{pattern}" for sign, pattern in lines]
    left = git("init -q") + git(shlex.join(["ls-files", "-o", *flags]))
    found = answer(["check", "--allow-empty", *flags])["files"]
    assert {Path(file).as_posix() for file in found} == set(left.split()) & set(FILES)


@needs_git
@pytest.mark.posix("a backslash that escapes, and a star in a file's name")
@pytest.mark.parametrize(
    "pattern",
    [
        *("[[:digit:]].toml", "[![:alpha:]].toml", "[[:upper:][:punct:]]*", "[[:nope:]]*"),
        *(r"\[x\].toml", r"\!a.toml", r"\#a.toml", r"a\ b.toml", r"\*.toml", "old\\ "),
        *(r"[\]].toml", r"[a\-c].toml", "rooms[!a]d.toml", "a.toml  ", "{a,b}.toml", "[x", "a\\"),
        *("[z-a]*", "?h.toml", "A.toml", r"rooms\old"),
    ],
)
def test_escapes_and_classes_mean_what_they_do_to_git(pattern):
    for stem in ("1", "[x]", "!a", "#a", "a b", "*", "]", "-", ".h", "old /f", "{a,b}", "Q"):
        write(f"{stem}.toml", DUEL)
    git("init -q")
    write(".git/patterns", f"node_modules\n{pattern}\n")
    left = git("ls-files -oz --exclude-from .git/patterns")
    assert set(answer(["check", f"--exclude={pattern}"])["files"]) == set(left.split("\0")[:-1])


def test_a_pattern_for_any_depth_reaches_above_the_working_folder(monkeypatch):
    monkeypatch.chdir("rooms/old")
    named = "../../a.toml ../../drafts/c.toml e.toml"
    assert checked(f"{named} --exclude a.toml --exclude '**/drafts/**'") == "e"
    assert checked(f"{named} --exclude /a.toml") == "ace"


@pytest.mark.filterwarnings("error")
def test_a_bracket_in_a_path_is_no_wildcard():
    write("[act 1]/z.toml", DUEL)
    assert checked("'[act 1]/*.toml'") == "z"
    assert checked("--exclude '[act 1]'") == checked("--exclude '[[]act*'") == "abcde"


def test_finding_nothing_passes_only_if_that_is_allowed():
    assert "*.json" in refusal("check *.json")
    assert "no encounter" in refusal("check --exclude *.toml")
    assert run("check --exclude *.toml --allow-empty").code == 0
    assert "gone" in refusal("check gone --allow-empty")


@needs_git
def test_what_git_ignores_is_left_out_unless_it_is_named_or_tracked(monkeypatch):
    write(".gitignore", "drafts/\n/rooms/old/e.toml\na.toml\nb.toml\n")
    subprocess.run("git init -q && git add -f b.toml", shell=True, check=True)
    assert (checked("."), checked("drafts a.toml")) == ("bd", "ca")
    monkeypatch.setenv("GIT_DIR", os.path.abspath(".git"))
    assert checked("rooms") == "d"


@needs_git
def test_a_folder_within_an_ignored_one_can_be_named():
    write(".gitignore", "rooms/")
    git("init -q")
    assert (checked("rooms"), checked("rooms/old")) == ("de", "e")


@needs_git
def test_a_repository_that_git_refuses_is_not_searched():
    git("init -q")
    write(".git/index", "damaged")
    said = refusal("check")
    assert "cannot tell what git ignores" in said
    assert "index" in said
    assert "index" in refusal("check --tracked")
    assert checked("*.toml") == "ab"


def test_a_folder_is_searched_without_git(monkeypatch):
    os.mkdir(".git")
    monkeypatch.setenv("PATH", "")
    assert checked(".") == "abcde"
    assert "needs git" in refusal("check --tracked")


def hook():
    """Run the pre-commit hook's command, and return the messages of its findings."""
    line = (ROOT / ".pre-commit-hooks.yaml").read_text().split("entry: fracas ")[1].split("\n")[0]
    return [finding["message"] for finding in answer(line)["findings"]]


@needs_git
def test_tracked_skips_the_files_that_a_commit_would_lack(monkeypatch):
    write("drafts/broken.toml", "[foes")
    git("init -q")
    assert hook() == []
    git("add a.toml rooms/old")
    assert (hook(), checked("--tracked"), checked("--tracked *.toml drafts")) == ([], "ae", "a")
    assert checked("--tracked @duel --no-expect") == "@duel"
    monkeypatch.chdir("rooms")
    assert (checked("--tracked"), checked("--tracked ..")) == ("e", "ae")


@needs_git
@pytest.mark.parametrize(
    "uses",
    [
        {"party": "../lib/book.toml"},
        {"foes": [{"name": "Imp", "from": "../lib/book.toml#Goblin"}]},
        {"rules": {"from": "../lib/book.toml"}},
    ],
    ids=str,
)
def test_the_hook_refuses_an_include_until_it_is_added(uses):
    write("lib/book.toml", DUEL | {"rules": {"edition": "7"}})
    write("rooms/d.toml", DUEL | uses)
    git("init -q")
    git("add rooms")
    book = os.path.join("lib", "book.toml")
    assert hook() == [f"git does not track {quoted(book)}: add it with `git add`."]
    assert "does not track" in refusal("check --tracked --party lib/book.toml")
    git("add lib/book.toml")
    assert hook() == []


@needs_git
@pytest.mark.parametrize("kind", ["LITERAL", "GLOB", "NOGLOB", "ICASE"])
def test_how_git_is_told_to_read_paths_changes_nothing(kind, monkeypatch):
    write(".gitignore", "rooms/")
    git("init -q")
    git("add a.toml drafts")
    monkeypatch.setenv(f"GIT_{kind}_PATHSPECS", "1")
    assert (checked("--tracked"), checked("."), checked("rooms/old")) == ("ac", "abc", "e")


@needs_git
def test_the_hook_reads_the_index_of_a_partial_commit(monkeypatch):
    write("a.toml", DUEL | {"party": "b.toml"})
    git("init -q")
    git("add a.toml b.toml")
    monkeypatch.setenv("GIT_INDEX_FILE", os.path.abspath(".git/next-index"))
    git("add a.toml")
    assert hook() == ['git does not track "b.toml": add it with `git add`.']


@needs_git
@pytest.mark.posix("symbolic links")
@pytest.mark.parametrize(("added", "missing"), [("link", "b.toml"), ("b.toml", "link")])
def test_the_hook_needs_both_a_link_and_its_target(added, missing):
    write("a.toml", DUEL | {"party": "link"})
    os.symlink("b.toml", "link")
    git("init -q")
    git(f"add a.toml {added}")
    assert hook() == [f'git does not track "{missing}": add it with `git add`.']
    git(f"add {missing}")
    assert hook() == []


@needs_git
def test_the_hook_refuses_an_include_from_outside_the_repository(monkeypatch):
    write("rooms/d.toml", DUEL | {"party": "../a.toml"})
    monkeypatch.chdir("rooms")
    git("init -q")
    git("add .")
    assert ["outside the repository" in message for message in hook()] == [True]


def test_an_annotation_has_its_path_from_the_root_of_the_repository(monkeypatch):
    os.mkdir(".git")
    write("rooms/old/e.toml", 'system = "tnt"\nfoes = [{ name = "Rat", mr = 0 }]')
    monkeypatch.chdir("drafts")
    place = "file=rooms/old/e.toml,line=2,col=30,title=bad-value::rooms/old/e.toml:2:30: mr"
    assert run("check ../rooms --format github").out.startswith(f"::error {place}")

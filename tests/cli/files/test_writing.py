"""What a save does to a file's permissions, and two accounts that share a game."""

import os
import stat
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from fracas.cli.files import writing

from support import DUEL, answer, refusal, run, write

SAVED = Path("e.state.toml")
LOCK = Path(".e.state.toml.lock")
GM, BOT, TABLE = 61001, 61002, 61000
needs_root = pytest.mark.skipif(
    os.name != "posix" or os.geteuid() != 0, reason="only root can act as another account"
)


@pytest.fixture(autouse=True)
def _in_a_shared_folder():
    """Other accounts cannot reach pytest's own folders."""
    start = os.getcwd()
    with TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        os.chdir(folder)
        write("e.toml", DUEL).chmod(0o644)
        # This also imports all that a note needs, from where another account may not read.
        run("note e.toml first")
        SAVED.chmod(0o666)
        yield
        os.chdir(start)


def start_as(account, work):
    """Do `work` in a process of another account. Return a function that waits for its result."""
    child = os.fork()
    if child == 0:
        try:
            os.setgroups([TABLE])
            os.setgid(account)
            os.setuid(account)
            os.umask(0o077)
            os._exit(work())
        finally:
            os._exit(99)
    return lambda: os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def note():
    return run("note e.toml hello").code


def notes():
    return len(answer("log e.toml")["log"])


def permissions():
    found = SAVED.stat()
    return found.st_uid, found.st_gid, stat.S_IMODE(found.st_mode)


@needs_root
@pytest.mark.parametrize("mode", [None, 0o644, 0o600])
def test_a_lock_keeps_another_account_out(mode, monkeypatch):
    monkeypatch.setattr(writing, "_PATIENCE", 0.05)
    with writing.locked(str(SAVED)):
        if mode:
            LOCK.chmod(mode)
        assert start_as(BOT, lambda: int("still saving" in refusal("note e.toml hi")))() == 1
    assert (start_as(BOT, note)(), notes()) == (0, 2)


@needs_root
def test_a_killed_command_does_not_lock_another_account_out():
    def die_with_the_lock():
        with writing.locked(str(SAVED)):
            os._exit(9)

    assert (start_as(GM, die_with_the_lock)(), LOCK.exists()) == (9, True)
    assert (start_as(BOT, note)(), notes(), LOCK.exists()) == (0, 2, False)


@needs_root
def test_two_accounts_that_race_lose_no_note_and_keep_the_group():
    os.chown(SAVED, GM, TABLE)
    SAVED.chmod(0o660)
    racers = [start_as(account, lambda: sum(note() for _ in range(22))) for account in (GM, BOT)]
    assert [wait() for wait in racers] == [0, 0]
    assert (notes(), permissions()[1:]) == (45, (TABLE, 0o660))


@needs_root
def test_a_save_by_root_keeps_owner_group_and_mode():
    os.chown(SAVED, GM, TABLE)
    SAVED.chmod(0o640)
    assert (note(), permissions()) == (0, (GM, TABLE, 0o640))


@needs_root
def test_a_file_that_only_its_owner_may_write_is_not_replaced_by_another_account():
    os.chown(SAVED, GM, TABLE)
    SAVED.chmod(0o644)
    assert start_as(BOT, lambda: int("read-only" in refusal("note e.toml hi")))() == 1
    assert (notes(), permissions()) == (1, (GM, TABLE, 0o644))


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("note e.toml hi", SAVED),
        ("undo e.toml", SAVED),
        ("round e.toml -o copy.toml --force", "copy.toml"),
        ("roster e.toml -o copy.toml --force", "copy.toml"),
    ],
)
def test_a_read_only_file_is_not_replaced(line, name):
    write("copy.toml", "mine")
    before = Path(name).read_bytes()
    os.chmod(name, 0o444)
    assert "read-only" in refusal(line)
    assert Path(name).read_bytes() == before


def test_a_save_deletes_only_its_own_leftovers():
    others = [".f.state.toml.0123abcd.tmp", ".e.state.toml.mine.tmp", "e.tmp"]
    for name in (*others, ".e.state.toml.0123abcd.tmp"):
        write(name, "")
    assert note() == 0
    assert set(os.listdir()) == {*others, "e.toml", "e.state.toml"}

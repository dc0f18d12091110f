"""What the system can do to a command: a full disk, a closed pipe, too few file handles."""

import os
import subprocess
import sys

import pytest

from support import DUEL, FRACAS, answer, spawn, write

needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def into(output, line):
    write("e.toml", DUEL)
    done = subprocess.run([FRACAS, *line.split()], stdout=output, stderr=subprocess.PIPE, text=True)
    return done.returncode, done.stderr


@needs_linux
@pytest.mark.parametrize(
    ("line", "saved"),
    [
        ("round e.toml -w", "e.state.toml, after round 1"),
        ("round e.toml -o copy.toml --json", "copy.toml, after round 1"),
        ("hurt e.toml bo 1", "e.state.toml"),
        ("round e.toml", None),
    ],
)
def test_output_that_fails_says_what_was_saved(line, saved):
    with open("/dev/full", "w") as full:
        code, said = into(full, line)
    first, *rest = said.splitlines()
    assert (code, first) == (2, "fracas: error: cannot write the output: No space left on device")
    assert rest == (
        [f"The fight was saved in {saved}: do not repeat the command."] if saved else []
    )


def test_a_closed_pipe_says_only_what_was_saved():
    reading, writing = os.pipe()
    os.close(reading)
    assert into(writing, "round e.toml") == (141, "")
    assert "was saved" in into(writing, "round e.toml -w")[1]
    os.close(writing)
    assert answer("show e.toml")["round"] == 1


@needs_linux
@pytest.mark.parametrize("handles", [6, 12, 20])
def test_with_too_few_file_handles_for_workers_one_process_goes_on(handles):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (handles, handles))

    ran = spawn("simulate @ford -n 20000 --jobs 16 --json", preexec_fn=limit)
    assert (ran.code, ran.err, ran.json["fights"]) == (0, "", 20000)

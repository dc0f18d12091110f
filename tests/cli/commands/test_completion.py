import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import DUEL, FRACAS, run, write
from terminal import Terminal

ODD_NAMES = ["Ogre $(touch x) `touch y`", "D'Arcy", 'Imp "Red"', "Yell!x \\ z!", "Us'", "'Tis"]


@pytest.fixture(autouse=True)
def _duel():
    write("my duel.toml", DUEL)
    write("e.toml", DUEL | {"foes": [{"name": "Red Jarl", "mr": 9}]})
    write("bag.toml", DUEL | {"party": [DUEL["party"][0] | {"pools": {"flask": 1}}]})
    write("roster.toml", {"system": "tnt", "party": DUEL["party"]})
    write("odd.toml", DUEL | {"foes": [{"name": name, "mr": 9} for name in ODD_NAMES]})


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("fracas ro", ["words", "roll", "round", "roster"]),
        ("tnt cal", ["words", "called-shot"]),
        ("fracas sr --st", ["words", "--stat"]),
        ("fracas sr --edition=5", ["words", "--edition=5", "--edition=5.5"]),
        ("fracas new p", ["words", "palladium"]),
        ("fracas show @d", ["words", "@dragon", "@duel"]),
        ("fracas show e", ["files"]),
        ("fracas show e.toml --party=m", ["files"]),
        ("fracas show e.toml --party=fo", ["words", "--party=ford"]),
        ("fracas hurt ford W", ["words", "Wren"]),
        ("fracas test ford wren,p", ["words", "wren,party"]),
        ("fracas hurt 'my duel.toml' 'goblin ", ["words", "Goblin 1", "Goblin 2"]),
        ("fracas round e.toml --do Bo=parry,ro", ["words", "Bo=parry,roll-with-punch"]),
        ("fracas round e.toml --do b=cast:", ["words", "b=cast:Red Jarl"]),
        ("fracas round e.toml --do p", ["words", "party="]),
        ("fracas advise e.toml ", ["words", "Bo", "Red Jarl", "party", "foes"]),
        ("fracas tune e.toml ", ["words", "Bo", "Red Jarl"]),
        ("fracas show e.toml --set re", ["words", "Red Jarl.mr="]),
        ("fracas show e.toml --set=red.cou", ["words", "--set=red.count="]),
        ("fracas simulate e.toml --set rules.ed", ["words", "rules.edition="]),
        ("fracas sweep ford ogre.mr=1,2 goblin.cou", ["words", "goblin.count="]),
        ("fracas show bag.toml --set Bo.pools.", ["words", "Bo.pools.flask="]),
        ("fracas show roster.toml --set Bo.con", ["words", "Bo.con="]),
        ("fracas round gone.toml --do ", ["words"]),
        ("fracas nonsense ", ["words"]),
    ],
)
def test_candidates(line, found):
    assert run(["_complete", line]).out.splitlines() == found


def test_a_commands_name_is_completed_with_no_game_or_loader_imported():
    script = "import sys; from fracas.cli.main import main; main(); print(*sys.modules)"
    line = [sys.executable, "-c", script, "_complete", "fracas ro"]
    printed = subprocess.check_output(line, text=True).split()
    assert printed[:4] == ["words", "roll", "round", "roster"]
    heavy = ("fracas.core.games.", "fracas.core.loading", "fracas.core.model.fight.battle", "rich")
    assert [name for name in printed if name.startswith(heavy)] == []


def test_a_party_that_was_brought_in_is_completed():
    for room in ("cave.toml", "crypt.toml"):
        write(room, {"system": "tnt", "foes": [{"name": "Imp", "mr": 5}]})
    run("enter e.toml cave")
    line = "fracas test crypt.toml --party e.toml B"
    assert run(["_complete", line]).out.splitlines() == ["words", "Bo"]


SHELLS = {
    "bash": (["bash", "--norc", "-i"], 'eval "$(fracas completion bash --aliases)"'),
    "zsh": (
        ["zsh", "-fi"],
        'autoload compinit; compinit -u; eval "$(fracas completion zsh --aliases)"',
    ),
    "zsh-fpath": (
        ["zsh", "-fi"],
        "fracas completion zsh >_fracas; fpath=($PWD); fpath+=(${(s.:.)$(zsh -fc 'echo $FPATH')});"
        " autoload compinit; compinit -u",
    ),
    "fish": (["fish", "--no-config", "-i"], "fracas completion fish --aliases | source"),
}
# What is typed, and the arguments that the shell then runs fracas with.
TYPED = {
    "fracas simu\t": "simulate",
    "fracas show @fo\t": "show|@ford",
    "fracas show my\t": "show|my duel.toml",
    "fracas show my\\ d\t": "show|my duel.toml",
    "fracas show 'my d\t": "show|my duel.toml",
    "fracas show ~/my\t": "show|~/my duel.toml",
    "fracas show e.toml --party=my\t": "show|e.toml|--party=my duel.toml",
    "fracas show e.toml --party=fo\t": "show|e.toml|--party=ford",
    "fracas hurt e.toml Re\t": "hurt|e.toml|Red Jarl",
    "fracas round e.toml --do B\tall-\t": "round|e.toml|--do|Bo=all-out",
    "fracas round e.toml --do Bo=cast:R\t": "round|e.toml|--do|Bo=cast:Red Jarl",
    "fracas show e.toml --set Re\t7": "show|e.toml|--set|Red Jarl.mr=7",
    "tnt berserk --later\t": "tnt|berserk|--later-round",
}
TYPED |= {
    f"fracas hurt odd.toml {quote}{name[0]}\t": f"hurt|odd.toml|{name}"
    for name in ODD_NAMES[:-1]
    for quote in ("", "'", '"')
}
TYPED["fracas hurt odd.toml \"'T\t"] = "hurt|odd.toml|'Tis"
TYPED['fracas round odd.toml --do "Bo=cast:Og\t'] = f"round|odd.toml|--do|Bo=cast:{ODD_NAMES[0]}"


@pytest.mark.parametrize("shell", SHELLS)
def test_in_the_real_shell(shell):
    command, setup = SHELLS[shell]
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    # This stands in front of fracas, and logs what the shell would have run.
    script = f'case "$1" in _complete|completion) exec {FRACAS} "$@";; esac; IFS="|"\n'
    script += 'printf "%s\\n" "$*" >>log'
    write("bin/fracas", f"#!/bin/sh\n{script}\n").chmod(0o755)
    log = write("log", "")
    # zsh-fpath runs the same script as zsh, so a few lines show that it has loaded.
    typed = dict(list(TYPED.items())[:4]) if shell == "zsh-fpath" else TYPED
    path = f"{Path('bin').resolve()}:{os.environ['PATH']}"
    with Terminal(command, PATH=path, HOME=os.getcwd()) as terminal:
        for count, keys in enumerate([f"{setup}; fracas ready", *typed], 1):
            terminal.type(f"{keys}\n")
            terminal.read(until=lambda count=count: log.read_text().count("\n") == count)
    assert log.read_text().replace(os.getcwd(), "~").splitlines()[1:] == list(typed.values())

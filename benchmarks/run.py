"""Print the table of docs/performance.md. Name some sections to run only those."""

import platform
import shutil
import sys
from collections.abc import Callable, Iterator
from os import cpu_count

from balancing import balance
from campaign import campaign
from cells import Row, faster, slower
from measure import BIN, HERE, HEROES, Job, compiled, fracas, interleaved, python
from release import release
from scaling import scale


def start() -> Iterator[Row]:
    peers = {
        "`dice 2d6`": Job([str(BIN / "dice"), "2d6"]),
        "xdice": python("-m", "roll", "2d6"),
        "bare Python": python("-c", "pass"),
    }
    if rolldice := shutil.which("rolldice") or shutil.which("/usr/games/rolldice"):
        peers["rolldice, in C"] = Job([rolldice, "2d6"])
    ours, *others = interleaved([fracas("roll", "2d6"), *peers.values()], 40)
    for peer, theirs in zip(peers, others, strict=True):
        yield slower("`roll 2d6`", ours, peer, theirs)
    lines = ["sr --level 3 --stat 13 --json", "tnt round @ford --json"]
    jobs = [python(str(HERE / "one_command.py")), *(fracas(*line.split()) for line in lines)]
    typer, *costs = interleaved(jobs, 40)
    for line, cost in zip(lines, costs, strict=True):
        yield slower(f"`{line}`", cost, "a one-command Typer app", typer)
    files = [str(HERE / name) for name in ("named.toml", "numbered.toml")]
    named, numbered = interleaved([fracas("round", file, "--seed", "1") for file in files], 40)
    yield slower("`round` of a party whose gear is named", named, "with numbers", numbered)


def bulk() -> Iterator[Row]:
    loop = "import d20\nfor _ in range(200000): print(d20.roll('4d6kh3').total)"
    ours, d20 = interleaved([fracas("roll", "4d6kh3", "-n", "200000", "-q"), python("-c", loop)], 3)
    yield faster("`roll 4d6kh3 -n 200000 -q`", ours, "`d20.roll` in a loop", d20)
    lines = [f"sr --level {n % 7 + 1} --stat {n % 23 + 5} --bonus {n % 3}" for n in range(5000)]
    jobs = [fracas("batch", stdin="\n".join(lines)), fracas(*lines[0].split(), "--json")]
    batch, one = interleaved(jobs, 7)
    each = one._replace(seconds=one.seconds * len(lines))
    yield faster("`batch`, 5,000 `sr` lines", batch, "5,000 times one process", each)


def odds() -> Iterator[Row]:
    programs = {
        "600d6": {"icepool": "(600 @ icepool.d6).mean()", "dyce": "(600 @ dyce.H(6)).mean()"},
        # dyce does not finish this one in a minute.
        "100d20kh50": {"icepool": "icepool.d20.highest(100, 50).mean()"},
    }
    for expression, peers in programs.items():
        jobs = [python("-c", f"import {peer}; {program}") for peer, program in peers.items()]
        ours, *others = interleaved([fracas("odds", expression), *jobs], 5)
        theirs, peer = min(zip(others, peers, strict=True))
        yield faster(f"`odds {expression}`", ours, peer, theirs)


def simulate() -> Iterator[Row]:
    fights = "100000"
    jobs = [fracas("simulate", HEROES, "-n", fights, "--jobs", cores) for cores in "12"]
    jobs.append(compiled("simulate", HEROES, "-n", fights, "--jobs", "1"))
    one, two, built, bare = interleaved([*jobs, python(str(HERE / "bare_fight.py"), fights)], 5)
    yield slower("`simulate`, 100,000 fights, one core", one, "a bare loop", bare)
    yield faster("the same on two cores", two, "one core", one)
    yield slower("the same on one core, compiled", built, "a bare loop", bare)
    for example in ("@mire", "@watchtower", "@ossuary"):
        line = ["simulate", example, "-n", "10000", "--jobs", "1"]
        built, pure = interleaved([compiled(*line), fracas(*line)], 5)
        yield slower(f"`simulate {example}`, 10,000 fights, one core", pure, "compiled", built)
    line = ["tnt", "round", "@ford", "--json"]
    built, pure = interleaved([compiled(*line), fracas(*line)], 40)
    yield slower("`tnt round @ford --json`, compiled", built, "pure Python", pure)


SECTIONS: list[Callable[[], Iterator[Row]]] = [
    start,
    bulk,
    odds,
    simulate,
    balance,
    campaign,
    scale,
    release,
]

if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.machine()}, {cpu_count()} cores\n")
    print("| Work | fracas | Against | Ratio |\n|---|---|---|---|")
    for section in SECTIONS:
        if section.__name__ in sys.argv[1:] or not sys.argv[1:]:
            for row in section():
                print(f"| {' | '.join(row)} |", flush=True)

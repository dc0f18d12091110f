"""Print the table of docs/performance.md. Name some sections to run only those."""

import platform
import shutil
import sys
from collections.abc import Callable, Iterator
from os import cpu_count
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import Cost, Job, interleaved

HERE = Path(__file__).parent
BIN = Path(sys.executable).parent
HEROES = str(HERE / "heroes.toml")

Row = tuple[str, str, str, str]


def fracas(*arguments: str, stdin: str = "") -> Job:
    return Job([str(BIN / "fracas"), *arguments], stdin)


def python(*arguments: str) -> Job:
    return Job([sys.executable, *arguments])


def time_of(cost: Cost) -> str:
    return f"{cost.seconds * 1000:.0f} ms" if cost.seconds < 1 else f"{cost.seconds:.1f} s"


def slower(work: str, ours: Cost, peer: str, theirs: Cost) -> Row:
    ratio = f"{ours.seconds / theirs.seconds:.2f} of its time"
    return work, time_of(ours), f"{peer}: {time_of(theirs)}", ratio


def faster(work: str, ours: Cost, peer: str, theirs: Cost) -> Row:
    ratio = f"{theirs.seconds / ours.seconds:.1f} times as fast"
    return work, time_of(ours), f"{peer}: {time_of(theirs)}", ratio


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
    one, two, bare = interleaved([*jobs, python(str(HERE / "bare_fight.py"), fights)], 5)
    yield slower("`simulate`, 100,000 fights, one core", one, "a bare loop", bare)
    yield faster("the same on two cores", two, "one core", one)


def growth(work: str, small: Job, large: Job) -> Row:
    tenth, whole = interleaved([small, large], 3)
    ours, theirs = (f"{time_of(cost)}, {cost.megabytes:.0f} MB" for cost in (whole, tenth))
    ratios = whole.seconds / tenth.seconds, whole.megabytes / tenth.megabytes
    return (
        work,
        ours,
        f"a tenth: {theirs}",
        "{:.1f} of its time, {:.1f} of its memory".format(*ratios),
    )


def scale() -> Iterator[Row]:
    rolls = (fracas("roll", "2d6", "-n", n) for n in ("100000", "1000000"))
    yield growth("`roll 2d6 -n 1000000`", *rolls)
    fights = (fracas("simulate", HEROES, "-n", n) for n in ("20000", "200000"))
    yield growth("`simulate -n 200000`", *fights)
    sheets = {
        "tnt": 'con = 900\nweapon = "3d"\ndex = 14\norders = "called-shot"',
        "tft": 'st = 900\ndx = 12\nweapon = "2d"\norders = "attack, parry"',
        "palladium": 'hp = 900\ndamage = "2d6"',
    }
    with TemporaryDirectory() as name:
        folder = Path(name)
        for game, sheet in sheets.items():
            for size in (100, 1000):
                sides = (("party", "foes")[n % 2] for n in range(size))
                tables = (
                    f'[[{side}]]\nname = "No. {n}"\n{sheet}\n' for n, side in enumerate(sides)
                )
                text = f'system = "{game}"\nrules.max_rounds = 10\n{"".join(tables)}'
                (folder / f"{size}.toml").write_text(text)
            battles = (fracas("fight", f"{name}/{n}.toml", "--json") for n in (100, 1000))
            yield growth(f"`fight --json`, 10 rounds of 1,000 in {game}", *battles)
        for size in (40, 400):
            (folder / str(size)).mkdir()
            for number in range(size):
                shutil.copy(HERE.parent / "encounters/ford.toml", folder / f"{size}/{number}.toml")
        checks = (fracas("check", f"{name}/{n}", "--no-expect") for n in (40, 400))
        yield growth("`check --no-expect`, 400 files", *checks)


SECTIONS: list[Callable[[], Iterator[Row]]] = [start, bulk, odds, simulate, scale]

if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.machine()}, {cpu_count()} cores\n")
    print("| Work | fracas | Against | Ratio |\n|---|---|---|---|")
    for section in SECTIONS:
        if section.__name__ in sys.argv[1:] or not sys.argv[1:]:
            for row in section():
                print(f"| {' | '.join(row)} |", flush=True)

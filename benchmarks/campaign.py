"""What a long campaign costs, an answer at the prompt, and dice on sheets."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from cells import Row, larger, slower
from measure import HERE, fracas, interleaved, once, output_of, python

_PARTY = {
    "tnt": 'st = 15, con = 20, weapon = "4+3", armor = 4',
    "tft": 'st = 12, dx = 12, weapon = "2d", armor = 2',
    "palladium": 'hp = 30, sdc = 20, attacks = 3, damage = "2d6"',
}
# A foe with dice, and the same foe with their means.
_FOES = {
    "tnt": ('mr = "2d6x3"', "mr = 21"),
    "tft": ('st = "2d6+4", dx = "2d4+5", weapon = "1d+1"', 'st = 11, dx = 10, weapon = "1d+1"'),
    "palladium": (
        'pe = "2d6+3", hp = "6d6+@pe", damage = "1d8"',
        'pe = 10, hp = 31, damage = "1d8"',
    ),
}


def campaign() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        yield _long_campaign(Path(name))
        yield _long_evening(Path(name))
        yield _slowest_answer()
        for game in _PARTY:
            yield _rolled_sheets(Path(name), game)


def _long_campaign(folder: Path) -> Row:
    """Each room is a file of its own, and is fought to the end. Each timed write gets a copy."""

    def copy_afresh(original: Path) -> None:
        shutil.copy(original / "heroes.state.toml", folder / "copy")

    jobs = []
    for name in ("copy", "after 1", "after 200"):
        shutil.copytree(HERE.parent / "encounters/barrow", folder / name)
        for room in range(200):
            shutil.copy(folder / name / "hall.toml", folder / name / f"{room}.toml")
    for rooms in (1, 200):
        file = f"'{folder}/after {rooms}/heroes.toml'"
        steps = ("enter {} {}", "fight {} -w", "give {} party 2d6 gold", "rest {} 30d")
        lines = (step.format(file, room) for room in range(rooms) for step in steps)
        start = f"set {file} party con=500\n"
        once(fracas("batch", stdin=start + "".join(f"{line} --seed 1\n" for line in lines)))
        timed = fracas("enter", f"{folder}/copy/heroes.toml", "tomb")
        jobs.append(timed._replace(before=partial(copy_afresh, folder / f"after {rooms}")))
    first, late = interleaved(jobs, 15)
    return larger("`enter` after 200 rooms", late, "after the first", first)


def _long_evening(folder: Path) -> Row:
    """Notes of random letters fill the saved fight. Each timed evening gets a copy of it."""
    shutil.copytree(HERE.parent / "encounters/barrow", folder / "evening")
    file = folder / "evening/heroes.toml"
    saved = file.with_suffix(".state.toml")
    random = Random(1)
    while not saved.exists() or saved.stat().st_size < 1_500_000:
        notes = (f"note '{file}' {random.randbytes(2000).hex()}\n" for _ in range(50))
        once(fracas("batch", stdin="".join(notes)))
    restore = partial(saved.write_bytes, saved.read_bytes())
    jobs = [
        fracas("play", str(file), stdin="give party 1 gold\n" * commands)._replace(before=restore)
        for commands in (800, 80)
    ]
    long, short = interleaved(jobs, 1)
    return larger("`play`, 800 commands on a save of 1.5 MB", long, "a tenth", short)


def _slowest_answer() -> Row:
    """Take each answer's least CPU time over several runs of one round, and then the slowest."""
    job = python(str(HERE / "timed_answers.py"))
    runs = [list(map(float, output_of(job).split())) for _ in range(9)]
    slowest = max(map(min, zip(*runs, strict=True)))
    return (
        f"the slowest of {len(runs[0])} answers in a Palladium round of ten, CPU",
        f"{slowest * 1000:.0f} ms",
        "a limit of 50 ms",
        f"{slowest / 0.05:.2f} of it",
    )


def _rolled_sheets(folder: Path, game: str) -> Row:
    jobs = []
    for name, count, foe in zip(("dice", "means"), ('"1d3+1"', "3"), _FOES[game], strict=True):
        (folder / f"{name}.toml").write_text(
            f'system = "{game}"\nparty = [{{ name = "Hero", count = 3, {_PARTY[game]} }}]\n'
            f'foes = [{{ name = "Zombie", count = {count}, {foe} }}]\n'
        )
        jobs.append(fracas("simulate", f"{folder}/{name}.toml", "--jobs", "1", "--seed", "1"))
    dice, means = interleaved(jobs, 5)
    return slower(f"`simulate` with dice on sheets, in {game}", dice, "their means", means)

"""The optional compiled build: `FRACAS_USE_MYPYC=1 pip install .`. All else is in pyproject.

pip runs this file before it compares Python's version, so an old Python must get as far as `setup`.

In a compiled module:

- Annotations are checked as it runs, so refuse bad input before it gets there. A list is not a
  `tuple`, and an `int` given for a `float` becomes one.
- Annotations are not kept, so declare a file's keys and the events in interpreted modules.
- A class has no `__dict__`, so add no attributes from outside, and use no `cached_property`.
- A class cannot have an interpreted subclass, so compile every `Battle` and `Fighter`. `Dice`,
  `Roll` and `Field` stay interpreted for this reason.
- Calls are bound as it is built, so a test cannot patch its functions.
- An object may not survive pickling, so send workers an `Encounter` and a `State`, not a `Battle`.
"""

from __future__ import annotations

import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import Extension, setup

MYPY = "mypy>=2.5,<2.6; python_version >= '3.11'"

# What a simulation runs in every round, by its path in `core`.
COMPILED = (
    "analysis/simulation.py",
    "dice/labelled.py",
    "dice/quick.py",
    "games/*/*.py",
    "model/actions/affecting.py",
    "model/actions/effects.py",
    "model/actions/summoning.py",
    "model/actions/targets.py",
    "model/actions/using.py",
    "model/fight/aiming.py",
    "model/fight/battle.py",
    "model/fight/damage_from.py",
    "model/fight/fighter.py",
    "model/fight/modifiers.py",
    "model/fight/ranking.py",
    "model/fight/round.py",
    "model/fight/timers.py",
)
# A game's declarations are read through their annotations, which mypyc drops. The rest of these
# run once in a command.
INTERPRETED = {
    "__init__", "audit", "bonuses", "catalog", "character", "events", "game", "referee",
    "sheet", "single", "switches", "turns", "workings",
}  # fmt: skip


def extensions(scratch: Path) -> list[Extension]:
    """mypyc names a module after its path, so it is given a copy laid out as it will install."""
    from contextlib import chdir

    from mypyc.build import mypycify

    core = Path("fracas/core")
    shutil.copytree("launcher", scratch / core.parent)
    shutil.copytree("core", scratch / core)
    with chdir(scratch):
        found = [path for pattern in COMPILED for path in core.glob(pattern)]
        return mypycify(
            sorted(str(path) for path in found if path.stem not in INTERPRETED),
            opt_level="2",
            debug_level="0",
            group_name="fracas.core.rules",
            target_dir=str(scratch / "c"),
        )


if os.environ.get("FRACAS_USE_MYPYC") != "1":
    setup()
elif "bdist_wheel" not in sys.argv:
    # pip is asking what the build needs, or making an editable install, which must run the source.
    setup(setup_requires=[MYPY])
else:
    # Nothing compiled is left in the checkout, for a later build to pick up.
    with TemporaryDirectory() as scratch:
        setup(ext_modules=extensions(Path(scratch)), options={"build": {"build_base": scratch}})

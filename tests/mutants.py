"""Plants faults in the rules, one at a time, and counts those that the rules tests catch.

cosmic-ray makes the mutants. Its own runner starts a new Python for each and cannot draw a sample,
so they are run here. The tests are collected and traced once. Each mutant then gets a fork of that
process, which imports fracas afresh and runs only the tests that reach the changed statement.
"""

import argparse
import difflib
import gc
import multiprocessing
import multiprocessing.connection
import os
import re
import resource
import signal
import sys
import tempfile
from collections import Counter, defaultdict
from contextlib import contextmanager
from importlib.machinery import SourceFileLoader
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import NamedTuple
from unittest.mock import patch

import coverage
import pytest
from _pytest.runner import runtestprotocol
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names

from equivalents import without_equivalents

ROOT = Path(__file__).resolve().parent.parent
# Folders of the source, and of the tests that mirror it.
RULES = ("core/games", "core/model")
# The rules' tests that lie elsewhere: of files with actions, between fights, and at a prompt.
ALSO_JUDGES = (
    "core/loading/test_actions_in_files.py",
    "core/loading/test_printed_sheets.py",
    "cli/commands/campaign",
    "cli/commands/play/test_asking.py",
    "cli/commands/play/test_rulings.py",
    "cli/commands/play/test_turns.py",
    "cli/commands/play/test_short_orders.py",
    "cli/single/test_one_liners.py",
)
GAME = r"/games/\w+/"
ON_IMPORT = "on import"
LEAST_KILLED = 0.9
CPU_SECONDS_A_TEST = 5
MEMORY = 2 * 2**30


class Mutant(NamedTuple):
    path: Path
    operator: object
    occurrence: int
    """Which of the operator's places in the file it changes."""
    node: object
    position: tuple

    def sources(self):
        before = self.node.get_root_node().get_code()
        return before, mutate_code(before, self.operator, self.occurrence)

    def lines(self):
        """Return the lines of the changed statement, less any block under it."""
        node = self.node
        while node.parent.type not in ("suite", "file_input"):
            node = node.parent
        blocks = [it for it in getattr(node, "children", ()) if it.type == "suite"]
        ends = (it.start_pos[0] for it in blocks if it.start_pos >= self.position)
        starts = (it.end_pos[0] for it in blocks if it.end_pos <= self.position)
        first = max(starts, default=node.start_pos[0])
        return range(first, min(ends, default=node.get_last_leaf().start_pos[0]) + 1)


def all_mutants():
    kinds = [get_operator(name) for name in sorted(operator_names())]
    operators = [kind() for kind in kinds if not kind.arguments()]
    for path in sorted(path for folder in RULES for path in ROOT.glob(f"{folder}/**/*.py")):
        nodes = list(ast_nodes(get_ast(path.read_text("utf-8"))))
        for each in operators:
            places = [(node, at) for node in nodes for at, _ in each.mutation_positions(node)]
            yield from (Mutant(path, each, n, *place) for n, place in enumerate(places))


class Judge:
    """A pytest plugin that runs the collected tests against each mutant of a sample."""

    def __init__(self, sample, scratch):
        self.sample, self.scratch = sample, scratch
        self.killed = 0
        self.code = {}
        """Each module's code by path, so that a fork does not read a file that was edited since."""
        read = SourceFileLoader.get_code
        SourceFileLoader.get_code = lambda loader, name: (
            self.code.get(loader.path) or self.code.setdefault(loader.path, read(loader, name))
        )

    def pytest_runtestloop(self, session):
        """Trace the tests and try each mutant. The first, None, changes nothing and must pass."""
        self.tests = {test.nodeid: test for test in session.items}
        if session.testsfailed or not self.trace():
            raise session.Failed("the rules tests fail with nothing changed")
        # Or each fork would copy all memory, just to collect it.
        gc.collect()
        gc.freeze()
        for mutant, survived in self.in_forks([None, *self.sample]):
            if mutant is None:
                if not survived:
                    raise session.Failed("the rules tests fail in a fork with nothing changed")
            elif survived:
                old, new = (text.split("\n") for text in mutant.sources())
                diff = list(difflib.unified_diff(old, new, n=0, lineterm=""))[2:]
                print(
                    f"Survived in {mutant.path.relative_to(ROOT)}:", *diff, "", sep="\n", flush=True
                )
            else:
                self.killed += 1
        return True

    def trace(self):
        """Run each test, noting the lines that it reaches. Return whether all passed."""
        tracer = coverage.Coverage(None, include=[f"{ROOT}/{it}/*" for it in RULES])
        contexts, caches, execute = [ON_IMPORT], [], SourceFileLoader.exec_module

        @contextmanager
        def credited_to(name):
            contexts.append(name)
            tracer.switch_context(name)
            yield
            contexts.pop()
            tracer.switch_context(contexts[-1])

        def on_import(loader, module):
            with credited_to(ON_IMPORT):
                execute(loader, module)
            if is_ours(module):
                caches.extend(it for it in vars(module).values() if hasattr(it, "cache_clear"))

        with tracer.collect(), patch.object(SourceFileLoader, "exec_module", on_import):
            for name, test in with_fresh_imports(self.tests, self.tests):
                # Or only the first test to fill a cache would be seen to depend on what fills it.
                for cache in caches:
                    cache.cache_clear()
                with credited_to(name):
                    if not passes(test):
                        print(f"Failed: {name}")
                        return False
        data = tracer.get_data()
        self.reached = {Path(it): data.contexts_by_lineno(it) for it in data.measured_files()}
        return True

    def tests_for(self, mutant):
        """List the tests that reach a mutant, or every test if it is run on import."""
        by_line = self.reached.get(mutant.path, {})
        reaching = {name for line in mutant.lines() for name in by_line.get(line, ())}
        routes = defaultdict(list)
        for line, names in by_line.items():
            for name in names:
                routes[name].append(line)
        names = [name for name in self.tests if name in reaching or ON_IMPORT in reaching]
        # No game imports another, so another game's own tests cannot tell.
        if game := re.search(GAME, mutant.path.as_posix()):
            names = [name for name in names if game[0] in name or not re.search(GAME, name)]
        Random(0).shuffle(names)
        # A failure comes sooner if tests that take the same route through the file are kept apart.
        seen, rank = Counter(), {}
        for name in names:
            route = (name.partition("::")[0], *routes[name])
            seen[route] += 1
            rank[name] = (name not in reaching, not routes[name], seen[route])
        return sorted(names, key=rank.get)

    def in_forks(self, mutants):
        """Yield each mutant and whether it survived, with a fork at work on every core."""
        waiting, running = mutants[::-1], {}
        while waiting or running:
            while waiting and len(running) < os.cpu_count():
                mutant = waiting.pop()
                fork = multiprocessing.get_context("fork").Process(target=self.run, args=(mutant,))
                fork.start()
                running[fork.sentinel] = (mutant, fork)
            for ended in multiprocessing.connection.wait(running):
                mutant, fork = running.pop(ended)
                fork.join()
                yield mutant, fork.exitcode == 0

    def run(self, mutant):
        """In a fork, plant a mutant and exit with 1 at the first test that fails."""
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        if mutant:
            self.code[str(mutant.path)] = compile(mutant.sources()[1], mutant.path, "exec")
        signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS_A_TEST)
        names = self.tests_for(mutant) if mutant else self.tests
        for _, test in with_fresh_imports(self.tests, names):
            signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS_A_TEST)
            if not passes(test):
                sys.exit(1)

    @pytest.fixture
    def tmp_path(self):
        """Replace pytest's, whose numbered folders would clash between forks."""
        return Path(tempfile.mkdtemp(dir=self.scratch))

    @pytest.fixture
    def tmp_path_factory(self):
        return SimpleNamespace(getbasetemp=lambda: self.scratch)


def with_fresh_imports(tests, names):
    """Forget fracas, and yield the named tests, each once its module has imported it again."""
    for name in [name for name, module in sys.modules.items() if is_ours(module)]:
        del sys.modules[name]
    fresh = set()
    for name in names:
        module = tests[name].module
        if module not in fresh:
            fresh.add(module)
            module.__spec__.loader.exec_module(module)
        yield name, tests[name]


def is_ours(module):
    """Whether a module is part of fracas, or is one that its tests share."""
    shared = Path(getattr(module, "__file__", None) or "/").parent == ROOT / "tests"
    name = getattr(module, "__name__", "")
    return name.partition(".")[0] == "fracas" or (shared and name != "__main__")


def passes(test):
    return not any(report.failed for report in runtestprotocol(test, log=False))


def judge(plugin):
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    flags = ["-qq", "-s", "--tb=no", "--assert=plain", "-pno:cacheprovider", "-pno:tmpdir"]
    paths = [f"{ROOT}/tests/{folder}" for folder in (*RULES, *ALSO_JUDGES)]
    return pytest.main([*flags, *paths], [plugin]) == 0


def main(scratch, seed, size):
    mutants = without_equivalents(all_mutants())
    sample = Random(seed).sample(mutants, min(size, len(mutants)))
    plugin = Judge(sample, scratch)
    if not judge(plugin):
        return "Nothing was measured: run make test."
    killed = plugin.killed
    rate = killed / len(sample)
    print(f"Killed {killed} of {len(sample)} ({rate:.1%}), from {len(mutants):,} by seed {seed}.")
    return None if rate >= LEAST_KILLED else f"That is below {LEAST_KILLED:.0%}."


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--size", type=int, default=300)
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(main(Path(folder), **vars(parser.parse_args())))

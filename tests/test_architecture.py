"""Imports run one way, in `core` and in `cli`, and `core` does no I/O."""

import ast
from graphlib import TopologicalSorter

import pytest

from fracas.core.games import GAMES

from support import ROOT

# Each part imports only from itself and from those before it.
LAYERS = [
    *(f"core.{part}" for part in ("errors", "prefixes", "dice", "model", "games", "loading")),
    *("core.saving", "core.campaign", "core.analysis"),
    *(
        f"cli.{part}"
        for part in ("output", "command_rows", "guesses", "spellings", "files", "workers")
    ),
    *("cli.prompts", "cli.caller", "cli.options", "cli.answers", "cli.single"),
    *(
        f"cli.{part}"
        for part in ("fight", "games", "app", "commands", "shortcuts", "main", "__main__")
    ),
]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): ast.parse(path.read_bytes())
    for top in ("core", "cli")
    for path in sorted(ROOT.glob(f"{top}/**/*.py"))
}
FORBIDDEN = {
    "os",
    "sys",
    "io",
    "pathlib",
    "pkgutil",
    "time",
    "subprocess",
    "typer",
    "rich",
    "tomli_w",
}


def imports(module):
    """Every module that it names, even inside a function or for types alone."""
    for node in ast.walk(MODULES[module]):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))


def own_imports(module):
    return {name.removeprefix("fracas.") for name in imports(module)} & MODULES.keys()


def layer(module):
    return LAYERS.index(".".join(module.split(".")[:2]))


def game_of(module):
    return next((game for game in GAMES if f".games.{game}." in module), None)


@pytest.mark.parametrize("module", [name for name in MODULES if not name.endswith("__init__")])
def test_imports_run_downwards_and_only_a_game_imports_that_game(module):
    for name in own_imports(module):
        assert layer(name) <= layer(module), name
        assert game_of(name) in (None, game_of(module)), name


def test_no_files_import_each_other():
    graph = {module: own_imports(module) for module in MODULES}
    assert len(list(TopologicalSorter(graph).static_order())) == len(MODULES)


def test_a_package_imports_nothing_by_itself():
    assert [name for name in MODULES if name.endswith("__init__") and any(imports(name))] == []


@pytest.mark.parametrize("module", [name for name in MODULES if name.startswith("core.")])
def test_core_does_no_io_and_holds_no_state(module):
    outside = {name.partition(".")[0] for name in imports(module)}
    assert not outside & FORBIDDEN
    assert "random" not in outside or module.startswith("core.dice")
    nodes = list(ast.walk(MODULES[module]))
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    assert not used & {"print", "open", "input", "eval", "exec"}
    assert not any(isinstance(node, ast.Global) for node in nodes)


def test_only_the_tree_of_commands_uses_typers_private_names():
    private = ("typer.core", "typer.main", "typer._")
    users = [it for it in MODULES if any(name.startswith(private) for name in imports(it))]
    assert users == ["cli.app"]

"""Imports run one way, and `core` does no I/O."""

import ast
import tomllib

import pytest

from fracas.core.encounter.games import GAMES

from support import ROOT

LAYERS = {
    "errors": 0,
    "dice": 1,
    "model": 2,
    **dict.fromkeys(GAMES, 3),
    "encounter": 4,
    "analysis": 5,
}
CORE = sorted(path for path in ROOT.glob("core/**/*.py") if path.name != "__init__.py")
FORBIDDEN = {"os", "sys", "io", "pathlib", "time", "subprocess", "typer", "rich", "tomli_w"}


def nodes(path):
    return list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))


def imports(path):
    for node in nodes(path):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.split(".")


@pytest.mark.parametrize("path", CORE, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_core_imports_only_downwards_and_does_no_io(path):
    own = path.relative_to(ROOT / "core").parts[0].removesuffix(".py")
    for name in imports(path):
        assert name[0] not in FORBIDDEN
        assert name[0] != "random" or own == "dice"
        if name[0] == "fracas":
            assert name[1] == "core"
            assert name[2] == own or LAYERS[name[2]] < LAYERS[own]
    used = {node.id for node in nodes(path) if isinstance(node, ast.Name)}
    assert not used & {"print", "open", "input", "eval", "exec"}
    assert not any(isinstance(node, ast.Global) for node in nodes(path))


def test_shared_code_imports_no_game():
    shared = [path for path in ROOT.glob("c[lo][ir]*/**/*.py") if path.parent.name not in GAMES]
    assert len(shared) > 50
    assert [path for path in shared if any(set(name) & set(GAMES) for name in imports(path))] == []


def test_every_package_is_shipped():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    tops = ("cli", "core", "encounters", "completions")
    found = [
        path.parent.relative_to(ROOT) for top in tops for path in ROOT.glob(f"{top}/**/__init__.py")
    ]
    assert sorted(listed) == sorted(".".join(("fracas", *path.parts)) for path in found)

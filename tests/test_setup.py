"""pip runs `setup.py` before it can say that Python is too old."""

import runpy
import sys
from types import SimpleNamespace

import pytest

from support import ROOT


@pytest.mark.parametrize("compiled", ["0", "1"])
def test_the_metadata_is_reached_without_what_python_3_11_added(compiled, monkeypatch):
    calls = []
    setuptools = SimpleNamespace(Extension=object, setup=lambda **keys: calls.append(keys))
    monkeypatch.setitem(sys.modules, "setuptools", setuptools)
    monkeypatch.setitem(sys.modules, "tomllib", None)
    monkeypatch.delattr("contextlib.chdir")
    monkeypatch.setenv("FRACAS_USE_MYPYC", compiled)
    monkeypatch.setattr("sys.argv", ["setup.py", "egg_info"])
    runpy.run_path(str(ROOT / "setup.py"))
    assert len(calls) == 1

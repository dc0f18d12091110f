import gc
import os
from functools import cache
from random import Random
from tempfile import mkdtemp
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("campaigns", "rows", "support")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Without bytecode, each of the hundreds of processes that the tests start takes twice as long.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# The collector would otherwise keep going through the thousands of collected tests.
gc.set_threshold(50_000)


def pytest_runtest_setup(item):
    if os.name != "posix" and (mark := item.get_closest_marker("posix")):
        pytest.skip(f"needs {mark.args[0]}")


@pytest.fixture(autouse=True)
def _with_no_workers_under_wine(monkeypatch):
    def skip(*_, **__):
        pytest.skip("the standard library's pool of processes hangs under Wine")

    if "TESTING_UNDER_WINE" in os.environ:
        monkeypatch.setattr("concurrent.futures.ProcessPoolExecutor.submit", skip)


@pytest.fixture(autouse=True, scope="session")
def _with_each_command_built_once():
    """Commands run in this process share one tree of parsers, as those of `batch` do."""
    from fracas.cli import app

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(app, "root", cache(app.root))
        yield


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path_factory, monkeypatch):
    # `tmp_path` lists the folders of all earlier tests to number each new one.
    monkeypatch.chdir(mkdtemp(dir=tmp_path_factory.getbasetemp()))
    for name in ("NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES", "GIT_DIR", "GIT_INDEX_FILE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True)
def _with_repeatable_luck(monkeypatch):
    """Fresh seeds still differ from command to command, but not from one test run to the next."""
    monkeypatch.setattr(
        "fracas.cli.prompts.sources.os", SimpleNamespace(urandom=Random(0).randbytes)
    )

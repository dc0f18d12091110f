"""No released command, flag or JSON key goes away. Add to the fixture; never take from it."""

import tomllib

import pytest

from make_reference import commands, examples, json_keys
from support import ROOT

RELEASED = tomllib.loads((ROOT / "tests/fixtures/interface.toml").read_text(encoding="utf-8"))
COMMANDS = dict(commands())


@pytest.fixture(scope="module")
def keys():
    return json_keys(line for command in COMMANDS.values() for line in examples(command))


@pytest.mark.parametrize("name", RELEASED)
def test_a_command_keeps_its_flags_and_keys(name, keys):
    flags = {flag for each in COMMANDS[name].params for flag in each.opts}
    assert set(RELEASED[name]["flags"].split()) <= flags
    assert set(RELEASED[name].get("keys", "").split()) <= set(keys.get(name, ()))

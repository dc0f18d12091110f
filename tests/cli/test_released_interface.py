"""No released command, flag or JSON key goes away. Add to the fixture; never take from it."""

import re
import tomllib

import pytest

from make_reference import commands
from support import ROOT

RELEASED = tomllib.loads((ROOT / "tests/fixtures/interface.toml").read_text(encoding="utf-8"))
COMMANDS = dict(commands())
# The reference lists the keys that each command gives, and test_docs.py holds it to the code.
REFERENCE = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
SECTIONS = dict(section.split("\n", 1) for section in REFERENCE.split("\n### "))


@pytest.mark.parametrize("name", RELEASED)
def test_a_command_keeps_its_flags_and_keys(name):
    flags = {flag for each in COMMANDS[name].params for flag in each.opts}
    assert set(RELEASED[name]["flags"].split()) <= flags
    keys = re.findall(r"`(.*?)`", SECTIONS.get(name, "").partition("JSON keys:")[2])
    assert set(RELEASED[name].get("keys", "").split()) <= set(keys)

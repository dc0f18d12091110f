"""No released command, flag or JSON key goes away. Add to the fixture; never take from it."""

import re
import tomllib

import pytest

from support import ROOT, run

RELEASED = tomllib.loads((ROOT / "tests/fixtures/interface.toml").read_text(encoding="utf-8"))
# The reference lists the keys that each command gives, and test_docs.py holds it to the code.
REFERENCE = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
SECTIONS = dict(section.split("\n", 1) for section in REFERENCE.split("\n### "))


@pytest.mark.parametrize("name", RELEASED)
def test_a_command_keeps_its_flags_and_keys(name):
    for flag in RELEASED[name]["flags"].split():
        assert "no such option" not in run([*name.split(), flag, "-h", "-h"]).err
    keys = re.findall(r"`(.*?)`", SECTIONS.get(name, "").partition("JSON keys:")[2])
    assert set(RELEASED[name].get("keys", "").split()) <= set(keys)

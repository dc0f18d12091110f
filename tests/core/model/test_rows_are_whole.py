"""A half-made order, effect key or mark fails here, where mypy cannot see it."""

from importlib import import_module
from typing import get_args

import pytest

from fracas.cli.fight.narration.lines import LACKS
from fracas.core.errors import Code
from fracas.core.games import GAMES
from fracas.core.model.actions.effect_keys import EFFECT_KEYS
from fracas.core.model.actions.effects import Effect
from fracas.core.model.fight.events import Lack
from fracas.core.model.fight.state import MarkName, Marks
from fracas.core.model.game import load_game

from support import ROOT


@pytest.mark.parametrize("game", GAMES)
def test_every_verb_has_one_row(game):
    names = import_module(f"fracas.core.games.{game}.fighter").VerbName
    assert sorted(verb.name for verb in load_game(game).verbs) == sorted(get_args(names))


@pytest.mark.parametrize("game", GAMES)
def test_the_marks_that_last_are_marks(game):
    assert set(load_game(game).lasting) <= set(load_game(game).marks._fields)


def test_the_shared_marks_all_have_names():
    assert set(get_args(MarkName)) == {*Marks._fields, "effects"}


def test_every_lack_has_words():
    assert set(LACKS) == set(get_args(Lack))


def test_every_effect_key_has_a_row_and_a_rule_that_reads_it():
    assert set(EFFECT_KEYS) == set(Effect._fields) - {"changes", "sums"}
    rules = "".join(path.read_text() for path in ROOT.glob("core/**/*.py"))
    assert [key for key in EFFECT_KEYS if f".{key}" not in rules] == []


def test_every_code_of_check_is_in_the_manual():
    manual = (ROOT / "docs/reference.md").read_text()
    assert [code for code in get_args(Code) if f"`{code}`" not in manual] == []

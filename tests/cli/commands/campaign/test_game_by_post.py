"""`order` keeps an item or a qualifier for the next round."""

import pytest

from campaigns import do, each, edit, said, start
from support import run


@pytest.fixture(autouse=True)
def _hurt():
    start("tft", "set ann pools.potion=5 st=90", "add Post st=900 dx=1 weapon=0d", "hurt ann 30")


def potions(result):
    return each("pools", result)["Ann"]["potion"]


@pytest.mark.parametrize("line", ["round -w", "fight"])
def test_an_item_is_used_once(line):
    assert do("order ann drink")["orders"] == {"Ann": "drink"}
    assert potions(do("order bo pass", "note Waiting.", line)) == 4


def test_a_qualifier_lasts_one_round_and_the_order_stands():
    do("order ann attack:post,rear")
    assert ["from the rear" in said("round -w") for _ in range(2)] == [True, False]


def test_undo_brings_the_order_back_and_do_or_a_new_order_replaces_it():
    assert potions(do("order ann drink", "round -w", "undo", "round")) == 4
    assert potions(do("round --do ann=attack")) == 5
    assert potions(do("order ann sheet", "round")) == 5


def test_the_prompt_and_the_shell_share_the_order():
    run("play h.toml", "ann drink\n")
    assert potions(do("round -w", "order ann drink")) == 4
    run("play h.toml", "\n\n")
    assert potions(do("show")) == 3


def test_the_log_has_each_rooms_notes():
    edit("cave.toml", lambda tree: tree.update(notes="Water drips."))
    do("enter cave", "leave")
    assert "Water drips." in said("log") and "Water drips." in said("log --markdown")

"""What a game tells the shared keys of actions and effects: its numbers, saves and own keys."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from fracas.core.dice.scanner import plain_forms
from fracas.core.model.actions.action import Action, Cost, Kind, SaveToMake, SheetPool, Trigger
from fracas.core.model.keys.fields import Field, Flag, Key, Number, Schema, Text, fold_key

BEHIND = Flag("It is no default target in melee while somebody of its side stands in front.")


class Phrase(Field):
    """A field for text in a set form. `parse` gets it in lower case, and returns None to refuse."""

    def __init__(self, help: str, expects: str, parse: Callable[[str], Any]) -> None:
        super().__init__(help)
        self.expects = expects
        self.parse = parse

    def read(self, raw: object) -> Any:
        fits = isinstance(raw, str) and len(raw) < 300
        value = (
            self.parse(" ".join(plain_forms(Text("").read(raw)).lower().split())) if fits else None
        )
        if value is None:
            raise self.refusal(raw)
        return value

    def written(self, value: Cost | SaveToMake | Trigger) -> str:
        if isinstance(value, Cost):
            return f"{value.points_text} {value.pool}"
        if isinstance(value, Trigger):
            return f"{value.sixes} sixes" if value.sixes else value.on
        return f"{value.text} half" if value.half else value.text

    def schema(self) -> Schema:
        return {"type": "string"}


class Dialect(NamedTuple):
    """The game-specific parts of the keys of actions and effects."""

    sheet: Mapping[str, Key]
    printed: bool
    """Whether `3+4` is three dice and four adds."""
    pools: tuple[SheetPool, ...]
    fixed: tuple[str, ...]
    """The sheet's numbers that no effect may change."""
    save: Phrase
    can_save: Callable[[Any, SaveToMake], bool]
    """Whether a sheet has the attribute that a save needs."""
    own_keys: type[Any]
    """The keys that only this game's actions have."""
    own_kinds: Mapping[str, tuple[Kind, ...]]
    """For each of `own_keys` that is restricted, the kinds of action that may have it."""
    round_seconds: int
    attributes: tuple[str, ...] = ()
    """The numbers that a saving roll may be made on."""
    derived: tuple[str, ...] = ()
    """The numbers that are worked out if a sheet does not give them."""
    rolls_to_hit: bool = True
    counts_sixes: bool = False
    knocks_down: bool = False
    drops_weapons: bool = False
    rates_armor: bool = False
    shorthands: Mapping[str, Key] = {}
    """Keys of a sheet that only stand for others, and that the reader replaces with those."""
    implied_actions: Callable[[Any], Mapping[str, Action]] = lambda _: {}
    """Returns the actions that a sheet's own keys stand for."""


def attribute_named(word: str, keys: Mapping[str, Key], among: Collection[str]) -> str | None:
    """Return the key in `among` that `word` spells, or None."""
    return next((name for name in among if fold_key(word) in (name, *keys[name].field.also)), None)


def numbers_of(dialect: Dialect) -> dict[str, Key]:
    return {name: key for name, key in dialect.sheet.items() if isinstance(key.field, Number)}

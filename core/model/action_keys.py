"""The keys of actions and effects in a file. Each game adds its own numbers, saves and keys."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple, get_args

from fracas.core.dice.scanner import plain_forms
from fracas.core.errors import FracasError
from fracas.core.model.actions import Action, Cost, Kind, On, SaveToMake, SheetPool, Trigger
from fracas.core.model.amounts import AmountField
from fracas.core.model.effects import ActiveEffect, Effect, NumberChange
from fracas.core.model.fields import (
    MAX_NUMBER,
    Choice,
    Field,
    Flag,
    Key,
    NamedTable,
    Number,
    Record,
    Schema,
    Text,
    declared,
    fold_key,
    optional,
)

MAX_STRENGTH = 1000
KIND: Choice[Kind] = Choice("What it is. The first two are weapons.", get_args(Kind))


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
            return f"{value.points} {value.pool}"
        if isinstance(value, Trigger):
            return f"{value.sixes} sixes" if value.sixes else value.on
        return value.text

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
    derived: tuple[str, ...] = ()
    """The numbers that are worked out if a sheet does not give them."""
    rolls_to_hit: bool = True
    counts_sixes: bool = False


def _cost(text: str) -> Cost | None:
    found = re.fullmatch(r"([0-9]{1,7})(?: (.+)|([^\W\d].*))", text)
    return Cost(int(found[1]), found[2] or found[3]) if found else None


def _trigger(text: str) -> Trigger | None:
    if text == "start" or text == "round":
        return Trigger("start" if text == "start" else "round")
    found = re.fullmatch(r"([1-9][0-9]{0,5})\+? six(?:es)?", text)
    return Trigger("sixes", int(found[1])) if found else None


def attribute_named(word: str, keys: Mapping[str, Key], among: Collection[str]) -> str | None:
    """Return the key in `among` that `word` spells, or None."""
    return next((name for name in among if fold_key(word) in (name, *keys[name].field.also)), None)


def numbers_of(dialect: Dialect) -> dict[str, Key]:
    return {name: key for name, key in dialect.sheet.items() if isinstance(key.field, Number)}


def _keys(**fields: Field) -> dict[str, Key]:
    defaults = Action._field_defaults | Effect._field_defaults
    return {name: optional(name, field, defaults.get(name)) for name, field in fields.items()}


class _Unchangeable(Field):
    def read(self, raw: object) -> int:
        raise FracasError("is health or a pool, which no effect changes: use hurt, heal or a cost.")

    def schema(self) -> Schema:
        return {"not": {}}


class EffectKey(NamedTuple):
    """A key of an effect that is not a number on the sheet. `Effect` has an attribute for each."""

    field: Callable[[Dialect], Field | None]
    """Makes the key's field for a game, or returns None if the game lacks the key."""
    summary: str
    """The template that displays the key, with `{}` for its value."""


def _each_round(help: str) -> Callable[[Dialect], Field]:
    return lambda game: AmountField(
        help, printed=game.printed, numbers=numbers_of(game), has_user=False
    )


EFFECT_KEYS = {
    "weapon_times": EffectKey(
        lambda _: Number("Multiplies the dice of its melee weapon, but no adds.", 1, 1000),
        "weapon dice x{}",
    ),
    "to_be_hit": EffectKey(
        lambda game: (
            Number("Added to every roll to hit it.", -MAX_NUMBER) if game.rolls_to_hit else None
        ),
        "{:+} to be hit",
    ),
    "hurt": EffectKey(_each_round("Dealt at the end of each round."), "hurts {} a round"),
    "heal": EffectKey(_each_round("Healed at the end of each round."), "heals {} a round"),
    "unconscious": EffectKey(
        lambda _: Flag("It is unconscious while the effect lasts."), "unconscious"
    ),
    "flees": EffectKey(lambda _: Flag("It leaves the fight for good."), "flees"),
}


def effect_field(dialect: Dialect, help: str = "A change to its target.") -> Record:
    numbers = numbers_of(dialect)
    keys = _keys(**{name: it for name, row in EFFECT_KEYS.items() if (it := row.field(dialect))})
    for name, key in numbers.items():
        change = Number(f"Added to its `{name}`.", -MAX_NUMBER, also=key.field.also)
        keys[name] = optional(name, _Unchangeable("") if name in dialect.fixed else change)

    def make(given: dict[str, Any]) -> Effect:
        changes = [
            NumberChange(name, by, field.low, field.high)
            for name, by in given.items()
            if by and name in numbers and isinstance(field := numbers[name].field, Number)
        ]
        return Effect(tuple(changes), **{k: v for k, v in given.items() if k not in numbers})

    return Record(help, keys, make)


def active_effects_field(dialect: Dialect) -> NamedTable:
    effect = effect_field(dialect)
    own = _keys(
        rounds=Number("The whole rounds that it has left.", 0, 2 * MAX_NUMBER),
        kept_by=Text("Who pays its upkeep."),
        travels=Flag("Whether it goes on to the next room."),
    )

    def make(given: dict[str, Any]) -> ActiveEffect:
        made = effect.make({key: value for key, value in given.items() if key not in own})
        assert isinstance(made, Effect)
        return ActiveEffect(made, **{key: value for key, value in given.items() if key in own})

    each = Record("", {**effect.keys, **own}, make)
    return NamedTable("The effects that have landed on it, oldest first.", each, most=MAX_NUMBER)


def action_field(dialect: Dialect) -> Record:
    numbers, own = numbers_of(dialect), declared(dialect.own_keys)
    triggers = '"start", "round" or "4 sixes"' if dialect.counts_sixes else '"start" or "round"'

    def trigger(text: str) -> Trigger | None:
        found = _trigger(text)
        return None if found and found.sixes and not dialect.counts_sixes else found

    points = 'points and a pool, such as "6 st"'
    keys = _keys(
        kind=KIND,
        on=Choice("Whom a spell or an item reaches.", get_args(On)),
        cost=Phrase("What each use costs.", points, _cost),
        damage=AmountField("What it deals.", printed=dialect.printed, numbers=numbers),
        heal=AmountField("What it heals.", printed=dialect.printed, numbers=numbers),
        effect=effect_field(dialect),
        rounds=Number("How long the effect lasts after this round; the whole fight if not given."),
        save=dialect.save,
        bonus=Number("Added to its roll.", -MAX_NUMBER),
        max_strength=Number("The greatest strength that it can be used at.", 1, MAX_STRENGTH),
        upkeep=Phrase("What the effect costs in each later round.", points, _cost),
        reload=Number("How many orders for it are spent reloading after a use."),
        when=Phrase("It happens by itself, and is never ordered.", triggers, trigger),
        notes=Text("Printed when it is used."),
    )

    def make(given: dict[str, Any]) -> Action:
        common = {key: value for key, value in given.items() if key not in own}
        common.setdefault("kind", "item" if "when" in given else "melee")
        extras = dialect.own_keys(**{key: value for key, value in given.items() if key in own})
        return Action(**common, own=extras, written=tuple(given))

    return Record("", {**keys, **own}, make)


class _Actions(NamedTable):
    def refusal(self, raw: object, hint: str = "") -> FracasError:
        return super().refusal(raw, ' Name each one as in actions.bite = { damage = "1d6" }.')


def sheet_keys(dialect: Dialect) -> dict[str, Key]:
    actions = _Actions(
        "Its weapons, spells and items, by name.", action_field(dialect), also=("action",)
    )
    effects = NamedTable("Effects that it always has, by name.", effect_field(dialect, ""))
    return {
        "actions": optional("actions", actions, {}),
        "effects": optional("effects", effects, {}),
    }

"""The keys of an effect: in an action, on a sheet, by hand, and in a saved fight."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from fracas.core.errors import FracasError
from fracas.core.model.actions.dialect import Dialect, numbers_of
from fracas.core.model.actions.effects import ActiveEffect, Effect, NumberChange
from fracas.core.model.keys.amounts import AmountField
from fracas.core.model.keys.fields import (
    MAX_NUMBER,
    Choice,
    Field,
    Flag,
    NamedTable,
    Number,
    Record,
    Schema,
    Text,
    optional,
    optional_keys,
)
from fracas.core.model.keys.sums import NumberOrSum, sums_in

Numbers = Literal["rolled", "summed", "plain"]
"""What an effect's numbers may be: sums with dice, sums without, or only what they came to."""


class _Unchangeable(Field):
    offered = False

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
        help, printed=game.printed, numbers=numbers_of(game), pools=True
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
    "absorbs": EffectKey(
        lambda _: Number("A ward: it takes this much damage after armour, and then ends.", 1),
        "absorbs {}",
    ),
    "falls": EffectKey(
        lambda game: Flag("It is knocked down as the effect lands.") if game.knocks_down else None,
        "falls",
    ),
    "drops": EffectKey(
        lambda game: (
            Flag("It drops its weapon as the effect lands.") if game.drops_weapons else None
        ),
        "drops its weapon",
    ),
    "until": EffectKey(
        lambda _: Choice("The effect ends when its bearer is wounded.", ("hurt",)), "until {}"
    ),
    "ward_ar": EffectKey(
        lambda game: (
            Number("The ward is armour with this rating, outside any that is worn.")
            if game.rates_armor
            else None
        ),
        "as armour of AR {}",
    ),
}


def effect_field(
    dialect: Dialect, help: str = "A change to its target.", takes: Numbers = "rolled"
) -> Record:
    numbers = numbers_of(dialect)
    fields = {name: it for name, row in EFFECT_KEYS.items() if (it := row.field(dialect))}
    for name, key in numbers.items():
        change = Number(f"Added to its `{name}`.", -MAX_NUMBER, also=key.field.also)
        fields[name] = _Unchangeable("") if name in dialect.fixed else change
    for name, field in fields.items():
        if isinstance(field, Number) and takes != "plain":
            fields[name] = NumberOrSum(field, numbers, dice=takes == "rolled")
        elif isinstance(field, AmountField) and takes == "plain":
            fields[name] = AmountField(field.help, printed=dialect.printed, numbers={})

    def make(given: dict[str, Any]) -> Effect:
        if "ward_ar" in given and "absorbs" not in given:
            raise FracasError("has ward_ar, but no ward: add what it can take, as in absorbs = 50.")
        sums = tuple(sorted(sums_in(given), key=lambda item: item[0] != "absorbs"))
        plain = {key: value for key, value in given.items() if key not in dict(sums)}
        changes = [
            NumberChange(name, plain.get(name, 0), field.low, field.high)
            for name in given
            if name in numbers and isinstance(field := numbers[name].field, Number)
        ]
        own = {key: value for key, value in plain.items() if key not in numbers}
        return Effect(tuple(changes), **own, sums=sums)

    defaults = Effect._field_defaults
    return Record(
        help,
        {
            declared: optional(declared, fields[declared], defaults.get(declared))
            for declared in fields
        },
        make,
    )


def active_effects_field(dialect: Dialect) -> NamedTable:
    effect = effect_field(dialect, takes="plain")
    own = optional_keys(
        rounds=Number("The whole rounds that it has left.", 0, 2 * MAX_NUMBER),
        kept_by=Text("Who pays its upkeep."),
        travels=Flag("Whether it goes on to the next room."),
        upkeep=Number("The points of its upkeep, where that is a sum."),
        whole=Number("What a ward could absorb when it landed."),
        round_seconds=Number("The length of a round, if it was given for a time.", 1),
    )

    def make(given: dict[str, Any]) -> ActiveEffect:
        made = effect.make({key: value for key, value in given.items() if key not in own})
        assert isinstance(made, Effect)
        return ActiveEffect(made, **{key: value for key, value in given.items() if key in own})

    each = Record("", {**effect.keys, **own}, make)
    return NamedTable("The effects that have landed on it, oldest first.", each, most=MAX_NUMBER)

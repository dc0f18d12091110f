"""The keys of an action in a file. Each game adds its own numbers, saves and keys."""

import re
from functools import partial
from typing import Any, get_args

from fracas.core.errors import FracasError
from fracas.core.model.actions.action import Action, Cost, GameTime, Kind, On, SaveToMake, Trigger
from fracas.core.model.actions.dialect import Dialect, Phrase, numbers_of
from fracas.core.model.actions.effect_keys import effect_field
from fracas.core.model.keys.amounts import AmountField, is_on_the_sheet
from fracas.core.model.keys.fields import (
    MAX_NUMBER,
    Choice,
    Field,
    Flag,
    Key,
    NamedTable,
    Number,
    Record,
    Schema,
    Several,
    Text,
    declared,
    fold_key,
    optional,
)
from fracas.core.model.keys.patterns import words_pattern
from fracas.core.model.keys.sums import SUM, NumberOrSum, Sum, looks_like_a_sum, sums_in

MAX_STRENGTH = 1000
KIND: Choice[Kind] = Choice(
    "What it is. The first two are weapons, and `psionic` means `spell`.",
    get_args(Kind),
    {"psionic": "spell"},
)
LASTING = "lasting"

# The end of "3/DX half", "3/DX for half" or "magic 12 (half damage)".
_HALF = r",? \(?(?:for )?half(?: damage)?\)?$"
_MOST_IN_A_SAVE = 99
_ENDS_IN_A_UNIT = r"(?i)[smh]$|(?:sec|second|min|minute|hr|hour|day|wk|week)$"


def _sum(dialect: Dialect, text: str, high: int) -> Sum:
    """Read the sum in a cost or a save, which comes to at least 1."""
    found: Sum = NumberOrSum(Number("", 1, high), numbers_of(dialect), dice=False).read(text)
    return found


def _cost(dialect: Dialect, text: str) -> Cost | None:
    if (found := re.fullmatch(f"({SUM}) (.+)", text)) and "@" in found[1]:
        return Cost(1, found[2], _sum(dialect, found[1], MAX_NUMBER))
    found = re.fullmatch(r"([0-9]{1,7})(?: (.+)|([^\W\d].*))", text)
    return Cost(int(found[1]), found[2] or found[3]) if found else None


def _save_with_a_sum(dialect: Dialect, text: str) -> SaveToMake | None:
    """Read a save whose number may be a sum, as in `L@level con` or `magic 10+@level`."""
    found = next((found for found in re.finditer(SUM, text) if "@" in found[0]), None)
    sample = str(_MOST_IN_A_SAVE)
    save: SaveToMake | None = dialect.save.parse(text.replace(found[0], sample) if found else text)
    if found is None or save is None:
        return save
    if save.number != _MOST_IN_A_SAVE:
        return None
    its_sum = _sum(dialect, found[0], _MOST_IN_A_SAVE)
    return save._replace(text=save.text.replace(sample, found[0]), sum=its_sum)


def _save(dialect: Dialect, text: str) -> SaveToMake | None:
    roll, halves = re.subn(_HALF, "", text)
    save = _save_with_a_sum(dialect, roll)
    return save and save._replace(half=bool(halves))


def _trigger(dialect: Dialect, text: str) -> Trigger | None:
    if text == "start" or text == "round":
        return Trigger("start" if text == "start" else "round")
    found = re.fullmatch(r"([1-9][0-9]{0,5})\+? six(?:es)?", text)
    return Trigger("sixes", int(found[1])) if found and dialect.counts_sixes else None


class RoundsField(NumberOrSum):
    """A number of rounds, a sum with dice that comes to at least 1, a time, or "lasting"."""

    def __init__(self, plain: Number, dialect: Dialect) -> None:
        plain.expects += f', dice such as "1d4", a time such as "1d6 hours", or "{LASTING}"'
        super().__init__(plain, numbers_of(dialect), dice=True, least=1)
        self._round_seconds = dialect.round_seconds

    def read(self, raw: object) -> Any:
        if isinstance(raw, str) and fold_key(raw) == LASTING:
            return LASTING
        if isinstance(raw, str) and (time := self._time(raw.strip())):
            return time
        rounds = super().read(raw)
        if isinstance(rounds, Sum) and rounds.reads_the_target:
            # A spell may last only for the rest of the round on a big target.
            return rounds._replace(low=self.low)
        return rounds

    def _time(self, text: str) -> GameTime | None:
        """Read `90 minutes`, or a sum and a unit as in `1d6 hours`. Return None for other text."""
        if not re.search(_ENDS_IN_A_UNIT, text[-10:]):
            return None
        from fracas.core.model.keys.durations import duration_words, read_duration

        units, _, unit = text.rpartition(" ")
        if unit.isalpha() and looks_like_a_sum(units) and (seconds := read_duration(f"1 {unit}")):
            return GameTime(text, super().read(units), seconds, self._round_seconds)
        if (seconds := read_duration(text)) is None:
            return None
        longest = self.high * self._round_seconds
        if not 0 < seconds <= longest:
            raise FracasError(
                f'must be from 1 second to {duration_words(longest)}, or "{LASTING}".'
            )
        return GameTime(text, 1, seconds, self._round_seconds)

    def written(self, value: Any) -> object:
        return value.text if isinstance(value, GameTime) else super().written(value)

    def schema(self) -> Schema:
        schema = super().schema()
        a_time = "[0-9] ?[smhdwSMHDW]"
        return schema | {"pattern": f"{schema['pattern']}|{a_time}|{words_pattern([LASTING])}"}


def action_field(dialect: Dialect) -> Record:
    numbers = numbers_of(dialect)
    own = declared(dialect.own_keys)
    triggers = '"start", "round" or "4 sixes"' if dialect.counts_sixes else '"start" or "round"'
    points = 'points and a pool, with no dice, such as "6 st"'
    cost = partial(_cost, dialect)
    amount = partial(AmountField, printed=dialect.printed, numbers=numbers, pools=True)
    lasts = "How long the effect lasts after this round: the whole fight if not given."
    fields: dict[str, Field] = {
        "kind": KIND,
        "on": Choice("Whom a spell or an item reaches.", get_args(On)),
        "cost": Phrase("What each use costs.", points, cost),
        "damage": amount("What it deals."),
        "heal": amount("What it heals."),
        "effect": effect_field(dialect),
        "rounds": RoundsField(Number(lasts), dialect),
        "save": Phrase(
            f'{dialect.save.help} With "half" after it, a made save halves the damage.',
            dialect.save.expects,
            partial(_save, dialect),
        ),
        "bonus": Number("Added to its roll.", -MAX_NUMBER),
        "max_strength": Number("The greatest strength that it can be used at.", 1, MAX_STRENGTH),
        "upkeep": Phrase("What the effect or the summons costs in each later round.", points, cost),
        "reload": Number("How many orders for it are spent reloading after a use."),
        "when": Phrase(
            "It happens by itself, and is never ordered.", triggers, partial(_trigger, dialect)
        ),
        "up_to": Number("A spell or an item does nothing to a target with more health than this."),
        "once": Flag("Each target meets an action of this name and save once in a fight."),
        "summon": Text(
            "The sheet that it calls: from a bestiary, a catalog, or its side, with `away`."
        ),
        "ends": Several(Text("It ends the target's effects that have this word in their name.")),
        "notes": Text("Printed when it is used."),
    }
    keys = {
        name: optional(name, field, Action._field_defaults[name]) for name, field in fields.items()
    }
    keys |= own
    for name, key in keys.items():
        if type(key.field) is Number:
            keys[name] = key._replace(field=NumberOrSum(key.field, numbers, dice=False))
    return Record("", keys, partial(_action, dialect))


def _action(dialect: Dialect, given: dict[str, Any]) -> Action:
    """Build an action from its keys, with a stand-in for each number that is a sum."""
    sums = dict(sums_in(given))
    values: dict[str, Any] = given | {key: max(0, number.low) for key, number in sums.items()}
    for key in ("cost", "upkeep", "save"):
        if given.get(key) and given[key].sum:
            sums[key] = given[key].sum
    rounds = given.get("rounds")
    if isinstance(rounds, Sum | GameTime):
        sums.pop("rounds", None)
        values |= {"rounds": 1, "rolled_rounds": rounds}
    elif rounds == LASTING:
        values |= {"rounds": None, "lasting": True}
    values.setdefault("kind", "item" if "when" in given else "melee")
    values.setdefault("on", "self" if "summon" in given else "enemy")
    own = {key: values.pop(key) for key in dialect.own_keys._fields if key in values}
    action = Action(
        **values,
        own=dialect.own_keys(**own),
        written=tuple(given),
        sums=tuple((key, number) for key, number in sums.items() if not number.reads_the_target),
        target_sums=tuple((key, number) for key, number in sums.items() if number.reads_the_target),
    )
    keys = (
        key
        for name, amount in action.amounts()
        for key in amount.keys
        if name not in ("damage", "heal") or not is_on_the_sheet(key)
    )
    return action._replace(keys=tuple(dict.fromkeys(keys)))


class _Actions(NamedTable):
    def refusal(self, raw: object, hint: str = "") -> FracasError:
        return super().refusal(raw, ' Name each one as in actions.bite = { damage = "1d6" }.')


def sheet_keys(dialect: Dialect) -> dict[str, Key]:
    actions = _Actions(
        "Its weapons, spells and items, by name.", action_field(dialect), also=("action",)
    )
    effects = NamedTable(
        "Effects that it always has, by name.", effect_field(dialect, "", takes="summed")
    )
    return {
        **dialect.shorthands,
        "actions": optional("actions", actions, {}),
        "effects": optional("effects", effects, {}),
    }

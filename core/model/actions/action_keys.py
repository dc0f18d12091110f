"""The keys of an action in a file. Each game adds its own numbers, saves and keys."""

import re
from functools import partial
from typing import Any, get_args

from fracas.core.errors import FracasError
from fracas.core.model.actions.action import Action, Cost, Kind, On, SaveToMake, Trigger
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
    Text,
    declared,
    fold_key,
    optional,
)
from fracas.core.model.keys.patterns import words_pattern
from fracas.core.model.keys.sums import SUM, NumberOrSum, Sum, sums_in

MAX_STRENGTH = 1000
KIND: Choice[Kind] = Choice("What it is. The first two are weapons.", get_args(Kind))
LASTING = "lasting"

# The end of "3/DX half", "3/DX for half" or "magic 12 (half damage)".
_HALF = r",? \(?(?:for )?half(?: damage)?\)?$"
_MOST_IN_A_SAVE = 99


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
    found = next((it for it in re.finditer(SUM, text) if "@" in it[0]), None)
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
    """A number of rounds, a sum with dice that comes to at least 1, or the word "lasting"."""

    def __init__(self, plain: Number, dialect: Dialect) -> None:
        plain.expects += f', dice such as "1d4", or "{LASTING}"'
        super().__init__(plain, numbers_of(dialect), dice=True, least=1)

    def read(self, raw: object) -> Any:
        return LASTING if isinstance(raw, str) and fold_key(raw) == LASTING else super().read(raw)

    def schema(self) -> Schema:
        schema = super().schema()
        return schema | {"pattern": f"{schema['pattern']}|{words_pattern([LASTING])}"}


def action_field(dialect: Dialect) -> Record:
    numbers, own = numbers_of(dialect), declared(dialect.own_keys)
    triggers = '"start", "round" or "4 sixes"' if dialect.counts_sixes else '"start" or "round"'
    points, cost = 'points and a pool, with no dice, such as "6 st"', partial(_cost, dialect)
    amount = partial(AmountField, printed=dialect.printed, numbers=numbers, pools=True)
    lasts = (
        'How long the effect lasts after this round: the whole fight if not given, or "lasting".'
    )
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
        "once": Flag("Each target meets an action of this name once in a fight."),
        "summon": Text("The sheet that it calls, which is on the same side and has `away`."),
        "notes": Text("Printed when it is used."),
    }
    keys = {name: optional(name, it, Action._field_defaults[name]) for name, it in fields.items()}
    keys |= own
    for name, key in keys.items():
        if type(key.field) is Number:
            keys[name] = key._replace(field=NumberOrSum(key.field, numbers, dice=False))
    return Record("", keys, partial(_action, dialect))


def _action(dialect: Dialect, given: dict[str, Any]) -> Action:
    """Build an action from its keys, with a stand-in for each number that is a sum."""
    sums = dict(sums_in(given))
    values: dict[str, Any] = given | {key: max(0, it.low) for key, it in sums.items()}
    rolled_rounds = sums.pop("rounds", None)
    sums |= {
        it: given[it].sum for it in ("cost", "upkeep", "save") if given.get(it) and given[it].sum
    }
    if values.get("rounds") == LASTING:
        values |= {"rounds": None, "lasting": True}
    values.setdefault("kind", "item" if "when" in given else "melee")
    values.setdefault("on", "self" if "summon" in given else "enemy")
    own = {key: values.pop(key) for key in dialect.own_keys._fields if key in values}
    action = Action(
        **values,
        own=dialect.own_keys(**own),
        written=tuple(given),
        sums=tuple(sums.items()),
        rolled_rounds=rolled_rounds,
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

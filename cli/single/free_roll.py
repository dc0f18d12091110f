"""`roll` as an operation, and the shortcut that runs a simple `roll` without loading Typer."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter
from typing import Any

from fracas.cli.output import style
from fracas.cli.output.roll_text import working
from fracas.cli.output.streams import note
from fracas.cli.single.operation import Operation
from fracas.core.dice.evaluation import Roll
from fracas.core.dice.notation import parse_rolls
from fracas.core.dice.roll import FreeRoll, free_roll
from fracas.core.dice.tree import Comparison, Expression
from fracas.core.errors import FracasError

FlagTest = tuple[Comparison, int]
"""What `--at-least` or `--at-most` asks for."""


def roll_operations(
    arguments: Sequence[str], test: FlagTest | None = None
) -> list[Operation[FreeRoll]]:
    expressions = parse_rolls(arguments)
    for expression in expressions:
        if test and expression.test:
            raise FracasError(f"{expression.text} has a comparison already: drop it, or the flag")
    if len(expressions) > 1 or not _ordinary(expressions[0]):
        from fracas.cli.single.hints import hints

        for hint in hints(expressions, arguments):
            note(f"hint: {hint}")
    return [_operation(expression, test) for expression in expressions]


def _ordinary(roll: Expression) -> bool:
    """Whether a roll is as plain as `2d6+3`, so that there is no need to load the hints."""
    plain_dice = all(pool.bare and pool.sides not in (66, 666) for pool in roll.pools)
    plain_dice &= not any(pool.label and pool.text[-1] in "dD" for pool in roll.pools)
    return roll.additive and plain_dice and not roll.test and not roll.comment


def _operation(expression: Expression, test: FlagTest | None) -> Operation[FreeRoll]:
    title = f"{expression.text}{test[0]}{test[1]}" if test else expression.text
    keys: dict[str, Callable[[FreeRoll], Any]] = {
        "total": attrgetter("roll.total"),
        "expression": lambda _: expression.text,
        "comment": lambda _: expression.comment,
        "terms": lambda result: _terms(result.roll),
    }
    if test or expression.test:
        keys["success"] = attrgetter("success")
    if expression.test and isinstance(expression.test[1], Expression):
        keys["target"] = attrgetter("target.total")
        keys["target_terms"] = lambda result: _terms(result.target or Roll(0))

    def words(result: FreeRoll) -> str:
        line = f"{title}: {working(result.roll)} = {style.total(result.total)}"
        if result.target and result.target.expression:
            line += f", against {working(result.target)} = {style.total(result.target.total)}"
        if (success := result.success) is not None:
            line += f". {style.verdict('Success' if success else 'Failure', success)}."
        return f"{line}  # {expression.comment}" if expression.comment else line

    rule = partial(free_roll, expression=expression._replace(test=test or expression.test))
    total_of = None if "success" in keys else expression
    return Operation(rule, keys, words, title=title, total_of=total_of)


def _terms(roll: Roll) -> list[dict[str, Any]]:
    from fracas.core.dice.each_die import each_die

    pools = [(thrown, False) for thrown in roll.thrown]
    if roll.expression and roll.expression.nested:
        from fracas.core.dice.nested import retrace

        pools = list(retrace(roll.expression, roll).pools())
    return [
        {
            "text": thrown.pool.text,
            "label": thrown.pool.label,
            "sides": thrown.pool.sides,
            "total": thrown.total,
            "dice": [
                {
                    "face": die.face,
                    "value": die.value,
                    "dropped": die.dropped or dropped,
                    "rerolled": die.rerolled,
                    "exploded": die.exploded,
                }
                for die in each_die(thrown)
            ],
        }
        for thrown, dropped in pools
    ]

"""Advice as text that can be used again: flags for a shell, and lines for a sheet."""

import json
import re
import shlex
from collections.abc import Sequence

from fracas.core.analysis.choices import Candidate
from fracas.core.model.fight.encounter import Encounter
from fracas.core.model.orders.order import Orders, order_words, orders_text


def plan_of(choice: Candidate) -> list[str | list[str]]:
    """Format a plan for a sheet. A round's orders become a list if a name has a comma."""
    return [
        order_words(orders) if _holds_a_comma(orders) else orders_text(orders)
        for orders in choice.plan
    ]


def lines(encounter: Encounter, choices: Sequence[Candidate]) -> list[str]:
    flags = []
    sheets = []
    for choice in choices:
        name = encounter.name_index().name_of(choice.places)
        if choice.has_opening and not choice.present:
            plan = _toml(plan_of(choice))
            flags.append(f"--set {_quoted(f'{name}.plan={plan}')}")
            sheets += [f"To keep that plan, put it on {name}'s sheet in place of any orders:"]
            sheets += [f"  plan = {plan}"]
        elif not choice.has_opening:
            flags.append(_standing(name, choice.plan[0]))
    return [f"  {' '.join(flags)}", *sheets] if flags else []


def _standing(name: str, orders: Orders) -> str:
    if _holds_a_comma(orders):
        return f"--set {_quoted(f'{name}.orders={_toml(order_words(orders))}')}"
    return f"--do {_quoted(name + '=' + ','.join(order_words(orders)))}"


def _holds_a_comma(orders: Orders) -> bool:
    return any("," in word for word in order_words(orders))


def _toml(texts: object) -> str:
    return json.dumps(texts, ensure_ascii=False)


def _quoted(argument: str) -> str:
    """Quote for a shell, and split `##` with empty quotes so that no CI runner obeys it."""
    return re.sub("#(?=#)", "#''", shlex.quote(argument))

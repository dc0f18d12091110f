"""Targets and actions for `advise` to try, shared by every game."""

from collections.abc import Iterator
from typing import Any

from fracas.core.model.actions.action import Action
from fracas.core.model.fight.lineup import Lineup, SideName, other_side
from fracas.core.model.keys.amounts import STRENGTH

_MOST_TARGETS = 5

AnyLineup = Lineup[Any, Any, object]


def aims(lineup: AnyLineup, side: SideName) -> list[str]:
    """List the `:TARGET` suffixes to try against a side, or just "" if it has one group."""
    groups = list(dict.fromkeys(combatant.group for _, combatant in lineup.distinct(side)))
    return [f":{group}" for group in groups[:_MOST_TARGETS]] if len(groups) > 1 else [""]


def aims_or_default(lineup: AnyLineup, side: SideName) -> list[str]:
    return list(dict.fromkeys(["", *aims(lineup, side)]))


def action_orders(lineup: AnyLineup, place: int) -> Iterator[tuple[Action, tuple[str, ...]]]:
    """Yield orders for each usable action on each likely target, at least and most strength."""
    own = lineup.combatants[place]
    for action in own.advised_actions:
        if action.when:
            continue
        side = other_side(own.side) if action.hostile else own.side
        grows = action.max_strength > 1 and (
            action.damage or action.heal or action.summon or STRENGTH in action.keys
        )
        for target in aims_or_default(lineup, side) if action.aim else [""]:
            yield action, (action.name + target,)
            if grows:
                yield action, (action.name + target, f"x{action.max_strength}")

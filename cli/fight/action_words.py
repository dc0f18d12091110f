"""Describing actions and effects in words, for `show` and the log."""

from collections.abc import Mapping

from fracas.cli.output.results import bare
from fracas.cli.output.streams import counted
from fracas.core.model.action_keys import EFFECT_KEYS
from fracas.core.model.actions import Action
from fracas.core.model.fighter import AnyFighter

FOR_THE_FIGHT = "for the fight"
_WHEN = {"start": "at the start", "round": "in every round"}


def pool_words(pool: str) -> str:
    """Format a pool's name. Up to three letters is taken as an abbreviation, and capitalised."""
    return pool.upper() if len(pool) <= 3 else pool


def changes_words(changes: Mapping[str, object]) -> str:
    return ", ".join(
        EFFECT_KEYS[key].summary.format(by) if key in EFFECT_KEYS else f"{key} {by:+}"
        for key, by in changes.items()
    )


def lasting_words(rounds: int | None, unit: str, unending: str = FOR_THE_FIGHT) -> str:
    if rounds is None:
        return unending
    return f"for {counted(rounds, unit)}" if rounds else f"for the rest of the {unit}"


def action_words(action: Action, unit: str) -> str:
    when, effect = action.when, action.effect
    own = action.own._asdict().items() if action.own else ()
    parts = [
        _WHEN.get(when.on, f"on {when.sixes} sixes") if when else action.kind,
        f"on {action.on}" if action.on != "enemy" else "",
        f"costs {action.cost.points} {pool_words(action.cost.pool)}" if action.cost else "",
        f"upkeep {action.upkeep.points} {pool_words(action.upkeep.pool)}" if action.upkeep else "",
        f"{action.bonus:+} to the roll" if action.bonus else "",
        f"save {action.save.text}" if action.save else "",
        f"deals {action.damage.text}" if action.damage else "",
        f"heals {action.heal.text}" if action.heal else "",
        f"{changes_words(effect.table())} {lasting_words(action.rounds, unit)}" if effect else "",
        f"up to x{action.max_strength}" if action.max_strength > 1 else "",
        f"reload {action.reload}" if action.reload else "",
        *(
            key if value is True else f"{key} {bare(value)}"
            for key, value in own
            if key in action.written
        ),
    ]
    return f"{action.name}: {', '.join(part.strip() for part in parts if part)}"


def effect_lines(fighter: AnyFighter) -> list[str]:
    effects = fighter.effects.items()
    return [f"{name}: {changes_words(it.table()) or 'a reminder'}" for name, it in effects]

"""Describing actions and effects in words, for `show` and the log."""

from collections.abc import Mapping

from fracas.cli.output.results import bare
from fracas.cli.output.streams import counted
from fracas.core.errors import listed
from fracas.core.model.actions.action import Action, GameTime
from fracas.core.model.actions.effect_keys import EFFECT_KEYS
from fracas.core.model.fight.fighter import AnyFighter

FOR_THE_FIGHT = "for the fight"
UNTIL_ENDED = "until it is ended"
_WHEN = {"start": "at the start", "round": "in every round"}


def pool_words(pool: str) -> str:
    """Format a pool's name. Up to three letters is taken as an abbreviation, and capitalised."""
    return pool.upper() if len(pool) <= 3 else pool


def changes_words(changes: Mapping[str, object]) -> str:
    return ", ".join(_change_words(key, by) for key, by in changes.items())


def _change_words(key: str, by: object) -> str:
    summary = EFFECT_KEYS[key].summary if key in EFFECT_KEYS else f"{key} {{:+}}"
    if isinstance(by, str) and "{:+}" in summary:
        return summary.replace("{:+}", by if by.startswith(("+", "-")) else f"+{by}")
    return summary.format(by)


def factor_words(times: float, by: str) -> str:
    return f"x{round(times, 3) or times:g} for {by}"


def lasting_words(rounds: int | None, unit: str, unending: str = FOR_THE_FIGHT) -> str:
    if rounds is None:
        return unending
    return f"for {counted(rounds, unit)}" if rounds else f"for the rest of the {unit}"


def time_words(seconds: int) -> str:
    from fracas.core.model.keys.durations import duration_words

    return duration_words(seconds)


def _duration_words(action: Action, unit: str) -> str:
    if isinstance(action.rolled_rounds, GameTime):
        return f"for {action.rolled_rounds.text}"
    if action.rolled_rounds:
        return f"for {action.rolled_rounds.amount.text} {unit}s"
    return lasting_words(action.rounds, unit, UNTIL_ENDED if action.lasting else FOR_THE_FIGHT)


def _limit_words(up_to: int | str | None) -> str:
    if up_to is None:
        return ""
    if "@target" in str(up_to):
        return "on a target that is weak enough"
    return f"on health up to {up_to}"


def action_words(action: Action, unit: str) -> str:
    when = action.when
    effect = action.effect
    save = action.save
    cost = action.cost
    upkeep = action.upkeep
    lasts = _duration_words(action, unit)
    sums = {key: number.amount.text for key, number in (*action.sums, *action.target_sums)}
    own = action.own._asdict().items() if action.own else ()
    bonus = sums.get("bonus") or (action.bonus and f"{action.bonus:+}")
    strongest = sums.get("max_strength", action.max_strength)
    parts = [
        _WHEN.get(when.on, f"on {when.sixes} sixes") if when else action.kind,
        f"on {action.on}" if action.on != "enemy" and not action.summon else "",
        f"costs {cost.points_text} {pool_words(cost.pool)}" if cost else "",
        *(f"less {points} for {why}" for why, points in (cost.discounts if cost else ())),
        f"upkeep {upkeep.points_text} {pool_words(upkeep.pool)}" if upkeep else "",
        f"{bonus} to the roll" if bonus else "",
        _limit_words(sums.get("up_to", action.up_to)),
        "once on each" if action.once else "",
        f"save {save.text}{' for half' if save.half else ''}" if save else "",
        f"deals {action.damage.text}" if action.damage else "",
        f"heals {action.heal.text}" if action.heal else "",
        f"ends {listed(action.ends)}" if action.ends else "",
        f"{changes_words(effect.table())} {lasts}" if effect else "",
        f"summons {action.summon} {lasts}" if action.summon else "",
        f"up to x{strongest}" if strongest != 1 else "",
        f"reload {sums.get('reload', action.reload)}" if action.reload or "reload" in sums else "",
        *(
            key if value is True else f"{key} {bare(sums.get(key, value))}"
            for key, value in own
            if key in action.written
        ),
    ]
    return f"{action.name}: {', '.join(part.strip() for part in parts if part)}"


def effect_lines(fighter: AnyFighter) -> list[str]:
    effects = fighter.effects.items()
    return [f"{name}: {changes_words(effect.table()) or 'a reminder'}" for name, effect in effects]


def trait_words(fighter: AnyFighter, unit: str) -> list[str]:
    """Describe a fighter's `damage_from`, its place behind the line, and how it was summoned."""
    factors = ", ".join(
        factor_words(times, by) for by, times in fighter.combatant.damage_from.items()
    )
    parts = [f"damage {factors}" if factors else "", "behind" if fighter.behind else ""]
    if summons := fighter.summons:
        called = "summoned" if summons.arrived else f"comes next {unit}, summoned"
        parts.append(f"{called} by {summons.by} {lasting_words(summons.rounds, unit)}")
    return parts

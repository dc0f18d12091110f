"""Tables, text and JSON for the combatants' health and sheets, and the fight's outcome."""

from typing import Any

from fracas.cli.fight.action_words import action_words, effect_lines, pool_words
from fracas.cli.fight.narration import AnyWords, status_words
from fracas.cli.output import style
from fracas.cli.output.streams import counted
from fracas.cli.output.tables import Table
from fracas.core.errors import listed
from fracas.core.model.actions import Action
from fracas.core.model.battle import AnyBattle
from fracas.core.model.encounter import Encounter
from fracas.core.model.fighter import AnyFighter
from fracas.core.model.lineup import DRAW, FOES, GONE, PARTY, STANDING, AnyCombatant
from fracas.core.model.orders import orders_text, possible_orders

_VERDICTS = {
    PARTY: style.good("The party wins"),
    FOES: style.bad("The foes win"),
    DRAW: style.wary("It is a draw"),
}


def combatant_keys(battle: AnyBattle, *, derived: bool = False) -> dict[str, Any]:
    return {
        fighter.name: {
            "side": fighter.combatant.side,
            "status": fighter.status,
            "conditions": _conditions(fighter),
            **fighter.left(),
            "health": fighter.health,
            "max_health": fighter.max_health,
            "pools": fighter.pools(),
            "effects": [
                {"name": it, "rounds": fighter.effect_timers.get(it)} for it in fighter.effects
            ],
            **fighter.earnings(),
            **({"derived": fighter.derived()} if derived else {}),
        }
        for fighter in battle.fighters
    }


def status_table(battle: AnyBattle) -> Table:
    fighters = battle.fighters
    return Table(
        [
            (each.name, each.combatant.side, left_words(each), state_words(each))
            for each in fighters
        ],
        head=("Name", "Side", "Left", "Status"),
        bars=[each.health_fraction() for each in fighters],
        bar_width=16,
    )


def sheet_table(battle: AnyBattle, words: AnyWords) -> Table:
    rows = []
    for fighter in battle.fighters:
        combatant = fighter.combatant
        plan = list(map(orders_text, combatant.plan))
        parts = [
            words.sheet(fighter),
            "natural weapons" if combatant.natural_weapons else "",
            f"immune to {listed(combatant.immune, 'and')}" if combatant.immune else "",
            f"arrives in {words.round} {combatant.arrives}" if combatant.arrives > 1 else "",
            f"orders: {plan[0]}" if len(plan) == 1 and plan[0] else "",
            "" if combatant.flee_at is None else f"flees at {combatant.flee_at}",
        ]
        rows.append((fighter.name, "; ".join(filter(None, parts))))
        more = effect_lines(fighter)
        if combatant.leads:
            more[:0] = [action_words(action, words.round) for action in combatant.actions.values()]
        if len(plan) > 1:
            more.append(f"plan: {'; then '.join(each or 'the default' for each in plan)}")
        rows += [("", line) for line in more]
    return Table(rows)


def orders_table(encounter: Encounter, combatant: AnyCombatant, words: AnyWords) -> Table:
    rows = []
    for it in possible_orders(encounter.game.verbs, combatant.actions):
        does = (
            action_words(it, words.round).partition(": ")[2] if isinstance(it, Action) else it.help
        )
        rows.append((f"{it.name}:NAME" if it.aim else it.name, does))
    return Table(rows)


def verdict_words(battle: AnyBattle, words: AnyWords) -> str:
    if battle.winner is None:
        played = counted(battle.round, words.round)
        if battle.round:
            return f"No winner after {played}."
        return f"The fight has not begun.{earnings_words(battle)}"
    after = f" after {counted(battle.fought, words.round)}" if battle.fought else ""
    dying = f" Still dying: {battle.dying}." if battle.dying else ""
    return f"{_VERDICTS[battle.winner]}{after}.{dying}{earnings_words(battle)}"


def earnings_words(battle: AnyBattle) -> str:
    points = {each.name: each.earnings().get("ap", 0) for each in battle.party.members}
    if not any(points.values()):
        return ""
    return f" Adventure points: {', '.join(f'{name} {ap}' for name, ap in points.items())}."


def left_words(fighter: AnyFighter) -> str:
    others = (
        f"{key.upper()} {n}" for key, n in fighter.left().items() if key != fighter.track and n
    )
    pools = (f"{pool_words(key)} {n}" for key, n in fighter.pools().items() if key != fighter.track)
    health = f"{fighter.track.upper()} {fighter.health}/{fighter.max_health}"
    return ", ".join([health, *others, *pools])


def _conditions(fighter: AnyFighter) -> list[str]:
    return fighter.conditions() if fighter.status == STANDING else []


def state_words(fighter: AnyFighter, doing: str = "") -> str:
    """Format a fighter's status (or `doing`), its conditions, and its effects' rounds left."""
    left = fighter.effect_timers
    effects = [f"{name} {left[name]}" if name in left else name for name in fighter.effects]
    beside = ", ".join([*_conditions(fighter), *([] if fighter.status in GONE else effects)])
    status = doing or status_words(fighter.status)
    return f"{status} {style.wary(f'({beside})')}" if beside else status

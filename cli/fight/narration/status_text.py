"""Tables, text and JSON for the combatants' health and sheets, and the fight's outcome."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any

from fracas.cli.fight.narration.action_words import (
    action_words,
    effect_lines,
    pool_words,
    time_words,
    trait_words,
)
from fracas.cli.fight.narration.lines import AnyWords, status_words
from fracas.cli.output import style
from fracas.cli.output.streams import counted
from fracas.cli.output.tables import Table
from fracas.core.errors import listed
from fracas.core.model.actions.action import Action
from fracas.core.model.fight.battle import AnyBattle
from fracas.core.model.fight.encounter import Encounter
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.lineup import DEAD, DRAW, FOES, GONE, PARTY, STANDING, AnyCombatant
from fracas.core.model.fight.names import NameIndex
from fracas.core.model.orders.order import orders_text, possible_orders
from fracas.core.model.orders.resolver import takes_targets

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
                {"name": name, "rounds": fighter.effect_timers.get(name)}
                for name in fighter.effects
            ],
            **fighter.earnings(),
            "level_due": fighter.level_due(),
            **({"derived": fighter.derived()} if derived else {}),
        }
        for fighter in battle.fighters
        if not fighter.is_uncalled
    }


def on_the_table(fighters: Iterable[AnyFighter]) -> list[AnyFighter]:
    """Leave out those who died or were beaten in an earlier fight, and any uncalled summons."""
    return [
        fighter
        for fighter in fighters
        if not (fighter.dead or fighter.whereabouts == "beaten" or fighter.is_uncalled)
    ]


def _alike(
    fighters: Iterable[AnyFighter], look: Callable[[AnyFighter], object]
) -> Iterator[tuple[str, AnyFighter]]:
    """Yield a name and the first fighter for each run of a group's members who `look` alike."""

    def key(item: tuple[int, AnyFighter]) -> object:
        return item[1].combatant.group, item[1].combatant.number - item[0], look(item[1])

    for _, run in groupby(enumerate(on_the_table(fighters)), key):
        first, *rest = (fighter for _, fighter in run)
        yield f"{first.name} to {rest[-1].combatant.number}" if rest else first.name, first


def status_table(battle: AnyBattle, *, by_group: bool = False) -> Table:
    def row(fighter: AnyFighter) -> tuple[str, ...]:
        return fighter.side, left_words(fighter), state_words(fighter)

    named = list(_alike(battle.fighters, row if by_group else id))
    return Table(
        [(name, *row(fighter)) for name, fighter in named],
        head=("Name", "Side", "Left", "Status"),
        bars=[fighter.health_fraction() for _, fighter in named],
        bar_width=16,
    )


def sheet_table(battle: AnyBattle, words: AnyWords) -> Table:
    rows = []
    told: object = None
    for name, fighter in _alike(
        battle.fighters, lambda fighter: (_sheet_lines(words, fighter), fighter.combatant.actions)
    ):
        combatant = fighter.combatant
        first, *more = _sheet_lines(words, fighter)
        if told != (told := (combatant.group, combatant.actions)):
            more[:0] = [action_words(action, words.round) for action in combatant.actions.values()]
        rows += [(name, first), *(("", line) for line in more)]
    return Table(rows)


def fighter_table(words: AnyWords, fighter: AnyFighter) -> Table:
    """Show one fighter's health, status and sheet, as they are in its battle."""
    actions = (action_words(action, words.round) for action in fighter.combatant.actions.values())
    first, *more = _sheet_lines(words, fighter)
    status = f"{left_words(fighter)}; {state_words(fighter)}"
    return Table([(fighter.name, status), *(("", line) for line in (first, *actions, *more))])


def _sheet_lines(words: AnyWords, fighter: AnyFighter) -> list[str]:
    combatant = fighter.combatant
    earnings = fighter.earnings()
    plan = list(map(orders_text, combatant.plan))
    parts = [
        words.attributes(fighter),
        words.arms(fighter),
        "natural weapons" if combatant.natural_weapons else "",
        f"immune to {listed(combatant.immune, 'and')}" if combatant.immune else "",
        *trait_words(fighter, words.round),
        f"arrives in {words.round} {combatant.arrives}" if combatant.arrives > 1 else "",
        f"orders: {plan[0]}" if len(plan) == 1 and plan[0] else "",
        "" if combatant.flee_at is None else f"flees at {combatant.flee_at}",
        f"gold {earnings['gold']}" if "gold" in earnings else "",
        f"xp {earnings['xp']}" if "xp" in earnings and earnings.get("ap") != 0 else "",
    ]
    parts += (f"{pool_words(pool)} {left}" for pool, left in loot_of(fighter).items() if left)
    lines = ["; ".join(filter(None, parts)), *effect_lines(fighter)]
    if len(plan) > 1:
        lines.append(f"plan: {'; then '.join(orders or 'the default' for orders in plan)}")
    return lines


def orders_table(encounter: Encounter, combatant: AnyCombatant, words: AnyWords) -> Table:
    rows = []
    for order in possible_orders(encounter.game.verbs, combatant.actions):
        does = (
            action_words(order, words.round).partition(": ")[2]
            if isinstance(order, Action)
            else order.help
        )
        rows.append((f"{order.name}:NAME" if takes_targets(order) else order.name, does))
    return Table(rows)


def verdict_words(battle: AnyBattle, words: AnyWords) -> str:
    if battle.winner is None:
        played = counted(battle.round, words.round)
        if battle.round:
            return f"No winner after {played}."
        if not battle.has_foes and battle.opening.fight > 1:
            return f"There are no foes here.{earnings_words(battle)}"
        return f"The fight has not begun.{earnings_words(battle)}"
    after = f" after {counted(battle.fought, words.round)}" if battle.fought else ""
    dying = f" Still dying: {battle.dying}." if battle.dying else ""
    poisoned = [member.name for member in battle.party.members if _is_poisoned(member)]
    rest = f" {listed(poisoned, 'and')} will go on losing health: rest lets that run its course."
    rest = rest if poisoned and battle.winner == PARTY else ""
    return f"{_VERDICTS[battle.winner]}{after}.{dying}{earnings_words(battle)}{rest}"


def _is_poisoned(fighter: AnyFighter) -> bool:
    timed = (fighter.effects[name] for name in fighter.effect_timers)
    return fighter.status != DEAD and any(effect.hurt for effect in timed)


def earnings_words(battle: AnyBattle) -> str:
    points = {
        member.name: member.earnings().get("ap", 0) for member in on_the_table(battle.party.members)
    }
    if not any(points.values()):
        return ""
    return f" Adventure points: {', '.join(f'{name} {ap}' for name, ap in points.items())}."


def loot_of(fighter: AnyFighter) -> dict[str, int]:
    """Return what is left of each pool that none of a fighter's actions spends."""
    pools = fighter.combatant.pools
    if not pools:
        return {}
    actions = fighter.combatant.actions.values()
    spent = {cost.pool for action in actions for cost in (action.cost, action.upkeep) if cost}
    return {pool: fighter.left_in(pool) for pool in pools if pool not in spent}


def left_words(fighter: AnyFighter) -> str:
    others = (
        f"{key.upper()} {n}" for key, n in fighter.left().items() if key != fighter.track and n
    )
    loot = loot_of(fighter)
    pools = (
        f"{pool_words(key)} {n}"
        for key, n in fighter.pools().items()
        if key != fighter.track and key not in loot
    )
    health = f"{fighter.track.upper()} {fighter.health}/{fighter.max_health}"
    if fatigue := fighter.spent.get(fighter.track):
        wounds = fighter.max_health - fighter.health - fatigue
        health += f" ({counted(wounds, 'wound') + ', ' if wounds > 0 else ''}{fatigue} fatigue)"
    return ", ".join([health, *others, *pools])


def _conditions(fighter: AnyFighter) -> list[str]:
    return fighter.conditions() if fighter.status == STANDING else []


def _effect_and_time_left(fighter: AnyFighter, name: str) -> str:
    rounds = fighter.effect_timers.get(name)
    if rounds is None:
        return name
    if seconds := fighter.active[name].seconds(rounds):
        return f"{name} for {time_words(seconds)}"
    return f"{name} {rounds}"


def state_words(fighter: AnyFighter, doing: str = "") -> str:
    """Format a fighter's status (or `doing`), its conditions, and its effects' rounds left."""
    effects = [_effect_and_time_left(fighter, name) for name in fighter.effects]
    beside = ", ".join([*_conditions(fighter), *([] if fighter.status in GONE else effects)])
    status = doing or status_words(fighter.status)
    return f"{status} {style.wary(f'({beside})')}" if beside else status


def orders_words(
    encounter: Encounter, name_index: NameIndex, battle: AnyBattle, fighter: AnyFighter
) -> str:
    """Format a fighter's orders for the coming round."""
    orders = fighter.orders_in(battle.round + 1)
    return orders_text(orders, name_index) or encounter.game.verbs[0].name

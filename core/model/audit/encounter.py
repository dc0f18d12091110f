"""Auditing a whole encounter: its orders, its actions, and its number of dice."""

from collections.abc import Iterator
from contextlib import suppress

from fracas.core.dice.tree import MAX_DICE
from fracas.core.errors import DiceError
from fracas.core.model.actions.action import Action
from fracas.core.model.audit.actions import audit_actions
from fracas.core.model.audit.problems import Problem, audit_orders
from fracas.core.model.fight.encounter import Encounter
from fracas.core.model.fight.lineup import SIDES, AnyCombatant, other_side
from fracas.core.model.keys.amounts import STRENGTH, Amount


def problems(encounter: Encounter) -> Iterator[Problem]:
    game = encounter.game
    for side in SIDES:
        for place, combatant in encounter.distinct(side):
            yield from audit_orders(place, combatant, encounter.rules, game.verbs)
    yield from audit_actions(encounter, game.dialect, game.verbs)
    yield from game.audit(encounter)
    yield from _too_many_dice(encounter)


def _too_many_dice(encounter: Encounter) -> Iterator[Problem]:
    sizes = {side: len(encounter.places(side)) for side in SIDES}
    dice = 0.0
    each = 0.0
    last = None
    for place, combatant in enumerate(encounter.combatants):
        if combatant.leads or combatant.plan != last:
            last = combatant.plan
            allies = sizes[combatant.side]
            enemies = sizes[other_side(combatant.side)]
            each = encounter.game.dice_a_round(combatant, encounter.rules, enemies)
            times = encounter.game.actions_a_round(combatant)
            each += dice_thrown(combatant, times, allies, enemies)
        dice += each
        if dice > MAX_DICE:
            yield Problem(place, "", f"a round goes past the limit of {MAX_DICE:,} dice.", "limit")
            return


def dice_thrown(combatant: AnyCombatant, times: int, allies: int, enemies: int) -> float:
    """Estimate the dice in one round from a combatant's largest action, triggers and effects."""
    ordered = [(order.action, order.strength) for order in combatant.orders if order.action]
    triggered = [(action, 1) for action in combatant.actions.values() if action.when]
    reached = {"allies": allies, "enemies": enemies, "everyone": allies + enemies}

    def dice_in(amount: Amount, strength: int) -> float:
        numbers = [strength if key == STRENGTH else combatant.starting(key) for key in amount.keys]
        with suppress(DiceError):  # Invalid dice are reported elsewhere.
            return amount.given(numbers).dice_thrown
        return 0

    def thrown(action: Action, strength: int) -> float:
        each = 3.0
        for key, amount in action.amounts():
            each += dice_in(amount, strength) * (strength if key in ("damage", "heal") else 1)
        return each * reached.get(action.on, 1)

    most = times * max((thrown(*use) for use in ordered), default=0)
    ticks = (
        dice_in(amount, 1)
        for effect in combatant.effects.values()
        for _, amount in effect.amounts()
    )
    return most + sum(thrown(*use) for use in triggered) + sum(ticks)

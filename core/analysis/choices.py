"""The orders and plans that are worth trying for a combatant, or for a group."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from fracas.core.campaign.orders import with_typed_orders
from fracas.core.errors import FracasError
from fracas.core.model.actions.using import Use
from fracas.core.model.fight.battle import AnyBattle
from fracas.core.model.fight.encounter import Encounter, build_battle
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.state import State
from fracas.core.model.orders.order import FLEE, PASS, Order, Orders, order_words, orders_text


class Candidate(NamedTuple):
    places: range
    plan: tuple[Orders, ...]
    present: bool = False

    @property
    def has_opening(self) -> bool:
        """Whether the plan opens with different orders from those of later rounds."""
        return len(self.plan) > 1

    @property
    def never_fights(self) -> bool:
        return all(order.verb in (PASS, FLEE) for orders in self.plan for order in orders)

    @property
    def meaning(self) -> tuple[object, ...]:
        """A key that is equal for the same plan, however its orders are spelt."""
        return tuple(tuple(map(_meaning, orders)) for orders in self.plan)

    def followed_in(self, encounter: Encounter) -> Encounter:
        combatants = list(encounter.combatants)
        for place in self.places:
            planned = self.has_opening or combatants[place].planned
            combatants[place] = combatants[place]._replace(plan=self.plan, planned=planned)
        return encounter._replace(combatants=tuple(combatants))


def _meaning(order: Order[Any]) -> object:
    return (
        order.verb,
        order.word,
        order.targets,
        tuple(qualifier.text for qualifier in order.qualifiers),
    )


def present_candidate(encounter: Encounter, places: range) -> Candidate:
    """Return the current plan as a candidate, with default orders made explicit."""
    plan = encounter.combatants[places[0]].plan
    if not all(plan):
        default = next(_legal(encounter, places, encounter.game.options(encounter, places[0])))
        plan = tuple(orders or default.plan[0] for orders in plan)
    return Candidate(places, plan, present=True)


def steady_candidates(encounter: Encounter, places: range, state: State) -> list[Candidate]:
    """List the current plan, then every other legal choice of orders to keep all fight."""
    present = present_candidate(encounter, places)
    tried = [*encounter.game.options(encounter, places[0]), [PASS], [FLEE]]
    choices = [present, *_legal(encounter, places, tried)]
    # Also try the current orders plus one more defence or extra, which `options` may not list.
    extras = {
        orders_text([order]): None
        for choice in choices
        for order in choice.plan[0]
        if order.slot != "action"
    }
    choices += _legal(
        encounter, places, ([*order_words(present.plan[-1]), text] for text in extras)
    )
    unique: dict[object, Candidate] = {}
    battle = build_battle(encounter, state)
    for choice in choices:
        if choice.present or not _is_futile(choice, battle):
            unique.setdefault(choice.meaning, choice)
    return list(unique.values())


def _is_futile(choice: Candidate, battle: AnyBattle) -> bool:
    """Whether a plan starts by naming a target that `up_to` or `once` keeps its action from."""
    order = choice.plan[0][0]
    user = battle.fighters[choice.places[0]]
    return bool(order.action and order.targets and Use(battle, user, order).passed_over)


def _legal(
    encounter: Encounter, places: range, tried: Iterable[Sequence[str]]
) -> Iterator[Candidate]:
    for texts in tried:
        with suppress(FracasError):
            changed = with_typed_orders(encounter, [(places, texts)])
            yield Candidate(places, changed.combatants[places[0]].plan)


def openings(encounter: Encounter, ranked: Sequence[Candidate], behind: int) -> list[Candidate]:
    """Plan one shot or spell, then the best standing orders, after `behind` past rounds."""
    places = ranked[0].places
    # A plan goes on a sheet, which a whole group shares, so part of a group cannot have one.
    if places != encounter.name_index().exact(encounter.combatants[places[0]].group):
        return []
    aimed = [
        verb.name
        for verb in encounter.game.verbs[1:]
        if (verb.aim, verb.slot) == ("enemy", "action")
    ]
    standing = [choice for choice in ranked if not choice.has_opening and not choice.never_fights]
    openers: dict[object, Candidate] = {}
    others = []
    for choice in standing:
        first = choice.plan[0][0]
        if first.action or first.verb in aimed:
            openers.setdefault(_meaning(first), choice)
        else:
            others.append(choice)
    laters = {choice.meaning: choice for choice in (*standing[:1], *others[:1])}
    return [
        Candidate(places, opener.plan * (behind + 1) + later.plan)
        for later in laters.values()
        for opener in openers.values()
        if opener is not later
    ]


def rounds_behind(fighter: AnyFighter, played: int) -> int:
    """Count the entries of a fighter's plan that are over after `played` rounds."""
    return played + 1 - fighter.joined if fighter.joined else 0

"""Orders that are typed in the middle of a round, at a fighter's turn."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from fracas.core.campaign.orders import SHEET, lasting_words, read_orders, with_orders
from fracas.core.campaign.targets import aimed_at, are_qualifiers, split_qualifiers
from fracas.core.dice.scanner import plain_forms
from fracas.core.errors import FracasError, quoted
from fracas.core.model.actions.action import SEVERAL
from fracas.core.model.actions.using import Use
from fracas.core.model.fight.aiming import find_target, would_stay_behind
from fracas.core.model.fight.battle import AnyBattle
from fracas.core.model.fight.encounter import Encounter, build_battle
from fracas.core.model.fight.events import Fallback
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.lineup import GONE, STANDING, Identity
from fracas.core.model.fight.turns import AnyTurns, ImpossibleOrder, turns_of
from fracas.core.model.keys.fields import fold_key
from fracas.core.model.orders.order import (
    FLEE,
    PASS,
    Order,
    Orders,
    order_words,
    orders_text,
    possible_orders,
)


class Intent(NamedTuple):
    """What a fighter will do at its turn if nothing is typed."""

    orders: Orders
    set_aside: Fallback | None
    """Why these are not the orders that it was given, if one of those is impossible."""


class NewOrders(NamedTuple):
    now: Orders
    """For the fighter's next action."""
    later: Orders = ()
    """For the rest of the round. Empty if nothing changes there."""
    standing: Orders = ()
    """For the rounds to come. Empty if nothing changes there."""


class MidRoundOrders:
    """Reads and gives the orders that are typed during one round."""

    def __init__(self, encounter: Encounter, battle: AnyBattle) -> None:
        """`encounter` has the standing orders, without those that were given for this round."""
        self.encounter = encounter
        self.battle = battle
        self.name_index = encounter.name_index()
        self._new_standing: dict[AnyFighter, Orders] = {}

    @cached_property
    def turns(self) -> AnyTurns:
        return turns_of(self.encounter.game, self.battle)

    @property
    def new_standing_orders(self) -> dict[Identity, Sequence[str]]:
        return {fighter.combatant.identity: fighter.ordered for fighter in self._new_standing}

    def can_choose(self, fighter: AnyFighter) -> bool:
        """Whether a fighter whose turn has come has anything to decide."""
        has_enemies = bool(self.battle.sides[fighter.side].enemy.standing)
        return has_enemies and self.turns.is_free(fighter)

    def intent(self, fighter: AnyFighter) -> Intent:
        orders: list[Order[Any]] = []
        set_aside = None
        for order in self.turns.coming_orders(fighter):
            fallback = self.turns.why_impossible(fighter, order)
            if fallback is None:
                orders.append(order)
            elif set_aside is None:
                set_aside = fallback
                orders.append(self._in_place_of(fighter, order))
        return Intent(tuple(self._with_its_target(fighter, order) for order in orders), set_aside)

    def _in_place_of(self, fighter: AnyFighter, impossible: Order[Any]) -> Order[Any]:
        if would_stay_behind(self.battle, fighter, impossible):
            return Order(PASS)
        return Order(self.encounter.game.verbs[0].name)

    def _with_its_target(self, fighter: AnyFighter, order: Order[Any]) -> Order[Any]:
        """Name the one target that an order would reach now, if it has one."""
        if order.at_random:
            return order
        battle = self.battle
        verb = next(verb for verb in self.encounter.game.verbs if verb.name == order.verb)
        if order.action and order.action.aim:
            targets = Use(battle, fighter, order).targets
        elif verb.aim and not verb.many and battle.sides[fighter.side].enemy.standing:
            targets = [find_target(battle, fighter, order, battle.default_position(fighter))]
        else:
            return order
        return order._replace(targets=tuple(_place_of(target) for target in targets))

    def read(self, fighter: AnyFighter, typed: str, *, at_its_turn: bool) -> NewOrders:
        """Read orders, or a target's name with any qualifiers. This changes nothing."""
        if typed.casefold() == SHEET and SHEET not in fighter.combatant.actions:
            raise FracasError(f"finish the round first: {SHEET} works at the round's prompt.")
        if at_its_turn:
            present = self.intent(fighter).orders
        else:
            present = self.turns.coming_orders(fighter)
        name, qualifiers = split_qualifiers(typed)
        if not self._starts_with_a_name(fighter, name):
            try:
                return self._new_action(fighter, typed, present, at_its_turn)
            except FracasError:
                if self._aimed(fighter, present, name, at_its_turn) is None:
                    raise
        now = self._aimed(fighter, present, name, at_its_turn)
        if now is None:
            raise FracasError(f"{quoted(name)} is no target for {fighter.name}.")
        outdated = set()
        if any(word[0] in "+-" for word in map(plain_forms, qualifiers)):
            outdated.add("bonus")
        if now[0].targets != present[0].targets:
            outdated.add("flank")
        now = tuple(self._without(fighter, order, outdated, at_its_turn) for order in now)
        if qualifiers:
            now = self._qualified(fighter, qualifiers, now, at_its_turn)
        return self._new_target(fighter, now, name)

    def _without(
        self, fighter: AnyFighter, order: Order[Any], kinds: Collection[str], either_side: bool
    ) -> Order[Any]:
        """Take some kinds of qualifier off an order."""
        kept = tuple(qualifier for qualifier in order.qualifiers if qualifier.kind not in kinds)
        if kept == order.qualifiers or order.slot != "action":
            return order
        text = orders_text([order._replace(qualifiers=kept)], self.name_index)
        return self._parsed(fighter, text, (order,), either_side)[0]

    def _qualified(
        self, fighter: AnyFighter, qualifiers: Sequence[str], present: Orders, either_side: bool
    ) -> Orders:
        """Put qualifiers on the first order, and on any second blow or shot of the same action."""
        first, *rest = self._parsed(fighter, ", ".join(qualifiers), present, either_side)
        shared = ", ".join(word for word in qualifiers if not word.lower().startswith("with:"))
        for index, order in enumerate(rest):
            if shared and order.verb == first.verb:
                rest[index] = self._parsed(fighter, shared, (order,), either_side)[0]
        return (first, *rest)

    def _starts_with_a_name(self, fighter: AnyFighter, text: str) -> bool:
        """Whether text starts with a whole name, which is then not short for an order."""
        if self.name_index.exact(text):
            return True
        first = text.partition(" ")[0]
        orders = possible_orders(self.encounter.game.verbs, fighter.combatant.actions)
        first_words = (fold_key(order.name).partition("_")[0] for order in orders)
        return bool(self.name_index.exact(first)) and fold_key(first) not in first_words

    def _parsed(
        self, fighter: AnyFighter, typed: str, present: Orders, either_side: bool
    ) -> Orders:
        orders = read_orders(
            self.encounter,
            _place_of(fighter),
            typed,
            present,
            name_index=self.name_index,
            name_them=False,
            by_weapon=True,
            either_side=either_side,
        )
        # Before a round, a qualifier that does not fit the order starts a plain attack.
        action = present[0].action
        if action and orders and not orders[0].action and are_qualifiers(typed):
            raise FracasError(f"{typed} does not go with {action.name}: type the whole order.")
        return orders

    def _aimed(
        self, fighter: AnyFighter, orders: Orders, name: str, either_side: bool = False
    ) -> Orders | None:
        arguments = (self.encounter, self.name_index, fighter.index, orders, name)
        aimed = aimed_at(*arguments)
        if aimed is None and either_side:
            return aimed_at(*arguments, either_side=True)
        return aimed

    def _new_target(self, fighter: AnyFighter, now: Orders, name: str) -> NewOrders:
        later = self._aimed(fighter, fighter.orders, name) or ()
        usual = self._standing_orders(fighter)
        plan = self.encounter.combatants[fighter.index].plan
        if fighter not in self._new_standing and usual != plan[-1]:
            # Standing orders would replace the rest of its plan.
            return NewOrders(now, later)
        return NewOrders(now, later, self._aimed(fighter, usual, name) or ())

    def _new_action(
        self, fighter: AnyFighter, typed: str, present: Orders, at_its_turn: bool
    ) -> NewOrders:
        if typed.strip(", ") and are_qualifiers(typed):
            words = typed.replace(",", " ").split()
            orders = self._qualified(fighter, words, present, at_its_turn)
        else:
            orders = self._parsed(fighter, typed, present, at_its_turn)
        if not orders:
            raise FracasError("there is no order there.")
        now = self.turns.completed(orders, present)
        if are_qualifiers(typed) or (at_its_turn and orders[0].verb == PASS):
            return NewOrders(now)
        lasting = self._lasting_part(fighter, orders)
        if not lasting:
            return NewOrders(now)
        later = self.turns.completed(lasting, fighter.orders)
        usual = self._standing_orders(fighter)
        standing = self.turns.completed(lasting, usual)
        is_qualified = any(order.qualifiers for order in orders)
        if is_qualified and self._lasting_words(standing) == self._lasting_words(usual):
            # A qualifier on its usual order cancels no plan.
            return NewOrders(now, later)
        return NewOrders(now, later, standing)

    def _lasting_words(self, orders: Orders) -> list[str]:
        return lasting_words(orders, self.name_index)

    def _lasting_part(self, fighter: AnyFighter, orders: Orders) -> Orders:
        """Drop qualifiers and items. Nothing lasts of an order that is aimed at the wrong side."""
        with suppress(FracasError):
            return read_orders(self.encounter, _place_of(fighter), self._lasting_words(orders))
        return ()

    def _standing_orders(self, fighter: AnyFighter) -> Orders:
        if fighter in self._new_standing:
            return self._new_standing[fighter]
        return self._as_the_round_began.fighters[fighter.index].orders_in(self.battle.round)

    @cached_property
    def _as_the_round_began(self) -> AnyBattle:
        return build_battle(self.encounter, self.battle.opening)

    def give_at_its_turn(self, fighter: AnyFighter, new: NewOrders) -> None:
        """Give orders to the fighter whose turn it is. They do what they say, or are refused."""
        self.audit([(fighter, new)])
        count = self.turns.orders_at_once
        at_once = tuple(self._deliberate(fighter, order) for order in new.now[:count])
        self.give(fighter, new._replace(now=(*at_once, *new.now[len(at_once) :])))

    def _deliberate(self, fighter: AnyFighter, order: Order[Any]) -> Order[Any]:
        verb = next(verb for verb in self.encounter.game.verbs if verb.name == order.verb)
        is_hostile = order.action.hostile if order.action else verb.aim == "enemy"
        targets = tuple(self._reached(fighter, named, is_hostile) for named in order.targets)
        if order.action and order.action.on in SEVERAL:
            targets = order.targets
        order = order._replace(targets=targets, deliberate=True)
        if fallback := self.turns.why_impossible(fighter, order):
            raise ImpossibleOrder(fallback)
        return order

    def _reached(self, fighter: AnyFighter, named: range, is_hostile: bool) -> range:
        """Check a named target. A group stays one if a standing order could be aimed at it too."""
        members = [self.battle.fighters[place] for place in named]
        if is_hostile and fighter in members:
            members.remove(fighter)
        if not members:
            raise FracasError(f"{fighter.name} cannot be its own target: name another.")
        there = [member for member in members if member.status not in GONE]
        if not there:
            raise FracasError(f"{members[0].name} is {members[0].status}: name another target.")
        standing = [member for member in there if member.status == STANDING]
        are_enemies = there[0].side != fighter.side
        if standing and are_enemies == is_hostile:
            return named
        return _place_of((standing or there)[0])

    def audit(self, given: Sequence[tuple[AnyFighter, NewOrders]]) -> None:
        """Refuse orders that a file could not have, such as two that clash."""
        with_orders(self.encounter, [(_place_of(fighter), new.now) for fighter, new in given])

    def give(self, fighter: AnyFighter, new: NewOrders) -> bool:
        """Give audited orders. Return False if they are too late for this round, and only stand."""
        if new.standing:
            self._new_standing[fighter] = new.standing
            fighter.ordered = tuple(order_words(new.standing, self.name_index))
        if new.now[0].verb == FLEE:
            if not fighter.can_flee():
                return False
            self.battle.flee(fighter)
        elif self.turns.is_free(fighter):
            self.turns.give(fighter, new.now, new.later)
        elif new.standing:
            return False
        else:
            raise FracasError(
                f"{fighter.name} does nothing more in this round, and that order would not last."
            )
        return True


def _place_of(fighter: AnyFighter) -> range:
    return range(fighter.index, fighter.index + 1)

"""Turning parsed orders into `Order`s: finding their targets, and applying their qualifiers."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from fracas.core.errors import FracasError, quoted
from fracas.core.model.actions.action import SEVERAL, Action
from fracas.core.model.fight.names import FOE_SUFFIX, NameIndex, fold_name
from fracas.core.model.orders.order import (
    RANDOM,
    AnyVerb,
    Order,
    Orders,
    Qualifier,
    orders_text,
    row_of,
)
from fracas.core.model.orders.parser import Meaning, ParsedOrder, Part


class OrderResolver(NamedTuple):
    """Resolves orders for a combatant whose side has the places `allies`."""

    verbs: Sequence[AnyVerb]
    name_index: NameIndex
    allies: range
    shortened: bool = False
    """Whether the first letters of a name will do."""
    all_rooms: NameIndex | None = None
    """The names in all rooms of a dungeon. A target in another room becomes the default target."""
    either_side: bool = False
    """Whether an attack may be aimed at an ally, and help at an enemy."""

    def resolve(self, parts: Sequence[Part], present: Orders = ()) -> Orders:
        """Build orders from parts. Qualifiers alone apply to `present[0]`, if they fit it."""
        qualifiers = [part for part in parts if isinstance(part, Qualifier)]
        if present and len(qualifiers) == len(parts):
            with suppress(FracasError):
                return (self._requalified(present[0], qualifiers), *present[1:])
        orders: Orders = ()
        for part in parts:
            orders = self.extended(orders, part)
        return orders

    def extended(self, orders: Orders, part: Part) -> Orders:
        """Append an order, or apply a qualifier to the last order (by default, a plain attack)."""
        if isinstance(part, ParsedOrder):
            return (*orders, self._order(*part))
        return (
            *orders[:-1],
            self._qualified(orders[-1] if orders else Order(self.verbs[0].name), part),
        )

    def is_target(self, meaning: Meaning, name: str) -> bool:
        """Whether an order could be aimed at this name."""
        if self._is_random(meaning, name):
            return True
        try:
            return takes_targets(meaning) and bool(self._targets(meaning, name) or self.all_rooms)
        except FracasError:
            return False

    def retargeted(self, orders: Orders, name: str) -> Orders | None:
        """Aim at a name each order that has one target and can take it. Return None if none can."""
        changed = list(orders)
        found = False
        for index, order in enumerate(orders):
            meaning = self._meaning(order)
            if meaning.aim and self.is_target(meaning, name):
                changed[index] = self._aimed(order, meaning, name)
                found = True
        return tuple(changed) if found else None

    def _meaning(self, order: Order[Any]) -> Meaning:
        return order.action if order.word and order.action else self._row(order)

    def _order(self, meaning: Meaning, named: str) -> Order[Any]:
        order = self._bare(meaning)
        if not named:
            return order
        if not takes_targets(meaning):
            raise FracasError(f"{meaning.name} takes no target, so drop {quoted(named)}.")
        no_enemies = _side_of(meaning) != "ally" and len(self.allies) == len(self.name_index.names)
        if no_enemies and not self.name_index.exact(named) and not self.is_target(meaning, named):
            # A file with only a party may name enemies that a later encounter supplies.
            return order._replace(named=named)
        return self._aimed(order, meaning, named)

    def _aimed(self, order: Order[Any], meaning: Meaning, named: str) -> Order[Any]:
        if self._is_random(meaning, named):
            return order._replace(targets=(), named=RANDOM, at_random=True)
        targets = self._targets(meaning, named)
        return order._replace(targets=targets, named=named if targets else "", at_random=False)

    def _is_random(self, meaning: Meaning, named: str) -> bool:
        """Whether a target is the word `random`, and nobody's name."""
        if meaning.aim != "enemy" or fold_name(named) != RANDOM:
            return False
        try:
            (self.all_rooms or self.name_index).find(named, shortened=self.shortened)
        except FracasError:
            return True
        return False

    def _bare(self, meaning: Meaning) -> Order[Any]:
        if not isinstance(meaning, Action):
            return Order(meaning.name, meaning.slot)
        if meaning.when:
            raise FracasError(f"{meaning.name} has a when, so it happens by itself: drop it.")
        row = row_of(meaning.kind, self.verbs)
        return _with_action(Order(row.name, row.slot, word=meaning.name), meaning)

    def _targets(self, meaning: Meaning, named: str) -> tuple[range, ...]:
        known = self.all_rooms or self.name_index
        many = meaning.on in SEVERAL if isinstance(meaning, Action) else meaning.many
        names = named.split("+") if many and not known.exact(named) else [named]
        found = [known.find(name, shortened=self.shortened) for name in names]
        if self.all_rooms:
            here = (self.name_index.exact(known.name_of(target)) for target in found)
            found = list(filter(None, here))
        side = _side_of(meaning)
        if side == "enemy":
            # `wolf` means Wolf (foe), where the party has a Wolf of its own.
            found = [self._foe_of_the_same_name(target) or target for target in found]
        for target in found:
            if side and (target[0] in self.allies) != (side == "ally") and not self.either_side:
                wrong = self.name_index.title(target)
                raise FracasError(f"{meaning.name} needs an {side}, and {wrong} is not.")
        return tuple(found)

    def _foe_of_the_same_name(self, target: range) -> range | None:
        name = self.name_index.name_of(target) + FOE_SUFFIX
        return self.name_index.exact(name) if target[0] in self.allies else None

    def _requalified(self, order: Order[Any], more: Sequence[Qualifier]) -> Order[Any]:
        """Add qualifiers to an order. Bonuses add up; other kinds replace the earlier one."""
        replaced = {qualifier.kind for qualifier in more} - {"bonus"}
        kept = [qualifier for qualifier in order.qualifiers if qualifier.kind not in replaced]
        again = self._bare(self._meaning(order))._replace(
            targets=order.targets, named=order.named, at_random=order.at_random
        )
        for qualifier in (*kept, *more):
            again = self._qualified(again, qualifier)
        return again

    def _row(self, order: Order[Any]) -> AnyVerb:
        return next(verb for verb in self.verbs if verb.name == order.verb)

    def _qualified(self, order: Order[Any], qualifier: Qualifier) -> Order[Any]:
        row = self._row(order)
        word = order.word or order.verb
        kind, text, number, weapon = qualifier
        if kind == "bonus":
            if "bonus" not in row.takes:
                raise FracasError(f"{word} has no roll for {text} to change: drop it.")
            order = _with_modifier(order, "", number)
        elif kind == "strength":
            order = _at_strength(order, number)
        elif weapon:
            if order.action or weapon.kind not in row.wields:
                raise FracasError(f"{word} cannot be made with {weapon.name}: drop one of them.")
            order = _with_action(order, weapon)
        elif "flank" not in row.takes or order.flank:
            after = orders_text([order])
            raise FracasError(f"{text} goes once, after a melee attack, and not after {after}.")
        else:
            order = order._replace(flank="rear" if text == "rear" else "side")
        return order._replace(qualifiers=(*order.qualifiers, qualifier))


def takes_targets(meaning: Meaning) -> bool:
    return meaning.on != "self" if isinstance(meaning, Action) else meaning.aim is not None


def _side_of(meaning: Meaning) -> str | None:
    """Say whether the targets of an order must each be an "enemy" or an "ally", if either."""
    if isinstance(meaning, Action) and meaning.on in SEVERAL:
        return {"enemies": "enemy", "allies": "ally"}.get(meaning.on)
    return meaning.aim


def _with_action(order: Order[Any], action: Action) -> Order[Any]:
    return _with_modifier(order._replace(action=action), action.name, action.bonus)


def _with_modifier(order: Order[Any], name: str, bonus: int) -> Order[Any]:
    return order._replace(modifiers=(*order.modifiers, (name, bonus))) if bonus else order


def _at_strength(order: Order[Any], strength: int) -> Order[Any]:
    if order.action is None:
        raise FracasError(f"x{strength} is an action's strength, and {order.verb} is no action.")
    name = order.action.name
    most = order.action.max_strength
    if not 1 <= strength <= most:
        raise FracasError(f"{name} has a max_strength of {most}, so it cannot be x{strength}.")
    return order._replace(strength=strength)

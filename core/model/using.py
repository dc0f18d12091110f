"""Using an action: whom it reaches, whether it is possible, what it costs and what it does.

Every game uses these steps, and supplies only its own rolls through `Battle`.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from fracas.core.dice.sources import Dice
from fracas.core.dice.weapons import Weapon
from fracas.core.model import events
from fracas.core.model.actions import Action
from fracas.core.model.affecting import give_effect, roll_amount
from fracas.core.model.amounts import Amount
from fracas.core.model.battle import BattleOf, Harm, Side
from fracas.core.model.effects import ActiveEffect
from fracas.core.model.events import Lack
from fracas.core.model.fighter import AnyFighter
from fracas.core.model.lineup import DEAD, GONE, STANDING
from fracas.core.model.orders import Order

F = TypeVar("F", bound=AnyFighter)


class Use(Generic[F]):
    """One use of an action, with its user and its chosen targets."""

    def __init__(self, battle: BattleOf[F], user: F, order: Order[Any]) -> None:
        assert order.action
        self.user = user
        self.order = order
        self.action: Action = order.action
        self.targets = _targets(battle, user, order, self.action)
        self.reloading = False
        """Whether the order was spent on reloading instead."""

    @property
    def points(self) -> int:
        return self.action.cost.points * self.order.strength if self.action.cost else 0

    def lack(self) -> Lack | None:
        """Return the reason why the use is impossible, or None."""
        action = self.action
        if not self.targets:
            return "target"
        if action.cost and not self.user.can_pay(action.cost.pool, self.points):
            return "points"
        if action.is_weapon:
            return None if self.user.can_wield(action) else "weapon"
        if action.damage or not (action.heal or action.effect):
            return None
        if action.heal and any(each.healable(action.heal.dice) for each in self.targets):
            return None
        if action.effect and not all(each.has_effect(action.name) for each in self.targets):
            return None
        return "need" if action.effect else "wound"

    def dice(self, amount: Amount) -> Weapon:
        return self.user.dice_of(self.action, amount, self.order.strength)


def triggered(battle: BattleOf[F], user: F, action: Action) -> Use[F] | None:
    """Start a use of a triggered action. Return None if it is impossible or reloads instead."""
    use = Use(battle, user, Order("", action=action))
    return None if use.lack() or _reload(battle, use) else use


def start_use(battle: BattleOf[F], user: F, order: Order[Any]) -> Use[F] | None:
    """Start a use of an ordered action. If it is impossible, log why and return None."""
    use = Use(battle, user, order)
    if lack := use.lack():
        cost = use.action.cost
        battle.report_impossible(user, order, lack, cost.pool if cost and lack == "points" else "")
        return None
    use.reloading = _reload(battle, use)
    return use


def _targets(battle: BattleOf[F], user: F, order: Order[Any], action: Action) -> list[F]:
    side = battle.sides[user.side]
    if action.on == "self":
        return [user]
    if action.on == "enemies" or (action.on == "enemy" and not side.enemy.standing):
        return list(side.enemy.standing)
    if action.on == "allies":
        return [ally for ally in side.members if ally.status not in GONE]
    if action.on == "enemy":
        if order.targets and (named := battle.first_standing(order.targets[0])):
            return [named]
        return [
            _or_one_without(battle, battle.aim(user, order, battle.default_position(user)), action)
        ]
    named_allies = (battle.fighters[place] for places in order.targets for place in places)
    allies = (ally for ally in named_allies if ally.status not in GONE)
    if not action.heal:
        return [next(allies, None) or _or_one_without(battle, user, action)]
    return [_most_hurt(battle, side, order, action.heal.dice)]


def _or_one_without(battle: BattleOf[F], usual: F, action: Action) -> F:
    """Redirect an effect-only action from a target that has the effect to the first without it."""
    only_an_effect = action.effect and not (action.is_weapon or action.damage or action.heal)
    if not only_an_effect or not usual.has_effect(action.name):
        return usual

    def lacks_it(fighter: F) -> int:
        there = fighter.status == STANDING if action.hostile else fighter.status not in GONE
        return int(there and not fighter.has_effect(action.name))

    purpose = action.name, action.hostile
    return battle.neediest(battle.sides[usual.side], purpose, lacks_it) or usual


def _most_hurt(battle: BattleOf[F], side: Side[F], order: Order[Any], healing: Weapon) -> F:
    """Find the ally who would gain most from healing, among those named or else the whole side."""

    def need_among(places: range) -> Callable[[F], int]:
        return lambda it: (
            0 if it.status in GONE or it.index not in places else 1 + it.healable(healing)
        )

    for places in (*order.targets, range(len(battle.fighters))):
        if ally := battle.neediest(side, (places, healing.text), need_among(places)):
            return ally
    raise AssertionError("the healer is there to be healed")


def _reload(battle: BattleOf[F], use: Use[F]) -> bool:
    user, name = use.user, use.action.name
    if name not in user.reloading:
        return False
    left = user.reloading[name] - 1
    user.reloading = {key: n for key, n in {**user.reloading, name: left}.items() if n > 0}
    if battle.emit:
        battle.emit(events.Reload(user.name, action=name, left=left, second=battle.clock(user)))
    return True


def announce(battle: BattleOf[F], use: Use[F]) -> None:
    """Emit a `Used` event, except for a weapon with damage and no notes: its game logs that."""
    action = use.action
    if not battle.emit or (action.is_weapon and action.damage and not action.notes):
        return
    if not action.is_weapon:
        battle.note_retarget(use.user, use.order, use.targets[0])
    names = [target.name for target in use.targets]
    battle.emit(
        events.Used(
            actor=use.user.name,
            target=names[0] if len(names) == 1 else None,
            action=action.name,
            kind=action.kind,
            strength=use.order.strength,
            targets=names,
            notes=action.notes,
            second=battle.clock(use.user),
        )
    )


def pay(battle: BattleOf[F], use: Use[F], points: int | None = None) -> None:
    """Pay the action's cost, or `points` instead, and start its reload count."""
    action = use.action
    if action.cost:
        battle.spend(use.user, action.cost.pool, use.points if points is None else points, action)
    if action.reload:
        use.user.reloading = {**use.user.reloading, action.name: action.reload}


def resists(battle: BattleOf[F], dice: Dice, use: Use[F], target: F) -> bool:
    save = use.action.save
    if save and dice.players:
        dice.players.aim("resist", use.action.name)
    return save is not None and battle.resists(dice, target, save, use.action.name)


def roll_healing(battle: BattleOf[F], dice: Dice, use: Use[F], target: F) -> int:
    if use.action.heal is None:
        return 0
    healing = use.dice(use.action.heal)
    return roll_amount(battle, dice, healing, "healing", use.user, target, use.action.name)


def roll_damage(battle: BattleOf[F], dice: Dice, use: Use[F], target: F, times: int = 1) -> Harm:
    assert use.action.damage
    damage, name = use.dice(use.action.damage), use.action.name
    if dice.players and use.action.kind in target.immune:
        dice.players.waive()
    points = roll_amount(battle, dice, damage, "damage", use.user, target, name, times)
    return Harm(points, damage, name, use.user.name, use.action)


def land(battle: BattleOf[F], use: Use[F], target: F, healing: int = 0) -> None:
    """Give a target the action's healing and effect, unless it is dead, fled or absent."""
    action = use.action
    if healing and action.heal and target.status not in GONE:
        battle.heal(target, healing, action.heal.dice, action.name, use.user.name)
    if action.effect and target.status not in GONE:
        kept_by = use.user.name if action.upkeep else None
        active = ActiveEffect(action.effect, action.rounds, kept_by, travels=battle.between_rounds)
        give_effect(battle, target, action.name, active, use.user.name)


def after_wound(battle: BattleOf[F], dice: Dice, use: Use[F], target: F) -> None:
    """Apply a weapon's effect to a target that it wounded, unless the target saves."""
    reached = target.status not in GONE and use.action.kind not in target.immune
    if use.action.effect and reached and not resists(battle, dice, use, target):
        land(battle, use, target)


def perform(battle: BattleOf[F], dice: Dice, use: Use[F]) -> None:
    """Resolve a spell or an item at once: cast, pay, then save, damage and heal each target."""
    action, times, cost = use.action, 1, use.points
    announce(battle, use)
    if action.kind == "spell" and action.when is None:
        times, cost = battle.cast(dice, use.user, use.order, use.targets[0], cost)
    pay(battle, use, cost)
    for target in use.targets if times else ():
        if resists(battle, dice, use, target):
            continue
        if action.damage:
            battle.harm(target, roll_damage(battle, dice, use, target, times))
        if target.status != DEAD:
            land(battle, use, target, roll_healing(battle, dice, use, target))

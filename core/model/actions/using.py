"""Using an action: whom it reaches, whether it is possible, what it costs and what it does.

Every game uses these steps, and supplies only its own rolls through `Battle`.
"""

from collections.abc import Mapping
from functools import partial
from typing import Any, Generic, Literal, TypeVar

from fracas.core.dice.sources import Dice
from fracas.core.dice.weapons import Weapon
from fracas.core.errors import DiceError
from fracas.core.model.actions import summoning
from fracas.core.model.actions.action import Action, GameTime, targets_number
from fracas.core.model.actions.affecting import (
    SumRoller,
    effects_named,
    end_effect,
    give_effect,
    roll_amount,
)
from fracas.core.model.actions.effects import ActiveEffect
from fracas.core.model.actions.targets import aimed_at, excluded, has_met
from fracas.core.model.fight import events
from fracas.core.model.fight.aiming import log_retarget
from fracas.core.model.fight.battle import BattleOf, Cast, Harm
from fracas.core.model.fight.damage_from import HALF
from fracas.core.model.fight.events import Lack
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.lineup import DEAD, GONE
from fracas.core.model.keys.amounts import SHORTFALL, STRENGTH, Amount, is_on_the_sheet
from fracas.core.model.keys.fields import MAX_NUMBER
from fracas.core.model.orders.order import Order

F = TypeVar("F", bound=AnyFighter)

Reach = Literal["whole", "half", "none"]
"""How much of an action reaches a target after its save. "half" is half the damage and no more."""


class Use(Generic[F]):
    """One use of an action, with its user and its chosen targets."""

    def __init__(self, battle: BattleOf[F], user: F, order: Order[Any]) -> None:
        assert order.action
        self._battle = battle
        self.user = user
        self.order = order
        self.action: Action = order.action
        self._numbers: Mapping[str, int] = {}
        """The values of the action's `@` keys, from before anything was paid or rolled."""
        self.shortfalls: dict[F, int] = {}
        """What each target has missed its save by."""
        if order.strength > 1 and self.action.summon:
            away = summoning.how_many_can_come(battle, user, self.action.summon)
            self.order = order._replace(strength=max(1, min(order.strength, away)))
        if self.action.keys:
            self._work_out_sums()
        self._unaimed = self.action
        """The action before the sums that use `@target` are worked out."""
        self.targets = aimed_at(battle, user, self.order, self.action)
        self.passed_over: F | None = None
        """The first target that `up_to` or `once` excludes, if they exclude every target."""
        if self.targets and (self.action.once or self.action.up_to is not None):
            reached = [target for target in self.targets if not excluded(target, self.action)]
            if not reached:
                self.passed_over = self.targets[0]
            self.targets = reached
        if self.action.target_sums and self.targets:
            self._adopt(self.against(self.targets[0]))
        self.reloading = False
        """Whether the order was spent on reloading instead."""

    def _work_out_sums(self) -> None:
        """Put the values of the action's sums in the action and its order."""
        action = self.action
        numbers: dict[str, int] = {}
        for key in action.keys:
            if is_on_the_sheet(key) or self.user.combatant.pool_for(key):
                numbers[key] = self.user.value_of(key)
        self._numbers = numbers
        # `max_strength` may itself hold `@x`, so that needs a value first.
        numbers[STRENGTH] = self.order.strength
        numbers[STRENGTH] = min(self.order.strength, action.greatest_strength(numbers.__getitem__))
        self.order = self.order._replace(strength=numbers[STRENGTH])
        if action.target_sums:
            action = action._replace(users_numbers=tuple(numbers.items()))
        try:
            self._adopt(action.worked_out(numbers.__getitem__))
        except DiceError as error:
            raise DiceError(f"{self.user.name}: {action.name}: {error}") from None

    def _adopt(self, action: Action) -> None:
        """Go on with the action in a form that has more of its sums worked out."""
        modifiers = self.order.modifiers
        if action.bonus != self.action.bonus:
            modifiers = ((action.name, action.bonus), *modifiers)
        self.action = action
        self.order = self.order._replace(action=action, modifiers=modifiers)

    def against(self, target: F) -> Action:
        """Return the action with the numbers that it has for one of its targets."""
        return self._unaimed.against(target.combatant.sheet)

    def number(self, target: F, key: str) -> int:
        """Return the value of an `@` key, for the sums that are worked out for each target."""
        if key in self._numbers:
            return self._numbers[key]
        if key == SHORTFALL:
            return self.shortfalls.get(target, 0)
        return targets_number(target.combatant.sheet, key)

    @property
    def points(self) -> int:
        return self.action.cost.at_strength(self.order.strength) if self.action.cost else 0

    def lack(self) -> Lack | None:
        """Return the reason why the use is impossible, or None."""
        action = self.action
        if not self.targets:
            return excluded(self.passed_over, action) if self.passed_over else "target"
        cost = action.cost
        if cost and not self.user.can_pay(cost.pool, self.points, self.order.deliberate):
            return "points"
        if action.is_weapon:
            return self.user.cannot_wield(action)
        if action.summon and not summoning.next_to_come(self._battle, self.user, action.summon):
            return "summons"
        if action.damage or action.summon or not (action.heal or action.effect or action.ends):
            return None
        if action.heal and any(target.healable(action.heal.dice) for target in self.targets):
            return None
        if action.ends and self._has_something_to_end():
            return None
        if not action.effect:
            return "wound" if action.heal else "need"
        if self.order.deliberate and action.can_be_renewed:
            return None
        for target in self.targets:
            if target.needs_effect(action.name):
                return None
        return "need"

    def _has_something_to_end(self) -> bool:
        """Whether a target has an effect that the action ends. The GM may know of others."""
        if self.order.deliberate and not self.action.effect:
            return True
        return any(effects_named(target, self.action.ends) for target in self.targets)

    def about(self, lack: Lack) -> str:
        """Name the pool or the combatant that makes the use impossible, if there is one."""
        if self.passed_over:
            return self.passed_over.name
        if lack == "summons":
            return self.action.summon or ""
        return self.action.cost.pool if self.action.cost and lack == "points" else ""

    def dice(self, amount: Amount, target: F) -> Weapon:
        """Return the dice for the damage or the healing, with the sheet's numbers as they are."""
        numbers = tuple(self._current(target, key) for key in amount.keys) if amount.keys else ()
        return self.user.dice_of(self.action, amount, self.order.strength, numbers)

    def _current(self, target: F, key: str) -> int:
        if not is_on_the_sheet(key):
            return self.number(target, key)
        if key == self.user.track:
            # The user stood as the use began, but a wound in the same round may have felled it.
            return max(1, self.user.number(key))
        return self.user.number(key)


def triggered(battle: BattleOf[F], user: F, action: Action) -> Use[F] | None:
    """Start a use of a triggered action. Return None if it is impossible or reloads instead."""
    use = Use(battle, user, Order("", action=action))
    return None if use.lack() or _reload(battle, use) else use


def start_use(battle: BattleOf[F], user: F, order: Order[Any]) -> Use[F] | None:
    """Start a use of an ordered action. If it is impossible, log why and return None."""
    use = Use(battle, user, order)
    if lack := use.lack():
        if battle.emit:
            battle.report_impossible(user, order, lack, use.about(lack))
        return None
    if user.reloading:
        use.reloading = _reload(battle, use)
    return use


def _reload(battle: BattleOf[F], use: Use[F]) -> bool:
    user = use.user
    name = use.action.name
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
    if not action.is_weapon and action.aim:
        log_retarget(battle, use.user, use.order, use.targets[0])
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


def roll_save(battle: BattleOf[F], dice: Dice, use: Use[F], target: F) -> Reach:
    """Let a target meet the action, and roll its save if there is one."""
    action = use.against(target) if use.action.target_sums else use.action
    if action.once:
        if has_met(target, action):
            return "none"
        target.meet(action)
        battle.rerank(target)
    save = action.save
    if save is None:
        return "whole"
    if dice.players:
        dice.players.aim("resist", action.name)
    shortfall = battle.shortfall(dice, target, save, action)
    if not shortfall:
        return "half" if save.half else "none"
    if SHORTFALL in action.keys:
        use.shortfalls[target] = shortfall
    return "whole"


def roll_healing(battle: BattleOf[F], dice: Dice, use: Use[F], target: F, times: int = 1) -> int:
    action = use.action
    if action.heal is None:
        return 0
    healing = use.dice(action.heal, target)
    return roll_amount(battle, dice, healing, "healing", use.user, target, action.name, times)[0]


def roll_damage(
    battle: BattleOf[F], dice: Dice, use: Use[F], target: F, reach: Reach, times: int = 1
) -> Harm:
    action = use.action
    assert action.damage
    damage = use.dice(action.damage, target)
    if dice.players and not target.factor(action.kind, damage, action.name).times:
        dice.players.waive()
    points, roll = roll_amount(battle, dice, damage, "damage", use.user, target, action.name, times)
    if reach == "half":
        points = battle.scale(target, points, HALF)
    return Harm(points, damage, action.name, use.user.name, action, action.strikes_by_itself, roll)


def land(
    battle: BattleOf[F], dice: Dice, use: Use[F], target: F, healing: int = 0, times: int = 1
) -> None:
    """Give a target the action's healing, and its effect or summons, unless the target is gone.

    `times` multiplies the rounds that the effect or the summons lasts.
    """
    action = use.action
    user = use.user
    if healing and action.heal and target.status not in GONE:
        battle.heal(target, healing, action.heal.dice, action.name, user.name)
    if target.status in GONE:
        return
    if action.ends:
        for name in effects_named(target, action.ends):
            end_effect(battle, target, name)
    if action.effect:
        rounds = _rounds(battle, dice, use, target, times)
        effect = action.effect
        if action.keys or effect.sums:
            effect = _roller(battle, dice, use, target).effect(effect)
        upkeep = action.upkeep
        length = action.rolled_rounds
        round_seconds = length.round_seconds if isinstance(length, GameTime) else None
        active = ActiveEffect(
            effect,
            rounds,
            kept_by=user.name if upkeep else None,
            travels=action.lasting or battle.between_rounds or round_seconds is not None,
            upkeep=upkeep.points if upkeep and upkeep.sum else None,
            round_seconds=round_seconds,
        )
        give_effect(battle, target, action.name, active, user.name)
    elif action.summon:
        for _ in range(use.order.strength):
            summoning.call(battle, user, action, _rounds(battle, dice, use, target, times))


def _roller(battle: BattleOf[F], dice: Dice, use: Use[F], target: F) -> SumRoller[F]:
    return SumRoller(battle, dice, use.user, target, use.action.name, partial(use.number, target))


def _rounds(battle: BattleOf[F], dice: Dice, use: Use[F], target: F, times: int) -> int | None:
    """Work out how long an action's effect or summons lasts. None is for the whole fight."""
    action = use.action
    rounds = action.rounds
    if action.rolled_rounds:
        rounds = _roller(battle, dice, use, target).rounds(action.rolled_rounds)
    return rounds and min(rounds * times, MAX_NUMBER)


def after_wound(battle: BattleOf[F], dice: Dice, use: Use[F], target: F) -> None:
    """Apply a weapon's effect to a target that it wounded, unless the target saves."""
    reached = (use.action.effect or use.action.ends) and target.status not in GONE
    if reached and roll_save(battle, dice, use, target) == "whole":
        land(battle, dice, use, target)


def perform(battle: BattleOf[F], dice: Dice, use: Use[F]) -> None:
    """Resolve a spell or an item at once: cast, pay, then save, damage and heal each target."""
    announce(battle, use)
    if use.action.kind == "spell" and use.action.when is None:
        cast = battle.cast(dice, use.user, use.order, use.targets[0], use.points)
    else:
        cast = Cast(1, use.points)
    if not cast.times:
        pay(battle, use, cast.cost)
    elif cast.cost_if_resisted is None:
        pay(battle, use, cast.cost)
        for target in use.targets:
            _reach(battle, dice, use, target, roll_save(battle, dice, use, target), cast.times)
    else:
        reach = roll_save(battle, dice, use, use.targets[0])
        pay(battle, use, cast.cost if reach == "whole" else cast.cost_if_resisted)
        _reach(battle, dice, use, use.targets[0], reach, cast.times)


def _reach(
    battle: BattleOf[F], dice: Dice, use: Use[F], target: F, reach: Reach, times: int
) -> None:
    """Do to a target what its save lets through. With damage, `times` multiplies nothing else."""
    if use.action.damage and reach != "none":
        battle.harm(target, roll_damage(battle, dice, use, target, reach, times))
        times = 1
    if reach == "whole" and target.status != DEAD:
        land(battle, dice, use, target, roll_healing(battle, dice, use, target, times), times)

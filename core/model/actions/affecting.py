"""Applying effects in a fight: adding them, their upkeep, damage and healing, and ending them."""

from collections.abc import Collection, Mapping
from typing import Generic, Literal, TypeVar

from fracas.core.dice.evaluation import Roll
from fracas.core.dice.scaling import at_least
from fracas.core.dice.sources import Dice
from fracas.core.dice.weapons import Weapon
from fracas.core.model.actions.action import SEVERAL, GameTime
from fracas.core.model.actions.effects import ActiveEffect, Effect
from fracas.core.model.fight import events
from fracas.core.model.fight.battle import IN_FILE_ORDER, BattleOf, Harm
from fracas.core.model.fight.damage_from import spaced_words
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.lineup import GONE, STANDING
from fracas.core.model.fight.timers import count_down, timer
from fracas.core.model.keys.fields import MAX_NUMBER, fold_key
from fracas.core.model.keys.sums import Lookup, Sum

F = TypeVar("F", bound=AnyFighter)


def give_effect(
    battle: BattleOf[F], target: F, name: str, active: ActiveEffect, actor: str | None = None
) -> None:
    """Add an effect at the end of the list, replacing one with the same name."""
    replaced = target.effects.get(name)
    for old in tuple(target.active):
        if old == name or fold_key(old) == fold_key(name):
            replaced = target.active[old].effect
            target.take_off(old)
    target.active[name] = active
    if active.rounds is not None:
        target.effect_timers[name] = timer(battle, active.rounds)
    battle.affected.add(target)
    if battle.emit:
        battle.emit(
            events.Affected(
                actor=actor,
                target=target.name,
                effect=name,
                rounds=active.rounds,
                changes=active.effect.table(),
                replaces=replaced and replaced.table(),
                unchanged=[
                    change.key for change in active.effect.changes if target.lacks(change.key)
                ],
                lasting=active.travels and active.rounds is None,
                seconds=active.seconds(active.rounds),
            )
        )
    battle.refresh(target)
    if active.effect.falls:
        battle.knock_down(target)
    if active.effect.drops:
        battle.disarm(target)
    if active.effect.flees and target.can_flee():
        battle.flee(target)


def end_effect(battle: BattleOf[F], target: F, name: str, *, unpaid: bool = False) -> None:
    target.take_off(name)
    if battle.emit:
        battle.emit(events.EffectEnded(target.name, name, unpaid))
    battle.refresh(target)
    if not target.effects:
        battle.affected.discard(target)


def effects_named(target: AnyFighter, words: Collection[str]) -> list[str]:
    """List the effects that have landed on a fighter and have one of some words in their name."""
    wanted = [spaced_words(word) for word in words]
    return [name for name in target.active if any(word in spaced_words(name) for word in wanted)]


class SumRoller(Generic[F]):
    """Works out the sums of an effect as it lands on one target, and logs any dice."""

    def __init__(
        self, battle: BattleOf[F], dice: Dice, roller: F, target: F, source: str, lookup: Lookup
    ) -> None:
        self._battle = battle
        self._dice = dice
        self._lookup = lookup
        self._roller = roller.name
        self._target = target.name
        self._source = source

    def value(self, key: str, number: Sum) -> int:
        dice = number.dice(self._lookup)
        if not dice.dice.pools:
            return number.within_range(dice.low)
        roll = self._dice.roll(
            at_least(dice, number.low).dice, f"{self._source} {key}", self._roller
        )
        value = number.within_range(roll.total)
        if emit := self._battle.emit:
            emit(events.Rolls(self._roller, self._target, value, key, self._source, roll, 1))
        return value

    def rounds(self, length: Sum | GameTime) -> int:
        """Work out the length of an effect, in rounds."""
        if isinstance(length, Sum):
            return self.value("rounds", length)
        units = length.units
        if isinstance(units, Sum):
            units = self.value(length.text.split()[-1], units)
        return min(length.in_rounds(units), MAX_NUMBER)

    def effect(self, effect: Effect) -> Effect:
        return effect.worked_out(self._lookup, self.value)


def roll_amount(
    battle: BattleOf[F],
    dice: Dice,
    amount: Weapon,
    what: Literal["damage", "healing"],
    roller: F,
    target: F,
    source: str,
    times: int = 1,
) -> tuple[int, Roll]:
    """Roll the damage or healing of an action or an effect, and log any dice."""
    if dice.players:
        dice.players.aim("harm" if what == "damage" else "help", target.name)
    roll = target.roll_against(dice, amount, f"{source} {what}", roller.name)
    points = max(0, roll.total) * times
    if battle.emit and (amount.dice.pools or times > 1):
        battle.emit(events.Rolls(roller.name, target.name, points, what, source, roll, times))
    return points, roll


def pay_upkeep(battle: BattleOf[F]) -> None:
    """Charge upkeep once for each use. End effects whose user is not standing or cannot pay."""
    kept = [
        (battle.by_name.get(active.kept_by), target, name, active.upkeep)
        for target in sorted(battle.affected, key=IN_FILE_ORDER)
        for name, active in target.active.items()
        if active.kept_by
    ]
    paid = set()
    for user, target, name, summed in kept:
        action = user.combatant.actions.get(name) if user else None
        if user is None or action is None or user.status != STANDING or target.status in GONE:
            end_effect(battle, target, name, unpaid=target.status not in GONE)
        elif action.upkeep is None or (user, name) in paid:
            continue
        elif user.can_pay(action.upkeep.pool, points := summed or action.upkeep.points):
            battle.spend(user, action.upkeep.pool, points, action)
            if action.on in SEVERAL:
                paid.add((user, name))
        else:
            end_effect(battle, target, name, unpaid=True)


def tick(battle: BattleOf[F], dice: Dice, began_with: Mapping[F, Collection[str]]) -> None:
    """Apply the damage, then the healing, of the effects that each fighter began the round with."""
    for fighter in sorted(began_with, key=IN_FILE_ORDER):
        effects = [item for item in fighter.effects.items() if item[0] in began_with[fighter]]
        for name, effect in effects:
            if effect.hurt and fighter.status not in GONE and name in fighter.effects:
                amount = effect.hurt.dice
                points, roll = roll_amount(battle, dice, amount, "damage", fighter, fighter, name)
                battle.harm(fighter, Harm(points, amount, name, roll=roll))
        for name, effect in effects:
            if effect.heal and fighter.status not in GONE and name in fighter.effects:
                amount = effect.heal.dice
                if dice.players and not fighter.healable(amount):
                    dice.players.waive()
                points, _ = roll_amount(battle, dice, amount, "healing", fighter, fighter, name)
                battle.heal(fighter, points, amount, name)


def run_out(battle: BattleOf[F]) -> None:
    for fighter in sorted(battle.affected, key=IN_FILE_ORDER):
        for name in count_down(fighter.effect_timers) if fighter.effect_timers else ():
            end_effect(battle, fighter, name)

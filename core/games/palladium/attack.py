"""One attack in a round: choosing the target's defence, and applying and logging the result."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from fracas.core.dice.sources import Deed, Dice
from fracas.core.dice.weapons import Weapon
from fracas.core.games.palladium import events
from fracas.core.games.palladium.events import Event, StrikeKind
from fracas.core.games.palladium.exchange import Blow, Guard, Step, exchange
from fracas.core.games.palladium.fighter import PalladiumFighter, PalladiumOrder, VerbName
from fracas.core.games.palladium.rolls import (
    HITS_ON,
    Call,
    DefenceKind,
    Reaction,
    ReactionKind,
    Strike,
    react,
)
from fracas.core.games.palladium.sheet import Rules, own_keys
from fracas.core.games.palladium.units import is_hp
from fracas.core.model.actions.action import Kind
from fracas.core.model.fight.battle import Battle, Question
from fracas.core.model.fight.damage_from import WHOLE
from fracas.core.model.fight.lineup import STANDING
from fracas.core.model.fight.modifiers import Terms, total
from fracas.core.model.fight.timers import start_timer

AnyPalladiumBattle = Battle[PalladiumFighter, Rules, Event]

ARMOR_WARD = "armor-ward"
"""The log's name for what a ward with `ward_ar` has stopped."""

_CALLS: dict[StrikeKind, Call] = {
    "called-broad": "broad",
    "called-small": "small",
    "called-field": "field",
}


class DefenceRow(NamedTuple):
    """One kind of defence against an attack. Each is also an order."""

    help: str
    roll: DefenceKind | None
    """The kind of roll, which also selects the fighter's bonus. None for no defence."""
    meets_missiles: bool = False
    """Whether it works against shots and breath. If not, the fighter dodges those instead."""
    also: tuple[str, ...] = ()


DEFENCES: dict[VerbName, DefenceRow] = {
    "parry": DefenceRow("Also parries, which costs no time. The default.", "parry"),
    "dodge": DefenceRow("Also dodges, which costs time.", "dodge", meets_missiles=True),
    "entangle": DefenceRow(
        "Also entangles, which costs an attack, and pins or disarms.", "entangle"
    ),
    "no-defense": DefenceRow("Makes no defence.", None, meets_missiles=True, also=("no-defence",)),
}


def unseen(battle: AnyPalladiumBattle, fighter: PalladiumFighter) -> bool:
    return battle.rules.ambush == fighter.side and battle.fought == 1 and not fighter.attacked


def log_delay(battle: AnyPalladiumBattle, fighter: PalladiumFighter) -> None:
    """Log the time that a dodge or a fumble costs, if the fighter has attacks left to delay."""
    if battle.emit and fighter.attacks_left:
        seconds = fighter.dodge_time if battle.rules.timing == "chart" else None
        battle.emit(events.Delay(fighter.name, seconds))


def _meets(made: Strike, kind: DefenceKind, bonus: int, dice: Dice) -> bool:
    defence = react(dice, kind, bonus=bonus, strike=made.total, critical=made.outcome == "critical")
    return defence is not None and defence.success


class Attack:
    def __init__(
        self,
        battle: AnyPalladiumBattle,
        attacker: PalladiumFighter,
        target: PalladiumFighter,
        kind: StrikeKind,
        weapon: Weapon,
        order: PalladiumOrder,
    ) -> None:
        self.battle = battle
        self.attacker = attacker
        self.target = target
        self.kind = kind
        self.weapon = weapon
        self.order = order
        self.ranged = order.action is not None and order.action.kind == "ranged"
        self.sneak = unseen(battle, attacker)
        self.melee = not self.ranged and kind != "breath"

    def resolve(self, dice: Dice) -> Blow:
        attacker = self.attacker
        sheet = attacker.sheet
        order = self.order
        factor_of = None
        if self.target.damage_from:
            kind: Kind = "melee" if self.melee else "ranged"
            name = order.action.name if order.action else ""
            factor_of = partial(self.target.factor, kind, self.weapon, name)
        physical = own_keys(order.action).physical if order.action else None
        if self.target.status != STANDING:
            physical = False  # A sleeper cannot roll with the impact.
        # A shot leaves out the sheet's own bonus to strike, but not what effects add to it.
        bonus = sheet.strike - (attacker.combatant.sheet.strike if self.ranged else 0)
        bonus += self.target.to_be_hit + (total(order.modifiers) if order.modifiers else 0)
        if dice.players:
            deed: Deed = (
                "breathe" if self.kind == "breath" else "shoot" if self.ranged else "strike"
            )
            dice.players.aim(deed, self.target.name)
        blow = exchange(
            dice,
            attacker.name,
            self.target,
            self.weapon,
            bonus=bonus,
            crit=sheet.crit,
            called=_CALLS.get(self.kind),
            sneak=self.sneak,
            sneak_critical=sheet.sneak_critical,
            physical=(sheet.physical if physical is None else physical) and self.kind != "breath",
            meet=self._guard,
            hits_on=self.battle.rules.ranged_hits_on if self.ranged else HITS_ON,
            damage_bonus=sheet.damage_bonus if self.melee else 0,
            factor_of=factor_of,
            watch=self._emit if self.battle.emit else None,
        )
        if blow.struck:
            self._wound(blow)
        elif blow.outcome == "fumble":
            attacker.setbacks += 1
        elif blow.outcome == "entangled" and blow.defence:
            self._entangle(blow.defence)
        return blow

    def _guard(self, made: Strike) -> Guard | None:
        """Choose the target's defence, and charge its cost whether or not it will succeed."""
        fighter = self.target
        if fighter.status != STANDING:
            return None
        dodge_only = not self.melee
        choice = fighter.defence.verb
        if dodge_only and not DEFENCES[choice].meets_missiles:
            choice = "dodge"
        if self.battle.choose:
            answer = self.battle.choose(self._question(made, dodge_only, choice))
            choice = next(name for name in DEFENCES if name == answer)
        kind = DEFENCES[choice].roll
        if kind is None:
            return None
        if self._takes_time(kind):
            fighter.setbacks += 1
        elif kind == "entangle":
            start_timer(self.battle, fighter, "entangling", 1)
        return kind, fighter.bonuses[kind] + fighter.ordered_defence_bonus

    def _question(self, made: Strike, dodge_only: bool, default: str) -> Question:
        fighter = self.target
        ordered = self.target.ordered_defence_bonus
        options = tuple(
            name for name, defence in DEFENCES.items() if defence.meets_missiles or not dodge_only
        )
        trials: dict[str, Callable[[Dice], bool]] = {
            name: partial(_meets, made, kind, fighter.bonuses[kind] + ordered)
            for name in options
            if (kind := DEFENCES[name].roll)
        }
        return Question(fighter.name, self.attacker.name, made.total, options, default, trials)

    def _takes_time(self, kind: ReactionKind) -> bool:
        return kind == "dodge" or (
            kind == "entangle" and self.battle.rules.entangle_costs == "time"
        )

    def _entangle(self, defence: Reaction) -> None:
        disarms = defence.disarms and self.attacker.can_be_disarmed
        if disarms:
            self.attacker.disarmed = True
        else:
            start_timer(self.battle, self.attacker, "pinned", 1)
        if self.battle.emit:
            event = events.Disarmed if disarms else events.Pinned
            self.battle.emit(event(actor=self.target.name, target=self.attacker.name))

    def _wound(self, blow: Blow) -> None:
        """Deal a blow's damage, and leave in `to_body` what got past any immunity and wards."""
        battle = self.battle
        target = self.target
        damage = blow.damage or 0
        if blow.factor is not WHOLE:
            # The blow is multiplied already, so this only logs the working.
            battle.scale(target, blow.full_damage // (2 if blow.halved else 1), blow.factor)
        wards: Terms = ()
        if target.warded and blow.factor.times and blow.outcome != "critical":
            # A blunted critical strikes armour, whatever its rating.
            strike = 0 if blow.outcome == "blunted" else blow.strike.total
            wards = target.wards_against(damage, strike)
        stopped: Terms = ()
        if wards:
            blow.share_out(damage - total(wards), target)
            stopped = ((ARMOR_WARD, total(wards)),)
        if not blow.factor.times:
            blow.to_body = 0
            stopped = (("immune", damage),)
        elif blow.struck == "armor":
            stopped += target.wear(to_mdc=blow.to_mdc, to_armor=blow.to_armor)
        attacker = self.attacker.name
        to_hp = is_hp(self.weapon)
        blow.to_body = battle.hurt(
            target, blow.to_body, "damage", attacker, damage, stopped, past_cushion=to_hp
        )
        if wards:
            battle.wear_wards(target, wards)

    def _emit(self, step: Step) -> None:
        emit = self.battle.emit
        attacker = self.attacker
        target = self.target
        assert emit
        if isinstance(step, Strike):
            own = attacker.changes_to("strike")
            emit(
                events.Strike(
                    actor=attacker.name,
                    target=target.name,
                    second=attacker.second,
                    kind=self.kind,
                    weapon=self.weapon.name,
                    sneak=self.sneak,
                    roll=step.roll,
                    strike=step.total,
                    outcome=step.outcome,
                    needed=step.needed,
                    ranged=self.ranged,
                    natural_ar=target.natural_ar,
                    modifiers=(*own, *self.order.modifiers, *target.ease_of_hitting()),
                )
            )
            if step.outcome == "fumble":
                log_delay(self.battle, attacker)
        elif isinstance(step, Reaction):
            ordered = () if step.kind == "roll with impact" else target.defence.modifiers
            emit(
                events.Defense(
                    actor=target.name,
                    kind=step.kind,
                    roll=step.roll,
                    total=step.total,
                    strike=step.strike,
                    critical=step.critical,
                    success=step.success,
                    blunted=step.blunts,
                    modifiers=target.defence_modifiers(step.kind) + ordered,
                )
            )
            if self._takes_time(step.kind):
                log_delay(self.battle, target)
        elif step.roll and step.struck:
            emit(
                events.Blow(
                    actor=attacker.name,
                    target=target.name,
                    amount=step.full_damage,
                    outcome=step.outcome,
                    roll=step.roll,
                    extra=step.extra,
                    on_target=step.on_target,
                    struck=step.struck,
                    worth=step.worth,
                    bonus=attacker.sheet.damage_bonus if self.melee else 0,
                )
            )

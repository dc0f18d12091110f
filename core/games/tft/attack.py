"""One attack in a turn: its modifiers, the target's defence, and applying and logging it."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from fracas.core.dice.sources import Dice
from fracas.core.games.tft import events
from fracas.core.games.tft.events import Event, Loss
from fracas.core.games.tft.exchange import Blow, Defence, DefenceKind, Guard, Step, blow
from fracas.core.games.tft.fighter import Figure, Held
from fracas.core.games.tft.rolls import Check, check, talent_penalty
from fracas.core.games.tft.sheet import Rules
from fracas.core.model.actions.action import Kind
from fracas.core.model.fight.battle import Battle, Question
from fracas.core.model.fight.damage_from import WHOLE
from fracas.core.model.fight.lineup import STANDING
from fracas.core.model.fight.modifiers import Terms, total
from fracas.core.model.fight.timers import start_timer

AnyTftBattle = Battle[Figure, Rules, Event]


def reel_or_fall(battle: AnyTftBattle, figure: Figure, damage: int) -> None:
    """Count a figure's damage this turn, which at set levels makes it reel (-2 DX) and fall."""
    before = figure.taken
    figure.taken += damage
    if not damage or figure.taken < figure.reels_at or figure.status != STANDING:
        return
    # In `legacy` a figure may have stopped reeling in this turn, and can then reel again.
    if battle.emit and (before < figure.reels_at or "reeling" not in figure.timers):
        battle.emit(events.Reeling(figure.name, "action" if figure.legacy else "turn"))
    start_timer(battle, figure, "reeling", 1)
    figure.just_reeled = True
    if before < figure.falls_at <= figure.taken:
        knock_down(battle, figure)


def knock_down(battle: AnyTftBattle, figure: Figure) -> None:
    """Put a figure on the ground until the end of the next turn."""
    start_timer(battle, figure, "down", 1)
    if battle.emit:
        battle.emit(events.KnockedDown(figure.name))


def lose_weapon(battle: AnyTftBattle, figure: Figure, held: Held, how: Loss) -> None:
    """Take a weapon from a figure. Picking it up, or readying a spare, takes the next turn."""
    if held.key is None or figure.natural:
        return
    figure.lost += (held.key,)
    if how != "break":
        _pick_up_next_turn(battle, figure)
    else:
        if figure.sheet.spare and not figure.broken and "rearming" not in figure.timers:
            start_timer(battle, figure, "rearming", 1)
            start_timer(battle, figure, "readying_spare", 1)
        figure.broken += (held.key,)
    if battle.emit:
        battle.emit(events.WeaponLost(figure.name, held.weapon.name, how))


def lose_bow(battle: AnyTftBattle, figure: Figure, action: str, how: Loss) -> None:
    """Drop or break the weapon of a ranged action. The figure's melee weapon is unaffected."""
    figure.fumbled_a_shot = True
    if how == "break":
        figure.broken_actions += (action,)
    else:
        _pick_up_next_turn(battle, figure)
    if battle.emit:
        battle.emit(events.WeaponLost(figure.name, action, how))


def _pick_up_next_turn(battle: AnyTftBattle, figure: Figure) -> None:
    start_timer(battle, figure, "rearming", 1)
    figure.timers.pop("readying_spare", None)


def lose_shield(battle: AnyTftBattle, figure: Figure) -> None:
    figure.shield_lost = True
    if battle.emit:
        battle.emit(events.ShieldLost(figure.name))


Approach = Literal["melee", "shot", "opening", "side", "rear"]

_ALLOWED: dict[Approach, tuple[DefenceKind, ...]] = {
    "melee": ("parry", "block"),
    "shot": ("block",),
    "opening": (),
    "side": (),
    "rear": (),
}
_FLANKING: dict[Approach, int] = {"side": 2, "rear": 4}


def _exposure(battle: AnyTftBattle, target: Figure, approach: Approach, faces_rear: bool) -> Terms:
    """Return the modifiers to hit a figure. Of prone and flanked, only the larger counts."""
    prone = battle.rules.prone_bonus if faces_rear and approach != "shot" else 0
    flanking = _FLANKING.get(approach, 0)
    best = (approach, flanking) if flanking > prone else ("prone", prone)
    return (best, *target.ease_of_hitting()) if best[1] else target.ease_of_hitting()


def _stopped(result: Blow, armor: int, immune: int) -> Terms:
    defence = (result.stop.kind if result.stop else "shield", result.stopped or 0)
    return defence, ("shield", result.shielded), ("armor", armor), ("immune", immune)


def _makes(adj_dx: int, dice: Dice) -> bool:
    return check(dice, "", "", adj_dx).success


class Attack:
    def __init__(
        self, battle: AnyTftBattle, attacker: Figure, held: Held, target: Figure, approach: Approach
    ) -> None:
        self.battle = battle
        self.attacker = attacker
        self.held = held
        self.target = target
        self.approach = approach
        self.modifiers: Terms = ()
        """The modifiers of the current roll, for the log."""

    def make(self, dice: Dice, modifiers: Terms = (), action: str = "") -> Blow:
        battle = self.battle
        attacker = self.attacker
        target = self.target
        target.attacked = True
        shot = self.approach == "shot"
        faces_rear = bool(target.timers or target.status != STANDING) and target.faces_rear
        exposed = faces_rear or self.approach in _FLANKING
        if exposed or target.to_be_hit:
            modifiers += _exposure(battle, target, self.approach, faces_rear)
        self.modifiers = modifiers
        armor = target.sheet.armor
        factor_of = None
        if target.damage_from:
            kind: Kind = "ranged" if shot else "melee"
            factor_of = partial(target.factor, kind, self.held.weapon, action)
        if dice.players:
            dice.players.aim("shoot" if shot else "attack", target.name)
        result = blow(
            dice,
            attacker.name,
            attacker.adj_dx + total(modifiers) if modifiers else attacker.adj_dx,
            self.held.weapon,
            meet=self._guard,
            armor=armor,
            shield=0 if exposed else target.shield,
            four_dice=target.evades("missiles" if shot else "blows"),
            edition=battle.rules.edition,
            fumbles=not attacker.natural,
            factor_of=factor_of,
            watch=self._emit if battle.emit else None,
        )
        if result.hits:
            self._wound(result, result.hits.total, armor)
        elif result.grade == "drop" or result.grade == "break":
            if shot:
                lose_bow(battle, attacker, action, result.grade)
            else:
                lose_weapon(battle, attacker, self.held, result.grade)
        return result

    def _guard(self) -> Guard | None:
        figure = self.target
        allowed = _ALLOWED[self.approach]
        if not figure.stance.defences and not self.battle.choose:
            return None
        kind = None
        for ordered in figure.stance.defences:
            if ordered in allowed and figure.can_defend(ordered):
                kind = ordered
                break
        if self.battle.choose and (possible := tuple(filter(figure.can_defend, allowed))):
            answer = self.battle.choose(self._question(possible, kind or "take-it"))
            kind = next((possibility for possibility in possible if possibility == answer), None)
        if kind is None:
            return None
        modifiers = self.modifiers = self._defence_modifiers(kind)
        figure.deeds.append(kind)
        critical = "multiply" if self.approach == "shot" else self.battle.rules.critical_parry
        weapon = figure.stance.parries_with.weapon
        return Guard(figure.name, kind, figure.adj_dx + total(modifiers), weapon, critical)

    def _defence_modifiers(self, kind: DefenceKind) -> Terms:
        figure = self.target
        modifiers = figure.stance.defences.get(kind, ()) + figure.cost_of(kind)
        if unskilled := talent_penalty(kind, talent=figure.sheet.shield_talent):
            modifiers += (("untrained", -unskilled),)
        return modifiers

    def _question(self, possible: tuple[DefenceKind, ...], default: str) -> Question:
        figure = self.target
        trials = dict[str, Callable[[Dice], bool]]()
        for kind in possible:
            trials[kind] = partial(_makes, figure.adj_dx + total(self._defence_modifiers(kind)))
        options = (*possible, "take-it")
        return Question(figure.name, self.attacker.name, None, options, default, trials)

    def _wound(self, result: Blow, hits: int, armor: int) -> None:
        """Deal a blow's damage, and leave in `result.damage` what got past immunity and wards."""
        battle = self.battle
        damage = result.damage or 0
        immune = 0
        if result.factor is not WHOLE:
            hits = battle.scale(self.target, hits, result.factor)
            if not result.factor.times:
                immune = damage
                damage = 0
        stopped = _stopped(result, armor, immune) if battle.emit else ()
        result.damage = battle.hurt(self.target, damage, "hits", self.attacker.name, hits, stopped)
        reel_or_fall(battle, self.target, result.damage)

    def after_defence(self, dice: Dice, defence: Defence) -> None:
        battle = self.battle
        defender = self.target
        grade = defence.check.grade
        if grade == "drop" or grade == "break":
            if defence.kind == "parry":
                lose_weapon(battle, defender, defender.stance.parries_with, grade)
            else:
                lose_shield(battle, defender)
        if defence.disarms:
            lose_weapon(battle, self.attacker, self.held, "disarm")
        if defence.opening and defender.can_use(main := defender.stance.main):
            Attack(battle, defender, main, self.attacker, "opening").make(dice)

    def _emit(self, step: Step) -> None:
        assert self.battle.emit
        attacker = self.attacker
        target = self.target
        event: events.Event
        if isinstance(step, Check):
            event = events.Attack(
                actor=attacker.name,
                target=target.name,
                weapon=self.held.weapon.name,
                roll=step.roll,
                adj_dx=step.adj_dx,
                grade=step.grade,
                free=self.approach == "opening",
                ranged=self.approach == "shot",
                modifiers=attacker.dx_modifiers() + self.modifiers,
            )
        elif isinstance(step, Defence):
            event = events.Defense(
                actor=target.name,
                target=attacker.name,
                kind=step.kind,
                roll=step.check.roll,
                adj_dx=step.check.adj_dx,
                grade=step.check.grade,
                times=step.times,
                modifiers=target.dx_modifiers() + self.modifiers,
            )
        else:
            event = events.Hits(
                actor=attacker.name if step.kind == "damage" else target.name,
                amount=step.total,
                kind=step.kind,
                roll=step.roll,
                plus=step.plus,
                times=step.times,
            )
        self.battle.emit(event)

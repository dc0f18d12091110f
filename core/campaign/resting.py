"""`rest`: time passes for a side. Effects run their course, and then the living recover."""

import re
from collections.abc import Iterable, Mapping

from fracas.core.campaign.events import ByHand, Recovering, Rested, SheetRolled
from fracas.core.campaign.scene import Scene
from fracas.core.campaign.situation import PoolChange
from fracas.core.dice.notation import parse
from fracas.core.dice.scanner import plain_forms
from fracas.core.errors import FracasError, quoted
from fracas.core.model.actions import summoning
from fracas.core.model.actions.affecting import end_effect, tick
from fracas.core.model.fight.encounter import build_battle
from fracas.core.model.fight.events import Healed
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.lineup import DEAD, GONE, AnyCombatant
from fracas.core.model.fight.referee import referee_of
from fracas.core.model.fight.state import State
from fracas.core.model.keys.durations import (
    MAX_SECONDS,
    Rate,
    duration_words,
    read_duration,
    read_rate,
)
from fracas.core.model.keys.fields import fold_key

_MOST_ROUNDS = 1000
"""After so many rounds, what is left of each effect only counts down."""
# `2d6 days` and `1d4 + 1 hours`, but not `3d`, `1d12h` or `1d12h 30m`, which are times.
_DICE_BEFORE_A_UNIT = r"(?i)(?<![\w.])[0-9]{0,7}d[0-9]{1,7}(?: ?[-+x*] ?[0-9]{1,7})?(?= [a-z])"


def recovery_rates(scene: Scene) -> dict[str, Rate]:
    """Return how fast each pool comes back: the game's rates, under any from `[rules]`."""
    own = scene.encounter.document.get("rules", {}).get("rest", {})
    texts = {**scene.referee.recovery, **{fold_key(pool): text for pool, text in own.items()}}
    return {pool: rate for pool, text in texts.items() if (rate := read_rate(text))}


def read_time(scene: Scene, text: str) -> int:
    """Return the seconds in a time such as `2h`, `3 turns` or `2d6 days`, whose dice are rolled."""

    def rolled(found: re.Match[str]) -> str:
        dice = parse(found[0])
        roll = scene.dice.roll(dice, "time")
        amount = max(1, roll.total)
        scene.events.append(SheetRolled("Party", "time", dice.text, roll, amount))
        return str(amount)

    numbers = re.sub(_DICE_BEFORE_A_UNIT, rolled, plain_forms(text))
    seconds = read_duration(numbers, turn=scene.referee.turn_seconds)
    if seconds is None:
        raise FracasError(f"a rest is a time such as 10m, 2h, 3d or 2d6 days, not {quoted(text)}")
    if not 0 < seconds <= MAX_SECONDS:
        raise FracasError(f"a rest is from 1 second to {duration_words(MAX_SECONDS)}")
    return seconds


def refuse_rest_in_a_fight(scene: Scene) -> None:
    if scene.battle.party.standing and scene.battle.foes.standing:
        raise FracasError("nobody can rest while both sides stand: finish the fight, or leave")


def rest(scene: Scene, seconds: int | None) -> None:
    """Let the party rest. With no `seconds`, it rests until nobody is dying or poisoned."""
    refuse_rest_in_a_fight(scene)
    for fighter in scene.battle.party.members:
        summoning.dismiss(scene.battle, fighter, "over")
    camp = _Camp(scene, [fighter.combatant for fighter in scene.battle.party.members])
    _refuse_endless_harm(camp.living)
    seconds, rounds = camp.run_effects(seconds)
    scene.events.append(Rested(seconds, rounds))
    camp.recover(seconds)
    overlay = scene.sheets.overlay
    loaded = scene.sheets.loaded._replace(overlay=overlay._replace(rested=overlay.rested + seconds))
    scene.sheets = scene.sheets._replace(loaded=loaded)
    scene.go_on_from(camp.break_up())


def rest_the_foes(scene: Scene, seconds: int) -> None:
    """Give a room's foes the rest that the party has had since it left them."""
    foes = (foe.combatant for foe in scene.battle.foes.members if foe.whereabouts != "beaten")
    # Orders name their targets by place, which is different without the party.
    camp = _Camp(scene, [foe._replace(plan=((),)) for foe in foes])
    camp.run_effects(seconds)
    camp.recover(seconds)
    scene.go_on_from(camp.break_up())


class _Camp:
    """One side by itself while it rests. Members who fled or are away rest too."""

    def __init__(self, scene: Scene, members: Iterable[AnyCombatant]) -> None:
        self._scene = scene
        encounter = scene.encounter._replace(combatants=tuple(members))
        self._battle = build_battle(encounter, scene.battle.state())
        self._referee = referee_of(encounter.game, self._battle)
        self._elsewhere = {
            fighter: (fighter.fled, fighter.whereabouts, fighter.joined)
            for fighter in self.living
            if fighter.status in GONE
        }
        for fighter in self._elsewhere:
            fighter.fled = False
            fighter.whereabouts = "here"
            fighter.joined = 1
            self._battle.refresh(fighter)
        self._battle.emit = scene.events.append
        self._end_the_fights_effects()

    @property
    def living(self) -> list[AnyFighter]:
        return [fighter for fighter in self._battle.fighters if fighter.status != DEAD]

    def break_up(self) -> State:
        """Send everybody back to where they were, and return the state of the whole fight."""
        for fighter, whereabouts in self._elsewhere.items():
            if fighter.status != DEAD:
                fighter.fled, fighter.whereabouts, fighter.joined = whereabouts
        return self._battle.state()

    def _end_the_fights_effects(self) -> None:
        for fighter in self.living:
            for name, active in list(fighter.active.items()):
                if active.kept_by or (active.rounds is None and not active.travels):
                    end_effect(self._battle, fighter, name)

    def run_effects(self, seconds: int | None) -> tuple[int, int]:
        """Let bleeding and effects run. Return the seconds that pass, and the rounds played."""
        length = self._referee.dialect.round_seconds
        rounds = self._play_rounds(None if seconds is None else seconds // length)
        if seconds is None:
            seconds = (rounds + max(map(_rounds_of_hurt, self.living), default=0)) * length
        self._count_down(seconds // length - rounds)
        return seconds, rounds

    def _play_rounds(self, most: int | None) -> int:
        """Play rounds with no fighting while they can change health. Return how many there were."""
        battle = self._battle
        limit = _MOST_ROUNDS if most is None else min(most, _MOST_ROUNDS)
        for played in range(limit):
            hurting = battle.dying or any(map(_is_being_hurt, self.living))
            if not hurting and not (most and any(map(_is_being_healed, self.living))):
                return played
            began_with = {fighter: tuple(fighter.effects) for fighter in battle.affected}
            battle.play_idle_round(self._scene.dice)
            tick(battle, self._scene.dice, began_with)
            self._count_down(1)
        return limit

    def _count_down(self, rounds: int) -> None:
        if not rounds:
            return
        for fighter in self.living:
            timers = fighter.timers.items()
            fighter.timers = {name: left - rounds for name, left in timers if left > rounds}
            self._battle.recheck_status(fighter)
            for name in list(fighter.effect_timers):
                fighter.effect_timers[name] -= rounds
                if fighter.effect_timers[name] <= 0:
                    end_effect(self._battle, fighter, name)

    def recover(self, seconds: int) -> None:
        """Give each of the living the points that fall due, and log them as one line."""
        scene = self._scene
        rates = recovery_rates(scene)
        for fighter in self.living:
            had = self._referee.levels(fighter)
            told = len(scene.events)
            waiting = []
            if not self._referee.lie_ill(fighter, seconds):
                waiting = self._refill_pools(fighter, rates, seconds)
            self._battle.refresh(fighter)
            left = self._referee.levels(fighter)
            moved = [pool for pool in had if had[pool] != left[pool]]
            recovery = [ByHand(fighter.name, None, "healing", None, (), had, left)] if moved else []
            statuses = [event for event in scene.events[told:] if not isinstance(event, Healed)]
            scene.events[told:] = [*recovery, *statuses, *waiting]
            scene.changes += (
                PoolChange(fighter.name, pool, had[pool], left[pool]) for pool in moved
            )

    def _refill_pools(
        self, fighter: AnyFighter, rates: Mapping[str, Rate], seconds: int
    ) -> list[Recovering]:
        """Run the clock of each pool that is short. Return the pools that gain nothing yet."""
        waiting = []
        for name, (_, points, period) in rates.items():
            pool = self._referee.resting_pool(fighter, name)
            if pool is None or not points or not (missing := fighter.missing(pool)):
                continue
            before = fighter.rested.get(pool, 0)
            after = before + seconds
            if after:
                fighter.rested = {**fighter.rested, pool: after}
            earned = after * points // period
            if due := min(missing, earned - before * points // period):
                self._referee.recover(fighter, pool, due)
            else:
                next_point_at = -(-(earned + 1) * period // points)
                waiting.append(Recovering(fighter.name, pool, next_point_at - after))
        return waiting


def _is_being_hurt(fighter: AnyFighter) -> bool:
    return any(effect.hurt for effect in fighter.effects.values())


def _is_being_healed(fighter: AnyFighter) -> bool:
    effects = fighter.effects.values()
    return any(effect.heal and fighter.healable(effect.heal.dice) for effect in effects)


def _refuse_endless_harm(fighters: Iterable[AnyFighter]) -> None:
    for fighter in fighters:
        for name, effect in fighter.effects.items():
            if not effect.hurt or name in fighter.effect_timers:
                continue
            if name in fighter.active:
                how = f'affect {fighter.name} --end "{name}"'
            else:
                how = f"set {fighter.name} effects.{name}={{}}"
            raise FracasError(
                f"{name} hurts {fighter.name} in every round, and has no end. To end it: {how}"
            )


def _rounds_of_hurt(fighter: AnyFighter) -> int:
    timers = fighter.effect_timers.items()
    return max((rounds for name, rounds in timers if fighter.effects[name].hurt), default=0)

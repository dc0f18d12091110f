"""`rest`: time passes for the party. Effects run their course, and then the living recover."""

from fracas.core.between.events import ByHand, Recovering, Rested
from fracas.core.between.scene import PoolChange, Scene
from fracas.core.dice.sources import Dice
from fracas.core.errors import FracasError
from fracas.core.model import summoning
from fracas.core.model.affecting import end_effect, tick
from fracas.core.model.battle import AnyBattle
from fracas.core.model.durations import Rate, read_rate
from fracas.core.model.encounter import build_battle
from fracas.core.model.events import Healed
from fracas.core.model.fields import fold_key
from fracas.core.model.fighter import AnyFighter
from fracas.core.model.lineup import DEAD, GONE, PARTY
from fracas.core.model.referee import referee_of
from fracas.core.model.state import Whereabouts

_MOST_ROUNDS = 1000
"""After so many rounds, what is left of each effect only counts down."""


def recovery_rates(scene: Scene) -> dict[str, Rate]:
    """Return how fast each pool comes back: the game's rates, under any from `[rules]`."""
    own = scene.encounter.document.get("rules", {}).get("rest", {})
    texts = {**scene.referee.recovery, **{fold_key(pool): text for pool, text in own.items()}}
    return {pool: rate for pool, text in texts.items() if (rate := read_rate(text))}


def rest(scene: Scene, seconds: int | None) -> None:
    """With no `seconds`, rest until nobody is dying and no effect still hurts."""
    if scene.battle.party.standing and scene.battle.foes.standing:
        raise FracasError("nobody can rest while both sides stand: finish the fight, or leave")
    for fighter in scene.battle.party.members:
        summoning.dismiss(scene.battle, fighter, "over")
    encounter, state, length = scene.encounter, scene.battle.state(), scene.referee.round_seconds
    party = tuple(encounter.combatants[place] for place in encounter.places(PARTY))
    camp = build_battle(encounter._replace(combatants=party), state)
    elsewhere = _gather(camp)
    camp.emit = scene.events.append

    _end_the_fights_effects(camp)
    rounds = _play_rounds(camp, scene.dice, None if seconds is None else seconds // length)
    if seconds is None:
        seconds = (rounds + max(map(_rounds_of_hurt, _living(camp)), default=0)) * length
    _count_down(camp, seconds // length - rounds)
    scene.events.append(Rested(seconds, rounds))
    rested = scene.sheets.overlay.rested
    _recover(scene, camp, rested, rested + seconds)

    for fighter, (fled, whereabouts, joined) in elsewhere.items():
        if fighter.status != DEAD:
            fighter.fled, fighter.whereabouts, fighter.joined = fled, whereabouts, joined
    overlay = scene.sheets.overlay._replace(rested=rested + seconds)
    loaded = scene.sheets.loaded._replace(overlay=overlay)
    scene.stage(scene.sheets._replace(loaded=loaded), lambda _: camp.state())


def _gather(camp: AnyBattle) -> dict[AnyFighter, tuple[bool, Whereabouts | None, int]]:
    """Let those who fled, are away or have yet to arrive rest too. Return where they were."""
    gone = [fighter for fighter in _living(camp) if fighter.status in GONE]
    elsewhere = {it: (it.fled, it.whereabouts, it.joined) for it in gone}
    for fighter in gone:
        fighter.fled, fighter.whereabouts, fighter.joined = False, "here", 1
        camp.refresh(fighter)
    return elsewhere


def _living(camp: AnyBattle) -> list[AnyFighter]:
    return [fighter for fighter in camp.fighters if fighter.status != DEAD]


def _rounds_of_hurt(fighter: AnyFighter) -> int:
    timers = fighter.effect_timers.items()
    return max((rounds for name, rounds in timers if fighter.effects[name].hurt), default=0)


def _end_the_fights_effects(camp: AnyBattle) -> None:
    for fighter in _living(camp):
        for name, active in list(fighter.active.items()):
            if active.kept_by or (active.rounds is None and not active.travels):
                end_effect(camp, fighter, name)
        for name, effect in fighter.effects.items():
            if effect.hurt and name not in fighter.effect_timers:
                how = f'affect {fighter.name} --end "{name}"'
                how = how if name in fighter.active else f"set {fighter.name} effects.{name}={{}}"
                raise FracasError(
                    f"{name} hurts {fighter.name} in every round, and has no end. To end it: {how}"
                )


def _play_rounds(camp: AnyBattle, dice: Dice, most: int | None) -> int:
    """Play rounds with no fighting while they can change health. Return how many there were."""
    limit = _MOST_ROUNDS if most is None else min(most, _MOST_ROUNDS)
    for played in range(limit):
        effects = [(it, effect) for it in _living(camp) for effect in it.effects.values()]
        healing = any(effect.heal and it.healable(effect.heal.dice) for it, effect in effects)
        if not (camp.dying or any(effect.hurt for _, effect in effects) or (healing and most)):
            return played
        began_with = {fighter: tuple(fighter.effects) for fighter in camp.affected}
        camp.play_idle_round(dice)
        tick(camp, dice, began_with)
        _count_down(camp, 1)
    return limit


def _count_down(camp: AnyBattle, rounds: int) -> None:
    for fighter in _living(camp) if rounds else ():
        fighter.timers = {name: n - rounds for name, n in fighter.timers.items() if n > rounds}
        camp.recheck_status(fighter)
        for name in list(fighter.effect_timers):
            fighter.effect_timers[name] -= rounds
            if fighter.effect_timers[name] <= 0:
                end_effect(camp, fighter, name)


def _recover(scene: Scene, camp: AnyBattle, before: int, after: int) -> None:
    """Give back the points that fall due between two totals of the campaign's rest."""
    referee, rates = referee_of(scene.encounter.game, camp), recovery_rates(scene)
    for fighter in _living(camp):
        had, told = referee.levels(fighter), len(scene.events)
        waiting = []
        for name, (_, points, period) in rates.items():
            pool = referee.resting_pool(fighter, name)
            if pool is None or not points or not (missing := referee.missing(fighter, pool)):
                continue
            earned = after * points // period
            if due := min(missing, earned - before * points // period):
                referee.recover(fighter, pool, due)
            else:
                wait = -(-(earned + 1) * period // points) - after
                waiting.append(Recovering(fighter.name, pool, wait))
        camp.refresh(fighter)
        left = referee.levels(fighter)
        moved = [
            PoolChange(fighter.name, it, had[it], left[it]) for it in had if had[it] != left[it]
        ]
        recovery = [ByHand(fighter.name, None, "healing", None, (), had, left)] if moved else []
        statuses = [event for event in scene.events[told:] if not isinstance(event, Healed)]
        scene.events[told:] = [*recovery, *statuses, *waiting]
        scene.changes += moved

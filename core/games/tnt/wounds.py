"""Steps 5 and 6 of a round: taking the hits, and then first aid and death's door."""

from functools import partial

from fracas.core.dice.sources import Dice
from fracas.core.games.tnt import events, tricks
from fracas.core.games.tnt.combat import past_armor
from fracas.core.games.tnt.factors import share_factor
from fracas.core.games.tnt.fighter import FIGHT, TntFighter
from fracas.core.games.tnt.tally import Direct, RoundTally
from fracas.core.model.fight.aiming import take_aim
from fracas.core.model.fight.battle import Question
from fracas.core.model.fight.damage_from import WHOLE
from fracas.core.model.fight.lineup import DYING, SIDES
from fracas.core.model.fight.modifiers import total
from fracas.core.model.fight.timers import start_timer


def take_hits(tally: RoundTally) -> None:
    battle = tally.battle
    shares = tally.shares
    subduers = _marked_for_subdual(tally) if tally.subduers else None
    for fighter in battle.party.standing + battle.foes.standing:
        hits = shares.get(fighter, 0)
        immune = 0
        if fighter in tally.blows or fighter.damage_from:
            hits, immune = _all_hits(tally, fighter, hits)
        if hits:
            _take(tally, fighter, hits, immune, subduers.get(fighter) if subduers else None)
        if fighter in tally.direct:
            for damage in tally.direct[fighter]:
                _take_direct(tally, fighter, damage)


def _take_direct(tally: RoundTally, fighter: TntFighter, damage: Direct) -> None:
    points, cause, factor, actor, source, armor = damage
    battle = tally.battle
    if factor is not WHOLE:
        points = battle.scale(fighter, points, factor)
    if not factor.times:
        battle.hurt(fighter, 0, cause, actor, points, (("immune", points),), source)
    elif armor:
        stopped = (("armor", armor),)
        battle.hurt(fighter, past_armor(points, armor), cause, actor, points, stopped, source)
    else:
        battle.hurt(fighter, points, cause, actor, 0, (), source)


def _all_hits(tally: RoundTally, fighter: TntFighter, share: int) -> tuple[int, int]:
    """Sum a share and the blows at a fighter, each by its factor. Also count those of factor 0."""
    hits = immune = 0
    of_the_share = share_factor(tally, fighter) if fighter.damage_from else WHOLE
    blows = [(blow.hits, blow.factor) for blow in tally.blows.get(fighter, ())]
    for points, factor in ((share, of_the_share), *blows):
        hits += points if factor is WHOLE else tally.battle.scale(fighter, points, factor)
        immune += 0 if factor.times else points
    return hits, immune


def _marked_for_subdual(tally: RoundTally) -> dict[TntFighter, TntFighter]:
    """Map each enemy that is being subdued to the fighter who is subduing it."""
    return {take_aim(tally.battle, by, order): by for by, order in tally.subduers.items()}


def _take(
    tally: RoundTally, fighter: TntFighter, hits: int, immune: int, subduer: TntFighter | None
) -> None:
    armor = fighter.full_armor
    guard = 0
    if fighter in tally.covers:
        armor, guard = tally.covers[fighter]
    past = punched = past_armor(hits - immune, armor + guard)
    if past and tally.landings:
        tally.pierced.add(fighter)
    if fighter in tally.rolling_with_punch or tally.battle.choose:
        punched = _roll_with_punch(tally, fighter, past)
    damage = _subdue(tally, subduer, fighter, punched) if subduer and punched else punched
    if tally.emit:
        spared = (("punch", past - punched), ("subdual", punched - damage))
        stopped = (("immune", immune), ("armor", armor), ("parry", guard), *spared)
        tally.battle.hurt(fighter, damage, "hits", None, hits, stopped)
    elif damage:
        tally.battle.hurt(fighter, damage, "hits")


def _roll_with_punch(tally: RoundTally, fighter: TntFighter, hits: int) -> int:
    attribute = fighter.attribute(tally.rules.punch_attribute)
    lost = tally.battle.sides[fighter.side] is tally.loser
    if attribute is None or not hits or not lost or fighter.order.verb == "pass":
        return hits
    if tally.battle.choose:
        default = "roll-with-punch" if fighter in tally.rolling_with_punch else "take-it"
        trials = {"roll-with-punch": partial(_avoids_any, attribute, hits, tally.floor)}
        question = Question(fighter.name, None, hits, (*trials, "take-it"), default, trials)
        if tally.battle.choose(question) == "take-it":
            return hits
    punch = tricks.roll_with_punch(
        tally.dice, fighter.name, attribute=attribute, hits=hits, floor=tally.floor
    )
    fighter.earn(punch.save)
    fighter.punch_penalty = punch.turned
    if tally.emit:
        save = punch.save and fighter.explained(punch.save, tally.rules.punch_attribute)
        tally.emit(events.RollWithPunch(fighter.name, punch.turned, hits, save))
    return punch.left


def _avoids_any(attribute: int, hits: int, floor: int, dice: Dice) -> bool:
    save = tricks.roll_with_punch(dice, attribute=attribute, hits=hits, floor=floor).save
    return save is not None and save.made_by(1) > 0


def _subdue(tally: RoundTally, subduer: TntFighter, target: TntFighter, hits: int) -> int:
    con = target.health
    rounds = tally.rules.subdual_rounds
    blow = tricks.subdue(
        tally.dice, target.name, hits=hits, con=con, rounds=rounds, floor=tally.floor
    )
    target.earn(blow.save)
    if blow.knocked_out:
        start_timer(tally.battle, target, "knocked_out", blow.rounds)
    if tally.emit:
        tally.emit(events.Subdual(subduer.name, target.name, hits, blow.save, blow.rounds))
    return blow.damage


def treat_the_dying(tally: RoundTally) -> None:
    _give_first_aid(tally)
    _roll_at_deaths_door(tally)


def _give_first_aid(tally: RoundTally) -> None:
    queues = {side: list(reversed(patients)) for side, patients in tally.patients.items()}
    admitted = {patient for queue in queues.values() for patient in queue}
    for healer in tally.healers:
        queue = queues[healer.side]
        while queue and queue[-1].status != DYING:
            queue.pop()
        order = healer.order if healer.order.verb == "first-aid" else FIGHT
        named = (tally.battle.fighters[place] for places in order.targets for place in places)
        chosen = next(
            (target for target in named if target in admitted and target.status == DYING), None
        )
        if patient := chosen or (queue[-1] if queue else None):
            _aid(tally, healer, patient, total(order.modifiers))


def _aid(tally: RoundTally, healer: TntFighter, patient: TntFighter, bonus: int) -> None:
    iq = (healer.sheet.iq or 0) + bonus
    con = patient.health
    if tally.dice.players:
        tally.dice.players.aim("help", patient.name)
    aid = tricks.first_aid(tally.dice, healer.name, iq=iq, con=con, floor=tally.floor)
    healer.earn(aid.save)
    if tally.emit:
        save = aid.save and healer.explained(aid.save, "iq")
        tally.emit(events.FirstAid(healer.name, patient.name, aid.con - con, save))
    tally.battle.hurt(patient, con - aid.con, "bleeding")


def _roll_at_deaths_door(tally: RoundTally) -> None:
    """Roll for each of the dying, from the round after the one in which it fell."""
    for patient in (patient for side in SIDES for patient in tally.patients[side]):
        if patient.status == DYING and patient not in tally.battle.just_fallen:
            con = patient.health
            door = tricks.deaths_door(
                tally.dice, patient.name, con=con, base_con=patient.max_health, floor=tally.floor
            )
            patient.earn(door.save)
            if tally.emit:
                tally.emit(events.DeathsDoor(patient.name, max(0, door.con - con), door.save))
            tally.battle.hurt(patient, con - door.con, "bleeding")

"""Steps 3 and 4: sharing out the hits (points of damage) among the fighters."""

from bisect import bisect_left
from collections.abc import Iterable
from operator import attrgetter

from fracas.core.games.tnt import events, tricks
from fracas.core.games.tnt.combat import even_shares, past_armor
from fracas.core.games.tnt.factors import share_factor
from fracas.core.games.tnt.fighter import TntFighter
from fracas.core.games.tnt.tally import Direct, RoundTally
from fracas.core.model.fight.aiming import first_standing
from fracas.core.model.fight.damage_from import WHOLE

_WIZARDS_LAST = attrgetter("wizard")


def _evenly(points: int, standing: list[TntFighter]) -> dict[TntFighter, int]:
    """Split points evenly. Leftover points go one each in file order, wizards last."""
    if points % len(standing) == 0:
        return dict.fromkeys(standing, points // len(standing))
    shares = dict.fromkeys(standing, 0)
    in_order = sorted(standing, key=_WIZARDS_LAST)
    for place, share in enumerate(even_shares(points, len(standing))):
        shares[in_order[place]] = share
    return shares


def _to_the_strongest(
    tally: RoundTally, points: int, standing: list[TntFighter]
) -> dict[TntFighter, int]:
    """Give each point to the fighter who would have the most health left; the first, if tied."""
    left = {
        fighter: fighter.health
        - past_armor(tally.shares.get(fighter, 0), sum(tally.cover(fighter)))
        for fighter in standing
    }
    # Find the lowest level of health that the points can bring everybody down to.
    levels = range(min(left.values()) - points, max(left.values()) + 1)
    enough = bisect_left(levels, True, key=lambda level: _above(level, left.values()) <= points)
    level = levels[enough]
    shares = {fighter: max(0, health - level) for fighter, health in left.items()}
    at_the_level = [fighter for fighter, health in left.items() if health >= level]
    for fighter in at_the_level[: points - sum(shares.values())]:
        shares[fighter] += 1
    return shares


def _above(level: int, healths: Iterable[int]) -> int:
    return sum(health - level for health in healths if health > level)


def _past_cover(
    tally: RoundTally, points: int, standing: list[TntFighter]
) -> dict[TntFighter, int]:
    """Share hits for `strongest`: fill each fighter's armour and parry first, then by health."""
    harmless = {}
    for fighter in standing:
        harmless[fighter] = min(points, sum(tally.cover(fighter)))
        points -= harmless[fighter]
    wounds = _to_the_strongest(tally, points, standing)
    return {fighter: harmless[fighter] + wounds[fighter] for fighter in standing}


def share_difference(tally: RoundTally) -> None:
    party = tally.party
    foes = tally.foes
    difference = abs(party.total - foes.total)
    direct = points = 0
    if difference:
        won = party if party.total > foes.total else foes
        loser = tally.loser = tally.battle.foes if won is party else tally.battle.party
        direct = won.spite + won.landed
        losers = tally.in_the_round(loser)
        if difference > direct and losers:
            points = difference - direct
            if tally.rules.share == "even":
                tally.shares = _evenly(points, losers)
            else:
                tally.shares = _past_cover(tally, points, losers)
    if tally.emit:
        tally.emit(
            events.Totals(
                party=party.total,
                foes=foes.total,
                loser=tally.loser.name if tally.loser else None,
                dealt=difference - points,
                amount=points,
                shares={fighter.name: share for fighter, share in tally.shares.items()},
                direct=direct,
            )
        )


def share_spite(tally: RoundTally) -> None:
    for name, score in tally.scores.items():
        enemies = tally.in_the_round(tally.battle.sides[name].enemy)
        if not score.spite or not enemies:
            continue
        if tally.emit:
            tally.emit(events.Spite(name, score.spite))
        if tally.rules.share == "even":
            shares = _evenly(score.spite, enemies)
        else:
            shares = _to_the_strongest(tally, score.spite, enemies)
        for enemy, points in shares.items():
            if points:
                factor = share_factor(tally, enemy) if enemy.damage_from else WHOLE
                tally.deal(enemy, Direct(points, "spite", factor))


def settle_shots(tally: RoundTally) -> None:
    """Drop the share of a fighter who made a called shot; raise it for a missed killing blow."""
    for fighter in tally.made_called_shot:
        if (dropped := tally.shares.pop(fighter, 0)) and tally.emit:
            tally.emit(events.Unscathed(fighter.name, dropped))
    for fighter, (forfeit, target) in tally.forfeits.items():
        if forfeit > tally.shares.get(fighter, 0):
            tally.shares[fighter] = forfeit
            if tally.emit:
                tally.emit(events.Forfeit(fighter.name, target.name, forfeit))


def soak(tally: RoundTally) -> None:
    shares = tally.shares
    for blocker, order in tally.blockers.items():
        ward = first_standing(tally.battle, order.targets[0])
        if ward is None:
            tally.battle.report_impossible(blocker, order, "ward")
        if ward is None or ward is blocker:
            continue
        cover = sum(tally.cover(ward))
        if not tricks.needs_soaking(hits=shares.get(ward, 0), cover=cover):
            continue
        lk = blocker.sheet.lk or 0
        if tally.dice.players:
            tally.dice.players.aim("help", ward.name)
        soaked = tricks.soak(
            tally.dice, blocker.name, lk=lk, hits=shares[ward], cover=cover, floor=tally.floor
        )
        blocker.earn(soaked.save)
        shares[ward] = soaked.left
        shares[blocker] = shares.get(blocker, 0) + soaked.turned
        if tally.emit:
            save = soaked.save and blocker.explained(soaked.save, "lk")
            tally.emit(events.Soak(blocker.name, ward.name, soaked.turned, soaked.hits, save))

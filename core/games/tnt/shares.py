"""Steps 3 and 4: who is to take the hits."""

from bisect import bisect_left
from collections.abc import Iterable
from operator import attrgetter

from fracas.core.games.tnt import events, tricks
from fracas.core.games.tnt.combat import past_armor
from fracas.core.games.tnt.fighter import TntFighter
from fracas.core.games.tnt.tally import Direct, Melee

_WIZARDS_LAST = attrgetter("wizard")


def _evenly(points: int, standing: list[TntFighter]) -> dict[TntFighter, int]:
    """Leftover points go one each in file order, wizards last."""
    each, leftover = divmod(points, len(standing))
    shares = dict.fromkeys(standing, each)
    if leftover:
        for fighter in sorted(standing, key=_WIZARDS_LAST)[:leftover]:
            shares[fighter] += 1
    return shares


def _to_the_strongest(
    melee: Melee, points: int, standing: list[TntFighter]
) -> dict[TntFighter, int]:
    """Each point goes to whoever would have the most health left; the first, if tied."""
    left = {
        fighter: fighter.health
        - past_armor(melee.shares.get(fighter, 0), sum(melee.cover(fighter)))
        for fighter in standing
    }
    # The lowest level that the points can bring everybody down to.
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


def _past_cover(melee: Melee, points: int, standing: list[TntFighter]) -> dict[TntFighter, int]:
    """Under `strongest`, hits first use up each one's armour and guard."""
    harmless = {}
    for fighter in standing:
        harmless[fighter] = min(points, sum(melee.cover(fighter)))
        points -= harmless[fighter]
    wounds = _to_the_strongest(melee, points, standing)
    return {fighter: harmless[fighter] + wounds[fighter] for fighter in standing}


def share_difference(melee: Melee) -> None:
    party, foes = melee.party, melee.foes
    difference = abs(party.total - foes.total)
    direct = points = 0
    if difference:
        won = party if party.total > foes.total else foes
        loser = melee.loser = melee.battle.foes if won is party else melee.battle.party
        direct = won.spite + won.landed
        if difference > direct:
            points = difference - direct
            if melee.rules.share == "even":
                melee.shares = _evenly(points, loser.standing)
            else:
                melee.shares = _past_cover(melee, points, loser.standing)
    if melee.tell:
        melee.tell(
            events.Totals(
                party=party.total,
                foes=foes.total,
                loser=melee.loser.name if melee.loser else None,
                dealt=difference - points,
                amount=points,
                shares={fighter.name: share for fighter, share in melee.shares.items()},
                direct=direct,
            )
        )


def share_spite(melee: Melee) -> None:
    for name, score in melee.scores.items():
        if not score.spite:
            continue
        if melee.tell:
            melee.tell(events.Spite(name, score.spite))
        enemies = melee.battle.sides[name].enemy.standing
        if melee.rules.share == "even":
            shares = _evenly(score.spite, enemies)
        else:
            shares = _to_the_strongest(melee, score.spite, enemies)
        for enemy, points in shares.items():
            if points:
                melee.deal(enemy, Direct(points, "spite", "melee"))


def settle_shots(melee: Melee) -> None:
    """Whoever made a called shot is let off, and whoever missed a killing blow pays."""
    for fighter in melee.outside:
        if (dropped := melee.shares.pop(fighter, 0)) and melee.tell:
            melee.tell(events.Unscathed(fighter.name, dropped))
    for fighter, (forfeit, target) in melee.forfeits.items():
        if forfeit > melee.shares.get(fighter, 0):
            melee.shares[fighter] = forfeit
            if melee.tell:
                melee.tell(events.Forfeit(fighter.name, target.name, forfeit))


def soak(melee: Melee) -> None:
    shares = melee.shares
    for blocker, order in melee.blockers.items():
        ward = melee.battle.first_standing(order.targets[0])
        if ward is None:
            melee.battle.set_aside(blocker, order, "ward")
        if ward is None or ward is blocker or not shares.get(ward):
            continue
        lk = blocker.sheet.lk or 0
        if melee.dice.players:
            melee.dice.players.aim("help", ward.name)
        soaked = tricks.soak(melee.dice, blocker.name, lk=lk, hits=shares[ward], floor=melee.floor)
        blocker.earn(soaked.save)
        shares[ward] = soaked.left
        shares[blocker] = shares.get(blocker, 0) + soaked.turned
        if melee.tell:
            save = soaked.save and blocker.explained(soaked.save, "lk")
            melee.tell(events.Soak(blocker.name, ward.name, soaked.turned, soaked.hits, save))
